"""Running the model on ONNX Runtime."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from grader.engine.recognise.neural.packing import Packed
from grader.engine.recognise.neural.prediction import Floats
from grader.resources import nli_model
from grader.resources.nli_model import NliModel
from grader.resources.runtime import open_graph
from grader.resources.tensors import map_tensors

ATTENTION_HEADS = 12


@dataclass(frozen=True)
class Output:
    """A row for the reference, then one for each facet."""

    logits: Floats  # Expressed, unaddressed, contradicted.
    attention: Floats  # On each of the answer's pieces.
    meaning: Floats  # One vector: the mean of the answer's pieces.


class Network:
    """Safe to call from several threads. Each call keeps to one core, which scales better than sharing it."""

    def __init__(self, model: NliModel, graph: Path) -> None:
        self._session = open_graph(graph, threads=1)
        base = model.base_folder()
        self._words = map_tensors(base / nli_model.WEIGHTS)["embeddings.word_embeddings.weight"]
        self.tokenizer = Tokenizer.from_file(str(base / nli_model.TOKENIZER))

    def __call__(self, packed: Packed) -> Output:
        nearest = packed.distances.min()
        inputs = {
            "words": self._words[packed.ids].astype(np.float32),
            "kinds": packed.kinds,
            "heads": packed.heads,
            "distances": np.repeat(packed.distances[None] - nearest, ATTENTION_HEADS, axis=0),
            "nearest": np.array([nearest]),
            "farthest": np.array([packed.distances.max() + 1]),
            "mask": np.where(packed.visible, np.float32(0), np.float32(-1e4)),
        }
        logits, attention, states = self._session.run(None, inputs)
        first = packed.answer.start
        end = packed.answer.stop
        meaning = states[first : max(end, first + 1)].mean(0)  # An empty answer still has its [SEP].
        # The reference has the first three outputs and facets the last three.
        logits = np.vstack([logits[:1, :3], logits[1:, 3:]])
        return Output(logits, attention.mean(0)[:, first:end], meaning)

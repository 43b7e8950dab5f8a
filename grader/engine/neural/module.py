"""Reading a class's answers with the network, on every core."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from grader.engine.lexicon import Lexicon
from grader.engine.neural.network import Network, Output
from grader.engine.neural.packing import Pieces, pack, split
from grader.engine.neural.reading import CONTRADICTED, EXPRESSED, MODULE, Floats, Reading
from grader.engine.neural.windows import READ_AT_ONCE, windows
from grader.engine.neural.wording import Editor, Wording, readable
from grader.engine.parse import Parse
from grader.engine.probes import Probes
from grader.errors import SetupError

MOST_THREADS = 8
# These bound the memory of one pass. Facets beyond the first two limits get further passes; the third
# shortens only the whole-reference opinion, since each facet has its own statement.
FACETS_AT_ONCE = 8
PIECES_AT_ONCE = 220
LONGEST_HYPOTHESIS = 200
LIKELY_CONTRADICTION = 0.7


class NeuralInference:
    def __init__(self, lexicon: Lexicon, graph: Path) -> None:
        self._lexicon = lexicon
        self._network = Network(graph)
        self._pool = ThreadPoolExecutor(threads(), thread_name_prefix=MODULE)

    def start(
        self, question: str, references: Sequence[Probes], answers: Sequence[Parse]
    ) -> list[list[Future[Reading]]]:
        """By answer, then reference. The work goes on in the background while the other modules run."""
        texts = [[its.whole.text, *(parsed.facet.statement for parsed in its.facets)] for its in references]
        hypotheses = [[self._hypothesis(text, question) for text in its] for its in texts]
        rubric = [question, *(text for its in texts for text in reversed(its))]
        edit = Editor(self._lexicon, self._network.tokenizer, rubric)
        return [
            [self._pool.submit(self._read, wording, question, its) for its in hypotheses]
            for wording in map(edit, answers)
        ]

    def _read(self, wording: Wording, question: str, hypotheses: Sequence[Pieces]) -> Reading:
        answer = self._split(wording.text, question)
        reference, *statements = hypotheses
        outputs = [self._read_some(wording, answer, reference, some) for some in _passes(statements)]
        return Reading(
            whole=np.mean([_softmax(output.logits[0]) for output in outputs], axis=0),
            facets=_softmax(np.vstack([output.logits[1:] for output in outputs])),
            attention=np.vstack([output.attention[1:] for output in outputs]),
            meaning=outputs[0].meaning.astype(np.float16).tobytes(),
        )

    def _read_some(
        self, wording: Wording, answer: Pieces, reference: Pieces, statements: Sequence[Pieces]
    ) -> Output:
        """The output's attention is on the answer's words."""
        if len(answer) > READ_AT_ONCE:
            answer = self._relevant_part(wording, answer, reference, statements)
        output = self._network(pack(answer, reference, statements))
        pieces, words = np.array(answer.spans).reshape(-1, 2), np.array(wording.spans).reshape(-1, 2)
        overlap = (pieces[:, None, 0] < words[None, :, 1]) & (words[None, :, 0] < pieces[:, None, 1])
        return Output(output.logits, output.attention @ overlap.astype(np.float32), output.meaning)

    def _relevant_part(
        self, wording: Wording, answer: Pieces, reference: Pieces, statements: Sequence[Pieces]
    ) -> Pieces:
        """Read every window, and keep those that come nearest to expressing or denying some facet."""
        ends = [at + 1 for at, (_, end) in enumerate(answer.spans) if wording.text[end - 1 : end] in ".?!;"]
        stretches = windows(len(answer), ends)
        outputs = [self._network(pack(answer.pick(stretch), reference, statements)) for stretch in stretches]
        chances = _softmax(np.array([output.logits[1:] for output in outputs]))  # Window, facet, label.
        expressing, denying = chances[..., EXPRESSED], chances[..., CONTRADICTED]
        chosen = {*expressing.argmax(0), *denying.argmax(0)[denying.max(0) > LIKELY_CONTRADICTION]}
        return answer.pick(sorted({piece for window in chosen for piece in stretches[window]}))

    def _hypothesis(self, text: str, question: str) -> Pieces:
        pieces = self._split(text, question)
        return pieces.pick(range(min(len(pieces), LONGEST_HYPOTHESIS)))

    def _split(self, text: str, question: str) -> Pieces:
        return split(self._network.tokenizer, readable(text), question)


def _passes(statements: Sequence[Pieces]) -> list[list[Pieces]]:
    """Every pass reads the answer again, so a scheme's many short wordings go together."""
    passes: list[list[Pieces]] = [[]]
    for statement in statements:
        length = sum(len(one) + 2 for one in [*passes[-1], statement])
        if len(passes[-1]) >= FACETS_AT_ONCE and length > PIECES_AT_ONCE:
            passes.append([])
        passes[-1].append(statement)
    return passes


def threads() -> int:
    if configured := os.environ.get("GRADER_THREADS"):
        if not configured.isdecimal() or int(configured) < 1:
            raise SetupError(f"GRADER_THREADS is {configured}, but it must be a whole number from 1 up.")
        return int(configured)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))

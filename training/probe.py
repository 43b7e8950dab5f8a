"""Recording what the trained network says of some answers, so that a test can hold the ONNX graph to it."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from grader.resources import nli_model
from grader.resources.nli_model import NliModel
from training.examples import Example
from training.fit_adapter import encode
from training.network import Network

FOLDER = Path(__file__).parents[1] / "tests" / "engine"
RECORDED = 16


def record(model: NliModel, examples: Sequence[Example]) -> None:
    base = model.install_base()
    network = Network(base / nli_model.WEIGHTS)
    network.restore(load_file(model.adapter))
    tokenizer = Tokenizer.from_file(str(base / nli_model.TOKENIZER))
    lines = []
    for example in examples[:: len(examples) // RECORDED]:
        packed, _ = encode(tokenizer, example)
        with torch.no_grad():
            logits = network([packed]).double().round(decimals=2).tolist()
        texts = [example.answer, example.reference, *(idea.statement for idea in example.ideas)]
        lines.append(json.dumps({"question": example.question, "texts": texts, "logits": logits}))
    file = FOLDER / f"{model.adapter.stem}_logits.json"
    file.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")

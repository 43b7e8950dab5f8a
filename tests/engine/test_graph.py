"""The ONNX graph against the PyTorch network that was trained. `training/probe.py` records the latter."""

import json
from pathlib import Path

import numpy as np
import pytest

from grader.engine.recognise.neural.network import Network
from grader.engine.recognise.neural.packing import pack, split, what_is_asked
from grader.resources.nli_model import ENGLISH_MODEL, MULTILINGUAL_MODEL
from tests.needs import require


@pytest.mark.parametrize("model", [ENGLISH_MODEL, MULTILINGUAL_MODEL], ids=["English", "multilingual"])
def test_the_graph_says_what_the_trained_network_said(model):
    require(model.installed(), model.title.capitalize())
    network = Network(model, model.graph())
    recorded = Path(__file__).with_name(f"{model.adapter.stem}_logits.json").read_text(encoding="utf-8")
    gaps = []
    for case in json.loads(recorded):
        answer, reference, *statements = [
            split(network.tokenizer, text, case["question"]) for text in case["texts"]
        ]
        asked = what_is_asked(network.tokenizer, case["question"])
        logits = network(pack(asked, answer, reference, statements)).logits
        gaps += np.abs(logits - case["logits"]).flatten().tolist()
    assert np.mean(gaps) < 0.2  # Eight bits cost about half of this. Logits range over 6.
    assert max(gaps) < 1.5

"""The ONNX graph against the PyTorch network that was trained. `training/probe.py` records the latter."""

import json
from pathlib import Path

import numpy as np

from grader.engine.recognise.neural.network import Network
from grader.engine.recognise.neural.packing import pack, split, what_is_asked
from grader.resources.nli_model import ENGLISH_MODEL

RECORDED = json.loads(Path(__file__).with_name("trained_network.json").read_text(encoding="utf-8"))


def test_the_graph_says_what_the_trained_network_said(neural):
    network = Network(ENGLISH_MODEL, neural.recogniser.graph)
    gaps = []
    for case in RECORDED:
        answer, reference, *statements = [
            split(network.tokenizer, text, case["question"]) for text in case["texts"]
        ]
        asked = what_is_asked(network.tokenizer, case["question"])
        logits = network(pack(asked, answer, reference, statements)).logits
        gaps += np.abs(logits - case["logits"]).flatten().tolist()
    assert np.mean(gaps) < 0.2  # Eight bits cost about half of this. Logits range over 6.
    assert max(gaps) < 1.5

"""The ONNX graphs against `transformers`, on a tiny network."""

import json

import numpy as np
import pytest

from grader.paper.handwriting.network import HandwritingNetwork
from grader.resources.handwriting_model import write_graphs
from tests.paper.handwriting import tiny_trocr


@pytest.mark.parametrize(("quantise", "tolerance"), [(False, 0.001), (True, 0.25)])  # Logits range over 6.
def test_a_step_at_a_time_gives_the_logits_of_transformers(tmp_path, quantise, tolerance):
    tiny_trocr.write_weights(tmp_path / "weights")
    write_graphs(tmp_path / "weights", tmp_path, quantise)
    network = HandwritingNetwork(tmp_path)

    memory = network.look(tiny_trocr.picture())
    logits = [network.step(token, memory) for token in tiny_trocr.TOKENS]

    np.testing.assert_allclose(logits, json.loads(tiny_trocr.RECORDED.read_text()), atol=tolerance)

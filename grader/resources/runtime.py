"""ONNX Runtime on the processor, with its telemetry off. Nothing else imports it."""

import os
from pathlib import Path

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def open_graph(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # A pattern is kept for every length of input.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Pages need the cores too.
    onnxruntime.disable_telemetry_events()  # Older releases on Windows know only this switch.
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])

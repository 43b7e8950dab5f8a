"""Reading a safetensors file without loading it: only the pages that are touched take memory."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = dict[str, NDArray[np.float16]]


def map_tensors(path: Path) -> Tensors:
    """The file's half-precision tensors, named without DeBERTa's prefixes."""
    data = np.memmap(path, np.uint8, "r")
    entries, body = _header(path)
    tensors = {}
    for name, entry in entries.items():
        if entry.get("dtype") == "F16":
            start, end = entry["data_offsets"]
            values = np.asarray(data[body + start : body + end]).view(np.float16)
            tensors[name.removeprefix("deberta.").removeprefix("encoder.")] = values.reshape(entry["shape"])
    return tensors


class TensorFile:
    """Single-precision tensors, read one at a time, so that a large file takes little memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries, self._body = _header(path)

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        entry = self._entries[name]
        start, end = entry["data_offsets"]
        values = np.fromfile(self._path, np.float32, count=(end - start) // 4, offset=self._body + start)
        return values.reshape(entry["shape"])


def _header(path: Path) -> tuple[dict[str, Any], int]:
    """Each tensor's type, shape and place, and the offset from which the places count."""
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        return json.loads(file.read(length)), 8 + length

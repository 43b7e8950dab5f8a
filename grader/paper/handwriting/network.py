"""Running TrOCR's two graphs."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.resources import handwriting_model
from grader.resources.runtime import open_graph

START = END = 2  # One token does for both.
MOST_THREADS = 4

Arrays = dict[str, NDArray[np.float32]]


class HandwritingNetwork:
    def __init__(self, folder: Path) -> None:
        threads = min(MOST_THREADS, max(1, (os.cpu_count() or 1) // 2))
        self._decoder = open_graph(folder / handwriting_model.DECODER, threads)
        self._encoder = open_graph(folder / handwriting_model.ENCODER, threads)
        self._token_vectors = np.load(folder / handwriting_model.TOKEN_VECTORS, mmap_mode="r")

    def tokens(self, picture: NDArray[np.uint8]) -> Iterator[int]:
        """The likeliest token at each step. It may never end, so the caller decides when to stop."""
        memory = self.look(picture)
        token = START
        while True:
            token = int(self.step(token, memory).argmax())
            if token == END:
                return
            yield token

    def look(self, picture: NDArray[np.uint8]) -> Arrays:
        """The decoder's memory before its first step: all of the picture, and no earlier token."""
        side = self._encoder.get_inputs()[0].shape[0]
        square = Image.fromarray(picture).resize((side, side), Image.Resampling.BILINEAR)
        pixels = np.asarray(square, np.float32) / 127.5 - 1
        names = [output.name for output in self._encoder.get_outputs()]
        memory = dict(zip(names, self._encoder.run(names, {"pixels": pixels}), strict=True))
        for layer in range(len(names) // 2):
            memory[f"earlier_keys{layer}"] = memory[f"picture_keys{layer}"][:, :, :0]
            memory[f"earlier_values{layer}"] = memory[f"picture_values{layer}"][:, :0]
        return memory

    def step(self, token: int, memory: Arrays) -> NDArray[np.float32]:
        """The logits of the token that follows this one, which is added to the memory."""
        inputs = {
            "token": self._token_vectors[[token]].astype(np.float32),
            "position": np.array([memory["earlier_values0"].shape[1]], np.int64),
        }
        names = [output.name for output in self._decoder.get_outputs()]
        outputs: Arrays = dict(zip(names, self._decoder.run(names, inputs | memory), strict=True))
        logits = outputs.pop("logits")
        for name, values in outputs.items():
            memory[f"earlier_{name}"] = values
        return logits.ravel()

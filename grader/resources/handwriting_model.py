"""The model that reads English handwriting: TrOCR's weights from Hugging Face, quantised."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from grader.resources import folders
from grader.resources.download import install_folder
from grader.resources.hub import HubModel

WEIGHTS = "model.safetensors"
VOCABULARY = "vocab.json"
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
TOKEN_VECTORS = "token_vectors.npy"
GRAPH_VERSION = 1  # Raise it when `trocr_graph` builds other graphs. Users then download the weights again.


@dataclass(frozen=True)
class HandwritingModel(HubModel):
    vocabulary_sha256: str
    weights_sha256: str

    def installed(self) -> bool:
        """Whether it can run. Cheap enough to ask on every page."""
        return self.folder().exists()

    def install(self) -> None:
        """The weights are three times the size of what is built from them, so they are not kept."""
        install_folder(self.folder(), self._build)
        shutil.rmtree(self._weights_folder(), ignore_errors=True)

    def folder(self) -> Path:
        return folders.cache() / f"handwriting-{self.revision[:8]}-{GRAPH_VERSION}"

    def _weights_folder(self) -> Path:
        """Outside the scratch folder, so that a build that is interrupted needs no second download."""
        return folders.cache() / f"trocr-{self.revision[:8]}"

    def _fetch_weights(self, scratch: Path) -> Path:
        self._fetch_file(scratch / WEIGHTS, self.title, self.weights_sha256)
        return scratch

    def _build(self, scratch: Path) -> Path:
        self._fetch_file(scratch / VOCABULARY, f"{self.title}'s vocabulary", self.vocabulary_sha256)
        install_folder(self._weights_folder(), self._fetch_weights)
        print(f"Preparing {self.title} for this computer...", file=sys.stderr)
        write_graphs(self._weights_folder() / WEIGHTS, scratch)
        return scratch


def write_graphs(weights_file: Path, folder: Path, quantise: bool = True) -> None:
    import numpy as np  # Pages ask whether the model is installed, and need none of these.

    from grader.resources import trocr_graph
    from grader.resources.tensors import TensorFile

    weights = TensorFile(weights_file)
    np.save(folder / TOKEN_VECTORS, weights[trocr_graph.TOKEN_VECTORS].astype(np.float16))
    (folder / ENCODER).write_bytes(trocr_graph.build_encoder(weights, quantise).SerializeToString())
    (folder / DECODER).write_bytes(trocr_graph.build_decoder(weights, quantise).SerializeToString())


HANDWRITING_MODEL = HandwritingModel(
    title="the handwriting model",
    repository="microsoft/trocr-base-handwritten",
    revision="eaacaf452b06415df8f10bb6fad3a4c11e609406",
    vocabulary_sha256="06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab",
    weights_sha256="25a40cddc7e6120140a3d5b9e3dd3878a92ada7b4f312953ab22edc19c2a5acc",
    folder_variable="GRADER_HANDWRITING_MODEL",
)

"""The neural module's models: base weights from Hugging Face, with our adapter merged in and quantised."""

import hashlib
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import SetupError
from grader.resources import folders
from grader.resources.download import install_folder, is_set_to_off
from grader.resources.hub import HubModel

WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"
GRAPH = "graph.onnx"
GRAPH_VERSION = 1  # Raise it when `nli_graph` builds another graph, so that installed ones are built again.


def switched_off() -> bool:
    return is_set_to_off("GRADER_NEURAL")


@dataclass(frozen=True)
class NliModel(HubModel):
    tokenizer_sha256: str
    weights_sha256: str
    adapter: Path
    meanwhile: str  # What happens to answers while it is missing.

    def installed(self) -> bool:
        """Whether it can run. Cheap enough to ask on every page."""
        return not switched_off() and self.base_folder().exists() and self.graph().exists()

    def install(self) -> None:
        """The base weights are kept, so a new adapter needs no download."""
        self.install_base()
        install_folder(self.graph().parent, self._build)

    def install_if_possible(self) -> None:
        """Grading goes on without the model, so failing to get it is only a warning."""
        if switched_off():
            return
        try:
            self.install()
        except SetupError as error:
            print(f"Warning: {error} Until then, {self.meanwhile}.", file=sys.stderr)

    def install_base(self) -> Path:
        install_folder(self.base_folder(), self._fetch)
        return self.base_folder()

    def base_folder(self) -> Path:
        return folders.cache() / f"deberta-{self.revision[:8]}"

    def graph(self) -> Path:
        return folders.cache() / f"facet-network-{self.version}" / GRAPH

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.adapter.read_bytes() + str(GRAPH_VERSION).encode()).hexdigest()[:8]

    def write_graph(self, adapter: Path, target: Path, quantise: bool = True) -> None:
        from grader.resources import nli_graph  # Needs onnx, which only building does.
        from grader.resources.tensors import map_tensors

        model = nli_graph.build(map_tensors(self.base_folder() / WEIGHTS), map_tensors(adapter), quantise)
        target.write_bytes(model.SerializeToString())

    def _fetch(self, scratch: Path) -> Path:
        self._fetch_file(scratch / TOKENIZER, f"{self.title}'s vocabulary", self.tokenizer_sha256)
        self._fetch_file(scratch / WEIGHTS, self.title, self.weights_sha256)
        return scratch

    def _build(self, scratch: Path) -> Path:
        print(f"Preparing {self.title} for this computer...", file=sys.stderr)
        self.write_graph(self.adapter, scratch / GRAPH)
        return scratch


ENGLISH_MODEL = NliModel(
    title="the language model",
    repository="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision="6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    tokenizer_sha256="05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    weights_sha256="06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    adapter=Path(__file__).with_name("adapter.safetensors"),
    folder_variable="GRADER_NLI_MODEL",
    meanwhile="answers are graded by Majority",
)
MULTILINGUAL_MODEL = NliModel(
    title="the multilingual model",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    tokenizer_sha256="e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
    weights_sha256="7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    adapter=Path(__file__).with_name("multilingual_adapter.safetensors"),
    folder_variable="GRADER_MULTILINGUAL_MODEL",
    meanwhile="answers that are not in English all go to review",
)

"""The neural module's model: the base weights from Hugging Face, with our adapter merged in and quantised."""

import hashlib
import os
import shutil
import sys
from functools import cache
from pathlib import Path

from grader.errors import SetupError
from grader.resources import folders
from grader.resources.download import download, install_folder

REPOSITORY = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"
GRAPH = "graph.onnx"
GRAPH_VERSION = 1  # Raise it when `nli_graph` builds another graph, so that installed ones are built again.
FILES = {
    TOKENIZER: (
        "the language model's vocabulary",
        "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    ),
    WEIGHTS: ("the language model", "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
}
ADAPTER = Path(__file__).with_name("adapter.safetensors")


def switched_off() -> bool:
    return os.environ.get("GRADER_NEURAL", "").lower() in ("off", "0", "false", "no")


def installed() -> bool:
    """Whether the calibrated mechanism can run. Cheap enough to ask on every page."""
    return not switched_off() and base_folder().exists() and graph_folder().exists()


def install() -> None:
    """The base weights are kept, so a new adapter needs no download."""
    install_base()
    install_folder(graph_folder(), _build)


def install_if_possible() -> None:
    """Grading goes on without the model, so failing to get it is only a warning."""
    if switched_off():
        return
    try:
        install()
    except SetupError as error:
        print(f"Warning: {error} Until then, answers are graded by Majority.", file=sys.stderr)


def install_base() -> Path:
    install_folder(base_folder(), _fetch)
    return base_folder()


def base_folder() -> Path:
    return folders.cache() / f"deberta-{REVISION[:8]}"


def graph_folder() -> Path:
    return folders.cache() / f"facet-network-{version()}"


@cache
def version() -> str:
    return hashlib.sha256(ADAPTER.read_bytes() + str(GRAPH_VERSION).encode()).hexdigest()[:8]


def write_graph(adapter: Path, target: Path, quantise: bool = True) -> None:
    from grader.resources import nli_graph  # Needs onnx, which only building does.
    from grader.resources.tensors import map_tensors

    model = nli_graph.build(map_tensors(base_folder() / WEIGHTS), map_tensors(adapter), quantise)
    target.write_bytes(model.SerializeToString())


def _fetch(scratch: Path) -> Path:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    copied_by_hand = os.environ.get("GRADER_NLI_MODEL")
    for name, (title, sha256) in FILES.items():
        if copied_by_hand:
            _copy(Path(copied_by_hand) / name, scratch / name, title, sha256)
        else:
            download(f"{hub}/{REPOSITORY}/resolve/{REVISION}/{name}", scratch / name, title, sha256)
    return scratch


def _copy(source: Path, target: Path, title: str, sha256: str) -> None:
    if not source.is_file():
        raise SetupError(f"GRADER_NLI_MODEL is {source.parent}, but that folder holds no {source.name}.")
    with source.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise SetupError(f"{source} is not {title}: take it from {REPOSITORY} at revision {REVISION}.")
    shutil.copyfile(source, target)


def _build(scratch: Path) -> Path:
    print("Preparing the language model for this computer...", file=sys.stderr)
    write_graph(ADAPTER, scratch / GRAPH)
    return scratch

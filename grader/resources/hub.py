"""A model's files at one revision, from Hugging Face or from a folder that was copied by hand."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from grader.errors import SetupError
from grader.resources.download import download


@dataclass(frozen=True)
class HubModel:
    title: str
    repository: str
    revision: str
    folder_variable: str  # It names a folder of the repository's files, copied by hand.

    def _fetch_file(self, target: Path, title: str, sha256: str) -> None:
        if copied_by_hand := os.environ.get(self.folder_variable):
            self._copy(Path(copied_by_hand) / target.name, target, title, sha256)
        else:
            hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
            download(f"{hub}/{self.repository}/resolve/{self.revision}/{target.name}", target, title, sha256)

    def _copy(self, source: Path, target: Path, title: str, sha256: str) -> None:
        if not source.is_file():
            raise SetupError(
                f"{self.folder_variable} is {source.parent}, but that folder holds no {source.name}."
            )
        with source.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
                raise SetupError(
                    f"{source} is not {title}: take it from {self.repository} at revision {self.revision}."
                )
        shutil.copyfile(source, target)

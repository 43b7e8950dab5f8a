"""Secrets for other servers. Each is a file of the data folder, because backups copy every table."""

import json
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings


@dataclass(frozen=True)
class SecretFile:
    name: str

    def store(self, recipient: str, secret: str) -> None:
        # A temporary file is its owner's alone, and nobody reads one half written.
        with NamedTemporaryFile("w", dir=settings.HOME, prefix=f".{self.name}-", delete=False) as file:
            json.dump({recipient: secret}, file)
        Path(file.name).replace(self._path)

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)

    def secret_for(self, recipient: str) -> str:
        """A secret goes only to the recipient that it was typed for, whatever an edit or a restore does."""
        try:
            return str(json.loads(self._path.read_text()).get(recipient, ""))
        except FileNotFoundError:
            return ""

    @property
    def _path(self) -> Path:
        return Path(settings.HOME, self.name)


SECOND_READER_KEY = SecretFile("second-reader-key")
SIGN_ON_SECRET = SecretFile("single-sign-on-secret")

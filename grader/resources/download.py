"""Downloading with a progress bar, and installing a folder whole or not at all."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock

from grader.errors import DownloadError, SetupError
from grader.resources import folders


class Meter:
    """Counts the bytes that `download` has got. Another thread may read it."""

    def __init__(self) -> None:
        self._sizes: dict[Path, int] = {}

    def watch(self, part: Path) -> None:
        self._sizes = self._sizes | {part: 0}

    def received(self) -> int:
        sizes = self._sizes
        for part in sizes:
            with suppress(OSError):  # It has not been begun, or is whole and has been moved.
                sizes[part] = part.stat().st_size
        return sum(sizes.values())


_meter: ContextVar[Meter] = ContextVar("meter")


@contextmanager
def measured_by(meter: Meter) -> Iterator[None]:
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


def is_set_to_off(variable: str) -> bool:
    return os.environ.get(variable, "").lower() in ("off", "0", "false", "no")


def only_when_told() -> bool:
    """Whether workers are forbidden to download a model when they first need it."""
    return is_set_to_off("GRADER_AUTO_DOWNLOAD")


def conda_forge_url(package: str) -> str:
    from rattler import Channel  # Large, and needed on the first start only.

    return f"{Channel('conda-forge').base_url}{package}"


def download(url: str, target: Path, name: str, sha256: str | None) -> None:
    """Save `url` as `target`. Pass no hash only where the unpacked files are checked instead."""
    from grader.resources import transfer  # Its libraries are needed on the first start only.

    # Kept outside the scratch folder, so that the next run goes on from where this one stopped.
    part = folders.cache() / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.part"
    part.parent.mkdir(parents=True, exist_ok=True)
    print(f"Downloading {name}...", file=sys.stderr)
    meter = _meter.get(Meter())
    meter.watch(part)
    transfer.fetch_the_rest(url, part, name)
    meter.received()  # Its last look, before the file is moved.
    with part.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if sha256 and digest != sha256:
        part.unlink()
        raise damaged(name)
    shutil.move(part, target)


def damaged(name: str) -> DownloadError:
    return DownloadError(
        f"The download of {name} is not the expected file, so it was not installed. Run the same "
        "command again; if this repeats, a filter on this network may be altering downloads."
    )


def install_folder(folder: Path, build: Callable[[Path], Path]) -> None:
    """Have `build` make the content inside a scratch folder, then move it into place in one step."""
    if folder.exists():
        return
    scratch = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if folder.exists():  # Another process installed it while this one waited.
                return
            shutil.rmtree(scratch, ignore_errors=True)  # Left by a run that was killed.
            scratch.mkdir()
            try:
                build(scratch).rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise SetupError(
            f"Could not write to {folder.parent} ({error.strerror}). Free some disk space, or set "
            "GRADER_CACHE to another folder, then run the same command again."
        ) from error

"""Downloading with a progress bar, and installing a folder whole or not at all."""

import hashlib
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from grader.errors import SetupError
from grader.resources import folders


def progress_bar(title: str) -> Progress:
    console = Console(stderr=True)
    if not console.is_terminal:  # A log shows the bar only once it is full.
        console.print(f"{title}...", markup=False, highlight=False)
    return Progress(TextColumn(title), BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=console)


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
    transfer.fetch_the_rest(url, part, name)
    with part.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if sha256 and digest != sha256:
        part.unlink()
        raise damaged(name)
    shutil.move(part, target)


def damaged(name: str) -> SetupError:
    return SetupError(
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

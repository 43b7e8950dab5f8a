#!/usr/bin/env python3
"""Run Facet Grader from a checkout. The first call makes `.venv` and installs the locked packages."""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.txt"
TEST_LOCK = ROOT / "requirements-test.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each is written last, so its presence means a whole installation.
STAMPS = {LOCK: VENV / "installed-lock.sha256", TEST_LOCK: VENV / "installed-test-lock.sha256"}
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
GET_PYTHON = "from https://www.python.org/downloads/ and run the same command with it."


class Computer(NamedTuple):
    """What decides which of a package's wheels fit."""

    python: tuple[int, ...]
    system: str  # As `platform.system` names it.
    processor: str  # "x86_64", "arm64" or another.
    release: tuple[int, ...] = ()  # Of macOS, or of glibc on Linux.


def this_computer() -> Computer:
    system = platform.system()
    processor = platform.machine()
    release = ""
    if system == "Windows":  # An ARM computer runs an x64 Python too, so the Python is what counts.
        processor = sysconfig.get_platform().replace("win-", "")
    elif system == "Darwin":
        release = platform.mac_ver()[0]
    elif platform.libc_ver()[0] == "glibc":
        release = platform.libc_ver()[1]
    processor = {"amd64": "x86_64", "aarch64": "arm64"}.get(processor, processor)
    if sys.maxsize < 2**32:
        processor = "32-bit"
    numbers = tuple(int(part) for part in release.split(".")[:2] if part.isdigit())
    return Computer(sys.version_info[:2], system, processor, numbers)


def obstacle(computer: Computer) -> str | None:
    """Why the locked packages cannot be installed there. `.ci/platforms.py` checks this against the lock."""
    python, system, processor, release = computer
    if system == "Windows" and processor != "x86_64":
        return f"Its packages need the x64 Python, which runs on ARM too. Get the 64-bit one {GET_PYTHON}"
    if system not in ("Linux", "Darwin", "Windows") or processor not in ("x86_64", "arm64"):
        return "Its packages are built for 64-bit Linux, macOS and Windows, on Intel, AMD and ARM only."
    if system == "Linux" and release < (2, 28):
        return "Its packages need a Linux with glibc 2.28 or newer, such as Debian 10 or Ubuntu 20.04."
    # A Python that was built for an old macOS is told that every newer one is 10.16.
    if system == "Darwin" and release < (13,) and release != (10, 16):
        return "Its packages need macOS 13 or newer."
    newest = NEWEST_PYTHON
    if system == "Darwin" and (processor == "x86_64" or release < (14,)):
        newest = (3, 13)
    if not OLDEST_PYTHON <= python <= newest:
        return (
            f"On this computer it needs Python {dotted(OLDEST_PYTHON)} to {dotted(newest)}, and this is "
            f"{dotted(python)}. Get {dotted(newest)} {GET_PYTHON}"
        )
    return None


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def install(lock: Path, what: str) -> None:
    wanted = hashlib.sha256(lock.read_bytes()).hexdigest()
    stamp = STAMPS[lock]
    has_venv = STAMPS[LOCK].exists() and PYTHON.exists()
    if has_venv and stamp.exists() and stamp.read_text() == wanted:
        return
    reason = obstacle(this_computer())
    if reason and not has_venv:
        sys.exit(f"Facet Grader cannot be installed. {reason}")
    print(f"Installing {what}. This happens once and takes a few minutes.", file=sys.stderr)
    try:
        if not has_venv:
            run([sys.executable, "-m", "venv", "--clear", str(VENV)])
        # Wheels only: building a package needs a compiler, and fails slowly without one.
        pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
        run([*pip, "--constraint", str(LOCK), "--requirement", str(lock)])
    except BaseException:
        if not has_venv:
            shutil.rmtree(VENV, ignore_errors=True)
        raise
    stamp.write_text(wanted)


def run(command: list[str]) -> None:
    printed = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or []:
            print(line, end="", file=sys.stderr)  # Standard output is for results.
            printed.append(line)
    if process.returncode:
        sys.exit(
            f"Could not install the packages. {cause(''.join(printed))} Then run the same command again."
        )


def cause(printed: str) -> str:
    """Of a failure, by what venv or pip printed."""
    if "No space left" in printed or "not enough space" in printed:
        return "The disk is full. Free 2 GB."
    if "ensurepip" in printed:
        return "This Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
    if "CERTIFICATE_VERIFY_FAILED" in printed:
        return (
            "This pip does not trust the network's certificate. Use Python 3.13, whose pip trusts those of "
            "the system, or set PIP_CERT to the certificate's file."
        )
    if "connection broken" in printed or "timed out" in printed:
        return "The package index could not be reached. Check the internet connection."
    if "No matching distribution" in printed or "ResolutionImpossible" in printed:
        return (
            "The package index offered no build of the package named above. Use a standard Python from "
            "python.org, and check that pip's index, if it is a mirror, has the package."
        )
    return "The lines above say why. Put that right."


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the command too, which says what it stopped. This process only waits for it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main() -> None:
    if Path(sys.prefix).resolve() == VENV.resolve():
        from grader.cli import main as run_command

        sys.exit(run_command())
    install(LOCK, "Facet Grader's packages")
    if sys.argv[1:2] == ["test"] or sys.argv[1:3] == ["benchmark", "passback"]:
        install(TEST_LOCK, "the test tools")
    command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name == "nt":  # Windows cannot replace a process.
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to start again.", file=sys.stderr)
        sys.exit(130)

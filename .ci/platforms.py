"""Check `manage.obstacle` against the wheels that the locks have. Run it with uv on PATH, after relocking.

It asks the package index about every locked package, so it is not part of `.ci/run`.
"""

import os
import subprocess
import sys

import manage

PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14), (3, 15)]
# The name that uv gives a platform, then its system, processor and release.
PLATFORMS = [
    ("x86_64-manylinux_2_17", "Linux", "x86_64", (2, 17)),
    ("x86_64-manylinux_2_28", "Linux", "x86_64", (2, 28)),
    ("aarch64-manylinux_2_28", "Linux", "arm64", (2, 28)),
    ("x86_64-unknown-linux-musl", "Linux", "x86_64", ()),
    ("x86_64-pc-windows-msvc", "Windows", "x86_64", ()),
    ("aarch64-pc-windows-msvc", "Windows", "arm64", ()),
    ("x86_64-apple-darwin", "Darwin", "x86_64", (12, 0)),
    ("x86_64-apple-darwin", "Darwin", "x86_64", (13, 0)),
    ("x86_64-apple-darwin", "Darwin", "x86_64", (15, 0)),
    ("aarch64-apple-darwin", "Darwin", "arm64", (12, 0)),
    ("aarch64-apple-darwin", "Darwin", "arm64", (13, 0)),
    ("aarch64-apple-darwin", "Darwin", "arm64", (14, 0)),
]


def has_wheels(target: str, computer: manage.Computer) -> bool:
    command = [
        "uv",
        "pip",
        "compile",
        "--no-deps",
        "--only-binary=:all:",
        str(manage.LOCK),
        str(manage.TEST_LOCK),
    ]
    command += ["--python-platform", target, "--python-version", manage.dotted(computer.python)]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": manage.dotted(computer.release)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode and "wheels" not in done.stderr:
        sys.exit(done.stderr)
    return done.returncode == 0


def main() -> int:
    mistakes = 0
    for target, system, processor, release in PLATFORMS:
        for python in PYTHONS:
            computer = manage.Computer(python, system, processor, release)
            installs = has_wheels(target, computer)
            is_claimed = manage.obstacle(computer) is None
            print("right" if installs == is_claimed else "WRONG", f"{installs=}", computer, flush=True)
            mistakes += installs != is_claimed
    return mistakes


if __name__ == "__main__":
    sys.exit(main())

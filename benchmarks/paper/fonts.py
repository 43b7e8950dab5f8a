"""Handwriting fonts under open licences, fetched from Debian's packages for one run."""

import shutil
import subprocess
import sys
from pathlib import Path

# Four in separate letters, and two joined up.
FONT_OF_PACKAGE = {
    "fonts-breip": "Breip.ttf",
    "fonts-dkg-handwriting": "dkg.ttf",
    "fonts-rufscript": "Rufscript010.ttf",
    "fonts-sjfonts": "SteveHand.ttf",
    "fonts-dancingscript": "DancingScript-Regular.otf",
    "fonts-kristi": "Kristi.ttf",
}


def fetch_fonts(folder: Path) -> list[Path]:
    """They are unpacked into `folder`, and nothing is installed."""
    if not shutil.which("apt-get"):
        sys.exit("The fonts come from Debian's packages. On another system, name your own with --fonts.")
    done = subprocess.run(
        ["apt-get", "download", *FONT_OF_PACKAGE], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{done.stderr}The fonts could not be fetched. Run `apt-get update`, or use --fonts.")
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    return [next(folder.rglob(name)) for name in FONT_OF_PACKAGE.values()]

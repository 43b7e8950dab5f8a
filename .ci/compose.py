"""Put Docker's own `docker-compose`, from conda-forge, beside this Python. Debian 12 has only version 1."""

import shutil
import sys
import tempfile
from pathlib import Path

from rattler.package_streaming import extract

from grader.resources.download import conda_forge_url, download

PACKAGE = "linux-64/docker-compose-5.5.1-hfc2019e_0.conda"
SHA256 = "3e0d851dd1a79de75ae7b07d4821179dac2724d870a76b207a6832670bec1bc0"

with tempfile.TemporaryDirectory() as folder:
    scratch = Path(folder)
    download(conda_forge_url(PACKAGE), scratch / "compose.conda", "Docker Compose", SHA256)
    extract(scratch / "compose.conda", scratch / "package")
    shutil.copy(scratch / "package/bin/docker-compose", Path(sys.executable).parent)

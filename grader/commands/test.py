import importlib.util
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from grader import resources
from grader.errors import SetupError
from grader.resources.nli_model import MULTILINGUAL_MODEL

CHECKOUT = Path(__file__).resolve().parents[2]


def run(options: Namespace) -> int:
    if not (CHECKOUT / "tests" / "conftest.py").is_file():
        raise SetupError("The tests come with the source code. Run `python3 manage.py test` in a clone.")
    if not importlib.util.find_spec("pytest"):
        raise SetupError(
            f"The test tools are missing. Install {CHECKOUT / 'requirements-test.txt'} with pip."
        )
    resources.install_all()
    MULTILINGUAL_MODEL.install_if_possible()
    return subprocess.call([sys.executable, "-m", "pytest", *options.rest], cwd=CHECKOUT)

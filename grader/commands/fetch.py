from argparse import Namespace

from grader import resources
from grader.resources import folders, nli_model
from grader.resources.nli_model import ENGLISH_MODEL, MULTILINGUAL_MODEL


def run(options: Namespace) -> None:
    resources.install_all()
    if not nli_model.switched_off():
        ENGLISH_MODEL.install()  # Here, going without it is an error.
        if options.languages:
            MULTILINGUAL_MODEL.install()
    print(folders.cache())

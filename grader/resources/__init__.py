"""Verified downloads of the language resources, and the folders that hold data."""

from grader.resources import parser, wordnet
from grader.resources.nli_model import ENGLISH_MODEL


def install_all() -> None:
    """Fetch whatever is missing. With everything in place this uses no network."""
    parser.install()
    wordnet.install()
    ENGLISH_MODEL.install_if_possible()

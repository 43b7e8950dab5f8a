"""A recogniser for each language. English has a network of its own, and the others share one."""

from functools import lru_cache
from pathlib import Path

from grader.engine.languages import ENGLISH
from grader.engine.recognise.modules import Module
from grader.engine.recognise.modules.exact import ExactMatch
from grader.engine.recognise.modules.lexical import LexicalInference
from grader.engine.recognise.modules.syntactic import SyntacticInference
from grader.engine.recognise.multilingual.near_words import StemLexicon
from grader.engine.recognise.multilingual.stemming import StemmingParser
from grader.engine.recognise.parameters import Parameters
from grader.engine.recognise.recogniser import Recogniser
from grader.engine.text.lexicon import shared_lexicon
from grader.engine.text.parse import Parser


def english_recogniser(parameters: Parameters, graph: Path | None) -> Recogniser:
    lexicon = shared_lexicon()
    modules: list[Module] = [
        ExactMatch(),
        LexicalInference(lexicon, parameters.lexical_thresholds),
        SyntacticInference(lexicon, parameters.operation_costs, parameters.proof_budget),
    ]
    return Recogniser(ENGLISH, Parser(), lexicon, modules, graph)


@lru_cache(maxsize=16)
def multilingual_recogniser(language: str, graph: Path | None) -> Recogniser:
    """Of the paper's modules, only Exact Match needs no WordNet or parser."""
    return Recogniser(language, StemmingParser(language), StemLexicon(language), [ExactMatch()], graph)

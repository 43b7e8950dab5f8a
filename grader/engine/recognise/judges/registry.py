"""The exact judge of each kind of point. Importing this loads pint and SymPy."""

from functools import cache, partial

from grader.engine.glossary.glossing import Glossary
from grader.engine.recognise.judges import choice, verbatim
from grader.engine.recognise.judges.algebra.judge import AlgebraCheck
from grader.engine.recognise.judges.by_hand import ByHandJudge
from grader.engine.recognise.judges.chemistry import judge as chemistry
from grader.engine.recognise.judges.dates.judge import DateCheck
from grader.engine.recognise.judges.exact import ExactJudge
from grader.engine.recognise.judges.glossed import GlossedJudge
from grader.engine.recognise.judges.opinion import OpinionCheck
from grader.engine.recognise.judges.protocol import Judge
from grader.engine.recognise.judges.quantities import number
from grader.engine.recognise.judges.quantities.unit import UnitCheck
from grader.engine.recognise.judges.quantities.working import WorkingCheck
from grader.engine.recognise.judges.terms.glossed_vocabulary import GlossedVocabulary
from grader.engine.recognise.judges.terms.judge import TermCheck
from grader.engine.recognise.judges.terms.lists import ListCheck
from grader.engine.recognise.judges.terms.similarity import Vocabulary
from grader.engine.rubric import Kind
from grader.engine.text.lexicon import Lexicon


def exact_judges(lexicon: Lexicon) -> dict[Kind, Judge]:
    """For every kind except prose."""
    return _judges(Vocabulary(lexicon))


def glossed_judges(glossary: Glossary) -> dict[Kind, Judge]:
    """For a question in another language. Where the very words are the point, nothing is glossed."""
    vocabulary = _vocabulary_of(glossary.language)
    judges = _judges(vocabulary)
    for kind, judge in judges.items():
        if kind not in (Kind.VERBATIM, Kind.BY_HAND):
            judges[kind] = GlossedJudge(judge, glossary, vocabulary)
    return judges


@cache
def _vocabulary_of(language: str) -> GlossedVocabulary:
    return GlossedVocabulary(language)


def _judges(vocabulary: Vocabulary) -> dict[Kind, Judge]:
    return {
        Kind.TERM: ExactJudge(partial(TermCheck, vocabulary)),
        Kind.NUMBER: ExactJudge(number.prepare),
        Kind.UNIT: ExactJudge(UnitCheck),
        Kind.WORKING: ExactJudge(WorkingCheck),
        Kind.ALGEBRA: ExactJudge(AlgebraCheck),
        Kind.CHEMISTRY: ExactJudge(partial(chemistry.prepare, vocabulary)),
        Kind.DATE: ExactJudge(DateCheck),
        Kind.ORDERED_LIST: ExactJudge(partial(ListCheck, vocabulary)),
        Kind.LIST: ExactJudge(partial(ListCheck, vocabulary)),
        Kind.CHOICE: ExactJudge(partial(choice.prepare, vocabulary)),
        Kind.VERBATIM: ExactJudge(verbatim.prepare),
        Kind.OPINION: ExactJudge(OpinionCheck),
        Kind.BY_HAND: ByHandJudge(),
    }

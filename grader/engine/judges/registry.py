"""The exact judge of each kind of point. Importing this loads pint and SymPy."""

from functools import partial

from grader.engine.judges import choice, verbatim
from grader.engine.judges.algebra.judge import AlgebraCheck
from grader.engine.judges.by_hand import ByHandJudge
from grader.engine.judges.chemistry import judge as chemistry
from grader.engine.judges.dates.judge import DateCheck
from grader.engine.judges.exact import ExactJudge
from grader.engine.judges.opinion import OpinionCheck
from grader.engine.judges.protocol import Judge
from grader.engine.judges.quantities import number
from grader.engine.judges.quantities.unit import UnitCheck
from grader.engine.judges.quantities.working import WorkingCheck
from grader.engine.judges.terms.judge import TermCheck
from grader.engine.judges.terms.likeness import Vocabulary
from grader.engine.judges.terms.lists import ListCheck
from grader.engine.lexicon import Lexicon
from grader.engine.rubric import Kind


def exact_judges(lexicon: Lexicon) -> dict[Kind, Judge]:
    """For every kind except prose."""
    vocabulary = Vocabulary(lexicon)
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

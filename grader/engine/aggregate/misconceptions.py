"""Finding misconceptions. Each is graded like a reference: an answer that expresses it all holds it."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.aggregate import scoring
from grader.engine.results import Caution, FacetResult, Grade, Label, Verdict
from grader.engine.rubric import Facet, Misconception, Question


def add(question: Question, grade: Grade, against_each: Sequence[Grade]) -> Grade:
    """Takes the answer's own grade, and its grades on `misconception_questions`."""
    if not against_each:
        return grade
    pairs = list(zip(question.misconceptions, against_each, strict=True))
    grade = replace(grade, misconceptions=tuple(_result(*pair) for pair in pairs))
    warnings = tuple(warning for pair in pairs if (warning := _warning(grade, *pair)))
    return replace(
        grade,
        score=scoring.reckon(question, grade.by, grade.labels, grade.held).score,
        warnings=grade.warnings + warnings,
        caution=Caution.LIGHT if warnings else grade.caution,
    )


def _result(misconception: Misconception, against: Grade) -> FacetResult:
    facet = Facet("", statement=misconception.statement)
    if against.verdict is not Verdict.CORRECT:
        return FacetResult(facet, Label.UNADDRESSED)
    evidence = tuple(sorted({span for result in against.facets for span in result.evidence}))
    return FacetResult(facet, Label.EXPRESSED, evidence)


def _warning(own: Grade, misconception: Misconception, against: Grade) -> str:
    """Only where points are at stake, or the answer seems to be right and wrong at once."""
    is_shown = against.verdict is Verdict.CORRECT
    if is_shown and own.verdict is Verdict.CORRECT:
        return f"The answer gives the key ideas, yet also seems to say “{misconception.statement}”"
    if (
        misconception.deduction
        and own.score
        and against.caution <= (Caution.STANDARD if is_shown else Caution.LIGHT)
    ):
        return f"It is not clear whether the answer says “{misconception.statement}”"
    return ""

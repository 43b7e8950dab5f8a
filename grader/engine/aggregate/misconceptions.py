"""Finding misconceptions. Each is graded like a reference, and an answer that is correct by it shows it."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.aggregate import scoring
from grader.engine.reasons import Code, Reason
from grader.engine.results import Caution, FacetResult, Grade, Label, Verdict
from grader.engine.rubric import Facet, Misconception, Question
from grader.engine.text.spans import Span


def add(question: Question, grade: Grade, against_each: Sequence[Grade]) -> Grade:
    """Takes the answer's own grade, and its grades on `misconception_questions`."""
    if not against_each:
        return grade
    results = []
    warnings = []
    for misconception, against in zip(question.misconceptions, against_each, strict=True):
        results.append(_result(misconception, against))
        warning = _warning(grade, misconception, against)
        if warning:
            warnings.append(warning)
    grade = replace(grade, misconceptions=tuple(results))
    return replace(
        grade,
        score=scoring.calculate_score(
            question, grade.best_reference, grade.labels, grade.misconception_ids
        ).score,
        warnings=(*grade.warnings, *warnings),
        caution=Caution.LIGHT if warnings else grade.caution,
    )


def _result(misconception: Misconception, against: Grade) -> FacetResult:
    facet = Facet("", statement=misconception.statement)
    if against.verdict is not Verdict.CORRECT:
        return FacetResult(facet, Label.UNADDRESSED)
    evidence: set[Span] = set()
    for result in against.facets:
        evidence.update(result.evidence)
    return FacetResult(facet, Label.EXPRESSED, tuple(sorted(evidence)))


def _warning(grade: Grade, misconception: Misconception, against: Grade) -> Reason | None:
    """Only where points are at stake, or the answer seems to be right and wrong at once."""
    is_shown = against.verdict is Verdict.CORRECT
    if is_shown and grade.verdict is Verdict.CORRECT:
        return Reason(Code.RIGHT_WITH_MISCONCEPTION, statement=misconception.statement)
    # Taking marks off needs more certainty than leaving them.
    unclear_up_to = Caution.STANDARD if is_shown else Caution.LIGHT
    if misconception.deduction and grade.score and against.caution <= unclear_up_to:
        return Reason(Code.MISCONCEPTION_UNCLEAR, statement=misconception.statement)
    return None

"""The Short Answer Feedback corpus, whose real answers have part marks, and how near we come to those."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from statistics import correlation, fmean

from defusedxml import ElementTree

from grader.engine.results import Grade
from grader.engine.rubric import Question, Reference
from grader.errors import InputError
from grader.evaluation.metrics import calibration_error
from grader.evaluation.schemes import MarkedAnswer

MARKS = 4  # The corpus scores from 0 to 1, mostly in quarters.


def read_saf(corpus: Path, part: str) -> list[list[MarkedAnswer]]:
    """By question, each with its reference as typed. `part` is "english" or "german"."""
    files = sorted((corpus / "saf" / part).glob("*.xml"))
    if not files:
        raise InputError(f"expected the Short Answer Feedback corpus in saf/{part}.")
    return [_read_question(file) for file in files]


def _read_question(file: Path) -> list[MarkedAnswer]:
    root = ElementTree.fromstring(file.read_bytes())
    reference = Reference(root.findtext(".//referenceAnswer", ""))
    question = Question(file.stem, root.findtext("questionText", ""), (reference,), Decimal(MARKS))
    marked = []
    for answer in root.iter("studentAnswer"):
        mark = Decimal(round(float(answer.findtext("score", "0")) * MARKS))
        marked.append(MarkedAnswer(question, file.stem, answer.findtext("response", "").strip(), mark))
    return marked


def agreement_on_marks(graded: Sequence[tuple[MarkedAnswer, Grade]]) -> dict[str, float]:
    ours = [float(grade.score) for _, grade in graded]
    teachers = [float(marked.mark) for marked, _ in graded]
    right = [grade.score == marked.mark for marked, grade in graded]
    unflagged = [grade.score != marked.mark for marked, grade in graded if not grade.flagged]
    return {
        "exact": fmean(right),
        "correlation": correlation(ours, teachers),
        "mean_gap": (fmean(ours) - fmean(teachers)) / MARKS,
        "flagged": 1 - len(unflagged) / len(graded),
        "wrong_unflagged": fmean(unflagged or [0]),
        "calibration_error": calibration_error([grade.confidence for _, grade in graded], right),
    }

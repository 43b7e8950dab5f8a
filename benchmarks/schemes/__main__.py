"""References as their authors typed them, against the same entered point by point, on real answers.

`entered.json` has the points, which are model-written from the references alone.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from pathlib import Path
from statistics import correlation, fmean

from defusedxml import ElementTree

from benchmarks.scratch import report
from grader import resources
from grader.engine.grading import Engine
from grader.engine.results import Grade
from grader.engine.rubric import Point, Question, Reference, Scoring
from grader.errors import GraderError, InputError
from grader.evaluation.metrics import calibration_error

MARKS = 4  # The corpus scores from 0 to 1, mostly in quarters.
ENTERED = json.loads(Path(__file__).with_name("entered.json").read_text(encoding="utf-8"))

Marked = tuple[Grade, int]  # With the teacher's mark.


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark schemes", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds saf/english")
    files = sorted((parser.parse_args().corpus / "saf" / "english").glob("*.xml"))
    if not files:
        raise InputError("expected the Short Answer Feedback corpus in saf/english.")
    resources.install_all()
    engine = Engine()
    typed: list[Marked] = []
    comparable: list[Marked] = []
    entered: list[Marked] = []
    for file in files:
        name = file.stem.split("_")[0]
        print(f"Grading question {name}", file=sys.stderr)
        question, answers, marks = read_question(file)
        own = list(zip(engine.grade(question, answers), marks, strict=True))
        typed += own
        if name in ENTERED:
            comparable += own
            entered += zip(engine.grade(point_by_point(question, name), answers), marks, strict=True)
    kappas = {"kappa_typed": weighted_kappa(comparable), "kappa_entered": weighted_kappa(entered)}
    report(agreement(typed) | kappas)


def agreement(marked: Sequence[Marked]) -> dict[str, float]:
    ours = [float(grade.score) for grade, _ in marked]
    teachers = [mark for _, mark in marked]
    right = [grade.score == mark for grade, mark in marked]
    unflagged = [grade.score != mark for grade, mark in marked if not grade.flagged]
    return {
        "exact": fmean(right),
        "correlation": correlation(ours, teachers),
        "mean_gap": (fmean(ours) - fmean(teachers)) / MARKS,
        "flagged": 1 - len(unflagged) / len(marked),
        "wrong_unflagged": fmean(unflagged or [0]),
        "calibration_error": calibration_error([grade.confidence for grade, _ in marked], right),
    }


def read_question(file: Path) -> tuple[Question, list[str], list[int]]:
    root = ElementTree.fromstring(file.read_bytes())
    reference = Reference(root.findtext(".//referenceAnswer", ""))
    question = Question(file.stem, root.findtext("questionText", ""), (reference,), Decimal(MARKS))
    answers = [answer.findtext("response", "").strip() for answer in root.iter("studentAnswer")]
    marks = [round(float(answer.findtext("score", "0")) * MARKS) for answer in root.iter("studentAnswer")]
    return question, answers, marks


def point_by_point(question: Question, name: str) -> Question:
    entered = ENTERED[name]
    points = tuple(Point(*facet) for facet in entered["facets"])
    return replace(
        question,
        references=(Reference(question.references[0].text, points),),
        scoring=Scoring(entered.get("scoring", "weighted")),
        needed=entered.get("needed", 1),
    )


def weighted_kappa(marked: Sequence[Marked]) -> float:
    """Cohen's, with quadratic weights."""
    first = [int(grade.score) for grade, _ in marked]
    second = [mark for _, mark in marked]
    observed = fmean((one - other) ** 2 for one, other in zip(first, second, strict=True))
    by_chance = fmean((one - other) ** 2 for one, other in product(first, second))
    return 1 - observed / by_chance if by_chance else 0.0


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

"""References as their authors typed them, against the same entered point by point, on real answers.

`entered.json` has the points, which are model-written from the references alone.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from statistics import fmean

from defusedxml import ElementTree

from benchmarks.scratch import report
from grader import resources
from grader.engine.grading import Engine
from grader.engine.rubric import Point, Question, Reference, Scoring
from grader.errors import GraderError, InputError

MARKS = 4  # The corpus scores from 0 to 1, mostly in quarters.
ENTERED = json.loads(Path(__file__).with_name("entered.json").read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark schemes", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds saf/english")
    files = sorted((parser.parse_args().corpus / "saf" / "english").glob("*.xml"))
    if not files:
        raise InputError("expected the Short Answer Feedback corpus in saf/english.")
    resources.install_all()
    engine = Engine()
    teachers: list[int] = []
    ours: dict[str, list[int]] = {"typed": [], "entered": []}
    for file in files:
        name = file.stem.split("_")[0]
        if name in ENTERED:
            typed, answers, marks = read_question(file)
            teachers += marks
            for way, question in (("typed", typed), ("entered", point_by_point(typed, name))):
                scores = [int(grade.score) for grade in engine.grade(question, answers)]
                ours[way] += scores
                print(f"{name}, {way}: kappa {weighted_kappa(scores, marks):.3f}", file=sys.stderr)
    report({f"kappa_{way}": weighted_kappa(scores, teachers) for way, scores in ours.items()})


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


def weighted_kappa(first: Sequence[int], second: Sequence[int]) -> float:
    """Cohen's, with quadratic weights."""
    observed = fmean((one - other) ** 2 for one, other in zip(first, second, strict=True))
    by_chance = fmean((one - other) ** 2 for one in first for other in second)
    return 1 - observed / by_chance if by_chance else 0.0


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

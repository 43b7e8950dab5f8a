"""References as their authors typed them, against the same entered point by point, on real answers.

`entered.json` has the points, which are model-written from the references alone.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean

from benchmarks.scratch import report
from grader import resources
from grader.engine.grading import Engine
from grader.engine.results import Grade
from grader.engine.rubric import Point, Question, Reference, Scoring
from grader.errors import GraderError
from grader.evaluation.partial_credit import agreement_on_marks, read_saf
from grader.evaluation.schemes import MarkedAnswer, grade_all

ENTERED = json.loads(Path(__file__).with_name("entered.json").read_text(encoding="utf-8"))

Marked = tuple[MarkedAnswer, Grade]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark schemes", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds saf/english")
    questions = read_saf(parser.parse_args().corpus, "english")
    resources.install_all()
    engine = Engine()
    typed: list[Marked] = []
    comparable: list[Marked] = []
    entered: list[Marked] = []
    for answers in questions:
        name = answers[0].question.id.split("_")[0]
        print(f"Grading question {name}", file=sys.stderr)
        own = grade_all(engine, answers)
        typed += own
        if name in ENTERED:
            comparable += own
            question = point_by_point(answers[0].question, name)
            entered += grade_all(engine, [replace(answer, question=question) for answer in answers])
    kappas = {"kappa_typed": weighted_kappa(comparable), "kappa_entered": weighted_kappa(entered)}
    report(agreement_on_marks(typed) | kappas)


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
    first = [int(grade.score) for _, grade in marked]
    second = [int(answer.mark) for answer, _ in marked]
    observed = fmean((one - other) ** 2 for one, other in zip(first, second, strict=True))
    by_chance = fmean((one - other) ** 2 for one, other in product(first, second))
    return 1 - observed / by_chance if by_chance else 0.0


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

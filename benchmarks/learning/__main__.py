"""What learning from a teacher's marks is worth, on the unseen-domain questions."""

import argparse
import sys
from pathlib import Path

from benchmarks.scratch import report
from grader import resources
from grader.engine.aggregate.learning import GradedText
from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.errors import GraderError, InputError
from grader.evaluation.corpus import CorpusItem, read_split
from grader.evaluation.simulated_teacher import SimulatedAnswer, errors_left
from grader.resources.nli_model import ENGLISH_MODEL

PERCENTS = (0, 10, 20, 30)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark learning", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--facets", type=Path, metavar="FOLDER", required=True)
    options = parser.parse_args()
    items = read_split(options.corpus, "test-unseen-domains", options.facets)
    if not items:
        raise InputError(f"{options.corpus}: expected the split test-unseen-domains.")
    resources.install_all()
    if not ENGLISH_MODEL.installed():
        raise InputError("The benchmark needs the neural model, which is missing or switched off.")
    engine = Engine()
    classes = [simulated_answers(engine, item) for item in items]
    with_learning = errors(classes, engine.weights.review_below, learns=True)
    without = errors(classes, engine.weights.review_below, learns=False)
    total = sum(map(len, classes))
    figures = {"error_reduction": 1 - with_learning[20] / max(without[20], 1)}
    for percent in PERCENTS:
        figures[f"agreement_at_{percent}"] = 1 - with_learning[percent] / total
    for percent in PERCENTS[1:]:
        figures[f"agreement_at_{percent}_without"] = 1 - without[percent] / total
    report(figures)


def simulated_answers(engine: Engine, item: CorpusItem) -> list[SimulatedAnswer]:
    grades = engine.grade(item.question, [answer.text for answer in item.answers], CALIBRATED)
    found = []
    for answer, grade in zip(item.answers, grades, strict=True):
        if grade.belief:
            graded = GradedText(answer.text, grade.reference, grade.belief)
            found.append(SimulatedAnswer(graded, answer.correct, bool(grade.warnings)))
    return found


def errors(classes: list[list[SimulatedAnswer]], review_below: float, learns: bool) -> dict[int, int]:
    """Among the unreviewed answers of all the questions, after each share of each question is reviewed."""
    found = dict.fromkeys(PERCENTS, 0)
    for measured in filter(None, classes):
        reviewed = {percent: round(len(measured) * percent / 100) for percent in PERCENTS}
        left = errors_left(measured, review_below, learns, max(reviewed.values()))
        for percent, count in reviewed.items():
            found[percent] += left[count]
    return found


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

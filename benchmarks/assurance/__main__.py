"""Whether the stated bound holds when a review ends, and how much of the class had to be reviewed."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.assurance import classroom, corpora
from benchmarks.assurance.classroom import Pile, Teacher
from benchmarks.assurance.corpora import GradedQuestion
from benchmarks.scratch import report
from grader import resources
from grader.engine.grading import Engine
from grader.errors import GraderError, InputError
from grader.resources.nli_model import ENGLISH_MODEL

SMALL = 30
LARGE = 150
QUESTIONS_TO_A_QUIZ = 5
GOAL = 0.95

Figures = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark assurance", description=__doc__)
    parser.add_argument("corpus", type=Path, help="SciEntsBank, or the folder that holds semeval2013 and saf")
    parser.add_argument("--facets", type=Path, metavar="FOLDER", help="in place of proposed ones")
    parser.add_argument("--questions", type=int, default=12, help="of SciEntsBank's (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=40, help="for each size of class (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.questions < 1 or options.runs < 1:
        raise InputError("--questions and --runs must be at least 1.")
    chosen = corpora.sample(options.corpus, options.facets, options.questions, Random(options.seed))
    resources.install_all()
    if not ENGLISH_MODEL.installed():
        raise InputError("The benchmark needs the neural model, which is missing or switched off.")
    engine = Engine()
    graded = [corpora.grade(engine, question, marked) for question, marked in chosen]
    report(measure(graded, options.runs, options.seed))


def measure(graded: Sequence[GradedQuestion], runs: int, seed: int) -> Figures:
    """Prints every figure, and returns the main ones."""
    found = {}
    for teacher in Teacher:
        own_runs = runs if teacher is Teacher.CORPUS else max(runs // 2, 1)
        for students in (SMALL, LARGE):
            figures = simulate(graded, students, teacher, own_runs, seed)
            found[teacher, students] = figures
            listed = ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())
            print(f"{teacher} teacher, {students} students, {own_runs} runs: {listed}", flush=True)
    small = found[Teacher.CORPUS, SMALL]
    large = found[Teacher.CORPUS, LARGE]
    return {
        "bound_holds": (small["bound_holds"] + large["bound_holds"]) / 2,
        "final_agreement": large["final_agreement"],
        "reviewed": large["reviewed"],
        "flagged": large["flagged"],
        "cards": large["cards"],
        "bound_holds_at_150": large["bound_holds"],
        "bound_holds_at_30": small["bound_holds"],
        "final_agreement_at_30": small["final_agreement"],
        "reviewed_at_30": small["reviewed"],
    }


def simulate(
    graded: Sequence[GradedQuestion], students: int, teacher: Teacher, runs: int, seed: int
) -> Figures:
    """Each run is another quiz, sat by another class."""
    size = min(QUESTIONS_TO_A_QUIZ, len(graded))
    marks = students * size
    ends = []
    midway = []
    for run in range(runs):
        rng = Random(f"{seed} {run}")
        piles = [Pile(question, students, teacher, rng) for question in rng.sample(graded, size)]
        moments = classroom.review(piles, rng)
        ends.append(moments[-1])
        midway.append(rng.choice(moments))
    return {
        "bound_holds": fmean(end.differing <= end.stated.at_most for end in ends),
        "bound_holds_midway": fmean(moment.differing <= moment.stated.at_most for moment in midway),
        "final_agreement": 1 - fmean(end.differing for end in ends) / marks,
        "stated_agreement": 1 - fmean(end.stated.likely for end in ends) / marks,
        "stated_at_least": 1 - fmean(end.stated.at_most for end in ends) / marks,
        "goal_met": fmean(1 - end.differing / marks >= GOAL for end in ends),
        "reviewed": fmean(end.reviewed for end in ends) / marks,
        "flagged": fmean(end.flagged for end in ends) / marks,
        "cards": fmean(end.cards for end in ends) / marks,
    }


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

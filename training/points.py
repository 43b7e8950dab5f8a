"""Fit how a mark scheme's points are judged, each by itself: `python -m training.points`.

It learns from `schemes/`, which the network has not seen, and takes a few minutes.
It ends by reporting on `schemes/held-out/`, which nothing is chosen on, and on `typed.never_seen`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from grader.engine.aggregate import scoring
from grader.engine.aggregate.calibrated.features import Features
from grader.engine.aggregate.calibrated.point_features import point_features
from grader.engine.aggregate.calibrated.weights import PointWeights
from grader.engine.grading import Engine
from grader.engine.recognise.probes import wordings_of
from grader.engine.rubric import Kind, Question
from grader.evaluation.schemes import MarkedAnswer, grade_all, report
from training.scheme_examples import FOLDER, read_examples
from training.typed import never_seen

FEATURES = (
    "exact.strength",
    "lexical.strength",
    "neural.contradicted",
    "neural.expressed",
    "neural.rival",
    "scheme.has_spare",
    "syntactic.strength",
    "whole.expressed",
    "words.near",
    "words.none",
    "words.opposite",
    "words.same",
)
ROUNDS = 3  # Of choosing each point's best wording by the weights, and fitting them to it again.
PENALTY = 0.3
MOST_FLAGGED = 0.32  # Other quizzes vary by a few points from these, and should stay under 35%.


@dataclass(frozen=True)
class Case:
    """One point in one answer."""

    wordings: list[Features]
    letter: str


def observe(engine: Engine, question: Question, examples: Sequence[MarkedAnswer]) -> list[Case]:
    question = engine.decompose(question)
    reference = question.references[0]
    probes = engine.recogniser.probes(question)[0]
    has_spare = scoring.has_spare_points(question, reference)
    labelled = [example for example in examples if len(example.letters) == len(reference.facets)]
    findings = engine.recogniser.run_modules(question, [example.answer for example in labelled], neural=True)
    cases = []
    for example, found in zip(labelled, findings, strict=True):
        if found.observations:
            features = point_features(found.observations[0], probes, engine.recogniser.lexicon, has_spare)
            for point, letter in zip(reference.facets, example.letters, strict=True):
                if point.kind is Kind.PROSE:
                    cases.append(Case([features[at] for at in wordings_of(point, probes)], letter))
    return cases


def fit(cases: Sequence[Case], names: Sequence[str]) -> PointWeights:
    weights = PointWeights({"neural.expressed": 1.0}, {}, review_below=0)
    for _ in range(ROUNDS):
        rows = [(max(case.wordings, key=lambda one: weights.chances(one)[0]), case.letter) for case in cases]
        unexpressed = [row for row in rows if row[1] != "E"]
        weights = PointWeights(_regress(rows, names, "E"), _regress(unexpressed, names, "C"), review_below=0)
    return weights


def _regress(rows: Sequence[tuple[Features, str]], names: Sequence[str], wanted: str) -> dict[str, float]:
    inputs = np.array([[features[name] for name in names] for features, _ in rows])
    model = LogisticRegression(C=PENALTY, max_iter=1000).fit(inputs, [letter == wanted for _, letter in rows])
    weights = zip(["bias", *names], [model.intercept_[0], *model.coef_[0]], strict=True)
    return {name: round(float(weight), 4) for name, weight in weights}


def review_threshold(engine: Engine, examples: Sequence[MarkedAnswer]) -> float:
    """The highest at which a quiz of every kind of question is not flagged too often."""
    grades = [grade for _, grade in grade_all(engine, examples)]
    for percent in range(99, 50, -1):
        flagged = sum(bool(grade.warnings) or grade.confidence < percent / 100 for grade in grades)
        if flagged <= MOST_FLAGGED * len(grades):
            return percent / 100
    return 0.5


def main() -> None:
    engine = Engine()
    examples = []
    for file in sorted(FOLDER.glob("*.txt")):
        examples += read_examples(file)
    cases = []
    for question in dict.fromkeys(example.question for example in examples):
        cases += observe(engine, question, [example for example in examples if example.question == question])
    engine.point_weights = fit(cases, FEATURES)
    mixed = [example for example in examples if example.question.id.startswith("mixed")]
    engine.point_weights = replace(engine.point_weights, review_below=review_threshold(engine, mixed))
    engine.point_weights.save()
    for file in sorted((FOLDER / "held-out").glob("*.txt")):
        print(f"\n{file.stem}\n{report(grade_all(engine, read_examples(file)))}")
    print(f"\nrecall and university\n{report(grade_all(engine, never_seen()))}")


if __name__ == "__main__":
    main()

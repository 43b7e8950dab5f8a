"""Fitting how the multilingual network's opinions become a point's chances.

Most of the answers have a mark, and no label for each point. So labels that give that mark are drawn by the
present weights, the weights are fitted to those, and so on a few times.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, product

from grader.engine.aggregate import scoring
from grader.engine.aggregate.calibrated.features import Features
from grader.engine.aggregate.calibrated.point_features import point_features
from grader.engine.aggregate.calibrated.weights import PointWeights
from grader.engine.grading import Engine
from grader.engine.recognise.probes import wordings_of
from grader.engine.results import Label
from grader.engine.rubric import Kind, Question
from grader.engine.text.language import language_of
from grader.evaluation.schemes import MarkedAnswer
from training import points

WORDLESS = (
    "neural.contradicted",
    "neural.expressed",
    "neural.rival",
    "point.length",
    "scheme.has_spare",
    "whole.alone",
    "whole.expressed",
)
WITH_WORDS = (*WORDLESS, "words.near", "words.none")
MOST_POINTS = 8  # Every labelling of them is scored.
ROUNDS = 8


@dataclass(frozen=True)
class ObservedAnswer:
    by_point: list[list[Features]]  # For each wording of each point.
    labellings: list[str]  # Those that give its mark, as a letter for each point.


def observe(engine: Engine, marked: Sequence[MarkedAnswer]) -> list[ObservedAnswer]:
    observed = []
    for question, answers in groupby(marked, key=lambda answer: answer.question):
        observed += _observe_question(engine, engine.decompose(question), list(answers))
    return observed


def _observe_question(
    engine: Engine, question: Question, marked: Sequence[MarkedAnswer]
) -> list[ObservedAnswer]:
    reference = question.references[0]
    recogniser = engine.recogniser_for(language_of(question))
    is_prose = {point.kind for point in reference.facets} == {Kind.PROSE}
    if recogniser is engine.recogniser or not is_prose or len(reference.facets) > MOST_POINTS:
        return []
    probes = recogniser.probes(question)[0]
    has_spare = scoring.has_spare_points(question, reference)
    by_mark = _labellings_by_mark(question)
    results = recogniser.run_modules(question, [answer.answer for answer in marked], neural=True)
    observed = []
    for answer, found in zip(marked, results, strict=True):
        labellings = [answer.letters] if answer.letters else by_mark.get(float(answer.mark))
        if found.observations and labellings:
            features = point_features(found.observations[0], probes, recogniser.lexicon, has_spare)
            by_point = [[features[at] for at in wordings_of(point, probes)] for point in reference.facets]
            observed.append(ObservedAnswer(by_point, labellings))
    return observed


def _labellings_by_mark(question: Question) -> dict[float, list[str]]:
    reference = question.references[0]
    by_mark: dict[float, list[str]] = {}
    for letters in product("EU", repeat=len(reference.facets)):
        labels = {}
        for point, letter in zip(reference.facets, letters, strict=True):
            labels[point.id] = Label.EXPRESSED if letter == "E" else Label.UNADDRESSED
        mark = scoring.calculate_score(question, reference, labels).score
        by_mark.setdefault(float(mark), []).append("".join(letters))
    return by_mark


def fit(
    labelled: Sequence[ObservedAnswer], marked: Sequence[ObservedAnswer], names: Sequence[str]
) -> PointWeights:
    """Only the `labelled` answers say which points they contradict."""
    chance = random.Random(0)
    first = points.fit(_cases(labelled, PointWeights({}, {}, 0), chance), names)
    weights = first
    for _ in range(ROUNDS):
        expressed = points.fit(_cases([*labelled, *marked], weights, chance), names).expressed
        weights = PointWeights(expressed, first.contradicted, review_below=0)
    return weights


def _cases(
    observed: Sequence[ObservedAnswer], weights: PointWeights, chance: random.Random
) -> list[points.Case]:
    cases = []
    for answer in observed:
        chances = [max(weights.chances(wording)[0] for wording in point) for point in answer.by_point]
        likelihoods = [_likelihood(letters, chances) for letters in answer.labellings]
        (letters,) = chance.choices(answer.labellings, likelihoods)
        cases += [points.Case(point, letter) for point, letter in zip(answer.by_point, letters, strict=True)]
    return cases


def _likelihood(letters: str, chances: Sequence[float]) -> float:
    return math.prod(
        chance if letter == "E" else 1 - chance for letter, chance in zip(letters, chances, strict=True)
    )

"""Carrying the combination over from the network that it was fitted on to the one that is shipped."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from grader.engine.aggregate.calibrated.features import answer_features
from grader.engine.aggregate.calibrated.weights import Weights
from grader.engine.grading import Engine
from grader.formats.questions import read_questions
from grader.formats.responses import read_responses
from training.combine import OPINIONS, Case


def sharpening(before: Engine, after: Engine) -> float:
    """How much larger the last round has made the log-odds, on answers that no round has seen."""
    samples = Path(__file__).parents[1] / "benchmarks" / "samples"
    rows = [row for row in read_responses((samples / "answers.csv").read_bytes()) if row.answer]

    def spread(engine: Engine) -> float:
        odds = []
        for question in read_questions((samples / "questions.json").read_bytes()):
            answers = [row.answer for row in rows if row.question == question.id]
            for results in engine.recogniser.run_modules(question, answers, neural=True):
                for observation in (results.observations or {}).values():
                    features = answer_features(observation)
                    odds += [features[name] for name in OPINIONS]
        return float(np.sqrt(np.mean(np.square(odds))))

    return spread(after) / spread(before)


def softened(weights: Weights, factor: float) -> Weights:
    """For a network whose log-odds are `factor` times those that the weights were fitted on."""

    def soften(weights: dict[str, float]) -> dict[str, float]:
        return {
            name: round(weight / factor, 4) if name.startswith(("neural.", "whole.")) else weight
            for name, weight in weights.items()
        }

    return Weights(
        soften(weights.facet_expressed),
        soften(weights.facet_contradicted),
        soften(weights.answer_correct),
        soften(weights.answer_contradictory),
        weights.review_below,
    )


def levelled(weights: Weights, name: str, cases: Sequence[Case]) -> Weights:
    """With that weight of the verdict moved until as many answers are called correct as really are."""
    proposed = [case for case in cases if case.proposed and (name == "bias" or case.answer[name])]
    wanted = fmean(case.example.verdict == "E" for case in proposed)

    def gap(candidate: Weights) -> float:
        return abs(fmean(candidate.verdict_chances(case.answer)[0] > 0.5 for case in proposed) - wanted)

    candidates = []
    for step in range(-50, 51):
        moved = round(weights.answer_correct.get(name, 0) + step / 50, 4)
        candidates.append(replace(weights, answer_correct=weights.answer_correct | {name: moved}))
    return min(candidates, key=gap)

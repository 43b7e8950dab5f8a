"""Scores for yes-or-no predictions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Scores:
    count: int
    accuracy: float  # The paper's micro-averaged F1.
    precision: float  # Of the positive class, as is recall.
    recall: float
    macro_f1: float


def scores(predicted: Sequence[bool], actual: Sequence[bool]) -> Scores:
    pairs = list(zip(predicted, actual, strict=True))
    hits = pairs.count((True, True))
    rejections = pairs.count((False, False))
    errors = len(pairs) - hits - rejections
    return Scores(
        count=len(pairs),
        accuracy=_ratio(hits + rejections, len(pairs)),
        precision=_ratio(hits, sum(predicted)),
        recall=_ratio(hits, sum(actual)),
        macro_f1=(_ratio(2 * hits, 2 * hits + errors) + _ratio(2 * rejections, 2 * rejections + errors)) / 2,
    )


def mcnemar(first: Sequence[bool], second: Sequence[bool], actual: Sequence[bool]) -> float:
    """The exact two-sided p-value for two systems being right equally often."""
    only_first_right = 0
    only_second_right = 0
    for first_says, second_says, truth in zip(first, second, actual, strict=True):
        if first_says == second_says:
            continue
        if first_says == truth:
            only_first_right += 1
        else:
            only_second_right += 1
    disagreements = only_first_right + only_second_right
    fewer = min(only_first_right, only_second_right)
    tail = sum(math.comb(disagreements, wins) for wins in range(fewer + 1))
    outcomes: int = 2**disagreements
    return min(1.0, 2 * tail / outcomes)


def calibration_error(confidences: Sequence[float], right: Sequence[bool], bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * bins
    for confidence, outcome in zip(confidences, right, strict=True):
        bin_number = min(int(confidence * bins), bins - 1)
        gaps[bin_number] += confidence - float(outcome)
    return sum(abs(gap) for gap in gaps) / max(len(right), 1)


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0

"""Turning students' totals into equations that can be checked one question at a time.

The unknowns are the points that each answer earns, and each student's total is the sum of a few of them.
Gaussian elimination combines these sums so that each ends as early in the quiz as it can. It works
modulo a prime, which is exact and keeps the numbers small.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

PRIME = 1_000_003


@dataclass(frozen=True)
class LinearEquation:
    weights: list[int]  # One for each unknown, up to the last that matters.
    total: int


def eliminate(equations: Iterable[LinearEquation]) -> dict[int, LinearEquation]:
    """Equations that follow from those given, each under the index of its last unknown.

    Totals that contradict each other leave an equation with no unknowns, under -1.
    """
    by_last_unknown: dict[int, LinearEquation] = {}
    for given in equations:
        equation = _trimmed(given.weights, given.total)
        while equation.weights and len(equation.weights) - 1 in by_last_unknown:
            equation = _without_last_unknown(equation, by_last_unknown[len(equation.weights) - 1])
        if equation.weights or equation.total:
            by_last_unknown[len(equation.weights) - 1] = equation
    return by_last_unknown


def _without_last_unknown(equation: LinearEquation, other: LinearEquation) -> LinearEquation:
    factor = equation.weights[-1] * pow(other.weights[-1], -1, PRIME) % PRIME
    pairs = zip(equation.weights, other.weights, strict=True)
    weights = [(own - factor * others) % PRIME for own, others in pairs]
    return _trimmed(weights, equation.total - factor * other.total)


def _trimmed(weights: Sequence[int], total: int) -> LinearEquation:
    length = len(weights)
    while length and not weights[length - 1]:
        length -= 1
    return LinearEquation(list(weights[:length]), total % PRIME)

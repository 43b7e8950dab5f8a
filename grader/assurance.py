"""The statistics of spot checks: estimates how many unreviewed marks are wrong, and picks answers to check.

The grader's confidence is only where the estimate starts. The odds that a mark differs are those that its
confidence gives, times a factor for the assignment and another for the question. Both factors are unknown,
and only checks that were drawn at random are evidence about them. The review and its benchmark both run this.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

# The model, in log-odds. Chosen by simulation on training questions, as was the policy.
TRUST = 0.65  # Under 1, so that a grader which claims certainty is not believed.
SUREST = 0.99
USUAL_SHIFT = -0.8
ASSIGNMENT_SPREAD = 0.8
QUESTION_SPREAD = 0.8
STEP = 0.5
REACH = 3  # In standard deviations.
CERTAINTY = 0.975  # Of the bound, were the model right. It must hold nine times in ten where it is not.

# The policy. The goal is 5% of marks, and stopping just at it would miss it every other time.
AIM = 0.04
MOST_IN_A_QUESTION = 0.10
OPENING_SHARE = 0.04  # Of a question's marks are checked at random, however sure the grader is.
FEWEST_OPENING = 3
MOST_OPENING = 12
CHECKS_FOR_A_DISAGREEMENT = 2
ROUND_SHARE = 0.05  # Of a question's unreviewed groups, between two estimates.
SMALLEST_ROUND = 3
RANDOM_SHARE = 1 / 3  # Of a round. The least sure marks find more errors, but are no evidence.


@dataclass(frozen=True)
class AnswerGroup:
    """Equal answers that no teacher has marked. One key press marks them all, so they err together."""

    id: int
    size: int
    confidence: float
    is_queued: bool = False

    @property
    def at_stake(self) -> float:
        return self.size * (1 - min(self.confidence, SUREST))


@dataclass(frozen=True)
class Check:
    """A teacher's mark on an answer that was drawn at random."""

    confidence: float
    agreed: bool


@dataclass
class QuestionAnswers:
    marks: int = 0  # All of them, with the blank and the reviewed.
    unreviewed: list[AnswerGroup] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    has_newcomers: bool = False  # Many of the unreviewed came after the last draw.

    @property
    def drawable(self) -> list[AnswerGroup]:
        return [group for group in self.unreviewed if not group.is_queued]

    @property
    def disagreements(self) -> int:
        return len([check for check in self.checks if not check.agreed])


@dataclass(frozen=True)
class Estimate:
    unreviewed: int
    checked: int
    agreed: int
    likely: float
    at_most: int

    @property
    def about(self) -> int:
        return round(self.likely)


@dataclass(frozen=True)
class Round:
    """How many of a question's groups to check next."""

    at_random: int = 0
    least_sure: int = 0

    def __len__(self) -> int:
        return self.at_random + self.least_sure


def estimate(questions: Sequence[QuestionAnswers]) -> Estimate:
    """How many of the unreviewed marks differ from those that the teacher would give."""
    posterior = _Posterior(questions)
    unreviewed = 0
    checked = 0
    disagreements = 0
    for question in questions:
        unreviewed += sum(group.size for group in question.unreviewed)
        checked += len(question.checks)
        disagreements += question.disagreements
    mean, variance = posterior.differing()
    return Estimate(unreviewed, checked, checked - disagreements, mean, _bound(mean, variance, unreviewed))


def next_rounds(questions: Sequence[QuestionAnswers]) -> list[Round]:
    """For each question. The review is over when all are empty."""
    posterior = _Posterior(questions)
    errors = [posterior.errors_by_group(position) for position in range(len(questions))]
    owed = [_checks_owed(question) for question in questions]
    # Until every question has been sampled, it is too early to say where review does most good.
    shares = [0] * len(questions) if any(owed) else _shares_of_review(questions, errors)
    rounds = []
    for question, own_errors, own_owed, share in zip(questions, errors, owed, shares, strict=True):
        needed = max(share, _needed(own_errors, MOST_IN_A_QUESTION * question.marks))
        rounds.append(_round(question, own_owed, needed))
    return rounds


def draw(
    question: QuestionAnswers, wanted: Round, rng: Random
) -> tuple[list[AnswerGroup], list[AnswerGroup]]:
    """The groups drawn at random, and the least sure. Every answer that is left has the same chance."""
    ranked = sorted(question.drawable, key=lambda group: (-group.at_stake, group.id))
    least_sure = ranked[: wanted.least_sure]
    rest = ranked[wanted.least_sure :]
    # An exponential race, which samples by size without replacement.
    rest.sort(key=lambda group: rng.expovariate(group.size))
    return rest[: wanted.at_random], least_sure


def _checks_owed(question: QuestionAnswers) -> int:
    opening = min(max(round(OPENING_SHARE * question.marks), FEWEST_OPENING), MOST_OPENING)
    owed = opening + CHECKS_FOR_A_DISAGREEMENT * question.disagreements - len(question.checks)
    if question.has_newcomers:
        owed = max(owed, FEWEST_OPENING)
    return max(0, min(owed, len(question.drawable)))


def _round(question: QuestionAnswers, owed: int, needed: int) -> Round:
    available = len(question.drawable)
    if owed and not question.disagreements:
        return Round(owed)
    size = min(needed, max(SMALLEST_ROUND, round(ROUND_SHARE * available)))
    at_random = max(owed, round(RANDOM_SHARE * size))
    least_sure = max(size - at_random, 1 if owed else 0)
    return Round(at_random, min(least_sure, available - at_random))


def _needed(errors: Sequence[float], allowed: float) -> int:
    """How many groups must be reviewed, the worst first, to leave no more than the errors allowed."""
    left = sum(errors)
    for reviewed, error in enumerate(sorted(errors, reverse=True)):
        if left <= allowed:
            return reviewed
        left -= error
    return len(errors)


def _shares_of_review(questions: Sequence[QuestionAnswers], errors: Sequence[Sequence[float]]) -> list[int]:
    """Each question's part of the fewest groups whose review would bring the assignment to its aim."""
    ranked = []
    for position, own_errors in enumerate(errors):
        ranked += [(error, position) for error in own_errors]
    ranked.sort(reverse=True)
    needed = _needed([error for error, _ in ranked], AIM * sum(question.marks for question in questions))
    shares = Counter(position for _, position in ranked[:needed])
    return [shares[position] for position in range(len(questions))]


class _Posterior:
    """Over a grid of shifts in log-odds, counted in steps: the assignment's, plus each question's own."""

    def __init__(self, questions: Sequence[QuestionAnswers]) -> None:
        self._questions = questions
        common = _prior(ASSIGNMENT_SPREAD)
        own = _prior(QUESTION_SPREAD)
        self._shifts = range(min(common) + min(own), max(common) + max(own) + 1)
        log_weights = {shift: math.log(weight) for shift, weight in common.items()}
        # For each question and each shift of the assignment, the chance of each whole shift.
        self._given: list[dict[int, dict[int, float]]] = []
        for question in questions:
            fits = {shift: _log_likelihood(question.checks, shift) for shift in self._shifts}
            given = {}
            for shift in common:
                joint = {shift + step: math.log(weight) + fits[shift + step] for step, weight in own.items()}
                given[shift], log_total = _normalised(joint)
                log_weights[shift] += log_total
            self._given.append(given)
        self._common, _ = _normalised(log_weights)

    def errors_by_group(self, position: int) -> list[float]:
        """The expected number of differing marks in each group that is not in the queue."""
        weights: dict[int, float] = defaultdict(float)
        for common, common_weight in self._common.items():
            for shift, weight in self._given[position][common].items():
                weights[shift] += common_weight * weight
        groups = self._questions[position].drawable
        chances = {}
        for confidence in {round(group.confidence, 2) for group in groups}:
            chances[confidence] = sum(weights[shift] * _chance(confidence, shift) for shift in weights)
        return [group.size * chances[round(group.confidence, 2)] for group in groups]

    def differing(self) -> tuple[float, float]:
        """The mean and the variance of the number of unreviewed marks that differ."""
        by_question = [self._moments_by_shift(question) for question in self._questions]
        totals = {}
        for common in self._common:
            # Given the assignment's shift, its questions are independent.
            mean = 0.0
            variance = 0.0
            for given, moments in zip(self._given, by_question, strict=True):
                own_mean, own_variance = _mixed(given[common], moments)
                mean += own_mean
                variance += own_variance
            totals[common] = mean, variance
        return _mixed(self._common, totals)

    def _moments_by_shift(self, question: QuestionAnswers) -> dict[int, tuple[float, float]]:
        kinds = Counter((round(group.confidence, 2), group.size) for group in question.unreviewed)
        moments = {}
        for shift in self._shifts:
            mean = 0.0
            variance = 0.0
            for (confidence, size), count in kinds.items():
                chance = _chance(confidence, shift)
                mean += count * size * chance
                variance += count * size**2 * chance * (1 - chance)
            moments[shift] = mean, variance
        return moments


@cache
def _chance(confidence: float, shift: int) -> float:
    """That the teacher would give another mark. Callers round the confidence, to keep the cache small."""
    confidence = min(max(confidence, 1 - SUREST), SUREST)
    log_odds = TRUST * math.log((1 - confidence) / confidence) + USUAL_SHIFT + STEP * shift
    return 1 / (1 + math.exp(-log_odds))


def _log_likelihood(checks: Sequence[Check], shift: int) -> float:
    total = 0.0
    for check in checks:
        chance = _chance(round(check.confidence, 2), shift)
        total += math.log(1 - chance if check.agreed else chance)
    return total


def _prior(spread: float) -> dict[int, float]:
    reach = math.ceil(REACH * spread / STEP)
    log_weights = {step: -((step * STEP / spread) ** 2) / 2 for step in range(-reach, reach + 1)}
    weights, _ = _normalised(log_weights)
    return weights


def _normalised(log_weights: dict[int, float]) -> tuple[dict[int, float], float]:
    """Weights that add up to 1, and the logarithm of what they added up to."""
    highest = max(log_weights.values())
    log_total = highest + math.log(sum(math.exp(weight - highest) for weight in log_weights.values()))
    return {shift: math.exp(weight - log_total) for shift, weight in log_weights.items()}, log_total


def _mixed(weights: dict[int, float], moments: dict[int, tuple[float, float]]) -> tuple[float, float]:
    mean = 0.0
    square = 0.0
    for shift, weight in weights.items():
        own_mean, own_variance = moments[shift]
        mean += weight * own_mean
        square += weight * (own_variance + own_mean**2)
    return mean, square - mean**2


def _bound(mean: float, variance: float, most: int) -> int:
    """A quantile of the negative binomial with these moments. It is never narrower than a Poisson."""
    if not mean:
        return 0
    success = min(mean / variance, 0.999)
    shape = mean * success / (1 - success)
    log_chance = shape * math.log(success)
    covered = 0.0
    for count in range(most):
        covered += math.exp(log_chance)
        if covered >= CERTAINTY:
            return max(count, math.ceil(mean))
        log_chance += math.log((count + shape) / (count + 1) * (1 - success))
    return most

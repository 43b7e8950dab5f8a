"""Learning from a teacher's marks on one question, without running the network again.

The teacher's marks correct the grader's log-odds by Gaussian-process classification: answers that read alike
are taken to need a like correction, and all of a question's answers share some of it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grader.engine.results import Belief, Chances, Label

Floats = NDArray[np.float64]


# How far corrections may go, as variances of log-odds. Chosen on held-out training questions.
SHARED = 2.0  # The teacher is stricter, or more lenient, on the whole question.
BY_MEANING = 2.0
BY_WORDING = 4.0
MOST_LESSONS = 400  # Time grows with the cube of their number. The latest are kept.
STEM = 5
NEWTON_STEPS = 12


@dataclass(frozen=True)
class Known:
    text: str
    reference: int  # Facet labels carry over only between answers graded by one reference.
    belief: Belief


@dataclass(frozen=True)
class Lesson:
    answer: Known
    correct: bool
    labels: Mapping[int, Label] | None = None  # By the position of each facet that the teacher judged.

    def expressed(self) -> dict[int, bool]:
        """By facet. Without labels, an answer that is not correct is taken to lack its least likely one."""
        chances = [facet[0] for facet in self.answer.belief.facets]
        if self.labels is not None:
            return {at: label == Label.EXPRESSED for at, label in self.labels.items()}
        return (
            dict.fromkeys(range(len(chances)), True) if self.correct else {chances.index(min(chances)): False}
        )


@dataclass(frozen=True)
class Revision:
    verdict: Chances
    facets: tuple[Chances, ...]
    like: int  # The position of the lesson that did most to move it.


def revise(lessons: Sequence[Lesson], answers: Sequence[Known]) -> list[Revision | None]:
    # A group of identical answers is one piece of evidence, not thirty.
    chosen = list({lesson.answer.text: at for at, lesson in enumerate(lessons)}.values())[-MOST_LESSONS:]
    if not chosen or not answers:
        return [None] * len(answers)
    taught = [lessons[at] for at in chosen]
    similarity = _similarity([*(lesson.answer for lesson in taught), *answers], len(taught))
    among, across = similarity[: len(taught)], similarity[len(taught) :]
    pulls = _pulls(
        among, [lesson.answer.belief.verdict[0] for lesson in taught], [lesson.correct for lesson in taught]
    )
    shifts = across @ pulls
    facet_shifts = _facet_shifts(taught, answers, among, across)
    return [
        Revision(
            _shifted(answer.belief.verdict, shifts[at]),
            tuple(map(_shifted, answer.belief.facets, facet_shifts[at])),
            chosen[int(np.argmax(across[at] * (np.sign(pulls) == np.sign(shifts[at]))))],
        )
        for at, answer in enumerate(answers)
    ]


def _facet_shifts(
    lessons: Sequence[Lesson], answers: Sequence[Known], among: Floats, across: Floats
) -> list[Floats]:
    by_reference = {}
    for reference, facets in {answer.reference: len(answer.belief.facets) for answer in answers}.items():
        pulls = np.zeros((len(lessons), facets))
        taught = {
            at: lesson.expressed()
            for at, lesson in enumerate(lessons)
            if lesson.answer.reference == reference
        }
        for facet in range(facets):
            if rows := [at for at, lesson in taught.items() if facet in lesson]:
                chances = [lessons[at].answer.belief.facets[facet][0] for at in rows]
                outcomes = [taught[at][facet] for at in rows]
                pulls[rows, facet] = _pulls(among[np.ix_(rows, rows)], chances, outcomes)
        by_reference[reference] = pulls
    return [across[at] @ by_reference[answer.reference] for at, answer in enumerate(answers)]


def _similarity(answers: Sequence[Known], lessons: int) -> Floats:
    """Of every answer to each of the first `lessons`."""
    meanings = np.array([np.frombuffer(answer.belief.meaning, np.float16) for answer in answers], np.float64)
    meanings = _unit(_unit(meanings) - _unit(meanings).mean(0))
    return np.asarray(
        SHARED
        + BY_MEANING * meanings @ meanings[:lessons].T
        + BY_WORDING * _shared_wording([answer.text for answer in answers], lessons)
    )


def _shared_wording(texts: Sequence[str], lessons: int) -> Floats:
    """The cosine of word stems and their pairs, in which those that few answers use count most."""
    holders: dict[str, list[int]] = {}
    for at, text in enumerate(texts):
        stems = [word[:STEM] for word in re.findall(r"\w+", text.lower())]
        for term in {*stems, *map(" ".join, pairwise(stems))}:
            holders.setdefault(term, []).append(at)
    products, squares = np.zeros((len(texts), lessons)), np.zeros(len(texts))
    for term in sorted(holders):
        rows = holders[term]
        weight = np.log(1 + len(texts) / len(rows)) ** 2
        squares[rows] += weight
        if rows[0] < lessons:
            products[np.ix_(rows, [row for row in rows if row < lessons])] += weight
    lengths = np.sqrt(np.maximum(squares, 1e-9))
    return np.asarray(products / lengths[:, None] / lengths[:lessons])


def _pulls(similarity: Floats, chances: Sequence[float], outcomes: Sequence[bool]) -> Floats:
    """Each lesson's pull on the answers like it, at the posterior's mode."""
    start, wanted, pulls = (
        _log_odds(np.array(chances)),
        np.array(outcomes, np.float64),
        np.zeros(len(chances)),
    )
    for _ in range(NEWTON_STEPS):
        now = 1 / (1 + np.exp(-start - similarity @ pulls))
        # The floor shortens steps where a lesson is far from the grader's view, which could overshoot.
        slopes = np.maximum(now * (1 - now), 0.1)
        pulls += np.linalg.solve(np.eye(len(start)) + slopes[:, None] * similarity, wanted - now - pulls)
    return pulls


def _shifted(chances: Chances, shift: float) -> Chances:
    right = float(1 / (1 + np.exp(-_log_odds(np.array(chances[0])) - shift)))
    opposed = chances[2] / max(chances[1] + chances[2], 1e-9)
    return right, (1 - right) * (1 - opposed), (1 - right) * opposed


def _log_odds(chances: Floats) -> Floats:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chances / (1 - chances)))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))

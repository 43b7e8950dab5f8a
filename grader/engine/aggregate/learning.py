"""Learning from a teacher's marks on one question, without running the network again.

The teacher's marks correct the grader's log-odds by Gaussian-process classification: answers that read alike
are taken to need a like correction, and all of a question's answers share some of it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from grader.engine.aggregate.calibrated.weights import three_way
from grader.engine.results import Belief, Chances, Label
from grader.engine.text.similarity import Floats, meaning_similarity, wording_similarity

# How far corrections may go, as variances of log-odds. Chosen on held-out training questions.
SHARED = 2.0  # The teacher is stricter, or more lenient, on the whole question.
BY_MEANING = 2.0
BY_WORDING = 4.0
MOST_LESSONS = 400  # Time grows with the cube of their number. The latest are kept.
NEWTON_STEPS = 12


@dataclass(frozen=True)
class GradedText:
    """An answer that has been graded, with what the grader believed of it."""

    text: str
    reference: int  # Facet labels carry over only between answers graded by one reference.
    belief: Belief


@dataclass(frozen=True)
class Lesson:
    """A teacher's mark for one answer."""

    answer: GradedText
    correct: bool
    labels: Mapping[int, Label] | None = None  # By the position of each facet that the teacher judged.

    def expressed(self) -> dict[int, bool]:
        """By facet. Without labels, an answer that is not correct is taken to lack its least likely one."""
        if self.labels is not None:
            return {position: label == Label.EXPRESSED for position, label in self.labels.items()}
        chances = [facet[0] for facet in self.answer.belief.facets]
        if self.correct:
            return dict.fromkeys(range(len(chances)), True)
        return {chances.index(min(chances)): False}


@dataclass(frozen=True)
class Revision:
    verdict: Chances
    facets: tuple[Chances, ...]
    nearest_lesson: int  # The position of the lesson that did most to move it.


def revise(lessons: Sequence[Lesson], answers: Sequence[GradedText]) -> list[Revision | None]:
    """For each answer, its chances in the light of the lessons. None where there is nothing to learn from."""
    positions = _distinct_positions(lessons)
    if not positions or not answers:
        return [None] * len(answers)
    lessons = [lessons[position] for position in positions]
    marked = [lesson.answer for lesson in lessons]
    similarity = _similarity([*marked, *answers], len(lessons))
    between_lessons = similarity[: len(lessons)]
    to_lessons = similarity[len(lessons) :]  # A row for each answer.

    chances_correct = [answer.belief.verdict[0] for answer in marked]
    pulls = _pulls(between_lessons, chances_correct, [lesson.correct for lesson in lessons])
    shifts = to_lessons @ pulls

    facet_pulls = {}  # By reference.
    revisions: list[Revision | None] = []
    for answer, shift, similarities in zip(answers, shifts, to_lessons, strict=True):
        if answer.reference not in facet_pulls:
            facet_count = len(answer.belief.facets)
            facet_pulls[answer.reference] = _facet_pulls(
                lessons, between_lessons, answer.reference, facet_count
            )
        facet_shifts = similarities @ facet_pulls[answer.reference]
        facets = []
        for chances, facet_shift in zip(answer.belief.facets, facet_shifts, strict=False):
            facets.append(_shifted(chances, facet_shift))
        pulls_same_way = np.sign(pulls) == np.sign(shift)
        nearest = int(np.argmax(np.where(pulls_same_way, similarities, 0)))
        revisions.append(Revision(_shifted(answer.belief.verdict, shift), tuple(facets), positions[nearest]))
    return revisions


def _distinct_positions(lessons: Sequence[Lesson]) -> list[int]:
    """Of the latest lesson on each text: thirty identical answers are one piece of evidence."""
    latest = {lesson.answer.text: position for position, lesson in enumerate(lessons)}
    return list(latest.values())[-MOST_LESSONS:]


def _facet_pulls(lessons: Sequence[Lesson], similarity: Floats, reference: int, facet_count: int) -> Floats:
    """By lesson, then facet. A lesson pulls only on the facets that it judges, of its own reference."""
    judged = {}
    for row, lesson in enumerate(lessons):
        if lesson.answer.reference == reference:
            judged[row] = lesson.expressed()
    pulls = np.zeros((len(lessons), facet_count))
    for facet in range(facet_count):
        rows = [row for row in judged if facet in judged[row]]
        if rows:
            chances = [lessons[row].answer.belief.facets[facet][0] for row in rows]
            outcomes = [judged[row][facet] for row in rows]
            pulls[rows, facet] = _pulls(similarity[np.ix_(rows, rows)], chances, outcomes)
    return pulls


def _similarity(answers: Sequence[GradedText], lesson_count: int) -> Floats:
    """Of every answer to each of the first `lesson_count`, which are the marked ones."""
    by_meaning = meaning_similarity([answer.belief.meaning for answer in answers], lesson_count)
    by_wording = wording_similarity([answer.text for answer in answers], lesson_count)
    return np.asarray(SHARED + BY_MEANING * by_meaning + BY_WORDING * by_wording)


def _pulls(similarity: Floats, chances: Sequence[float], outcomes: Sequence[bool]) -> Floats:
    """Each lesson's pull on the answers like it, at the posterior's mode, by Newton's method."""
    prior = _log_odds(np.array(chances))
    targets = np.array(outcomes, np.float64)
    pulls = np.zeros(len(chances))
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-prior - similarity @ pulls))
        # The floor shortens steps where a lesson is far from the grader's view, which could overshoot.
        slopes = np.maximum(predicted * (1 - predicted), 0.1)
        jacobian = np.eye(len(prior)) + slopes[:, None] * similarity
        pulls += np.linalg.solve(jacobian, targets - predicted - pulls)
    return pulls


def _shifted(chances: Chances, shift: float) -> Chances:
    """With `shift` added to the log-odds of the first. The other two keep their ratio."""
    expressed, unaddressed, contradicted = chances
    log_odds = _log_odds(np.array(expressed)) + shift
    contradicted_if_not = contradicted / max(unaddressed + contradicted, 1e-9)
    return three_way(float(1 / (1 + np.exp(-log_odds))), contradicted_if_not)


def _log_odds(chances: Floats) -> Floats:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chances / (1 - chances)))

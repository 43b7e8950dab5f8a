"""Searching for the answer keys that give every student exactly their total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from grader.formats.responses.answer_key.equations import PRIME, LinearEquation, eliminate

# A count and not a clock, so that a file reads the same on the check page and when it is imported.
MOST_STEPS = 3_000_000
_STEPS_PER_CANDIDATE = 10
_MOST_EQUATIONS = 250  # Further students are still checked, though they do not speed up the search.


@dataclass(frozen=True)
class KeyColumn:
    """One question of the quiz."""

    answers: list[str]  # One for each student.
    possible_keys: list[frozenset[str]]  # Each is a set of answers that might be the right ones.


@dataclass(frozen=True)
class QuestionKey:
    """What the key gives for one question."""

    right_answers: frozenset[str] = frozenset()
    points: int = 0


class SearchTooLongError(Exception):
    pass


class KeySearch:
    def __init__(self, columns: Sequence[KeyColumn], totals: Sequence[int], full_marks: int) -> None:
        self._columns = columns
        self._totals = list(totals)
        self._full_marks = full_marks
        self._steps = 0
        self._unknowns: dict[tuple[int, str], int] = {}  # By question and answer.
        for question, column in enumerate(columns):
            for answer in sorted(frozenset[str]().union(*column.possible_keys)):
                self._unknowns[question, answer] = len(self._unknowns)

        students = range(min(len(totals), _MOST_EQUATIONS))
        equations = eliminate(self._equation_of(student) for student in students)
        self._totals_contradict = -1 in equations
        self._ending_at: list[list[LinearEquation]] = [[] for _ in columns]
        for (question, _), unknown in self._unknowns.items():
            if unknown in equations:
                self._ending_at[question].append(equations[unknown])

    def find(self, allowed_points: range) -> list[list[QuestionKey]]:
        """No key, the only key, or two of several, among those that give each question such points."""
        if self._totals_contradict:
            return []
        return list(islice(self._completions([], self._totals, allowed_points), 2))

    def reset_steps(self) -> None:
        self._steps = 0

    def _completions(
        self, key: list[QuestionKey], unexplained: list[int], allowed_points: range
    ) -> Iterator[list[QuestionKey]]:
        """The whole keys that start with `key`, which leaves each student some points `unexplained`."""
        question = len(key)
        marks_left = self._full_marks - sum(question_key.points for question_key in key)
        still_to_earn = min(marks_left, (len(self._columns) - question) * allowed_points[-1])
        if max(unexplained) > still_to_earn:
            return
        if question == len(self._columns):
            yield key
            return
        answers = self._columns[question].answers
        for question_key in self._question_keys(question, unexplained, allowed_points):
            longer = [*key, question_key]
            self._count_steps(_STEPS_PER_CANDIDATE)
            if not all(self._satisfies(equation, longer) for equation in self._ending_at[question]):
                continue
            self._count_steps(len(answers))
            left = list(unexplained)
            for student, answer in enumerate(answers):
                if answer in question_key.right_answers:
                    left[student] -= question_key.points
            yield from self._completions(longer, left, allowed_points)

    def _question_keys(
        self, question: int, unexplained: list[int], allowed_points: range
    ) -> Iterator[QuestionKey]:
        column = self._columns[question]
        if 0 in allowed_points:
            yield QuestionKey()
        for right_answers in column.possible_keys:
            self._count_steps(len(unexplained))
            students = zip(column.answers, unexplained, strict=True)
            most = min(points for answer, points in students if answer in right_answers)
            for points in range(max(allowed_points[0], 1), min(allowed_points[-1], most) + 1):
                yield QuestionKey(right_answers, points)

    def _satisfies(self, equation: LinearEquation, key: list[QuestionKey]) -> bool:
        self._count_steps(3 * len(key))
        total = 0
        for question, question_key in enumerate(key):
            for answer in question_key.right_answers:
                unknown = self._unknowns[question, answer]
                if unknown < len(equation.weights):
                    total += equation.weights[unknown] * question_key.points
        return total % PRIME == equation.total

    def _equation_of(self, student: int) -> LinearEquation:
        weights = [0] * len(self._unknowns)
        for question, column in enumerate(self._columns):
            unknown = self._unknowns.get((question, column.answers[student]))
            if unknown is not None:
                weights[unknown] = 1
        return LinearEquation(weights, self._totals[student])

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise SearchTooLongError

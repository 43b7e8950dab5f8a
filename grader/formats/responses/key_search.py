"""Searching for the answer keys that give every student exactly their total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.formats.responses.equations import PRIME, Equation, eliminate

# A count and not a clock, so that a file reads the same on the check page and when it is imported.
MOST_STEPS = 3_000_000
_STEPS_FOR_A_TRY = 10
_MOST_EQUATIONS = 250  # Further students are still checked, though they do not speed up the search.


@dataclass(frozen=True)
class Column:
    """One question of the quiz."""

    answers: list[str]  # One for each student.
    possible_keys: list[frozenset[str]]  # Each is a set of answers that might be the right ones.


@dataclass(frozen=True)
class Award:
    """What the key gives for one question."""

    right_answers: frozenset[str] = frozenset()
    points: int = 0


class SearchTooLongError(Exception):
    pass


class KeySearch:
    def __init__(self, columns: Sequence[Column], totals: Sequence[int], full_marks: int) -> None:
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
        self._is_hopeless = -1 in equations
        self._ending_at: list[list[Equation]] = [[] for _ in columns]
        for (question, _), unknown in self._unknowns.items():
            if unknown in equations:
                self._ending_at[question].append(equations[unknown])

    def find(self, worths: range) -> list[list[Award]]:
        """No key, the only key, or two of several, among those whose questions have one of these worths."""
        keys: list[list[Award]] = []
        if self._is_hopeless:
            return keys
        for key in self._completions([], self._totals, worths):
            keys.append(key)
            if len(keys) == 2:
                break
        return keys

    def renew(self) -> None:
        """Allows as many steps again."""
        self._steps = 0

    def _completions(self, key: list[Award], unexplained: list[int], worths: range) -> Iterator[list[Award]]:
        """The whole keys that start with `key`, which leaves each student some points `unexplained`."""
        question = len(key)
        marks_left = self._full_marks - sum(award.points for award in key)
        still_to_earn = min(marks_left, (len(self._columns) - question) * worths[-1])
        if max(unexplained) > still_to_earn:
            return
        if question == len(self._columns):
            yield key
            return
        answers = self._columns[question].answers
        for award in self._awards(question, unexplained, worths):
            longer = [*key, award]
            self._count_steps(_STEPS_FOR_A_TRY)
            if not all(self._holds(equation, longer) for equation in self._ending_at[question]):
                continue
            self._count_steps(len(answers))
            left = [
                points - award.points if answer in award.right_answers else points
                for answer, points in zip(answers, unexplained, strict=True)
            ]
            yield from self._completions(longer, left, worths)

    def _awards(self, question: int, unexplained: list[int], worths: range) -> Iterator[Award]:
        column = self._columns[question]
        if 0 in worths:
            yield Award()
        for right_answers in column.possible_keys:
            self._count_steps(len(unexplained))
            students = zip(column.answers, unexplained, strict=True)
            most = min(points for answer, points in students if answer in right_answers)
            for points in range(max(worths[0], 1), min(worths[-1], most) + 1):
                yield Award(right_answers, points)

    def _holds(self, equation: Equation, key: list[Award]) -> bool:
        self._count_steps(3 * len(key))
        total = 0
        for question, award in enumerate(key):
            for answer in award.right_answers:
                unknown = self._unknowns[question, answer]
                if unknown < len(equation.weights):
                    total += equation.weights[unknown] * award.points
        return total % PRIME == equation.total

    def _equation_of(self, student: int) -> Equation:
        weights = [0] * len(self._unknowns)
        for question, column in enumerate(self._columns):
            unknown = self._unknowns.get((question, column.answers[student]))
            if unknown is not None:
                weights[unknown] = 1
        return Equation(weights, self._totals[student])

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise SearchTooLongError

"""Choosing among a student's attempts, and asking where the file does not tell their order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from grader.formats.responses.attempts import Attempt
from grader.formats.responses.options import AttemptPolicy, DateOrder, Options
from grader.formats.responses.times import possible_orders, read_time
from grader.formats.responses.values import Answer, DoubtError, Submission, Topic
from grader.text import excerpt


@dataclass(frozen=True)
class Choice:
    attempts: list[Attempt]
    passed_over: int
    went_by_rows: bool  # For want of anything better, not because she said so.


def choose(attempts: Sequence[Attempt], options: Options, oldest_first: bool) -> Choice:
    chooser = _Chooser(attempts, options, oldest_first)
    if options.owners:
        attempts = _with_owners(attempts, options.owners)
    chosen, repeats = [], defaultdict[str, int](int)
    for rivals in _rivals(attempts):
        chosen.append(rivals[0] if len(rivals) == 1 else chooser.among(rivals))
        repeats[rivals[0].student] = max(repeats[rivals[0].student], len(rivals) - 1)
    return Choice(chosen, sum(repeats.values()), chooser.went_by_rows)


def _with_owners(attempts: Sequence[Attempt], owners: Mapping[int, str]) -> list[Attempt]:
    given = []
    for attempt in attempts:
        if owner := owners.get(attempt.row):
            answers = {label: replace(answer, student=owner) for label, answer in attempt.answers.items()}
            given.append(replace(attempt, student=owner, answers=answers))
    return given


def submissions_of(attempts: Sequence[Attempt]) -> tuple[Submission, ...]:
    """Where each row is an attempt at one question, a student's first answers to each go together."""
    groups: dict[tuple[str, int], list[Attempt]] = defaultdict(list)
    for rivals in _rivals(attempts):
        for number, attempt in enumerate(rivals):
            groups[attempt.student, number].append(attempt)
    rows_by_content: dict[object, list[int]] = defaultdict(list)
    for attempt in attempts:
        rows_by_content[_content(attempt)] += attempt.rows
    submissions = []
    for (student, _), together in groups.items():
        rows: list[int] = []
        answers: list[Answer] = []
        for attempt in together:
            rows += rows_by_content[_content(attempt)]
            answers += attempt.answers.values()
        first = together[0]
        submissions.append(
            Submission(tuple(sorted(rows)), student, first.submitted, tuple(answers), first.total)
        )
    return tuple(sorted(submissions, key=lambda submission: submission.rows))


def _content(attempt: Attempt) -> object:
    return attempt.student, attempt.number, attempt.submitted, frozenset(_texts(attempt).items())


def _rivals(attempts: Sequence[Attempt]) -> list[list[Attempt]]:
    """Each student's finished attempts. A row that was pasted twice is not another attempt."""
    groups: dict[tuple[str, str], dict[object, Attempt]] = defaultdict(dict)
    for attempt in attempts:
        if attempt.finished:
            groups[attempt.student, attempt.only_question].setdefault(_content(attempt), attempt)
    return [list(group.values()) for group in groups.values()]


def _texts(attempt: Attempt) -> dict[str, str]:
    return {question: answer.text for question, answer in attempt.answers.items()}


class _Chooser:
    def __init__(self, attempts: Sequence[Attempt], options: Options, oldest_first: bool) -> None:
        self.went_by_rows = False
        self._end = -1 if options.attempt is AttemptPolicy.LATEST else 0
        self._oldest_first = oldest_first
        self._time = cache(read_time)
        self._orders = [options.date_order]
        if options.date_order is DateOrder.AUTO:
            self._orders = possible_orders(attempt.submitted for attempt in attempts)

    def among(self, rivals: list[Attempt]) -> Attempt:
        numbers = {attempt.number: attempt for attempt in rivals if attempt.number is not None}
        if len(numbers) == len(rivals):
            return numbers[sorted(numbers)[self._end]]
        if self._orders == [DateOrder.ROWS]:
            return rivals[self._end]
        if any(attempt.submitted for attempt in rivals):
            return self._by_time(rivals)
        if all(_texts(other) == _texts(rivals[0]) for other in rivals):
            return rivals[self._end]
        if not self._oldest_first:
            raise _no_order(rivals)
        self.went_by_rows = True
        return rivals[self._end]

    def _by_time(self, rivals: list[Attempt]) -> Attempt:
        first, *others = (self._in_order(rivals, order)[self._end] for order in self._orders)
        for other in others:
            if other is not first:
                raise DoubtError(
                    Topic.DATE_ORDER,
                    f"rows {first.row} and {other.row}: {excerpt(first.student)} handed in on "
                    f"{excerpt(first.submitted)} and on {excerpt(other.submitted)}, and which is later "
                    "depends on whether the day or the month comes first.",
                    (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST),
                )
        return first

    def _in_order(self, rivals: list[Attempt], order: DateOrder) -> list[Attempt]:
        times = {}
        for attempt in rivals:
            time = self._time(attempt.submitted, order)
            if time is None:
                raise DoubtError(
                    Topic.DATE_ORDER,
                    f"row {attempt.row}: {excerpt(attempt.student)} has several attempts, but "
                    f"{excerpt(attempt.submitted)} is not a readable date. Say whether lower rows are later.",
                    (DateOrder.ROWS,),
                )
            times[attempt.row] = time
        ordered = sorted(
            rivals, key=lambda attempt: times[attempt.row]
        )  # Equal times keep their rows' order.
        self.went_by_rows |= list(times.values()).count(times[ordered[self._end].row]) > 1
        return ordered


def _no_order(rivals: list[Attempt]) -> DoubtError:
    first = rivals[0]
    other = next(attempt for attempt in rivals if _texts(attempt) != _texts(first))
    question, _ = min(_texts(first).items() ^ _texts(other).items())
    rows = [
        attempt.answers[question].row if question in attempt.answers else attempt.row
        for attempt in (first, other)
    ]
    return DoubtError(
        Topic.DATE_ORDER,
        f"rows {rows[0]} and {rows[1]}: {excerpt(first.student)} has two different answers to "
        f"{excerpt(question)}. If these are two students, give each their own id. "
        "If they are two attempts, say whether lower rows are later.",
        (DateOrder.ROWS,),
    )

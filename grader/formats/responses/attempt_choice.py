"""Choosing among a student's attempts, and asking where the file does not tell their order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from grader.formats.responses.attempts import ParsedAttempt
from grader.formats.responses.options import AttemptPolicy, DateOrder, Options
from grader.formats.responses.times import possible_orders, read_time
from grader.formats.responses.values import AmbiguityError, AmbiguousOption, FileAnswer, FileSubmission
from grader.text import excerpt
from grader.translation import gettext


@dataclass(frozen=True)
class ChosenAttempts:
    attempts: list[ParsedAttempt]
    passed_over: int
    went_by_rows: bool  # For want of anything better, not because the teacher said so.


def choose_attempts(
    attempts: Sequence[ParsedAttempt], options: Options, oldest_first: bool
) -> ChosenAttempts:
    chooser = _AttemptChooser(attempts, options, oldest_first)
    if options.owners:
        attempts = _with_owners(attempts, options.owners)
    chosen = []
    passed_over: dict[str, int] = defaultdict(int)
    for repeats in _group_repeats(attempts):
        attempt = chooser.choose(repeats)
        chosen.append(attempt)
        passed_over[attempt.student] = max(passed_over[attempt.student], len(repeats) - 1)
    return ChosenAttempts(chosen, sum(passed_over.values()), chooser.went_by_rows)


def _with_owners(attempts: Sequence[ParsedAttempt], owners: Mapping[int, str]) -> list[ParsedAttempt]:
    given = []
    for attempt in attempts:
        if owner := owners.get(attempt.row):
            answers = {label: replace(answer, student=owner) for label, answer in attempt.answers.items()}
            given.append(replace(attempt, student=owner, answers=answers))
    return given


def submissions_of(attempts: Sequence[ParsedAttempt]) -> tuple[FileSubmission, ...]:
    """Where each row is an attempt at one question, a student's first answers to each go together."""
    groups: dict[tuple[str, int], list[ParsedAttempt]] = defaultdict(list)
    for repeats in _group_repeats(attempts):
        for number, attempt in enumerate(repeats):
            groups[attempt.student, number].append(attempt)
    rows_by_content: dict[object, list[int]] = defaultdict(list)
    for attempt in attempts:
        rows_by_content[_content(attempt)] += attempt.rows
    submissions = []
    for (student, _), together in groups.items():
        rows: list[int] = []
        answers: list[FileAnswer] = []
        for attempt in together:
            rows += rows_by_content[_content(attempt)]
            answers += attempt.answers.values()
        first = together[0]
        submissions.append(
            FileSubmission(tuple(sorted(rows)), student, first.submitted, tuple(answers), first.total)
        )
    return tuple(sorted(submissions, key=lambda submission: submission.rows))


def _content(attempt: ParsedAttempt) -> object:
    return attempt.student, attempt.number, attempt.submitted, frozenset(_texts(attempt).items())


def _group_repeats(attempts: Sequence[ParsedAttempt]) -> list[list[ParsedAttempt]]:
    """Each student's finished attempts. A row that was pasted twice is not another attempt."""
    groups: dict[tuple[str, str], dict[object, ParsedAttempt]] = defaultdict(dict)
    for attempt in attempts:
        if attempt.finished:
            groups[attempt.student, attempt.only_question].setdefault(_content(attempt), attempt)
    return [list(group.values()) for group in groups.values()]


def _texts(attempt: ParsedAttempt) -> dict[str, str]:
    return {question: answer.text for question, answer in attempt.answers.items()}


class _AttemptChooser:
    def __init__(self, attempts: Sequence[ParsedAttempt], options: Options, oldest_first: bool) -> None:
        self.went_by_rows = False
        # Of the attempt that counts, in a list that has the oldest first.
        self._index = -1 if options.attempt is AttemptPolicy.LATEST else 0
        self._oldest_first = oldest_first
        self._time = cache(read_time)
        self._orders = [options.date_order]
        if options.date_order is DateOrder.AUTO:
            self._orders = possible_orders(attempt.submitted for attempt in attempts)

    def choose(self, repeats: list[ParsedAttempt]) -> ParsedAttempt:
        if len(repeats) == 1:
            return repeats[0]
        by_number = {attempt.number: attempt for attempt in repeats if attempt.number is not None}
        if len(by_number) == len(repeats):
            number = sorted(by_number)[self._index]
            return by_number[number]
        if self._orders == [DateOrder.ROWS]:
            return repeats[self._index]
        if any(attempt.submitted for attempt in repeats):
            return self._by_time(repeats)
        if any(_texts(other) != _texts(repeats[0]) for other in repeats):
            if not self._oldest_first:
                raise _no_order(repeats)
            self.went_by_rows = True
        return repeats[self._index]

    def _by_time(self, repeats: list[ParsedAttempt]) -> ParsedAttempt:
        first, *others = [self._by_time_in_order(repeats, order) for order in self._orders]
        for other in others:
            if other is not first:
                raise AmbiguityError(
                    AmbiguousOption.DATE_ORDER,
                    gettext(
                        "rows {first} and {second}: {student} handed in on {one} and on {other}, and which "
                        "is later depends on whether the day or the month comes first."
                    ).format(
                        first=first.row,
                        second=other.row,
                        student=excerpt(first.student),
                        one=excerpt(first.submitted),
                        other=excerpt(other.submitted),
                    ),
                    (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST),
                )
        return first

    def _by_time_in_order(self, repeats: list[ParsedAttempt], order: DateOrder) -> ParsedAttempt:
        times = {}
        for attempt in repeats:
            time = self._time(attempt.submitted, order)
            if time is None:
                raise AmbiguityError(
                    AmbiguousOption.DATE_ORDER,
                    gettext(
                        "row {row}: {student} has several attempts, but {date} is not a readable date. "
                        "Say whether lower rows are later."
                    ).format(
                        row=attempt.row, student=excerpt(attempt.student), date=excerpt(attempt.submitted)
                    ),
                    (DateOrder.ROWS,),
                )
            times[attempt.row] = time
        chosen = sorted(repeats, key=lambda attempt: times[attempt.row])[self._index]
        if list(times.values()).count(times[chosen.row]) > 1:  # Equal times keep their rows' order.
            self.went_by_rows = True
        return chosen


def _no_order(repeats: list[ParsedAttempt]) -> AmbiguityError:
    first = repeats[0]
    other = next(attempt for attempt in repeats if _texts(attempt) != _texts(first))
    differences = _texts(first).items() ^ _texts(other).items()
    question, _ = min(differences)
    rows = []
    for attempt in (first, other):
        answer = attempt.answers.get(question)
        rows.append(answer.row if answer else attempt.row)
    return AmbiguityError(
        AmbiguousOption.DATE_ORDER,
        gettext(
            "rows {first} and {second}: {student} has two different answers to {question}. If these are "
            "two students, give each their own id. "
            "If they are two attempts, say whether lower rows are later."
        ).format(first=rows[0], second=rows[1], student=excerpt(first.student), question=excerpt(question)),
        (DateOrder.ROWS,),
    )

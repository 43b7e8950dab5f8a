"""Comparing a file's attempts with those imported before, so that an older export reverts nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from django.utils.translation import gettext

from grader.formats.responses import AmbiguousOption, AttemptPolicy, DateOrder, Options
from grader.formats.responses.times import possible_orders, read_time
from grader.formats.responses.values import AmbiguityError
from grader.models import Assignment, Submission
from grader.text import excerpt


def set_aside(assignment: Assignment) -> set[tuple[int, str]]:
    """The student's id and the fingerprint of each attempt in whose place a teacher made another count."""
    latest = {}
    stored = Submission.objects.filter(upload__assignment=assignment)
    for student, fingerprint, is_set_aside in stored.values_list("student", "fingerprint", "is_set_aside"):
        latest[student, fingerprint] = is_set_aside
    # The one that was chosen can have gone, with its import or to another student.
    with_another = {student for (student, _), is_set_aside in latest.items() if not is_set_aside}
    attempts = set()
    for (student, fingerprint), is_set_aside in latest.items():
        if is_set_aside and student in with_another:
            attempts.add((student, fingerprint))
    return attempts


class StoredAttempts:
    def __init__(
        self, assignment: Assignment, options: Options, in_file: Collection[str], file_times: Iterable[str]
    ) -> None:
        """`in_file` has the fingerprints of the file's own attempts, whose order is settled already."""
        self._policy = options.attempt
        self._time = cache(read_time)
        self._by_student: dict[int, list[Submission]] = defaultdict(list)
        self._items_of_upload: dict[int, set[int]] = defaultdict(set)
        times = set(file_times)
        for submission in Submission.objects.filter(upload__assignment=assignment):
            self._items_of_upload[submission.upload_id].update(submission.texts)
            times.update(submission.times)
            if submission.fingerprint not in in_file:
                self._by_student[submission.student_id].append(submission)
        is_settled = options.date_order in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
        self._orders = [options.date_order] if is_settled else possible_orders(times)

    def outrank(self, student_id: int, item_id: int, time: str) -> bool:
        """Whether the student has an attempt at that question which goes before one made at that time."""
        for submission in self._by_student.get(student_id, ()):
            # With a pool of questions, the other attempt may not have drawn this one.
            if item_id in self._items_of_upload[submission.upload_id] and submission.answers:
                times = dict(zip(submission.texts, submission.times, strict=True))
                if self._goes_before(times.get(item_id, submission.times[0]), time):
                    return True
        return False

    def best(self, submissions: Sequence[Submission]) -> Submission:
        """By their times where those tell, or else by the order in which they came."""
        chosen = submissions[0]
        for submission in submissions[1:]:
            orderings = self._orderings(submission.times[0], chosen.times[0])
            if orderings == {True} or (orderings != {False} and self._policy is AttemptPolicy.LATEST):
                chosen = submission
        return chosen

    def _goes_before(self, stored: str, given: str) -> bool:
        orderings = self._orderings(stored, given)
        if len(orderings) > 1:
            raise AmbiguityError(
                AmbiguousOption.DATE_ORDER,
                gettext(
                    "a student handed in on {given} in this file, and on {stored} in an earlier one. "
                    "Which is later depends on whether the day or the month comes first."
                ).format(given=excerpt(given), stored=excerpt(stored)),
                (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST),
            )
        return orderings == {True}

    def _orderings(self, one: str, other: str) -> set[bool]:
        """Whether `one` goes before `other`, by each reading of the dates. Empty if they do not tell."""
        orderings: set[bool] = set()
        if not one or not other or one == other:
            return orderings
        for order in self._orders:
            first = self._time(one, order)
            second = self._time(other, order)
            if first is not None and second is not None and first != second:
                orderings.add(first > second if self._policy is AttemptPolicy.LATEST else first < second)
        return orderings

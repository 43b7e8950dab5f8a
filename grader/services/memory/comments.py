"""The comments that come along with remembered marks.

One is stored as the response's own comment, with a `comment_source`, so whatever shows comments shows it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from grader.models import Decision, Response, Student
from grader.services.batching import in_batches
from grader.services.second_reader.masking import Names


class Comment(NamedTuple):
    text: str
    source_id: int  # Of the response that it was written on.


class CommentScreen:
    """Keeps back a comment that names a student of the class that it was written in."""

    def __init__(self) -> None:
        self._names_by_course: dict[int, Names] = {}
        self._comments: dict[int, Comment | None] = {}

    def comment_of(self, decision: Decision) -> Comment | None:
        if decision.pk not in self._comments:
            source = decision.response
            is_for_it = source.comment and source.decision_id == decision.pk
            may_travel = is_for_it and not source.is_comment_personal and not self._has_a_name(decision)
            self._comments[decision.pk] = Comment(source.comment, source.pk) if may_travel else None
        return self._comments[decision.pk]

    def _has_a_name(self, decision: Decision) -> bool:
        comment = decision.response.comment
        course_id = decision.response.student.course_id
        if course_id not in self._names_by_course:
            self._names_by_course[course_id] = Names.of_course(course_id)
        found = [comment[start:end] for start, end in self._names_by_course[course_id].find(comment)]
        if not found:
            return False
        if not all(word.isalpha() and word.islower() for word in found):
            return True
        # A large class has a Mark or a Will. In small letters, only those who got the comment count.
        readers = Student.with_removed.filter(responses__decisions__act=decision.act)
        details = []
        for row in readers.values_list("key", "name", "identifiers__value"):
            details += [detail for detail in row if detail]
        return bool(Names(details).find(comment))


def needs_change(response: Response, comment: Comment | None) -> bool:
    """Never where a teacher has marked the answer, written a comment, or removed a remembered one."""
    if response.decision_id:
        return False
    if response.comment_source_id:
        return bool(response.comment) and comment != (response.comment, response.comment_source_id)
    return not response.comment and comment is not None


def store(comments: Mapping[int, Comment | None]) -> None:
    """By the response's id. The caller has locked them, and they are read again for a teacher's changes."""
    changed = []
    for ids in in_batches(sorted(comments)):
        for response in Response.objects.filter(pk__in=ids).only("decision", "comment", "comment_source"):
            comment = comments[response.pk]
            if needs_change(response, comment):
                response.comment = comment.text if comment else ""
                response.comment_source_id = comment.source_id if comment else None
                changed.append(response)
    Response.objects.bulk_update(changed, ["comment", "comment_source"], batch_size=200)


def withdraw(responses: QuerySet[Response]) -> None:
    """Those that no teacher has accepted."""
    remembered = responses.filter(decision=None, comment_source__isnull=False).exclude(comment="")
    remembered.update(comment="", comment_source=None)

"""Row locks, held until the transaction ends. Take them in one order: course, question, response, job."""

from django.db.models import QuerySet

from grader.models import Course, Response


def lock_course(course_id: int) -> Course:
    """Whoever changes a course's students or answers holds it."""
    return Course.objects.select_for_update(no_key=True).get(pk=course_id)


def lock_responses(responses: QuerySet[Response]) -> None:
    list(responses.select_for_update(no_key=True, of=["self"]).order_by("pk").only("pk"))

"""What a page may say of the mark that a suggestion was remembered or learned from."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from grader.models import Decision, Response, User
from grader.web.template_library import points


@dataclass(frozen=True)
class EarlierMark:
    """Only words, so that no template can reach the student or the answer."""

    is_own: bool
    teacher: str
    score: str
    where: str
    month: str


def earlier_mark(response: Response, viewer: User) -> EarlierMark | None:
    """None also if that mark has been changed or erased since, which released grades outlast."""
    if response.decision_id or not response.suggestion or not response.suggestion.source_id:
        return None
    in_force = Decision.objects.filter(response__decision=response.suggestion.source_id)
    related = in_force.select_related("teacher", "rubric", "response__item__assignment")
    decision = related.filter(pk=response.suggestion.source_id).first()
    if not decision:
        return None

    score = points(decision.score)
    if decision.rubric.points != response.item.rubric.points:
        score = gettext("{score} out of {points}").format(score=score, points=points(decision.rubric.points))
    assignment = decision.response.item.assignment
    if assignment.pk == response.item.assignment_id:
        where = gettext("in this assignment")
    elif viewer.courses.filter(pk=assignment.course_id).exists():
        where = gettext("in “{title}”").format(title=assignment.title)
    else:
        where = gettext("in another course")
    month = date_format(timezone.localtime(decision.created_at), "YEAR_MONTH_FORMAT")
    return EarlierMark(decision.teacher == viewer, str(decision.teacher), score, where, month)

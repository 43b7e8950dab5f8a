"""What a page may say of the mark that a suggestion was remembered or learned from."""

from dataclasses import dataclass

from django.utils import timezone

from grader.engine.fields import plain_number
from grader.models import Decision, Response, User


@dataclass(frozen=True)
class EarlierMark:
    """Only words, so that no template can reach the student or the answer."""

    is_own: bool
    who: str
    score: str
    where_and_when: str


def earlier_mark(response: Response, viewer: User) -> EarlierMark | None:
    """None also if that mark has been changed or erased since, which released grades outlast."""
    if response.decision_id or not response.suggestion or not response.suggestion.source_id:
        return None
    in_force = Decision.objects.filter(response__decision=response.suggestion.source_id)
    related = in_force.select_related("teacher", "rubric", "response__item__assignment")
    decision = related.filter(pk=response.suggestion.source_id).first()
    if not decision:
        return None

    score = plain_number(decision.score)
    if decision.rubric.points != response.item.rubric.points:
        score += f" out of {plain_number(decision.rubric.points)}"
    assignment = decision.response.item.assignment
    if assignment.pk == response.item.assignment_id:
        where = "this assignment"
    elif viewer.courses.filter(pk=assignment.course_id).exists():
        where = f"“{assignment.title}”"
    else:
        where = "another course"
    is_own = decision.teacher == viewer
    who = "You" if is_own else str(decision.teacher)
    return EarlierMark(is_own, who, score, f"in {where}, {timezone.localtime(decision.created_at):%B %Y}")

"""Which of the marks in a review are final all the same, for a student's page and for the LMS."""

from grader.models import UNGRADED, Assignment, Response
from grader.services.second_reader import flags


def pending_once_released(assignment: Assignment) -> set[int]:
    """The ids of the answers to review that their students would see as still being marked."""
    waiting = Response.objects.filter(item__assignment=assignment).to_review().select_related("suggestion")
    pending = set()
    for response in waiting.defer("suggestion__facets", "suggestion__meaning"):
        if response.status in UNGRADED or not stays_final(response, assignment, is_released=True):
            pending.add(response.pk)
    return pending


def stays_final(response: Response, assignment: Assignment, is_released: bool) -> bool:
    """Whether a mark in the review is there only for a second look, a spot check or a rise in caution."""
    if response.box_id and not response.decision_id:
        return False
    if response.appealed_at and response.decision_id:
        return True
    caution = assignment.caution
    if assignment.released_caution is not None:
        caution = min(caution, assignment.released_caution)
    was_shown = is_released or response.appealed_at is not None
    return was_shown and response.is_beyond_doubt(caution) and not flags.reasons(response)

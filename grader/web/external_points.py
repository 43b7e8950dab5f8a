"""The export page's question about a quiz's other points: what its forms hold, and what they do."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import QueryDict

from grader.engine.fields import local_number
from grader.models import Assignment, User
from grader.services import external_points
from grader.services.reports.gradebook import Gradebook
from grader.translation import with_local_decimal_mark


def form(book: Gradebook, sent: QueryDict) -> dict[str, Any]:
    """`sent` is what was typed, if it has just been refused."""
    assignment = book.assignment
    worths = []
    typed_worths = iter(sent.getlist("worth"))
    for question in book.external.keyed:
        stored = with_local_decimal_mark(assignment.key_points.get(question.text, "1"))
        worths.append((question, next(typed_worths, stored)))
    given = dict(assignment.participations.exclude(given_points=None).values_list("student", "given_points"))
    points = []
    for row in book.rows:
        amount = given.get(row.student.pk)
        earlier = "" if amount is None else local_number(amount)
        points.append((row.student, sent.get(f"points-{row.student.pk}", earlier)))
    maximum = book.external.marks_left or assignment.other_points_possible
    return {
        "worths": worths,
        "points": points,
        "maximum": sent.get("maximum", local_number(maximum) if maximum else ""),
        "action": sent.get("action"),
    }


def submit(assignment: Assignment, sent: QueryDict, teacher: User) -> None:
    action = sent.get("action")
    if action == "none":
        external_points.say_there_are_none(assignment, teacher)
    elif action == "take-out":
        external_points.take_out(assignment, teacher)
    elif action == "start-again":
        external_points.start_again(assignment, teacher)
    elif action == "key":
        external_points.use_key(assignment, sent.getlist("worth"), teacher)
    elif action == "totals":
        external_points.use_totals(assignment, sent.get("maximum", ""), teacher)
    elif action == "give":
        typed = {}
        for student in assignment.course.students.all():
            typed[student] = sent.get(f"points-{student.pk}", "")
        external_points.give(assignment, sent.get("maximum", ""), typed, teacher)
    else:
        raise BadRequest("There is no such answer.")

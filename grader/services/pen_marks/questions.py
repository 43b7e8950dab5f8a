"""Questions that have only a number and their points, since their texts are on the paper."""

import re
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext

from grader.engine.fields import HUNDREDTH, MOST_POINTS
from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.formats.questions import parse_question
from grader.models import Assignment, User
from grader.services import assignments, audit, authoring
from grader.services.locks import lock_course
from grader.text import excerpt

MOST_QUESTIONS = 100


@transaction.atomic
def add(assignment: Assignment, typed_count: str, typed_points: str, teacher: User) -> None:
    """`typed_points` has one number for all of the questions, or one for each."""
    worths = _read_worths(typed_points, _read_count(typed_count))
    lock_course(assignment.course_id)
    last = assignment.items.last()
    first_number = last.position + 1 if last else 1
    stem = authoring.key_for(assignment.title, teacher)
    for number, points in enumerate(worths, first_number):
        text = gettext("{assignment}, question {number}").format(assignment=assignment, number=number)
        key = authoring.unused_key(f"{stem}-q{number}", teacher)
        content = parse_question({"id": key, "text": text, "points": points, "references": []})
        assignments.ask(assignment, authoring.save_question(content, teacher))
    audit.record_in(assignment, teacher, "Added questions that are marked in pen")


def _read_count(typed: str) -> int:
    count = read_amount(typed)
    if count is None or count % 1 or not 1 <= count <= MOST_QUESTIONS:
        message = gettext("The number of questions must be from 1 to {most}.")
        raise InputError(message.format(most=MOST_QUESTIONS))
    return int(count)


def _read_worths(typed: str, count: int) -> list[Decimal]:
    worths = []
    for word in re.findall(r"[^\s;]+", typed):
        points = read_amount(word.removesuffix(","))
        if points is None or not 0 < points <= MOST_POINTS or points % HUNDREDTH:
            message = gettext("A question cannot be worth {typed}. Put spaces between the numbers.")
            raise InputError(message.format(typed=excerpt(word)))
        worths.append(points)
    if len(worths) == 1:
        return worths * count
    if len(worths) != count:
        message = gettext("Give one number of points for all the questions, or one for each of the {count}.")
        raise InputError(message.format(count=count))
    return worths

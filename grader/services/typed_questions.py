"""A question that is typed into an assignment which has no file of answers to take it from."""

from decimal import Decimal

from django.db import transaction

from grader.engine.decompose.schemes.worth import likely_marks
from grader.formats.questions import parse_question
from grader.models import Assignment, User
from grader.services import assignments, authoring


@transaction.atomic
def add(assignment: Assignment, text: str, scheme: str, points: Decimal | None, author: User) -> None:
    """The scheme can come later."""
    entry = {
        "id": authoring.key_for(text, author),
        "text": text,
        "references": [scheme] if scheme else [],
        "points": points or likely_marks(scheme, text),
    }
    assignments.ask(assignment, authoring.save_question(parse_question(entry), author))

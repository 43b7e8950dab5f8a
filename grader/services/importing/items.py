"""Giving an assignment the questions of a file, and taking them out again."""

from collections.abc import Sequence
from decimal import Decimal
from typing import cast

from django.db.models import Q

from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.formats.questions import parse_question
from grader.models import Assignment, Item, Question, Rubric, User
from grader.services import assignments, authoring, versions
from grader.services.importing.journal import Journal
from grader.services.importing.questions import FileQuestion


def add(
    assignment: Assignment, all_asked: Sequence[FileQuestion], user: User | None, journal: Journal
) -> dict[str, Item]:
    """The item for each text of the file that is to be graded."""
    stored = [asked.question.pk for asked in all_asked if asked.question]
    # In one order, so that two courses that import the same questions at once cannot block each other.
    list(Question.objects.filter(pk__in=stored).select_for_update(no_key=True).order_by("pk"))
    items = {}
    for asked in all_asked:
        if not asked.is_graded:
            continue
        question = asked.question or _new_question(asked, user, journal)
        item = assignments.ask(assignment, question, heading=asked.in_file.text)
        if asked.item:
            before = {"heading": asked.item.heading, "is_dropped": asked.item.is_dropped}
            journal.note_change(item, before, {"heading": item.heading, "is_dropped": item.is_dropped})
        else:
            journal.note_added(item)
        if asked.points and asked.points != item.rubric.points:
            rubric = versions.with_points(item.rubric, asked.points, user)
            journal.note_change(item.rubric, {"item": item.pk}, {"id": rubric.pk})
            versions.move_item(item, rubric, user, scale_marks=True)
        items[asked.in_file.text] = item
    return items


def take_out(assignment: Assignment, user: User, journal: Journal) -> None:
    """A question that has been given a scheme stays in the bank, and one with marks stays as dropped."""
    journal.put_back(Item)
    added = assignment.items.filter(pk__in=journal.added_ids(Item))
    added.filter(responses=None, make_ups=None, answer_drafts=None).delete()
    added.filter(answer_drafts=None).exclude(responses__is_current=True).update(is_dropped=True)
    for change in journal.changes_to(Rubric):
        item_id = cast(int, change["before"]["item"])
        rubric_id = cast(int, change["after"]["id"])
        item = assignment.items.filter(pk=item_id, rubric=rubric_id).first()
        if item:
            versions.move_item(item, Rubric.objects.get(pk=change["id"]), user, scale_marks=True)
    unused = Question.objects.filter(pk__in=journal.added_ids(Question), items=None)
    unused.filter(Q(current__references=None) | Q(current__version=1)).delete()


def _new_question(asked: FileQuestion, user: User | None, journal: Journal) -> Question:
    text = asked.in_file.text[:MOST_TEXT_CHARACTERS]
    references = asked.in_file.reference.split("\nOR\n") if asked.takes_key else []
    if asked.points:
        points = asked.points
    elif references:
        points = likely_marks(references[0], text)
    else:
        points = Decimal(1)
    entry = {"id": authoring.key_for(text, user), "text": text, "points": points, "references": references}
    question = authoring.save_question(parse_question(entry), user)
    if not (asked.points or references):
        question.versions.update(lacks_points=True)
    journal.note_added(question)
    return question

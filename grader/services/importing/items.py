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
    assignment: Assignment, file_questions: Sequence[FileQuestion], user: User | None, journal: Journal
) -> dict[str, Item]:
    """Adds the questions to be graded to the assignment, and returns their items by the file's text."""
    stored = [file_question.question.pk for file_question in file_questions if file_question.question]
    # In one order, so that two courses that import the same questions at once cannot block each other.
    list(Question.objects.filter(pk__in=stored).select_for_update(no_key=True).order_by("pk"))
    items = {}
    for file_question in file_questions:
        if not file_question.is_graded:
            continue
        question = file_question.question or _new_question(file_question, user, journal)
        item = assignments.ask(assignment, question, heading=file_question.in_file.text)
        if file_question.item:
            before = {"heading": file_question.item.heading, "is_dropped": file_question.item.is_dropped}
            journal.note_change(item, before, {"heading": item.heading, "is_dropped": item.is_dropped})
        else:
            journal.note_added(item)
        if file_question.points and file_question.points != item.rubric.points:
            rubric = versions.with_points(item.rubric, file_question.points, user)
            journal.note_change(item.rubric, {"item": item.pk}, {"id": rubric.pk})
            versions.move_item(item, rubric, user, scale_marks=True)
        items[file_question.in_file.text] = item
    return items


def take_out(assignment: Assignment, user: User, journal: Journal) -> None:
    """Removes the questions that an import added.

    A question that has been given a scheme stays in the bank, and one with marks stays as dropped.
    """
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


def _new_question(file_question: FileQuestion, user: User | None, journal: Journal) -> Question:
    text = file_question.in_file.text[:MOST_TEXT_CHARACTERS]
    references = file_question.in_file.reference.split("\nOR\n") if file_question.takes_key else []
    if file_question.points:
        points = file_question.points
    elif references:
        points = likely_marks(references[0], text)
    else:
        points = Decimal(1)
    entry = {"id": authoring.key_for(text, user), "text": text, "points": points, "references": references}
    question = authoring.save_question(parse_question(entry), user)
    if not (file_question.points or references):
        question.versions.update(lacks_points=True)
    journal.note_added(question)
    return question

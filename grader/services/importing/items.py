"""Giving an assignment the questions of a file, and taking them out again."""

from collections.abc import Sequence
from decimal import Decimal

from grader.engine import rubric as plain
from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.models import Assignment, Item, Question, Rubric, User
from grader.services import assignments, authoring, versions
from grader.services.importing.journal import Journal
from grader.services.importing.questions import Asked


def add(
    assignment: Assignment, asked: Sequence[Asked], user: User | None, journal: Journal
) -> dict[str, Item]:
    """The item for each text of the file that is to be graded."""
    stored = [one.question.pk for one in asked if one.question]
    # In one order, so that two courses that import the same questions at once cannot block each other.
    list(Question.objects.filter(pk__in=stored).select_for_update(no_key=True).order_by("pk"))
    items = {}
    for one in asked:
        if not one.is_graded:
            continue
        question = one.question or _new_question(one, user, journal)
        item = assignments.ask(assignment, question, heading=one.in_file.text)
        if one.item:
            before = {"heading": one.item.heading, "is_dropped": one.item.is_dropped}
            journal.note_change(item, before, {"heading": item.heading, "is_dropped": item.is_dropped})
        else:
            journal.note_added(item)
        if one.points and one.points != item.rubric.points:
            rubric = versions.with_points(item.rubric, one.points, user)
            journal.note_change(item.rubric, {"item": item.pk}, {"id": rubric.pk})
            versions.move_item(item, rubric, user, scale_marks=True)
        items[one.in_file.text] = item
    return items


def take_out(assignment: Assignment, user: User, journal: Journal) -> None:
    """A question that has been given a scheme stays in the bank, and one with marks stays as dropped."""
    journal.put_back(Item)
    added = assignment.items.filter(pk__in=journal.added_ids(Item))
    added.filter(responses=None, make_ups=None, answer_drafts=None).delete()
    added.filter(answer_drafts=None).exclude(responses__is_current=True).update(is_dropped=True)
    for change in journal.changes_to(Rubric):
        item = assignment.items.filter(pk=change["before"]["item"], rubric=change["after"]["id"]).first()
        if item:
            versions.move_item(item, Rubric.objects.get(pk=change["id"]), user, scale_marks=True)
    unused = Question.objects.filter(pk__in=journal.added_ids(Question), items=None)
    unused.filter(current__references=None).delete()


def _new_question(asked: Asked, user: User | None, journal: Journal) -> Question:
    text = asked.in_file.text[:MOST_TEXT_CHARACTERS]
    content = plain.Question(
        authoring.key_for(text, user), text, references=(), points=asked.points or Decimal(1)
    )
    question = authoring.save_question(content, user)
    if not asked.points:
        question.versions.update(lacks_points=True)
    journal.note_added(question)
    return question

"""Storing the cells that a teacher changed, each on the state that was shown. One refusal stops no other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext

from grader.engine.fields import local_number, plain_number
from grader.errors import InputError
from grader.models import Assignment, Item, MakeUp, Question, Status, User
from grader.services import audit
from grader.services.batching import in_batches
from grader.services.locks import lock_course
from grader.services.make_ups import read_score
from grader.services.reports import gradebook
from grader.services.reports.gradebook import Cell
from grader.services.review.decisions import StaleDecisionError
from grader.text import excerpt


class ShownCell(NamedTuple):
    student_id: int
    item_id: int
    score: Decimal | None
    out_of: Decimal


@dataclass(frozen=True)
class CellOutcome:
    now: ShownCell  # What the grid is to hold as stored from here on.
    problem: str = ""
    keeps_typed: bool = False  # The refused text stays in its cell, to be corrected.


class _CellChange(NamedTuple):
    student_id: int
    item: Item
    before: Cell
    score: Decimal | None


def takes_mark(cell: Cell) -> bool:
    """An answer is marked where the teacher can see it, and an excuse is lifted where it was given."""
    if cell.make_up:
        return cell.status == Status.DECIDED
    return cell.status == gradebook.MISSING


@transaction.atomic
def save(assignment: Assignment, typed: dict[ShownCell, str], teacher: User) -> dict[ShownCell, CellOutcome]:
    """An empty text takes the cell's mark away."""
    lock_course(assignment.course_id)
    asked = Question.objects.filter(pk__in=assignment.items.values("question"))
    list(asked.select_for_update(no_key=True).order_by("pk"))  # So that no question's points change now.
    student_ids = {shown.student_id for shown in typed}
    students = [student for student in assignment.course.students.all() if student.pk in student_ids]
    book = gradebook.build(assignment, students)
    items = {item.pk: item for item in book.items}
    cells = book.cells_by_ids()

    outcomes = {}
    changes = {}
    for shown, text in typed.items():
        place = (shown.student_id, shown.item_id)
        cell = cells.get(place)
        if cell is None or not takes_mark(cell):
            outcomes[shown] = CellOutcome(shown, _why_closed(cell, text))
            continue
        item = items[shown.item_id]
        stored = shown._replace(score=cell.score, out_of=item.rubric.points)
        try:
            score = _checked_score(text, shown, stored, cell)
        except StaleDecisionError as error:
            outcomes[shown] = CellOutcome(stored, str(error))
        except InputError as error:
            outcomes[shown] = CellOutcome(shown, str(error), keeps_typed=True)
        else:
            outcomes[shown] = CellOutcome(stored._replace(score=score))
            if score != cell.score:
                changes[place] = _CellChange(shown.student_id, item, cell, score)
    _store(list(changes.values()), teacher)
    _record(assignment, list(changes.values()), teacher)
    return outcomes


def _why_closed(cell: Cell | None, text: str) -> str:
    if cell is None:
        message = gettext("{typed} was not saved, since its student or question is no longer here.")
    else:
        message = gettext("{typed} was not saved, since this now has an answer or is excused.")
    return message.format(typed=excerpt(text))


def _checked_score(text: str, shown: ShownCell, stored: ShownCell, cell: Cell) -> Decimal | None:
    if shown.out_of != stored.out_of:
        message = gettext("{typed} was not saved, since the question is now worth {points}. Type it again.")
        raise StaleDecisionError(message.format(typed=excerpt(text), points=local_number(stored.out_of)))
    score = read_score(text, stored.out_of) if text.strip() else None
    if stored.score in (shown.score, score):
        return score
    if cell.make_up and score is None:
        message = gettext("{teacher} gave this mark meanwhile, so it was not removed.")
        raise StaleDecisionError(message.format(teacher=cell.make_up.teacher))
    if cell.make_up:
        message = gettext("{teacher} gave this mark meanwhile. To put {typed} in its place, type it again.")
        raise StaleDecisionError(message.format(teacher=cell.make_up.teacher, typed=excerpt(text)))
    message = gettext("This mark was removed meanwhile. To give {typed}, type it again.")
    raise StaleDecisionError(message.format(typed=excerpt(text)))


def _store(changes: Sequence[_CellChange], teacher: User) -> None:
    given = []
    removed_ids = []
    for student_id, item, before, score in changes:
        if score is not None:
            mark = MakeUp(item=item, student_id=student_id, teacher=teacher, is_in_pen=True)
            mark.score = score
            mark.out_of = item.rubric.points
            given.append(mark)
        elif before.make_up:
            removed_ids.append(before.make_up.pk)
    MakeUp.objects.bulk_create(
        given,
        batch_size=5000,
        update_conflicts=True,
        unique_fields=["item", "student"],
        update_fields=["score", "out_of", "teacher"],
    )
    for ids in in_batches(removed_ids):
        MakeUp.objects.filter(pk__in=ids).delete()


def _record(assignment: Assignment, changes: Sequence[_CellChange], teacher: User) -> None:
    """The log is these marks' only history, so it has each one with the mark that it replaced."""
    by_student = defaultdict(list)
    for student_id, item, before, score in changes:
        change = f"Q{item.position} {'removed' if score is None else plain_number(score)}"
        if before.score is not None:
            change += f" (was {plain_number(before.score)})"
        by_student[student_id].append(change)
    lines = []
    for student_id, own_changes in by_student.items():
        lines.append(f"Typed {', '.join(own_changes)} for student #{student_id}")
    audit.record_each_in(assignment, teacher, lines)

"""Printing an assignment, and noting what each copy's token stands for."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, Event, PrintedCopy, Printing, Student, User
from grader.paper.layout import PaperSize, PrintedQuestion, lay_out
from grader.services import audit
from grader.services.locks import lock_course

MOST_SPARES = 200
_TOKEN_BYTES = 8
_MOST_LETTERS_NAMED = 20


@dataclass(frozen=True)
class PrintOrder:
    students: Sequence[Student]
    spares: int
    size: PaperSize
    is_double_sided: bool = False


def unprintable_letters(assignment: Assignment, order: PrintOrder) -> str:
    from grader.paper import printing as pdf  # Its libraries load only when paper is used.

    texts = [assignment.title, *map(str, order.students)]
    texts += assignment.items.filter(is_dropped=False).values_list("rubric__text", flat=True)
    return " ".join(sorted(pdf.unprintable_letters(texts))[:_MOST_LETTERS_NAMED])


def write(assignment: Assignment, order: PrintOrder, teacher: User) -> bytes:
    """A PDF with a named copy for each of the students, and then the spares."""
    from grader.paper import printing as pdf

    if not order.students and not order.spares:
        raise InputError(gettext("There is nothing to print. Choose students, or ask for spare copies."))
    with transaction.atomic():
        lock_course(assignment.course_id)
        printing = _printing_of(assignment, order.size)
        stored = _named_copies(printing, order.students) + _add_copies(printing, [None] * order.spares)
        audit.record_in(assignment, teacher, "Printed the test", Event.Kind.EXPORT)
    copies = [pdf.Copy(copy.token, str(copy.student or "")) for copy in stored]
    return pdf.write_pdf(printing.layout, assignment.title, copies, double_sided=order.is_double_sided)


def _printing_of(assignment: Assignment, size: PaperSize) -> Printing:
    """An earlier one serves again if nothing on its pages has changed."""
    questions = []
    for item in assignment.items.filter(is_dropped=False).select_related("rubric"):
        key = str(item.question_id)
        questions.append(PrintedQuestion(key, str(item.position), item.rubric.text, item.rubric.points))
    if not questions:
        raise InputError(gettext("Add the questions first."))
    layout = lay_out(questions, size)
    for printing in assignment.printings.all():
        if printing.layout == layout:
            return printing
    return assignment.printings.create(stored_layout=layout.model_dump(mode="json"))


def _named_copies(printing: Printing, students: Sequence[Student]) -> list[PrintedCopy]:
    """A student keeps their token, so a copy that is printed twice is the same copy."""
    known = {copy.student_id: copy for copy in printing.copies.select_related("student")}
    for copy in _add_copies(printing, [student for student in students if student.pk not in known]):
        known[copy.student_id] = copy
    return [known[student.pk] for student in students]


def _add_copies(printing: Printing, students: Sequence[Student | None]) -> list[PrintedCopy]:
    copies = []
    for student in students:
        token = secrets.token_hex(_TOKEN_BYTES).upper()  # Capitals make a coarser QR code.
        copies.append(PrintedCopy(printing=printing, student=student, token=token))
    return PrintedCopy.objects.bulk_create(copies, batch_size=500)

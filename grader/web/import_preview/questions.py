"""Which stored question each question of a file is, and what it is marked out of."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.fields import plain_number
from grader.formats.responses import Answer
from grader.models import Question, User
from grader.services.importing.answer_planning import AnswersImport
from grader.services.importing.choices import LEAVE_OUT, NEW
from grader.services.importing.questions import Asked
from grader.web.import_preview.selects import MOST_OFFERED, Option, Select, field_for

KEEP_POINTS, TAKE_POINTS = "stored", "file"


@dataclass(frozen=True)
class QuestionRow:
    asked: Asked
    example: Answer | None
    select: Select
    points: Select | None
    scheme: str  # That a question from the bank brings, so that the wrong one shows.


def rows(job: AnswersImport, user: User) -> list[QuestionRow]:
    examples = {answer.question: answer for answer in reversed(job.file.answers) if answer.text}
    own = [
        item.question for item in job.assignment.items.select_related("question__current", "question__owner")
    ]
    recent = (
        Question.objects.visible_to(user).select_related("current", "owner").order_by("-pk")[:MOST_OFFERED]
    )
    bank = dict(options([*own, *recent], user))
    shown = []
    for asked in job.asked:
        text = asked.in_file.text
        likely = dict(options([*asked.candidates, *filter(None, [asked.question])], user))
        likely |= {NEW: "Add it as a new question", LEAVE_OUT: "Do not grade it"}
        others = [option for option in bank.items() if option[0] not in likely]
        select = Select(field_for("question", text), asked.choice, list(likely.items()), others)
        shown.append(QuestionRow(asked, examples.get(text), select, _points(asked), _scheme(asked)))
    return shown


def options(questions: Sequence[Question], user: User) -> list[Option]:
    labelled = []
    for question in questions:
        whose = f" ({question.owner})" if question.owner_id not in (None, user.pk) else ""
        labelled.append((str(question.pk), f"{question.key}{whose}: {question.rubric.text[:70]}"))
    return labelled


def _points(asked: Asked) -> Select | None:
    if not asked.points_differ or asked.has_marks:
        return None
    where = "this assignment" if asked.item else "the bank"
    likely = [
        (TAKE_POINTS, f"Out of {plain_number(asked.file_points or Decimal(0))}, as in the file"),
        (KEEP_POINTS, f"Out of {plain_number(asked.stored_points or Decimal(0))}, as in {where}"),
    ]
    return Select(
        field_for("points", asked.in_file.text), KEEP_POINTS if asked.keeps_points else TAKE_POINTS, likely
    )


def _scheme(asked: Asked) -> str:
    if asked.takes_key:
        return asked.in_file.reference
    if asked.item or not asked.question:
        return ""
    reference = asked.question.rubric.references.first()
    return reference.text if reference else ""

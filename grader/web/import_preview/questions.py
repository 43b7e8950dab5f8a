"""Which stored question each question of a file is, and what it is marked out of."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.fields import plain_number
from grader.formats.responses import FileAnswer
from grader.models import Question, User
from grader.services.importing.answer_planning import AnswersImport
from grader.services.importing.choices import LEAVE_OUT, NEW
from grader.services.importing.questions import FileQuestion
from grader.web.import_preview.selects import MOST_OFFERED, Option, Select, field_for

KEEP_POINTS = "stored"
TAKE_POINTS = "file"


@dataclass(frozen=True)
class QuestionRow:
    asked: FileQuestion
    example: FileAnswer | None
    select: Select
    points: Select | None
    scheme: str  # Shown so that the teacher notices a wrong match in the bank.


def rows(planned: AnswersImport, user: User) -> list[QuestionRow]:
    examples: dict[str, FileAnswer] = {}
    for answer in planned.file.answers:
        if answer.text:
            examples.setdefault(answer.question, answer)
    bank = _bank_options(planned, user)
    question_rows = []
    for asked in planned.asked:
        example = examples.get(asked.in_file.text)
        select = _question_select(asked, bank, user)
        question_rows.append(QuestionRow(asked, example, select, _points(asked), _scheme(asked)))
    return question_rows


def _bank_options(planned: AnswersImport, user: User) -> dict[str, str]:
    """The assignment's own questions, then the most recent."""
    items = planned.assignment.items.select_related("question__current", "question__owner")
    questions = [item.question for item in items]
    recent = Question.objects.visible_to(user).select_related("current", "owner").order_by("-pk")
    questions.extend(recent[:MOST_OFFERED])
    return dict(options(questions, user))


def _question_select(asked: FileQuestion, bank: dict[str, str], user: User) -> Select:
    candidates = list(asked.candidates)
    if asked.question:
        candidates.append(asked.question)
    likely = dict(options(candidates, user))
    likely[NEW] = "Add it as a new question"
    likely[LEAVE_OUT] = "Do not grade it"
    others = [(value, label) for value, label in bank.items() if value not in likely]
    return Select(field_for("question", asked.in_file.text), asked.choice, list(likely.items()), others)


def options(questions: Sequence[Question], user: User) -> list[Option]:
    labelled = []
    for question in questions:
        whose = f" ({question.owner})" if question.owner_id not in (None, user.pk) else ""
        labelled.append((str(question.pk), f"{question.key}{whose}: {question.rubric.text[:70]}"))
    return labelled


def _points(asked: FileQuestion) -> Select | None:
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


def _scheme(asked: FileQuestion) -> str:
    if asked.takes_key:
        return asked.in_file.reference
    if asked.item or not asked.question:
        return ""
    reference = asked.question.rubric.references.first()
    return reference.text if reference else ""

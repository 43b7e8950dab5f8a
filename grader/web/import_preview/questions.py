"""Which stored question each question of a file is, and what it is marked out of."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from grader.formats.responses import FileAnswer
from grader.models import Question, User
from grader.services.importing.answer_planning import AnswersImport
from grader.services.importing.questions import FileQuestion
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW
from grader.web import template_library
from grader.web.feedback_wording import in_points
from grader.web.import_preview.selects import MOST_OFFERED, Option, Select, field_for

KEEP_POINTS = "stored"
TAKE_POINTS = "file"


@dataclass(frozen=True)
class QuestionRow:
    file_question: FileQuestion
    example: FileAnswer | None
    select: Select
    points: Select | None
    scheme: str  # Shown so that the teacher notices a wrong match in the bank.

    @property
    def worth(self) -> str:
        points = self.file_question.points
        return in_points(points) if points else ""


def rows(planned: AnswersImport, user: User) -> list[QuestionRow]:
    examples: dict[str, FileAnswer] = {}
    for answer in planned.file.answers:
        if answer.text:
            examples.setdefault(answer.question, answer)
    bank = _bank_options(planned, user)
    question_rows = []
    for file_question in planned.file_questions:
        example = examples.get(file_question.in_file.text)
        select = _question_select(file_question, bank, user)
        question_rows.append(
            QuestionRow(file_question, example, select, _points(file_question), _scheme(file_question))
        )
    return question_rows


def _bank_options(planned: AnswersImport, user: User) -> dict[str, str]:
    """The assignment's own questions, then the most recent."""
    items = planned.assignment.items.select_related("question__current", "question__owner")
    questions = [item.question for item in items]
    recent = Question.objects.visible_to(user).select_related("current", "owner").order_by("-pk")
    questions.extend(recent[:MOST_OFFERED])
    return dict(options(questions, user))


def _question_select(file_question: FileQuestion, bank: dict[str, str], user: User) -> Select:
    candidates = list(file_question.candidates)
    if file_question.question:
        candidates.append(file_question.question)
    likely = dict(options(candidates, user))
    likely[NEW] = gettext("Add it as a new question")
    likely[LEAVE_OUT] = gettext("Do not grade it")
    others = [(value, label) for value, label in bank.items() if value not in likely]
    return Select(
        field_for("question", file_question.in_file.text), file_question.choice, list(likely.items()), others
    )


def options(questions: Sequence[Question], user: User) -> list[Option]:
    labelled = []
    for question in questions:
        whose = f" ({question.owner})" if question.owner_id not in (None, user.pk) else ""
        labelled.append((str(question.pk), f"{question.key}{whose}: {question.rubric.text[:70]}"))
    return labelled


def _points(file_question: FileQuestion) -> Select | None:
    if not file_question.points_differ or file_question.has_marks:
        return None
    if file_question.item:
        as_stored = gettext("Out of {points}, as in this assignment")
    else:
        as_stored = gettext("Out of {points}, as in the bank")
    likely = [
        (
            TAKE_POINTS,
            gettext("Out of {points}, as in the file").format(
                points=template_library.points(file_question.file_points)
            ),
        ),
        (KEEP_POINTS, as_stored.format(points=template_library.points(file_question.stored_points))),
    ]
    return Select(
        field_for("points", file_question.in_file.text),
        KEEP_POINTS if file_question.keeps_points else TAKE_POINTS,
        likely,
    )


def _scheme(file_question: FileQuestion) -> str:
    if file_question.takes_key:
        return file_question.in_file.reference
    if file_question.item or not file_question.question:
        return ""
    reference = file_question.question.rubric.references.first()
    return reference.text if reference else ""

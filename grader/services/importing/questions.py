"""Finding a response file's questions in the bank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine import rubric as plain
from grader.engine.fields import MOST_POINTS, MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.formats.responses import Kind, QuestionFinder, QuizQuestion
from grader.models import Assignment, Question, User
from grader.services import authoring
from grader.text import excerpt, squeeze

NEW, LEAVE_OUT = "new", "skip"  # What she can choose, besides the id of a question.


@dataclass(frozen=True)
class Asked:
    question: QuizQuestion
    candidates: list[Question]

    @property
    def likeliest(self) -> str:
        """Empty where only she can tell."""
        if len(self.candidates) == 1:
            return str(self.candidates[0].pk)
        if self.question.kind is not Kind.WRITTEN:
            return LEAVE_OUT
        return "" if self.candidates else NEW


def match(assignment: Assignment, questions: Sequence[QuizQuestion]) -> list[Asked]:
    """Those whose answers the file holds. The assignment's own questions go before the rest of the bank."""
    items = list(assignment.items.select_related("question__current"))
    settled = {squeeze(item.heading): [item.question] for item in items if item.heading}
    own = _finder([item.question for item in items])
    bank = _finder(list(Question.objects.select_related("current")))

    def candidates(question: QuizQuestion) -> list[Question]:
        known = settled.get(squeeze(question.text)) or own.candidates(question.text, question.id)
        # "Response 1" of this quiz is not "Response 1" of another.
        return known or (bank.candidates(question.text, question.id) if question.has_text else [])

    return [Asked(its, candidates(its)) for its in questions if its.kind is not Kind.AUTO]


def settle(
    asked: Sequence[Asked], choices: Mapping[str, str], user: User | None
) -> tuple[dict[str, Question], list[Question]]:
    """The bank's question for each text that is to be graded, and those of them that are new."""
    questions, new = {}, []
    for one in asked:
        text = one.question.text
        choice = choices.get(text) or one.likeliest
        if choice == NEW:
            questions[text] = authoring.save_question(_awaiting_reference(one.question), user)
            if not one.question.points:
                questions[text].versions.update(lacks_points=True)
            new.append(questions[text])
        elif choice.isdecimal() and (chosen := Question.objects.filter(pk=choice[:18]).first()):
            questions[text] = chosen
        elif choice != LEAVE_OUT:
            raise InputError(f"say which question of the bank {excerpt(text)} is.")
    if not questions:
        raise InputError("no question is chosen to be graded.")
    # In one order, so that two courses that import the same questions at once cannot block each other.
    chosen_ids = [question.pk for question in questions.values()]
    list(Question.objects.filter(pk__in=chosen_ids).select_for_update(no_key=True).order_by("pk"))
    return questions, new


def _finder(questions: Sequence[Question]) -> QuestionFinder[Question]:
    return QuestionFinder((question.key, question.rubric.text, question) for question in questions)


def _awaiting_reference(question: QuizQuestion) -> plain.Question:
    points = rounded(question.points or Decimal(0))
    return plain.Question(
        authoring.key_for(question.text),
        question.text[:MOST_TEXT_CHARACTERS],
        references=(),
        points=points if 0 < points <= MOST_POINTS else Decimal(1),
    )

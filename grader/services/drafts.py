"""Seeing what an edit would do before it is saved: to a typed answer, and to the answers already graded."""

from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet

from grader.engine import rubric as plain
from grader.errors import InputError
from grader.formats.questions import parse_question, question_entry
from grader.models import Chore, Question, Response, Rubric, State, User
from grader.services import authoring
from grader.services.queue import chores


@dataclass(frozen=True)
class Move:
    response: Response
    new_score: Decimal


@dataclass(frozen=True)
class Change:
    """An edit that waits for its author's word."""

    content: plain.Question
    version: int  # The one that she edited.
    state: str
    checked: int
    at_stake: int
    moves: list[Move]
    decided: int


def try_answer(question: Question, content: plain.Question, answer: str, author: User) -> None:
    if not content.references:
        raise InputError("Write a reference answer first.")
    chores.ask(Chore.Kind.TRY, question.pk, author, question=question_entry(content), answer=answer)


def tried(question: Question, author: User) -> Chore | None:
    return chores.asked(Chore.Kind.TRY, author).filter(target=question.pk).first()


@transaction.atomic
def save_or_hold(question: Question, content: plain.Question, author: User) -> bool:
    """Saves the edit, unless it could move a score. Returns whether it is held for her to see that first."""
    in_use = Response.objects.filter(item__in=authoring.following_items(question.pk), is_current=True)
    if not in_use.exclude(suggestion=None).exists() or not authoring.differs(question, content):
        discard(question, author)
        authoring.save_question(content, author, question)
        return False
    if not content.references:
        raise InputError("Answers have been graded by this question, so it needs a reference answer.")
    chores.ask(
        Chore.Kind.PREVIEW,
        question.pk,
        author,
        question=question_entry(content),
        version=question.rubric.version,
    )
    return True


def held_questions(author: User) -> QuerySet[Question]:
    return Question.objects.filter(pk__in=chores.asked(Chore.Kind.PREVIEW, author).values("target"))


def held_content(rubric: Rubric, author: User) -> plain.Question | None:
    """The author's change to that version, if one is waiting."""
    chore = _previews(rubric.question, author).first()
    is_to_it = chore and chore.request["version"] == rubric.version
    return parse_question(chore.request["question"]) if chore and is_to_it else None


def held_change(question: Question, author: User) -> Change | None:
    if not (chore := _previews(question, author).first()):
        return None
    scores = {pk: Decimal(score) for pk, score in chore.result.get("scores", [])}
    at_stake = answers_at_stake(question.pk)
    old = at_stake.values_list("pk", "suggestion__score") if chore.state == State.DONE else []
    moved = {pk for pk, score in old if scores.get(pk, score) != score}
    detailed = at_stake.select_related("student", "item__assignment", "suggestion").order_by(
        "item", "student"
    )
    responses = detailed.defer("suggestion__facets", "suggestion__meaning") if moved else ()
    decided = Response.objects.filter(item__in=authoring.following_items(question.pk), is_current=True)
    return Change(
        content=parse_question(chore.request["question"]),
        version=chore.request["version"],
        state=chore.state,
        checked=len(scores),
        at_stake=at_stake.count(),
        moves=[Move(response, scores[response.pk]) for response in responses if response.pk in moved],
        decided=decided.exclude(decision=None).count(),
    )


@transaction.atomic
def apply(question: Question, author: User) -> None:
    question = Question.objects.select_for_update(no_key=True).get(pk=question.pk)
    if not (chore := _previews(question, author).first()):
        raise InputError("There is no change waiting. It has been applied or discarded.")
    if chore.request["version"] != question.rubric.version:
        raise InputError(saved_meanwhile(question))
    authoring.save_question(parse_question(chore.request["question"]), author, question)
    chore.delete()


def discard(question: Question, author: User) -> None:
    _previews(question, author).delete()


def saved_meanwhile(question: Question) -> str:
    return f"{question.rubric.created_by or 'Someone'} saved this question after you opened it."


def answers_at_stake(question_id: int) -> QuerySet[Response]:
    """Those whose score an edit could move."""
    return Response.objects.filter(
        item__in=authoring.following_items(question_id), is_current=True, decision=None
    ).exclude(suggestion=None)


def _previews(question: Question, author: User) -> QuerySet[Chore]:
    return chores.asked(Chore.Kind.PREVIEW, author).filter(target=question.pk)

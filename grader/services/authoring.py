"""Changing the question banks. Each person has one, and so has the school."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.errors import InputError
from grader.models import Event, Item, Question, Suggestion, User
from grader.services import audit, versions
from grader.services.memory import updates as memory_updates
from grader.text import excerpt, squeeze


@transaction.atomic
def save_question(
    content: plain.Question,
    author: User | None,
    question: Question | None = None,
    scale_marks: bool | None = None,
    made_for: Item | None = None,
) -> Question:
    """Add a question to the author's bank, or a version to a question.

    Until `scale_marks` is given, an assignment whose marks would get a different maximum keeps its version.
    """
    check_key(content.id, question.owner if question else author, question)
    if question is None:
        question = Question.objects.create(key=content.id, owner=author, is_shared=author is None)
    else:
        question = versions.lock(question.pk)
        question.key = content.id
    if differs(question, content):
        items = following_items(question, content.points, author, made_for)
        question.current = versions.add(question, content, author)
        audit.record(Event.Kind.RUBRIC, author, f"Saved {question.current}, in {_bank_of(question)}.")
        for item in items:
            if author and scale_marks is None and versions.asks_about_marks_on_update(item, content.points):
                continue
            rubric = versions.for_item(item, question.current, author)
            versions.move_item(item, rubric, author, bool(scale_marks))
    question.save()
    return question


def check_key(key: str, owner: User | None, question: Question | None) -> None:
    namesake = Question.objects.owned_by(owner).filter(lookup=squeeze(key)).first()
    if namesake and namesake != question:
        raise InputError(gettext("Another question already has the id “{key}”.").format(key=key))


def differs(question: Question, content: plain.Question) -> bool:
    return question.current is None or replace(question.current.to_engine(), id=content.id) != content


def following_items(
    question: Question, points: Decimal, author: User | None, made_for: Item | None = None
) -> list[Item]:
    """Where the author's edit takes effect. Every other assignment keeps its version, and has an update.

    An edit without an author comes from the server itself, and stands for every course. One that is
    `made_for` an item leaves the exported grades of other assignments alone, such as last year's.
    """
    items = question.items.filter(assignment__is_released=False, assignment__course__is_archived=False)
    if made_for:
        items = items.filter(Q(pk=made_for.pk) | Q(assignment__exported_at=None))
    following = []
    for item in items.select_related("rubric", "assignment__course").order_by("pk"):
        if item.rubric.has_own_scheme:
            continue
        if author is None or teaches(author, item) or _no_score_can_move(item, points):
            following.append(item)
    return following


def teaches(user: User, item: Item) -> bool:
    return user.is_teacher and user.courses.filter(pk=item.assignment.course_id).exists()


def is_graded(item: Item) -> bool:
    return Suggestion.objects.filter(response__item=item, response__is_current=True).exists()


def _no_score_can_move(item: Item, points: Decimal) -> bool:
    if versions.asks_about_marks_on_update(item, points):
        return False
    if not item.rubric.references.exists():
        return True
    return not (item.assignment.is_open or is_graded(item))


def copy_question(question: Question, author: User) -> Question:
    key = unused_key(f"{question.key[: MOST_ID_CHARACTERS - 15]}-copy", author)
    return save_question(replace(question.rubric.to_engine(), id=key), author)


@transaction.atomic
def delete_question(question: Question, author: User) -> None:
    if question.items.exists():
        raise InputError(gettext("This question is part of an assignment, so it cannot be deleted."))
    audit.record(Event.Kind.RUBRIC, author, f"Deleted the question {question} from {_bank_of(question)}.")
    question.delete()


@transaction.atomic
def set_shared(questions: Iterable[Question], is_shared: bool, user: User) -> None:
    """Assignments that ask a question keep it, whether it is shared or not."""
    for question in questions:
        if Question.objects.filter(pk=question.pk, is_shared=not is_shared).update(is_shared=is_shared):
            what = "Shared" if is_shared else "Stopped sharing"
            audit.record(Event.Kind.RUBRIC, user, f"{what} the question {question} of {_bank_of(question)}.")
            memory_updates.refresh(question.items.all())


def with_key(key: str, user: User | None) -> Question | None:
    """From the user's own bank, or else the school's, or else any other that the user can see."""
    namesakes = list(Question.objects.visible_to(user).filter(lookup=squeeze(key)))
    for owner_id in (user.pk if user else None, None):
        for question in namesakes:
            if question.owner_id == owner_id:
                return question
    if len(namesakes) > 1:
        raise InputError(
            gettext(
                "Several colleagues have a question with the id {key}. "
                "Add the one that you mean to the assignment, or make a copy of it."
            ).format(key=excerpt(key))
        )
    return namesakes[0] if namesakes else None


def key_for(text: str, user: User | None) -> str:
    """A short id made of the question's longest words, in their order."""
    words = slugify(text, allow_unicode=True).split("-")[:40]
    longest = sorted(dict.fromkeys(words), key=len, reverse=True)[:2]
    stem = "-".join(sorted(longest, key=words.index))[:40]
    return unused_key(stem or "question", user)


def unused_key(stem: str, user: User | None) -> str:
    """Within the user's own bank."""
    alike = Question.objects.owned_by(user).filter(lookup__startswith=squeeze(stem))
    taken = set(alike.values_list("lookup", flat=True))
    key = stem
    number = 1
    while squeeze(key) in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def _bank_of(question: Question) -> str:
    return f"{question.owner.username}'s bank" if question.owner else "the school's bank"

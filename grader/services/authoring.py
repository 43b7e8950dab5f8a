"""Changing the question bank."""

from dataclasses import replace
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from grader.engine import rubric as plain
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.errors import InputError
from grader.formats.questions import question_entry, reference_entry
from grader.models import Chore, Event, Item, Question, Reference, Response, Rubric, User
from grader.services import audit
from grader.services.queue import chores, jobs
from grader.text import squeeze


@transaction.atomic
def save_question(content: plain.Question, author: User | None, question: Question | None = None) -> Question:
    """Add a question, or a version of one. Its answers are regraded, and teachers' decisions stay."""
    if (namesake := with_key(content.id)) and namesake != question:
        raise InputError(f"Another question already has the id “{content.id}”.")
    if question is None:
        question = Question.objects.create(key=content.id)
    else:
        question = Question.objects.select_for_update(no_key=True).get(pk=question.pk)
        question.key = content.id
    if differs(question, content):
        question.current = _add_version(question, content, author)
        items = list(following_items(question.pk).values_list("pk", flat=True))
        Item.objects.filter(pk__in=items).update(rubric=question.current)
        if items:
            jobs.enqueue(Response.objects.filter(item__in=items))
        audit.record(Event.Kind.RUBRIC, author, f"Saved {question.current}.")
    question.save()
    return question


def differs(question: Question, content: plain.Question) -> bool:
    return question.current is None or replace(question.current.as_plain(), id=content.id) != content


def following_items(question_id: int) -> QuerySet[Item]:
    """Where an edit takes effect. Released grades and archived courses keep the version that they have."""
    return Item.objects.filter(
        question=question_id, assignment__is_released=False, assignment__course__is_archived=False
    )


def copy_question(question: Question, author: User) -> Question:
    key = unused_key(f"{question.key[: MOST_ID_CHARACTERS - 15]}-copy")
    return save_question(replace(question.rubric.as_plain(), id=key), author)


@transaction.atomic
def delete_question(question: Question, author: User) -> None:
    if question.items.exists():
        raise InputError("This question is part of an assignment, so it cannot be deleted.")
    audit.record(Event.Kind.RUBRIC, author, f"Deleted the question {question}.")
    question.delete()


def with_key(key: str) -> Question | None:
    return Question.objects.filter(lookup=squeeze(key)).first()


def key_for(text: str) -> str:
    """A short id made of the question's longest words, in their order."""
    words = slugify(text, allow_unicode=True).split("-")[:40]
    longest = sorted(dict.fromkeys(words), key=len, reverse=True)[:2]
    return unused_key("-".join(sorted(longest, key=words.index))[:40] or "question")


def unused_key(stem: str) -> str:
    taken = set(Question.objects.filter(lookup__startswith=squeeze(stem)).values_list("lookup", flat=True))
    return next(key for n in count(1) if squeeze(key := stem if n == 1 else f"{stem}-{n}") not in taken)


def store_reading(reference: Reference, read: plain.Reference) -> None:
    # Two workers may read it at once; they read the same.
    Reference.objects.filter(pk=reference.pk, is_read=False).update(**_columns(read))


def _columns(reference: plain.Reference) -> dict[str, Any]:
    content = reference_entry(reference)
    return {"text": content.pop("text"), "content": content, "is_read": reference.is_read}


def _add_version(question: Question, content: plain.Question, author: User | None) -> Rubric:
    entry = question_entry(content)
    rubric = Rubric.objects.create(
        question=question,
        version=question.versions.count() + 1,
        text=content.text,
        points=content.points,
        content={name: entry[name] for name in entry.keys() - {"id", "text", "points", "references"}},
        created_by=author,
    )
    for position, reference in enumerate(content.references):
        rubric.references.create(position=position, **_columns(reference))
    if not all(reference.is_read for reference in content.references):
        chores.ask(Chore.Kind.PROPOSE, rubric.pk)
    return rubric

"""Importing a file of questions, and taking it out again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.formats.banks import Bank, read_bank
from grader.models import Event, Question, Upload, User
from grader.services import audit, authoring, edits, versions
from grader.services.importing import bank_planning, staging
from grader.services.importing.journal import Journal
from grader.services.importing.remembered_choices import NEW
from grader.text import fingerprint


@transaction.atomic
def import_questions(data: bytes, author: User | None) -> None:
    """For a file that needs no checking by a teacher, and no undoing."""
    upload = Upload.objects.create(kind=Upload.Kind.QUESTIONS, user=author, name="Questions")
    import_bank(upload, read_bank(data), {}, author)
    upload.delete()


@transaction.atomic
def import_bank(
    upload: Upload,
    bank: Bank,
    choices: Mapping[str, str],
    author: User | None,
    shown_fingerprint: str | None = None,
) -> None:
    """A change that could move scores waits for its author's preview, as one made in the editor does."""
    staging.claim(upload)
    planned = bank_planning.prepare(bank, choices, author)
    planned.check_settled()
    planned.plan.check_shown(shown_fingerprint)
    journal = Journal()
    for incoming in planned.incoming:
        if incoming.choice == NEW:
            journal.note_added(_add(incoming.content, author))
        elif incoming.replaces:
            _replace(incoming.replaces, incoming.content, author, journal)
    journal.save_in(upload)
    upload.summary = planned.plan.summary
    upload.save(update_fields=["summary"])
    audit.record(Event.Kind.IMPORT, author, f"Imported questions: {upload.summary}.")


def take_out(journal: Journal, author: User) -> list[str]:
    """Returns the questions that stay as they are, each with the reason."""
    kept = []
    for question in Question.objects.filter(pk__in=journal.added_ids(Question)):
        if question.items.exists():
            kept.append(gettext("“{question}” is part of an assignment").format(question=question))
        elif question.rubric.version > 1:
            kept.append(gettext("“{question}” has been changed since").format(question=question))
        else:
            question.delete()
    editable = Question.objects.editable_by(author)
    for change in journal.changes_to(Question):
        if editable.filter(pk=change["id"]).exists():
            question = versions.lock(change["id"])
            if not _revert(question, change["before"], change["after"], author):
                kept.append(gettext("“{question}” has been changed since").format(question=question))
    return kept


def _add(content: plain.Question, author: User | None) -> Question:
    key = content.id
    if authoring.unused_key(key, author) != key:
        key = authoring.unused_key(key[: MOST_ID_CHARACTERS - 10], author)
    return authoring.save_question(replace(content, id=key), author)


def _replace(question: Question, content: plain.Question, author: User | None, journal: Journal) -> None:
    if content.id == question.key and not authoring.differs(question, content):
        return
    latest = question.versions.aggregate(latest=Max("version"))["latest"]
    before = {"key": question.key, "current": question.current_id, "latest": latest}
    journal.note_change(question, before, {"wording": _fingerprint_of(content)})
    if author and authoring.differs(question, content):
        edits.save_or_preview(question, content, author)
    else:
        authoring.save_question(content, author, question)


def _revert(question: Question, before: dict[str, Any], after: dict[str, Any], author: User) -> bool:
    """False if the question is no longer as the file left it."""
    waiting = edits.pending_edit(question, author)
    if waiting and _fingerprint_of(waiting.content) == after["wording"]:
        edits.discard(question, author)
    if question.current_id != before["current"]:
        later = question.versions.filter(version__gt=before["latest"], based_on=None, scaled_from=None)
        if question.rubric != later.order_by("version").first():
            return False
        if _fingerprint_of(question.rubric.to_engine()) != after["wording"]:
            return False
    earlier = question.versions.get(pk=before["current"])
    if earlier != question.current:
        for item in authoring.following_items(question, earlier.points, author):
            is_on_the_file = item.rubric.bank_version == question.current
            if is_on_the_file and not versions.asks_about_marks_on_update(item, earlier.points):
                versions.move_item(item, versions.for_item(item, earlier, author), author, scale_marks=False)
    question.current = earlier
    if authoring.unused_key(before["key"], question.owner) == before["key"]:
        question.key = before["key"]
    question.save()
    return True


def _fingerprint_of(content: plain.Question) -> str:
    """Of the parts that do not change when a worker reads the scheme."""
    references = [reference.text for reference in content.references]
    return fingerprint((content.text, float(content.points), references))

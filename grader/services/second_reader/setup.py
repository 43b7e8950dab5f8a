"""An admin's settings for the second reader."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Event, SecondReader, SecondReading, User
from grader.services import audit
from grader.services.second_reader import flags
from grader.services.secret_files import SECOND_READER_KEY

_ONLY_ROW = 1


def active() -> SecondReader | None:
    return SecondReader.objects.filter(is_on=True).first()


def is_run_by_ollama_cloud(model: str) -> bool:
    """A school's own Ollama passes these on to ollama.com, and the pages would name the wrong place."""
    return model.lower().endswith((":cloud", "-cloud"))


@transaction.atomic
def save_and_test(address: str, model: str, key: str | None, admin: User) -> None:
    """A key of None leaves the stored one. A new address gets no answer until it is switched on."""
    rows = SecondReader.objects.select_for_update(no_key=True)
    reader, _ = rows.get_or_create(pk=_ONLY_ROW)
    is_elsewhere = address != reader.address
    if reader.is_on and (is_elsewhere or not model):
        switch_off(admin)
        reader.is_on = False
    if is_elsewhere or model != reader.model or key is not None:
        audit.record(Event.Kind.ROLE, admin, f"Set the second reader's server to {address}.")
    reader.address = address
    reader.model = model
    reader.test_asked_at = timezone.now()
    reader.test_result = {}
    reader.save()
    try_again()
    if key:
        SECOND_READER_KEY.store(address, key)
    elif key is not None or is_elsewhere:
        SECOND_READER_KEY.forget()


@transaction.atomic
def switch_on(shown_address: str, reads_earlier: bool, admin: User) -> None:
    reader = SecondReader.objects.select_for_update(no_key=True).filter(address=shown_address).first()
    if not reader:
        raise InputError(gettext("The address has been changed since you opened this page. Check it first."))
    if not reader.model:
        raise InputError(gettext("Name a model first."))
    if reader.is_on:
        return
    reader.is_on = True
    reader.reads_from = None if reads_earlier else timezone.now()
    reader.save()
    flags.resume()
    try_again()
    which = "stored and new" if reads_earlier else "new"
    audit.record(Event.Kind.ROLE, admin, f"Switched the second reader on, for {which} answers, at {reader}.")


@transaction.atomic
def switch_off(admin: User | None) -> None:
    if SecondReader.objects.filter(is_on=True).update(is_on=False):
        flags.withdraw()
        audit.record(Event.Kind.ROLE, admin, "Switched the second reader off.")


@transaction.atomic
def try_again() -> None:
    SecondReader.objects.update(failures=0, retry_at=None, problem="")
    unread = [SecondReading.Outcome.PENDING, SecondReading.Outcome.UNUSABLE]
    SecondReading.objects.filter(outcome__in=unread).update(
        outcome=SecondReading.Outcome.PENDING, attempts=0, retry_at=None
    )


def after_restore(before: SecondReader | None) -> None:
    """A restore never sends answers anywhere that they were not going already."""
    SecondReader.objects.update(test_asked_at=None, test_result={})
    restored = active()
    if restored and before and restored.address == before.address:
        SecondReader.objects.update(model=before.model, reads_from=before.reads_from)
    elif restored:
        switch_off(None)

"""A backup is checked and brought up to date on the side, and only then put in the app's place."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone

from grader.errors import InputError
from grader.models import Course, Event, Question, User
from grader.services import audit
from grader.services.backup import DATABASE, archives, preserved_data, saving, sequences, tables
from grader.services.lms import deliveries
from grader.services.memory import updates as memory_updates
from grader.services.second_reader import setup as second_reader
from grader.services.single_sign_on import setup as single_sign_on


def restore(file: Path, replace: bool) -> Path | None:
    """Returns where the data that it replaced was saved, if there was any."""
    with TemporaryDirectory(dir=settings.HOME, prefix=".restore-") as folder:
        manifest = archives.unpack(file, Path(folder))
        has_data = any(model.objects.exists() for model in (User, Course, Question))
        if has_data and not replace:
            raise InputError(
                "there is data here already. To put the backup in its place, add --replace. "
                "The present data is then saved first."
            )
        latest = tables.known_migrations()[-1]
        apps = tables.apps_at(latest)
        with tables.scratch_database(Path(folder) / DATABASE):
            tables.migrate_scratch(latest)
            preserved_data.carry_over(apps)

        earlier = saving.save_for_safety("restore") if has_data else None
        with tables.scratch_database(Path(folder) / DATABASE), transaction.atomic():
            reader_before = second_reader.active()
            tables.copy(tables.models_of(apps), tables.SCRATCH, DEFAULT_DB_ALIAS)
            sequences.reserve(DEFAULT_DB_ALIAS, sequences.last_in_audit_log())
            Session.objects.all().delete()  # A login's user id may now be someone else's.
            made_at = timezone.localtime(datetime.fromisoformat(manifest["made_at"]))
            audit.record(Event.Kind.DATA, None, f"Restored the backup made on {made_at:%d %b %Y, %H:%M}.")
            second_reader.after_restore(reader_before)
            single_sign_on.after_restore()
            memory_updates.after_restore()
            deliveries.stop_after_restore()
    return earlier

"""Copying every row between the app's database and a scratch SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model, QuerySet

from grader.services.backup import sequences

APP = "grader"
SCRATCH = "backup"
# True only of the running system.
_TRANSIENT_MODELS = {"worker", "download", "throttle", "viewing", "receipt", "launch"}
_UNREAD_SCANS = {"scanfile", "scanchunk"}  # They can say where they were photographed.
_ROWS_AT_ONCE = 500
_PICTURES_AT_ONCE = 20


@contextmanager
def scratch_database(file: Path) -> Iterator[None]:
    """Only this thread sees it, so the web server's other threads are not disturbed."""
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    connections[SCRATCH] = DatabaseWrapper(connections.configure_settings(wanted)[DEFAULT_DB_ALIAS], SCRATCH)
    try:
        yield
    finally:
        connections[SCRATCH].close()
        del connections[SCRATCH]


def applied_migrations(alias: str) -> list[str]:
    return sorted(name for app, name in MigrationLoader(connections[alias]).applied_migrations if app == APP)


def known_migrations() -> list[str]:
    return sorted(name for app, name in MigrationLoader(None).graph.nodes if app == APP)


def create_scratch(apps: Apps, migrations: list[str]) -> None:
    """Empty tables as those migrations leave them, in a fraction of the time that running them takes."""
    connection = connections[SCRATCH]
    with connection.schema_editor() as editor:
        for model in apps.get_app_config(APP).get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for name in migrations:
        recorder.record_applied(APP, name)


def migrate_scratch(migration: str) -> None:
    with sequences.kept(SCRATCH):
        MigrationExecutor(connections[SCRATCH]).migrate([(APP, migration)])


def apps_at(migration: str) -> Apps:
    """The models as they were then, which is what lets a backup be taken before a migration."""
    return MigrationLoader(None).project_state((APP, migration)).apps


def models_of(apps: Apps) -> list[type[Model]]:
    return list(apps.get_app_config(APP).get_models(include_auto_created=True))


def rows_of(apps: Apps, alias: str, model: str) -> QuerySet[Any]:
    table: type[Model] = apps.get_model(APP, model)
    return table._base_manager.using(alias)


def counts(models: list[type[Model]], alias: str) -> dict[str, int]:
    return {model._meta.db_table: model._base_manager.using(alias).count() for model in models}


def copy(models: list[type[Model]], source: str, target: str) -> None:
    """Replaces the target's rows, all or none. Foreign keys are checked at the end, so order is free."""
    connection = connections[target]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            if model._meta.model_name not in _TRANSIENT_MODELS | _UNREAD_SCANS:
                _copy_rows(model, source, target)
        sequences.reserve(target, sequences.last_used(source))


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    at_once = _PICTURES_AT_ONCE if model._meta.model_name == "picture" else _ROWS_AT_ONCE
    rows = model._base_manager.using(source).order_by("pk").iterator(at_once)
    while True:
        batch = list(islice(rows, at_once))
        if not batch:
            return
        model._base_manager.using(target).bulk_create(batch)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see the app's database at one moment, and writers do not wait."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # Django's own transactions would take the write lock.
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")

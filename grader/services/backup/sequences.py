"""A row's number is never given out twice, since the audit log and outside programs refer to rows by it.

A database counts on from the last number that it gave, even if that row is gone. Copying rows loses the
count, and so does a migration on SQLite, which copies a table to change it.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import connections

from grader.models import Event, Response, Student

_MENTION = re.compile(r"(student|answer)s? ((?:#\d{1,9}\b(?:, )?)+)")
_TABLES = {"student": Student._meta.db_table, "answer": Response._meta.db_table}


def last_used(alias: str) -> dict[str, int]:
    """For each of the app's tables that numbers its rows."""
    connection = connections[alias]
    last_ids = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if not table.startswith("grader_"):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
                row = cursor.fetchone()
                last_ids[table] = row[0] if row else 0
                continue
            for sequence in connection.introspection.get_sequences(cursor, table):
                name = connection.ops.quote_name(sequence["name"])
                cursor.execute(f"SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {name}")
                last_ids[table] = cursor.fetchone()[0]
    return last_ids


def reserve(alias: str, numbers: Mapping[str, int]) -> None:
    """New rows get higher numbers than these. No count goes down."""
    connection = connections[alias]
    with connection.cursor() as cursor:
        for table, last in last_used(alias).items():
            wanted = numbers.get(table, 0)
            if wanted <= last:
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, wanted])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, wanted])


@contextmanager
def kept(alias: str) -> Iterator[None]:
    """Keeps the counts through a migration."""
    before = last_used(alias)
    yield
    reserve(alias, before)


def last_in_audit_log() -> dict[str, int]:
    """The first release's backups have no counts, but their log shows which numbers were taken."""
    last_ids: dict[str, int] = {}
    for text in Event.objects.filter(text__contains="#").values_list("text", flat=True).iterator():
        for noun, listed in _MENTION.findall(text):
            table = _TABLES[noun]
            for number in re.findall(r"\d+", listed):
                last_ids[table] = max(last_ids.get(table, 0), int(number))
    return last_ids

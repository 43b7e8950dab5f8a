"""How to read a file's table."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import QueryDict

from grader.formats.responses import Options
from grader.text import fingerprint


def posted_options(form: QueryDict) -> Options:
    """The columns' roles count only if the teacher has changed one, and only for the table that was shown."""
    options = Options.from_fields({name: form.get(name, "") for name in form})
    is_changed = form.get("own_roles") or ",".join(options.roles) != form.get("roles")
    if is_changed and form.get("table") == table_of(options):
        return options
    return replace(options, roles=())


def table_of(options: Options) -> str:
    return fingerprint((options.sheet, options.header_row, options.student_column, options.layout))


def columns(
    headings: Sequence[str], samples: Sequence[Sequence[str]], roles: Sequence[str]
) -> list[tuple[str, str, str]]:
    """Each column's heading, a cell of it and its role, for the mapping form."""
    described = []
    for position, (heading, role) in enumerate(zip(headings, roles, strict=True)):
        cells = [row[position] for row in samples if row[position]]
        described.append((heading, cells[0] if cells else "", role))
    return described

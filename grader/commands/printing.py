"""Results go to standard output, and notes to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(_without_controls(note), file=sys.stderr)


def print_json_line(record: dict[str, object]) -> None:
    print(json.dumps(record))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        cells = [Text(_without_controls(str(cell))) for cell in row]
        table.add_row(*cells)
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def _without_controls(text: str) -> str:
    """Control characters in a file could otherwise drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)

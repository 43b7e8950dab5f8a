"""Google Forms and Microsoft Forms. In a quiz, a field's heading comes again over its score and feedback."""

import re
from collections.abc import Sequence

from grader.formats.columns import ColumnRole
from grader.formats.responses.grid import ADDRESS, NUMBER, SCORE_OUT_OF, TIME, WHOLE_NUMBER, Grid

_WITH_A_TAG = re.compile(r"(?P<field>.*?) ?\[(?P<tag>[^\[\]]+)\]")
_MICROSOFT_START = (
    ColumnRole.IGNORE,
    ColumnRole.IGNORE,
    ColumnRole.SUBMITTED,
    ColumnRole.EMAIL,
    ColumnRole.NAME,
)


def google_download(grid: Grid) -> dict[int, ColumnRole]:
    """Has headings such as "Why? [Puntuación]" and "Why? [Comentarios]"."""
    tags = {}
    for column in range(grid.width):
        if match := _WITH_A_TAG.fullmatch(grid.heading(column)):
            tags[column] = match
    score_tags = {match["tag"] for column, match in tags.items() if grid.mostly_matches(column, SCORE_OUT_OF)}
    fields = {match["field"] for match in tags.values() if match["tag"] in score_tags}
    if not fields:
        return {}
    roles = {}
    others = []
    for column in range(grid.width):
        if grid.heading(column) in fields:
            continue
        if column in tags and tags[column]["field"] in fields:
            roles[column] = ColumnRole.SCORE if tags[column]["tag"] in score_tags else ColumnRole.IGNORE
        else:
            others.append(column)
    return roles | _google_start(grid, others)


def google_sheet(grid: Grid) -> dict[int, ColumnRole]:
    """Starts with the time, and then the address, the total or both."""
    roles = _google_start(grid, range(min(3, grid.width - 1)))
    return roles if roles.get(0) is ColumnRole.SUBMITTED and 1 in roles else {}


def _google_start(grid: Grid, columns: Sequence[int]) -> dict[int, ColumnRole]:
    roles: dict[int, ColumnRole] = {}
    for role, pattern in (
        (ColumnRole.SUBMITTED, TIME),
        (ColumnRole.EMAIL, ADDRESS),
        (ColumnRole.TOTAL, SCORE_OUT_OF),
    ):
        for column in columns:
            if grid.mostly_matches(column, pattern) and (
                role is not ColumnRole.TOTAL or _is_total(grid, column)
            ):
                roles[column] = role
                break
    return roles


def _is_total(grid: Grid, column: int) -> bool:
    """And not a question that is answered with a fraction."""
    heading = grid.heading(column)
    if len(heading.split()) > 3 or re.search(r"[?\d]", heading):
        return False
    return grid.mostly_matches(column, r".+ / .+")


def microsoft(grid: Grid) -> dict[int, ColumnRole]:
    """Starts with the response's number, two times, the address and the name."""
    start = len(_MICROSOFT_START)
    if grid.width <= start:
        return {}
    for column, pattern in enumerate([WHOLE_NUMBER, TIME, TIME, rf"{ADDRESS}|[^\W\d]+"]):
        if not grid.mostly_matches(column, pattern):
            return {}
    if grid.mostly_matches(_MICROSOFT_START.index(ColumnRole.NAME), NUMBER):  # The names have been deleted.
        return {}
    roles = dict(enumerate(_MICROSOFT_START))
    address = _MICROSOFT_START.index(ColumnRole.EMAIL)
    if not grid.mostly_matches(address, ADDRESS):  # An anonymous form has a word there, and no name.
        if grid.filled(_MICROSOFT_START.index(ColumnRole.NAME)):
            return {}
        roles[address] = ColumnRole.IGNORE
    # A field that asks for the name again has a number after its heading, as in "Nombre2".
    name_again = re.escape(grid.heading(_MICROSOFT_START.index(ColumnRole.NAME))) + r"\d"
    for column in range(start, grid.width):
        if re.fullmatch(name_again, grid.heading(column)):
            roles[column] = ColumnRole.NAME
    score_columns = microsoft_score_columns(grid)
    if not score_columns:
        if not grid.filled(start) or grid.mostly_matches(start, TIME):  # When it was last changed.
            roles[start] = ColumnRole.IGNORE
        return roles
    for column in range(start, min(score_columns) - 1):
        is_total = column == start and grid.mostly_matches(column, NUMBER)
        roles[column] = ColumnRole.TOTAL if is_total else ColumnRole.IGNORE
    return roles | score_columns


def microsoft_score_columns(grid: Grid) -> dict[int, ColumnRole]:
    """Has headings such as "Puntos: Why?" and "Comentarios: Why?". One field shows the two words."""
    for column in range(len(_MICROSOFT_START), grid.width - 2):
        field = grid.heading(column).casefold()
        score = grid.heading(column + 1).casefold()
        feedback = grid.heading(column + 2).casefold()
        repeat_it = all(other.endswith(field) and other != field for other in (score, feedback))
        if not field or not repeat_it:
            continue
        if grid.mostly_matches(column + 1, NUMBER) or not grid.filled(column + 1):
            words = {
                score.removesuffix(field): ColumnRole.SCORE,
                feedback.removesuffix(field): ColumnRole.IGNORE,
            }
            return _starting_with(grid, words)
    return {}


def _starting_with(grid: Grid, words: dict[str, ColumnRole]) -> dict[int, ColumnRole]:
    roles = {}
    for column in range(len(_MICROSOFT_START), grid.width):
        for word, role in words.items():
            if grid.heading(column).casefold().startswith(word):
                roles[column] = role
    return roles

"""Google Forms and Microsoft Forms. In a quiz, a field's heading comes again over its score and feedback."""

import re
from collections.abc import Sequence

from grader.formats.columns import Role
from grader.formats.responses.grid import ADDRESS, NUMBER, SCORE_OUT_OF, TIME, WHOLE_NUMBER, Grid

_WITH_A_TAG = re.compile(r"(?P<field>.*?) ?\[(?P<tag>[^\[\]]+)\]")
_MICROSOFT_START = (Role.IGNORE, Role.IGNORE, Role.SUBMITTED, Role.EMAIL, Role.NAME)


def google_download(grid: Grid) -> dict[int, Role]:
    """Has headings such as "Why? [Puntuación]" and "Why? [Comentarios]"."""
    tags = {}
    for column in range(grid.width):
        if match := _WITH_A_TAG.fullmatch(grid.heading(column)):
            tags[column] = match
    score_tags = {match["tag"] for column, match in tags.items() if grid.holds(column, SCORE_OUT_OF)}
    fields = {match["field"] for match in tags.values() if match["tag"] in score_tags}
    if not fields:
        return {}
    roles = {}
    others = []
    for column in range(grid.width):
        if grid.heading(column) in fields:
            continue
        if column in tags and tags[column]["field"] in fields:
            roles[column] = Role.SCORE if tags[column]["tag"] in score_tags else Role.IGNORE
        else:
            others.append(column)
    return roles | _google_start(grid, others)


def google_sheet(grid: Grid) -> dict[int, Role]:
    """Starts with the time, and then the address, the total or both."""
    roles = _google_start(grid, range(min(3, grid.width - 1)))
    return roles if roles.get(0) is Role.SUBMITTED and 1 in roles else {}


def _google_start(grid: Grid, columns: Sequence[int]) -> dict[int, Role]:
    roles: dict[int, Role] = {}
    for role, pattern in ((Role.SUBMITTED, TIME), (Role.EMAIL, ADDRESS), (Role.TOTAL, SCORE_OUT_OF)):
        for column in columns:
            if grid.holds(column, pattern) and (role is not Role.TOTAL or _is_total(grid, column)):
                roles[column] = role
                break
    return roles


def _is_total(grid: Grid, column: int) -> bool:
    """And not a question that is answered with a fraction."""
    heading = grid.heading(column)
    return len(heading.split()) <= 3 and not re.search(r"[?\d]", heading) and grid.holds(column, r".+ / .+")


def microsoft(grid: Grid) -> dict[int, Role]:
    """Starts with the response's number, two times, the address and the name."""
    start = len(_MICROSOFT_START)
    numbers_and_times = grid.holds(0, WHOLE_NUMBER) and grid.holds(1, TIME) and grid.holds(2, TIME)
    if grid.width <= start or not numbers_and_times or not grid.holds(3, rf"{ADDRESS}|[^\W\d]+"):
        return {}
    if not grid.holds(3, ADDRESS) and grid.filled(4):  # An anonymous form has a word there, and no name.
        return {}
    roles = dict(enumerate(_MICROSOFT_START))
    if not grid.holds(3, ADDRESS):
        roles[3] = Role.IGNORE
    companions = microsoft_companions(grid)
    if not companions:
        if not grid.filled(start) or grid.holds(start, TIME):  # When it was last changed.
            roles[start] = Role.IGNORE
        return roles
    for column in range(start, min(companions) - 1):
        is_total = column == start and grid.holds(column, NUMBER)
        roles[column] = Role.TOTAL if is_total else Role.IGNORE
    return roles | companions


def microsoft_companions(grid: Grid) -> dict[int, Role]:
    """Has headings such as "Puntos: Why?" and "Comentarios: Why?". One field shows the two words."""
    for column in range(len(_MICROSOFT_START), grid.width - 2):
        field, score, feedback = (grid.heading(column + offset).casefold() for offset in range(3))
        repeat_it = all(other.endswith(field) and other != field for other in (score, feedback))
        if field and repeat_it and (grid.holds(column + 1, NUMBER) or not grid.filled(column + 1)):
            words = {score.removesuffix(field): Role.SCORE, feedback.removesuffix(field): Role.IGNORE}
            return _starting_with(grid, words)
    return {}


def _starting_with(grid: Grid, words: dict[str, Role]) -> dict[int, Role]:
    roles = {}
    for column in range(len(_MICROSOFT_START), grid.width):
        for word, role in words.items():
            if grid.heading(column).casefold().startswith(word):
                roles[column] = role
    return roles

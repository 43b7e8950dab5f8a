"""Canvas, Blackboard and Brightspace, whose columns come in one order in every language."""

import re
from collections.abc import Sequence

from grader.formats.columns import ColumnRole
from grader.formats.responses.grid import NUMBER, TIME, WHOLE_NUMBER, Grid

_UNUSED = ColumnRole.IGNORE
_NEW_QUIZZES_START = (
    *(ColumnRole.NAME, ColumnRole.LMS_ID, ColumnRole.ID, _UNUSED, ColumnRole.SECTION, _UNUSED),
    *(ColumnRole.SUBMITTED, _UNUSED, ColumnRole.ATTEMPT),
)
_NEW_QUIZZES_ITEM = (
    ColumnRole.QUESTION_ID,
    ColumnRole.QUESTION_TYPE,
    ColumnRole.ANSWER,
    ColumnRole.SCORE,
    _UNUSED,
)
_NEW_QUIZZES_END = (_UNUSED, _UNUSED, _UNUSED, _UNUSED, ColumnRole.TOTAL)
_BLACKBOARD_START = (ColumnRole.USERNAME, ColumnRole.LAST_NAME, ColumnRole.FIRST_NAME)
_BLACKBOARD_ITEM = (
    ColumnRole.POSITION,
    ColumnRole.QUESTION,
    ColumnRole.ANSWER,
    ColumnRole.POINTS,
    ColumnRole.SCORE,
    ColumnRole.MANUAL_SCORE,
)
_BRIGHTSPACE = (
    *(
        ColumnRole.ID,
        ColumnRole.USERNAME,
        ColumnRole.FIRST_NAME,
        ColumnRole.LAST_NAME,
        ColumnRole.ATTEMPT,
        _UNUSED,
        ColumnRole.SUBMITTED,
    ),
    *(_UNUSED, ColumnRole.POSITION, ColumnRole.QUESTION_TYPE, _UNUSED, ColumnRole.QUESTION, _UNUSED, _UNUSED),
    *(ColumnRole.ANSWER, ColumnRole.TYPED_ANSWER, ColumnRole.SCORE, ColumnRole.POINTS),
)
_FIRST_COLUMN_WITH_SIS_IDS = 6


def canvas_classic(grid: Grid) -> dict[int, ColumnRole]:
    """A question is headed "90011: Why?", and its scores by the points. Neither is translated."""
    scores = [column for column in range(1, grid.width) if re.fullmatch(NUMBER, grid.heading(column))]
    if not any(re.match(r"\d+:", grid.heading(column - 1)) for column in scores):
        return {}
    first_question = scores[0] - 1
    times = [column for column in range(4, first_question) if grid.mostly_matches(column, TIME)]
    if not times or not grid.mostly_matches(1, WHOLE_NUMBER):
        return {}
    submitted = times[0]
    roles = dict.fromkeys(range(first_question), _UNUSED)
    roles |= {0: ColumnRole.NAME, 1: ColumnRole.LMS_ID, submitted: ColumnRole.SUBMITTED}
    if submitted >= _FIRST_COLUMN_WITH_SIS_IDS:
        roles |= {2: ColumnRole.ID, submitted - 3: ColumnRole.SECTION}
    else:
        roles[submitted - 2] = ColumnRole.SECTION
    if submitted + 1 < first_question and grid.mostly_matches(submitted + 1, WHOLE_NUMBER):
        roles[submitted + 1] = ColumnRole.ATTEMPT
    total = scores[-1] + 3  # After the counts of right and wrong answers.
    if grid.mostly_matches(total, NUMBER):
        roles[total] = ColumnRole.TOTAL
    return roles


def canvas_new_quizzes(grid: Grid) -> dict[int, ColumnRole]:
    if not grid.mostly_matches(1, WHOLE_NUMBER) or not grid.mostly_matches(6, TIME):
        return {}
    roles = list(_NEW_QUIZZES_START)
    while _is_new_quizzes_item(grid, len(roles)):
        roles += _NEW_QUIZZES_ITEM
    if ColumnRole.ANSWER not in roles:
        return {}
    return _from_the_left(grid, [*roles, *_NEW_QUIZZES_END])


def _is_new_quizzes_item(grid: Grid, column: int) -> bool:
    """It starts with its id and its type, such as "essay"."""
    return grid.mostly_matches(column, WHOLE_NUMBER) and grid.mostly_matches(column + 1, "[a-z][a-z_-]+")


def blackboard_wide(grid: Grid) -> dict[int, ColumnRole]:
    """The first of a question's six columns holds its own heading, such as "Question ID 1", in every row."""
    roles = list(_BLACKBOARD_START)
    while _is_blackboard_item(grid, len(roles), re.escape(grid.heading(len(roles)))):
        roles += _BLACKBOARD_ITEM
    return _from_the_left(grid, roles) if ColumnRole.ANSWER in roles else {}


def blackboard_long(grid: Grid) -> dict[int, ColumnRole]:
    start = len(_BLACKBOARD_START)
    if not _is_blackboard_item(grid, start, re.escape(grid.heading(start)) + r" ?\d+"):
        return {}
    return _from_the_left(grid, [*_BLACKBOARD_START, *_BLACKBOARD_ITEM])


def _is_blackboard_item(grid: Grid, column: int, position: str) -> bool:
    return grid.mostly_matches(column, position) and grid.mostly_matches(
        column + _BLACKBOARD_ITEM.index(ColumnRole.POINTS), NUMBER
    )


def brightspace(grid: Grid) -> dict[int, ColumnRole]:
    looks = {
        ColumnRole.ATTEMPT: WHOLE_NUMBER,
        ColumnRole.SUBMITTED: TIME,
        ColumnRole.POSITION: WHOLE_NUMBER,
        ColumnRole.QUESTION_TYPE: "[A-Z/]{1,4}",
        ColumnRole.POINTS: NUMBER,
    }
    if all(grid.mostly_matches(_BRIGHTSPACE.index(role), pattern) for role, pattern in looks.items()):
        return _from_the_left(grid, _BRIGHTSPACE)
    return {}


def _from_the_left(grid: Grid, roles: Sequence[ColumnRole]) -> dict[int, ColumnRole]:
    """Any further columns are the teacher's own."""
    if len(roles) > grid.width:
        return {}
    return dict.fromkeys(range(grid.width), _UNUSED) | dict(enumerate(roles))

"""Which columns of a quiz's export are questions: each has a column of scores, whatever its heading is.

That keeps a question whose heading was retyped. It leaves out a column that the teacher added, and a field
that is worth no points, such as "Who is your teacher?".
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import ColumnRole, Heading, columns_with
from grader.formats.responses.grid import Grid
from grader.formats.responses.homemade_columns import is_remarks, reads_as_question
from grader.formats.stated_points import split_points

_FEWEST_WORDS_OF_PROSE = 4
_BEFORE_A_CANVAS_QUESTION = (ColumnRole.SUBMITTED, ColumnRole.ATTEMPT, ColumnRole.SCORE)
# Google adds a word such as "[Score]" after the field's heading, and Microsoft "Points -" before it.
_TAG_AFTER = re.compile(r"(?P<field>.*?) ?\[[^\[\]\d]+\]")
_TAG_BEFORE = re.compile(r"[^-–:：]+[-–:：] ?(?P<field>.*)")


def canvas_roles(grid: Grid, guessed: Sequence[ColumnRole]) -> list[ColumnRole]:
    roles = list(guessed)
    score_columns: dict[int, int] = {}
    question = None  # The column whose scores come next.
    for column, role in enumerate(guessed):
        if role is ColumnRole.ANSWER:
            question = column
        elif role is ColumnRole.SCORE:
            if question is None:
                question = _retyped_question(grid, guessed, column)
            if question is not None:
                roles[question] = ColumnRole.ANSWER
                score_columns[question] = column
            question = None
    worth = {field: read_amount(grid.heading(score)) for field, score in score_columns.items()}
    for field in _worth_nothing(grid, score_columns, worth):
        roles[field] = ColumnRole.IGNORE
    return _with_one_total(roles)


def _retyped_question(grid: Grid, roles: Sequence[ColumnRole], score: int) -> int | None:
    """The teacher can also have put a column of remarks between it and its scores."""
    before = columns_with(roles[:score], *_BEFORE_A_CANVAS_QUESTION)
    if before:
        between = range(before[-1] + 1, score)
        return max(_likeliest_questions(grid, between) or between, default=None)
    if score > 0 and roles[score - 1] in (ColumnRole.IGNORE, ColumnRole.SECTION):
        return score - 1
    return None


def _likeliest_questions(grid: Grid, columns: Sequence[int]) -> list[int]:
    """Of some columns among which there must be a question."""
    others = [column for column in columns if not is_remarks(grid.headings[column])]
    return [column for column in others if reads_as_question(grid.heading(column))] or others


def quiz_form_roles(grid: Grid, guessed: Sequence[ColumnRole]) -> list[ColumnRole]:
    roles = list(guessed)
    fields = form_fields_of_scores(grid.headings, columns_with(guessed, ColumnRole.SCORE))
    score_columns = {field: score for score, field in fields.items()}
    worth = {field: _out_of(grid, score) for field, score in score_columns.items()}

    unscored = [column for column in columns_with(guessed, ColumnRole.ANSWER) if column not in score_columns]
    kept = _likeliest_questions(grid, unscored) if _lacks_scores(grid, guessed, worth) else []
    for column in unscored:
        if column not in kept:
            roles[column] = ColumnRole.IGNORE
    for column in columns_with(guessed, ColumnRole.SECTION):
        if worth.get(column):  # A question headed "Period".
            roles[column] = ColumnRole.ANSWER

    questions = {field: score for field, score in score_columns.items() if roles[field] is ColumnRole.ANSWER}
    for field in [*_worth_nothing(grid, questions, worth), *_never_scored(grid, questions)]:
        roles[field] = ColumnRole.IGNORE
    return _with_one_total(roles)


def _lacks_scores(grid: Grid, roles: Sequence[ColumnRole], worth: Mapping[int, Decimal | None]) -> bool:
    """The teacher has deleted a question's scores, if the rest are out of less than the quiz is."""
    if ColumnRole.TOTAL not in roles:
        return False
    full_marks = _out_of(grid, roles.index(ColumnRole.TOTAL))
    return full_marks is not None and sum(filter(None, worth.values())) < full_marks


def form_fields_of_scores(headings: Sequence[Heading], scores: Sequence[int]) -> dict[int, int]:
    """The column of a form's field for each column of scores, whose heading repeats the field's."""
    columns_by_heading = defaultdict(list)
    for column, heading in enumerate(headings):
        columns_by_heading[heading.text.casefold()].append(column)
    fields = {}
    for score in scores:
        alike = []
        for pattern in (_TAG_AFTER, _TAG_BEFORE):
            if match := pattern.fullmatch(headings[score].text):
                alike += columns_by_heading[match["field"].casefold()]
        earlier = [column for column in alike if column < score]
        if earlier:
            fields[score] = earlier[-1]
        elif alike:
            fields[score] = alike[0]
    named = set(fields.values())
    for score in scores:
        # The field's heading was retyped, and that of its score was not.
        if score not in fields and score > 0 and score - 1 not in named:
            fields[score] = score - 1
    return fields


def _out_of(grid: Grid, score: int) -> Decimal | None:
    stated = [read_score(cell)[1] for cell in grid.filled(score)]
    return max((amount for amount in stated if amount is not None), default=None)


def _worth_nothing(
    grid: Grid, score_columns: Mapping[int, int], worth: Mapping[int, Decimal | None]
) -> list[int]:
    """None where the teacher set no points at all. A bonus question earns points though it is out of 0."""
    if not any(worth[field] for field in score_columns):
        return []
    fields = []
    for field, score in score_columns.items():
        if worth[field] != 0 or split_points(grid.heading(field)).points:
            continue
        if not any(read_score(row.at(score))[0] for row in grid.rows):
            fields.append(field)
    return fields


def _never_scored(grid: Grid, score_columns: Mapping[int, int]) -> list[int]:
    """Microsoft Forms states no points, but leaves empty the scores of a field that has none.

    That is trusted only where a written question has scores, so that empty cannot mean "not marked yet".
    """
    unscored = []
    scores_written_questions = False
    for field, score in score_columns.items():
        cells = [row.at(score) for row in grid.rows if row.at(score)]
        answers = grid.filled(field)
        is_prose = grid.median_words(field) >= _FEWEST_WORDS_OF_PROSE and len(set(answers)) == len(answers)
        if not cells:
            unscored.append(field)
        elif is_prose or all(read_amount(cell) == 0 for cell in cells):
            scores_written_questions = True
    return unscored if scores_written_questions else []


def _with_one_total(roles: list[ColumnRole]) -> list[ColumnRole]:
    """A second is the teacher's own."""
    for column in columns_with(roles, ColumnRole.TOTAL)[1:]:
        roles[column] = ColumnRole.IGNORE
    return roles

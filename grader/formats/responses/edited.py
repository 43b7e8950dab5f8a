"""Which columns of a quiz's export are questions: each has a column of scores, whatever its heading is.

That keeps a question whose heading was retyped. It leaves out a column that the teacher added, and a field
that is worth no points, such as "Who is your teacher?".
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import Heading, Role
from grader.formats.responses.grid import Grid
from grader.formats.responses.own_columns import is_remarks, reads_as_question
from grader.formats.stated_points import split_points

_FEWEST_WORDS_OF_PROSE = 4
_BEFORE_A_CANVAS_QUESTION = (Role.SUBMITTED, Role.ATTEMPT, Role.SCORE)
# Google adds a word such as "[Score]" after the field's heading, and Microsoft "Points -" before it.
_TAG_AFTER = re.compile(r"(?P<field>.*?) ?\[[^\[\]\d]+\]")
_TAG_BEFORE = re.compile(r"[^-–:：]+[-–:：] ?(?P<field>.*)")


def canvas_roles(grid: Grid, guessed: Sequence[Role]) -> list[Role]:
    roles = list(guessed)
    score_columns: dict[int, int] = {}
    waiting = None
    for column, role in enumerate(guessed):
        if role is Role.ANSWER:
            waiting = column
        elif role is Role.SCORE:
            if waiting is None:
                waiting = _retyped_question(grid, guessed, column)
            if waiting is not None:
                roles[waiting] = Role.ANSWER
                score_columns[waiting] = column
            waiting = None
    worth = {field: read_amount(grid.heading(score)) for field, score in score_columns.items()}
    for field in _worth_nothing(grid, score_columns, worth):
        roles[field] = Role.IGNORE
    return _with_one_total(roles)


def _retyped_question(grid: Grid, roles: Sequence[Role], score: int) -> int | None:
    """The teacher can also have put a column of remarks between it and its scores."""
    before = [column for column in range(score) if roles[column] in _BEFORE_A_CANVAS_QUESTION]
    if not before:
        return score - 1 if score > 0 and roles[score - 1] in (Role.IGNORE, Role.SECTION) else None
    between = range(before[-1] + 1, score)
    return max(_likeliest_questions(grid, between) or between, default=None)


def _likeliest_questions(grid: Grid, columns: Sequence[int]) -> list[int]:
    """Of some columns among which there must be a question."""
    others = [column for column in columns if not is_remarks(grid.headings[column])]
    return [column for column in others if reads_as_question(grid.heading(column))] or others


def quiz_form_roles(grid: Grid, guessed: Sequence[Role]) -> list[Role]:
    roles = list(guessed)
    scores = [column for column, role in enumerate(guessed) if role is Role.SCORE]
    score_columns = {field: score for score, field in fields_of(grid.headings, scores).items()}
    worth = {field: _out_of(grid, score) for field, score in score_columns.items()}
    full_marks = _out_of(grid, guessed.index(Role.TOTAL)) if Role.TOTAL in guessed else None
    # Then the teacher has deleted the scores of a question.
    lacks_points = full_marks is not None and sum(filter(None, worth.values())) < full_marks
    unscored = [column for column, role in enumerate(guessed) if role is Role.ANSWER]
    unscored = [column for column in unscored if column not in score_columns]
    kept = _likeliest_questions(grid, unscored) if lacks_points else []
    for column, role in enumerate(guessed):
        if column in unscored and column not in kept:
            roles[column] = Role.IGNORE
        elif role is Role.SECTION and worth.get(column):  # A question headed "Period".
            roles[column] = Role.ANSWER
    questions = {field: score for field, score in score_columns.items() if roles[field] is Role.ANSWER}
    for field in [*_worth_nothing(grid, questions, worth), *_never_scored(grid, questions)]:
        roles[field] = Role.IGNORE
    return _with_one_total(roles)


def fields_of(headings: Sequence[Heading], scores: Sequence[int]) -> dict[int, int]:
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
        if earlier or alike:
            fields[score] = earlier[-1] if earlier else alike[0]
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
        is_prose = grid.usual_words(field) >= _FEWEST_WORDS_OF_PROSE and len(set(answers)) == len(answers)
        if not cells:
            unscored.append(field)
        elif is_prose or all(read_amount(cell) == 0 for cell in cells):
            scores_written_questions = True
    return unscored if scores_written_questions else []


def _with_one_total(roles: list[Role]) -> list[Role]:
    """A second is the teacher's own."""
    totals = [column for column, role in enumerate(roles) if role is Role.TOTAL]
    for column in totals[1:]:
        roles[column] = Role.IGNORE
    return roles

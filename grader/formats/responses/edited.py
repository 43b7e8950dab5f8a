"""Which columns of a quiz's export are questions: each has a column of scores, whatever its heading is.

That keeps a question whose heading was retyped. It leaves out a column that the teacher added, and a field
that is worth no points, such as "Who is your teacher?".
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import Role
from grader.formats.responses.grid import Grid
from grader.formats.responses.own_columns import reads_as_question
from grader.formats.stated_points import split_points

_FEWEST_WORDS_OF_PROSE = 4
_FARTHEST_SCORE = 5  # In columns, where the teacher has put some between a question and its score.


def canvas_roles(grid: Grid, guessed: Sequence[Role]) -> list[Role]:
    roles = list(guessed)
    score_columns: dict[int, int] = {}
    waiting = None
    for column, role in enumerate(guessed):
        if role is Role.ANSWER:
            waiting = column
        elif role is Role.SCORE:
            if waiting is None and column > 0 and guessed[column - 1] in (Role.IGNORE, Role.SECTION):
                waiting = column - 1
                roles[waiting] = Role.ANSWER
            if waiting is not None:
                score_columns[waiting] = column
            waiting = None
    worth = {field: read_amount(grid.heading(score)) for field, score in score_columns.items()}
    for field in _worth_nothing(grid, score_columns, worth):
        roles[field] = Role.IGNORE
    return _with_one_total(roles)


def quiz_form_roles(grid: Grid, guessed: Sequence[Role]) -> list[Role]:
    roles = list(guessed)
    score_columns: dict[int, int] = {}
    for column, role in enumerate(guessed):
        if role is Role.SCORE and column > 0:
            score_columns[_field_of(grid, column)] = column
    worth = {field: _out_of(grid, score) for field, score in score_columns.items()}
    full_marks = _out_of(grid, guessed.index(Role.TOTAL)) if Role.TOTAL in guessed else None
    # Then the teacher has deleted the scores of a question.
    lacks_points = full_marks is not None and sum(filter(None, worth.values())) < full_marks
    for column, role in enumerate(guessed):
        if role is Role.ANSWER and column not in score_columns:
            if not (lacks_points and reads_as_question(grid.heading(column))):
                roles[column] = Role.IGNORE
        elif role in (Role.SECTION, Role.TOTAL) and worth.get(column):  # A question headed "Period".
            roles[column] = Role.ANSWER
    questions = {field: score for field, score in score_columns.items() if roles[field] is Role.ANSWER}
    for field in [*_worth_nothing(grid, questions, worth), *_never_scored(grid, questions)]:
        roles[field] = Role.IGNORE
    return _with_one_total(roles)


def _field_of(grid: Grid, score: int) -> int:
    """The column whose heading the score's repeats, or else the one just before it."""
    before = range(score - 1, max(-1, score - 1 - _FARTHEST_SCORE), -1)
    repeated = [column for column in before if grid.heading(column) in grid.heading(score)]
    fitting = [column for column in repeated if _is_most_of(grid.heading(column), grid.heading(score))]
    return max(fitting, key=lambda column: len(grid.heading(column)), default=score - 1)


def _is_most_of(field: str, score: str) -> bool:
    """Only a word such as "[Score]" or "Points -" is added."""
    if not field or len(score.replace(field, "", 1).split()) > 3:
        return False
    return score.startswith(f"{field} [") or (score.endswith(field) and score != field)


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

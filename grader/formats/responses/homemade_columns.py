"""The columns of a teacher's own table, or of a form without scores: any could be a question."""

import re
from collections.abc import Sequence
from decimal import Decimal

from grader.formats import languages
from grader.formats.amounts import read_amount
from grader.formats.columns import KEY_ROLES, NAME_ROLES, ColumnRole, Heading, columns_with
from grader.formats.responses.grid import ADDRESS, NUMBER, SCORE_OUT_OF, Grid, word_count
from grader.formats.responses.layouts import PLAIN_LONG, QUESTION_NUMBER, Layout
from grader.formats.stated_points import split_points
from grader.formats.students import holds_names

_MOST_WORDS_OF_A_LABEL = 2
_FEWEST_WORDS_OF_A_SENTENCE = 5
_DATE_AND_TIME = re.compile(r"\d{1,4}[-/. ]+\w+[-/. ]+\d{1,4}[ ,T]+\d{1,2}:\d\d.{0,20}")
_CLASS_CODE = r"(Y|Yr ?|P)?\d{1,2}[ /.-]?[A-Za-z]{1,3}\d?"
_WHICH = r"(q(uestion)?\d+[a-z]?)?"
_REMARKS = (
    f"{_WHICH}(my|teachers?|markers?|tutors?|other|additional|general|further)?"
    f"(notes?|comments?|remarks?|feedback|observations?){_WHICH}"
    r"|any (other |further )?(comments?|questions|feedback)\b.{0,30}"
    "|bemerkung(en)?|anmerkung(en)?|kommentare?|notizen|observaciones|comentarios?|remarques?|commentaires?"
    "|observações|opmerking(en)?|uwagi|примечани[ея]|комментарий"
)
_DETAILS = (
    "(your|whoisyour)?(teacher|tutor|instructor)(s?name)?|yeargroup|gradelevel|gender|dob|dateofbirth"
    "|(preferred|middle|nick)name|percent(age)?|%|markedby|timetaken|todaysdate"
    "|date(of)?(the)?(test|quiz|exam|assessment)|(parents?|guardians?)(name|email|phone|contact)\\w*"
)
_MARKS = f"{_WHICH}(my|teachers?|final)?(marks?|scores?|points|pts|grade)(awarded|given|for)?{_WHICH}\\d*"
_QUESTION_START = (
    r"(define|describe|explain|name|state|give|list|calculate|solve|simplify|spell|translate|compare|discuss"
    r"|evaluate|identify|convert|factorise|expand|why|what|how|who|when|where|which)\b"
    r"|(q|qn|question|task|part|item)?\.? ?\d"
)


def roles_by_cells(grid: Grid, guessed: Sequence[ColumnRole], layout: Layout) -> list[ColumnRole]:
    roles = list(guessed)
    if layout.key == PLAIN_LONG.key:
        _find_question_and_points(grid, roles)
    if layout.otherwise is ColumnRole.ANSWER:
        _keep_only_questions(grid, roles)
    if set(KEY_ROLES).isdisjoint(roles):
        _find_addresses(grid, roles)
    if layout.homemade:
        _resolve_student_keys(grid, roles)
    return roles


def _find_question_and_points(grid: Grid, roles: list[ColumnRole]) -> None:
    """Of a table with a row for each answer."""
    if ColumnRole.QUESTION not in roles and ColumnRole.QUESTION_ID not in roles:
        for column, heading in enumerate(grid.headings):
            if heading.match(QUESTION_NUMBER):
                roles[column] = ColumnRole.QUESTION
                break
    questions = columns_with(roles, ColumnRole.QUESTION, ColumnRole.QUESTION_ID)
    for column in columns_with(roles, ColumnRole.POINTS):
        if not _holds_points_possible(grid, column, questions):
            roles[column] = ColumnRole.IGNORE


def _holds_points_possible(grid: Grid, column: int, questions: list[int]) -> bool:
    """A column headed "Marks" can also be what each answer earned, which differs within a question."""
    by_question: dict[tuple[str, ...], Decimal | None] = {}
    for row in grid.rows:
        points = read_amount(row.at(column))
        question = tuple(map(row.at, questions))
        if by_question.setdefault(question, points) != points:
            return False
    if grid.headings[column].match("points|marks"):
        return all(by_question.values()) and len(grid.rows) > len(by_question)
    return True


def _keep_only_questions(grid: Grid, roles: list[ColumnRole]) -> None:
    """Of a table with a column for each question."""
    for column, role in enumerate(roles):
        if (
            role in (*NAME_ROLES, ColumnRole.SECTION)
            and grid.median_words(column) > _FEWEST_WORDS_OF_A_SENTENCE
        ):
            roles[column] = ColumnRole.ANSWER
        elif role is ColumnRole.ANSWER:
            roles[column] = _role_of_answers(grid, column)
    for column in _detail_columns(grid, columns_with(roles, ColumnRole.ANSWER)):
        is_class = ColumnRole.SECTION not in roles and grid.mostly_matches(column, _CLASS_CODE)
        roles[column] = ColumnRole.SECTION if is_class else ColumnRole.IGNORE
    # Several columns headed "Marks" each belong to a question, and none is the quiz's total.
    totals = columns_with(roles, ColumnRole.TOTAL)
    for column in totals:
        if len(totals) > 1 and column != _likeliest_total(grid, totals):
            roles[column] = ColumnRole.IGNORE


def _likeliest_total(grid: Grid, totals: list[int]) -> int | None:
    for column in totals:
        if any("/" in cell for cell in grid.filled(column)):
            return column
    for column in totals:
        if grid.headings[column].match("total.*"):
            return column
    return None


def _role_of_answers(grid: Grid, column: int) -> ColumnRole:
    cells = grid.filled(column)
    if cells and all(map(_DATE_AND_TIME.fullmatch, cells)):
        return ColumnRole.SUBMITTED
    heading = grid.headings[column]
    if heading.match(languages.TOTAL_POINTS) and grid.mostly_matches(column, SCORE_OUT_OF):
        return ColumnRole.TOTAL
    stated = split_points(heading.text)
    if stated.points == 0 or is_remarks(heading) or heading.match(_DETAILS):
        return ColumnRole.IGNORE
    # Not "Point 1", where the students wrote one.
    if heading.match(_MARKS) and (not cells or grid.mostly_matches(column, f"{NUMBER}( ?/ ?{NUMBER})?")):
        return ColumnRole.IGNORE
    return ColumnRole.ANSWER


def is_remarks(heading: Heading) -> bool:
    return bool(heading.match(_REMARKS))


def reads_as_question(heading: str) -> bool:
    if split_points(heading).points is not None or word_count(heading) >= _FEWEST_WORDS_OF_A_SENTENCE:
        return True
    return bool(re.search(r"[?？؟=]", heading) or re.match(_QUESTION_START, heading, re.I))


def _detail_columns(grid: Grid, answers: list[int]) -> list[int]:
    """Labels such as "House" or "Late" around the questions, and notes on only some students among them.

    Where no heading reads as a question, they are all questions' ids, such as "muscles".
    """
    questions = [column for column in answers if reads_as_question(grid.heading(column))]
    if not questions:
        return []
    details = []
    for column in answers:
        if column in questions or word_count(grid.heading(column)) > _MOST_WORDS_OF_A_LABEL:
            continue
        is_outside = not questions[0] < column < questions[-1]
        if grid.is_sparse(column) or (is_outside and grid.median_words(column) <= _MOST_WORDS_OF_A_LABEL):
            details.append(column)
    return details


def _find_addresses(grid: Grid, roles: list[ColumnRole]) -> None:
    """Under any heading, unless it is a question's or they are not the students' own."""
    for column, role in enumerate(roles):
        addresses = grid.filled(column)
        differ = len(set(addresses)) > len(addresses) / 2
        is_free = role is ColumnRole.IGNORE or (role is ColumnRole.ANSWER and "?" not in grid.heading(column))
        is_others = re.search("parent|guardian|teacher|tutor", grid.heading(column), re.I)
        if is_free and differ and not is_others and grid.mostly_matches(column, ADDRESS):
            roles[column] = ColumnRole.EMAIL
            return


def _resolve_student_keys(grid: Grid, roles: list[ColumnRole]) -> None:
    for column in columns_with(roles, ColumnRole.STUDENT):
        if _has_several_keys(roles) and holds_names(grid.heading(column), grid.rows, column):
            roles[column] = ColumnRole.NAME
    for column, heading in enumerate(grid.headings):
        if heading.compact == "id" and _has_several_keys(roles):  # It may well number the responses.
            roles[column] = ColumnRole.IGNORE


def _has_several_keys(roles: list[ColumnRole]) -> bool:
    return len(columns_with(roles, *KEY_ROLES)) > 1

"""Moodle's Responses report.

Its columns are the last and first name, whatever identifies a student on that site, the state, two times,
the duration and the grade. Each question then has up to three that share its number: its text, the response
and the right answer.
"""

import re
from typing import NamedTuple

from grader.formats import languages
from grader.formats.columns import STUDENT_RULES, ColumnRole
from grader.formats.responses.grid import ADDRESS, TIME, Grid

_GRADE = re.compile(r"\D+/ ?\d+([.,]\d+)?")
_GRADE_WITH_DECIMALS = re.compile(r"\D+/\d+[.,]\d\d")
_STATE = f"(?i){languages.FINISHED}|{languages.UNFINISHED}"
_NUMBER_LAST = re.compile(r"(?P<before>\D+?)(?P<number>\d\S*)(?P<after>)")
_NUMBER_FIRST = re.compile(r"(?P<before>)(?P<number>\d+)(?P<after>\D+)")
_LETTERS_LAST = re.compile(r"(?P<before>\D+ )(?P<number>\S{1,3}|\S+\))(?P<after>)")


class _NumberedHeading(NamedTuple):
    before: str
    number: str
    after: str

    def fits(self, heading: str) -> bool:
        has_number = len(heading) > len(self.before) + len(self.after)
        return has_number and heading.startswith(self.before) and heading.endswith(self.after)


def responses(grid: Grid) -> dict[int, ColumnRole]:
    roles = _attempt_roles(grid)
    if not roles:
        return {}
    questions = _question_roles(grid, max(roles) + 1)
    if not questions:
        return {}
    students = _student_roles(grid, min(roles))
    later = range(min(roles), grid.width)
    if ColumnRole.EMAIL not in students.values() and any(
        grid.mostly_matches(column, ADDRESS) for column in later
    ):
        return {}  # The columns have been moved about, so their order tells nothing.
    return dict.fromkeys(later, ColumnRole.IGNORE) | students | roles | questions


def _attempt_roles(grid: Grid) -> dict[int, ColumnRole]:
    """The columns between the student and the questions. The times alone, or the grade, are enough."""
    roles: dict[int, ColumnRole] = {}
    for column in range(3, grid.width - 3):
        if grid.mostly_matches(column, TIME) and grid.mostly_matches(column + 1, TIME):
            has_state = grid.mostly_matches(column - 1, r"[^\d@]+")
            has_duration = grid.mostly_matches(column + 2, r"\d.{1,40}")
            if has_state and has_duration:
                roles = {
                    column - 1: ColumnRole.STATUS,
                    column + 1: ColumnRole.SUBMITTED,
                    column + 2: ColumnRole.IGNORE,
                }
            break
    for column in range(2, grid.width):
        if (_GRADE if roles else _GRADE_WITH_DECIMALS).fullmatch(grid.heading(column)):
            return (roles or _state_and_last_time(grid, column)) | {column: ColumnRole.TOTAL}
    return roles


def _state_and_last_time(grid: Grid, end: int) -> dict[int, ColumnRole]:
    """Where the teacher has deleted some of these columns, so that their places tell nothing."""
    roles = {}
    for role, pattern in ((ColumnRole.STATUS, _STATE), (ColumnRole.SUBMITTED, TIME)):
        columns = [column for column in range(2, end) if grid.mostly_matches(column, pattern)]
        if columns:
            roles[columns[-1]] = role
    return roles


def _student_roles(grid: Grid, end: int) -> dict[int, ColumnRole]:
    roles: dict[int, ColumnRole] = {}
    for column in range(end):
        if grid.mostly_matches(column, ADDRESS) and ColumnRole.EMAIL not in roles.values():
            roles[column] = ColumnRole.EMAIL
        else:
            roles[column] = grid.headings[column].role(STUDENT_RULES)
    if {roles[0], roles[1]} <= {
        ColumnRole.IGNORE,
        ColumnRole.NAME,
        ColumnRole.FIRST_NAME,
        ColumnRole.LAST_NAME,
    }:
        # The order of the names is a site's choice.
        first_name_first = roles[0] is ColumnRole.FIRST_NAME or roles[1] is ColumnRole.LAST_NAME
        roles[0] = ColumnRole.FIRST_NAME if first_name_first else ColumnRole.LAST_NAME
        roles[1] = ColumnRole.LAST_NAME if first_name_first else ColumnRole.FIRST_NAME
    return roles


def _question_roles(grid: Grid, start: int) -> dict[int, ColumnRole]:
    """The first question shows this language's words, by which the others are found."""
    first = _first_question(grid, start)
    if not first:
        return {}
    words = dict(zip(first.values(), _roles_of(grid, first), strict=True))
    # "Réponse correcte 1" also starts like "Réponse 1".
    longest_first = sorted(words, key=lambda word: len(word.before + word.after), reverse=True)
    roles = {}
    for column in range(min(first), grid.width):
        if grid.headings[column].match(languages.UNNUMBERED_RIGHT_ANSWER):
            roles[column] = ColumnRole.RIGHT_ANSWER
            continue
        for word in longest_first:
            if word.fits(grid.heading(column)):
                roles[column] = words[word]
                break
    return roles


def _first_question(grid: Grid, start: int) -> dict[int, _NumberedHeading]:
    found: dict[int, _NumberedHeading] = {}
    for column in range(start, grid.width):
        numbered = _numbered(grid.heading(column))
        if numbered is None:
            continue
        if any(numbered.number != other.number or numbered == other for other in found.values()):
            break
        found[column] = numbered
    return found if len(found) <= 3 else {}


def _numbered(heading: str) -> _NumberedHeading | None:
    if "/" in heading:  # A grade, here or in the Grades report.
        return None
    for pattern in (_NUMBER_LAST, _NUMBER_FIRST, _LETTERS_LAST):
        if match := pattern.fullmatch(heading):
            return _NumberedHeading(**match.groupdict())
    return None


def _roles_of(grid: Grid, question: dict[int, _NumberedHeading]) -> tuple[ColumnRole, ...]:
    if len(question) == 1:
        return (ColumnRole.ANSWER,)
    if len(question) == 3:
        return (ColumnRole.QUESTION, ColumnRole.ANSWER, ColumnRole.RIGHT_ANSWER)
    if _second_is_right_answer(grid, question):
        return (ColumnRole.ANSWER, ColumnRole.RIGHT_ANSWER)
    return (ColumnRole.QUESTION, ColumnRole.ANSWER)


def _second_is_right_answer(grid: Grid, question: dict[int, _NumberedHeading]) -> bool:
    """Most languages build "right answer" on "answer". Otherwise, students differ where the quiz does not."""
    (first, first_words), (second, second_words) = question.items()
    word = (first_words.before + first_words.after).strip(" .:").casefold()
    if re.fullmatch(languages.QUESTION, word):
        return False
    if word in (second_words.before + second_words.after).casefold():
        return True
    return len(set(grid.filled(second))) < len(set(grid.filled(first)))

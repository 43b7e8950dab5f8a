"""What each column of a mark scheme's table holds."""

import re
from enum import Enum, auto

from grader.formats.most_cells import most
from grader.formats.scheme_files import cues
from grader.formats.scheme_files.number_labels import NumberLabel, read_label
from grader.formats.scheme_files.values import TableRow, text_of


class SchemeRole(Enum):
    NUMBER = auto()  # It may hold the question's wording too.
    QUESTION = auto()
    ANSWER = auto()
    GUIDANCE = auto()
    MARKS = auto()
    UNUSED = auto()


# Each matches a whole heading, without its spaces and signs.
_HEADINGS = {
    SchemeRole.NUMBER: "(questions?|ques|qu|qn|q|item|task|s|sl)?(number|no|nr|#)?|(sub|question)?part",
    SchemeRole.QUESTION: "question(text|wording|stem)|prompt|problem",
    SchemeRole.ANSWER: "(correct|model|expected|acceptable|suggested|sample|possible)?"
    "(answers?|responses?).{0,25}"
    "|(mark|marking)?scheme|marking(points?|details|criteria|guide)|indicativecontent|solutions?|key"
    "|working|criteria|(key|value)points|rubric",
    SchemeRole.GUIDANCE: "(extra|additional|further|marking|examiners?|teachers?)?"
    "(information|guidance|notes?|comments?|instructions).{0,15}|accept|allow|reject|ignore"
    "|donot(accept|allow)|partialmarks|rationale|explanation",
    SchemeRole.MARKS: "(max|maximum|total|part|sub)?(marks?|points?|pts|score)(available|awarded|allocation)?"
    "|total",
    SchemeRole.UNUSED: r"aos?\d?(element|spec.*)?|spec.*|assessmentobjectives?"
    "|topic|standards?|skill|difficulty",
}
_MARKS_CELL = re.compile(r"([(\[]?[A-Z]{0,2}\d{1,2}([.,]5)?[)\]]?( marks?)? ?){1,12}")
_LONGEST_HEADING = 50


def header_roles(row: TableRow) -> list[SchemeRole] | None:
    """None unless this is a row of headings."""
    roles: list[SchemeRole] = []
    known = set()
    for cell in row:
        heading = text_of(cell)
        role = _role_of(heading)
        if role:
            known.add(role)
        elif len(heading) > _LONGEST_HEADING or heading[:1].isdecimal():
            return None
        elif not heading:  # It is a part of the heading to its left.
            role = roles[-1] if roles else SchemeRole.NUMBER
        roles.append(role or SchemeRole.GUIDANCE)
    if len(known) < 2 or known.isdisjoint({SchemeRole.ANSWER, SchemeRole.NUMBER}):
        return None
    if SchemeRole.ANSWER not in roles:
        if SchemeRole.GUIDANCE not in roles:
            return None
        roles[roles.index(SchemeRole.GUIDANCE)] = SchemeRole.ANSWER
    return roles


def with_marks_column(roles: list[SchemeRole], rows: list[TableRow]) -> list[SchemeRole]:
    """Under a heading that is not known, a column of small numbers is taken for the marks."""
    for column, role in enumerate(roles):
        if role is SchemeRole.GUIDANCE and SchemeRole.MARKS not in roles:
            texts = _column(rows, column)
            if most(map(_MARKS_CELL.fullmatch, texts)):
                return [*roles[:column], SchemeRole.MARKS, *roles[column + 1 :]]
    return roles


def guessed_roles(rows: list[TableRow]) -> list[SchemeRole] | None:
    """For a table without headings. None unless its first column numbers the questions."""
    width = max(map(len, rows), default=0)
    if width < 2 or not most(map(_is_question_number, _column(rows, 0))):
        return None
    roles = [SchemeRole.NUMBER]
    for column in range(1, width):
        texts = _column(rows, column)
        if SchemeRole.ANSWER in roles:
            roles.append(SchemeRole.GUIDANCE)
        elif column == width - 1:
            roles.append(SchemeRole.ANSWER)
        elif most(map(_is_part, texts)):
            roles.append(SchemeRole.NUMBER)
        elif most(map(cues.asks, texts)):
            roles.append(SchemeRole.QUESTION)
        else:
            roles.append(SchemeRole.ANSWER)
    return with_marks_column(roles, rows)


def number_in(text: str) -> NumberLabel | None:
    """Some boards set each character of "01.3" apart."""
    if re.fullmatch(r"\d \d( ?\. ?\d)?", text):
        text = text.replace(" ", "")
    return read_label(text)


def _role_of(heading: str) -> SchemeRole | None:
    compact = re.sub(r"[^\w#]", "", heading.casefold())
    if not compact or len(heading) > _LONGEST_HEADING:
        return None
    for role, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, compact):
            return role
    return None


def _column(rows: list[TableRow], column: int) -> list[str]:
    texts = [text_of(row[column]) for row in rows if column < len(row)]
    return list(filter(None, texts))


def _is_part(text: str) -> bool:
    label = read_label(text)
    return bool(label and not label.main and not label.rest)


def _is_question_number(text: str) -> bool:
    label = number_in(text)
    return bool(label and (label.sign or not label.rest))

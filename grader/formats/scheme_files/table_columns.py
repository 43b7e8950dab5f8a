"""What each column of a mark scheme's table holds."""

import re
from enum import Enum, auto

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.labels import Label, read_label
from grader.formats.scheme_files.values import Row, text_of


class Role(Enum):
    NUMBER = auto()  # It may hold the question's wording too.
    QUESTION = auto()
    ANSWER = auto()
    GUIDANCE = auto()
    MARKS = auto()
    UNUSED = auto()


# Each matches a whole heading, without its spaces and signs.
_HEADINGS = {
    Role.NUMBER: "(questions?|ques|qu|qn|q|item|task|s|sl)?(number|no|nr|#)?|(sub|question)?part",
    Role.QUESTION: "question(text|wording|stem)|prompt|problem",
    Role.ANSWER: "(correct|model|expected|acceptable|suggested|sample|possible)?(answers?|responses?).{0,25}"
    "|(mark|marking)?scheme|marking(points?|details|criteria|guide)|indicativecontent|solutions?|key"
    "|working|criteria|(key|value)points|rubric",
    Role.GUIDANCE: "(extra|additional|further|marking|examiners?|teachers?)?"
    "(information|guidance|notes?|comments?|instructions).{0,15}|accept|allow|reject|ignore"
    "|donot(accept|allow)|partialmarks|rationale|explanation",
    Role.MARKS: "(max|maximum|total|part|sub)?(marks?|points?|pts|score)(available|awarded|allocation)?"
    "|total",
    Role.UNUSED: r"aos?\d?(element|spec.*)?|spec.*|assessmentobjectives?|topic|standards?|skill|difficulty",
}
_MARKS_CELL = re.compile(r"([(\[]?[A-Z]{0,2}\d{1,2}([.,]5)?[)\]]?( marks?)? ?){1,12}")
_LONGEST_HEADING = 50


def header_roles(row: Row) -> list[Role] | None:
    """None unless this is a row of headings."""
    roles: list[Role] = []
    known = set()
    for cell in row:
        heading = text_of(cell)
        role = _role_of(heading)
        if role:
            known.add(role)
        elif len(heading) > _LONGEST_HEADING or heading[:1].isdecimal():
            return None
        elif not heading:  # It is a part of the heading to its left.
            role = roles[-1] if roles else Role.NUMBER
        roles.append(role or Role.GUIDANCE)
    if len(known) < 2 or known.isdisjoint({Role.ANSWER, Role.NUMBER}):
        return None
    if Role.ANSWER not in roles:
        if Role.GUIDANCE not in roles:
            return None
        roles[roles.index(Role.GUIDANCE)] = Role.ANSWER
    return roles


def with_marks_column(roles: list[Role], rows: list[Row]) -> list[Role]:
    """Under a heading that is not known, a column of small numbers is taken for the marks."""
    for column, role in enumerate(roles):
        if role is Role.GUIDANCE and Role.MARKS not in roles:
            texts = _column(rows, column)
            if _mostly([bool(_MARKS_CELL.fullmatch(text)) for text in texts]):
                return [*roles[:column], Role.MARKS, *roles[column + 1 :]]
    return roles


def guessed_roles(rows: list[Row]) -> list[Role] | None:
    """For a table without headings. None unless its first column numbers the questions."""
    width = max(map(len, rows), default=0)
    numbers = [number_in(text) for text in _column(rows, 0)]
    if width < 2 or not _mostly([bool(number and (number.sign or not number.rest)) for number in numbers]):
        return None
    roles = [Role.NUMBER]
    for column in range(1, width):
        texts = _column(rows, column)
        if Role.ANSWER in roles:
            roles.append(Role.GUIDANCE)
        elif column == width - 1:
            roles.append(Role.ANSWER)
        elif _mostly([_is_part(text) for text in texts]):
            roles.append(Role.NUMBER)
        elif _mostly([cues.asks(text) for text in texts]):
            roles.append(Role.QUESTION)
        else:
            roles.append(Role.ANSWER)
    return with_marks_column(roles, rows)


def number_in(text: str) -> Label | None:
    """Some boards set each character of "01.3" apart."""
    if re.fullmatch(r"\d \d( ?\. ?\d)?", text):
        text = text.replace(" ", "")
    return read_label(text)


def _role_of(heading: str) -> Role | None:
    compact = re.sub(r"[^\w#]", "", heading.casefold())
    if not compact or len(heading) > _LONGEST_HEADING:
        return None
    for role, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, compact):
            return role
    return None


def _column(rows: list[Row], column: int) -> list[str]:
    texts = [text_of(row[column]) for row in rows if column < len(row)]
    return list(filter(None, texts))


def _is_part(text: str) -> bool:
    label = read_label(text)
    return bool(label and not label.main and not label.rest)


def _mostly(findings: list[bool]) -> bool:
    return sum(findings) > len(findings) / 2

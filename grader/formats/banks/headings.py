"""What each column of a question sheet holds, told by its heading or else by its cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from grader.errors import InputError
from grader.formats.columns import MOST_TITLE_ROWS, likely_header, rows_below
from grader.formats.question_text import split_points
from grader.formats.scheme_files.cues import asks
from grader.formats.table import Row
from grader.text import excerpt


class Holds(Enum):
    ID = auto()
    NUMBER = auto()
    PART = auto()
    QUESTION = auto()
    POINTS = auto()
    MARKING_POINT = auto()
    SCHEME = auto()
    ANSWER = auto()
    VERDICT = auto()  # A column of what to accept or reject.
    GUIDANCE = auto()
    OTHER = auto()
    UNKNOWN = auto()


REFERENCES = (Holds.MARKING_POINT, Holds.SCHEME, Holds.ANSWER)

_GOOD = (
    "(the|an?|my)?(reference|model|correct|right|expected|sample|example|exemplar|ideal|suggested|best|good"
    "|accepted|acceptable|alternative|alternate|alt|other|possible|required|target|teachers?|full(marks?)?)*"
)
_MOST = "(total|max|maximum|full|available|possible|question|(no|number)of)"
# Each matches a whole heading, without its accents, spaces and signs. The first that fits wins.
_HEADINGS = {
    Holds.ID: "(question|q|item)?(id|idnumber|identifier|code)",
    Holds.NUMBER: "(question|ques|qu|qn|q|item|task|s|sl|sr)?(number|num|no|nr|n|#|ref|label)"
    "|ques|qu|qn|q|question(name|title)|nummer|numero",
    Holds.PART: "(sub|question)?part|subquestion",
    Holds.QUESTION: "(the|exam|quiz|test|essay)?(questions?|prompts?|stem|problems?|tasks?|items?|exercises?)"
    "(text|wording|stem|prompt|asked|description)?|qtext|wording"
    "|fragen?|fragetext|aufgabe|preguntas?|enunciado|enonce|domanda|pergunta|questao|vraag|pytanie",
    Holds.POINTS: f"{_MOST}*(marks?|mks|points?|pts|score|grade|credits?)"
    "(possible|available|allocated|allocation|value|worth|total|max|each|outof|perquestion)?"
    "|total|max|maximum|outof|markedoutof|worth|value|weight|weighting|tariff|default(grade|mark)"
    "|punkte|punktzahl|puntos|puntuacion|bareme|punti|pontos|punten|punkty",
    Holds.MARKING_POINT: r"(mark|marking|key)(point|idea)\d*|(point|idea|mp)\d+|criterion\d*",
    Holds.SCHEME: "(the)?(marks?|marking|grading|scoring|answer)?(scheme|rubric|criteria)|ms|memo(randum)?"
    "|(marks?|marking|grading|scoring|answer)(guide|key)|(mark|marking|key|main|value)(points|ideas)"
    "|successcriteria|indicativecontent|lookfors?|what.{0,12}look(ing)?for|erwartungshorizont|rubrica",
    Holds.ANSWER: rf"{_GOOD}(answers?|ans|responses?|solutions?)(text)?(\d*|[a-f])|references?\d*|key"
    "|exemplar|(muster)?(antwort|loe?sung)|respuesta(correcta|modelo|esperada)?|solucion|reponse(attendue)?"
    "|corrige|risposta|resposta|gabarito|antwoord|odpowiedz",
    Holds.VERDICT: "(also)?(accept|allow)|reject|ignore|(donot|dont)(accept|allow|credit)",
    Holds.GUIDANCE: "(extra|additional|further|marking|markers?|examiners?)?guidance|extrainformation"
    "|(marking|markers?|examiners?|grading)(notes?|instructions)",
    Holds.OTHER: ".*(topic|unit|chapter|lesson|week|term|subject|section|category|tags?|type|difficulty|level"
    "|bloom|objective|outcome|standard|skill|source|page|author|date|notes?|comments?|remarks?|hints?"
    "|feedback|explanation|misconception|mistake|error|wrong|incorrect|distractor|option|choice|image).*"
    r"|ao\d?|spec.*|year|time.*|[a-f]",
}
_STUDENTS = "(student|pupil|candidate)(id|name|number)?|username|email(address)?"
_LABEL = re.compile(r"(q|question)?\.? ?\d{1,3}(\.\d{1,2})?\.?( ?\(?[a-h]\)?)?( ?\(?[ivx]{1,4}\)?)?", re.I)
_TOTAL = re.compile(r"((grand|sub) ?)?totals?( marks| points)?:?", re.I)
_SECTION = re.compile(r"(section|part|paper) (\d{1,2}|[a-h]|[ivx]{1,4})( ?[-–—:][^?]*)?", re.I)
_LEAST_WORDS = 3  # In the average cell of a column that is taken for answers though its heading is unknown.


@dataclass
class Table:
    header: Row
    rows: list[Row]
    holds: list[Holds]  # For each column.
    notes: list[str] = field(default_factory=list)

    def columns(self, *wanted: Holds) -> list[int]:
        return [column for column, holds in enumerate(self.holds) if holds in wanted]

    def cells(self, column: int) -> list[str]:
        """Those that are filled, other than a section's title or the word Total."""
        return [cell for row in self.rows if (cell := row.at(column)) and not is_title_or_total(cell)]

    def name(self, column: int) -> str:
        return excerpt(self.header.at(column)) if self.header.at(column) else f"number {column + 1}"


def is_title_or_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell) or _SECTION.fullmatch(cell))


def starts_with_headings(text: str) -> bool:
    """A glance at a file's first lines, which need not be a table at all."""
    for line in text[:5000].split("\n")[:MOST_TITLE_ROWS]:
        if "{" in line or line.lstrip().startswith(("//", "::")):
            continue
        known = {_holds(cell) for cell in re.split("[,;\t]", line)} - {Holds.UNKNOWN, Holds.OTHER}
        if len(known) > 1:
            return True
    return False


def find_table(rows: Sequence[Row]) -> Table | None:
    """None where no row can be the headings of questions."""
    widest = likely_header(rows)
    for row in rows[:MOST_TITLE_ROWS]:
        holds = [_holds(cell) for cell in row.cells]
        known = set(holds) - {Holds.UNKNOWN, Holds.OTHER}
        if len(known) < 2 and row is not widest:
            continue
        if not known and any(cell.endswith("?") for cell in row.cells):
            continue  # A question, and not a heading.
        below = rows_below(row, rows)
        width = max(len(other.cells) for other in [row, *below])
        table = Table(row, below, holds + [Holds.UNKNOWN] * (width - len(holds)))
        if known and _is_of_students(table):
            raise InputError(f"row {row.number}: this is a file of students' answers, not of questions.")
        _tell_numbers_from_questions(table)
        _choose_among_alike(table)
        if _find_questions(table):
            _find_references(table)
            _name_those_left_out(table)
            return table
    return None


def _compact(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKD", heading.casefold()))


def _holds(heading: str) -> Holds:
    """A remark does not count, as in "Marks (max)" or "Answer (2 marks)"."""
    if len(heading) > 100:
        return Holds.UNKNOWN
    without_remark = re.sub(r"[(\[/].*", "", split_points(heading)[0])
    forms = [form for form in map(_compact, (heading, without_remark)) if form]
    for holds, pattern in _HEADINGS.items():
        if any(re.fullmatch(pattern, form) for form in forms):
            return holds
    return Holds.UNKNOWN


def _is_of_students(table: Table) -> bool:
    """Under "Name" there are students, and not questions' names, if one question has several."""
    headings = [_compact(cell) for cell in table.header.cells]
    if any(re.fullmatch(_STUDENTS, heading) for heading in headings):
        return True
    if "name" not in headings or not table.columns(Holds.QUESTION):
        return False
    name = headings.index("name")
    question = table.columns(Holds.QUESTION)[0]
    pairs = {(row.at(question), row.at(name)) for row in table.rows if row.at(question) and row.at(name)}
    return len(pairs) > len(dict(pairs))


def _tell_numbers_from_questions(table: Table) -> None:
    """Under "Question" or "Q" there can be either."""
    for column in table.columns(Holds.QUESTION):
        cells = table.cells(column)
        can_be_numbers = len(table.columns(Holds.QUESTION)) > 1 or not table.columns(Holds.ID, Holds.NUMBER)
        if can_be_numbers and cells and all(map(_LABEL.fullmatch, cells)):
            table.holds[column] = Holds.NUMBER
    for column in table.columns(Holds.NUMBER):
        if not table.columns(Holds.QUESTION) and _is_wordy(table.cells(column)):
            table.holds[column] = Holds.QUESTION


def _choose_among_alike(table: Table) -> None:
    unused = table.columns(Holds.ID)[1:] + table.columns(Holds.NUMBER)[1:] + table.columns(Holds.PART)[1:]
    if table.columns(Holds.ID):
        unused += table.columns(Holds.NUMBER, Holds.PART)
    elif not table.columns(Holds.NUMBER):
        unused += table.columns(Holds.PART)
    # Beside "Out of", "Score" is what somebody earned. Beside "Marks", "Total" is a sum over several rows.
    points = sorted(table.columns(Holds.POINTS), key=lambda column: _points_rank(table, column))
    unused += points[1:]
    # Beside "Correct answer", "Answer 1" to "Answer 4" are a multiple-choice question's options.
    answers = {column: _compact(table.header.at(column)) for column in table.columns(Holds.ANSWER)}
    if any(heading.startswith(("correct", "right", "key")) for heading in answers.values()):
        unused += [column for column, heading in answers.items() if re.fullmatch(r"answer[\da-f]", heading)]
    for column in unused:
        table.holds[column] = Holds.OTHER


def _points_rank(table: Table, column: int) -> tuple[int, bool]:
    is_maximum = re.search("max|outof|possible|available", _compact(table.header.at(column)))
    return -len(table.cells(column)), not is_maximum


def _find_questions(table: Table) -> bool:
    """A mark scheme can have its questions' numbers and not their wording."""
    if table.columns(Holds.QUESTION):
        return True
    asking = []
    for column in table.columns(Holds.UNKNOWN):
        cells = table.cells(column)
        if table.header.at(column) and 2 * sum(map(asks, cells)) > len(cells):
            asking.append(column)
    if len(asking) == 1 and not asks(table.header.at(asking[0])):
        table.holds[asking[0]] = Holds.QUESTION
        table.notes.append(f"The column {table.name(asking[0])} was read as the questions.")
        return True
    may_be_wording = any(_is_wordy(table.cells(column)) for column in table.columns(Holds.UNKNOWN))
    return bool(table.columns(Holds.NUMBER) and table.columns(*REFERENCES) and not may_be_wording)


def _find_references(table: Table) -> None:
    """A column under an unknown heading could be the references, which must not be lost."""
    if table.columns(*REFERENCES):
        return
    headings = [_compact(cell) for cell in table.header.cells]
    if "a" in headings and "b" not in headings:  # As in Q and A.
        table.holds[headings.index("a")] = Holds.ANSWER
        return
    if guidance := table.columns(Holds.GUIDANCE, Holds.VERDICT):
        table.holds[guidance[0]] = Holds.SCHEME
        return
    possible = [column for column in table.columns(Holds.UNKNOWN) if _has_words(table.cells(column))]
    wordy = [column for column in possible if _is_wordy(table.cells(column))]
    if len(wordy) == 1 and table.header.at(wordy[0]):
        table.holds[wordy[0]] = Holds.ANSWER
        table.notes.append(f"The column {table.name(wordy[0])} was read as the reference answers.")
    elif possible:
        names = " or ".join(map(table.name, (wordy or possible)[:5]))
        raise InputError(
            f"row {table.header.number}: the reference answers could be in the column {names}. "
            "Change the heading of their column to “Answer”, or add an empty column with that heading."
        )


def _name_those_left_out(table: Table) -> None:
    unused = [column for column in table.columns(Holds.OTHER, Holds.UNKNOWN) if table.cells(column)]
    if unused:
        table.notes.append(f"Columns left out: {', '.join(map(table.name, unused))}.")


def _has_words(cells: list[str]) -> bool:
    return any(any(map(str.isalpha, cell)) for cell in cells)


def _is_wordy(cells: list[str]) -> bool:
    """Sentences, and not labels that repeat, as topics do."""
    words = sum(len(cell.split()) for cell in cells)
    return bool(cells) and words >= _LEAST_WORDS * len(cells) and len(set(cells)) > 0.8 * len(cells)

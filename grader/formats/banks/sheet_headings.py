"""The headings that teachers give to the columns of a question sheet."""

import re
import unicodedata
from enum import Enum, auto

from grader.formats.columns import MOST_TITLE_ROWS
from grader.formats.stated_points import split_points


class SheetRole(Enum):
    ID = auto()
    NUMBER = auto()
    PART = auto()
    QUESTION = auto()
    POINTS = auto()
    MARKING_POINT = auto()
    SCHEME = auto()
    ANSWER = auto()
    ACCEPT_OR_REJECT = auto()
    GUIDANCE = auto()
    OTHER = auto()
    UNKNOWN = auto()


REFERENCE_ROLES = (SheetRole.MARKING_POINT, SheetRole.SCHEME, SheetRole.ANSWER)

_GOOD = (
    "(the|an?|my)?(reference|model|correct|right|expected|sample|example|exemplar|ideal|suggested|best|good"
    "|accepted|acceptable|alternative|alternate|alt|other|possible|required|target|teachers?|full(marks?)?)*"
)
_MOST = "(total|max|maximum|full|available|possible|question|(no|number)of)"
# Each matches a whole heading, without its accents, spaces and signs. The first that fits wins.
_HEADINGS = {
    SheetRole.ID: "(question|q|item)?(id|idnumber|identifier|code)",
    SheetRole.NUMBER: "(question|ques|qu|qn|q|item|task|s|sl|sr)?(number|num|no|nr|n|#|ref|label)"
    "|ques|qu|qn|q|question(name|title)|nummer|numero",
    SheetRole.PART: "(sub|question)?part|subquestion",
    SheetRole.QUESTION: "(the|exam|quiz|test|essay)?"
    "(questions?|prompts?|stem|problems?|tasks?|items?|exercises?)"
    "(text|wording|stem|prompt|asked|description)?|qtext|wording"
    "|fragen?|fragetext|aufgabe|preguntas?|enunciado|enonce|domanda|pergunta|questao|vraag|pytanie",
    SheetRole.POINTS: f"{_MOST}*(marks?|mks|points?|pts|score|grade|credits?)"
    "(possible|available|allocated|allocation|value|worth|total|max|each|outof|perquestion)?"
    "|total|max|maximum|outof|markedoutof|worth|value|weight|weighting|tariff|default(grade|mark)"
    "|punkte|punktzahl|puntos|puntuacion|bareme|punti|pontos|punten|punkty",
    SheetRole.MARKING_POINT: r"(mark|marking|key)(point|idea)\d*|(point|idea|mp)\d+|criterion\d*",
    SheetRole.SCHEME: "(the)?(marks?|marking|grading|scoring|answer)?(scheme|rubric|criteria)"
    "|ms|memo(randum)?"
    "|(marks?|marking|grading|scoring|answer)(guide|key)|(mark|marking|key|main|value)(points|ideas)"
    "|successcriteria|indicativecontent|lookfors?|what.{0,12}look(ing)?for|erwartungshorizont|rubrica",
    SheetRole.ANSWER: rf"{_GOOD}(answers?|ans|responses?|solutions?)(text)?(\d*|[a-f])|references?\d*|key"
    "|exemplar|(muster)?(antwort|loe?sung)|respuesta(correcta|modelo|esperada)?|solucion|reponse(attendue)?"
    "|corrige|risposta|resposta|gabarito|antwoord|odpowiedz",
    SheetRole.ACCEPT_OR_REJECT: "(also)?(accept|allow)|reject|ignore|(donot|dont)(accept|allow|credit)",
    SheetRole.GUIDANCE: "(extra|additional|further|marking|markers?|examiners?)?guidance|extrainformation"
    "|(marking|markers?|examiners?|grading)(notes?|instructions)",
    SheetRole.OTHER: ".*(topic|unit|chapter|lesson|week|term|subject|section|category|tags?|type"
    "|difficulty|level|bloom|objective|outcome|standard|skill|source|page|author|date"
    "|notes?|comments?|remarks?|hints?"
    "|feedback|explanation|misconception|mistake|error|wrong|incorrect|distractor|option|choice|image).*"
    r"|ao\d?|spec.*|year|time.*|[a-f]",
}
# Failing those, one word of a heading can tell, as in "Suggested mark scheme" or "How many marks".
KEYWORDS = {
    SheetRole.QUESTION: "question|prompt",
    SheetRole.POINTS: "mark|point|pts|score|worth",
    SheetRole.SCHEME: "scheme(?!ofwork)|rubric|criteria",
    SheetRole.ANSWER: "answer|response|solution",
}
MISLEADING_WORDS = (
    "wrong|incorrect|common|student|pupil|type|format|space|lines|length|time|limit|option|choice"
)
LONGEST_HEADING = 60


def compact(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKD", heading.casefold()))


def role_of_heading(heading: str) -> SheetRole:
    """A remark does not count, as in "Marks (max)" or "Answer (2 marks)"."""
    if len(heading) > LONGEST_HEADING:
        return SheetRole.UNKNOWN
    without_remark = re.sub(r"[(\[/].*", "", split_points(heading).text)
    forms = [form for form in map(compact, (heading, without_remark)) if form]
    for role, pattern in _HEADINGS.items():
        if any(re.fullmatch(pattern, form) for form in forms):
            return role
    return SheetRole.UNKNOWN


def starts_with_headings(text: str) -> bool:
    """A glance at a file's first lines, which need not be a table at all."""
    for line in text[:5000].split("\n")[:MOST_TITLE_ROWS]:
        if "{" in line or line.lstrip().startswith(("//", "::")):
            continue
        known = {role_of_heading(cell) for cell in re.split("[,;\t]", line)} - {
            SheetRole.UNKNOWN,
            SheetRole.OTHER,
        }
        if len(known) > 1:
            return True
    return False

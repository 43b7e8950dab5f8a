"""What a column can hold, and how its heading tells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from grader.formats.most_cells import most
from grader.formats.table import SheetRow
from grader.translation import gettext, gettext_noop

MOST_TITLE_ROWS = 20
SAMPLE_ROWS = 5


class ColumnRole(StrEnum):
    IGNORE = "ignore"
    STUDENT = "student"
    ID = "id"
    LMS_ID = "lms_id"
    USERNAME = "username"
    EMAIL = "email"
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    SECTION = "section"
    ATTEMPT = "attempt"
    SUBMITTED = "submitted"
    STATUS = "status"
    TOTAL = "total"
    QUESTION = "question"
    QUESTION_ID = "question_id"
    QUESTION_TYPE = "question_type"
    POSITION = "position"
    ANSWER = "answer"
    TYPED_ANSWER = "typed_answer"
    RIGHT_ANSWER = "right_answer"
    POINTS = "points"
    SCORE = "score"
    MANUAL_SCORE = "manual_score"

    @property
    def label(self) -> str:
        """In a teacher's words, for the mapping form."""
        return gettext(_LABELS[self])


_LABELS = {
    ColumnRole.IGNORE: gettext_noop("Not used"),
    ColumnRole.STUDENT: gettext_noop("Who the student is"),
    ColumnRole.ID: gettext_noop("Student number"),
    ColumnRole.LMS_ID: gettext_noop("Canvas user ID"),
    ColumnRole.USERNAME: gettext_noop("Username"),
    ColumnRole.EMAIL: gettext_noop("E-mail address"),
    ColumnRole.NAME: gettext_noop("Name"),
    ColumnRole.FIRST_NAME: gettext_noop("First name"),
    ColumnRole.LAST_NAME: gettext_noop("Last name"),
    ColumnRole.SECTION: gettext_noop("Section"),
    ColumnRole.ATTEMPT: gettext_noop("Attempt number"),
    ColumnRole.SUBMITTED: gettext_noop("Time handed in"),
    ColumnRole.STATUS: gettext_noop("Finished or not"),
    ColumnRole.TOTAL: gettext_noop("Total for the quiz"),
    ColumnRole.QUESTION: gettext_noop("Question text"),
    ColumnRole.QUESTION_ID: gettext_noop("Question ID"),
    ColumnRole.QUESTION_TYPE: gettext_noop("Question type"),
    ColumnRole.POSITION: gettext_noop("Question's place in the quiz"),
    ColumnRole.ANSWER: gettext_noop("Answer"),
    ColumnRole.TYPED_ANSWER: gettext_noop("Answer typed in a one-line box"),
    ColumnRole.RIGHT_ANSWER: gettext_noop("Right answer"),
    ColumnRole.POINTS: gettext_noop("Points possible"),
    ColumnRole.SCORE: gettext_noop("Points earned"),
    ColumnRole.MANUAL_SCORE: gettext_noop("Points given by hand"),
}

KEY_ROLES = (ColumnRole.STUDENT, ColumnRole.LMS_ID, ColumnRole.ID, ColumnRole.USERNAME, ColumnRole.EMAIL)
NAME_ROLES = (ColumnRole.NAME, ColumnRole.FIRST_NAME, ColumnRole.LAST_NAME)
STUDENT_ROLES = (*KEY_ROLES, *NAME_ROLES, ColumnRole.SECTION)

Rules = Mapping[ColumnRole, str]  # A pattern for `Heading.match`. The first that fits wins.

# A form's heading can be a question: "What is your name?".
_ASKED = "(what(is|s)|(please)?(enter|type|write|select|choose))?(your)?"
_ASKED_ABROAD = "(quell?e?est|cuáles|qualé)?(deine?|ihre?|tus?|su|ton|ta|votre|o?seu|je|jouw)?"
_WHOSE = "(students?|pupils?|learners?|candidates?|childs?)"
_NUMBERED = "(school|roll|admissions?|adm|matric(ulation)?|reg(istration)?|enroll?ment|exam|index)"
_CLASS = (
    "(sections?|sectionnames?|class(name|code|period|section|group)?|period|block|hour|set|form|homeroom"
    "|cohort|stream|(form|tutor|teaching|reg|registration|lab|seminar|tutorial)?groups?)"
)
# Each has the English headings first, and then some in other languages.
STUDENT_RULES: Rules = {
    ColumnRole.STUDENT: "student|pupil|learner|candidate|child"
    "|schüler(in)?|alumn[oa]|estudiante|élève|étudiante?|alun[oa]|studente|leerling|uczeń|elev|ученик",
    ColumnRole.ID: f"{_ASKED}(({_WHOSE}|{_NUMBERED})(id|number|num|no|nr|code|idnumber|idno)"
    "|id|id(number|no)|userid|sis(user)?id|orgdefinedid|sid|upn|uln"
    "|(id|matrikel|schüler|student|leerling)(nummer|nr)|n[uú]merodeid|matr[ií]c[uo]l[ae]"
    "|(n|no|numéro)(d?étudiant|d?élève|didentification)|(nr|numer)(albumu|indeksu)"
    "|númeroid|númerodeidentifica(ción|ção)(id)?|codiceidentificativo)",
    ColumnRole.USERNAME: f"{_ASKED}(username|(sis)?login(id)?|netid"
    "|(anmelde|benutzer|nutzer)name|nombredeusuario|nomdutilisateur|gebruikersnaam|nomeutente"
    "|nomedeu(suário|tilizador)|identificaçãodeusuário)",
    ColumnRole.EMAIL: f"{_ASKED}({_WHOSE}|school)?email(address)?\\d?"
    "|(emailadres(se)?|adresse(e?mail|decourriel|demessagerie)|courriel|(direcciónde)?correo(electrónico)?"
    r"|(dirección|endereço|indirizzo)(de)?email|postaelettronica)\d?",
    ColumnRole.NAME: f"{_ASKED}({_WHOSE}?(full)?name\\d?|first(name)?(and)?(last|sur)name"
    f"|nameof(the)?{_WHOSE}"
    "|name(and)?surname|(last|sur)name(and)?(first)?name"
    "|(full)?name(first(name)?(and)?(last|sur)(name)?|(last|sur)(name)?first(name)?))"
    f"|{_ASKED_ABROAD}(name|nombre(completo|yapellidos?)?|nom(complet|(et)?prénom)?|prénom(et)?nom|nome(completo|ecognome)?"
    "|vorundnachname|naam|namn|navn|imięinazwisko|фио|氏名|名前|姓名|이름|성명)",
    ColumnRole.FIRST_NAME: f"{_ASKED}({_WHOSE}|legal)?(first|given|fore|christian|other)names?|first"
    f"|{_ASKED_ABROAD}(vorname|pr[eé]nom|voornaam|förnamn|fornavn|imię|jméno|имя)",
    ColumnRole.LAST_NAME: f"{_ASKED}({_WHOSE}|legal)?(last|family|sur)name|last"
    f"|{_ASKED_ABROAD}((nach|familien)name|apellidos?|nomdefamille|cognome|sobrenome|achternaam|efternamn|nazwisko"
    "|apelido|příjmení|фамилия)",
    ColumnRole.SECTION: f"{_ASKED}{_CLASS}|(what|which){_CLASS}areyouin"
    f"|{_ASKED_ABROAD}(klasse|kurs|gruppen?|clase|curso|grupos?|classe|groupes?|turma|klass?|klasa|třída"
    "|grupp[oi]|groep(en)?|класс|группа)",
}


class Heading(NamedTuple):
    text: str
    compact: str  # Letters and digits only, so that "SIS_ID" and "Sis id" are one heading.

    @classmethod
    def of(cls, cell: str) -> "Heading":
        return cls(" ".join(cell.split()), re.sub(r"[\W_]+", "", cell.casefold()))

    def match(self, pattern: str) -> re.Match[str] | None:
        """Matches the whole heading, as written or compact, in any letter case."""
        return re.fullmatch(pattern, self.text, re.I) or re.fullmatch(pattern, self.compact, re.I)

    def role(self, *rule_sets: Rules, otherwise: ColumnRole = ColumnRole.IGNORE) -> ColumnRole:
        for rules in rule_sets:
            for role, pattern in rules.items():
                if self.match(pattern):
                    return role
        return otherwise


def headings_of(row: SheetRow) -> list[Heading]:
    return [Heading.of(cell) for cell in row.cells]


def has_all(headings: Sequence[Heading], patterns: Iterable[str]) -> bool:
    return all(has_heading(headings, pattern) for pattern in patterns)


def has_heading(headings: Sequence[Heading], pattern: str) -> bool:
    return any(heading.match(pattern) for heading in headings)


def columns_with(roles: Sequence[ColumnRole], *wanted: ColumnRole) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]


def top_rows(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Those that can be the headings. Below a longer run of titles, that is where the table widens."""
    top = list(rows[:MOST_TITLE_ROWS])
    if any(has_student_heading(row, STUDENT_ROLES) for row in top):
        return top
    widest = max(row.filled_count for row in top)
    for row in islice(rows, MOST_TITLE_ROWS, None):
        if row.filled_count > widest:
            return [*top, row]
    return top


def likely_header(rows: Sequence[SheetRow]) -> SheetRow:
    """Titles above a table are narrower than its headings, and have no column for the student."""
    top = top_rows(rows)
    widest = max(top, key=lambda row: row.filled_count)
    for row in top[: top.index(widest)]:
        if has_student_heading(row, KEY_ROLES):
            return row
    return widest


def has_student_heading(row: SheetRow, roles: Sequence[ColumnRole]) -> bool:
    """Whether the row could be headings, with one of these among them."""
    if row.filled_count < 2:
        return False
    return any(heading.role(STUDENT_RULES) in roles for heading in headings_of(row))


def with_name_in_parts(roles: Sequence[ColumnRole], rows: Sequence[SheetRow]) -> list[ColumnRole]:
    """Beside "Surname", a column headed "Name" is the rest of the name, unless it holds the whole."""
    corrected = list(roles)
    parts = [role for role in (ColumnRole.FIRST_NAME, ColumnRole.LAST_NAME) if role in roles]
    if ColumnRole.NAME not in roles or len(parts) != 1:
        return corrected
    name_column = roles.index(ColumnRole.NAME)
    part_column = roles.index(parts[0])
    includes_the_part = []
    for row in rows:
        name = set(re.findall(r"\w+", row.at(name_column).casefold()))
        part = set(re.findall(r"\w+", row.at(part_column).casefold()))
        if name and part:
            includes_the_part.append(part < name)
    if not most(includes_the_part):
        corrected[name_column] = (
            ColumnRole.LAST_NAME if parts[0] is ColumnRole.FIRST_NAME else ColumnRole.FIRST_NAME
        )
    return corrected


def rows_below(header: SheetRow, rows: Iterable[SheetRow]) -> list[SheetRow]:
    """Without the headings again, which stand where two exports were pasted together."""
    return [row for row in rows if row.number > header.number and row.cells != header.cells]


def sample_rows(header: SheetRow, rows: Sequence[SheetRow]) -> tuple[tuple[str, ...], ...]:
    """The first few, each as wide as the headings."""
    samples = []
    for row in rows[:SAMPLE_ROWS]:
        samples.append(tuple(row.at(column) for column in range(len(header.cells))))
    return tuple(samples)

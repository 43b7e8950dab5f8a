"""Who each row of a file is."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop

from grader.formats.students import FileStudent
from grader.models import Student
from grader.services.importing.matching import QueryReason, StudentQuery, signature_of
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW
from grader.services.importing.students import APART, SAME_AS, PlacedRow, StudentMatches
from grader.text import excerpt
from grader.web.import_preview.selects import Option, Select

_PREFIX = "student-"
_MOST_UNKNOWN_SHOWN = 500
_MOST_OPTIONS = 40_000  # On the whole page.
_FEWEST_TO_ACCEPT_AT_ONCE = 3
_WHY = {
    QueryReason.SAME_NAME: gettext_noop("A student of the course has a name like this."),
    QueryReason.MISTYPED: gettext_noop("It may be mistyped."),
    QueryReason.OTHER_NAME: gettext_noop("In the course, this number or address goes with another name."),
    QueryReason.SHARED: gettext_noop("Someone else has this number or address too."),
    QueryReason.MAYBE_ABSENT: gettext_noop("It could be from a classmate who has no row, and mistyped."),
}


@dataclass(frozen=True)
class StudentRow:
    query: StudentQuery
    identifier: str  # As the file has it.
    why: str
    sample: str
    select: Select

    @property
    def name(self) -> str:
        return self.query.listed.name or self.query.listed.key

    @property
    def details(self) -> str:
        listed = self.query.listed
        if self.name == listed.key:
            return listed.section
        return f"{self.identifier} {listed.section}"


@dataclass(frozen=True)
class StudentPanel:
    known: int
    rows: list[StudentRow]
    file_rows: list[Option]  # For giving any of them to anyone.
    everyone: list[Option]
    other_names: int
    accept_all: str  # Choices that take each of those for the student whose identifier it has.


def posted(form: QueryDict) -> dict[str, str]:
    """By each query's key."""
    choices = {}
    for name in form:
        choice = form.get(name)
        if name.startswith(_PREFIX) and choice:
            choices[name.removeprefix(_PREFIX)] = choice
    for pair in form.get("accept", "").split():
        query_key, _, choice = pair.partition("=")
        choices.setdefault(query_key, choice)
    row, _, stranger = form.get("give_row", "").partition(" ")
    owner = form.get("give_to", "")
    if row and owner == LEAVE_OUT and stranger:
        choices[stranger] = owner  # A stranger who is left out stays out, whatever they hand in later.
    elif row and owner:
        choices[row] = owner
    return choices


def panel(student_matches: StudentMatches) -> StudentPanel:
    queries = _worth_showing(student_matches)
    everyone = _everyone(student_matches)
    offered = everyone if len(queries) * len(everyone) <= _MOST_OPTIONS else {}
    samples = {row.listed.key: row for row in student_matches.rows}
    rows = []
    for query, choice in queries:
        likely = _likely(query)
        if choice in everyone:
            likely.setdefault(choice, everyone[choice])
        own = SAME_AS + query.key
        others = [option for option in offered.items() if option[0] not in likely and option[0] != own]
        select = Select(_PREFIX + query.key, choice, list(likely.items()), others)
        why = gettext(_WHY[query.reason]) if query.reason in _WHY else ""
        rows.append(StudentRow(query, _identifier(query.listed), why, _sample(query, samples), select))
    renamed = [query for query, choice in queries if query.reason is QueryReason.OTHER_NAME and not choice]
    if len(renamed) < _FEWEST_TO_ACCEPT_AT_ONCE:
        renamed = []
    accept_all = " ".join(f"{query.key}={query.likely[0].pk}" for query in renamed)
    file_rows = [_row_option(row) for row in student_matches.rows]
    return StudentPanel(
        student_matches.known, rows, file_rows, list(everyone.items()), len(renamed), accept_all
    )


def described(student: Student) -> str:
    """With what tells two namesakes apart."""
    known = student.to_file_student()
    details = [detail for detail in (known.username, known.email, student.section) if detail != student.key]
    return _joined(str(student), *details)


def _joined(*parts: str) -> str:
    """Leaves out parts that are empty or repeated."""
    kept = []
    for part in parts:
        if part and part not in kept:
            kept.append(part)
    return ", ".join(kept)


def _identifier(student: FileStudent) -> str:
    return _joined(student.id, student.username, student.email) or student.lms_id


def _worth_showing(student_matches: StudentMatches) -> list[tuple[StudentQuery, str]]:
    """Unanswered queries come first. New students are not listed if everyone is new, or too many are."""
    unknown = [query for query, _ in student_matches.queries if query.reason is QueryReason.UNKNOWN]
    shows_unknown = bool(student_matches.index.students) and len(unknown) <= _MOST_UNKNOWN_SHOWN
    shown = []
    for query, choice in student_matches.queries:
        if shows_unknown or query.reason is not QueryReason.UNKNOWN or choice != NEW:
            shown.append((query, choice))
    return sorted(shown, key=lambda pair: bool(pair[1]))


def _everyone(student_matches: StudentMatches) -> dict[str, str]:
    everyone = {str(student.pk): described(student) for student in student_matches.index.students.values()}
    for entry in student_matches.entries:
        if not entry.student.pk and entry.is_own and entry.listed.key == entry.student.key:
            label = gettext("{student}, new in this file").format(student=entry.student)
            everyone[SAME_AS + signature_of(entry.listed)] = label
    return everyone


def _likely(query: StudentQuery) -> dict[str, str]:
    likely = {str(student.pk): described(student) for student in query.likely}
    for twin in query.twins:
        same = f"{twin.name} ({_identifier(twin)})" if twin.name else twin.key
        likely[SAME_AS + signature_of(twin)] = gettext("The same student as {student}").format(student=same)
    if query.submission or query.reason in (QueryReason.OTHER_NAME, QueryReason.CHOSEN):
        likely[APART] = gettext("A new student")
    elif query.reason is QueryReason.SHARED:
        likely[NEW] = gettext("A new student, whose number or address this is")
        likely[APART] = gettext("A new student, who gave someone else's")
    else:
        likely[NEW] = gettext("A new student")
    likely[LEAVE_OUT] = gettext("Leave this one out")
    return likely


def _sample(query: StudentQuery, rows: dict[str, PlacedRow]) -> str:
    submission = query.submission
    if not submission and query.listed.key in rows and not query.default:
        submission = rows[query.listed.key].submission
    if not submission:
        return ""
    text = max((answer.text for answer in submission.answers), key=len, default="")
    row = gettext("Row {row}").format(row=submission.rows[0])
    return _joined(row, submission.submitted, excerpt(text, 90))


def _row_option(row: PlacedRow) -> Option:
    is_stranger = row.student is not None and not row.student.pk
    value = f"{row.fingerprint} {signature_of(row.listed)}" if is_stranger else row.fingerprint
    details = _joined(row.listed.name, _identifier(row.listed), row.submission.submitted)
    return value, gettext("Row {row}: {details}").format(row=row.submission.rows[0], details=details)

"""Who the rows of a table are about. A name never joins a row to a student who has an identifier."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from grader.errors import InputError
from grader.formats.columns import KEY_ROLES, STUDENT_ROLES, STUDENT_RULES, Heading, Role
from grader.formats.names import names_agree
from grader.formats.sections import join_sections, separate_listed_sections
from grader.formats.table import Row
from grader.text import excerpt, squeeze

MOST_KEY_CHARACTERS = 200
IDENTIFIERS = ("lms_id", "id", "username", "email")
_SUMMARY = re.compile(r"((grand|overall|class|group) )?(totals?|average|mean|sum)|points possible", re.I)
_MOST_SHARING_A_KEY = 50
_NOBODY = {"-", "anonymous", "n/a", "#n/a"}


@dataclass(frozen=True, slots=True)
class Student:
    key: str  # Unique in its file: the identifier that the file goes by, or else the name.
    id: str = ""  # The school's number: SIS ID, ID number, Org Defined ID.
    lms_id: str = ""  # Canvas's own number, which can equal another student's `id`.
    username: str = ""
    email: str = ""
    name: str = ""
    section: str = ""

    @property
    def identifiers(self) -> dict[str, str]:
        """Those that are known, in the form in which they are compared. Empty if there is only a name."""
        return {kind: squeeze(value) for kind in IDENTIFIERS if (value := getattr(self, kind))}


@dataclass(frozen=True, slots=True)
class Mention:
    """A student as one row gives her."""

    student: Student
    kind: str  # The field that the key comes from.
    rank: int  # 0 when that is the file's first choice of key.


def is_summary(row: Row) -> bool:
    """A line of totals below the table, or one with nothing but punctuation."""
    first, *rest = filter(None, row.cells)
    if _SUMMARY.fullmatch(first.rstrip(":")):
        return not any(re.search(r"[^\W\d]{4}", cell) for cell in rest)
    return not rest and not any(map(str.isalnum, first))


def holds_names(heading: str, cells: Sequence[str]) -> bool:
    if Heading.of(heading).role(STUDENT_RULES) in (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME):
        return True
    return 2 * sum(bool(re.search(r"[^\W\d],? +[^\W\d]", cell)) for cell in cells) > sum(map(bool, cells))


class StudentColumns:
    """Reads the student from a row, given what each column holds."""

    def __init__(
        self, header: Row, rows: Sequence[Row], roles: Sequence[Role], keys: Sequence[Role] = KEY_ROLES
    ) -> None:
        order = list(dict.fromkeys([Role.STUDENT, *keys, *STUDENT_ROLES]))
        self._columns = [(column, role) for role in order for column, its in enumerate(roles) if its is role]
        self._named = {
            column
            for column, role in self._columns
            if role is Role.STUDENT and holds_names(header.at(column), [row.at(column) for row in rows])
        }
        self._known: dict[tuple[str, ...], Mention | None] = {}

    def read(self, row: Row) -> Mention | None:
        cells = tuple(row.at(column) for column, _ in self._columns)
        if cells not in self._known:
            self._known[cells] = self._mention(row)
        return self._known[cells]

    def _mention(self, row: Row) -> Mention | None:
        fields: dict[str, str] = {}
        ranks: dict[str, int] = {}
        for rank, (column, role) in enumerate(self._columns):
            if cell := _clean(row.at(column), role, row.number):
                field = self._field(column, role, cell)
                fields.setdefault(field, cell.lower() if field == "email" else cell)
                ranks.setdefault(field, rank)
        parts = f"{fields.pop('first_name', '')} {fields.pop('last_name', '')}".strip()
        fields["name"] = (fields.get("name") or parts)[:MOST_KEY_CHARACTERS]
        kind = next((field for field in ranks if field in IDENTIFIERS), "name")
        if not fields[kind]:
            return None
        return Mention(Student(fields[kind], **fields), kind, ranks.get(kind, len(self._columns)))

    def _field(self, column: int, role: Role, cell: str) -> str:
        if role is not Role.STUDENT:
            return str(role)
        return "name" if column in self._named else "email" if "@" in cell else "id"


def _clean(cell: str, role: Role, row: int) -> str:
    text = " ".join(cell.split())
    if text.casefold() in _NOBODY:
        return ""
    if role not in KEY_ROLES:
        return text[:MOST_KEY_CHARACTERS]
    if len(text) > MOST_KEY_CHARACTERS:
        raise InputError(f"row {row}: the student is longer than {MOST_KEY_CHARACTERS} characters.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.I):
        raise InputError(
            f"row {row}: a spreadsheet has shortened a student's number to {excerpt(text)}, "
            "and digits are lost. Use the export as it was downloaded."
        )
    # Brightspace writes #007301 and spreadsheets ="007301" or '007301 to keep zeros; others add ".0".
    return re.sub(r"""^#|^'(?=\d+$)|^="(\w*)"$|^(\d+)\.0$""", r"\1\2", text)


class SharedKeyError(InputError):
    """Two rows have one key, but their other identifiers show two students."""


def distinct_students(
    mentions: Sequence[tuple[int, Mention]], join_names: bool = False
) -> tuple[list[Student], dict[int, str]]:
    """The students in file order, and the key of the student in each row.

    Rows that have only a name are a student each, unless `join_names` says that a student has many rows.
    Rows with one identifier and two names are two students, since one of them may have mistyped it.
    """
    register = _Register()
    keys: dict[int, str] = {}
    seen: dict[Mention, str] = {}
    # Rows with the best key go first, so that a row that lacks it can join them by another identifier.
    for row, mention in sorted(mentions, key=lambda pair: pair[1].rank):
        if mention.kind == "name" and not join_names:
            keys[row] = register.add(row, mention)
        else:
            keys[row] = seen[mention] = seen.get(mention) or register.find_or_add(row, mention)
    in_order = dict.fromkeys(keys[row] for row, _ in mentions)
    sections = {mention.student.section for _, mention in mentions}
    students = []
    for key in in_order:
        student = register.students[key]
        students.append(replace(student, section=separate_listed_sections(student.section, sections)))
    return students, keys


class _Register:
    def __init__(self) -> None:
        self.students: dict[str, Student] = {}
        self._rows: dict[str, int] = {}
        self._uses: dict[str, int] = {}
        self._holders: dict[tuple[str, str], list[str]] = {}

    def find_or_add(self, row: int, mention: Mention) -> str:
        holders = self._holders.get((mention.kind, squeeze(mention.student.key)), [])
        fitting = [key for key in holders[:_MOST_SHARING_A_KEY] if self._could_be(key, mention.student)]
        if len(fitting) != 1:
            return self.add(row, mention)
        (key,) = fitting
        self._merge(key, row, mention.student)
        return key

    def add(self, row: int, mention: Mention) -> str:
        key = given = mention.student.key
        while squeeze(key) in self._uses:
            self._uses[squeeze(given)] += 1
            key = f"{given[: MOST_KEY_CHARACTERS - 10]} ({self._uses[squeeze(given)]})"
        self._uses[squeeze(key)] = 1
        self.students[key], self._rows[key] = replace(mention.student, key=key), row
        for identifier in (mention.student.identifiers or {"name": squeeze(given)}).items():
            self._holders.setdefault(identifier, []).append(key)
        return key

    def _could_be(self, key: str, other: Student) -> bool:
        known = self.students[key]
        return known.name == other.name or names_agree(known.name, other.name)

    def _merge(self, key: str, row: int, other: Student) -> None:
        known = self.students[key]
        for kind, value in other.identifiers.items():
            if known.identifiers.get(kind, value) != value:
                first, second = sorted((self._rows[key], row))
                raise SharedKeyError(
                    f"rows {first} and {second}: {excerpt(other.key)} stands for two students, "
                    f"{excerpt(getattr(known, kind))} and {excerpt(getattr(other, kind))}. "
                    "Choose a column that tells them apart."
                )
        given = {field: value for field, value in asdict(known).items() if value}
        given["section"] = join_sections([known.section, other.section])[:MOST_KEY_CHARACTERS]
        self.students[key] = replace(other, **given)

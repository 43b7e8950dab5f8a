"""Who the rows of a table are about. A name never joins a row to a student who has an identifier."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from grader.errors import InputError
from grader.formats import languages
from grader.formats.columns import (
    KEY_ROLES,
    NAME_ROLES,
    STUDENT_ROLES,
    STUDENT_RULES,
    ColumnRole,
    Heading,
    columns_with,
)
from grader.formats.most_cells import most
from grader.formats.names import names_agree
from grader.formats.sections import join_sections, separate_listed_sections
from grader.formats.table import SheetRow
from grader.formats.text import has_content
from grader.formats.unique_names import UniqueNames
from grader.text import excerpt, squeeze
from grader.translation import gettext

MOST_KEY_CHARACTERS = 200
IDENTIFIERS = ("lms_id", "id", "username", "email")
_SUMMARY = re.compile(
    f"((grand|overall|class|group) )?(totals?|average|mean|sum)|points possible|{languages.SUMMARY}", re.I
)
_TWO_WORDS = re.compile(r"[^\W\d],? +[^\W\d]")
_MOST_SHARING_A_KEY = 50
_NOBODY = re.compile(f"-|#?n/a|anonymous|{languages.ANONYMOUS}", re.I)


@dataclass(frozen=True, slots=True)
class FileStudent:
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
class RowStudent:
    """A student as one row describes them."""

    student: FileStudent
    kind: str  # The field that the key comes from.
    rank: int  # 0 when that is the file's first choice of key.


def is_summary(row: SheetRow) -> bool:
    """A line of totals below the table, or one with nothing but punctuation."""
    first, *rest = filter(None, row.cells)
    if _SUMMARY.fullmatch(first.rstrip(":")):
        return not any(re.search(r"[^\W\d]{4}", cell) for cell in rest)
    return not rest and not has_content(first)


def holds_names(heading: str, rows: Sequence[SheetRow], column: int) -> bool:
    if Heading.of(heading).role(STUDENT_RULES) in NAME_ROLES:
        return True
    cells = [row.at(column) for row in rows]
    return most(_TWO_WORDS.search(cell) for cell in cells if cell)


class StudentColumns:
    """Reads the student from a row, given what each column holds."""

    def __init__(
        self,
        header: SheetRow,
        rows: Sequence[SheetRow],
        roles: Sequence[ColumnRole],
        keys: Sequence[ColumnRole] = KEY_ROLES,
    ) -> None:
        self._roles = roles
        self._columns: list[int] = []  # The best key first.
        for role in dict.fromkeys([ColumnRole.STUDENT, *keys, *STUDENT_ROLES]):
            self._columns += columns_with(roles, role)
        self._columns_of_names = set()
        for column in columns_with(roles, ColumnRole.STUDENT):
            if holds_names(header.at(column), rows, column):
                self._columns_of_names.add(column)
        self._cache: dict[tuple[str, ...], RowStudent | None] = {}  # A student can have many rows.

    def read(self, row: SheetRow) -> RowStudent | None:
        cells = tuple(row.at(column) for column in self._columns)
        if cells not in self._cache:
            self._cache[cells] = self._read(row)
        return self._cache[cells]

    def _read(self, row: SheetRow) -> RowStudent | None:
        fields: dict[str, str] = {}
        ranks: dict[str, int] = {}
        for rank, column in enumerate(self._columns):
            if cell := _clean(row.at(column), self._roles[column], row.number):
                field = self._field(column, cell)
                fields.setdefault(field, cell.lower() if field == "email" else cell)
                ranks.setdefault(field, rank)

        first_name = fields.pop("first_name", "")
        last_name = fields.pop("last_name", "")
        name = fields.get("name") or f"{first_name} {last_name}".strip()
        fields["name"] = name[:MOST_KEY_CHARACTERS]

        identifiers = [field for field in ranks if field in IDENTIFIERS]
        kind = identifiers[0] if identifiers else "name"
        if not fields[kind]:
            return None
        return RowStudent(FileStudent(key=fields[kind], **fields), kind, ranks.get(kind, len(self._columns)))

    def _field(self, column: int, cell: str) -> str:
        """The field of `FileStudent` that the cell fills."""
        role = self._roles[column]
        if role is not ColumnRole.STUDENT:
            return str(role)
        if column in self._columns_of_names:
            return "name"
        return "email" if "@" in cell else "id"


def _clean(cell: str, role: ColumnRole, row: int) -> str:
    text = " ".join(cell.split())
    if _NOBODY.fullmatch(text):
        return ""
    if role not in KEY_ROLES:
        return text[:MOST_KEY_CHARACTERS]
    if len(text) > MOST_KEY_CHARACTERS:
        raise InputError(
            gettext("row {row}: the student is longer than {most} characters.").format(
                row=row, most=MOST_KEY_CHARACTERS
            )
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.I):
        raise InputError(
            gettext(
                "row {row}: a spreadsheet has shortened a student's number to {number}, and digits are "
                "lost. Use the export as it was downloaded."
            ).format(row=row, number=excerpt(text))
        )
    # Brightspace writes #007301 and spreadsheets ="007301" or '007301 to keep zeros; others add ".0".
    return re.sub(r"""^#|^'(?=\d+$)|^="(\w*)"$|^(\d+)\.0$""", r"\1\2", text)


class SharedKeyError(InputError):
    """Two rows have one key, but their other identifiers show two students."""


def distinct_students(
    row_students: Mapping[int, RowStudent], join_names: bool = False
) -> tuple[list[FileStudent], dict[int, str]]:
    """The students in file order, and the key of the student in each row.

    Rows that have only a name are a student each, unless `join_names` says that a student has many rows.
    Rows with one identifier and two names are two students, since one of them may have mistyped it.
    """
    index = _StudentIndex()
    keys: dict[int, str] = {}
    seen: dict[RowStudent, str] = {}
    # Rows with the best key go first, so that a row that lacks it can join them by another identifier.
    for row in sorted(row_students, key=lambda row: row_students[row].rank):
        row_student = row_students[row]
        if row_student.kind == "name" and not join_names:
            keys[row] = index.add(row, row_student.student)
            continue
        if row_student not in seen:
            seen[row_student] = index.find_or_add(row, row_student)
        keys[row] = seen[row_student]

    sections = {row_student.student.section for row_student in row_students.values()}
    students = []
    for key in dict.fromkeys(keys[row] for row in row_students):
        student = index.students[key]
        students.append(replace(student, section=separate_listed_sections(student.section, sections)))
    return students, keys


class _StudentIndex:
    """The students found so far, by key and by each identifier."""

    def __init__(self) -> None:
        self.students: dict[str, FileStudent] = {}
        self._first_rows: dict[str, int] = {}
        self._keys_by_identifier: dict[tuple[str, str], list[str]] = {}
        self._unique_keys = UniqueNames(longest_stem=MOST_KEY_CHARACTERS - 10)

    def find_or_add(self, row: int, row_student: RowStudent) -> str:
        student = row_student.student
        candidates = self._keys_by_identifier.get((row_student.kind, squeeze(student.key)), [])
        fitting = [key for key in candidates[:_MOST_SHARING_A_KEY] if self._has_same_name(key, student)]
        if len(fitting) != 1:
            return self.add(row, student)
        self._merge(fitting[0], row, student)
        return fitting[0]

    def add(self, row: int, student: FileStudent) -> str:
        key = self._unique_keys.take(student.key)
        self.students[key] = replace(student, key=key)
        self._first_rows[key] = row
        identifiers = student.identifiers or {"name": squeeze(student.key)}
        for kind, value in identifiers.items():
            self._keys_by_identifier.setdefault((kind, value), []).append(key)
        return key

    def _has_same_name(self, key: str, other: FileStudent) -> bool:
        known = self.students[key]
        return known.name == other.name or names_agree(known.name, other.name)

    def _merge(self, key: str, row: int, other: FileStudent) -> None:
        """The later row fills in what the earlier ones left empty."""
        known = self.students[key]
        for kind, value in other.identifiers.items():
            if known.identifiers.get(kind, value) != value:
                first, second = sorted((self._first_rows[key], row))
                raise SharedKeyError(
                    gettext(
                        "rows {first} and {second}: {key} stands for two students, {one} and {other}. "
                        "Choose a column that tells them apart."
                    ).format(
                        first=first,
                        second=second,
                        key=excerpt(other.key),
                        one=excerpt(getattr(known, kind)),
                        other=excerpt(getattr(other, kind)),
                    )
                )
        filled = {field: value for field, value in asdict(known).items() if value}
        filled["section"] = join_sections([known.section, other.section])[:MOST_KEY_CHARACTERS]
        self.students[key] = replace(other, **filled)

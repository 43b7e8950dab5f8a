"""Reading the teacher's own gradebook export: its students, and the columns that take a grade."""

import codecs
import re
from dataclasses import dataclass
from decimal import Decimal

from grader.errors import InputError
from grader.formats import languages
from grader.formats.amounts import read_amount
from grader.formats.archive import is_archive
from grader.formats.columns import MOST_TITLE_ROWS, Heading, headings_of, rows_below
from grader.formats.gradebooks.csv_writer import LmsCsvWriter
from grader.formats.gradebooks.scales import Display, Scale
from grader.formats.gradebooks.systems import Lms, System, detect_system
from grader.formats.students import FileStudent, StudentColumns, is_summary
from grader.formats.table import SheetRow, find_delimiter, read_rows, without_formula_guard
from grader.formats.text import decode
from grader.translation import gettext

NOT_ASSIGNED = "N/A"  # Canvas ignores a grade for such a student.
_NO_GRADE = f"-?|{NOT_ASSIGNED}|needs ?grading.*|in ?progress.*"
_NOT_A_LETTER = r"ex|exempt|excluded|error|[-\d.,]+ ?%?"
_MOODLES_GRADE_HEADING = re.compile(rf"\((real|{languages.REAL})\)", re.I)
# Moodle does not double a quotation mark that follows a backslash.
_MOODLES_BARE_QUOTE = re.compile(r'\\"(?=[^",;\t\n]|"[,;\t\n])')


@dataclass(frozen=True)
class GradeColumn:
    index: int
    heading: str
    title: str
    quiz_title: str  # "Plants", where the title is "Quiz: Plants". Empty for any other column.
    points: Decimal | None
    display: Display
    graded: int  # How many students have something there already.
    highest: Decimal  # Of those grades.
    scale: Scale | None  # None where only the teacher can tell the maximum, or the letters.


@dataclass(frozen=True)
class GradebookExport:
    system: System
    header: SheetRow
    points_row: SheetRow | None
    rows: list[SheetRow]  # One for each student.
    students: tuple[FileStudent, ...]
    columns: tuple[GradeColumn, ...]  # Those that take a grade.
    decimal_mark: str
    writer: LmsCsvWriter  # Saves a file with this one's delimiter and byte-order mark.

    def column(self, index: int) -> GradeColumn:
        for column in self.columns:
            if column.index == index:
                return column
        raise InputError(
            gettext("column {number} of this gradebook does not take grades. Choose another.").format(
                number=index + 1
            )
        )


def read_gradebook(data: bytes) -> GradebookExport:
    if is_archive(data):
        raise InputError(
            gettext(
                "an LMS takes grades back as text, not as a workbook. "
                "Export the gradebook again as CSV (in Moodle, “Plain text file”)."
            )
        )
    text = decode(data)
    if _MOODLES_GRADE_HEADING.search(text.partition("\n")[0]):
        text = _MOODLES_BARE_QUOTE.sub(r'\\""', text)
    all_rows = list(read_rows(text.encode("utf-8-sig")))
    system, header = _find_header(all_rows)
    below = rows_below(header, all_rows)
    if system.lms is Lms.MOODLE:
        below = [SheetRow(row.number, list(map(without_formula_guard, row.cells))) for row in below]
    rows, students = _students(system, header, below)
    _check_widths(header, rows)
    points_row = _find_points_row(below)
    columns = _grade_columns(system, header, points_row, rows)
    decimal_mark = _decimal_mark(below, columns)
    writer = LmsCsvWriter(system.lms, find_delimiter(text), _encoding_to_write(data))
    return GradebookExport(system, header, points_row, rows, students, columns, decimal_mark, writer)


def is_grade(cell: str) -> bool:
    return not re.fullmatch(_NO_GRADE, cell, re.I)


def moodles_column(title: str, kind: str, header: SheetRow) -> int | None:
    """The one headed as "Plants (Feedback)" is. `kind` is a pattern for the word in brackets."""
    for index, heading in enumerate(headings_of(header)):
        if re.fullmatch(rf"{re.escape(title)} \(({kind})\)", heading.text, re.I):
            return index
    return None


def _find_header(rows: list[SheetRow]) -> tuple[System, SheetRow]:
    for row in rows[:MOST_TITLE_ROWS]:
        if system := detect_system(row):
            return system, row
    raise InputError(
        gettext(
            "the headings are not those of a gradebook from Canvas, Moodle, Blackboard or Brightspace. "
            "Export the gradebook in English, and upload it as it comes. "
            "Moodle's can also be in Spanish, French, German, Portuguese, Italian or Dutch."
        )
    )


def _find_points_row(rows: list[SheetRow]) -> SheetRow | None:
    for row in rows:
        if Heading.of(row.at(0)).match("pointspossible"):
            return row
    return None


def _students(
    system: System, header: SheetRow, below: list[SheetRow]
) -> tuple[list[SheetRow], tuple[FileStudent, ...]]:
    reader = StudentColumns(header, below, system.roles(header, below))
    rows = []
    students = []
    for row in system.student_rows(below):
        if is_summary(row):
            continue
        if row_student := reader.read(row):
            rows.append(row)
            students.append(row_student.student)
    if not rows:
        raise InputError(
            gettext("there are no students below the headings in row {row}.").format(row=header.number)
        )
    return rows, tuple(students)


def _check_widths(header: SheetRow, rows: list[SheetRow]) -> None:
    for row in rows:
        if row.is_wider_than(header):
            raise InputError(
                gettext(
                    "row {row}: there are more cells than headings, so a grade could land in the wrong "
                    "column. Export the gradebook again."
                ).format(row=row.number)
            )


def _grade_columns(
    system: System, header: SheetRow, points_row: SheetRow | None, rows: list[SheetRow]
) -> tuple[GradeColumn, ...]:
    columns = []
    for index, heading in enumerate(headings_of(header)):
        match = heading.match(system.grade_heading)
        if not match or Heading.of(match["title"]).match(system.computed_title):
            continue
        title = match["title"]
        quiz = re.fullmatch(f"({system.quiz}) ?: ?(?P<title>.+)", title, re.I)
        quiz_title = quiz["title"] if quiz else ""
        stated = match.groupdict(default="")
        grades = [row.at(index) for row in rows if is_grade(row.at(index))]
        if system.lms is Lms.MOODLE:
            points = _moodles_maximum(index, moodles_column(title, system.percentage, header), rows)
        elif points_row:
            points = read_amount(points_row.at(index))
        else:
            points = read_amount(stated.get("points", ""))
        display = _display(system, stated.get("display", ""), grades)
        highest = max((read_amount(grade) or Decimal(0) for grade in grades), default=Decimal(0))
        scale = _scale(system, display, points, grades)
        columns.append(
            GradeColumn(index, heading.text, title, quiz_title, points, display, len(grades), highest, scale)
        )
    if not columns:
        raise _no_grade_column(system, header)
    return tuple(columns)


def _no_grade_column(system: System, header: SheetRow) -> InputError:
    if system.lms is Lms.MOODLE:
        message = gettext(
            "row {row}: this {system} gradebook has no column that takes points. "
            "Add the assignment in {system}, then export again, with grades shown as Real."
        )
    else:
        message = gettext(
            "row {row}: this {system} gradebook has no column that takes points. "
            "Add the assignment in {system}, then export again."
        )
    return InputError(message.format(row=header.number, system=system.name))


def _moodles_maximum(real: int, percentage: int | None, rows: list[SheetRow]) -> Decimal | None:
    """The export does not state it. A grade that is also shown as 100% does."""
    maxima = set()
    for row in rows:
        if read_amount(row.at(percentage).rstrip("% ")) == 100:
            maxima.add(read_amount(row.at(real)))
    return maxima.pop() if len(maxima) == 1 else None


def _display(system: System, stated: str, grades: list[str]) -> Display:
    if stated.casefold() == "percentage":
        return Display.PERCENTAGE
    if stated:  # Any other name is that of a list of letters. The last two take numbers as well.
        is_numeric = stated.casefold() in ("score", "points", "text", "complete/incomplete")
        return Display.POINTS if is_numeric else Display.LETTER
    if all(re.fullmatch(_NOT_A_LETTER, grade, re.I) for grade in grades):
        return Display.POINTS
    # Canvas turns a percentage into the column's letter by itself.
    return Display.PERCENTAGE if system.lms is Lms.CANVAS else Display.LETTER


def _scale(system: System, display: Display, points: Decimal | None, grades: list[str]) -> Scale | None:
    if display is Display.PERCENTAGE:
        return Scale(percent_sign=system.lms is Lms.CANVAS or any("%" in grade for grade in grades))
    if display is Display.POINTS and points and points > 0:
        return Scale(points)
    return None


def _decimal_mark(rows: list[SheetRow], columns: tuple[GradeColumn, ...]) -> str:
    """The one that the file's other grades have."""
    for row in rows:
        for column in columns:
            if match := re.fullmatch(r"\d+([.,])\d\d?%?", row.at(column.index)):
                return match[1]
    return "."


def _encoding_to_write(data: bytes) -> str:
    """Always Unicode, since a comment can hold any character."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"

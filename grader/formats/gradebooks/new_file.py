"""A new file of grades, in the shape that each LMS's gradebook imports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.formats.amounts import rounded
from grader.formats.gradebooks.csv_writer import GradeRow, LmsCsvWriter
from grader.formats.gradebooks.scales import Scale
from grader.formats.gradebooks.systems import (
    BLACKBOARD_COMMENTS,
    BLACKBOARD_TEXT_FORMAT,
    CANVAS_COMPUTED,
    SYSTEMS,
    Lms,
    StudentGrade,
)
from grader.formats.students import FileStudent
from grader.formats.table import looks_like_formula

_MOODLE_KEYS = {"email": "Email address", "id": "ID number", "username": "Username"}
_BRIGHTSPACE_KEYS = {"id": "OrgDefinedId", "username": "Username"}


@dataclass(frozen=True)
class NewGradeFile:
    data: bytes  # CSV in UTF-8.
    comments: bytes  # A second file, where the comments cannot go with the grades.
    written: tuple[FileStudent, ...]
    without_identifier: tuple[FileStudent, ...]  # Graded, but left out: the LMS could not tell who they are.
    without_grade: tuple[FileStudent, ...]  # Left out, so that nothing is blanked.


@dataclass(frozen=True)
class _NewColumn:
    lms: Lms
    title: str
    scale: Scale
    id: str

    def grade(self, mark: StudentGrade) -> str:
        return SYSTEMS[self.lms].grade(mark, self.scale)


def write_new_file(
    lms: Lms, title: str, scale: Scale, marks: Sequence[StudentGrade], column_id: str = ""
) -> NewGradeFile:
    """Writes the grades as a file for that LMS to import.

    `column_id` is the number that Canvas and Blackboard put in an existing column's heading.
    """
    column = _NewColumn(lms, " ".join(title.split()), scale, column_id)
    graded = []
    without_grade = []
    for mark in marks:
        if column.grade(mark):
            graded.append(mark)
        else:
            without_grade.append(mark.student)

    keys = [_moodle_key(graded)] if lms is Lms.MOODLE else SYSTEMS[lms].needs
    identified = []
    without_identifier = []
    for mark in graded:
        if any(getattr(mark.student, key) for key in keys):
            identified.append(mark)
        else:
            without_identifier.append(mark.student)

    data, comments = _WRITERS[lms](column, identified)
    written = tuple(mark.student for mark in identified)
    return NewGradeFile(data, comments, written, tuple(without_identifier), tuple(without_grade))


def _display_text(text: str) -> str:
    """A name or section, which students type and no LMS stores from this file, must not be a formula."""
    return f"'{text}" if looks_like_formula(text) else text


def _canvas(column: _NewColumn, marks: list[StudentGrade]) -> tuple[bytes, bytes]:
    # Canvas silently drops a column whose title has "Final Score" or the like in it.
    title = re.sub(CANVAS_COMPUTED, lambda words: words[0].replace(" ", "-"), column.title, flags=re.I)
    heading = f"{title} ({column.id})" if column.id else title
    top_rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
        ["Points Possible", "", "", "", "", str(rounded(column.scale.maximum))],
    ]
    rows = []
    for mark in marks:
        student = mark.student
        name = _display_text(student.name or student.key)
        identifiers = [student.lms_id, student.id, student.username]
        rows.append(GradeRow([name, *identifiers, _display_text(student.section), column.grade(mark)], []))
    return LmsCsvWriter(column.lms).files(top_rows, [], rows)


def _moodle(column: _NewColumn, marks: list[StudentGrade]) -> tuple[bytes, bytes]:
    key = _moodle_key(marks)
    rows = []
    for mark in marks:
        comment = [mark.feedback] if mark.feedback else []
        rows.append(GradeRow([getattr(mark.student, key), column.grade(mark)], comment))
    headings = [_MOODLE_KEYS[key], column.title]
    return LmsCsvWriter(column.lms).files([headings], [f"{column.title} (Feedback)"], rows)


def _moodle_key(marks: list[StudentGrade]) -> str:
    """Moodle goes by one column, so take the one that most students have."""
    counts = {}
    for key in SYSTEMS[Lms.MOODLE].needs:
        counts[key] = len([mark for mark in marks if getattr(mark.student, key)])
    return max(counts, key=lambda key: counts[key])


def _blackboard(column: _NewColumn, marks: list[StudentGrade]) -> tuple[bytes, bytes]:
    heading = f"{column.title} [Total Pts: {rounded(column.scale.maximum)} Score] |{column.id}"
    rows = []
    for mark in marks:
        names = map(_display_text, _last_and_first(mark.student.name))
        comment = ["", "", mark.feedback, BLACKBOARD_TEXT_FORMAT] if mark.feedback else []
        rows.append(GradeRow([*names, mark.student.username, column.grade(mark)], comment))
    headings = ["Last Name", "First Name", "Username", heading]
    return LmsCsvWriter(column.lms).files([headings], BLACKBOARD_COMMENTS, rows)


def _last_and_first(name: str) -> tuple[str, str]:
    """Only for the teacher to read: Blackboard goes by the username."""
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return last.strip(), first.strip()


def _brightspace(column: _NewColumn, marks: list[StudentGrade]) -> tuple[bytes, bytes]:
    usernames = [mark.student.username for mark in marks]
    if all(usernames):
        keys = ["username"]
    elif any(usernames):
        keys = ["id", "username"]
    else:
        keys = ["id"]
    headings = [_BRIGHTSPACE_KEYS[key] for key in keys]
    headings += [f"{column.title} Points Grade", "End-of-Line Indicator"]
    rows = []
    for mark in marks:
        identifiers = [getattr(mark.student, key) for key in keys]
        rows.append(GradeRow([*identifiers, column.grade(mark), "#"], []))
    return LmsCsvWriter(column.lms).files([headings], [], rows)


_WRITERS = {
    Lms.CANVAS: _canvas,
    Lms.MOODLE: _moodle,
    Lms.BLACKBOARD: _blackboard,
    Lms.BRIGHTSPACE: _brightspace,
}

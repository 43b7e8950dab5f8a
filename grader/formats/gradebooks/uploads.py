"""A new file of grades, in the shape that each LMS's gradebook imports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.formats.amounts import rounded
from grader.formats.gradebooks.scales import Scale
from grader.formats.gradebooks.systems import (
    BLACKBOARD_COMMENTS,
    BLACKBOARD_TEXT_FORMAT,
    CANVAS_COMPUTED,
    SYSTEMS,
    Lms,
    Mark,
)
from grader.formats.gradebooks.writing import Line, Writer
from grader.formats.students import Student

_MOODLE_KEYS = {"email": "Email address", "id": "ID number", "username": "Username"}
_BRIGHTSPACE_KEYS = {"id": "OrgDefinedId", "username": "Username"}


@dataclass(frozen=True)
class Upload:
    data: bytes  # CSV in UTF-8.
    comments: bytes  # A second file, where the comments cannot go with the grades.
    written: tuple[Student, ...]
    without_identifier: tuple[Student, ...]  # Graded, but left out: the LMS could not tell who they are.
    without_grade: tuple[Student, ...]  # Left out, so that nothing is blanked.


@dataclass(frozen=True)
class _Column:
    lms: Lms
    title: str
    scale: Scale
    id: str

    def grade(self, mark: Mark) -> str:
        return SYSTEMS[self.lms].grade(mark, self.scale)


def write_upload(lms: Lms, title: str, scale: Scale, marks: Sequence[Mark], column_id: str = "") -> Upload:
    """`column_id` is the number that Canvas and Blackboard put in an existing column's heading."""
    column = _Column(lms, " ".join(title.split()), scale, column_id)
    graded = [mark for mark in marks if column.grade(mark)]
    keys = [_moodle_key(graded)] if lms is Lms.MOODLE else SYSTEMS[lms].needs
    known = [mark for mark in graded if _has_any(mark.student, keys)]
    data, comments = _WRITERS[lms](column, known)
    return Upload(
        data,
        comments,
        written=tuple(mark.student for mark in known),
        without_identifier=tuple(mark.student for mark in graded if not _has_any(mark.student, keys)),
        without_grade=tuple(mark.student for mark in marks if not column.grade(mark)),
    )


def _has_any(student: Student, keys: Sequence[str]) -> bool:
    return any(getattr(student, key) for key in keys)


def _for_reading(text: str) -> str:
    """A name or section, which students type and no LMS stores from this file, must not be a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _canvas(column: _Column, marks: list[Mark]) -> tuple[bytes, bytes]:
    # Canvas silently drops a column whose title has "Final Score" or the like in it.
    title = re.sub(CANVAS_COMPUTED, lambda words: words[0].replace(" ", "-"), column.title, flags=re.I)
    heading = f"{title} ({column.id})" if column.id else title
    top_rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
        ["Points Possible", "", "", "", "", str(rounded(column.scale.maximum))],
    ]
    lines = []
    for mark in marks:
        student = mark.student
        name = _for_reading(student.name or student.key)
        identifiers = [student.lms_id, student.id, student.username]
        lines.append(Line([name, *identifiers, _for_reading(student.section), column.grade(mark)], []))
    return Writer(column.lms).files(top_rows, [], lines)


def _moodle(column: _Column, marks: list[Mark]) -> tuple[bytes, bytes]:
    key = _moodle_key(marks)
    lines = []
    for mark in marks:
        comment = [mark.feedback] if mark.feedback else []
        lines.append(Line([getattr(mark.student, key), column.grade(mark)], comment))
    headings = [_MOODLE_KEYS[key], column.title]
    return Writer(column.lms).files([headings], [f"{column.title} (Feedback)"], lines)


def _moodle_key(marks: list[Mark]) -> str:
    """Moodle goes by one column, so take the one that most students have."""
    return max(
        SYSTEMS[Lms.MOODLE].needs, key=lambda key: sum(_has_any(mark.student, [key]) for mark in marks)
    )


def _blackboard(column: _Column, marks: list[Mark]) -> tuple[bytes, bytes]:
    heading = f"{column.title} [Total Pts: {rounded(column.scale.maximum)} Score] |{column.id}"
    lines = []
    for mark in marks:
        names = map(_for_reading, _last_and_first(mark.student.name))
        comment = ["", "", mark.feedback, BLACKBOARD_TEXT_FORMAT] if mark.feedback else []
        lines.append(Line([*names, mark.student.username, column.grade(mark)], comment))
    headings = ["Last Name", "First Name", "Username", heading]
    return Writer(column.lms).files([headings], BLACKBOARD_COMMENTS, lines)


def _last_and_first(name: str) -> tuple[str, str]:
    """Only for the teacher to read: Blackboard goes by the username."""
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return last.strip(), first.strip()


def _brightspace(column: _Column, marks: list[Mark]) -> tuple[bytes, bytes]:
    keys = ["username"]
    if not all(mark.student.username for mark in marks):
        keys = ["id", "username"] if any(mark.student.username for mark in marks) else ["id"]
    headings = [_BRIGHTSPACE_KEYS[key] for key in keys]
    headings += [f"{column.title} Points Grade", "End-of-Line Indicator"]
    lines = []
    for mark in marks:
        identifiers = [getattr(mark.student, key) for key in keys]
        lines.append(Line([*identifiers, column.grade(mark), "#"], []))
    return Writer(column.lms).files([headings], [], lines)


_WRITERS = {
    Lms.CANVAS: _canvas,
    Lms.MOODLE: _moodle,
    Lms.BLACKBOARD: _blackboard,
    Lms.BRIGHTSPACE: _brightspace,
}

"""What each LMS's gradebook looks like and needs, as data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from grader.formats.columns import (
    NAME_ROLES,
    STUDENT_RULES,
    ColumnRole,
    Heading,
    Rules,
    has_all,
    headings_of,
    with_name_in_parts,
)
from grader.formats.gradebooks.scales import Scale
from grader.formats.languages import LANGUAGES, Language
from grader.formats.students import FileStudent
from grader.formats.table import SheetRow
from grader.translation import gettext_noop


class Lms(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"


@dataclass(frozen=True)
class StudentGrade:
    student: FileStudent
    total: Decimal | None  # None leaves whatever the LMS has.
    out_of: Decimal  # Of the questions that this student was given.
    excused: bool = False
    feedback: str = ""


@dataclass(frozen=True)
class System:
    lms: Lms
    name: str
    needs: tuple[str, ...]  # Fields of `FileStudent`, best first. Any one will do.
    needs_in_words: str  # In English. A page translates it.
    signature: tuple[str, ...]  # The headings of its export, as patterns for `Heading.match`.
    grade_heading: str  # With the group `title`, and `points` and `display` where the heading gives them.
    identifying: str  # The headings that go back with the grades.
    computed_title: str = "(?!)"  # Columns that the LMS works out itself.
    rules: Rules = field(default_factory=dict)
    not_a_student: str = "(?!)"  # A cell that marks such a row.
    test_login: str = "(?!)"  # That of the LMS's own test student, whose name is translated.
    excused: str = ""  # How an upload says so, if it can.
    # Patterns for Moodle's words in "Quiz: Plants (Percentage)" and "Quiz: Plants (Feedback)":
    quiz: str = "quiz"
    percentage: str = "percentage"
    feedback: str = "feedback"

    def grade(self, mark: StudentGrade, scale: Scale, decimal_mark: str = ".") -> str:
        """Empty for a student who must be left out of the file."""
        if mark.excused:
            return self.excused
        if mark.total is None or not mark.out_of:
            return ""
        return scale.spell(mark.total, mark.out_of, decimal_mark)

    def roles(self, header: SheetRow, rows: Sequence[SheetRow]) -> tuple[ColumnRole, ...]:
        roles = [heading.role(self.rules, STUDENT_RULES) for heading in headings_of(header)]
        return tuple(with_name_in_parts(roles, rows))

    def student_rows(self, rows: Sequence[SheetRow]) -> list[SheetRow]:
        """The test student comes last. Where others have logins of that kind too, they are the school's."""
        students = [row for row in rows if not Heading.of(row.at(0)).match(self.not_a_student)]
        test_login = re.compile(self.test_login)
        with_test_login = [row for row in students if any(map(test_login.fullmatch, row.cells))]
        if with_test_login == students[-1:]:
            return students[:-1]
        return students


CANVAS_COMPUTED = "(current|final) (score|points|grade)|override (score|grade|status)"
BLACKBOARD_COMMENTS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
BLACKBOARD_TEXT_FORMAT = "SMART_TEXT"
_MOODLES_KEYS = (ColumnRole.ID, ColumnRole.USERNAME, ColumnRole.EMAIL)

_SYSTEMS = (
    System(
        Lms.CANVAS,
        "Canvas",
        needs=("lms_id", "id", "username"),
        needs_in_words=gettext_noop("a Canvas ID, an SIS ID or a login ID"),
        signature=("student|lastname", "id", "section", r"sisloginid|(current|final)score|.* \(\d+\)"),
        grade_heading=r"(?P<title>.+) \(\d+\)",
        identifying="student|(last|first)name|id|sis(user|login)id|integrationid|rootaccount|section",
        computed_title=f".*({CANVAS_COMPUTED}).*",
        rules={ColumnRole.NAME: "student", ColumnRole.LMS_ID: "id"},
        not_a_student="points possible|student, test|test student",
        test_login="[0-9a-f]{40}",
        excused="EX",
    ),
    System(
        Lms.MOODLE,
        "Moodle",
        needs=("email", "id", "username"),
        needs_in_words=gettext_noop("an e-mail address, an ID number or a username"),
        signature=(r"lastdownloadedfromthiscourse|.* \(real\)",),
        grade_heading=r"(?P<title>.+) \(real\)",
        # By the time of the download, Moodle refuses to replace a grade that was entered since.
        identifying="(first|last|sur|full|user)name|idnumber|email(address)?|lastdownloadedfromthiscourse",
        computed_title="(.* )?total",
    ),
    System(
        Lms.BLACKBOARD,
        "Blackboard",
        needs=("username",),
        needs_in_words=gettext_noop("a username"),
        signature=("username", r".*\[total pts:.*|lastaccess"),
        grade_heading=r"(?P<title>.+?) ?\[total pts: (?P<points>[\d.,]+)(?: (?P<display>[^]]+))?\] ?\|\d+",
        identifying="(last|first|user)name|studentid",
        computed_title="(weighted )?total|overall grade",
    ),
    System(
        Lms.BRIGHTSPACE,
        "Brightspace",
        needs=("username", "id"),
        needs_in_words=gettext_noop("a username or an Org Defined ID"),
        signature=("endoflineindicator",),
        grade_heading=r"(?P<title>.+) points grade(?: <\w+ maxpoints:(?P<points>[\d.,]+).*>| <.*>)?",
        identifying="orgdefinedid|username|endoflineindicator",
    ),
)
SYSTEMS = {system.lms: system for system in _SYSTEMS}


def _moodle_in(language: Language) -> System:
    """Canvas needs nothing like it, since it heads its gradebook in English for everyone."""
    english = SYSTEMS[Lms.MOODLE]
    # A teacher's own table can have "Test 1 (Punkte)" too, but hardly "Test: Pflanzen (Punkte)".
    moodles_own_column = rf"(.+:.+|{language.total}) \(({language.real})\)"
    students_columns = [STUDENT_RULES[role] for role in (*_MOODLES_KEYS, *NAME_ROLES)]
    return replace(
        english,
        signature=(
            f"{language.last_downloaded}|{moodles_own_column}",
            f"{language.last_downloaded}|{language.last_name}",
        ),
        grade_heading=rf"(?P<title>.+) \(({language.real})\)",
        identifying="|".join([english.identifying, language.last_downloaded, *students_columns]),
        computed_title=language.total,
        quiz=language.quiz,
        percentage=language.percentage,
        feedback=language.feedback,
    )


# English comes after the translations, since "(Real)" is Spanish and Portuguese too.
_IN_DETECTION_ORDER = (*map(_moodle_in, LANGUAGES), *_SYSTEMS)


def detect_system(header: SheetRow) -> System | None:
    headings = headings_of(header)
    for system in _IN_DETECTION_ORDER:
        if has_all(headings, system.signature):
            return system
    return None

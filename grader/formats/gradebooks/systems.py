"""What each LMS's gradebook looks like and needs, as data."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from grader.formats.columns import STUDENT_RULES, ColumnRole, Heading, Rules, has_all, headings_of
from grader.formats.gradebooks.scales import Scale
from grader.formats.students import FileStudent
from grader.formats.table import SheetRow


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
    needs_in_words: str
    signature: tuple[str, ...]  # The headings of its export, as patterns for `Heading.match`.
    grade_heading: str  # With the group `title`, and `points` and `display` where the heading gives them.
    identifying: str  # The headings that go back with the grades.
    computed_title: str = "(?!)"  # Columns that the LMS works out itself.
    rules: Rules = field(default_factory=dict)
    not_a_student: str = "(?!)"  # A cell that marks such a row.
    excused: str = ""  # How an upload says so, if it can.

    def grade(self, mark: StudentGrade, scale: Scale, decimal_mark: str = ".") -> str:
        """Empty for a student who must be left out of the file."""
        if mark.excused:
            return self.excused
        if mark.total is None or not mark.out_of:
            return ""
        return scale.spell(mark.total, mark.out_of, decimal_mark)

    def roles(self, header: SheetRow) -> tuple[ColumnRole, ...]:
        return tuple(heading.role(self.rules, STUDENT_RULES) for heading in headings_of(header))

    def is_student(self, row: SheetRow) -> bool:
        return not Heading.of(row.at(0)).match(self.not_a_student)


CANVAS_COMPUTED = "(current|final) (score|points|grade)|override (score|grade|status)"
BLACKBOARD_COMMENTS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
BLACKBOARD_TEXT_FORMAT = "SMART_TEXT"

_SYSTEMS = (
    System(
        Lms.CANVAS,
        "Canvas",
        needs=("lms_id", "id", "username"),
        needs_in_words="a Canvas ID, an SIS ID or a login ID",
        signature=("student|lastname", "id", "section", r"sisloginid|(current|final)score|.* \(\d+\)"),
        grade_heading=r"(?P<title>.+) \(\d+\)",
        identifying="student|(last|first)name|id|sis(user|login)id|integrationid|rootaccount|section",
        computed_title=f".*({CANVAS_COMPUTED}).*",
        rules={ColumnRole.NAME: "student", ColumnRole.LMS_ID: "id"},
        not_a_student="points possible|student, test|test student",
        excused="EX",
    ),
    System(
        Lms.MOODLE,
        "Moodle",
        needs=("email", "id", "username"),
        needs_in_words="an e-mail address, an ID number or a username",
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
        needs_in_words="a username",
        signature=("username", r".*\[total pts:.*|lastaccess"),
        grade_heading=r"(?P<title>.+?) ?\[total pts: (?P<points>[\d.,]+)(?: (?P<display>[^]]+))?\] ?\|\d+",
        identifying="(last|first|user)name|studentid",
        computed_title="(weighted )?total|overall grade",
    ),
    System(
        Lms.BRIGHTSPACE,
        "Brightspace",
        needs=("username", "id"),
        needs_in_words="a username or an Org Defined ID",
        signature=("endoflineindicator",),
        grade_heading=r"(?P<title>.+) points grade(?: <\w+ maxpoints:(?P<points>[\d.,]+).*>| <.*>)?",
        identifying="orgdefinedid|username|endoflineindicator",
    ),
)
SYSTEMS = {system.lms: system for system in _SYSTEMS}


def detect_system(header: SheetRow) -> System | None:
    headings = headings_of(header)
    for system in _SYSTEMS:
        if has_all(headings, system.signature):
            return system
    return None

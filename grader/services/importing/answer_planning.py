"""Matching a file of answers to an assignment's students and questions. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.responses import Ambiguity, FileAnswer, FileContents, Options, parse_response_file
from grader.formats.responses.earlier_marking import with_earlier_marking
from grader.formats.responses.other_questions import other_questions
from grader.models import Assignment, Item, Response, Student, Submission, User
from grader.services.importing import students
from grader.services.importing.attempt_order import set_aside
from grader.services.importing.plan import Plan
from grader.services.importing.questions import FileQuestion, QuestionMatcher
from grader.services.importing.remembered_choices import Remembered
from grader.services.importing.students import PlacedRow, StudentMatches
from grader.services.reports.external_points import commonest
from grader.text import excerpt


@dataclass(frozen=True)
class Choices:
    """What the teacher settled on the check page. The rest is as it was understood."""

    students: Mapping[str, str] = field(default_factory=dict)  # By a query's key.
    questions: Mapping[str, str] = field(default_factory=dict)  # By the file's text.
    keeps_points: Mapping[str, bool] = field(default_factory=dict)
    takes_older: bool = False  # Even where a student's later attempt is stored, or another was chosen.
    takes_key: bool = True  # The file's answer key, as the scheme of each new question.


@dataclass
class AnswersImport:
    assignment: Assignment
    options: Options
    student_matches: StudentMatches
    whole_file: FileContents  # With every row, whoever it is given to.
    file: FileContents  # With one attempt for each student as placed.
    students: dict[str, Student]  # By the key that the file's answers have.
    remembered: Remembered  # The choices made at earlier uploads.
    set_aside: set[str] = field(default_factory=set)  # Fingerprints of rows that a teacher chose against.
    earlier_items_by_text: dict[str, Item] = field(default_factory=dict)  # By the file's text.
    ambiguity: Ambiguity | None = None
    file_questions: list[FileQuestion] = field(default_factory=list)

    # Filled in by `answer_changes.compare_with_stored`:
    answers: list[FileAnswer] = field(default_factory=list)  # Those to store.
    outranked: set[str] = field(default_factory=set)  # Keys of students for whom the file is out of date.
    moves: list[tuple[Submission, PlacedRow]] = field(default_factory=list)  # Stored rows that change hands.
    withdrawn: list[Response] = field(default_factory=list)  # Of an attempt that another now replaces.
    plan: Plan = field(default_factory=Plan)

    @property
    def items(self) -> dict[str, Item]:
        """The file's questions that the assignment has already, by their text."""
        return {
            file_question.in_file.text: file_question.item
            for file_question in self.file_questions
            if file_question.item
        }

    @property
    def texts_to_grade(self) -> set[str]:
        """The texts of the file's questions that are to be graded."""
        return {
            file_question.in_file.text for file_question in self.file_questions if file_question.is_graded
        }

    @property
    def auto_points(self) -> Decimal:
        shares = other_questions(self.file, self.texts_to_grade).shares
        return commonest(share.possible for share in shares.values())

    @property
    def total(self) -> Decimal | None:
        """What most students' questions add up to. None while a scheme has yet to give one its points."""
        points = {
            file_question.in_file.text: file_question.points
            for file_question in self.file_questions
            if file_question.is_graded
        }
        if not all(points.values()):
            return None
        if self.file.is_homemade:
            return sum(filter(None, points.values()), self.auto_points)
        sums: dict[str, Decimal] = defaultdict(Decimal)
        for answer in self.file.answers:
            sums[answer.student] += points.get(answer.question) or 0
        return commonest(sums.values()) + self.auto_points

    def check_settled(self) -> None:
        if self.ambiguity:
            raise InputError(self.ambiguity.message)
        for file_question in self.file_questions:
            if not file_question.choice:
                raise InputError(
                    gettext("say which question {question} is.").format(
                        question=excerpt(file_question.in_file.text)
                    )
                )
        if not self.texts_to_grade:
            raise InputError(gettext("no question is chosen to be graded."))
        self.student_matches.check_settled()


def match(
    assignment: Assignment,
    data: bytes,
    options: Options,
    file: FileContents,
    choices: Choices,
    user: User | None,
) -> AnswersImport:
    """Matches the file's students and questions to stored ones. `file` is `data` parsed with `options`."""
    remembered = Remembered.of(assignment)
    student_matches = students.place(
        assignment, file.students, choices.students, file.submissions, remembered.left_out
    )
    file = with_earlier_marking(file, remembered.auto_marking)
    planned = AnswersImport(
        assignment=assignment,
        options=options,
        student_matches=student_matches,
        whole_file=file,
        file=file,
        students={row.listed.key: row.student for row in student_matches.rows if row.student},
        remembered=remembered,
    )
    if not choices.takes_older:
        planned.set_aside = _rows_set_aside(assignment, student_matches)
    if planned.set_aside or _is_regrouped(student_matches):
        _read_regrouped(planned, data)

    matcher = QuestionMatcher(assignment, user, remembered)
    planned.file_questions = matcher.match(
        planned.file, planned.students, choices.questions, choices.keeps_points
    )
    planned.earlier_items_by_text = _earlier_items_by_text(planned)
    may_take_key = choices.takes_key and (user is None or user.can_author)
    for file_question in planned.file_questions:
        file_question.takes_key = may_take_key and file_question.has_key
    return planned


def _rows_set_aside(assignment: Assignment, student_matches: StudentMatches) -> set[str]:
    stored = set_aside(assignment)
    fingerprints = set()
    for row in student_matches.rows:
        if row.student and (row.student.pk, row.fingerprint) in stored:
            fingerprints.add(row.fingerprint)
    return fingerprints


def _earlier_items_by_text(planned: AnswersImport) -> dict[str, Item]:
    """A written question from an earlier upload is not auto-marked just because this one leaves it out."""
    items = {item.question_id: item for item in planned.assignment.items.all()}
    items_by_text = {}
    for file_question in planned.file_questions:
        for question in file_question.candidates:
            if question.pk in items and not file_question.is_reworded:
                items_by_text[file_question.in_file.text] = items[question.pk]
    return items_by_text


def _is_regrouped(student_matches: StudentMatches) -> bool:
    """Whether a student of the file has rows of several owners, or an owner has rows of several."""
    owners_by_key = defaultdict(set)
    keys_by_owner = defaultdict(set)
    for row in student_matches.rows:
        owner = row.student.key if row.student else None
        owners_by_key[row.listed.key].add(owner)
        if owner:
            keys_by_owner[owner].add(row.listed.key)
    if any(len(owners) > 1 for owners in owners_by_key.values()):
        return True
    return any(len(keys) > 1 for keys in keys_by_owner.values())


def _read_regrouped(planned: AnswersImport, data: bytes) -> None:
    """Reads the file again, since which attempt counts depends on whose the rows are."""
    with_an_attempt = set()
    for row in planned.student_matches.rows:
        if row.student and row.fingerprint not in planned.set_aside:
            with_an_attempt.add(row.student.key)

    owners: dict[int, str] = {}
    by_key = {}
    for row in planned.student_matches.rows:
        if not row.student:
            continue
        if row.fingerprint in planned.set_aside and row.student.key in with_an_attempt:
            continue
        by_key[row.student.key] = row.student
        owners |= dict.fromkeys(row.submission.rows, row.student.key)

    parsed = parse_response_file(data, replace(planned.options, owners=owners))
    if parsed.ambiguity:
        planned.ambiguity = parsed.ambiguity
        planned.students = {}
    else:
        planned.file = with_earlier_marking(parsed.responses, planned.remembered.auto_marking)
        planned.students = by_key

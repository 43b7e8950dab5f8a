"""What reading a response file gives."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from grader.errors import InputError
from grader.formats.columns import ColumnRole
from grader.formats.students import FileStudent
from grader.translation import gettext


class QuestionKind(StrEnum):
    WRITTEN = "written"
    LIKELY_AUTO = "likely_auto"  # It looks auto-marked. Its answers are kept, in case the teacher disagrees.
    AUTO = "auto"  # The file says so. Only its points are kept.


@dataclass(frozen=True, slots=True)
class QuizQuestion:
    text: str  # Unique in its file. In a plain table it may be the id of a question in the bank.
    id: str = ""  # The file's own.
    points: Decimal | None = None
    kind: QuestionKind = QuestionKind.WRITTEN
    right_answer: str = ""
    has_text: bool = True  # False when a heading such as "Response 1" stands in for the text.
    reference: str = ""  # From an answer key in the file.


@dataclass(frozen=True, slots=True)
class FileAnswer:
    row: int
    student: str  # A `FileStudent.key`.
    question: str  # A `QuizQuestion.text`.
    text: str  # Empty when left blank. A question that the student was not shown has none.
    score: Decimal | None = None  # The LMS's own mark.
    submitted: str = ""  # When, as the file writes it.


@dataclass(frozen=True, slots=True)
class FileSubmission:
    """What someone handed in at one time, whether or not it is the attempt that is graded."""

    rows: tuple[int, ...]
    student: str  # A `FileStudent.key`.
    submitted: str
    answers: tuple[FileAnswer, ...]
    total: Decimal | None = None  # The LMS's.


@dataclass(frozen=True, slots=True)
class ResponseRow:
    """An answer with its student's and question's details beside it."""

    number: int
    student: str
    question: str
    answer: str
    name: str = ""
    section: str = ""
    question_id: str = ""
    points: Decimal | None = None


@dataclass(frozen=True)
class FileContents:
    """What a file of answers holds, once parsed. Nothing in it is stored yet."""

    students: tuple[FileStudent, ...] = ()  # Everyone listed, with a submission or without.
    questions: tuple[QuizQuestion, ...] = ()
    answers: tuple[FileAnswer, ...] = ()  # Of each student's chosen attempt.
    submissions: tuple[FileSubmission, ...] = ()  # Every finished attempt.
    totals: Mapping[str, Decimal] = field(default_factory=dict)  # The LMS's, for that attempt.
    without_submission: tuple[str, ...] = ()  # Keys of students with no finished attempt.
    repeat_attempts: int = 0  # Finished, but passed over for another.
    unfinished_attempts: int = 0
    row_notes: tuple[str, ...] = ()  # On rows that were left out, or whose order was guessed.
    lacks_key: bool = False  # The form marked some questions itself, and its totals do not show how.
    left_out: tuple[str, ...] = ()  # The headings of the columns that are not used.
    full_marks: Decimal | None = None  # Of the whole quiz, where the file states them.
    worked_out: str = ""  # Tells the teacher of scores that come from the totals, and not from the file.
    is_homemade: bool = False  # So an answer that it lacks is missing, and not one that a pool left out.

    @property
    def notes(self) -> tuple[str, ...]:
        """What the teacher should know, though nothing needs asking."""
        if not self.lacks_key:
            return self.row_notes
        no_key = gettext(
            "The totals do not show how the form marked each question, so every question is set to be "
            "graded here. For a multiple-choice question, give the right answer as its mark scheme."
        )
        return (*self.row_notes, no_key)

    @property
    def has_scores(self) -> bool:
        return any(answer.score is not None for answer in self.answers)

    def answers_by_question(self) -> defaultdict[str, list[FileAnswer]]:
        grouped = defaultdict(list)
        for answer in self.answers:
            grouped[answer.question].append(answer)
        return grouped

    def rescored(self, score: Callable[[FileAnswer], Decimal | None]) -> "FileContents":
        """With a new score for each answer, in every attempt."""

        def with_scores(answers: tuple[FileAnswer, ...]) -> tuple[FileAnswer, ...]:
            return tuple(replace(answer, score=score(answer)) for answer in answers)

        submissions = []
        for submission in self.submissions:
            submissions.append(replace(submission, answers=with_scores(submission.answers)))
        return replace(self, answers=with_scores(self.answers), submissions=tuple(submissions))

    def rows(self) -> list[ResponseRow]:
        """The answers to every question that the file does not mark as another type, or as worth nothing."""
        students = {student.key: student for student in self.students}
        questions = {question.text: question for question in self.questions}
        rows = []
        for answer in self.answers:
            student = students[answer.student]
            question = questions[answer.question]
            if question.kind is QuestionKind.AUTO or question.points == 0:
                continue
            row = ResponseRow(
                number=answer.row,
                student=student.key,
                question=question.text,
                answer=answer.text,
                name=student.name,
                section=student.section,
                question_id=question.id,
                points=question.points,
            )
            rows.append(row)
        return rows


class AmbiguousOption(StrEnum):
    """Each is named after the field of `Options` that settles it."""

    SHEET = "sheet"
    ROLES = "roles"
    STUDENT_COLUMN = "student_column"
    DATE_ORDER = "date_order"
    SKIP_UNNAMED = "skip_unnamed"


@dataclass(frozen=True)
class Ambiguity:
    option: AmbiguousOption
    message: str
    choices: tuple[str, ...] = ()  # Values for that field, likeliest first.


class AmbiguityError(InputError):
    def __init__(self, option: AmbiguousOption, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.ambiguity = Ambiguity(option, message, choices)


@dataclass(frozen=True)
class ParsedResponseFile:
    """What was understood. While there is an ambiguity, `responses` is empty and the rest draws the form."""

    layout: str  # A key of `LAYOUTS`.
    layout_name: str
    sheets: tuple[str, ...]
    sheet: str
    header_row: int
    headings: tuple[str, ...]
    samples: tuple[tuple[str, ...], ...]
    roles: tuple[ColumnRole, ...]  # One for each heading.
    responses: FileContents = field(default_factory=FileContents)
    ambiguity: Ambiguity | None = None

    def require_responses(self) -> FileContents:
        """For callers that cannot ask."""
        if self.ambiguity:
            raise InputError(self.ambiguity.message)
        return self.responses

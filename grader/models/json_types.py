"""What the JSON columns hold, for mypy. A tuple comes back as a list, and an amount is kept as text.

A key that is renamed here needs a data migration, since stored rows and backups have the old one.
Use `object` and not `Any`: django-stubs drops the whole type of a field that has `Any` anywhere in it.
"""

from collections.abc import Sequence
from typing import NotRequired, TypeAlias, TypedDict, TypeVar

from django.db import models

from grader.engine.results import Chances, Label
from grader.engine.text.spans import Span
from grader.formats.responses.earlier_marking import Marking
from grader.formats.stored_reasons import StoredReason

T = TypeVar("T")
Json: TypeAlias = "models.JSONField[T, T]"  # Quoted, because Django's fields are generic in the stubs only.


# Suggestions


class StoredVote(TypedDict):
    module: str
    label: Label | None  # It comes back as its text, so compare it with ==.
    strength: float
    evidence: list[Span]
    explanation: Sequence[StoredReason]


class StoredFinding(TypedDict, total=False):
    """What the engine found of one point or misconception, as `facet_result_entry` writes it."""

    w1: str
    w2: str
    statement: str
    label: str
    evidence: list[Span]
    reason: StoredReason
    votes: list[StoredVote]


class StoredBelief(TypedDict):
    """The engine's `Belief`, but for its `meaning`, which has a binary column."""

    verdict: Chances
    facets: list[Chances]
    spans: list[list[Span]]
    settled: NotRequired[list[int]]  # Older rows lack it.


# Assignments


class UnscoredQuestion(TypedDict):
    """The fields of `formats.responses.other_questions.Unscored`."""

    text: str
    carries_points: bool
    has_key: bool
    is_single_choice: bool


class OtherPointsSubject(TypedDict, total=False):
    """The quiz as it was when a teacher said what its other points are."""

    unscored: list[str]  # The questions' texts.
    auto_points: str


# Imports


class RowChange(TypedDict):
    model: str
    id: int
    before: dict[str, object]  # The fields that differ, by name.
    after: dict[str, object]


class AnswerState(TypedDict):
    """A response before an import moved it, withdrew it or brought it back."""

    id: int
    student_id: int
    is_current: bool
    upload_id: int | None
    replaces_id: int | None


class StoredJournal(TypedDict, total=False):
    """The fields of `importing.journal.Journal`."""

    added: dict[str, list[int]]
    changed: list[RowChange]
    answers: list[AnswerState]
    merged: list[int]


class StoredChoices(TypedDict, total=False):
    """The fields of `importing.remembered_choices.Remembered`."""

    options: dict[str, str]
    headings: str
    questions: dict[str, str]
    lms_ids: dict[str, str]
    points: dict[str, str]
    left_out: dict[str, bool]
    marking: dict[str, Marking]


SubmittedAnswer = tuple[int, str, str]  # An item's id, the text, and the time as the file writes it.


class AttemptParticipation(TypedDict, total=False):
    """The fields that a `Participation` takes from one attempt. One that the file lacks is absent."""

    auto_points: str
    auto_possible: str
    file_total: str
    matches_key: dict[str, bool]
    not_given: list[int]


# Background tasks


class StoredAmendment(TypedDict):
    """The fields of `amending.amendments.Amendment`, and the answer that it was made from."""

    response: int
    words: str
    action: str
    point_id: str
    worth: str


class TaskRequest(TypedDict, total=False):
    """Empty for proposing and learning."""

    question: dict[str, object]  # As in a question file. `parse_question` validates it.

    answer: str  # To try.

    # To preview:
    version: int  # The one that an edit began from, or that an update would take.
    items: dict[str, str]  # The points that each item would be out of, by its id.
    item: int | None  # The one that an edit was made for, or whose class it is tried on.
    item_points: str  # In a preview, empty unless the scheme is scaled for that item.
    amendment: StoredAmendment  # Only for an edit that was made from an answer.


class TriedAnswer(TypedDict):
    """What an unsaved edit gives one text."""

    responses: list[int]  # The ids of all that have the text.
    score: str
    reference: int  # The position of the one that it fits best.
    evidence: list[list[Span]]  # For each of that reference's points.
    flagged: bool


class TriedGrade(TypedDict):
    """The grader's own grade for one response, by a version that is being previewed."""

    response: int
    duplicate_key: str
    reference: int  # Its position.
    labels: dict[str, str]
    misconception_ids: list[int]
    score: str
    caution: int
    read_in: NotRequired[str]  # An earlier release's tasks lack it.
    chances: StoredBelief | None
    meaning: str  # In base64.


class TaskResult(TypedDict, total=False):
    """Empty for proposing and learning."""

    answers: list[TriedAnswer]  # Of a trial on a class.

    # Of a preview, which takes one item after another:
    items: list[int]  # Those that are finished.
    scores: list[tuple[int, str]]  # For those, each response's id and new score.
    grades: list[TriedGrade]  # For the item in hand, in order of id.
    decisions: list[int]  # Those in force when it began. Another mark could teach something else.

    # Of a tried answer, as `grade_entry` writes it:
    verdict: str
    score: float
    points: float
    confidence: float
    flagged: bool
    reasons: Sequence[StoredReason]
    mechanism: str
    reference: int
    facets: list[StoredFinding]
    misconceptions: list[StoredFinding]
    scoring: Sequence[StoredReason]


# The second reader


class ReadPoint(TypedDict):
    label: str
    quotation: Span | None  # Offsets in the answer.


class SamplePoint(TypedDict):
    statement: str
    is_right: bool
    label: NotRequired[str]  # Absent, with the quotation, if the point was discarded.
    quotation: NotRequired[str]


class ConnectionTestResult(TypedDict, total=False):
    """It has as much as the test found before any `problem`."""

    models: list[str]
    seconds: float
    points: list[SamplePoint]
    is_right: bool
    problem: str


# Forms


class Destination(TypedDict, total=False):
    """Where the reply to a form led."""

    route: str
    ids: dict[str, int]  # The row numbers in its address, by name.
    others: list[str]  # The names of the other parts, whose values could name a student.
    keeps_query: bool
    is_empty: bool  # The reply had no content, and led nowhere.


# Paper

StoredLayout: TypeAlias = dict[str, object]  # A `Layout` of `paper.layout`.

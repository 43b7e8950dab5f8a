"""What the API takes and gives. Unknown fields are refused, so that a misspelled one is not silently lost.

The class names are published in the OpenAPI schema, and clients are generated from them, so they stay.
"""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from grader.engine.fields import MOST_FACETS, MOST_POINTS, MOST_TEXT_CHARACTERS
from grader.engine.results import Label, Verdict
from grader.engine.rubric import MOST_MISCONCEPTIONS, Kind, Question
from grader.formats.students import MOST_KEY_CHARACTERS
from grader.models import State, Status
from grader.text import storable, tidy

MOST_SUBMITTED = 5_000
MOST_ON_A_PAGE = 500
SCALE_MARKS = (
    "Where the points change, whether teachers' marks scale with them or stay, up to the new maximum."
)

_CLEANED = AfterValidator(lambda text: tidy(storable(text)))
Name = Annotated[str, Field(max_length=MOST_KEY_CHARACTERS), _CLEANED]
FilledName = Annotated[str, Field(max_length=MOST_KEY_CHARACTERS, pattern=r"\w"), _CLEANED]
Text = Annotated[str, Field(max_length=MOST_TEXT_CHARACTERS), _CLEANED]
Points = Annotated[float, Field(ge=0, le=MOST_POINTS)]
Id = Annotated[int, Field(ge=1, lt=2**53)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(Shape):
    detail: str


class StoredQuestion(Shape):
    number: int = Field(description="Names the question in addresses. Unlike its id, it never changes.")
    version: int
    owner: str | None = Field(description="A username. Null for a question of the school's.")
    is_shared: bool
    graded_in: str | None = Field(
        description="The question's own `language`, or else the one that was recognised. Null until then."
    )
    question: Question


class Sharing(Shape):
    is_shared: bool


class Move(Shape):
    response: int
    student: str
    score: float
    new_score: float


class CarriedMark(Shape):
    response: int
    student: str
    score: float
    if_scaled: float
    if_kept: float


class Update(Shape):
    number: int = Field(description="The question's.")
    version: int = Field(description="The bank's newer version.")
    question: Question = Field(description="As the bank has it.")
    points: float = Field(description="What it is out of in the assignment now.")
    new_points: float
    replaces_own_scheme: bool = Field(description="The scheme was changed for this assignment alone.")
    state: State = Field(description="Of the preview. Poll until it is `done` or `failed`.")
    moves: list[Move] = Field(description="The scores that would change. A teacher's decisions stay.")
    needs_scale_marks: bool
    marks: list[CarriedMark] = Field(description="Teachers' marks, where the points would change.")


class TakenUpdate(Shape):
    number: Id
    version: Id = Field(description="The one that was previewed.")
    scale_marks: bool | None = Field(None, description=SCALE_MARKS)


class AskedQuestion(Shape):
    number: int
    version: int = Field(description="The bank's version that the assignment is on.")
    points: float


class NewCourse(Shape):
    name: FilledName


class NewAssignment(Shape):
    title: FilledName


class Assignment(Shape):
    id: int
    title: str
    is_released: bool


class Course(Shape):
    id: int
    name: str
    is_archived: bool
    assignments: list[Assignment]


class Submission(Shape):
    student: FilledName = Field(description="A student number, username or e-mail address. Never a name.")
    question: FilledName = Field(
        description="The id of a question of the assignment, or else in a bank, yours first."
    )
    answer: Annotated[str, _CLEANED]
    name: Name = ""
    section: Name = ""


class Submissions(Shape):
    responses: list[Submission] = Field(min_length=1, max_length=MOST_SUBMITTED)


class Submitted(Shape):
    added: int
    changed: int
    unchanged: int
    ids: list[int] = Field(description="Of the responses, in the order given.")


class FacetResult(Shape):
    id: str
    kind: Kind
    w1: str
    w2: str
    statement: str
    label: Label
    evidence: list[list[int]] = Field(description="Start and end offsets, in characters, into the answer.")
    reason: str = Field(description="Why, where a rule settled the grader's label.")


class Decided(Shape):
    id: int
    teacher: str
    created_at: datetime
    is_override: bool
    reason: str
    comment: str


class Result(Shape):
    id: int
    student: str
    question: str
    answer: str
    is_handwritten: bool  # Then `answer` is a transcript, and empty if there is none.
    status: Status
    score: float | None
    points: float
    scoring: list[str] = Field(description="How the score follows from the labels.")
    verdict: Verdict | None = Field(description="The grader's, or a remembered mark's. So are the next two.")
    confidence: float | None
    reasons: list[str]
    is_remembered: bool = Field(description="The mark is one that a teacher gave to the same answer before.")
    reference: int | None = Field(description="The reference answer that the facets belong to.")
    facets: list[FacetResult]
    misconceptions: list[int] = Field(description="The positions of those that the answer shows.")
    comment: str = Field(description="For the student. An answer can have one without a decision.")
    second_look: str | None = Field(description="The student's message, while a second look is awaited.")
    decision: Decided | None


class Wanted(BaseModel):
    status: Status | None = None
    after: int = Field(0, ge=0, lt=2**53)
    limit: int = Field(100, ge=1, le=MOST_ON_A_PAGE)


class Results(Shape):
    results: list[Result]
    next_after: int | None = Field(description="Pass it as `after` for the next page.")


class NewDecision(Shape):
    """What is left out stays as the answer has it now. An empty decision accepts the grader's mark.

    A comment or reason alone gives no mark.
    """

    seen_decision: Id | None = Field(None, description="The id of the decision that this one replaces.")
    seen_points: Points | None = Field(None, description="What the answer was marked out of.")
    seen_score: Points | None = Field(None, description="The score to accept. Learning may have moved it.")
    seen_second_look: bool = Field(False, description="Without it, a request for a second look stays open.")
    reference: Id | None = Field(None, description="Required with `labels`: the one that they were read by.")
    labels: list[Label] | dict[str, Label] | None = Field(
        None, max_length=MOST_FACETS, description="One for each facet: in their order, or by their ids."
    )
    misconceptions: list[int] | None = Field(None, max_length=MOST_MISCONCEPTIONS)
    score: Points | None = Field(None, description="Overrides the labels. Null makes the score follow them.")
    reason: Text | None = None
    comment: Text | None = None
    excused: bool | None = None


class Cell(Shape):
    status: Status | Literal["missing", "not_given"]
    score: float | None
    response: int | None
    is_remembered: bool = Field(description="The mark is one that a teacher gave to the same answer before.")


class Row(Shape):
    student: str
    name: str
    section: str
    cells: list[Cell] = Field(description="One for each question.")
    auto_points: float | None
    total: float | None
    out_of: float = Field(description="Of the questions that this student was given.")
    note: str


class Gradebook(Shape):
    questions: list[str]
    points: float = Field(description="What most students are marked out of.")
    is_partial: bool = Field(description="The Export page has a question about points that totals lack.")
    rows: list[Row]


def or_problem(shape: object, status: int = 200) -> dict[object, object]:
    """An operation's responses."""
    return {status: shape, frozenset({400, 401, 403, 404, 409, 413, 422}): Problem}

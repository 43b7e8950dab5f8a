"""What answers are graded against: a question, its references and their marking points.

This one model is the question file, the API's body, the stored version and what the editor saves.
A field that is added here reaches them all.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import fields, replace
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo, model_validator
from pydantic.dataclasses import dataclass

from grader.engine.fields import (
    MOST_FACETS,
    Count,
    FilledId,
    FilledPhrase,
    FilledText,
    Id,
    Language,
    Marks,
    MarksOrZero,
    Offset,
    Phrase,
    Text,
    one_of,
)
from grader.engine.quotations import without_quotations
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import locate
from grader.errors import InputError
from grader.text import excerpt, squeeze
from grader.translation import gettext

MOST_REFERENCES = 50
MOST_MISCONCEPTIONS = 20
MOST_WORDINGS = 30  # Of each sort, to a point.
MECHANISMS = ("baseline", "baselex", "basesyn", "disjunction", "majority", "calibrated")
MARKED_BY_HAND = "Marked by hand"
AS_TYPED = "as typed"  # The validation context for a file or a form. See `_Part`.

Texts = Annotated[tuple[FilledText, ...], Field(max_length=MOST_WORDINGS)]
_STRICT = ConfigDict(extra="forbid")


class Scoring(StrEnum):
    WEIGHTED = "weighted"
    ALL_OR_NOTHING = "all"
    ANY = "any"


class Kind(StrEnum):
    """What sort of thing a marking point asks for. It picks the point's judge."""

    PROSE = "prose"
    TERM = "term"
    NUMBER = "number"
    UNIT = "unit"
    WORKING = "working"
    ALGEBRA = "algebra"
    CHEMISTRY = "chemistry"
    DATE = "date"
    ORDERED_LIST = "ordered_list"
    LIST = "list"
    CHOICE = "choice"
    VERBATIM = "verbatim"
    OPINION = "opinion"
    BY_HAND = "by_hand"


class BrokenRuleError(ValueError):
    """A rule of a whole part. `path` leads from that part to the field that has to change."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class _Part:
    shorthand: ClassVar[str] = ""  # The field that a bare text stands for.

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, entry: Any, info: ValidationInfo) -> Any:
        """A typed entry may have names in any case, empty fields and fields of its own. The API's may not."""
        if isinstance(entry, str) and cls.shorthand:
            return {cls.shorthand: entry}
        if not isinstance(entry, dict) or info.context != AS_TYPED:
            return entry
        known = {field.name for field in fields(cls)}  # type: ignore[arg-type]
        tidied = {}
        for name, value in entry.items():
            if name.strip().lower() in known and value not in (None, ""):
                tidied[name.strip().lower()] = value
        return tidied


@dataclass(frozen=True, config=_STRICT)
class Wording(_Part):
    """Words that a student may use for a term or, where none is named, for the whole point."""

    shorthand: ClassVar[str] = "text"

    text: FilledPhrase
    stands_for: Phrase = ""


@dataclass(frozen=True, config=_STRICT)
class Facet(_Part):
    """The paper's unit: two terms of a text, standing for the way that the text relates them.

    `w1_at` and `w2_at` are offsets that pick an occurrence where a term stands more than once.
    """

    w1: Text = ""
    w2: Text = ""
    statement: Text = ""
    w1_at: Offset | None = None
    w2_at: Offset | None = None


@dataclass(frozen=True, config=_STRICT)
class Point(Facet):
    """A marking point. One in prose that names no terms gets its facet from its statement."""

    id: Id = ""  # Labels are stored against it. Left empty, it is made from the point's words.
    kind: Annotated[Kind, one_of(*Kind)] = Kind.PROSE
    weight: Marks = Decimal(1)
    required: bool = False  # Without it, an answer earns nothing.
    extra: bool = False  # Nobody needs it. Its weight is in marks, which count up to the question's.
    alternatives: Texts = ()  # Each earns the point, as the statement does.
    rejects: Texts = ()  # An answer that says one of these does not earn the point.
    accepted: Annotated[tuple[Wording, ...], Field(max_length=MOST_WORDINGS)] = ()
    reversible: bool = False  # The reverse argument earns it too.
    depends_on: Annotated[tuple[FilledId, ...], Field(max_length=MOST_FACETS)] = ()
    implied_by: Id = ""  # As a right result implies its method.
    group: Id = ""
    span: tuple[Offset, Offset] | None = None  # Where it was read in the reference's text.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.w1 and (self.w2 or not self.statement):
            raise BrokenRuleError(gettext("“w1” is missing."), "w1")
        if self.extra and self.required:
            raise BrokenRuleError(gettext("an extra key idea cannot be required."), "required")
        return self

    def __str__(self) -> str:
        return self.statement or " + ".join(filter(None, (self.w1, self.w2)))

    @property
    def wordings(self) -> tuple[str, ...]:
        """Every way of earning it."""
        return (self.statement or f"{self.w1} {self.w2}".strip(), *self.alternatives)


@dataclass(frozen=True, config=_STRICT)
class Group(_Part):
    """A rule for how several points count together."""

    id: FilledId
    needed: Count | None = None  # "Any two." A point and those that depend on it count as one.
    most: Marks | None = None  # "Max 3."
    marks_for: Annotated[tuple[MarksOrZero, ...], Field(max_length=MOST_FACETS)] = ()  # For 1, 2, … points.
    instead_of: Id = ""  # Another way to the marks of that group. The better of them counts.


@dataclass(frozen=True, config=_STRICT)
class Level(_Part):
    least: MarksOrZero
    most: MarksOrZero
    descriptor: Text = ""


def point_id(*words: str) -> str:
    """The same for the same words, so that a point which is read again keeps its labels."""
    return hashlib.sha256("\n".join(squeeze(word) for word in words).encode()).hexdigest()[:8]


def unused_id(stem: str, taken: set[str]) -> str:
    candidate = stem
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def _with_ids(points: tuple[Point, ...]) -> tuple[Point, ...]:
    taken = {point.id for point in points if point.id}
    named = []
    for point in points:
        if not point.id:
            stem = point_id(point.w1, point.w2) if point.w1 else point_id(point.statement)
            point = replace(point, id=unused_id(stem, taken))
            taken.add(point.id)
        named.append(point)
    return tuple(named)


def _extras_last(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """So that the others have the same numbers with them and without them."""
    return tuple(sorted(points, key=lambda point: point.extra))


@dataclass(frozen=True, config=_STRICT)
class Reference(_Part):
    """A model answer or a mark scheme, as the teacher typed it, and what was read from it."""

    shorthand: ClassVar[str] = "text"

    text: FilledText
    facets: Annotated[
        tuple[Point, ...],
        Field(max_length=MOST_FACETS),
        AfterValidator(_with_ids),
        AfterValidator(_extras_last),
    ] = ()
    in_marks: bool = False  # The weights are marks, which count up to the question's. Else they are shares.
    groups: Annotated[tuple[Group, ...], Field(max_length=MOST_FACETS)] = ()
    levels: Annotated[tuple[Level, ...], Field(max_length=MOST_FACETS)] = ()
    is_open: bool = False  # Answers that it does not list may earn marks too.
    ignored: Texts = ()  # These earn nothing, and cost nothing.
    rejects: Texts = ()  # Wrong ideas that belong to no one point.
    conditions: Texts = ()  # What it adds to the question about an exact answer, such as "in order".
    unread: Texts = ()  # Lines that were not understood. While there are any, every answer is reviewed.
    read_for: Marks | None = None  # The question's marks when it was read. None if its points were given.
    read_from: Text = ""  # The earlier text that its points came from, where it has changed since.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not has_letter_or_digit(self.text):
            raise BrokenRuleError(gettext("a reference answer needs at least one word or number."), "text")
        for position in range(len(self.facets)):
            for field, problem in self._point_problems(position):
                message = gettext("facet {number}: {problem}").format(number=position + 1, problem=problem)
                raise BrokenRuleError(message, "facets", position, field)
        for position in range(len(self.groups)):
            for field, problem in self._group_problems(position):
                message = gettext("group {number}: {problem}").format(number=position + 1, problem=problem)
                raise BrokenRuleError(message, "groups", position, field)
        return self

    def _point_problems(self, position: int) -> Iterator[tuple[str, str]]:
        point = self.facets[position]
        ids = [other.id for other in self.facets]
        if point.id in ids[:position]:
            yield "id", gettext("an earlier one has the same id.")
        for other in filter(None, (*point.depends_on, point.implied_by)):
            if other not in ids or other == point.id:
                field = "depends_on" if other in point.depends_on else "implied_by"
                yield field, gettext("no other facet has the id {id}.").format(id=excerpt(other))
        if point.group and point.group not in [group.id for group in self.groups]:
            yield "group", gettext("no group has the id {id}.").format(id=excerpt(point.group))
        if point.w1 and not self.read_from:
            try:
                locate(point, self.text)
            except InputError as error:
                yield "w1", str(error)

    def _group_problems(self, position: int) -> Iterator[tuple[str, str]]:
        group = self.groups[position]
        if group.id in [earlier.id for earlier in self.groups[:position]]:
            yield "id", gettext("an earlier one has the same id.")
        first_ways = [other.id for other in self.groups if not other.instead_of]
        if group.instead_of and group.instead_of not in first_ways:
            yield "instead_of", gettext("“instead_of” must name a group that has no “instead_of” itself.")

    @property
    def is_decomposed(self) -> bool:
        """Whether `engine.decompose` has been over its text. Until then nothing can be graded by it."""
        return bool(self.facets or self.levels or self.unread) and not self.read_from

    @property
    def main_points(self) -> tuple[Point, ...]:
        return tuple(point for point in self.facets if not point.extra)

    @property
    def extra_points(self) -> tuple[Point, ...]:
        return tuple(point for point in self.facets if point.extra)

    def is_model_answer(self, question: "Question") -> bool:
        """Whether it is one answer, all of whose facets are wanted. Else each point is judged by itself."""
        if question.scoring is Scoring.ANY or self.in_marks or self.groups or self.ignored:
            return False
        if without_quotations(self.rejects):
            return False
        for point in self.main_points:
            has_wordings = without_quotations([*point.alternatives, *point.rejects])
            has_rules = has_wordings or point.depends_on or point.implied_by
            if point.kind is not Kind.PROSE or not point.w1 or has_rules or point.reversible:
                return False
        return bool(self.main_points)

    def may_say_more(self, question: "Question") -> bool:
        """Whether it is a model answer for one mark, as typed. Some of that may be said in passing."""
        if self.read_for is None or question.points >= 2 or question.scoring is not Scoring.WEIGHTED:
            return False
        return all(point.span and point.weight == 1 and not point.required for point in self.main_points)

    def number_of(self, point_id: str) -> int:
        """What pages call the point."""
        return [point.id for point in self.facets].index(point_id) + 1


@dataclass(frozen=True, config=_STRICT)
class Misconception(_Part):
    shorthand: ClassVar[str] = "statement"

    statement: FilledText
    feedback: Text = ""
    deduction: MarksOrZero = Decimal(0)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not has_letter_or_digit(self.statement):
            raise BrokenRuleError(gettext("a misconception needs at least one word or number."), "statement")
        return self


@dataclass(frozen=True, config=_STRICT)
class Question(_Part):
    """Without references it can be stored and asked, but not graded."""

    id: FilledId
    text: FilledText
    references: Annotated[tuple[Reference, ...], Field(max_length=MOST_REFERENCES)]
    points: Marks = Decimal(1)
    scoring: Annotated[Scoring, one_of(*Scoring)] = Scoring.WEIGHTED
    mechanism: Annotated[str, one_of("", *MECHANISMS)] = ""  # Empty means the default.
    needed: Count = 1  # Under `Scoring.ANY`, how many points earn full marks.
    contradiction_cost: MarksOrZero = Decimal(0)  # Marks off for each contradicted point.
    rounding: Marks | None = None  # Left out, marks are whole unless the rubric has parts of one.
    misconceptions: Annotated[tuple[Misconception, ...], Field(max_length=MOST_MISCONCEPTIONS)] = ()
    by_hand: bool = False  # Every answer goes to the teacher.
    language: Language = ""  # An ISO 639-1 code. Left empty, it is recognised from the text and the scheme.

    @model_validator(mode="after")
    def _give_it_a_reference(self) -> Self:
        """A grade rests on a reference, even where the teacher has none to give."""
        if self.by_hand and not self.references:
            object.__setattr__(self, "references", (Reference(MARKED_BY_HAND),))
        return self

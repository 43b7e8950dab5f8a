"""What a class's answers show: scores, missed ideas, misconceptions, and where the rubric misleads."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from statistics import fmean
from typing import Any

from django.db.models.functions import Coalesce

from grader.engine.results import Label
from grader.engine.rubric import Point
from grader.models import Assignment, Item, Reference, Response, Rubric, Student
from grader.services.reports import gradebook

BANDS = 10
NEEDS_HELP_BELOW = Decimal("0.5")
EXAMPLES = 3


@dataclass(eq=False)
class Idea:
    item: Item
    number: str
    statement: str
    labels: dict[int, str] = field(default_factory=dict)  # By student.
    did_without: set[int] = field(default_factory=set)  # Students with full marks, as in "any two from".
    reviewed: int = 0
    granted: int = 0  # She found it where the grader had not.
    withdrawn: int = 0

    def missed_by(self, students: Sequence[Student]) -> tuple[int, int]:
        """How many of those who were judged on it missed it, and how many those are."""
        judged = [student for student in students if student.pk in self.labels]
        return sum(map(self.is_missed_by, judged)), len(judged)

    def is_missed_by(self, student: Student) -> bool:
        label = self.labels.get(student.pk, Label.EXPRESSED)
        return label != Label.EXPRESSED and student.pk not in self.did_without


@dataclass
class Mistake:
    item: Item
    statement: str  # Empty for a wrong answer that no misconception or key idea describes.
    answers: list[str] = field(default_factory=list)

    @property
    def examples(self) -> list[str]:
        return [text for text, _ in Counter(self.answers).most_common(EXAMPLES)]


class Insight:
    def __init__(self, assignment: Assignment, section: str | None = None) -> None:
        everyone = list(assignment.course.students.all())
        self.sections = sorted({student.section for student in everyone})
        self.students = [student for student in everyone if section in (None, student.section)]
        self.book = gradebook.build(assignment, self.students)
        self._items = {item.pk: item for item in self.book.items}
        self._ideas: dict[tuple[int, str], Idea] = {}
        self._mistakes: dict[tuple[int, str, str], Mistake] = {}
        self._read_rubrics()
        counted = {
            cell.response_id
            for row in self.book.rows
            if not row.is_excused
            for cell in row.cells
            if cell.score is not None
        }
        for answer in self._answers():
            if answer["pk"] in counted:
                self._read_answer(answer)

    @cached_property
    def scored(self) -> list[tuple[gradebook.Row, Decimal]]:
        """Each finished row, with its share of the points."""
        return [
            (row, row.total / row.possible)
            for row in self.book.rows
            if row.total is not None and not (row.has_missing or row.has_ungraded)
        ]

    @cached_property
    def ideas(self) -> list[Idea]:
        return [idea for idea in self._ideas.values() if idea.labels]

    def bands(self, section: str | None = None) -> list[int]:
        shares = [share for row, share in self.scored if section in (None, row.student.section)]
        counts = Counter(max(min(int(share * BANDS), BANDS - 1), 0) for share in shares)
        return [counts[band] for band in range(BANDS)]

    def mean(self, section: str | None = None) -> float | None:
        shares = [float(share) for row, share in self.scored if section in (None, row.student.section)]
        return fmean(shares) if shares else None

    @property
    def most_missed(self) -> list[Idea]:
        def share_missed(idea: Idea) -> float:
            missed, judged = idea.missed_by(self.students)
            return missed / judged

        return sorted(self.ideas, key=share_missed, reverse=True)

    @property
    def mistakes(self) -> list[Mistake]:
        common = (its for its in self._mistakes.values() if its.statement or len(its.answers) > 1)
        return sorted(common, key=lambda its: -len(its.answers))

    @property
    def needing_help(self) -> list[tuple[gradebook.Row, list[Idea]]]:
        lowest_first = sorted(self.scored, key=lambda pair: pair[1])
        return [
            (row, [idea for idea in self.ideas if idea.is_missed_by(row.student)])
            for row, share in lowest_first
            if share < NEEDS_HELP_BELOW
        ]

    @property
    def overridden(self) -> list[Idea]:
        changed = (idea for idea in self.ideas if idea.granted or idea.withdrawn)
        return sorted(changed, key=lambda idea: -idea.granted - idea.withdrawn)

    def _read_rubrics(self) -> None:
        questions = [item.question_id for item in self.book.items]
        by_rubric: dict[int, dict[str, Point]] = defaultdict(dict)
        for reference in Reference.objects.filter(rubric__in=[item.rubric_id for item in self.book.items]):
            by_rubric[reference.rubric_id] |= {point.id: point for point in reference.as_plain().facets}
        for item in self.book.items:
            for number, point in enumerate(by_rubric[item.rubric_id].values(), 1):
                self._ideas[item.pk, point.id] = Idea(item, f"{item.position}.{number}", str(point))
        rubrics = Rubric.objects.filter(question__in=questions)
        self._misconceptions = {rubric.pk: rubric.rules().misconceptions for rubric in rubrics}

    def _answers(self) -> Iterator[dict[str, Any]]:
        responses = Response.objects.filter(item__in=self.book.items, is_current=True).annotate(
            by=Coalesce("decision__reference", "suggestion__reference"),
            version=Coalesce("decision__reference__rubric", "suggestion__reference__rubric"),
            given=Coalesce("decision__labels", "suggestion__labels"),
            shown=Coalesce("decision__held", "suggestion__held"),
            earned=Coalesce("decision__score", "suggestion__score"),
            offered=Coalesce("decision__suggestion__base__labels", "decision__suggestion__labels"),
        )
        fields = (
            "pk",
            "item",
            "student",
            "text",
            "gist",
            "by",
            "version",
            "given",
            "shown",
            "earned",
            "offered",
        )
        yield from map(dict, responses.values(*fields, "decision__suggestion__reference").iterator())

    def _read_answer(self, answer: dict[str, Any]) -> None:
        item, comparable = (
            self._items[answer["item"]],
            answer["decision__suggestion__reference"] == answer["by"],
        )
        statements = [self._misconceptions[answer["version"]][at].statement for at in answer["shown"]]
        for point_id, label in answer["given"].items():
            if not (idea := self._ideas.get((item.pk, point_id))):
                continue
            idea.labels[answer["student"]] = label
            if label == Label.UNADDRESSED and answer["earned"] >= item.rubric.points:
                idea.did_without.add(answer["student"])
            if comparable:
                hers, offered = label == Label.EXPRESSED, answer["offered"][point_id] == Label.EXPRESSED
                idea.reviewed += 1
                idea.granted += hers and not offered
                idea.withdrawn += offered and not hers
            if label == Label.CONTRADICTED and not answer["shown"]:
                statements.append(f"Goes against “{idea.statement}”")
        is_unexplained = not statements and not answer["earned"] and answer["text"]
        for statement in statements or [""] * bool(is_unexplained):
            key = item.pk, statement, "" if statement else answer["gist"] or answer["text"]
            self._mistakes.setdefault(key, Mistake(item, statement)).answers.append(answer["text"])

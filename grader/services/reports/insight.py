"""What a class's answers show: scores, missed ideas, misconceptions, and where the rubric misleads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from grader.engine.results import Label
from grader.engine.rubric import MARKED_BY_HAND, Point
from grader.models import Assignment, Item, Reference, Response, Student, effective
from grader.models.courses import sections_of
from grader.services.reports import gradebook
from grader.services.reports.scheme_requirements import Need, Needs, needs, requirements

BANDS = 10
NEEDS_HELP_BELOW = Decimal("0.5")
EXAMPLES = 3


@dataclass(eq=False)
class IdeaSummary:
    item: Item
    number: str
    statement: str
    labels: dict[int, tuple[Label, Need | None]] = field(default_factory=dict)  # By student.
    reviewed: int = 0
    granted: int = 0  # The teacher found it where the grader had not.
    withdrawn: int = 0


@dataclass(eq=False)
class Requirement:
    """One idea, or a choice among several. An option that nobody needed is not a missed idea."""

    ideas: list[IdeaSummary]
    judged: set[int] = field(default_factory=set)  # Students' ids, as below.
    missed: set[int] = field(default_factory=set)

    @property
    def number(self) -> str:
        """As in "Q2.1", or "Q2.1/2/3" for a choice."""
        others = [idea.number.rpartition(".")[2] for idea in self.ideas[1:]]
        return "/".join([self.ideas[0].number, *others])

    @property
    def statement(self) -> str:
        statements = [idea.statement for idea in self.ideas]
        if len(statements) == 1:
            return statements[0]
        return gettext("Enough of: {ideas}").format(ideas="; ".join(statements))

    def missed_by(self, students: Sequence[Student]) -> tuple[int, int]:
        """How many of those who were judged on it missed it, and how many those are."""
        ids = {student.pk for student in students}
        return len(self.missed & ids), len(self.judged & ids)


@dataclass
class MisconceptionSummary:
    item: Item
    statement: str  # Empty for a wrong answer that no misconception or key idea describes.
    answers: list[str] = field(default_factory=list)

    @property
    def examples(self) -> list[str]:
        return [text for text, _ in Counter(self.answers).most_common(EXAMPLES)]


@dataclass(frozen=True)
class QuestionScores:
    item: Item
    scores: list[Decimal]

    @property
    def mean(self) -> float:
        return fmean(map(float, self.scores)) / float(self.item.rubric.points)

    @property
    def full(self) -> int:
        return len([score for score in self.scores if score >= self.item.rubric.points])

    @property
    def zero(self) -> int:
        return self.scores.count(Decimal(0))


class _CountedAnswer(NamedTuple):
    pk: int
    item: int
    student: int
    text: str
    duplicate_key: str
    reference_id: int | None
    labels: dict[str, Label]
    misconceptions: list[int]
    earned: Decimal
    is_typed: bool | None  # None where no teacher has marked it.
    suggested_reference_id: int | None  # These three are of the suggestion that the teacher saw.
    suggested_labels: dict[str, Label]
    suggested_misconceptions: list[int] | None


class _Outcome(NamedTuple):
    """What one set of labels comes to."""

    needs: Needs
    requirements: list[tuple[Requirement, bool]]  # Each with whether it is met.


class Insight:
    def __init__(self, assignment: Assignment, section: str | None = None) -> None:
        everyone = list(assignment.course.students.all())
        self.sections = sections_of(everyone)
        self.students = [student for student in everyone if is_in(student, section)]
        self.book = gradebook.build(assignment, self.students)
        self._rows = [row for row in self.book.rows if not row.is_excused]
        self._items = {item.pk: item for item in self.book.items}
        references = Reference.objects.filter(
            rubric__question__in=[item.question_id for item in self.book.items]
        )
        self._references = references.select_related("rubric").in_bulk()
        self._ideas: dict[tuple[int, str], IdeaSummary] = {}
        self._requirements: dict[tuple[IdeaSummary, ...], Requirement] = {}
        self._mistakes: dict[tuple[int, str, str], MisconceptionSummary] = {}
        self._outcomes: dict[object, _Outcome] = {}
        self._number_ideas()
        counted: set[int | None] = set()
        for row in self._rows:
            counted.update(cell.response_id for cell in row.cells if cell.score is not None)
        for answer in self._answers():
            if answer.pk in counted:
                self._read_labels(answer)
                self._read_mistakes(answer)

    @cached_property
    def scored(self) -> list[tuple[gradebook.GradebookRow, Decimal]]:
        """Each row whose answers are graded, with its share of the points. A missing one earns none."""
        finished = [row for row in self._rows if not (row.has_ungraded or row.has_outdated)]
        return [(row, row.total / row.possible) for row in finished if row.total is not None]

    @cached_property
    def questions(self) -> list[QuestionScores]:
        questions = []
        for column, item in enumerate(self.book.items):
            scores = [row.cells[column].score for row in self._rows]
            questions.append(QuestionScores(item, [score for score in scores if score is not None]))
        return [question for question in questions if question.scores]

    @cached_property
    def ideas(self) -> list[IdeaSummary]:
        return [idea for idea in self._ideas.values() if idea.labels]

    def bands(self, section: str | None = None) -> list[int]:
        """How many students are in each tenth of the points. Full marks are in the last."""
        counts = [0] * BANDS
        for share in self._shares(section):
            band = min(int(share * BANDS), BANDS - 1)
            counts[max(band, 0)] += 1
        return counts

    def mean(self, section: str | None = None) -> float | None:
        shares = self._shares(section)
        return fmean(map(float, shares)) if shares else None

    @property
    def most_missed(self) -> list[Requirement]:
        """By the number of students, so that "1 of 1" does not go before "3 of 4"."""
        missed = [requirement for requirement in self._requirements.values() if requirement.missed]
        return sorted(missed, key=lambda requirement: (-len(requirement.missed), len(requirement.judged)))

    @property
    def mistakes(self) -> list[MisconceptionSummary]:
        common = [
            mistake for mistake in self._mistakes.values() if mistake.statement or len(mistake.answers) > 1
        ]
        return sorted(common, key=lambda mistake: -len(mistake.answers))

    @property
    def needing_help(self) -> list[tuple[gradebook.GradebookRow, list[Requirement]]]:
        """The lowest first."""
        in_order = sorted(
            self._requirements.values(), key=lambda requirement: requirement.ideas[0].item.position
        )
        needing = []
        for row, share in sorted(self.scored, key=lambda pair: pair[1]):
            if share < NEEDS_HELP_BELOW:
                missed = [requirement for requirement in in_order if row.student.pk in requirement.missed]
                needing.append((row, missed))
        return needing

    @property
    def absent(self) -> list[Student]:
        absent = []
        for row in self._rows:
            if row.total is None and not row.has_ungraded and not row.has_outdated:
                absent.append(row.student)
        return absent

    @property
    def overridden(self) -> list[IdeaSummary]:
        changed = [idea for idea in self.ideas if idea.granted or idea.withdrawn]
        return sorted(changed, key=lambda idea: -idea.granted - idea.withdrawn)

    def _shares(self, section: str | None) -> list[Decimal]:
        return [share for row, share in self.scored if is_in(row.student, section) and not row.has_missing]

    def _number_ideas(self) -> None:
        for item in self.book.items:
            points: dict[str, Point] = {}
            for reference in self._references.values():
                if reference.rubric_id == item.rubric_id and reference.text != MARKED_BY_HAND:
                    points |= {point.id: point for point in reference.to_engine().facets}
            for number, point in enumerate(points.values(), 1):
                self._ideas[item.pk, point.id] = IdeaSummary(item, f"{item.short_name}.{number}", str(point))

    def _answers(self) -> list[_CountedAnswer]:
        responses = Response.objects.filter(item__in=self.book.items, is_current=True)
        rows = responses.values_list(
            "pk",
            "item",
            "student",
            "text",
            "duplicate_key",
            effective("reference"),
            effective("labels"),
            effective("misconception_ids"),
            effective("score"),
            effective("is_override"),
            "decision__suggestion__reference",
            # The grader's own labels, before learning revised them.
            Coalesce("decision__suggestion__base__labels", "decision__suggestion__labels"),
            "decision__suggestion__misconception_ids",
        )
        return [_CountedAnswer(*row) for row in rows.iterator()]

    def _has_full_marks(self, answer: _CountedAnswer) -> bool:
        return answer.earned >= self._items[answer.item].rubric.points

    def _read_labels(self, answer: _CountedAnswer) -> None:
        """A typed score says nothing of the labels, but that full marks missed nothing."""
        if not answer.labels or (answer.is_typed and not self._has_full_marks(answer)):
            return
        outcome = self._outcome_of(answer)
        for requirement, was_met in outcome.requirements:
            requirement.judged.add(answer.student)
            if not (was_met or self._has_full_marks(answer)):
                requirement.missed.add(answer.student)
        for point_id, label in answer.labels.items():
            idea = self._ideas.get((answer.item, point_id))
            if idea is None or (answer.is_typed and label != Label.EXPRESSED):
                continue
            idea.labels[answer.student] = (label, outcome.needs.by_point.get(point_id))
            if answer.suggested_reference_id == answer.reference_id:
                is_given = label == Label.EXPRESSED
                was_suggested = answer.suggested_labels[point_id] == Label.EXPRESSED
                idea.reviewed += 1
                if is_given and not was_suggested:
                    idea.granted += 1
                elif was_suggested and not is_given:
                    idea.withdrawn += 1

    def _outcome_of(self, answer: _CountedAnswer) -> _Outcome:
        """Most answers share their labels with others, so each set of labels is worked out once."""
        key = (answer.item, answer.reference_id, tuple(answer.labels.items()))
        if key not in self._outcomes:
            assert answer.reference_id, "Labels belong to a reference."
            stored = self._references[answer.reference_id]
            rules = stored.rubric.rules()
            reference = stored.to_engine()
            outcome = self._outcomes[key] = _Outcome(needs(rules, reference, answer.labels), [])
            for points in requirements(rules, reference):
                places = [(answer.item, point.id) for point in points]
                ideas = tuple(self._ideas[place] for place in places if place in self._ideas)
                if ideas:
                    requirement = self._requirements.setdefault(ideas, Requirement(list(ideas)))
                    outcome.requirements.append((requirement, not outcome.needs.lacks_any(points)))
        return self._outcomes[key]

    def _read_mistakes(self, answer: _CountedAnswer) -> None:
        item = self._items[answer.item]
        statements = self._mistakes_in(answer)
        for statement in statements:
            key = (item.pk, statement, "")
            self._mistakes.setdefault(key, MisconceptionSummary(item, statement)).answers.append(answer.text)
        if not statements and not answer.earned and answer.text:
            key = (item.pk, "", answer.duplicate_key or answer.text)
            self._mistakes.setdefault(key, MisconceptionSummary(item, "")).answers.append(answer.text)

    def _mistakes_in(self, answer: _CountedAnswer) -> list[str]:
        """The statements of its misconceptions, or else of the ideas that it contradicts."""
        # Full marks from a teacher overrule the mistakes that the grader found.
        is_cleared = answer.is_typed is not None and self._has_full_marks(answer)
        statements = []
        for position in answer.misconceptions:
            if is_cleared and position in (answer.suggested_misconceptions or ()):
                continue
            if answer.reference_id:
                rules = self._references[answer.reference_id].rubric.rules()
                statements.append(rules.misconceptions[position].statement)
        if statements or is_cleared:
            return statements
        for point_id, label in answer.labels.items():
            idea = self._ideas.get((answer.item, point_id))
            if idea and label == Label.CONTRADICTED:
                statements.append(gettext("Goes against “{idea}”").format(idea=idea.statement))
        return statements


def is_in(student: Student, section: str | None) -> bool:
    """None stands for every section."""
    return section is None or section in student.sections

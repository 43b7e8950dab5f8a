"""The points of a quiz's questions that are not graded here, and whether any are still unaccounted for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from grader.formats.responses.other_questions import Unscored
from grader.models import Assignment, Item, OtherPoints, Participation
from grader.models.json_types import OtherPointsSubject


class ExternalScore(NamedTuple):
    """One student's external points."""

    earned: Decimal | None  # None where they are not known.
    possible: Decimal


def commonest(amounts: Iterable[Decimal]) -> Decimal:
    """The highest, of several that are equally common."""
    counts = Counter(amounts)
    return max(counts, key=lambda amount: (counts[amount], amount), default=Decimal(0))


def usual_points(items: Sequence[Item], participations: Sequence[Participation]) -> Decimal:
    """What the items add up to for most students, each of whom a random pool may have given only some."""
    points = {item.pk: item.rubric.points for item in items}
    whole = sum(points.values(), Decimal(0))
    sums = []
    for participation in participations:
        if participation.not_given is not None:
            sums.append(whole - sum(points.get(item, 0) for item in participation.not_given))
    return commonest(sums) if sums else whole


def pool_item_ids(participations: Iterable[Participation]) -> set[int]:
    """Of the items that a random pool did not draw for some student."""
    item_ids: set[int] = set()
    for participation in participations:
        item_ids.update(participation.not_given or ())
    return item_ids


def stated_auto_possible(assignment: Assignment, participation: Participation) -> Decimal:
    """What the file has the student's auto-marked points out of."""
    if participation.auto_possible is None:
        return assignment.auto_points
    return participation.auto_possible


def subject_of(assignment: Assignment) -> OtherPointsSubject:
    """What the teacher is asked about. A file that changes it brings the question back."""
    texts = sorted(question["text"] for question in assignment.unscored)
    return {"unscored": texts, "auto_points": f"{assignment.auto_points:.2f}"}


class ExternalPoints:
    """Points that the LMS gave ("auto-marked") or a teacher typed in. None come from this grader."""

    def __init__(
        self, assignment: Assignment, items: Sequence[Item], participations: Sequence[Participation]
    ) -> None:
        """`items` includes those that were dropped, whose points are not missing from the quiz."""
        self._assignment = assignment
        self._participations = participations
        self.unscored = [Unscored(**question) for question in assignment.unscored]
        self._with_points = [question for question in self.unscored if question.carries_points]
        self.points_graded_here = usual_points(
            [item for item in items if not item.is_dropped], participations
        )
        self._with_dropped = usual_points(items, participations)

        is_answered = assignment.other_points_subject == subject_of(assignment)
        self.answer = assignment.other_points if is_answered else ""
        self.key_points: dict[str, Decimal] = {}
        if self.answer == OtherPoints.KEY:
            self.key_points = {text: Decimal(points) for text, points in assignment.key_points.items()}
        elif not self.answer and self._one_point_each_adds_up():
            self.key_points = {question.text: Decimal(1) for question in self._with_points}

        attempts = [participation for participation in participations if _has_attempt(participation)]
        self._usual_key_points = commonest(
            self._key_part(participation).possible for participation in attempts
        )
        self.possible = self.of(None).possible  # For most students.

    def of(self, participation: Participation | None) -> ExternalScore:
        if not self._assignment.adds_auto_points:
            return ExternalScore(None, Decimal(0))
        part = self._without_typed_points(participation)
        if not participation or participation.given_points is None or not part.possible:
            return part
        if participation.given_out_of == part.possible:
            return ExternalScore(participation.given_points, part.possible)
        return part

    @property
    def needs_answer(self) -> bool:
        """Whether the totals could be only a part of the quiz's grade."""
        assignment = self._assignment
        if self.answer:
            return False
        if not assignment.adds_auto_points:
            return bool(assignment.auto_points or self.unscored) or self.lacks_full_marks
        if self.key_points:
            return False
        if self._with_points:
            return True
        if assignment.full_marks is None:
            return bool(self.unscored)
        if self._adds_up(self.possible):
            return False
        # More marks here than in the file leave nothing out, but they lessen the auto-marked share.
        return self.lacks_full_marks or bool(self.possible or self.unscored)

    @property
    def lacks_full_marks(self) -> bool:
        return self._with_dropped + self.possible < (self._assignment.full_marks or 0)

    @property
    def keyed(self) -> list[Unscored]:
        """The questions to mark by the file's right answers, if it has one for each that carries points."""
        return self._with_points if all(question.has_key for question in self._with_points) else []

    @property
    def marks_left(self) -> Decimal | None:
        """What the file's full marks leave for the questions that are not graded here."""
        left = (self._assignment.full_marks or 0) - self._with_dropped
        return left if left > 0 else None

    @property
    def highest_total(self) -> Decimal | None:
        """None unless the file's totals could be the points of just those questions."""
        totals = []
        for participation in self._participations:
            if participation.file_total is not None:
                totals.append(participation.file_total)
        if not any(totals):
            return None
        if self._assignment.full_marks and max(totals) > (self.marks_left or 0):
            return None
        return max(totals)

    def _one_point_each_adds_up(self) -> bool:
        """One point is Moodle's default. Its report gives the right answers, but not what they are worth."""
        if not self._with_points or not all(question.is_single_choice for question in self._with_points):
            return False
        counts = set()
        for participation in self._participations:
            if participation.matches_key:
                counts.add(len(participation.matches_key))
        return len(counts) == 1 and self._adds_up(self._assignment.auto_points + counts.pop())

    def _adds_up(self, auto_possible: Decimal) -> bool:
        sums = (self.points_graded_here + auto_possible, self._with_dropped + auto_possible)
        return self._assignment.full_marks in sums

    def _without_typed_points(self, participation: Participation | None) -> ExternalScore:
        assignment = self._assignment
        if self.answer == OtherPoints.GIVEN:
            return ExternalScore(None, assignment.other_points_possible)
        if self.answer == OtherPoints.TOTALS:
            total = participation.file_total if participation else None
            return ExternalScore(total, assignment.other_points_possible)
        if participation is None or not _has_attempt(participation):
            return ExternalScore(None, assignment.auto_points + self._usual_key_points)
        scored = stated_auto_possible(assignment, participation)
        by_key = self._key_part(participation)
        possible = scored + by_key.possible
        if not possible or (scored and participation.auto_points is None):
            return ExternalScore(None, possible)
        earned = (participation.auto_points or 0) + (by_key.earned or Decimal(0))
        return ExternalScore(earned, possible)

    def _key_part(self, participation: Participation) -> ExternalScore:
        earned = Decimal(0)
        possible = Decimal(0)
        for text, is_right in participation.matches_key.items():
            points = self.key_points.get(text, 0)
            possible += points
            if is_right:
                earned += points
        return ExternalScore(earned, possible)


def _has_attempt(participation: Participation) -> bool:
    has_scores = participation.auto_points is not None or participation.auto_possible is not None
    return has_scores or bool(participation.matches_key) or participation.not_given is not None

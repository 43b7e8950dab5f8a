"""From labels to a verdict and a score. Pages, exports and commands all score through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.engine.fields import HUNDREDTH
from grader.engine.reasons import Code, Reason
from grader.engine.results import Label, Labels, Verdict
from grader.engine.rubric import Group, Point, Question, Reference, Scoring

_ROUNDING_STEPS = [Decimal(step) for step in ("1", "0.5", "0.25", "0.1", "0.05")]


@dataclass(frozen=True)
class ScoreBreakdown:
    score: Decimal
    steps: tuple[Reason, ...]  # How the score came about.


def verdict(question: Question, reference: Reference, labels: Labels) -> Verdict:
    """The paper's rule: an answer is correct when it expresses every facet that the question asks for."""
    if Label.CONTRADICTED in labels.values():
        return Verdict.CONTRADICTORY
    if Label.EXPRESSED not in labels.values():
        return Verdict.INCORRECT
    counting = counted(reference, labels)
    is_enough = _share(question, reference, counting) == 1 and not _missing_required(reference, counting)
    return Verdict.CORRECT if is_enough else Verdict.PARTIAL


def coverage(question: Question, reference: Reference, labels: Labels) -> Decimal:
    """The share of what is asked for that the answer gives. Under "any N", all points weigh the same."""
    return _share(question, reference, counted(reference, labels))


def _share(question: Question, reference: Reference, counting: Sequence[Point]) -> Decimal:
    """Extra points add their marks to the score that the answer has without them."""
    share = _main_share(question, reference, [point for point in counting if not point.extra])
    extra_marks = sum(point.weight for point in counting if point.extra)
    if not extra_marks:
        return share
    marks = _rounded(question.points * share, question, reference) + extra_marks
    return min(marks / question.points, Decimal(1))


def _main_share(question: Question, reference: Reference, counting: Sequence[Point]) -> Decimal:
    if not counting:
        return Decimal(0)
    if question.scoring is Scoring.ANY:
        return min(Decimal(len(counting)) / min(question.needed, len(reference.main_points)), Decimal(1))
    available = _available(question, reference)
    return min(marks_for(reference, counting) / available, Decimal(1)) if available else Decimal(0)


def _available(question: Question, reference: Reference) -> Decimal:
    available = marks_for(reference, reference.facets)
    return min(available, question.points) if reference.in_marks else available


def has_spare_points(question: Question, reference: Reference) -> bool:
    """Whether full marks can be had without some of the points."""
    everything = {point.id: Label.EXPRESSED for point in reference.facets}
    for point in reference.facets:
        if coverage(question, reference, everything | {point.id: Label.UNADDRESSED}) == 1:
            return True
    return False


def counted(reference: Reference, labels: Labels) -> list[Point]:
    """The points that are expressed or implied, less those that depend on one that is not."""
    expressed = {point.id for point in reference.facets if labels.get(point.id) == Label.EXPRESSED}
    kept = [point for point in reference.facets if point.id in expressed or point.implied_by in expressed]
    while True:
        ids = {point.id for point in kept}
        supported = [point for point in kept if ids.issuperset(point.depends_on)]
        if len(supported) == len(kept):
            return kept
        kept = supported


def calculate_score(
    question: Question, reference: Reference, labels: Labels, misconception_ids: Sequence[int] = ()
) -> ScoreBreakdown:
    """Turns an answer's labels into its score, with the steps that explain it.

    `misconception_ids` has the positions of the question's misconceptions that the answer shows.
    """
    earned, steps = _earned(question, reference, labels)
    deductions = []
    cost = question.contradiction_cost
    for number, point in enumerate(reference.facets, 1):
        if labels.get(point.id) == Label.CONTRADICTED:
            deductions.append((cost, Reason(Code.OFF_FOR_CONTRADICTION, cost=cost, number=number)))
    for position in misconception_ids:
        misconception = question.misconceptions[position]
        cost = misconception.deduction
        step = Reason(Code.OFF_FOR_MISCONCEPTION, cost=cost, statement=misconception.statement)
        deductions.append((cost, step))
    remaining = earned
    for cost, step in deductions:
        if cost and earned:
            steps.append(step)
            remaining = max(remaining - cost, Decimal(0))
    if any(point.extra for point in counted(reference, labels)):  # The rest has been rounded already.
        return ScoreBreakdown(remaining.quantize(HUNDREDTH, ROUND_HALF_UP), tuple(steps))
    score = _rounded(remaining, question, reference)
    if score != remaining.quantize(HUNDREDTH, ROUND_HALF_UP):
        steps.append(_why_rounded(question, reference, remaining))
    return ScoreBreakdown(score, tuple(steps))


def rounding_step(question: Question, reference: Reference) -> Decimal:
    """Unless the question sets one, it is a whole mark, or the largest part of one that the rubric uses."""
    if question.rounding:
        return question.rounding
    amounts = [question.points, question.contradiction_cost]
    amounts += [misconception.deduction for misconception in question.misconceptions]
    weights = [point.weight for point in reference.main_points]
    if reference.in_marks or sum(weights) == question.points:  # Else they are shares, not marks.
        amounts += weights
    for group in reference.groups:
        amounts += [group.most or Decimal(0), *group.marks_for]
    for step in _ROUNDING_STEPS:
        if all(amount % step == 0 for amount in amounts):
            return step
    return HUNDREDTH


def marks_for(reference: Reference, points: Sequence[Point]) -> Decimal:
    """Of groups that are different ways to the same marks, only the best counts. Extra points do not."""
    points = [point for point in points if not point.extra]
    by_way: dict[str, Decimal] = {}
    for group in reference.groups:
        marks = _marks_in_group(group, [point for point in points if point.group == group.id])
        first_way = group.instead_of or group.id
        by_way[first_way] = max(marks, by_way.get(first_way, marks))
    ungrouped = [point.weight for point in points if not point.group]
    return sum([*ungrouped, *by_way.values()], Decimal(0))


def _marks_in_group(group: Group, members: Sequence[Point]) -> Decimal:
    if group.marks_for and members:
        return group.marks_for[min(len(members), len(group.marks_for)) - 1]
    # A point and its development count as one of the "any two".
    starter_of: dict[str, str] = {}
    by_starter: dict[str, Decimal] = {}
    for point in members:
        starters = [starter_of[other] for other in point.depends_on if other in starter_of]
        starter = starters[0] if starters else point.id
        starter_of[point.id] = starter
        by_starter[starter] = by_starter.get(starter, Decimal(0)) + point.weight
    best_first = sorted(by_starter.values(), reverse=True)
    marks = sum(best_first[: group.needed], Decimal(0))
    return min(marks, group.most or marks)


def _earned(question: Question, reference: Reference, labels: Labels) -> tuple[Decimal, list[Reason]]:
    counting = counted(reference, labels)
    share = _share(question, reference, counting)
    missing_required = _missing_required(reference, counting)
    if counting and missing_required:
        return Decimal(0), [Reason(Code.REQUIRED_POINT_MISSING, number=missing_required[0])]
    if question.scoring is Scoring.ALL_OR_NOTHING and share < 1:
        return Decimal(0), [Reason(Code.ALL_OR_NOTHING)]
    earned = question.points * share
    main = [point for point in counting if not point.extra]
    for_main = earned
    if len(main) < len(counting):
        for_main = _rounded(question.points * _main_share(question, reference, main), question, reference)
    steps = [_what_counted(question, reference, main, for_main)]
    for number, point in enumerate(reference.facets, 1):
        is_expressed = labels.get(point.id) == Label.EXPRESSED
        if point.extra and point in counting and for_main < question.points:
            steps.append(Reason(Code.EARNED_EXTRA, points=point.weight, number=number))
        if point in counting and not is_expressed:
            steps.append(
                Reason(Code.POINT_IMPLIED, number=number, other_number=reference.number_of(point.implied_by))
            )
        elif is_expressed and point not in counting:
            counting_ids = {other.id for other in counting}
            needed = next(other for other in point.depends_on if other not in counting_ids)
            steps.append(Reason(Code.POINT_DEPENDS, number=number, other_number=reference.number_of(needed)))
    return earned, steps


def _what_counted(
    question: Question, reference: Reference, counting: Sequence[Point], earned: Decimal
) -> Reason:
    points = earned.quantize(HUNDREDTH, ROUND_HALF_UP)
    given = len(counting)
    listed = len(reference.main_points)
    if question.scoring is Scoring.ANY:
        needed = min(question.needed, listed)
        return Reason(Code.EARNED_OF_ANY, points=points, given=given, needed=needed)
    worth = sum(point.weight for point in counting)
    if marks_for(reference, counting) != worth or (reference.in_marks and worth > question.points):
        if listed == 1:
            return Reason(Code.EARNED_OF_ONE_LIMITED, points=points, given=given)
        return Reason(Code.EARNED_LIMITED, points=points, given=given, listed=listed)
    available = _available(question, reference)
    if listed > 1 and available < sum(point.weight for point in reference.main_points):
        if _any_will_do(reference) and available % reference.main_points[0].weight == 0:
            needed = int(available / reference.main_points[0].weight)
            return Reason(Code.EARNED_OF_ANY, points=points, given=given, needed=needed)
        return Reason(Code.EARNED_WITH_CHOICE, points=points, given=given)
    if len({point.weight for point in reference.main_points}) > 1 and 0 < given < listed:
        return Reason(Code.EARNED_BY_WEIGHT, points=points, given=given, listed=listed)
    if listed == 1:
        return Reason(Code.EARNED_OF_ONE, points=points, given=given)
    return Reason(Code.EARNED, points=points, given=given, listed=listed)


def _any_will_do(reference: Reference) -> bool:
    """Whether the points are one list, in which each is as good as another."""
    points = reference.main_points
    if any(point.required or point.depends_on or point.implied_by for point in points):
        return False
    if any(group.marks_for for group in reference.groups):
        return False
    return len({(point.group, point.weight) for point in points}) == 1


def _missing_required(reference: Reference, counting: Sequence[Point]) -> list[int]:
    """The numbers of the required points that do not count."""
    numbers = []
    for number, point in enumerate(reference.facets, 1):
        if point.required and point not in counting:
            numbers.append(number)
    return numbers


def _rounded(amount: Decimal, question: Question, reference: Reference) -> Decimal:
    """Full points stay full, even where they are no multiple of the step."""
    if amount >= question.points:
        return question.points.quantize(HUNDREDTH)
    step = rounding_step(question, reference)
    # A share such as a third has no exact decimal, and must not fall just short of a half step.
    step_count = round(amount / step, 12).quantize(Decimal(1), ROUND_HALF_UP)
    # Half of a one-mark answer must not become all of it, unless the teacher chose that rounding.
    highest = question.points if question.rounding else question.points - step
    return min(step_count * step, highest).quantize(HUNDREDTH)


def _why_rounded(question: Question, reference: Reference, amount: Decimal) -> Reason:
    step = rounding_step(question, reference)
    if not question.rounding and amount >= question.points - step / 2:
        return Reason(Code.ROUNDED_DOWN)
    return Reason(Code.ROUNDED_TO_WHOLE) if step == 1 else Reason(Code.ROUNDED_TO_STEP, step=step)

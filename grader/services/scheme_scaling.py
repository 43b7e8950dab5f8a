"""Making a scheme that was written for some points give others, in proportion."""

from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

from grader.engine.fields import HUNDREDTH, MOST_POINTS
from grader.engine.rubric import Question, Reference


def scaled_question(question: Question, points: Decimal) -> Question:
    """A reference that is still to be read is left as it is, to be scaled once it has been."""
    if points == question.points:
        return question
    references = []
    for reference in question.references:
        if reference.is_decomposed:
            reference = scaled_reference(reference, question.points, points)
        references.append(reference)
    misconceptions = []
    for misconception in question.misconceptions:
        deduction = _scaled(misconception.deduction, question.points, points)
        misconceptions.append(replace(misconception, deduction=deduction))
    rounding = question.rounding
    if rounding and points < question.points:
        rounding = _scaled(rounding, question.points, points)
    return replace(
        question,
        points=points,
        references=tuple(references),
        misconceptions=tuple(misconceptions),
        contradiction_cost=_scaled(question.contradiction_cost, question.points, points),
        rounding=rounding,
    )


def scaled_reference(reference: Reference, before: Decimal, after: Decimal) -> Reference:
    if before == after:
        return reference
    total = sum(point.weight for point in reference.main_points)
    # Thirds have no exact decimal, and a full answer must still get full marks. Where key ideas count up
    # to a limit, they have to reach it. Otherwise they are scaled up to the question's points anyway.
    direction = ROUND_UP if reference.groups or total > before else ROUND_DOWN

    facets = list(reference.main_points)
    if reference.in_marks or reference.groups or total == before:  # Else the weights are shares.
        facets = [replace(point, weight=_scaled(point.weight, before, after, direction)) for point in facets]
    for point in reference.extra_points:
        facets.append(replace(point, weight=_scaled(point.weight, before, after)))
    groups = []
    for group in reference.groups:
        most = _scaled(group.most, before, after, direction) if group.most else None
        marks_for = tuple(_scaled(marks, before, after, direction) for marks in group.marks_for)
        groups.append(replace(group, most=most, marks_for=marks_for))
    levels = []
    for level in reference.levels:
        least = _scaled(level.least, before, after)
        levels.append(replace(level, least=least, most=_scaled(level.most, before, after)))
    return replace(
        reference,
        facets=tuple(facets),
        groups=tuple(groups),
        levels=tuple(levels),
        read_for=after if reference.read_for else None,
    )


def _scaled(amount: Decimal, before: Decimal, after: Decimal, direction: str = ROUND_HALF_UP) -> Decimal:
    if not amount:
        return amount
    rounded = (amount * after / before).quantize(HUNDREDTH, direction)
    return min(max(rounded, HUNDREDTH), Decimal(MOST_POINTS))

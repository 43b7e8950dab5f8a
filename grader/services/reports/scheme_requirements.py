"""What a scheme asks for: single key ideas, and choices such as "any two of these"."""

from collections.abc import Sequence

from grader.engine.aggregate import scoring
from grader.engine.results import Label, Labels
from grader.engine.rubric import Point, Question, Reference, Scoring


def requirements(question: Question, reference: Reference) -> list[list[Point]]:
    """Each is one point, or the points that a student chooses among."""
    points = reference.facets
    is_capped = reference.in_marks and scoring.marks_for(reference, points) > question.points
    if is_capped or (question.scoring is Scoring.ANY and question.needed < len(points)):
        optional = [point for point in points if not point.required]
        required = [[point] for point in points if point.required]
        return [*required, optional] if optional else required
    # A group that counts instead of another is part of the same choice.
    main_groups = {group.id: group.instead_of or group.id for group in reference.groups}
    listed = [[point] for point in points if not point.group]
    for main_group in dict.fromkeys(main_groups.values()):
        members = [point for point in points if main_groups.get(point.group) == main_group]
        if scoring.marks_for(reference, members) < sum(point.weight for point in members):
            listed.append(members)
        else:
            listed += [[point] for point in members]
    return listed


def is_met(question: Question, reference: Reference, points: Sequence[Point], labels: Labels) -> bool:
    """A choice is met when more of its points would earn nothing more."""
    if len(points) == 1:
        return labels.get(points[0].id) == Label.EXPRESSED or points[0] in scoring.counted(reference, labels)
    with_all = dict(labels) | {point.id: Label.EXPRESSED for point in points}
    return scoring.coverage(question, reference, labels) >= scoring.coverage(question, reference, with_all)

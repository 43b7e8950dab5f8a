"""What a file of answers says besides the answers: the full marks, and the points that the LMS gave."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.formats.responses import Responses
from grader.models import Assignment, Item, Standing, Student

MOST_AUTO_POINTS = 1_000_000


def store(
    assignment: Assignment,
    file: Responses,
    items: Mapping[str, Item],
    students: Mapping[str, Student],
    earlier_items: Collection[int],
) -> None:
    """Writes only to the assignment and its standings, which is what undoing puts back.

    `items` has the file's questions that the assignment grades, by their text, and `students` those whose
    attempt is taken, by their key. `earlier_items` has the ids of those that it graded before this file.
    """
    if file.full_marks is not None:
        assignment.full_marks = file.full_marks
        assignment.save(update_fields=["full_marks"])
    earned = {}
    for key, points in file.auto_points(items).items():
        if key in students:
            earned[students[key].pk] = points
    if earned:
        _set_auto_points(assignment, earned, _auto_points_possible(file, items))
    elif _grades_the_rest_of_the_quiz(file, {item.pk for item in items.values()}, set(earlier_items)):
        _clear_auto_points(assignment)


def _grades_the_rest_of_the_quiz(file: Responses, items: set[int], earlier_items: set[int]) -> bool:
    """The quiz is uploaded again to grade its auto-marked questions here, and they must not count twice."""
    has_points = bool(file.totals) or any(answer.score is not None for answer in file.answers)
    return has_points and bool(items & earlier_items) and bool(items - earlier_items)


def _auto_points_possible(file: Responses, graded: Collection[str]) -> Decimal:
    best_scores: dict[str, Decimal] = {}
    for answer in file.answers:
        if answer.score is not None and answer.question not in graded:
            best_scores[answer.question] = max(best_scores.get(answer.question, Decimal(0)), answer.score)
    possible = Decimal(0)
    for question in file.questions:
        if question.text in best_scores:
            # Some exports give no points possible. The best score then stands in for them.
            possible += question.points or best_scores[question.text]
    return possible


def _set_auto_points(assignment: Assignment, earned: Mapping[int, Decimal], possible: Decimal) -> None:
    if max(possible, *map(abs, earned.values())) > MOST_AUTO_POINTS:
        raise InputError("a column that is read as points earned holds numbers too large to be points.")
    assignment.auto_points = rounded(possible)
    assignment.save(update_fields=["auto_points"])
    Standing.objects.bulk_create(
        (
            Standing(assignment=assignment, student_id=student, auto_points=rounded(points))
            for student, points in earned.items()
        ),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["assignment", "student"],
        update_fields=["auto_points"],
    )


def _clear_auto_points(assignment: Assignment) -> None:
    assignment.auto_points = Decimal(0)
    assignment.save(update_fields=["auto_points"])
    assignment.standings.update(auto_points=None)

"""What a file of answers says besides the answers: full marks, the LMS's points, and who was given what."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.formats.responses import FileContents
from grader.formats.responses.other_questions import OtherQuestions, has_points, other_questions
from grader.models import Assignment, Item, Participation, Student
from grader.services.reports.external_points import commonest, pool_item_ids, stated_auto_possible

MOST_AUTO_POINTS = 1_000_000
FROM_THE_FILE = ["auto_points", "auto_possible", "file_total", "matches_key", "not_given"]


def store(
    assignment: Assignment,
    file: FileContents,
    items: Mapping[str, Item],
    students: Mapping[str, Student],
    earlier_items: Collection[int],
) -> None:
    """Stores what the file says of each student's attempt, such as its auto-marked points.

    Writes only to the assignment and its participations, which is what undoing puts back.

    `items` has the file's questions that the assignment grades, by their text, and `students` those whose
    attempt is taken, by their key. `earlier_items` has the ids of those that it graded before this file.
    """
    participations = _Participations(assignment, file, students)
    earlier = set(earlier_items)
    _store_draws(assignment, file, items, participations, earlier)

    file_items = {item.pk for item in items.values()}
    is_same_quiz = bool(file_items & earlier)
    rest = other_questions(file, items)
    # The quiz is uploaded again to grade its auto-marked questions here, and they must not count twice.
    grades_the_rest = is_same_quiz and bool(file_items - earlier) and has_points(file)
    if participations.taken and (rest.shares or rest.unscored or grades_the_rest):
        _store_auto_points(assignment, file, rest, participations)
    _store_unscored(assignment, file, rest)

    if file.full_marks is not None:
        assignment.full_marks = file.full_marks
    elif is_same_quiz or not earlier:
        assignment.full_marks = _sum_of_points(file) or assignment.full_marks
    assignment.save(update_fields=["full_marks", "auto_points", "unscored"])
    participations.save()


class _Participations:
    """The assignment's participations, changed in memory and then saved together."""

    def __init__(self, assignment: Assignment, file: FileContents, students: Mapping[str, Student]) -> None:
        by_student = {}
        self._before = {}
        for participation in assignment.participations.all():
            by_student[participation.student_id] = participation
            self._before[participation.student_id] = file_fields(participation)

        self.taken: dict[str, Participation] = {}  # Of the students whose attempt is taken, by their key.
        for answer in file.answers:
            if answer.student in students and answer.student not in self.taken:
                student_id = students[answer.student].pk
                new = Participation(assignment=assignment, student_id=student_id)
                self.taken[answer.student] = by_student.setdefault(student_id, new)

        taken_ids = {participation.student_id for participation in self.taken.values()}
        self.all = list(by_student.values())
        self.others = [by_student[student_id] for student_id in by_student if student_id not in taken_ids]

    def save(self) -> None:
        empty = file_fields(Participation())
        changed = []
        for participation in self.all:
            fields = file_fields(participation)
            if fields != self._before.get(participation.student_id, empty):
                changed.append(
                    Participation(
                        assignment_id=participation.assignment_id,
                        student_id=participation.student_id,
                        **fields,
                    )
                )
        Participation.objects.bulk_create(
            changed,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["assignment", "student"],
            update_fields=FROM_THE_FILE,
        )


def file_fields(participation: Participation) -> dict[str, Any]:
    """Those that come from a file of answers, and not from a teacher."""
    return {name: getattr(participation, name) for name in FROM_THE_FILE}


def _store_draws(
    assignment: Assignment,
    file: FileContents,
    items: Mapping[str, Item],
    participations: _Participations,
    earlier_items: set[int],
) -> None:
    """An LMS's export lists every question that a student was shown, so the rest were not drawn."""
    answered = defaultdict(set)
    for answer in file.answers:
        if answer.question in items:
            answered[answer.student].add(items[answer.question].pk)
    file_items = {item.pk for item in items.values()}
    pool = pool_item_ids(participations.all)
    # Late students can draw only questions that nobody had before.
    are_all_late = all(participation.not_given is None for participation in participations.taken.values())
    shares_the_pool = not file.is_homemade and (bool(file_items & earlier_items) or are_all_late)

    for key, participation in participations.taken.items():
        if file.is_homemade and participation.not_given is None:
            continue
        not_given = set(participation.not_given or ())
        if not file.is_homemade:
            not_given |= file_items
        if shares_the_pool:
            not_given |= pool
        participation.not_given = sorted(not_given - answered[key])

    if shares_the_pool:
        # The earlier students did get a question that was in their file but was not graded.
        known = {question["text"] for question in assignment.unscored}
        newly_drawn = {item.pk for text, item in items.items() if text not in known} - earlier_items
        for participation in participations.others:
            if participation.not_given:
                participation.not_given = sorted({*participation.not_given, *newly_drawn})


def _store_auto_points(
    assignment: Assignment, file: FileContents, rest: OtherQuestions, participations: _Participations
) -> None:
    usual = storable_points(commonest(rest.shares[key].possible for key in participations.taken))
    for participation in participations.others:
        if participation.auto_points is not None:
            possible = stated_auto_possible(assignment, participation)
            participation.auto_possible = None if possible == usual else possible
    assignment.auto_points = usual
    for key, participation in participations.taken.items():
        share = rest.shares[key]
        is_known = share.possible and not share.lacks_a_score
        participation.auto_points = storable_points(share.earned) if is_known else None
        possible = storable_points(share.possible)
        participation.auto_possible = None if possible == usual else possible
        participation.matches_key = share.matches_key
        participation.file_total = None
        if rest.unscored and key in file.totals:
            participation.file_total = storable_points(file.totals[key])


def _store_unscored(assignment: Assignment, file: FileContents, rest: OtherQuestions) -> None:
    """Those of earlier files stay, unless this one has them too."""
    in_file = {question.text for question in file.questions}
    assignment.unscored = [stored for stored in assignment.unscored if stored["text"] not in in_file]
    for question in rest.unscored:
        assignment.unscored.append(
            {
                "text": question.text,
                "carries_points": question.carries_points,
                "has_key": question.has_key,
                "is_single_choice": question.is_single_choice,
            }
        )


def _sum_of_points(file: FileContents) -> Decimal | None:
    """What most students' questions add up to, if an LMS's export gives the points of each."""
    points = {question.text: question.points for question in file.questions if question.points is not None}
    if file.is_homemade or len(points) < len(file.questions):
        return None
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for answer in file.answers:
        sums[answer.student] += points[answer.question]
    usual = commonest(sums.values())
    return rounded(usual) if 0 < usual <= MOST_AUTO_POINTS else None


def storable_points(points: Decimal) -> Decimal:
    if abs(points) > MOST_AUTO_POINTS:
        raise InputError(
            gettext("a column that is read as points earned holds numbers too large to be points.")
        )
    return rounded(points)

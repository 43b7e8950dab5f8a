"""What a file of answers says besides the answers: full marks, the LMS's points, and who was given what."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict
from decimal import Decimal

from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.formats.responses import Responses
from grader.formats.responses.other_questions import OtherQuestions, has_points, other_questions
from grader.models import Assignment, Item, Standing, Student
from grader.services.reports.auto_points import commonest

MOST_AUTO_POINTS = 1_000_000
FROM_THE_FILE = ["auto_points", "auto_possible", "file_total", "matches_key", "not_given"]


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
    standings = _Standings(assignment, file, students)
    earlier = set(earlier_items)
    _store_draws(assignment, file, items, standings, earlier)

    file_items = {item.pk for item in items.values()}
    is_same_quiz = bool(file_items & earlier)
    rest = other_questions(file, items)
    # The quiz is uploaded again to grade its auto-marked questions here, and they must not count twice.
    grades_the_rest = is_same_quiz and bool(file_items - earlier) and has_points(file)
    if standings.taken and (rest.shares or rest.unscored or grades_the_rest):
        _store_auto_points(assignment, file, rest, standings)
    _store_unscored(assignment, file, rest)

    if file.full_marks is not None:
        assignment.full_marks = file.full_marks
    elif is_same_quiz or not earlier:
        assignment.full_marks = _sum_of_points(file) or assignment.full_marks
    assignment.save(update_fields=["full_marks", "auto_points", "unscored"])
    standings.save()


class _Standings:
    """The assignment's standings, changed in memory and then saved together."""

    def __init__(self, assignment: Assignment, file: Responses, students: Mapping[str, Student]) -> None:
        by_student = {standing.student_id: standing for standing in assignment.standings.all()}
        self._before = {student: _facts(standing) for student, standing in by_student.items()}
        self.taken: dict[str, Standing] = {}  # Of the students whose attempt is taken, by their key.
        for answer in file.answers:
            if answer.student in students and answer.student not in self.taken:
                student = students[answer.student].pk
                new = Standing(assignment=assignment, student_id=student)
                self.taken[answer.student] = by_student.setdefault(student, new)
        taken_ids = {standing.student_id for standing in self.taken.values()}
        self.all = list(by_student.values())
        self.others = [standing for standing in self.all if standing.student_id not in taken_ids]

    def save(self) -> None:
        empty = _facts(Standing())
        changed = []
        for standing in self.all:
            facts = _facts(standing)
            if facts != self._before.get(standing.student_id, empty):
                changed.append(
                    Standing(assignment_id=standing.assignment_id, student_id=standing.student_id, **facts)
                )
        Standing.objects.bulk_create(
            changed,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["assignment", "student"],
            update_fields=FROM_THE_FILE,
        )


def _facts(standing: Standing) -> dict[str, object]:
    return {name: getattr(standing, name) for name in FROM_THE_FILE}


def _store_draws(
    assignment: Assignment,
    file: Responses,
    items: Mapping[str, Item],
    standings: _Standings,
    earlier_items: set[int],
) -> None:
    """An LMS's export lists every question that a student was shown, so the rest were not drawn."""
    answered = defaultdict(set)
    for answer in file.answers:
        if answer.question in items:
            answered[answer.student].add(items[answer.question].pk)
    file_items = {item.pk for item in items.values()}
    pool = {item for standing in standings.all for item in standing.not_given or ()}
    # Late students can draw only questions that nobody had before.
    are_all_late = all(standing.not_given is None for standing in standings.taken.values())
    shares_the_pool = not file.is_homemade and (bool(file_items & earlier_items) or are_all_late)

    for key, standing in standings.taken.items():
        if file.is_homemade and standing.not_given is None:
            continue
        not_given = set(standing.not_given or ())
        if not file.is_homemade:
            not_given |= file_items
        if shares_the_pool:
            not_given |= pool
        standing.not_given = sorted(not_given - answered[key])

    if shares_the_pool:
        # A question that was only left out before was given to the earlier students, for all that is known.
        known = {question["text"] for question in assignment.unscored}
        newly_drawn = {item.pk for text, item in items.items() if text not in known} - earlier_items
        for standing in standings.others:
            if standing.not_given:
                standing.not_given = sorted({*standing.not_given, *newly_drawn})


def _store_auto_points(
    assignment: Assignment, file: Responses, rest: OtherQuestions, standings: _Standings
) -> None:
    usual = storable_points(commonest(rest.shares[key].possible for key in standings.taken))
    for standing in standings.others:
        if standing.auto_points is not None:
            possible = assignment.auto_points if standing.auto_possible is None else standing.auto_possible
            standing.auto_possible = None if possible == usual else possible
    assignment.auto_points = usual
    for key, standing in standings.taken.items():
        share = rest.shares[key]
        is_known = share.possible and not share.lacks_a_score
        standing.auto_points = storable_points(share.earned) if is_known else None
        standing.auto_possible = None if rounded(share.possible) == usual else storable_points(share.possible)
        standing.matches_key = share.matches_key
        standing.file_total = (
            storable_points(file.totals[key]) if rest.unscored and key in file.totals else None
        )


def _store_unscored(assignment: Assignment, file: Responses, rest: OtherQuestions) -> None:
    """Those of earlier files stay, unless this one has them too."""
    in_file = {question.text for question in file.questions}
    earlier = [question for question in assignment.unscored if question["text"] not in in_file]
    assignment.unscored = earlier + [asdict(question) for question in rest.unscored]


def _sum_of_points(file: Responses) -> Decimal | None:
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
        raise InputError("a column that is read as points earned holds numbers too large to be points.")
    return rounded(points)

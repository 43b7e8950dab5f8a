"""Comparing a matched file of answers with what is stored, for the plan that the teacher sees."""

from collections import defaultdict
from itertools import product

from grader.engine.fields import plain_number
from grader.formats.amounts import rounded
from grader.formats.responses.other_questions import other_questions
from grader.models import Listing, MakeUp, Response, Submission
from grader.services.importing import moving_answers
from grader.services.importing.answer_planning import AnswersImport
from grader.services.importing.attempt_order import StoredAttempts
from grader.services.importing.students import PlacedRow
from grader.text import excerpt


def compare_with_stored(planned: AnswersImport, takes_older: bool) -> None:
    """Fills in which answers the import would store, move and withdraw, and the plan that says so.

    Raises AmbiguityError where the order of two attempts depends on how their dates are read.
    """
    rows_set_aside = [row for row in planned.student_matches.rows if row.fingerprint in planned.set_aside]
    with_older_attempts = _choose_answers(planned, rows_set_aside, takes_older)
    _plan_answers(planned)
    older = sorted(str(planned.students[key]) for key in with_older_attempts)
    planned.plan.name("older attempt| passed over", older)
    set_aside = [f"Row {row.submission.rows[0]}: {row.student}" for row in rows_set_aside]
    planned.plan.name("attempt| passed over, as you chose", set_aside)
    _plan_auto_points(planned)
    _plan_make_ups(planned)
    _plan_superseded_rows(planned)
    planned.student_matches.add_to(planned.plan, Listing.Source.ANSWERS)
    _plan_questions(planned)


def _choose_answers(planned: AnswersImport, rows_set_aside: list[PlacedRow], takes_older: bool) -> set[str]:
    """Fills in `answers` and `outranked`. Returns the keys of students whose stored attempt goes first."""
    fingerprints = {row.fingerprint for row in planned.student_matches.rows}
    times = [answer.submitted for answer in planned.file.answers]
    attempts = StoredAttempts(planned.assignment, planned.options, fingerprints, times)
    resubmitted = _resubmitted_since(planned)
    texts_to_grade = planned.texts_to_grade
    items = planned.items
    numbers_set_aside: set[int] = set()
    for row in rows_set_aside:
        numbers_set_aside.update(row.submission.rows)

    with_older_attempts = set()
    for answer in planned.file.answers:
        student = planned.students.get(answer.student)
        if student is None or answer.question not in texts_to_grade:
            continue
        if answer.row in numbers_set_aside:
            planned.outranked.add(answer.student)
            continue
        item = items.get(answer.question)
        if item and not takes_older:
            is_resubmitted = (answer.row, item.pk) in resubmitted
            if is_resubmitted or attempts.outrank(student.pk, item.pk, answer.submitted):
                planned.outranked.add(answer.student)
                with_older_attempts.add(answer.student)
                continue
        planned.answers.append(answer)
    return with_older_attempts


def _resubmitted_since(planned: AnswersImport) -> set[tuple[int, int]]:
    """The rows and items, imported before, that a student has since answered through a link or the API."""
    sent = Response.objects.filter(item__assignment=planned.assignment, is_current=True, upload=None)
    items_by_student = defaultdict(set)
    for student_id, item_id in sent.exclude(replaces=None).values_list("student", "item"):
        items_by_student[student_id].add(item_id)
    if not items_by_student:
        return set()
    stored = Submission.objects.filter(upload__assignment=planned.assignment)
    imported = set(stored.values_list("student", "fingerprint"))
    resubmitted: set[tuple[int, int]] = set()
    for row in planned.student_matches.rows:
        if row.student and (row.student.pk, row.fingerprint) in imported:
            resubmitted.update(product(row.submission.rows, items_by_student[row.student.pk]))
    return resubmitted


def _plan_answers(planned: AnswersImport) -> None:
    responses = Response.objects.filter(item__assignment=planned.assignment, is_current=True)
    stored = {}
    for item_id, student_id, text, decision_id in responses.values_list(
        "item", "student", "text", "decision"
    ):
        stored[item_id, student_id] = (text, decision_id)

    items = planned.items
    added = 0
    unchanged = 0
    changed = []
    for answer in planned.answers:
        student = planned.students[answer.student]
        item = items.get(answer.question)
        if not item or (item.pk, student.pk) not in stored:
            added += 1
            continue
        text, decision_id = stored[item.pk, student.pk]
        if text == answer.text:
            unchanged += 1
            continue
        line = f"{student}, {str(item).lower()}: {excerpt(text, 60)} becomes {excerpt(answer.text, 60)}"
        if decision_id:
            line += ". It was marked, so it comes back to you."
        changed.append(line)
    planned.plan.count("new answer", added)
    planned.plan.name("changed answer", changed, overwrites=True)
    planned.plan.count("unchanged answer", unchanged)


def _plan_auto_points(planned: AnswersImport) -> None:
    """A resubmission can change them and leave every written answer as it was."""
    with_points = planned.assignment.participations.exclude(auto_points=None)
    stored = dict(with_points.values_list("student", "auto_points"))
    if not stored:
        return
    texts_to_grade = planned.texts_to_grade | planned.earlier_items_by_text.keys()
    changes = []
    for key, share in other_questions(planned.file, texts_to_grade).shares.items():
        student = planned.students.get(key)
        if not student or key in planned.outranked or not share.possible:
            continue
        before = stored.get(student.pk)
        if before is not None and rounded(share.earned) != before:
            changes.append(f"{student}: {plain_number(before)} becomes {plain_number(rounded(share.earned))}")
    planned.plan.name("change| of auto-marked points", changes, overwrites=True)


def _plan_make_ups(planned: AnswersImport) -> None:
    make_ups = set(MakeUp.objects.filter(item__assignment=planned.assignment).values_list("item", "student"))
    if not make_ups:
        return
    answered = Response.objects.filter(item__assignment=planned.assignment, is_current=True)
    make_ups -= set(answered.values_list("item", "student"))
    items = planned.items
    late = []
    for answer in planned.answers:
        student = planned.students[answer.student]
        item = items.get(answer.question)
        if item and (item.pk, student.pk) in make_ups:
            late.append(f"{student}, {str(item).lower()}: your mark or excuse holds until you mark it")
    planned.plan.name("late answer", late)


def _plan_superseded_rows(planned: AnswersImport) -> None:
    """Stored rows that now belong to someone else, or whose student has another attempt in their place."""
    rows = {row.fingerprint: row for row in planned.student_matches.rows}
    stored = Submission.objects.filter(upload__assignment=planned.assignment).select_related("student")
    latest = {submission.fingerprint: submission for submission in stored}
    counting_rows = {answer.row for answer in planned.file.answers}
    answered = _items_answered(planned)

    moved = []
    for fingerprint in latest.keys() & rows.keys():
        submission = latest[fingerprint]
        row = rows[fingerprint]
        if row.student and row.student.pk == submission.student_id:
            if counting_rows.isdisjoint(row.submission.rows):
                planned.withdrawn += _answers_not_drawn_again(submission, answered[submission.student_id])
        elif row.student or _current_answers(submission):
            planned.moves.append((submission, row))
            fate = f"goes to {row.student}" if row.student else "is left out"
            moved.append((row.submission.rows[0], f"{submission.student} loses it, and it {fate}"))

    lines = [f"Row {number}: {what}" for number, what in sorted(moved)]
    planned.plan.name("moved row", lines, overwrites=True)
    lines = sorted(f"{response.student}, {str(response.item).lower()}" for response in planned.withdrawn)
    planned.plan.name("answer| of another attempt taken out", lines, overwrites=True)


def _items_answered(planned: AnswersImport) -> defaultdict[int, set[int]]:
    """The ids of the items that each student answers in this file, by the student's id."""
    items = planned.items
    answered = defaultdict(set)
    for answer in planned.answers:
        if answer.question in items:
            answered[planned.students[answer.student].pk].add(items[answer.question].pk)
    return answered


def _answers_not_drawn_again(submission: Submission, drawn: set[int]) -> list[Response]:
    """From a pool, the attempt that counts now may have drawn other items."""
    if not drawn or submission.texts.keys() <= drawn:
        return []
    return [response for response in _current_answers(submission) if response.item_id not in drawn]


def _current_answers(submission: Submission) -> list[Response]:
    return [response for response in moving_answers.answers_from(submission) if response.is_current]


def _plan_questions(planned: AnswersImport) -> None:
    new = []
    reworded = []
    with_other_points = []
    for file_question in planned.file_questions:
        if file_question.is_graded and not file_question.question:
            new.append(excerpt(file_question.in_file.text))
        item = file_question.item
        if item and file_question.is_reworded:
            before = excerpt(item.heading or item.rubric.text)
            reworded.append(f"{before} is now {excerpt(file_question.in_file.text)}")
        if item and file_question.points and file_question.points_differ and not file_question.keeps_points:
            before = plain_number(item.rubric.points)
            with_other_points.append(
                f"{item}: out of {plain_number(file_question.points)}, in place of {before}"
            )
    planned.plan.name("new question", new)
    planned.plan.name("reworded question", reworded)
    planned.plan.name("question| with other points", with_other_points, overwrites=True)

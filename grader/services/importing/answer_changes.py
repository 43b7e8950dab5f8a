"""Comparing a matched file of answers with what is stored, for the plan that the teacher sees."""

from collections import defaultdict
from itertools import product

from django.utils.translation import gettext_noop

from grader.formats.amounts import rounded
from grader.formats.responses.other_questions import other_questions
from grader.models import Listing, MakeUp, Response, Submission
from grader.services.importing import moving_answers
from grader.services.importing.answer_planning import AnswersImport
from grader.services.importing.attempt_order import StoredAttempts
from grader.services.importing.plan import PlanLine
from grader.services.importing.students import PlacedRow
from grader.services.importing.summaries import ChangeKind
from grader.text import excerpt


def compare_with_stored(planned: AnswersImport, takes_older: bool) -> None:
    """Fills in which answers the import would store, move and withdraw, and the plan that says so.

    Raises AmbiguityError where the order of two attempts depends on how their dates are read.
    """
    rows_set_aside = [row for row in planned.student_matches.rows if row.fingerprint in planned.set_aside]
    with_older_attempts = _choose_answers(planned, rows_set_aside, takes_older)
    _plan_answers(planned)
    older = sorted(str(planned.students[key]) for key in with_older_attempts)
    planned.plan.name(ChangeKind.OLDER_ATTEMPT, older)
    set_aside = []
    for row in rows_set_aside:
        set_aside.append(
            PlanLine(
                gettext_noop("Row {row}: {details}"), row=row.submission.rows[0], details=str(row.student)
            )
        )
    planned.plan.name(ChangeKind.ATTEMPT_SET_ASIDE, set_aside)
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
        if decision_id:
            message = gettext_noop(
                "{student}, question {number}: {before} becomes {after}. "
                "It was marked, so it comes back to you."
            )
        else:
            message = gettext_noop("{student}, question {number}: {before} becomes {after}")
        changed.append(
            PlanLine(
                message,
                student=str(student),
                number=item.position,
                before=excerpt(text, 60),
                after=excerpt(answer.text, 60),
            )
        )
    planned.plan.count(ChangeKind.NEW_ANSWER, added)
    planned.plan.name(ChangeKind.CHANGED_ANSWER, changed, overwrites=True)
    planned.plan.count(ChangeKind.UNCHANGED_ANSWER, unchanged)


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
            changes.append(
                PlanLine(
                    gettext_noop("{student}: {before} becomes {after}"),
                    student=str(student),
                    before=before,
                    after=rounded(share.earned),
                )
            )
    planned.plan.name(ChangeKind.AUTO_POINTS, changes, overwrites=True)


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
            late.append(
                PlanLine(
                    gettext_noop("{student}, question {number}: your mark or excuse holds until you mark it"),
                    student=str(student),
                    number=item.position,
                )
            )
    planned.plan.name(ChangeKind.LATE_ANSWER, late)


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
            moved.append((row.submission.rows[0], str(submission.student), str(row.student or "")))

    lines = [_moved_row(*move) for move in sorted(moved)]
    planned.plan.name(ChangeKind.MOVED_ROW, lines, overwrites=True)
    withdrawn = sorted((str(response.student), response.item.position) for response in planned.withdrawn)
    message = gettext_noop("{student}, question {number}")
    lines = [PlanLine(message, student=student, number=number) for student, number in withdrawn]
    planned.plan.name(ChangeKind.WITHDRAWN_ANSWER, lines, overwrites=True)


def _moved_row(row: int, giver: str, receiver: str) -> PlanLine:
    if receiver:
        message = gettext_noop("Row {row}: {giver} loses it, and it goes to {receiver}")
    else:
        message = gettext_noop("Row {row}: {giver} loses it, and it is left out")
    return PlanLine(message, row=row, giver=giver, receiver=receiver)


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
            reworded.append(
                PlanLine(
                    gettext_noop("{before} is now {after}"),
                    before=before,
                    after=excerpt(file_question.in_file.text),
                )
            )
        if item and file_question.points and file_question.points_differ and not file_question.keeps_points:
            with_other_points.append(
                PlanLine(
                    gettext_noop("Question {number}: out of {after}, in place of {before}"),
                    number=item.position,
                    after=file_question.points,
                    before=item.rubric.points,
                )
            )
    planned.plan.name(ChangeKind.NEW_QUESTION, new)
    planned.plan.name(ChangeKind.REWORDED_QUESTION, reworded)
    planned.plan.name(ChangeKind.OTHER_POINTS, with_other_points, overwrites=True)

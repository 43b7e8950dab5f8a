"""Importing a file of answers. Uploading again adds only what is new or changed, and keeps every decision."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.responses import FileAnswer, FileContents, Options, ParsedResponseFile
from grader.formats.responses.earlier_marking import marking_of
from grader.formats.responses.values import AmbiguityError
from grader.models import Assignment, Event, Item, Listing, Student, Submission, Upload, User
from grader.services import audit
from grader.services.importing import (
    answer_changes,
    answer_planning,
    attempt_participation,
    items,
    moving_answers,
    participations,
    staging,
    student_details,
)
from grader.services.importing.answer_planning import AnswersImport, Choices
from grader.services.importing.journal import Journal
from grader.services.importing.remembered_choices import LEAVE_OUT, Remembered
from grader.services.storing_answers import AnswerPosition
from grader.text import excerpt, fingerprint, squeeze


@transaction.atomic
def import_file(assignment: Assignment, data: bytes, name: str, user: User | None = None) -> Upload:
    """Imports a file as it is understood, with no check page."""
    upload = assignment.uploads.create(
        kind=Upload.Kind.ANSWERS, course=assignment.course, user=user, name=name
    )
    options, parsed = Remembered.of(assignment).read(data)
    import_answers(upload, data, options, parsed, Choices(), user)
    return upload


def prepare(
    assignment: Assignment,
    data: bytes,
    options: Options,
    file: FileContents,
    choices: Choices,
    user: User | None,
) -> AnswersImport:
    """Works out what importing would do, and stores nothing. `file` is `data` parsed with `options`."""
    planned = answer_planning.match(assignment, data, options, file, choices, user)
    try:
        answer_changes.compare_with_stored(planned, choices.takes_older)
    except AmbiguityError as error:
        planned.ambiguity = error.ambiguity
    return planned


@transaction.atomic
def import_answers(
    upload: Upload,
    data: bytes,
    options: Options,
    parsed: ParsedResponseFile,
    choices: Choices,
    user: User | None,
    shown_fingerprint: str | None = None,
) -> None:
    """Stores a staged file's students, questions and answers, and queues the answers for grading.

    `shown_fingerprint` is the `overwrite_fingerprint` of the plan that the teacher was shown.
    """
    # Validate: plan again under the lock, since the course may have changed since the check page.
    staging.claim(upload)
    assignment = Assignment.objects.select_related("course").get(uploads=upload)
    planned = prepare(assignment, data, options, parsed.require_responses(), choices, user)
    planned.check_settled()
    planned.plan.check_shown(shown_fingerprint)

    # Add students and questions.
    journal = Journal()
    earlier_item_ids = set(assignment.items.filter(is_dropped=False).values_list("pk", flat=True))
    student_details.add(assignment.course, planned.student_matches.entries, Listing.Source.ANSWERS, upload)
    items_by_text = items.add(assignment, planned.file_questions, user, journal)
    texts = _answer_texts(planned, items_by_text)

    # Correct earlier imports: whose rows they were, which attempt counts, and its auto-marked points.
    with (
        journal.watching(Assignment.objects.filter(pk=assignment.pk)),
        journal.watching(assignment.participations.all()),
    ):
        _move_rows(planned, journal)
        _store_participations(planned, items_by_text, earlier_item_ids)
    moving_answers.withdraw(planned.withdrawn, journal)
    _return_marks_of_removed_students(planned, texts)

    # Store the answers, and queue them for grading.
    moving_answers.store_and_queue(assignment, texts, upload, journal)

    # Record what was done, for undoing and for the next upload.
    _keep_submissions(planned, items_by_text, upload)
    journal.save_in(upload)
    _choices_made(planned, items_by_text, parsed).save_in(upload)
    upload.summary = planned.plan.summary
    upload.save(update_fields=["summary"])
    audit.record(
        Event.Kind.IMPORT, user, f"Imported into “{assignment}”: {upload.summary}.", assignment.course
    )


def _answer_texts(planned: AnswersImport, items_by_text: Mapping[str, Item]) -> dict[AnswerPosition, str]:
    kept: dict[AnswerPosition, FileAnswer] = {}
    for answer in planned.answers:
        # One question can be named by its id in one row and by its text in another.
        position = AnswerPosition(items_by_text[answer.question].pk, planned.students[answer.student].pk)
        first = kept.setdefault(position, answer)
        if first.text != answer.text:
            raise InputError(
                gettext(
                    "row {row}: {student} would have two answers to one question, as {one} and as {other}. "
                    "Leave one of them out."
                ).format(
                    row=answer.row,
                    student=excerpt(answer.student),
                    one=excerpt(first.question),
                    other=excerpt(answer.question),
                )
            )
    return {position: answer.text for position, answer in kept.items()}


def _move_rows(planned: AnswersImport, journal: Journal) -> None:
    moved = [submission.fingerprint for submission, _ in planned.moves]
    stored = Submission.objects.filter(upload__assignment=planned.assignment)
    for submission, row in planned.moves:
        staying = list(stored.filter(student=submission.student_id).exclude(fingerprint__in=moved))
        responses = moving_answers.answers_from(submission, staying)
        if any(response.is_current for response in responses):
            no_attempt = moving_answers.imported_participation(planned.assignment, None)
            moving_answers.set_participation(planned.assignment, submission.student, no_attempt)
        moving_answers.withdraw(responses, journal, to=row.student)
        if row.student:
            moving_answers.move_submissions(
                stored.filter(fingerprint=submission.fingerprint), row.student, journal
            )


def _store_participations(
    planned: AnswersImport, items_by_text: Mapping[str, Item], earlier_item_ids: set[int]
) -> None:
    taken = {key: student for key, student in planned.students.items() if key not in planned.outranked}
    participations.store(
        planned.assignment,
        planned.file,
        planned.earlier_items_by_text | dict(items_by_text),
        taken,
        earlier_item_ids,
    )


def _return_marks_of_removed_students(planned: AnswersImport, texts: Mapping[AnswerPosition, str]) -> None:
    """Undoing an import keeps marks aside. The same answer from the same student takes its mark back."""
    removed = Student.with_removed.filter(course=planned.assignment.course).exclude(removed_at=None)
    if not removed.exists():
        return
    owners = {}
    for row in planned.student_matches.rows:
        for lookup in (squeeze(row.listed.key), *row.listed.identifiers.values()):
            owners[lookup] = row.student
    for student in removed:
        owner = owners.get(student.lookup)
        if not owner:
            continue
        for response in student.responses.filter(item__assignment=planned.assignment):
            if texts.get(AnswerPosition(response.item_id, owner.pk)) == response.text:
                student.responses.filter(pk=response.pk).update(student=owner, replaces=None)
        make_ups = student.make_ups.filter(item__assignment=planned.assignment)
        make_ups.exclude(item__make_ups__student=owner).update(student=owner)
    removed.filter(responses=None, make_ups=None).delete()


def _keep_submissions(planned: AnswersImport, items_by_text: Mapping[str, Item], upload: Upload) -> None:
    submissions = []
    scored = {submission.rows: submission for submission in planned.whole_file.submissions}
    attempts = [scored.get(row.submission.rows, row.submission) for row in planned.student_matches.rows]
    own_participations = attempt_participation.of_file(
        planned.file, attempts, planned.earlier_items_by_text | dict(items_by_text)
    )
    for row, participation in zip(planned.student_matches.rows, own_participations, strict=True):
        answers = {}
        for answer in row.submission.answers:
            item = items_by_text.get(answer.question)
            if item:
                answers[item.pk] = (item.pk, answer.text, answer.submitted)
        if row.student and answers:
            submissions.append(
                Submission(
                    upload=upload,
                    student=row.student,
                    fingerprint=row.fingerprint,
                    row=row.submission.rows[0],
                    answers=list(answers.values()),
                    participation=participation,
                    is_set_aside=row.fingerprint in planned.set_aside,
                )
            )
    Submission.objects.bulk_create(submissions, batch_size=1000)


def _choices_made(
    planned: AnswersImport, items_by_text: Mapping[str, Item], parsed: ParsedResponseFile
) -> Remembered:
    choices = Remembered(planned.options.to_fields(), fingerprint(parsed.headings))
    for file_question in planned.file_questions:
        item = items_by_text.get(file_question.in_file.text)
        choice = str(item.question_id) if item else LEAVE_OUT
        choices.questions[squeeze(file_question.in_file.text)] = choice
        if item and file_question.in_file.id:
            choices.lms_ids[file_question.in_file.id] = choice
        if item and file_question.file_points:
            choices.points[choice] = str(file_question.file_points)
    choices.marking = marking_of(planned.file, items_by_text)
    for query_key, is_left_out in planned.student_matches.left_out.items():
        if is_left_out or query_key in planned.remembered.left_out:
            choices.left_out[query_key] = is_left_out
    return choices

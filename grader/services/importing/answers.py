"""Importing a file of answers. Uploading again adds only what is new or changed, and keeps every decision."""

from collections.abc import Mapping

from django.db import transaction

from grader.errors import InputError
from grader.formats.responses import FileAnswer, Options, ParsedResponseFile, Responses
from grader.formats.responses.earlier_marking import marking_of
from grader.formats.responses.values import AmbiguityError
from grader.models import Assignment, Event, Item, Listing, Student, Submission, Upload, User
from grader.services import audit, submitting
from grader.services.importing import (
    answer_changes,
    answer_planning,
    attempt_participation,
    items,
    listings,
    moving_answers,
    participations,
    staging,
)
from grader.services.importing.answer_planning import AnswersImport, Choices
from grader.services.importing.choices import LEAVE_OUT, Remembered
from grader.services.importing.journal import Journal
from grader.text import excerpt, fingerprint, squeeze


@transaction.atomic
def import_file(assignment: Assignment, data: bytes, name: str, user: User | None = None) -> Upload:
    """For a file that needs no checking by a teacher."""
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
    file: Responses,
    choices: Choices,
    user: User | None,
) -> AnswersImport:
    """What importing would do. `file` is the `data` as read with those options."""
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
    seen: str | None = None,
) -> None:
    """`seen` is the `overwriting` of the plan that the teacher was shown."""
    staging.claim(upload)
    assignment = Assignment.objects.select_related("course").get(uploads=upload)
    planned = prepare(assignment, data, options, parsed.require_responses(), choices, user)
    planned.check_settled()
    planned.plan.check_seen(seen)
    journal = Journal()
    earlier_items = set(assignment.items.filter(is_dropped=False).values_list("pk", flat=True))
    listings.add(assignment.course, planned.placement.entries, Listing.Source.ANSWERS, upload)
    graded = items.add(assignment, planned.asked, user, journal)
    texts = _texts(planned, graded)
    with (
        journal.watching(Assignment.objects.filter(pk=assignment.pk)),
        journal.watching(assignment.participations.all()),
    ):
        _move_rows(planned, journal)
        _store_participations(planned, graded, earlier_items)
    moving_answers.withdraw(planned.withdrawn, journal)
    _return_marks_of_removed_students(planned, texts)
    moving_answers.store(assignment, texts, upload, journal)
    _keep_submissions(planned, graded, upload)
    journal.save_in(upload)
    _choices_made(planned, graded, parsed).save_in(upload)
    upload.summary = planned.plan.summary
    upload.save(update_fields=["summary"])
    audit.record(
        Event.Kind.IMPORT, user, f"Imported into “{assignment}”: {upload.summary}.", assignment.course
    )


def _texts(planned: AnswersImport, graded: Mapping[str, Item]) -> dict[submitting.Place, str]:
    kept: dict[submitting.Place, FileAnswer] = {}
    for answer in planned.answers:
        # One question can be named by its id in one row and by its text in another.
        first = kept.setdefault((graded[answer.question].pk, planned.students[answer.student].pk), answer)
        if first.text != answer.text:
            raise InputError(
                f"row {answer.row}: {excerpt(answer.student)} would have two answers to one question, "
                f"as {excerpt(first.question)} and as {excerpt(answer.question)}. Leave one of them out."
            )
    return {place: answer.text for place, answer in kept.items()}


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
    planned: AnswersImport, graded: Mapping[str, Item], earlier_items: set[int]
) -> None:
    taken = {key: student for key, student in planned.students.items() if key not in planned.outranked}
    participations.store(
        planned.assignment, planned.file, planned.graded_before | dict(graded), taken, earlier_items
    )


def _return_marks_of_removed_students(planned: AnswersImport, texts: Mapping[submitting.Place, str]) -> None:
    """Undoing an import keeps marks aside. The same answer from the same student takes its mark back."""
    removed = Student.with_removed.filter(course=planned.assignment.course).exclude(removed_at=None)
    if not removed.exists():
        return
    owners = {}
    for row in planned.placement.rows:
        for lookup in (squeeze(row.listed.key), *row.listed.identifiers.values()):
            owners[lookup] = row.student
    for student in removed:
        owner = owners.get(student.lookup)
        if not owner:
            continue
        for response in student.responses.filter(item__assignment=planned.assignment):
            if texts.get((response.item_id, owner.pk)) == response.text:
                student.responses.filter(pk=response.pk).update(student=owner, replaces=None)
        make_ups = student.make_ups.filter(item__assignment=planned.assignment)
        make_ups.exclude(item__make_ups__student=owner).update(student=owner)
    removed.filter(responses=None, make_ups=None).delete()


def _keep_submissions(planned: AnswersImport, graded: Mapping[str, Item], upload: Upload) -> None:
    submissions = []
    scored = {submission.rows: submission for submission in planned.whole_file.submissions}
    attempts = [scored.get(row.submission.rows, row.submission) for row in planned.placement.rows]
    own_participations = attempt_participation.of_file(
        planned.file, attempts, planned.graded_before | dict(graded)
    )
    for row, participation in zip(planned.placement.rows, own_participations, strict=True):
        answers = {}
        for answer in row.submission.answers:
            item = graded.get(answer.question)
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
    planned: AnswersImport, graded: Mapping[str, Item], parsed: ParsedResponseFile
) -> Remembered:
    choices = Remembered(planned.options.to_fields(), fingerprint(parsed.headings))
    for asked in planned.asked:
        item = graded.get(asked.in_file.text)
        choice = str(item.question_id) if item else LEAVE_OUT
        choices.questions[squeeze(asked.in_file.text)] = choice
        if item and asked.in_file.id:
            choices.lms_ids[asked.in_file.id] = choice
        if item and asked.file_points:
            choices.points[choice] = str(asked.file_points)
    choices.marking = marking_of(planned.file, graded)
    for subject, is_left_out in planned.placement.left_out.items():
        if is_left_out or subject in planned.remembered.left_out:
            choices.left_out[subject] = is_left_out
    return choices

"""Importing a file of answers. Uploading again adds only what is new or changed, and keeps every decision."""

from collections.abc import Mapping

from django.db import transaction

from grader.errors import InputError
from grader.formats.responses import Answer, Options, Reading
from grader.formats.responses.earlier_marking import marking_of
from grader.models import Assignment, Event, Item, Listing, Student, Submission, Upload, User
from grader.services import audit, submitting
from grader.services.importing import (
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
    options, reading = Remembered.of(assignment).read(data)
    import_answers(upload, data, options, reading, Choices(), user)
    return upload


@transaction.atomic
def import_answers(
    upload: Upload,
    data: bytes,
    options: Options,
    reading: Reading,
    choices: Choices,
    user: User | None,
    seen: str | None = None,
) -> None:
    """`seen` is the `overwriting` of the plan that the teacher was shown."""
    staging.claim(upload)
    assignment = Assignment.objects.select_related("course").get(uploads=upload)
    job = answer_planning.prepare(assignment, data, options, reading.settled(), choices, user)
    job.check_settled()
    job.plan.check_seen(seen)
    journal = Journal()
    earlier_items = set(assignment.items.filter(is_dropped=False).values_list("pk", flat=True))
    listings.add(assignment.course, job.placement.entries, Listing.Source.ANSWERS, upload)
    graded = items.add(assignment, job.asked, user, journal)
    texts = _texts(job, graded)
    with (
        journal.watching(Assignment.objects.filter(pk=assignment.pk)),
        journal.watching(assignment.participations.all()),
    ):
        _move_rows(job, journal)
        _store_participations(job, graded, earlier_items)
    moving_answers.withdraw(job.withdrawn, journal)
    _return_marks_of_removed_students(job, texts)
    moving_answers.store(assignment, texts, upload, journal)
    _keep_submissions(job, graded, upload)
    journal.save_in(upload)
    _choices_made(job, graded, reading).save_in(upload)
    upload.summary = job.plan.summary
    upload.save(update_fields=["summary"])
    audit.record(
        Event.Kind.IMPORT, user, f"Imported into “{assignment}”: {upload.summary}.", assignment.course
    )


def _texts(job: AnswersImport, graded: Mapping[str, Item]) -> dict[submitting.Place, str]:
    kept: dict[submitting.Place, Answer] = {}
    for answer in job.answers:
        # One question can be named by its id in one row and by its text in another.
        first = kept.setdefault((graded[answer.question].pk, job.students[answer.student].pk), answer)
        if first.text != answer.text:
            raise InputError(
                f"row {answer.row}: {excerpt(answer.student)} would have two answers to one question, "
                f"as {excerpt(first.question)} and as {excerpt(answer.question)}. Leave one of them out."
            )
    return {place: answer.text for place, answer in kept.items()}


def _move_rows(job: AnswersImport, journal: Journal) -> None:
    moved = [submission.fingerprint for submission, _ in job.moves]
    stored = Submission.objects.filter(upload__assignment=job.assignment)
    for submission, row in job.moves:
        own = list(stored.filter(student=submission.student_id).exclude(fingerprint__in=moved))
        responses = moving_answers.answers_from(submission, own)
        if any(response.is_current for response in responses):
            moving_answers.set_participation(
                job.assignment,
                submission.student,
                moving_answers.imported_participation(job.assignment, None),
            )
        moving_answers.withdraw(responses, journal, to=row.student)
        if row.student:
            moving_answers.move_submissions(
                stored.filter(fingerprint=submission.fingerprint), row.student, journal
            )


def _store_participations(job: AnswersImport, graded: Mapping[str, Item], earlier_items: set[int]) -> None:
    taken = {key: student for key, student in job.students.items() if key not in job.outranked}
    participations.store(job.assignment, job.file, job.graded_before | dict(graded), taken, earlier_items)


def _return_marks_of_removed_students(job: AnswersImport, texts: Mapping[submitting.Place, str]) -> None:
    """Undoing an import keeps marks aside. The same answer from the same student takes its mark back."""
    removed = Student.with_removed.filter(course=job.assignment.course).exclude(removed_at=None)
    owners = {}
    for row in job.placement.rows if removed.exists() else ():
        for lookup in (squeeze(row.listed.key), *row.listed.identifiers.values()):
            owners[lookup] = row.student
    for student in removed:
        if owner := owners.get(student.lookup):
            for response in student.responses.filter(item__assignment=job.assignment):
                if texts.get((response.item_id, owner.pk)) == response.text:
                    student.responses.filter(pk=response.pk).update(student=owner, replaces=None)
            make_ups = student.make_ups.filter(item__assignment=job.assignment)
            make_ups.exclude(item__make_ups__student=owner).update(student=owner)
    removed.filter(responses=None, make_ups=None).delete()


def _keep_submissions(job: AnswersImport, graded: Mapping[str, Item], upload: Upload) -> None:
    submissions = []
    scored = {submission.rows: submission for submission in job.scored_attempts}
    attempts = [scored.get(row.submission.rows, row.submission) for row in job.placement.rows]
    own_participations = attempt_participation.of_file(job.file, attempts, job.graded_before | dict(graded))
    for row, participation in zip(job.placement.rows, own_participations, strict=True):
        answers = {}
        for answer in row.submission.answers:
            if item := graded.get(answer.question):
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
                    is_set_aside=row.fingerprint in job.set_aside,
                )
            )
    Submission.objects.bulk_create(submissions, batch_size=1000)


def _choices_made(job: AnswersImport, graded: Mapping[str, Item], reading: Reading) -> Remembered:
    made = Remembered(job.options.to_fields(), fingerprint(reading.headings))
    for one in job.asked:
        item = graded.get(one.in_file.text)
        choice = str(item.question_id) if item else LEAVE_OUT
        made.questions[squeeze(one.in_file.text)] = choice
        if item and one.in_file.id:
            made.lms_ids[one.in_file.id] = choice
        if item and one.file_points:
            made.points[choice] = str(one.file_points)
    made.marking = marking_of(job.file, graded)
    earlier = Remembered.of(job.assignment).left_out
    for subject, is_left_out in job.placement.left_out.items():
        if is_left_out or subject in earlier:
            made.left_out[subject] = is_left_out
    return made

"""Giving an imported attempt to another student. It is listed with the imports, and undone as they are."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.responses import Options
from grader.models import Assignment, Event, Response, Student, Submission, Upload, User
from grader.services import audit, storing_answers
from grader.services.importing import attempt_participation, moving_answers, summaries
from grader.services.importing.attempt_order import StoredAttempts
from grader.services.importing.journal import Journal
from grader.services.importing.remembered_choices import Remembered
from grader.services.locks import lock_course
from grader.text import fingerprint


@dataclass(frozen=True)
class StudentAttempt:
    student: Student
    texts: dict[int, str]  # By item.
    counts: bool
    submission: Submission | None  # None for answers that came through a link or the API.

    @property
    def name(self) -> str:
        """For a form, so that answers that arrive meanwhile are not given away unseen."""
        return fingerprint((self.student.pk, self.counts, sorted(self.texts.items())))


def attempts_of(assignment: Assignment, student: Student) -> list[StudentAttempt]:
    """The answers that count, if any, and then each other attempt that a file held."""
    responses = student.responses.filter(item__assignment=assignment, is_current=True, box=None)
    current = dict(responses.values_list("item", "text"))
    items = set(assignment.items.values_list("pk", flat=True))
    source = None
    others: list[StudentAttempt] = []
    for submission in _submissions_of(assignment, student):
        texts = {item: text for item, text in submission.texts.items() if item in items}
        if texts.items() <= current.items():
            source = submission
        elif not any(other.texts == texts for other in others):
            others.append(StudentAttempt(student, texts, counts=False, submission=submission))
    if not current:
        return others
    return [StudentAttempt(student, current, counts=True, submission=source), *others]


def fallback(assignment: Assignment, attempt: StudentAttempt) -> StudentAttempt | None:
    """What counts for the student once that attempt is given away."""
    others = [other for other in attempts_of(assignment, attempt.student) if not other.counts]
    if not attempt.counts or not others:
        return None
    best = _best(assignment, [other.submission for other in others if other.submission])
    return next(other for other in others if other.submission == best)


def _submissions_of(assignment: Assignment, student: Student) -> list[Submission]:
    """An attempt that several files held is taken from the latest."""
    stored = student.submissions.filter(upload__assignment=assignment)
    by_fingerprint = {submission.fingerprint: submission for submission in stored}
    return list(by_fingerprint.values())


def _best(assignment: Assignment, submissions: list[Submission]) -> Submission:
    """The latest or the first, as the teacher chose at the last upload."""
    options = Options.from_fields(Remembered.of(assignment).options)
    return StoredAttempts(assignment, options, in_file=(), file_times=()).best(submissions)


@transaction.atomic
def reassign(
    assignment: Assignment, giver: Student, name: str, to: Student, exchanges: bool, teacher: User
) -> None:
    """The attempt then counts for its new student. With `exchanges`, the giver gets that student's."""
    lock_course(assignment.course_id)
    attempt = next(
        (candidate for candidate in attempts_of(assignment, giver) if candidate.name == name), None
    )
    if attempt is None:
        raise InputError(gettext("These answers have changed since the page was opened. Look at them again."))
    if attempt.counts and to == giver:
        raise InputError(gettext("These answers count for {student} already.").format(student=to))
    on_paper = Response.objects.filter(item__assignment=assignment, is_current=True).exclude(box=None)
    if on_paper.filter(student__in=[giver, to]).exists():
        raise InputError(gettext("One of the two has answers on paper. Move those pages first, under Paper."))
    transfers = [(attempt, to)]
    theirs = [candidate for candidate in attempts_of(assignment, to) if candidate.counts]
    if exchanges and theirs and to != giver:
        transfers.append((theirs[0], giver))
    else:
        remaining = fallback(assignment, attempt)
        if remaining:
            transfers.append((remaining, giver))
    upload = assignment.uploads.create(
        kind=Upload.Kind.ANSWERS,
        course=assignment.course,
        user=teacher,
        name=summaries.GIVEN_AWAY,
        imported_at=timezone.now(),
        summary=summaries.FROM_ONE_TO_ANOTHER.format(giver=giver.pk, receiver=to.pk),
    )
    journal = Journal()
    with journal.watching(assignment.participations.all()):
        _move_participations(assignment, transfers)
    _move_answers(assignment, transfers, upload, journal)
    with journal.watching(Submission.objects.filter(upload__assignment=assignment, student__in=[giver, to])):
        for given, owner in transfers:
            _set_others_aside(assignment, given, owner)
    journal.save_in(upload)
    audit.record(
        Event.Kind.IMPORT, teacher, f"Gave answers to “{assignment}” {upload.summary}.", assignment.course
    )


def restore_attempt(assignment: Assignment, student: Student) -> None:
    """After undoing, a merged student has an attempt of the files that remain, with its own points."""
    current = student.responses.filter(item__assignment=assignment, is_current=True)
    texts = set(current.values_list("item", "text"))
    fitting = _submissions_of(assignment, student)
    if texts:
        fitting = [submission for submission in fitting if submission.texts.items() <= texts]
    # Each of these is only a preference, and gives way if it would leave no attempt.
    fitting = [submission for submission in fitting if not submission.is_set_aside] or fitting
    fitting = [submission for submission in fitting if "auto_possible" in submission.participation] or fitting
    counting = _best(assignment, fitting) if fitting else None
    if counting and not texts:
        answers = {}
        for item in assignment.items.filter(pk__in=counting.texts):
            answers[storing_answers.AnswerPosition(item.pk, student.pk)] = counting.texts[item.pk]
        storing_answers.store(assignment, answers, counting.upload)
    moving_answers.set_participation(
        assignment, student, attempt_participation.values_for(assignment, counting)
    )


def _set_others_aside(assignment: Assignment, attempt: StudentAttempt, owner: Student) -> None:
    """So that the next upload does not put one of them back."""
    for submission in owner.submissions.filter(upload__assignment=assignment):
        submission.is_set_aside = not submission.texts.items() <= attempt.texts.items()
        submission.save(update_fields=["is_set_aside"])


def _move_participations(assignment: Assignment, transfers: list[tuple[StudentAttempt, Student]]) -> None:
    participations = {}
    for attempt, _ in transfers:
        if attempt.counts:
            participations[attempt.student] = moving_answers.imported_participation(assignment, None)
    for attempt, to in transfers:
        if attempt.counts:
            participations[to] = moving_answers.imported_participation(assignment, attempt.student)
        else:
            participations[to] = attempt_participation.values_for(assignment, attempt.submission)
    for student, values in participations.items():
        moving_answers.set_participation(assignment, student, values)


def _move_answers(
    assignment: Assignment, transfers: list[tuple[StudentAttempt, Student]], upload: Upload, journal: Journal
) -> None:
    responses = Response.objects.filter(item__assignment=assignment)
    stored = Submission.objects.filter(upload__assignment=assignment)
    moves = []
    for attempt, to in transfers:
        own = responses.filter(student=attempt.student, is_current=attempt.counts, box=None)
        answers = [response for response in own if attempt.texts.get(response.item_id) == response.text]
        sources = []
        for submission in stored.filter(student=attempt.student):
            if submission.texts.items() <= attempt.texts.items():
                sources.append(submission.pk)
        moves.append((answers, sources, to))
    texts = {}
    for answers, sources, to in moves:
        moving_answers.withdraw(answers, journal, to=to)
        moving_answers.move_submissions(stored.filter(pk__in=sources), to, journal)
    for attempt, to in transfers:
        # One attempt counts as a whole, though the other may have drawn other questions.
        moving_answers.withdraw(
            list(responses.filter(student=to, is_current=True).exclude(item__in=attempt.texts)), journal
        )
        for item_id, text in attempt.texts.items():
            texts[storing_answers.AnswerPosition(item_id, to.pk)] = text
    moving_answers.store_and_queue(assignment, texts, upload, journal)

"""Making one student of two records, as when a mistyped address was taken for a new student."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.sections import join_sections
from grader.formats.students import MOST_KEY_CHARACTERS
from grader.models import (
    Assignment,
    Event,
    Identifier,
    Item,
    Job,
    MakeUp,
    Response,
    Student,
    Upload,
    User,
)
from grader.services import audit
from grader.services.importing import moving_answers, reassigning
from grader.services.importing.journal import Journal
from grader.services.importing.reassigning import StudentAttempt
from grader.services.locks import lock_course


@dataclass(frozen=True)
class Clash:
    """An assignment in which the two records have attempts that cannot both count."""

    assignment: Assignment
    attempts: tuple[StudentAttempt, StudentAttempt]


@dataclass(frozen=True)
class MakeUpClash:
    """A question for which one record has a make-up, and the other an answer or another make-up."""

    item: Item
    choices: list[MakeUp | Response]  # A marked answer is the only one, as it is in the gradebook.


def clashes(kept: Student, other: Student) -> list[Clash]:
    found = []
    for assignment in kept.course.assignments.all():
        counting = []
        for student in (kept, other):
            counting += [
                attempt for attempt in reassigning.attempts_of(assignment, student) if attempt.counts
            ]
        if len(counting) == 2 and _are_rivals(assignment, *counting):
            found.append(Clash(assignment, (counting[0], counting[1])))
    return found


def _are_rivals(assignment: Assignment, first: StudentAttempt, second: StudentAttempt) -> bool:
    """Other answers to a question, other draws from a pool, or other auto-marked points."""
    if any(second.texts.get(item, text) != text for item, text in first.texts.items()):
        return True
    first_fields = moving_answers.imported_participation(assignment, first.student)
    second_fields = moving_answers.imported_participation(assignment, second.student)
    if first.texts.keys() & (second_fields["not_given"] or ()):
        return True
    if second.texts.keys() & (first_fields["not_given"] or ()):
        return True
    unknown: tuple[object, ...] = (None, {})
    for name in ("auto_points", "file_total", "matches_key"):
        are_known = first_fields[name] not in unknown and second_fields[name] not in unknown
        if are_known and first_fields[name] != second_fields[name]:
            return True
    return False


def make_up_clashes(kept: Student, other: Student) -> list[MakeUpClash]:
    found = []
    for item in Item.objects.filter(make_ups__student__in=[kept, other]).distinct():
        first = _source_of_grade(item, kept)
        second = _source_of_grade(item, other)
        if not first or not second:
            continue
        if isinstance(first, Response) and isinstance(second, Response):
            continue
        if isinstance(first, MakeUp) and isinstance(second, MakeUp) and first.score == second.score:
            continue
        choices = [first, second]
        for grade in (first, second):
            if isinstance(grade, Response) and grade.decision_id:
                choices = [grade]
        found.append(MakeUpClash(item, choices))
    return found


def _source_of_grade(item: Item, student: Student) -> MakeUp | Response | None:
    response = item.responses.filter(student=student, is_current=True).first()
    if response and response.decision_id:
        return response
    return item.make_ups.filter(student=student).first() or response


@transaction.atomic
def merge(
    kept: Student, other: Student, winners: Mapping[int, str], grades: Mapping[int, str], teacher: User
) -> None:
    """`winners` names the attempt that counts, in each assignment with a clash.

    `grades` has the id of the student whose grade counts, for each item with a clash over a make-up.
    """
    lock_course(kept.course_id)
    if kept == other or kept.course.students.filter(pk__in=[kept.pk, other.pk]).count() != 2:
        raise InputError(gettext("Choose two students of this course."))
    _refuse_rival_pages(kept, other)
    _refuse_two_lms_accounts(kept, other)
    preferred = {}
    for clash in clashes(kept, other):
        chosen = [attempt for attempt in clash.attempts if attempt.name == winners.get(clash.assignment.pk)]
        if not chosen:
            raise InputError(
                gettext("Say which answers count in “{assignment}”.").format(assignment=clash.assignment)
            )
        preferred[clash.assignment.pk] = chosen[0].student
    _settle_make_ups(kept, other, grades)
    answered = set(other.responses.values_list("item__assignment", flat=True))
    for assignment in kept.course.assignments.all():
        winner = preferred.get(assignment.pk, kept)
        loser = other if winner == kept else kept
        if assignment.pk in preferred:
            _set_aside(assignment, winner, loser)
        _retire_rival_answers(assignment, winner, loser)
        _merge_participations(assignment, kept, winner, loser)
    other.responses.update(student=kept)
    other.submissions.update(student=kept)
    other.printed_copies.update(student=kept)
    other.scanned_pages.update(student=kept)
    other.enrolments.update(student=kept)
    other.former_enrolments.update(former_student=kept)
    other.listings.update(student=kept)
    other.answer_drafts.exclude(item__answer_drafts__student=kept).update(student=kept)
    other.make_ups.exclude(item__make_ups__student=kept).update(student=kept)
    _move_identifiers(kept, other)
    for upload in kept.course.uploads.filter(kind=Upload.Kind.ANSWERS).defer("data"):
        journal = Journal.of(upload)
        journal.replace_student(other.pk, kept.pk)
        if upload.assignment_id in answered:
            journal.merged.append(kept.pk)
        journal.save_in(upload)
    audit.record(
        Event.Kind.DATA, teacher, f"Merged student #{other.pk} into student #{kept.pk}.", kept.course
    )
    other.delete()
    kept.name = kept.name or other.name
    kept.section = join_sections([kept.section, other.section])[:MOST_KEY_CHARACTERS]
    kept.link_token = kept.link_token or other.link_token
    kept.save()


def _refuse_rival_pages(kept: Student, other: Student) -> None:
    """Pictures cannot be compared here as texts are. The check page shows them side by side."""
    for owner, rival in ((kept, other), (other, kept)):
        answered = rival.responses.filter(is_current=True).values("item")
        on_paper = owner.responses.filter(is_current=True, item__in=answered).exclude(box=None).first()
        if on_paper:
            message = gettext(
                "Both have answers in “{assignment}”. Under Paper, give {owner}'s pages to {rival} first."
            )
            raise InputError(message.format(assignment=on_paper.item.assignment, owner=owner, rival=rival))


def _refuse_two_lms_accounts(kept: Student, other: Student) -> None:
    """Both would see the student's work, and get the student's grades."""
    subjects = dict(kept.enrolments.values_list("lms_course__platform", "subject"))
    for platform_id, subject in other.enrolments.values_list("lms_course__platform", "subject"):
        if subjects.get(platform_id, subject) != subject:
            raise InputError(
                gettext(
                    "These are two people in the LMS. On the course's LMS tab, separate one of them first."
                )
            )


def _settle_make_ups(kept: Student, other: Student, grades: Mapping[int, str]) -> None:
    for clash in make_up_clashes(kept, other):
        chosen = [grade for grade in clash.choices if str(grade.student_id) == grades.get(clash.item.pk)]
        if not chosen:
            message = gettext("Say what counts for question {position} of “{assignment}”.")
            raise InputError(message.format(position=clash.item.position, assignment=clash.item.assignment))
        clash.item.make_ups.filter(student__in=[kept, other]).exclude(student=chosen[0].student).delete()


def _set_aside(assignment: Assignment, winner: Student, loser: Student) -> None:
    """The loser's attempts at the winner's quiz, so that the next upload does not put one back."""
    current = winner.responses.filter(item__assignment=assignment, is_current=True)
    quiz = set(current.values_list("item", flat=True))
    quiz.update(moving_answers.imported_participation(assignment, winner)["not_given"] or ())
    for submission in loser.submissions.filter(upload__assignment=assignment):
        if submission.texts.keys() & quiz:
            submission.is_set_aside = True
            submission.save(update_fields=["is_set_aside"])


def _retire_rival_answers(assignment: Assignment, winner: Student, loser: Student) -> None:
    current = Response.objects.filter(item__assignment=assignment, is_current=True)
    locked = current.filter(student__in=[winner, loser]).select_for_update(no_key=True, of=["self"])
    by_item: dict[int, Response] = {}
    winners_first = sorted(locked.order_by("pk"), key=lambda response: response.student_id != winner.pk)
    for response in winners_first:
        counting = by_item.setdefault(response.item_id, response)
        if counting is response:
            continue
        retired = response
        if response.text == counting.text and _work_on(response) > _work_on(counting):
            retired = counting  # Of two equal answers, the marked one stays.
            counting = response
        current.filter(pk=retired.pk).update(is_current=False)
        Job.objects.filter(response=retired).delete()
        # It counts again if the other's import is undone.
        current.filter(pk=counting.pk, replaces=None).update(replaces=retired)


def _work_on(response: Response) -> tuple[bool, bool]:
    """A mark counts for more than a comment alone."""
    return response.decision_id is not None, response.has_teachers_work


def _merge_participations(assignment: Assignment, kept: Student, winner: Student, loser: Student) -> None:
    values = moving_answers.imported_participation(assignment, winner)
    if not winner.responses.filter(item__assignment=assignment, is_current=True).exists():
        values = moving_answers.imported_participation(assignment, loser)
    participations = assignment.participations.filter(student__in=[winner, loser])
    if participations.filter(is_excused=True).exists():
        values["is_excused"] = True
    typed = participations.exclude(given_points=None)
    given = typed.filter(student=winner).first() or typed.first()
    if given:
        values |= {"given_points": given.given_points, "given_out_of": given.given_out_of}
    if not participations.filter(student=kept).exists():
        participations.update(student=kept)  # The same row, so that undoing its import still finds it.
    moving_answers.set_participation(assignment, kept, values)


def _move_identifiers(kept: Student, other: Student) -> None:
    """As new rows, so that exports go on using the kept record's own."""
    identifiers = list(other.identifiers.all())
    other.identifiers.all().delete()
    for identifier in identifiers:
        identifier.pk = None
        identifier.student = kept
    Identifier.objects.bulk_create(identifiers)

"""Joining an LMS's students to the course's: by identifier where that is plain, else on a teacher's word."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Delivery, Enrolment, Event, Identifier, Listing, LmsCourse, User
from grader.models.lms import new_stamp
from grader.services import audit
from grader.services.importing import student_details, students
from grader.services.importing.student_details import ListingEntry
from grader.services.lms import proposals, scheduling
from grader.services.lms.messages import Member
from grader.services.locks import lock_course
from grader.text import fingerprint


def unjoined(lms_course: LmsCourse, members: Sequence[Member]) -> list[Member]:
    joined = set(lms_course.enrolments.exclude(student=None).values_list("subject", flat=True))
    return [member for member in members if member.subject not in joined]


def awaited(lms_course: LmsCourse, members: Sequence[Member]) -> list[Member]:
    """The unjoined, without those who were left out, removed or erased."""
    placed = set(lms_course.placed) - {
        fingerprint(subject) for subject in proposals.separated_subjects(lms_course)
    }
    return [member for member in unjoined(lms_course, members) if fingerprint(member.subject) not in placed]


def join_the_plain(lms_course: LmsCourse, members: Sequence[Member], is_whole_list: bool) -> None:
    """Needs the course's lock. Nobody is added while a student who is here already could be the same."""
    _join_those_of_other_sections(lms_course, members)
    separated = proposals.separated_subjects(lms_course)
    members = [member for member in unjoined(lms_course, members) if member.subject not in separated]
    outside = proposals.students_outside(lms_course)
    plain = proposals.plain_matches(lms_course, members, outside, is_whole_list)
    _store(lms_course, plain)
    if len(plain) == len(outside):
        _add_as_new(lms_course, [member for member in members if member.subject not in plain])


@transaction.atomic
def join_as_chosen(
    lms_course: LmsCourse, members: Sequence[Member], choices: Mapping[str, str], teacher: User
) -> None:
    lock_course(lms_course.course_id)
    members = unjoined(lms_course, members)
    proposal = proposals.for_teacher(lms_course, members, choices)
    proposal.matches.check_settled()
    entries = proposal.entries()
    _check_one_account_each(lms_course, entries)
    _store(lms_course, entries)
    left_out = [member.subject for member in members if member.subject not in entries]
    _note_placed(lms_course, left_out)
    LmsCourse.objects.filter(pk=lms_course.pk).update(unsettled=[])
    text = f"Joined {len(entries)} students of “{lms_course}” to the course."
    audit.record(Event.Kind.IMPORT, teacher, text, lms_course.course)


def on_launch(lms_course: LmsCourse, member: Member, may_answer: bool) -> Enrolment | None:
    """A student who must answer now does not wait for the teacher, and gets a record of their own."""
    joined = lms_course.enrolments.filter(subject=member.subject).exclude(student=None)
    if not joined.exists():
        with transaction.atomic():
            lock_course(lms_course.course_id)
            if fingerprint(member.subject) not in lms_course.unsettled:  # The whole list has shown a doubt.
                join_the_plain(lms_course, [member], is_whole_list=False)
            if may_answer and not joined.exists():
                _add_as_new(lms_course, [member])
            scheduling.ask_for_class_lists(LmsCourse.objects.filter(pk=lms_course.pk))
    if joined.filter(is_active=False).update(is_active=True):
        scheduling.note_change(lms_course.course)
    return joined.first()


@transaction.atomic
def separate(enrolment: Enrolment, teacher: User) -> None:
    """The LMS's user stops seeing the student's work, in every section, and loses the student's grades."""
    lms_course = enrolment.lms_course
    lock_course(lms_course.course_id)
    text = f"Separated student #{enrolment.student_id} from their account in “{lms_course.platform}”."
    audit.record(Event.Kind.ROLE, teacher, text, lms_course.course)
    theirs = proposals.in_same_lms(lms_course).filter(subject=enrolment.subject)
    # The identifiers that came with the account go too, or files would go on finding the wrong student.
    for brought in theirs.values_list("brought", flat=True):
        for kind, lookup in brought.items():
            Identifier.objects.filter(student=enrolment.student_id, kind=kind, lookup=lookup).delete()
    Listing.objects.filter(student=enrolment.student_id, upload=None).update(signature="")
    theirs.update(student=None, former_student=enrolment.student_id, stamp=new_stamp(), brought={})
    scheduling.ask_for_class_lists(lms_course.course.lms_courses.all())
    scheduling.note_change(lms_course.course)


def forget_the_removed() -> None:
    """A removed student's enrolment stays until the LMS has been told to take their grades out."""
    unsent = Delivery.objects.exclude(stage=Delivery.Stage.SENT, score=None)
    Enrolment.objects.filter(student=None, former_student=None).exclude(deliveries__in=unsent).delete()


def _join_those_of_other_sections(lms_course: LmsCourse, members: Sequence[Member]) -> None:
    elsewhere = dict(
        proposals.in_same_lms(lms_course).exclude(student=None).values_list("subject", "student")
    )
    known = [member for member in unjoined(lms_course, members) if member.subject in elsewhere]
    for member in known:
        joined = {"student_id": elsewhere[member.subject], "former_student": None, "is_active": True}
        lms_course.enrolments.update_or_create(subject=member.subject, defaults=joined)
    if known:
        scheduling.note_change(lms_course.course)


def _add_as_new(lms_course: LmsCourse, members: Sequence[Member]) -> None:
    """An identifier that another student has stays that student's."""
    taken = set(lms_course.course.students.values_list("lookup", flat=True))
    entries = {}
    for member in members:
        listed = member.to_file_student()
        entries[member.subject] = ListingEntry(listed, students.newcomer(lms_course.course, listed, taken))
    _store(lms_course, entries)


def _check_one_account_each(lms_course: LmsCourse, entries: Mapping[str, ListingEntry]) -> None:
    holders = dict(
        proposals.in_same_lms(lms_course).exclude(student=None).values_list("student__key", "subject")
    )
    for subject, entry in entries.items():
        if holders.setdefault(entry.student.key, subject) != subject:
            problem = gettext("{student} cannot be two people in the LMS. Choose someone else for {name}.")
            raise InputError(
                problem.format(student=entry.student, name=entry.listed.name or entry.listed.key)
            )


def _store(lms_course: LmsCourse, entries: Mapping[str, ListingEntry]) -> None:
    """The LMS only fills in what is empty, so a name that a teacher typed stays."""
    if not entries:
        return
    had = set(lms_course.course.identifiers.values_list("kind", "lookup"))
    student_details.add(lms_course.course, list(entries.values()), Listing.Source.ADDED, upload=None)
    enrolments = []
    for subject, entry in entries.items():
        brought = dict(entry.listed.identifiers.items() - had)
        enrolments.append(
            Enrolment(lms_course=lms_course, subject=subject, student=entry.student, brought=brought)
        )
    Enrolment.objects.bulk_create(
        enrolments,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["lms_course", "subject"],
        update_fields=["student", "former_student", "is_active", "stamp", "brought"],
    )
    _note_placed(lms_course, list(entries))
    scheduling.note_change(lms_course.course)


def _note_placed(lms_course: LmsCourse, subjects: Sequence[str]) -> None:
    lms_course.refresh_from_db(fields=["placed"])
    lms_course.placed = sorted({*lms_course.placed, *map(fingerprint, subjects)})
    lms_course.save(update_fields=["placed"])

"""Acting on what a teacher chose on the check page. A choice about something that has changed is dropped."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db import transaction

from grader.models import Assignment, BackgroundTask, Event, Response, ScannedPage, User
from grader.services import audit
from grader.services.locks import lock_course, lock_responses
from grader.services.paper import pages
from grader.services.paper.checking import PageCheck, Repeat
from grader.services.queue import background_tasks

LEAVE_OUT = "out"


@dataclass(frozen=True)
class PageChoices:
    """Each is `LEAVE_OUT`, or an id as text."""

    spares: Mapping[str, str]  # A student, by the name of the `SpareCopy`.
    repeats: Mapping[str, str]  # The page to keep, by the name of the `Repeat`.
    unreadable: Mapping[str, str]  # A student, by the page's id.
    places: Mapping[str, str]  # For those: a key of `places_in`, by the page's id.
    ready: Collection[str]  # The ids of the pages that were shown as ready.
    foreign: Collection[str]  # Likewise, as another test's.


@dataclass
class Settled:
    added: int = 0
    dropped: int = 0  # Choices that no longer fit.
    lacking_place: int = 0  # Unreadable pages that were given a student and no page number.


def places_in(assignment: Assignment) -> dict[str, tuple[int, int]]:
    """Each printed page that has boxes, as its printing's id and its number, by a key for forms."""
    places = {}
    for printing in assignment.printings.all():
        for number, page in enumerate(printing.layout.pages, start=1):
            if page.boxes:
                places[f"{printing.pk}-{number}"] = (printing.pk, number)
    return places


@transaction.atomic
def settle(assignment: Assignment, choices: PageChoices, teacher: User) -> Settled:
    """Adds the pages that were shown as ready or were chosen, unless something now stands in their way."""
    lock_course(assignment.course_id)
    lock_responses(Response.objects.filter(item__assignment=assignment))  # No mark may land meanwhile.
    check = PageCheck(assignment)
    student_ids = {str(pk): pk for pk in assignment.course.students.values_list("pk", flat=True)}
    settled = Settled()
    _settle_repeats(check, choices, settled)
    assigned_ids = _assign_spares(check, choices, student_ids, settled)
    _place_unreadable(check, choices, student_ids, settled)
    for page in check.foreign:
        if str(page.pk) in choices.foreign:
            page.delete()
    for page in PageCheck(assignment).ready:
        if str(page.pk) in choices.ready or page.pk in assigned_ids:
            pages.add(page)
            settled.added += 1
    if settled.added:
        pages.queue_work(assignment)
        audit.record_in(assignment, teacher, f"Added {settled.added} scanned page(s)", Event.Kind.IMPORT)
    return settled


@transaction.atomic
def discard(assignment: Assignment, page_ids: Collection[str], teacher: User) -> None:
    """Leaves out those of the pages that still wait."""
    lock_course(assignment.course_id)
    for page in assignment.scanned_pages.unchecked():
        if str(page.pk) in page_ids:
            pages.leave_out(page)
    audit.record_in(assignment, teacher, "Discarded the scanned pages that waited", Event.Kind.IMPORT)


def _settle_repeats(check: PageCheck, choices: PageChoices, settled: Settled) -> None:
    repeats = {repeat.name: repeat for repeat in check.repeats}
    for name, choice in choices.repeats.items():
        repeat = repeats.get(name)
        if not repeat or not _still_stands(repeat):
            settled.dropped += 1
            continue
        if choice not in (LEAVE_OUT, *(str(page.pk) for page in repeat.pages)):
            continue
        for page in repeat.pages:
            if str(page.pk) == choice:
                pages.add(page)
                settled.added += 1
            else:
                pages.leave_out(page)


def _still_stands(repeat: Repeat) -> bool:
    """Another choice on the same form may have answered some of its questions."""
    return set(pages.answers_in_the_way(repeat.pages[0])) == set(repeat.stored)


def _assign_spares(
    check: PageCheck, choices: PageChoices, student_ids: Mapping[str, int], settled: Settled
) -> list[int]:
    spares = {spare.name: spare for spare in check.spares}
    assigned_ids = []
    for name, choice in choices.spares.items():
        if name not in spares or (choice != LEAVE_OUT and choice not in student_ids):
            settled.dropped += 1
            continue
        page_ids = [page.pk for page in spares[name].pages]
        if choice == LEAVE_OUT:
            ScannedPage.objects.filter(pk__in=page_ids).delete()
        else:
            ScannedPage.objects.filter(pk__in=page_ids).update(student=student_ids[choice])
            assigned_ids += page_ids
    return assigned_ids


def _place_unreadable(
    check: PageCheck, choices: PageChoices, student_ids: Mapping[str, int], settled: Settled
) -> None:
    unreadable = {str(page.pk): page for page in check.unreadable}
    places = places_in(check.assignment)
    for page_id, choice in choices.unreadable.items():
        page = unreadable.get(page_id)
        place = places.get(choices.places.get(page_id, ""))
        if page and choice == LEAVE_OUT:
            page.delete()
        elif not page or choice not in student_ids:
            settled.dropped += 1
        elif not place:
            settled.lacking_place += 1
        else:
            page.student_id = student_ids[choice]
            page.printing_id, page.number = place
            page.stage = ScannedPage.Stage.TO_CUT
            page.save()
            background_tasks.enqueue(BackgroundTask.Kind.SCAN, page.assignment_id)

"""Placing the pages of uploaded scans, a few at a time. Nothing becomes an answer here."""

import hashlib
from functools import partial
from pathlib import Path

from django.db import transaction
from django.db.models import F, QuerySet

from grader.errors import InputError
from grader.models import (
    Assignment,
    BackgroundTask,
    Picture,
    PrintedCopy,
    Question,
    ScanFile,
    ScannedPage,
)
from grader.paper.layout import Layout
from grader.paper.results import PlacedPage, Unplaced, UnplacedCause
from grader.services.locks import lock_course
from grader.services.paper import scan_files
from grader.services.paper.checking import CANNOT_BE_OPENED
from grader.services.queue import background_tasks, leases

PAGES_AT_ONCE = 10


def read_scans(task: BackgroundTask) -> None:
    """Takes one step for the task's assignment, and queues again until there is none left."""
    # The worker has died twice on this step, so its page goes to the teacher and the others go on.
    gives_up = task.attempts + 1 >= leases.MOST_ATTEMPTS
    to_cut = ScannedPage.objects.filter(assignment=task.target, stage=ScannedPage.Stage.TO_CUT).first()
    staged = ScanFile.objects.filter(assignment=task.target, is_complete=True).first()
    if to_cut:
        _cut_as_told(to_cut, gives_up)
    elif staged and gives_up:
        _save(staged, staged.pages_read + 1, None)
    elif staged:
        _read_some_pages(staged)
    else:
        background_tasks.finish(task)
        return
    background_tasks.pause(task, {})


def _read_some_pages(staged: ScanFile) -> None:
    last = min(staged.pages_read + PAGES_AT_ONCE, staged.page_count)
    with scan_files.on_disk(staged) as path:
        for number in range(staged.pages_read + 1, last + 1):
            _save(staged, number, _place(staged.assignment, path, number))


def _place(assignment: Assignment, path: Path, number: int) -> PlacedPage | Unplaced | None:
    from grader.paper import placing, scans  # Their libraries load only when paper is used.

    try:
        image = scans.read_page(path, number)
    except InputError:
        return None
    return placing.place(image, partial(_layout_for, assignment))


def _copies_of(assignment: Assignment) -> QuerySet[PrintedCopy]:
    return PrintedCopy.objects.filter(printing__assignment=assignment).select_related("printing")


def _layout_for(assignment: Assignment, token: str) -> Layout | None:
    copy = _copies_of(assignment).filter(token=token).first()
    return copy.printing.layout if copy else None


@transaction.atomic
def _save(staged: ScanFile, number: int, outcome: PlacedPage | Unplaced | None) -> None:
    """`outcome` is None for a page that cannot be opened."""
    lock_course(staged.assignment.course_id)
    stored = ScanFile.objects.filter(pk=staged.pk)
    if not stored.filter(pages_read=number - 1).update(pages_read=F("pages_read") + 1):
        return  # Another worker has read it, or the file has been deleted.
    if number == staged.page_count:
        stored.delete()

    page = ScannedPage(assignment=staged.assignment, file_name=staged.name, number_in_file=number)
    if outcome is None:
        page.stage = ScannedPage.Stage.UNREADABLE
        page.cause = CANNOT_BE_OPENED
        page.save()
        return
    if isinstance(outcome, Unplaced) and outcome.cause == UnplacedCause.BLANK:
        return
    page.digest = hashlib.sha256(outcome.picture).hexdigest()
    if staged.assignment.scanned_pages.filter(digest=page.digest).exists():
        return
    copy = _copies_of(staged.assignment).filter(token=outcome.token).first()
    if copy:
        page.copy = copy
        page.printing = copy.printing
        page.student_id = copy.student_id
        page.number = outcome.page_number
    if isinstance(outcome, PlacedPage):
        _store_placed(page, outcome)
    else:
        _store_unplaced(page, outcome)


def _store_unplaced(page: ScannedPage, unplaced: Unplaced) -> None:
    if unplaced.cause == UnplacedCause.UNKNOWN_CODE:  # It may be of a class that this teacher does not have.
        page.stage = ScannedPage.Stage.FOREIGN
        page.save()
        return
    page.stage = ScannedPage.Stage.UNREADABLE
    page.cause = unplaced.cause
    page.save()
    page.pictures.create(part=Picture.Part.PAGE, jpeg=unplaced.picture)


def _store_placed(page: ScannedPage, placed: PlacedPage) -> None:
    if not placed.boxes:
        return  # It has only the start of a long question.
    page.stage = ScannedPage.Stage.WAITING
    page.cause = ""
    page.save()
    page.pictures.all().delete()
    page.pictures.create(part=Picture.Part.PAGE, jpeg=placed.picture)
    page.pictures.create(part=Picture.Part.NAME, jpeg=placed.name_picture)
    questions = Question.objects.in_bulk([int(cut.key) for cut in placed.boxes])
    for cut in placed.boxes:
        question = questions.get(int(cut.key))
        if question:
            box = page.boxes.create(question=question, is_blank=cut.is_blank, runs_outside=cut.runs_outside)
            page.pictures.create(part=Picture.Part.BOX, box=box, jpeg=cut.picture)


def _cut_as_told(page: ScannedPage, gives_up: bool) -> None:
    from grader.paper import placing, scans

    unchanged = ScannedPage.objects.filter(pk=page.pk, stage=ScannedPage.Stage.TO_CUT)
    whole = page.pictures.filter(part=Picture.Part.PAGE).first()
    if gives_up or not whole:
        unchanged.update(stage=ScannedPage.Stage.UNREADABLE)
        return
    assert page.printing
    assert page.number
    with scan_files.scratch_file() as path:
        path.write_bytes(whole.jpeg)
        placed = placing.place_as(scans.read_page(path, 1), page.printing.layout, page.number)
    with transaction.atomic():
        lock_course(page.assignment.course_id)
        current = unchanged.first()  # Afresh, since its student may have been merged meanwhile.
        if isinstance(placed, Unplaced):
            unchanged.update(stage=ScannedPage.Stage.UNREADABLE, cause=placed.cause, student=None)
        elif current:
            _store_placed(current, placed)

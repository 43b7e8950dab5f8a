"""The pages that wait for a teacher before they become answers, and those that are missing."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.models import Assignment, Item, Response, ScannedPage, Student
from grader.services.reports import gradebook
from grader.text import fingerprint

CANNOT_BE_OPENED = "cannot_be_opened"  # A cause, beside those of `UnplacedCause`.


@dataclass(frozen=True)
class SpareCopy:
    """Pages that go to one student together."""

    pages: list[ScannedPage]
    earlier_owners: list[Student]  # Of the copy's other pages.

    @property
    def name(self) -> str:
        """For a form, so that a page that arrives meanwhile is not given away unseen."""
        return fingerprint([page.pk for page in self.pages])


@dataclass(frozen=True)
class Repeat:
    """Scans of one student's page, of which at most one can count."""

    pages: list[ScannedPage]
    stored: list[Response]  # The answers that count now.

    @property
    def name(self) -> str:
        """For a form, so that no answer or mark is replaced unseen."""
        shown = [(response.pk, response.decision_id) for response in self.stored]
        return fingerprint((self.pages[0].student_id, [page.pk for page in self.pages], shown))

    @property
    def marked(self) -> int:
        return sum(response.decision_id is not None for response in self.stored)

    @property
    def stored_page_ids(self) -> list[int]:
        return sorted({response.box.page_id for response in self.stored if response.box})

    @property
    def typed(self) -> list[Response]:
        return [response for response in self.stored if not response.box]


@dataclass(frozen=True)
class Gap:
    student: Student
    items: list[Item]  # That have neither an answer nor a page that waits.


class PageCheck:
    """It is read once, and stores nothing."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        unchecked = assignment.scanned_pages.unchecked()
        self.pages = list(unchecked.select_related("student").prefetch_related("printing"))
        self.unreadable = self._in_stage(ScannedPage.Stage.UNREADABLE)
        self.foreign = self._in_stage(ScannedPage.Stage.FOREIGN)
        self.to_cut = self._in_stage(ScannedPage.Stage.TO_CUT)
        self.ready: list[ScannedPage] = []
        self.repeats: list[Repeat] = []
        self._sort_waiting_pages()

    @cached_property
    def spares(self) -> list[SpareCopy]:
        by_copy = defaultdict(list)
        for page in self._in_stage(ScannedPage.Stage.WAITING):
            if not page.student_id:
                by_copy[page.copy_id].append(page)
        spares = []
        for copy_id, pages in by_copy.items():
            pages.sort(key=lambda page: page.number or 0)
            if copy_id and len({page.number for page in pages}) == len(pages):
                owners = Student.objects.filter(scanned_pages__copy=copy_id).distinct()
                spares.append(SpareCopy(pages, list(owners)))
            else:  # One spare was photocopied for several students, so its code does not join their pages.
                spares += [SpareCopy([page], []) for page in pages]
        return spares

    @cached_property
    def gaps(self) -> list[Gap]:
        """Of the students who have something. See `absent` for the others."""
        return [gap for gap in self._all_gaps if len(gap.items) < len(self._book.items)]

    @cached_property
    def absent(self) -> list[Student]:
        return [gap.student for gap in self._all_gaps if len(gap.items) == len(self._book.items)]

    @cached_property
    def _book(self) -> gradebook.Gradebook:
        return gradebook.build(self.assignment)

    @cached_property
    def _all_gaps(self) -> list[Gap]:
        waiting: dict[int | None, set[int]] = defaultdict(set)
        for page in [*self._in_stage(ScannedPage.Stage.WAITING), *self.to_cut]:
            waiting[page.student_id] |= page.question_ids
        gaps = []
        for row in self._book.rows:
            items = []
            for item, cell in zip(self._book.items, row.cells, strict=True):
                if cell.status == gradebook.MISSING and item.question_id not in waiting[row.student.pk]:
                    items.append(item)
            if items and not row.is_excused:
                gaps.append(Gap(row.student, items))
        return gaps

    def _in_stage(self, stage: ScannedPage.Stage) -> list[ScannedPage]:
        return [page for page in self.pages if page.stage == stage]

    def _sort_waiting_pages(self) -> None:
        """By their questions and not their numbers, which can differ between printings."""
        by_student: dict[int, dict[frozenset[int], list[ScannedPage]]] = defaultdict(dict)
        for page in self._in_stage(ScannedPage.Stage.WAITING):
            if page.student_id:
                by_student[page.student_id].setdefault(page.question_ids, []).append(page)
        stored_by_student = self._stored_answers() if by_student else {}
        for student_id, by_questions in by_student.items():
            for question_ids, pages in by_questions.items():
                stored = _answers_to(question_ids, stored_by_student.get(student_id, {}))
                overlaps = any(other & question_ids for other in by_questions if other != question_ids)
                if stored or overlaps or len(pages) > 1:
                    self.repeats.append(Repeat(pages, stored))
                else:
                    self.ready += pages

    def _stored_answers(self) -> dict[int, dict[int, Response]]:
        """By the ids of the student and the question."""
        current = Response.objects.filter(item__assignment=self.assignment, is_current=True)
        stored: dict[int, dict[int, Response]] = defaultdict(dict)
        for response in current.select_related("item", "box"):
            stored[response.student_id][response.item.question_id] = response
        return stored


def _answers_to(question_ids: Collection[int], answers: Mapping[int, Response]) -> list[Response]:
    return [answers[question_id] for question_id in sorted(question_ids) if question_id in answers]

"""Giving each row of a file to a student: by identifier where that is plain, else on the teacher's word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

from grader.errors import InputError
from grader.formats.responses import FileSubmission
from grader.formats.students import MOST_KEY_CHARACTERS, FileStudent
from grader.models import Assignment, Course, Listing, Student, Submission
from grader.services.importing.matching import (
    Matching,
    QueryReason,
    StudentQuery,
    fingerprint_of,
    signature_of,
)
from grader.services.importing.plan import Plan, PlanLine
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW
from grader.services.importing.student_details import ListingEntry, details_after
from grader.services.importing.student_index import StudentIndex
from grader.services.importing.summaries import ChangeKind
from grader.text import excerpt, squeeze

APART = "apart"  # A new student, whose identifiers are not those in the row.
SAME_AS = "as:"  # Followed by the signature of another student in the file.


@dataclass(frozen=True)
class PlacedRow:
    listed: FileStudent
    submission: FileSubmission
    fingerprint: str
    student: Student | None  # None where it is left out, or the teacher has yet to say.


@dataclass
class StudentMatches:
    """Who each row means. New students are not saved yet, but have a key that is free in the course."""

    index: StudentIndex
    entries: list[ListingEntry] = field(default_factory=list)
    rows: list[PlacedRow] = field(default_factory=list)
    queries: list[tuple[StudentQuery, str]] = field(default_factory=list)  # Each with the choice that stands.
    known: int = 0  # Matched with no query.

    @property
    def newcomers(self) -> list[Student]:
        by_key = {entry.student.key: entry.student for entry in self.entries if not entry.student.pk}
        return list(by_key.values())

    @property
    def left_out(self) -> dict[str, bool]:
        """By each query's key, whether its rows are left out."""
        return {query.key: choice == LEAVE_OUT for query, choice in self.queries}

    def add_to(self, plan: Plan, source: Listing.Source) -> None:
        renamed = []
        moved = []
        completed = []
        for entry in self.entries:
            student = entry.student
            after = details_after(student, entry.listed, source)
            if student.name and after["name"] != student.name:
                renamed.append(
                    PlanLine(
                        gettext_noop("{before} becomes {after}"), before=str(student), after=after["name"]
                    )
                )
            if student.section and after["section"] != student.section:
                moved.append(
                    PlanLine(
                        gettext_noop("{student}: from {before} to {after}"),
                        student=str(student),
                        before=student.section,
                        after=after["section"],
                    )
                )
            gained = []
            if after["name"] and not student.name:
                gained.append(after["name"])
            if after["section"] and not student.section:
                gained.append(after["section"])
            if gained:
                completed.append(f"{student}: {', '.join(gained)}")
        plan.name(ChangeKind.NEW_STUDENT, [str(student) for student in self.newcomers])
        plan.name(ChangeKind.RENAMED_STUDENT, renamed, overwrites=True)
        plan.name(ChangeKind.SECTION, moved, overwrites=True)
        plan.name(ChangeKind.COMPLETED_STUDENT, completed)

    def check_settled(self) -> None:
        for query, choice in self.queries:
            if not choice and query.submission:
                raise InputError(gettext("say whose row {row} is.").format(row=query.submission.rows[0]))
            if not choice:
                raise InputError(
                    gettext("say who {student} is.").format(
                        student=excerpt(query.listed.name or query.listed.key)
                    )
                )


def place(
    into: Course | Assignment,
    listed: Sequence[FileStudent],
    choices: Mapping[str, str],
    submissions: Sequence[FileSubmission] = (),
    left_out: Mapping[str, bool] | None = None,
) -> StudentMatches:
    """Matches the file's rows to students. `choices` and `left_out` go by a query's key."""
    remembered = {query_key: LEAVE_OUT for query_key, is_out in (left_out or {}).items() if is_out}
    return _Placer(into, listed, remembered | dict(choices), submissions).place()


def newcomer(course: Course, file_student: FileStudent, taken: set[str]) -> Student:
    key = file_student.key
    for number in count(2):
        if squeeze(key) not in taken:
            break
        key = f"{file_student.key[: MOST_KEY_CHARACTERS - 10]} ({number})"
    taken.add(squeeze(key))
    return Student(
        course=course, key=key, lookup=squeeze(key), name=file_student.name, section=file_student.section
    )


class _Placer:
    def __init__(
        self,
        into: Course | Assignment,
        listed: Sequence[FileStudent],
        choices: Mapping[str, str],
        submissions: Sequence[FileSubmission],
    ) -> None:
        self._assignment = into if isinstance(into, Assignment) else None
        self._course = into.course if isinstance(into, Assignment) else into
        self._listed = listed
        self._choices = choices
        self._index = StudentIndex(self._course)
        self._taken = {student.lookup for student in self._index.students.values()}
        self._signatures = {file_student.key: signature_of(file_student) for file_student in listed}
        self._by_signature = {self._signatures[file_student.key]: file_student for file_student in listed}
        # By key, then fingerprint.
        self._submissions: dict[str, dict[str, FileSubmission]] = defaultdict(dict)
        by_key = {file_student.key: file_student for file_student in listed}
        for submission in submissions:
            fingerprint = fingerprint_of(by_key[submission.student], submission)
            self._submissions[submission.student][fingerprint] = submission
        self._earlier_owners = self._owners_of_stored_rows()
        self._earlier_rows: dict[int, set[str]] = defaultdict(set)  # Fingerprints, by the student's id.
        for fingerprint, student in self._earlier_owners.items():
            self._earlier_rows[student.pk].add(fingerprint)
        self._entries: dict[str, ListingEntry] = {}  # By key in the file.
        self._newcomers: dict[object, Student] = {}
        self._placement = StudentMatches(self._index)

    def place(self) -> StudentMatches:
        matching = Matching(self._index, self._listed, self._settled_before())
        self._place_students(matching)
        for file_student in self._listed:
            self._place_rows(file_student, matching)
        return self._placement

    def _owners_of_stored_rows(self) -> dict[str, Student]:
        owners = {}
        if self._assignment:
            stored = Submission.objects.filter(upload__assignment=self._assignment)
            for fingerprint, student_id in stored.values_list("fingerprint", "student"):
                owners[fingerprint] = self._index.students[student_id]
        return owners

    def _settled_before(self) -> dict[str, Student]:
        """A mistyped identifier with no name beside it could be someone else's in another assignment."""
        in_scope = Q(details__has_key="name")
        if self._assignment:
            in_scope |= Q(upload__assignment=self._assignment)
        listings = Listing.objects.filter(in_scope, student__in=self._course.students.all()).exclude(
            signature=""
        )
        settled = {}
        for signature, student_id in listings.values_list("signature", "student"):
            file_student = self._by_signature.get(signature)
            if file_student:
                settled[file_student.key] = self._index.students[student_id]
        return settled

    def _place_students(self, matching: Matching) -> None:
        queries = {query.listed.key: query for query in matching.queries}
        entries = self._entries
        followers = []
        for file_student in self._listed:
            signature = self._signatures[file_student.key]
            query = queries.get(file_student.key)
            if query is None and signature not in self._choices:
                entries[file_student.key] = ListingEntry(file_student, matching.found[file_student.key])
                self._placement.known += 1
            elif query is None or not self._all_rows_are_placed(file_student):
                query = query or StudentQuery(
                    file_student, QueryReason.CHOSEN, [matching.found[file_student.key]]
                )
                choice = self._choices.get(signature) or query.default
                if choice.startswith(SAME_AS):
                    followers.append((query, choice))
                else:
                    self._enter(query, choice)
        # They come last, so that the right spelling of an address is the student's first.
        for query, choice in followers:
            self._enter(query, choice)
        self._placement.entries += entries.values()

    def _enter(self, query: StudentQuery, choice: str) -> None:
        entry = self._choose(query, choice)
        if entry:
            self._entries[query.listed.key] = entry

    def _all_rows_are_placed(self, file_student: FileStudent) -> bool:
        rows = self._submissions[file_student.key]
        own = SAME_AS + self._signatures[file_student.key]
        for fingerprint in rows:
            if fingerprint not in self._earlier_owners and self._choices.get(fingerprint, own) == own:
                return False
        return bool(rows)

    def _place_rows(self, file_student: FileStudent, matching: Matching) -> None:
        entry = self._entries.get(file_student.key)
        rows = self._submissions[file_student.key]
        rivals = []
        if rows and file_student.key in matching.found:
            # The student's other attempt, or the classmate's own, can have come in an earlier file.
            # With no times, a row that differs from an earlier file's is taken for a correction.
            attempts = set(rows)
            if any(submission.submitted for submission in rows.values()):
                attempts |= self._earlier_rows.get(matching.found[file_student.key].pk, set())
            absent = matching.absent_rivals(file_student, len(attempts))
            rivals = [student for student in absent if student.pk not in self._earlier_rows]
        for fingerprint, submission in rows.items():
            usual = entry.student if entry else None
            student = self._earlier_owners.get(fingerprint, usual)
            if self._choices.get(self._signatures[file_student.key]) == LEAVE_OUT:
                student = None
            is_doubtful = bool(rivals and entry) and fingerprint not in self._earlier_owners
            if is_doubtful or fingerprint in self._choices:
                likely = [candidate for candidate in (student, *rivals) if candidate and candidate.pk]
                reason = QueryReason.MAYBE_ABSENT if is_doubtful else QueryReason.CHOSEN
                query = StudentQuery(file_student, reason, likely, submission=submission)
                chosen = self._choose(query, self._choices.get(fingerprint, ""))
                student = chosen.student if chosen else None
                if chosen and not chosen.student.pk:
                    self._placement.entries.append(replace(chosen, is_own=False))
            self._placement.rows.append(PlacedRow(file_student, submission, fingerprint, student))

    def _choose(self, query: StudentQuery, choice: str) -> ListingEntry | None:
        """Notes the query, and gives the entry that the choice makes."""
        file_student = query.listed
        student = self._student_for(query, choice)
        self._placement.queries.append((query, choice if student or choice == LEAVE_OUT else ""))
        if student is None:
            return None
        is_plain = query.reason is QueryReason.CHOSEN or (
            query.reason is QueryReason.UNKNOWN and choice == NEW
        )
        is_worth_keeping = bool(file_student.identifiers) and not is_plain and not query.submission
        signature = query.key if is_worth_keeping else ""
        return ListingEntry(file_student, student, is_own=choice != APART, signature=signature)

    def _student_for(self, query: StudentQuery, choice: str) -> Student | None:
        file_student = query.listed
        if choice == APART:
            return newcomer(
                self._course, replace(file_student, key=file_student.name or file_student.key), self._taken
            )
        if choice == NEW:
            # Two rows that both own the same identifiers are one student.
            identity = tuple(file_student.identifiers.items()) or file_student.key
            if identity not in self._newcomers:
                self._newcomers[identity] = newcomer(self._course, file_student, self._taken)
            return self._newcomers[identity]
        if choice.startswith(SAME_AS):
            other = self._by_signature.get(choice.removeprefix(SAME_AS))
            return self._entries[other.key].student if other and other.key in self._entries else None
        return self._index.students.get(int(choice[:18])) if choice.isdecimal() else None

"""A student's details and identifiers follow from the files that listed the student.

Taking one file's listings away leaves the course as it would be had that file never come.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.formats.students import FileStudent
from grader.models import Course, Identifier, Listing, Student, Upload
from grader.services import courses
from grader.text import squeeze

DETAILS = ("key", "name", "section")


@dataclass(frozen=True)
class ListingEntry:
    """A file's row, and the student whom it means. A new student is not saved yet."""

    listed: FileStudent
    student: Student
    is_own: bool = True  # False where the row's identifiers are someone else's.
    signature: str = ""


def details_after(student: Student, listed: FileStudent, source: Listing.Source) -> dict[str, str]:
    details = {name: getattr(student, name) for name in DETAILS}
    _apply(details, _details_of(listed), source)
    return details


def add(
    course: Course, entries: Sequence[ListingEntry], source: Listing.Source, upload: Upload | None
) -> None:
    known = [entry.student for entry in entries if entry.student.pk]
    _note_edits(known, _listings_by_student(course))
    newcomers = {entry.student.key: entry.student for entry in entries if not entry.student.pk}
    Student.objects.bulk_create(newcomers.values(), batch_size=1000)
    index = _IdentifierIndex(course, source, upload)
    listings = []
    changed = {}
    for entry in entries:
        student = entry.student
        details_given = _details_of(entry.listed)
        if newcomers.pop(student.key, None) or not entry.is_own:
            details_given["key"] = student.key  # The file's key may have been taken.
        identifiers = index.claim(entry) if entry.is_own else {}
        listings.append(
            Listing(
                student=student,
                upload=upload,
                source=source,
                details=details_given,
                identifiers=identifiers,
                signature=entry.signature,
            )
        )
        if _set_details(student, details_after(student, entry.listed, source)):
            changed[student.pk] = student
    index.save()
    Listing.objects.bulk_create(listings, batch_size=1000)
    Student.objects.bulk_update(changed.values(), ["name", "section"], batch_size=200)


def take_out(course: Course, upload: Upload) -> None:
    """Removes what the upload said of its students.

    Call it after the upload's answers are gone, since a student who has answers stays.
    """
    students = list(
        course.students.filter(listings__upload=upload).distinct().prefetch_related("identifiers")
    )
    _note_edits(students, _listings_by_student(course))
    upload.listings.all().delete()
    remaining = _listings_by_student(course)
    with_work = courses.students_with_work(course)
    with_work.update(course.students.exclude(answer_drafts=None).values_list("pk", flat=True))
    leaving = []
    staying = []
    for student in students:
        if any(listing.source != Listing.Source.EDITED for listing in remaining[student.pk]):
            staying.append(student)
        elif student.pk in with_work:
            student.identifiers.filter(upload=upload).update(upload=None)  # The next file must find them.
        else:
            leaving.append(student)
    courses.take_out_students(leaving)
    taken = set(course.students.values_list("lookup", flat=True))
    for student in staying:
        _restore_details(student, remaining[student.pk], taken)
        _restore_identifiers(student, remaining[student.pk], upload)


def _listings_by_student(course: Course) -> dict[int, list[Listing]]:
    listings = defaultdict(list)
    for listing in Listing.objects.filter(student__course=course):
        listings[listing.student_id].append(listing)
    return listings


def _note_edits(students: Sequence[Student], listings: dict[int, list[Listing]]) -> None:
    """Whatever the listings do not explain was typed by hand, and must outlast any undoing."""
    noted = {}
    for student in students:
        expected = _replay(listings[student.pk])
        typed = {}
        for name in DETAILS:
            if getattr(student, name) != expected[name]:
                typed[name] = getattr(student, name)
        if typed:
            source = Listing.Source.EDITED if listings[student.pk] else Listing.Source.ADDED
            noted[student.pk] = Listing(student=student, source=source, details=typed)
    Listing.objects.bulk_create(noted.values(), batch_size=1000)


def _replay(listings: Sequence[Listing]) -> dict[str, str]:
    details = dict.fromkeys(DETAILS, "")
    for listing in listings:
        _apply(details, listing.details, listing.source)
    return details


def _apply(details: dict[str, str], details_given: dict[str, str], source: str) -> None:
    for name, value in details_given.items():
        replaces = source == Listing.Source.EDITED or (source == Listing.Source.ROSTER and name != "key")
        if replaces or not details[name]:
            details[name] = value


def _details_of(listed: FileStudent) -> dict[str, str]:
    return {name: getattr(listed, name) for name in DETAILS if getattr(listed, name)}


def _set_details(student: Student, details: dict[str, str]) -> bool:
    """Returns whether anything changed."""
    changes = {name: value for name, value in details.items() if getattr(student, name) != value}
    for name, value in changes.items():
        setattr(student, name, value)
    return bool(changes)


def _restore_details(student: Student, listings: Sequence[Listing], taken: set[str]) -> None:
    details = _replay(listings)
    lookup = squeeze(details["key"])
    if not lookup or (lookup != student.lookup and lookup in taken):
        del details["key"]
    if _set_details(student, details):
        student.save()
        taken.add(student.lookup)


def _restore_identifiers(student: Student, listings: Sequence[Listing], upload: Upload) -> None:
    """Those that came with the upload go, unless one of the remaining listings gives them too."""
    for identifier in student.identifiers.all():
        sources = []
        for listing in listings:
            if listing.identifiers.get(identifier.kind) == identifier.lookup:
                sources.append(listing)
        is_from_upload = identifier.upload_id == upload.pk
        if is_from_upload and not sources:
            identifier.delete()
            continue
        if is_from_upload:
            identifier.upload_id = sources[0].upload_id
        is_on_roster = any(listing.source == Listing.Source.ROSTER for listing in sources)
        if is_from_upload or identifier.is_on_roster != is_on_roster:
            identifier.is_on_roster = is_on_roster
            identifier.save()


class _IdentifierIndex:
    """Stores a file's identifiers, so that later files match unasked. Each keeps its first holder."""

    def __init__(self, course: Course, source: Listing.Source, upload: Upload | None) -> None:
        self._course = course
        self._upload = upload
        self._from_roster = source == Listing.Source.ROSTER
        self._known = {(known.kind, known.lookup): known for known in course.identifiers.all()}
        self._kinds = {(known.student_id, known.kind) for known in self._known.values()}
        self._new: list[Identifier] = []
        self._confirmed: list[Identifier] = []

    def claim(self, entry: ListingEntry) -> dict[str, str]:
        """Those of the row's identifiers that are now the student's."""
        claimed = {}
        identifiers = entry.listed.identifiers or {"name": squeeze(entry.listed.name)}
        for kind, lookup in identifiers.items():
            known = self._known.get((kind, lookup))
            if known is None and self._may_add(entry.student, kind):
                known = self._add(entry, kind, lookup)
            if known and known.student_id == entry.student.pk:
                claimed[kind] = lookup
                if self._from_roster and not known.is_on_roster:
                    known.is_on_roster = True
                    self._confirmed.append(known)
        return claimed

    def save(self) -> None:
        Identifier.objects.bulk_create(self._new, batch_size=1000)
        Identifier.objects.bulk_update(self._confirmed, ["is_on_roster"], batch_size=200)

    def _may_add(self, student: Student, kind: str) -> bool:
        """A second number in a file of answers is a slip, and may really be someone else's."""
        can_have_two = kind in (Identifier.Kind.EMAIL, Identifier.Kind.NAME)
        return self._from_roster or can_have_two or (student.pk, kind) not in self._kinds

    def _add(self, entry: ListingEntry, kind: str, lookup: str) -> Identifier:
        identifier = Identifier(
            course=self._course,
            student=entry.student,
            kind=kind,
            value=getattr(entry.listed, kind),
            lookup=lookup,
            upload=self._upload,
            is_on_roster=self._from_roster,
        )
        self._known[kind, lookup] = identifier
        self._kinds.add((entry.student.pk, kind))
        self._new.append(identifier)
        return identifier

"""Who an LMS's students would be in the course, by the matching that files go through. Nothing is stored."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from grader.formats.names import name_words
from grader.formats.students import MOST_KEY_CHARACTERS, FileStudent
from grader.formats.unique_names import UniqueNames
from grader.models import Enrolment, LmsCourse
from grader.services.importing import students
from grader.services.importing.matching import signature_of
from grader.services.importing.student_details import ListingEntry
from grader.services.importing.students import StudentMatches
from grader.services.lms.messages import Member

_UNDECIDED = "?"  # Names no student, so the teacher must choose.


@dataclass(frozen=True)
class Proposal:
    matches: StudentMatches
    subjects: dict[str, str]  # By the key that each is listed with.

    def entries(self) -> dict[str, ListingEntry]:
        """By subject."""
        return {self.subjects[entry.listed.key]: entry for entry in self.matches.entries}

    def unqueried(self) -> dict[str, ListingEntry]:
        """Those whom a file's row would match with no question."""
        queried = {query.listed.key for query, _ in self.matches.queries}
        return {
            subject: entry for subject, entry in self.entries().items() if entry.listed.key not in queried
        }


def in_same_lms(lms_course: LmsCourse) -> QuerySet[Enrolment]:
    """The enrolments of all the sections that share our course."""
    return Enrolment.objects.filter(
        lms_course__course=lms_course.course_id, lms_course__platform=lms_course.platform_id
    )


def students_outside(lms_course: LmsCourse) -> set[int]:
    """The ids of our course's students who are nobody in this LMS."""
    outside = lms_course.course.students.exclude(enrolments__lms_course__platform=lms_course.platform_id)
    return set(outside.values_list("pk", flat=True))


def separated_subjects(lms_course: LmsCourse) -> set[str]:
    separated = in_same_lms(lms_course).filter(student=None).exclude(former_student=None)
    return set(separated.values_list("subject", flat=True))


def plain_matches(
    lms_course: LmsCourse, members: Sequence[Member], outside: Collection[int], is_whole_list: bool
) -> dict[str, ListingEntry]:
    """By subject. Never by name alone, which a student can often change in the LMS."""
    if not members or not outside:
        return {}
    proposal = _propose(lms_course, members, {})
    claims = Counter(entry.student.pk for entry in proposal.matches.entries)
    plain = {}
    for subject, entry in proposal.unqueried().items():
        is_free = entry.student.pk in outside and claims[entry.student.pk] == 1
        is_sole_holder = proposal.matches.index.holders(entry.listed) == [entry.student]
        if is_free and is_sole_holder and not _may_be_a_sibling(entry, is_whole_list):
            plain[subject] = entry
    return plain


def for_teacher(lms_course: LmsCourse, members: Sequence[Member], choices: Mapping[str, str]) -> Proposal:
    """Each gets a choice, since none of these was plain."""
    outside = students_outside(lms_course)
    separated = separated_subjects(lms_course)
    offered = {}
    for subject, entry in _propose(lms_course, members, choices).unqueried().items():
        is_likely = entry.student.pk in outside and subject not in separated
        offered[signature_of(entry.listed)] = str(entry.student.pk) if is_likely else _UNDECIDED
    return _propose(lms_course, members, offered | dict(choices))


def _may_be_a_sibling(entry: ListingEntry, is_whole_list: bool) -> bool:
    """Twins can share a parent's address. Where a name is lacking, only the whole list would show that."""
    shared = entry.listed.identifiers.items() & entry.student.to_file_student().identifiers.items()
    if any(kind != "email" for kind, _ in shared):
        return False
    if entry.listed.name and entry.student.name:
        return name_words(entry.listed.name) != name_words(entry.student.name)
    return not is_whole_list


def _propose(lms_course: LmsCourse, members: Sequence[Member], choices: Mapping[str, str]) -> Proposal:
    unique_keys = UniqueNames(longest_stem=MOST_KEY_CHARACTERS - 10)
    listed: list[FileStudent] = []
    subjects = {}
    for member in members:
        file_student = member.to_file_student()
        key = unique_keys.take(file_student.key)
        listed.append(replace(file_student, key=key))
        subjects[key] = member.subject
    return Proposal(students.place(lms_course.course, listed, choices), subjects)

"""Importing a class list. It adds students and brings names and sections up to date, but removes nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.sections import join_sections
from grader.formats.students import MOST_KEY_CHARACTERS, FileStudent
from grader.models import Course, Event, Listing, Upload, User
from grader.services import audit
from grader.services.importing import staging, student_details, students
from grader.services.importing.plan import Plan
from grader.services.importing.students import StudentMatches
from grader.services.importing.summaries import ChangeKind
from grader.text import excerpt


@dataclass(frozen=True)
class RosterImport:
    student_matches: StudentMatches
    plan: Plan
    changes_sections: bool  # Some student is in a section that the list does not give.


def prepare(
    course: Course, listed: Sequence[FileStudent], choices: Mapping[str, str], keeps_sections: bool
) -> RosterImport:
    student_matches = students.place(course, listed, choices)
    changes_sections = False
    for index, entry in enumerate(student_matches.entries):
        both = join_sections([entry.student.section, entry.listed.section])[:MOST_KEY_CHARACTERS]
        if entry.listed.section and len(both) > len(join_sections([entry.listed.section])):
            changes_sections = True
            if keeps_sections:
                student_matches.entries[index] = replace(entry, listed=replace(entry.listed, section=both))
    plan = Plan()
    student_matches.add_to(plan, Listing.Source.ROSTER)
    known = [entry for entry in student_matches.entries if entry.student.pk]
    plan.count(ChangeKind.KNOWN_STUDENT, len(known))
    return RosterImport(student_matches, plan, changes_sections)


@transaction.atomic
def import_roster(
    upload: Upload,
    listed: Sequence[FileStudent],
    choices: Mapping[str, str],
    user: User,
    keeps_sections: bool = False,
    shown_fingerprint: str | None = None,
) -> None:
    staging.claim(upload)
    course = Course.objects.get(uploads=upload)
    planned = prepare(course, listed, choices, keeps_sections)
    planned.student_matches.check_settled()
    _check_one_row_each(planned.student_matches)
    planned.plan.check_shown(shown_fingerprint)
    student_details.add(course, planned.student_matches.entries, Listing.Source.ROSTER, upload)
    upload.summary = planned.plan.summary
    upload.save(update_fields=["summary"])
    audit.record(Event.Kind.IMPORT, user, f"Imported a class list: {upload.summary}.", course)


def _check_one_row_each(student_matches: StudentMatches) -> None:
    firsts: dict[str, FileStudent] = {}
    for entry in student_matches.entries:
        first = firsts.setdefault(entry.student.key, entry.listed)
        if first is not entry.listed:
            raise InputError(
                gettext("{one} and {other} cannot both be {student}. Leave one of them out.").format(
                    one=excerpt(first.key), other=excerpt(entry.listed.key), student=entry.student
                )
            )

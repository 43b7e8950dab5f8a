"""Finding a file's students in a course: by their identifiers, and by name only on a teacher's word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from grader.errors import InputError
from grader.formats import students as plain
from grader.formats.gradebooks.matching import pair_students
from grader.models import Course, Identifier, Student, Upload
from grader.text import excerpt, squeeze

NEW, LEAVE_OUT = "new", "skip"  # What she can choose, besides the id of a student.


@dataclass(frozen=True)
class Stranger:
    """Someone in the file whom no identifier ties to one student of the course."""

    listed: plain.Student
    namesakes: list[Student]


@dataclass(frozen=True)
class Matching:
    found: dict[str, Student]  # By key in the file.
    strangers: list[Stranger]
    unclaimed: list[Student]  # Of the course.


def match(course: Course, listed: Sequence[plain.Student]) -> Matching:
    enrolled = list(course.students.prefetch_related("identifiers"))
    shared_names = _repeated(_name(its) for its in listed) | _repeated(_name(its) for its in enrolled)
    found = _by_every_identifier(listed, enrolled, shared_names)
    claimed = set(found.values())
    rest, others = (
        [its for its in listed if its.key not in found],
        [its for its in enrolled if its not in claimed],
    )
    pairs = pair_students(rest, [its.as_plain() for its in others]).pairs
    found |= {rest[theirs].key: others[ours] for theirs, ours in pairs.items()}
    claimed = set(found.values())
    unclaimed, by_name = [its for its in others if its not in claimed], defaultdict(list)
    for student in unclaimed:
        by_name[_name(student)].append(student)
    strangers = [Stranger(its, by_name[_name(its)]) for its in rest if its.key not in found]
    return Matching(found, strangers, unclaimed)


def enrol(
    course: Course, listed: Sequence[plain.Student], choices: Mapping[str, str], upload: Upload | None
) -> tuple[dict[str, Student], list[Student]]:
    """The student for each key of the file that is not left out, and those of them who are new."""
    matching = match(course, listed)
    students, unclaimed = dict(matching.found), {str(its.pk): its for its in matching.unclaimed}
    taken, new = set(course.students.values_list("lookup", flat=True)), []
    for stranger in matching.strangers:
        who = stranger.listed
        choice = choices.get(who.key) or ("" if stranger.namesakes and not who.identifiers else NEW)
        if choice == NEW:
            students[who.key] = _newcomer(course, who, taken)
            new.append(students[who.key])
        elif choice in unclaimed:
            students[who.key] = unclaimed.pop(choice)
        elif choice != LEAVE_OUT:
            raise InputError(f"say who {excerpt(who.key)} is. No two in the file can be the same student.")
    Student.objects.bulk_create(new, batch_size=1000)
    _remember(course, [(its, students[its.key]) for its in listed if its.key in students], upload)
    return students, new


def _by_every_identifier(
    listed: Sequence[plain.Student], enrolled: Sequence[Student], shared_names: set[str]
) -> dict[str, Student]:
    holders = {(its.kind, its.lookup): student for student in enrolled for its in student.identifiers.all()}
    found = {}
    for who in listed:
        # A name that she has settled holds only while nobody else has it.
        known = who.identifiers or ({} if _name(who) in shared_names else {"name": squeeze(who.name)})
        fitting = {holders.get(identifier) for identifier in known.items()}
        if len(fitting) == 1 and (student := fitting.pop()):
            found[who.key] = student
    claims = Counter(found.values())
    return {key: student for key, student in found.items() if claims[student] == 1}


def _newcomer(course: Course, who: plain.Student, taken: set[str]) -> Student:
    stem = who.key[: plain.MOST_KEY_CHARACTERS - 10]
    key = next(key for n in count(1) if squeeze(key := who.key if n == 1 else f"{stem} ({n})") not in taken)
    taken.add(squeeze(key))
    return Student(course=course, key=key, lookup=squeeze(key), name=who.name, section=who.section)


def _remember(course: Course, pairs: Sequence[tuple[plain.Student, Student]], upload: Upload | None) -> None:
    """So that she settles each student once for the term. An identifier keeps its first holder."""
    held = set(course.identifiers.values_list("kind", "lookup"))
    Identifier.objects.bulk_create(
        (
            Identifier(
                course=course,
                student=student,
                kind=kind,
                value=getattr(who, kind),
                lookup=lookup,
                upload=upload,
            )
            for who, student in pairs
            for kind, lookup in (who.identifiers or {"name": squeeze(who.name)}).items()
            if (kind, lookup) not in held
        ),
        batch_size=1000,
        ignore_conflicts=True,
    )
    completed = [
        (who, its) for who, its in pairs if (who.name and not its.name) or (who.section and not its.section)
    ]
    for who, student in completed:
        student.name, student.section = student.name or who.name, student.section or who.section
    Student.objects.bulk_update([student for _, student in completed], ["name", "section"], batch_size=200)


def _name(student: Student | plain.Student) -> str:
    """The same for "Sample, Ann" and "Ann Sample"."""
    return " ".join(sorted(re.findall(r"\w+", squeeze(student.name or student.key))))


def _repeated(names: Iterable[str]) -> set[str]:
    return {name for name, uses in Counter(names).items() if uses > 1}

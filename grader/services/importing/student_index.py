"""The students of a course, found by identifier, by name, or by an identifier that looks mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from grader.formats.gradebooks.matching import pair_students
from grader.formats.names import looks_mistyped, name_words
from grader.formats.students import IDENTIFIERS, FileStudent
from grader.models import Course, Student
from grader.text import squeeze


class StudentIndex:
    def __init__(self, course: Course) -> None:
        self.students = {student.pk: student for student in course.students.prefetch_related("identifiers")}
        self._holders: dict[tuple[str, str], Student] = {}
        self._by_name: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        self._values: dict[int, list[str]] = defaultdict(list)
        for student in self.students.values():
            self._by_name[name_words(student.name or student.key)].append(student)
            for identifier in student.identifiers.all():
                self._holders[identifier.kind, identifier.lookup] = student
                if identifier.kind in IDENTIFIERS and identifier.kind != "lms_id":
                    self._values[student.pk].append(identifier.lookup)

    def by_identifiers(self, listed: Sequence[FileStudent]) -> dict[str, Student]:
        """By key in the file. A bare name counts once a teacher has settled it, while nobody shares it."""
        found = {}
        for file_student in listed:
            student = self._holder_of_all(file_student)
            if student:
                found[file_student.key] = student
        claimed = {student.pk for student in found.values()}
        rest = [file_student for file_student in listed if file_student.key not in found]
        unclaimed = [student for student in self.students.values() if student.pk not in claimed]
        if rest and unclaimed:
            pairing = pair_students(rest, [student.to_file_student() for student in unclaimed])
            for in_file, in_course in pairing.pairs.items():
                found[rest[in_file].key] = unclaimed[in_course]
        return found

    def holders(self, file_student: FileStudent) -> list[Student]:
        """Those who have any of the row's identifiers."""
        found = [self._holders.get(identifier) for identifier in file_student.identifiers.items()]
        return list(dict.fromkeys(student for student in found if student))

    def namesakes(self, file_student: FileStudent) -> list[Student]:
        return self._by_name.get(name_words(file_student.name or file_student.key), [])

    def lookalikes(
        self, file_student: FileStudent, among: Iterable[Student], digits_count: bool
    ) -> list[Student]:
        typed = [value for kind, value in file_student.identifiers.items() if kind != "lms_id"]
        found = []
        for student in among:
            pairs = product(typed, self._values[student.pk])
            if any(looks_mistyped(value, known, digits_count) for value, known in pairs):
                found.append(student)
        return found

    def _holder_of_all(self, file_student: FileStudent) -> Student | None:
        if not file_student.identifiers:
            is_shared = len(self.namesakes(file_student)) > 1 or file_student.key != file_student.name
            return None if is_shared else self._holders.get(("name", squeeze(file_student.name)))
        holders = {self._holders.get(identifier) for identifier in file_student.identifiers.items()}
        return holders.pop() if len(holders) == 1 else None

"""Whose row of a pasted block is whose, by exact names and identifiers. Nothing is guessed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.formats.names import names_agree
from grader.formats.students import IDENTIFIERS, FileStudent
from grader.models import Course, Student
from grader.services.importing.student_index import StudentIndex
from grader.text import squeeze


class RowOwners:
    def __init__(self, course: Course) -> None:
        self._index = StudentIndex(course)
        self.students = self._index.students
        self._by_key = {student.lookup: student for student in self.students.values()}

    def of_row(self, labels: Sequence[str]) -> Student | None:
        """The one student whom all of the row's names and identifiers fit."""
        names = [label for label in labels if is_wordy(label)]
        names += [f"{first} {last}" for first, last in pairwise(names)]
        fitting = [students for students in map(self.known_as, [*labels, *names]) if students]
        owners = set.intersection(*fitting) if fitting else set()
        if len(owners) != 1:
            return None
        owner = owners.pop()
        # Another class can have the same numbers, so a name beside an identifier has to agree with it.
        unknown = [name for name in names if not self.known_as(name)]
        if unknown and owner.name and not any(names_agree(name, owner.name) for name in names):
            return None
        return owner

    def known_as(self, text: str) -> set[Student]:
        if not text:
            return set()
        listed = FileStudent(text, name=text, **dict.fromkeys(IDENTIFIERS, text))
        students = set(self._index.holders(listed))
        if any(character.isalpha() for character in text):
            students.update(self._index.namesakes(listed))
        if squeeze(text) in self._by_key:
            students.add(self._by_key[squeeze(text)])
        return students


def is_wordy(text: str) -> bool:
    """Whether it could be a name: it is no number, address or section's letter."""
    has_word = re.search(r"[^\W\d_]{2}|[^\W\x00-\x7f]", text)
    return bool(has_word) and not re.search(r"[\d@]", text)

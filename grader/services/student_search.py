"""Finding a student in every course, by a name or an identifier as someone types it."""

from collections import defaultdict

from grader.formats.names import words
from grader.models import Identifier, Student


def run_together(text: str) -> str:
    return "".join(words(text))


def name_words(student: Student) -> list[str]:
    """A file that has only names makes the name the student's key."""
    key_is_a_name = not student.name and " " in student.key
    return words(student.key if key_is_a_name else student.name)


def find(text: str, most: int) -> list[Student]:
    """Those whose details hold every word, in any order. Whole matches come first."""
    wanted = words(text)
    if not wanted:
        return []
    identifiers = defaultdict(list)
    for student_id, value in Identifier.objects.values_list("student", "value"):
        identifiers[student_id].append(value)

    whole = []
    partial = []
    for pk, key, name in Student._base_manager.values_list("pk", "key", "name"):
        details = [run_together(detail) for detail in (key, name, *identifiers[pk])]
        if "".join(wanted) in details or sorted(wanted) == sorted(words(name)):
            whole.append(pk)
        elif all(word in " ".join(details) for word in wanted):
            partial.append(pk)

    shown = (whole + partial)[:most]
    students = Student._base_manager.select_related("course").in_bulk(shown)
    return [students[pk] for pk in shown if pk in students]

"""Which of a file's rows plainly mean a student of the course, and which must be put to the teacher."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from grader.formats.names import is_one_typo_apart, looks_mistyped, name_words, names_agree
from grader.formats.responses import FileSubmission
from grader.formats.students import FileStudent
from grader.models import Student
from grader.services.importing.remembered_choices import NEW
from grader.services.importing.student_index import StudentIndex
from grader.text import fingerprint

# With more strangers than this, the file is a new class, and comparing each with everyone would be slow.
_MOST_STRANGERS_COMPARED = 500


class QueryReason(Enum):
    UNKNOWN = auto()  # Nothing ties the row to anyone.
    SAME_NAME = auto()
    MISTYPED = auto()
    OTHER_NAME = auto()  # The identifier is a student's, and the name is not.
    SHARED = auto()  # The identifiers are not those of one student alone.
    MAYBE_ABSENT = auto()  # It could be from an absent classmate who mistyped.
    CHOSEN = auto()  # The teacher moved it, or left it out.


@dataclass(frozen=True)
class StudentQuery:
    """A student of the file, or one submission, for the teacher to place."""

    listed: FileStudent
    reason: QueryReason
    likely: list[Student] = field(default_factory=list)
    twins: list[FileStudent] = field(default_factory=list)  # Others in the file who may be the same.
    default: str = ""  # Empty where only the teacher can tell.
    submission: FileSubmission | None = None

    @property
    def key(self) -> str:
        """What the teacher's choice is kept under, on the check page and for later uploads."""
        return fingerprint_of(self.listed, self.submission) if self.submission else signature_of(self.listed)


def signature_of(file_student: FileStudent) -> str:
    return fingerprint(
        (sorted(file_student.identifiers.items()) or file_student.key, name_words(file_student.name))
    )


def fingerprint_of(file_student: FileStudent, submission: FileSubmission) -> str:
    """Identifies a row, even in a later export that has moved it or reworded its questions."""
    texts = sorted(answer.text for answer in submission.answers if answer.text)
    return fingerprint(
        (
            sorted(file_student.identifiers.items()) or file_student.key,
            file_student.name,
            submission.submitted,
            texts,
        )
    )


class Matching:
    def __init__(self, index: StudentIndex, listed: Sequence[FileStudent], settled: Mapping[str, Student]):
        """`settled` has the students whom the teacher named before, by key in the file."""
        self._index = index
        self.found = dict(settled)
        self.queries: list[StudentQuery] = []
        rest = [file_student for file_student in listed if file_student.key not in settled]
        self._names_in_file = Counter(
            name_words(file_student.name or file_student.key) for file_student in listed
        )
        by_identifiers = index.by_identifiers(rest)
        strangers = []
        for file_student in rest:
            student = by_identifiers.get(file_student.key)
            if student is None or self._has_only_a_shared_name(file_student):
                strangers.append(file_student)
            elif self._has_other_name(file_student, student):
                likely = list(dict.fromkeys([student, *index.namesakes(file_student)]))
                self.queries.append(StudentQuery(file_student, QueryReason.OTHER_NAME, likely))
            else:
                self.found[file_student.key] = student
        claimed = {student.pk for student in self.found.values()}
        self._absent = {pk: student for pk, student in index.students.items() if pk not in claimed}
        twins = _twins(strangers)
        for file_student in strangers:
            self.queries.append(
                self._about_stranger(file_student, twins.get(file_student.key, []), len(strangers))
            )

    def absent_rivals(self, file_student: FileStudent, attempts: int) -> list[Student]:
        """Classmates with no row, one of whom may have typed this student's identifier for their own."""
        namesakes = [student for student in self._index.namesakes(file_student) if student.pk in self._absent]
        if attempts == 1:
            return self._index.lookalikes(file_student, namesakes, digits_count=True)
        if file_student.name and self.found[file_student.key].name:
            return namesakes
        if len(self._absent) > _MOST_STRANGERS_COMPARED:
            return []
        return [student for student in self._absent.values() if _is_one_typo_from(file_student, student)]

    def _has_only_a_shared_name(self, file_student: FileStudent) -> bool:
        return not file_student.identifiers and self._names_in_file[name_words(file_student.name)] > 1

    def _has_other_name(self, file_student: FileStudent, student: Student) -> bool:
        if not file_student.name or file_student.name == student.name or not file_student.identifiers:
            return False
        namesakes = self._index.namesakes(file_student)
        if namesakes:
            return student not in namesakes
        return not names_agree(file_student.name, student.name)

    def _about_stranger(
        self, file_student: FileStudent, twins: list[FileStudent], strangers: int
    ) -> StudentQuery:
        namesakes = self._index.namesakes(file_student)
        holders = self._index.holders(file_student)
        if holders or any(twin.identifiers == file_student.identifiers for twin in twins):
            return StudentQuery(
                file_student, QueryReason.SHARED, list(dict.fromkeys([*holders, *namesakes])), twins
            )
        is_compared = strangers <= _MOST_STRANGERS_COMPARED
        lookalikes = self._lookalikes(file_student, strangers) if is_compared else []
        if lookalikes or twins:
            likely = list(dict.fromkeys([*lookalikes, *namesakes]))
            return StudentQuery(
                file_student,
                QueryReason.MISTYPED,
                likely,
                twins,
                self._in_another_form(file_student, lookalikes),
            )
        if namesakes:
            return StudentQuery(
                file_student,
                QueryReason.SAME_NAME,
                namesakes,
                default=self._only_namesake(file_student, namesakes),
            )
        similar = self._with_similar_name(file_student) if is_compared else []
        if similar:
            return StudentQuery(file_student, QueryReason.SAME_NAME, similar)
        return StudentQuery(file_student, QueryReason.UNKNOWN, default=NEW)

    def _lookalikes(self, file_student: FileStudent, strangers: int) -> list[Student]:
        # A few unknown numbers in a known class are slips. Many are a new section.
        is_odd_one_out = strangers <= max(1, len(self.found) // 4)
        close = self._index.lookalikes(file_student, self._index.students.values(), digits_count=False)
        if is_odd_one_out:
            close += self._index.lookalikes(file_student, self._index.students.values(), digits_count=True)
        return [student for student in dict.fromkeys(close) if names_agree(file_student.name, student.name)]

    def _in_another_form(self, file_student: FileStudent, lookalikes: list[Student]) -> str:
        """The default choice, where the identifier differs in a way that a whole class's would."""
        fitting = [
            student
            for student in lookalikes
            if _differs_only_in_form(file_student, student.to_file_student())
        ]
        return str(fitting[0].pk) if len(fitting) == 1 and fitting[0].pk in self._absent else ""

    def _only_namesake(self, file_student: FileStudent, namesakes: list[Student]) -> str:
        """The default choice, where the file and the course each have one student of that name."""
        student = namesakes[0]
        is_alone = (
            len(namesakes) == 1
            and self._names_in_file[name_words(file_student.name or file_student.key)] == 1
        )
        if is_alone and student.pk in self._absent and not _can_be_compared(file_student, student):
            return str(student.pk)
        return ""

    def _with_similar_name(self, file_student: FileStudent) -> list[Student]:
        if not file_student.name:
            return []
        similar = []
        for student in self._absent.values():
            if (
                student.name
                and names_agree(file_student.name, student.name)
                and not _can_be_compared(file_student, student)
            ):
                similar.append(student)
        return similar


def _differs_only_in_form(one: FileStudent, other: FileStudent) -> bool:
    """A spreadsheet drops a number's zeros, and one system's username is the start of another's address."""
    if one.id and other.id:
        return one.id.lstrip("0") == other.id.lstrip("0")
    if one.identifiers.keys() & other.identifiers.keys():
        return False
    starts = {value.partition("@")[0] for value in one.identifiers.values()}
    return any(value.partition("@")[0] in starts for value in other.identifiers.values())


def _can_be_compared(file_student: FileStudent, student: Student) -> bool:
    return bool(file_student.identifiers.keys() & student.to_file_student().identifiers.keys())


def _is_one_typo_from(file_student: FileStudent, student: Student) -> bool:
    known = student.to_file_student().identifiers
    for kind, value in file_student.identifiers.items():
        if kind in known and is_one_typo_apart(value, known[kind]):
            return True
    return False


def _twins(strangers: Sequence[FileStudent]) -> dict[str, list[FileStudent]]:
    """For each stranger, the others in the file with the same identifiers, or their right spelling."""
    alike: dict[object, list[FileStudent]] = defaultdict(list)
    domains: Counter[str] = Counter()
    for file_student in strangers:
        user, _, domain = file_student.identifiers.get("email", "").partition("@")
        domains[domain] += 1
        for clue in (tuple(file_student.identifiers.items()), user, name_words(file_student.name)):
            if clue and file_student.identifiers and len(alike[clue]) < _MOST_STRANGERS_COMPARED:
                alike[clue].append(file_student)
    twins: dict[str, list[FileStudent]] = defaultdict(list)
    for group in alike.values():
        # The address at the commonest domain, or else the first, is taken for the right spelling.
        first, *others = sorted(
            group, key=lambda file_student: -domains[file_student.email.lower().partition("@")[2]]
        )
        for file_student in others:
            if first in twins[file_student.key]:
                continue
            if file_student.identifiers == first.identifiers:
                twins[file_student.key].append(first)
                twins[first.key].append(file_student)
            elif names_agree(file_student.name, first.name) and _is_misspelling(file_student, first):
                twins[file_student.key].append(first)
    return twins


def _is_misspelling(file_student: FileStudent, other: FileStudent) -> bool:
    """Whether some of their identifiers differ, and each of those looks mistyped."""
    differing = []
    for kind, typed in file_student.identifiers.items():
        right = other.identifiers.get(kind, typed)
        if typed != right:
            differing.append((typed, right))
    return bool(differing) and all(looks_mistyped(typed, right, False) for typed, right in differing)

"""Which of a file's rows plainly mean a student of the course, and which must be put to the teacher."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from grader.formats import students as plain
from grader.formats.names import is_one_slip_apart, looks_mistyped, name_words, names_agree
from grader.formats.responses import Submission
from grader.models import Student
from grader.services.importing.choices import NEW
from grader.services.importing.student_index import StudentIndex
from grader.text import fingerprint

# With more strangers than this, the file is a new class, and comparing each with everyone would be slow.
_MOST_STRANGERS_COMPARED = 500


class Reason(Enum):
    UNKNOWN = auto()  # Nothing ties the row to anyone.
    SAME_NAME = auto()
    MISTYPED = auto()
    OTHER_NAME = auto()  # The identifier is a student's, and the name is not.
    SHARED = auto()  # The identifiers are not those of one student alone.
    MAYBE_ABSENT = auto()  # It could be from an absent classmate who mistyped.
    CHOSEN = auto()  # The teacher moved it, or left it out.


@dataclass(frozen=True)
class Query:
    """A student of the file, or one submission, for the teacher to place."""

    listed: plain.Student
    reason: Reason
    likely: list[Student] = field(default_factory=list)
    twins: list[plain.Student] = field(default_factory=list)  # Others in the file who may be the same.
    default: str = ""  # Empty where only the teacher can tell.
    submission: Submission | None = None

    @property
    def subject(self) -> str:
        return fingerprint_of(self.listed, self.submission) if self.submission else signature_of(self.listed)


def signature_of(who: plain.Student) -> str:
    return fingerprint((sorted(who.identifiers.items()) or who.key, name_words(who.name)))


def fingerprint_of(who: plain.Student, submission: Submission) -> str:
    """The same in a later export, wherever the row has moved and however its questions are worded."""
    texts = sorted(answer.text for answer in submission.answers if answer.text)
    return fingerprint((sorted(who.identifiers.items()) or who.key, who.name, submission.submitted, texts))


class Matching:
    def __init__(
        self, register: StudentIndex, listed: Sequence[plain.Student], settled: Mapping[str, Student]
    ):
        """`settled` has the students whom the teacher named before, by key in the file."""
        self._register = register
        self.found = dict(settled)
        self.queries: list[Query] = []
        rest = [who for who in listed if who.key not in settled]
        self._names_in_file = Counter(name_words(who.name or who.key) for who in listed)
        by_identifiers = register.by_identifiers(rest)
        strangers = []
        for who in rest:
            student = by_identifiers.get(who.key)
            if student is None or (not who.identifiers and self._names_in_file[name_words(who.name)] > 1):
                strangers.append(who)
            elif self._has_other_name(who, student):
                likely = list(dict.fromkeys([student, *register.namesakes(who)]))
                self.queries.append(Query(who, Reason.OTHER_NAME, likely))
            else:
                self.found[who.key] = student
        claimed = {student.pk for student in self.found.values()}
        self._absent = {pk: student for pk, student in register.students.items() if pk not in claimed}
        twins = _twins(strangers)
        for who in strangers:
            self.queries.append(self._about_stranger(who, twins.get(who.key, []), len(strangers)))

    def absent_rivals(self, who: plain.Student, attempts: int) -> list[Student]:
        """Classmates with no row, one of whom may have typed this student's identifier for their own."""
        namesakes = [student for student in self._register.namesakes(who) if student.pk in self._absent]
        if attempts == 1:
            return self._register.lookalikes(who, namesakes, digits_count=True)
        if who.name and self.found[who.key].name:
            return namesakes
        if len(self._absent) > _MOST_STRANGERS_COMPARED:
            return []
        return [student for student in self._absent.values() if _is_one_slip_from(who, student)]

    def _has_other_name(self, who: plain.Student, student: Student) -> bool:
        if not who.name or who.name == student.name or not who.identifiers:
            return False
        namesakes = self._register.namesakes(who)
        if namesakes:
            return student not in namesakes
        return not names_agree(who.name, student.name)

    def _about_stranger(self, who: plain.Student, twins: list[plain.Student], strangers: int) -> Query:
        namesakes = self._register.namesakes(who)
        holders = self._register.holders(who)
        if holders or any(twin.identifiers == who.identifiers for twin in twins):
            return Query(who, Reason.SHARED, list(dict.fromkeys([*holders, *namesakes])), twins)
        is_compared = strangers <= _MOST_STRANGERS_COMPARED
        lookalikes = self._lookalikes(who, strangers) if is_compared else []
        if lookalikes or twins:
            likely = list(dict.fromkeys([*lookalikes, *namesakes]))
            return Query(who, Reason.MISTYPED, likely, twins, self._in_another_form(who, lookalikes))
        if namesakes:
            return Query(who, Reason.SAME_NAME, namesakes, default=self._only_namesake(who, namesakes))
        if is_compared and (similar := self._with_similar_name(who)):
            return Query(who, Reason.SAME_NAME, similar)
        return Query(who, Reason.UNKNOWN, default=NEW)

    def _lookalikes(self, who: plain.Student, strangers: int) -> list[Student]:
        # Among a class that is known, a few odd numbers are slips. A whole new section's are not.
        is_odd_one_out = strangers <= max(1, len(self.found) // 4)
        close = self._register.lookalikes(who, self._register.students.values(), digits_count=False)
        if is_odd_one_out:
            close += self._register.lookalikes(who, self._register.students.values(), digits_count=True)
        return [student for student in dict.fromkeys(close) if names_agree(who.name, student.name)]

    def _in_another_form(self, who: plain.Student, lookalikes: list[Student]) -> str:
        """Put forward where a whole class's identifiers would differ in that way, which is nobody's slip."""
        fitting = [student for student in lookalikes if _differs_only_in_form(who, student.as_plain())]
        return str(fitting[0].pk) if len(fitting) == 1 and fitting[0].pk in self._absent else ""

    def _only_namesake(self, who: plain.Student, namesakes: list[Student]) -> str:
        """Put forward where there is one on each side, and nothing speaks against it."""
        student = namesakes[0]
        is_alone = len(namesakes) == 1 and self._names_in_file[name_words(who.name or who.key)] == 1
        if is_alone and student.pk in self._absent and not _can_be_compared(who, student):
            return str(student.pk)
        return ""

    def _with_similar_name(self, who: plain.Student) -> list[Student]:
        similar = []
        for student in self._absent.values() if who.name else ():
            if student.name and names_agree(who.name, student.name) and not _can_be_compared(who, student):
                similar.append(student)
        return similar


def _differs_only_in_form(one: plain.Student, other: plain.Student) -> bool:
    """A spreadsheet drops a number's zeros, and one system's username is the start of another's address."""
    if one.id and other.id:
        return one.id.lstrip("0") == other.id.lstrip("0")
    if one.identifiers.keys() & other.identifiers.keys():
        return False
    starts = {value.partition("@")[0] for value in one.identifiers.values()}
    return any(value.partition("@")[0] in starts for value in other.identifiers.values())


def _can_be_compared(who: plain.Student, student: Student) -> bool:
    return bool(who.identifiers.keys() & student.as_plain().identifiers.keys())


def _is_one_slip_from(who: plain.Student, student: Student) -> bool:
    known = student.as_plain().identifiers
    return any(
        kind in known and is_one_slip_apart(value, known[kind]) for kind, value in who.identifiers.items()
    )


def _twins(strangers: Sequence[plain.Student]) -> dict[str, list[plain.Student]]:
    """For each stranger, the others in the file with the same identifiers, or their right spelling."""
    alike: dict[object, list[plain.Student]] = defaultdict(list)
    domains: Counter[str] = Counter()
    for who in strangers:
        user, _, domain = who.identifiers.get("email", "").partition("@")
        domains[domain] += 1
        for clue in (tuple(who.identifiers.items()), user, name_words(who.name)):
            if clue and who.identifiers and len(alike[clue]) < _MOST_STRANGERS_COMPARED:
                alike[clue].append(who)
    twins: dict[str, list[plain.Student]] = defaultdict(list)
    for group in alike.values():
        # The address at the commonest domain, or else the first, is taken for the right spelling.
        first, *others = sorted(group, key=lambda who: -domains[who.email.lower().partition("@")[2]])
        for who in others:
            if first in twins[who.key]:
                continue
            if who.identifiers == first.identifiers:
                twins[who.key].append(first)
                twins[first.key].append(who)
            elif names_agree(who.name, first.name) and _is_misspelling(who, first):
                twins[who.key].append(first)
    return twins


def _is_misspelling(who: plain.Student, other: plain.Student) -> bool:
    known = other.identifiers
    differing = [
        (value, known[kind]) for kind, value in who.identifiers.items() if known.get(kind, value) != value
    ]
    return bool(differing) and all(looks_mistyped(typed, right, False) for typed, right in differing)

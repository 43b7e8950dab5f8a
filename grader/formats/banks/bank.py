"""What reading a question file gives."""

from dataclasses import dataclass, field
from enum import StrEnum

from grader.engine.rubric import Question
from grader.translation import gettext


class BankFormat(StrEnum):
    JSON = "json"
    SHEET = "sheet"
    MOODLE_XML = "moodle_xml"
    GIFT = "gift"
    QTI = "qti"

    @property
    def extension(self) -> str:
        return {"sheet": ".csv", "moodle_xml": ".xml", "gift": ".gift.txt", "qti": ".zip"}.get(self, ".json")


@dataclass(frozen=True)
class ParsedQuestion:
    """A question as a file gives it, not yet checked."""

    name: str
    text: str
    type: str
    references: tuple[str, ...]
    points: str = ""
    note: str = ""  # What the teacher is told if it is imported.


@dataclass(frozen=True)
class Skipped:
    text: str
    type: str  # As the file calls it.
    reason: str = field(default_factory=lambda: gettext("it is not a written question."))


@dataclass(frozen=True)
class Bank:
    format: BankFormat
    questions: tuple[Question, ...]  # Those with no reference have `references=()`.
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    without_points: frozenset[str] = frozenset()  # Ids of those that have 1 because the file gave them none.
    without_id: frozenset[str] = frozenset()  # Ids that were made up, because the file gave no usable one.

"""Questions as another program's file gives them, and their checking."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from grader.engine.decompose.schemes.worth import stated_marks
from grader.engine.fields import MOST_ID_CHARACTERS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import MARKED_BY_HAND, Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.questions import parse_question
from grader.formats.stated_points import split_points
from grader.text import excerpt, squeeze, tidy

MOST_QUESTIONS = 20_000
_DEFAULT_NAME = r"(unnamed |new )?question|"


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
class Skipped:
    text: str
    type: str  # As the file calls it.
    reason: str = "it is not a written question."


@dataclass(frozen=True)
class Bank:
    format: BankFormat
    questions: tuple[Question, ...]  # Those with no reference have `references=()`.
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    without_points: frozenset[str] = frozenset()  # Ids of those that have 1 because the file gave them none.
    without_id: frozenset[str] = frozenset()  # Ids that were made up, because the file gave no usable one.


@dataclass(frozen=True)
class Draft:
    name: str
    text: str
    type: str
    references: tuple[str, ...]
    points: str = ""
    note: str = ""  # What the teacher is told if it is imported.


class BankBuilder:
    """Checks drafts one by one, and keeps track of what had to be made up for them."""

    def __init__(self, form: BankFormat) -> None:
        self.form = form
        self.questions: dict[str, Question] = {}
        self.skipped: list[Skipped] = []
        self.notes: list[str] = []
        self._without_points: set[str] = set()
        self._without_id: set[str] = set()

    def add(self, draft: Draft) -> None:
        references = list(dict.fromkeys(map(tidy, draft.references)))
        points = draft.points or _points_in_words(draft)
        question = parse_question(
            {
                "id": tidy(draft.name) or _id_from_text(draft.text, self.questions),
                "text": tidy(draft.text),
                "points": points or "1",
                "references": references,
            }
        )
        if self.questions.setdefault(squeeze(question.id), question) is not question:
            raise InputError("an earlier question has the same id.")
        if not points:
            self._without_points.add(question.id)
        if not tidy(draft.name):
            self._without_id.add(question.id)
        if draft.note:
            self.notes.append(draft.note)

    def bank(self) -> Bank:
        return Bank(
            self.form,
            tuple(self.questions.values()),
            tuple(self.skipped),
            tuple(dict.fromkeys(self.notes)),
            frozenset(self._without_points),
            frozenset(self._without_id),
        )


def finish(form: BankFormat, found: Iterable[Draft | Skipped]) -> Bank:
    """The teacher cannot edit an LMS's file, so a question that cannot be used is skipped, not an error."""
    items = list(dict.fromkeys(found))  # A course export repeats a question in each quiz that asks it.
    check_count(len(items))
    names = Counter(squeeze(item.name) for item in items if isinstance(item, Draft))
    builder = BankBuilder(form)
    for item in items:
        if isinstance(item, Skipped):
            builder.skipped.append(item)
            continue
        try:
            builder.add(_with_usable_points(_with_usable_name(item, names, builder.questions)))
        except InputError as error:
            builder.skipped.append(Skipped(item.text or item.name, item.type, str(error)))
    return builder.bank()


def check_count(questions: int) -> None:
    if not questions:
        raise InputError("there are no questions in the file.")
    if questions > MOST_QUESTIONS:
        raise InputError(f"a file can have at most {MOST_QUESTIONS:,} questions. Export fewer at a time.")


def _points_in_words(draft: Draft) -> str:
    """Those that the question's wording, its title or its scheme states, if any does."""
    text = tidy(draft.text)[:MOST_TEXT_CHARACTERS]
    scheme = tidy(draft.references[0]) if draft.references else ""
    points = split_points(text).points or split_points(draft.name).points or stated_marks(scheme, text)
    return str(points or "")


def _id_from_text(text: str, taken: dict[str, Question]) -> str:
    """The same in every import, and unlike the ids of other files' questions."""
    words = "-".join(re.findall(r"\w+", squeeze(text))[:5])[:60]
    stem = f"{words}-{hashlib.sha256(squeeze(text).encode()).hexdigest()[:6]}"
    return f"{stem}-{len(taken)}" if stem in taken else stem


def model_answer(*places: str) -> tuple[str, ...]:
    """From the first place that has one."""
    for place in places:
        if any(map(str.isalnum, place)):
            return (place,)
    return ()


def split_as_first_exported(references: tuple[str, ...]) -> tuple[str, ...]:
    """Release 0.1.0 wrote all the references in one place, with a paragraph reading OR between them."""
    return tuple(references[0].split("\n\nOR\n\n")) if references else ()


def reference_texts(question: Question) -> list[str]:
    """Without the stand-in of a question that is marked by hand, which would come back as its answer."""
    return [reference.text for reference in question.references if reference.text != MARKED_BY_HAND]


def accepted_answers(patterns: Iterable[str]) -> tuple[str, ...]:
    """Without Moodle's wildcard, which is * where \\* is a star."""
    plain = (" ".join(re.sub(r"(?<!\\)\*", " ", pattern).split()).replace("\\*", "*") for pattern in patterns)
    return tuple(answer for answer in plain if any(map(str.isalnum, answer)))


def _with_usable_name(draft: Draft, names: Counter[str], taken: dict[str, Question]) -> Draft:
    name = squeeze(draft.name)
    unusable = names[name] > 1 or name in taken or len(draft.name) > MOST_ID_CHARACTERS
    if unusable or re.fullmatch(_DEFAULT_NAME, name):
        return replace(draft, name="")
    return draft


def _with_usable_points(draft: Draft) -> Draft:
    points = read_amount(draft.points)
    if points is None:
        return draft
    if rounded(points):
        return replace(draft, points=str(rounded(points)))
    stated = _points_in_words(draft)
    note = f"{excerpt(draft.text)} is worth no points in the file, and has been given {stated or 1}."
    return replace(draft, points=stated, note=f"{note} {draft.note}".strip())

"""Questions as another program's file gives them, and their checking."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from grader.engine.decompose.schemes.worth import stated_marks
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.questions import parse_question
from grader.text import excerpt, squeeze, tidy

MOST_QUESTIONS = 20_000
_ALTERNATIVE = "\n\nOR\n\n"  # These formats have one place for a model answer.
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


@dataclass(frozen=True)
class Draft:
    name: str
    text: str
    type: str
    references: tuple[str, ...]
    points: str = ""


def finish(form: BankFormat, found: Iterable[Draft | Skipped]) -> Bank:
    """An LMS's bank is not hers to edit, so a question that cannot be used is skipped and not an error."""
    items = list(dict.fromkeys(found))  # A course export repeats a question in each quiz that asks it.
    check_count(len(items))
    names = Counter(squeeze(item.name) for item in items if isinstance(item, Draft))
    questions: dict[str, Question] = {}
    skipped: list[Skipped] = []
    notes: list[str] = []
    for item in items:
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        try:
            question = checked(_with_usable_points(_with_usable_name(item, names, questions), notes))
            questions[squeeze(question.id)] = question
        except InputError as error:
            skipped.append(Skipped(item.text or item.name, item.type, str(error)))
    return Bank(form, tuple(questions.values()), tuple(skipped), tuple(notes))


def check_count(questions: int) -> None:
    if not questions:
        raise InputError("there are no questions in the file.")
    if questions > MOST_QUESTIONS:
        raise InputError(f"a file can have at most {MOST_QUESTIONS:,} questions. Export fewer at a time.")


def checked(draft: Draft) -> Question:
    references = list(dict.fromkeys(map(tidy, draft.references)))
    fields = {"id": tidy(draft.name), "text": tidy(draft.text), "points": draft.points}
    if references and not draft.points:
        fields["points"] = str(stated_marks(references[0], draft.text) or 1)
    return parse_question(fields | {"references": references})


def id_from_text(text: str, taken: dict[str, Question]) -> str:
    """The same in every import, and unlike the ids of other files' questions."""
    words = "-".join(re.findall(r"\w+", squeeze(text))[:5])[:60]
    stem = f"{words}-{hashlib.sha256(squeeze(text).encode()).hexdigest()[:6]}"
    return f"{stem}-{len(taken)}" if stem in taken else stem


def model_answers(*places: str) -> tuple[str, ...]:
    """From the first place that has any."""
    text = next((place for place in places if any(map(str.isalnum, place))), "")
    return tuple(filter(None, map(str.strip, re.split(r"(?m)^OR$", text))))


def joined_references(question: Question) -> str:
    return _ALTERNATIVE.join(reference.text for reference in question.references)


def accepted_answers(patterns: Iterable[str]) -> tuple[str, ...]:
    """Without Moodle's wildcard, which is * where \\* is a star."""
    plain = (" ".join(re.sub(r"(?<!\\)\*", " ", pattern).split()).replace("\\*", "*") for pattern in patterns)
    return tuple(answer for answer in plain if any(map(str.isalnum, answer)))


def _with_usable_name(draft: Draft, names: Counter[str], taken: dict[str, Question]) -> Draft:
    name = squeeze(draft.name)
    unusable = names[name] > 1 or name in taken or len(draft.name) > MOST_ID_CHARACTERS
    if unusable or re.fullmatch(_DEFAULT_NAME, name):
        return replace(draft, name=id_from_text(draft.text, taken))
    return draft


def _with_usable_points(draft: Draft, notes: list[str]) -> Draft:
    points = read_amount(draft.points)
    if points is None:
        return draft
    if not rounded(points):
        notes.append(f"{excerpt(draft.text)} is worth no points in the file, and has been given 1.")
    return replace(draft, points=str(rounded(points) or Decimal(1)))

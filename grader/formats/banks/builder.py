"""Checking the questions that another program's file gives, and filling in their ids and points."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from grader.engine.decompose.schemes.worth import stated_marks
from grader.engine.fields import MOST_ID_CHARACTERS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.bank import Bank, BankFormat, ParsedQuestion, Skipped
from grader.formats.questions import add_question, parse_question
from grader.formats.stated_points import split_points
from grader.text import excerpt, squeeze, tidy
from grader.translation import gettext, with_local_decimal_mark, with_thousands

MOST_QUESTIONS = 20_000
_DEFAULT_NAME = r"(unnamed |new )?question|"


class BankBuilder:
    """Checks questions one by one, and keeps track of what had to be made up for them."""

    def __init__(self, form: BankFormat) -> None:
        self.form = form
        self.questions: dict[str, Question] = {}
        self.skipped: list[Skipped] = []
        self.notes: list[str] = []
        self._without_points: set[str] = set()
        self._without_id: set[str] = set()

    def add(self, parsed: ParsedQuestion) -> None:
        references = list(dict.fromkeys(map(tidy, parsed.references)))
        points = parsed.points or _stated_points(parsed)
        question = parse_question(
            {
                "id": tidy(parsed.name) or _id_from_text(parsed.text, self.questions),
                "text": tidy(parsed.text),
                "points": points or "1",
                "references": references,
            }
        )
        add_question(self.questions, question)
        if not points:
            self._without_points.add(question.id)
        if not tidy(parsed.name):
            self._without_id.add(question.id)
        if parsed.note:
            self.notes.append(parsed.note)

    def bank(self) -> Bank:
        return Bank(
            self.form,
            tuple(self.questions.values()),
            tuple(self.skipped),
            tuple(dict.fromkeys(self.notes)),
            frozenset(self._without_points),
            frozenset(self._without_id),
        )


def build_bank(form: BankFormat, found: Iterable[ParsedQuestion | Skipped]) -> Bank:
    """The teacher cannot edit an LMS's file, so a question that cannot be used is skipped, not an error."""
    items = list(dict.fromkeys(found))  # A course export repeats a question in each quiz that asks it.
    check_count(len(items))
    names = Counter(squeeze(item.name) for item in items if isinstance(item, ParsedQuestion))
    builder = BankBuilder(form)
    for item in items:
        if isinstance(item, Skipped):
            builder.skipped.append(item)
            continue
        try:
            named = _with_usable_name(item, names, builder.questions)
            builder.add(_with_usable_points(named))
        except InputError as error:
            builder.skipped.append(Skipped(item.text or item.name, item.type, str(error)))
    return builder.bank()


def check_count(questions: int) -> None:
    if not questions:
        raise InputError(gettext("there are no questions in the file."))
    if questions > MOST_QUESTIONS:
        raise InputError(
            gettext("a file can have at most {most} questions. Export fewer at a time.").format(
                most=with_thousands(MOST_QUESTIONS)
            )
        )


def _stated_points(parsed: ParsedQuestion) -> str:
    """Those that the question's wording, its title or its scheme states, if any does."""
    text = tidy(parsed.text)[:MOST_TEXT_CHARACTERS]
    scheme = tidy(parsed.references[0]) if parsed.references else ""
    points = split_points(text).points or split_points(parsed.name).points or stated_marks(scheme, text)
    return str(points or "")


def _id_from_text(text: str, taken: dict[str, Question]) -> str:
    """The same in every import, and unlike the ids of other files' questions."""
    words = "-".join(re.findall(r"\w+", squeeze(text))[:5])[:60]
    stem = f"{words}-{hashlib.sha256(squeeze(text).encode()).hexdigest()[:6]}"
    return f"{stem}-{len(taken)}" if stem in taken else stem


def _with_usable_name(
    parsed: ParsedQuestion, names: Counter[str], taken: dict[str, Question]
) -> ParsedQuestion:
    name = squeeze(parsed.name)
    unusable = names[name] > 1 or name in taken or len(parsed.name) > MOST_ID_CHARACTERS
    if unusable or re.fullmatch(_DEFAULT_NAME, name):
        return replace(parsed, name="")
    return parsed


def _with_usable_points(parsed: ParsedQuestion) -> ParsedQuestion:
    points = read_amount(parsed.points)
    if points is None:
        return parsed
    if rounded(points):
        return replace(parsed, points=str(rounded(points)))
    stated = _stated_points(parsed)
    note = gettext("{question} is worth no points in the file, and has been given {points}.").format(
        question=excerpt(parsed.text), points=with_local_decimal_mark(stated or "1")
    )
    return replace(parsed, points=stated, note=f"{note} {parsed.note}".strip())

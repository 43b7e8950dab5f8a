"""The native question file: JSON, read and written without loss."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from grader.engine.decide import MECHANISMS
from grader.engine.rubric import (
    HUNDREDTH,
    MOST_FACETS,
    Facet,
    Misconception,
    Question,
    Reference,
    Scoring,
    Wording,
    locate,
)
from grader.errors import InputError
from grader.formats.text import decode
from grader.text import excerpt, squeeze, storable

MOST_ID_CHARACTERS = 100
MOST_TEXT_CHARACTERS = 5_000
MOST_REFERENCES = 50
MOST_MISCONCEPTIONS = 20
MOST_WORDINGS = 30  # To a facet.
MOST_WORDING_CHARACTERS = 200
MOST_POINTS = 1_000  # Also the largest weight.

T = TypeVar("T")


def read_questions(data: bytes) -> list[Question]:
    try:
        entries = json.loads(decode(data), parse_float=Decimal, parse_int=Decimal, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})."
        ) from error
    except InvalidOperation as error:
        raise InputError("the JSON has a number far larger than any in a question file.") from error
    except RecursionError as error:
        raise InputError("the JSON is nested far more deeply than a question file is.") from error
    entries = [entries] if isinstance(entries, dict) and "references" in entries else entries
    if not isinstance(entries, list) or not entries:
        raise InputError('expected a list of questions, such as [{"id": …, "text": …, "references": […]}].')
    questions: dict[str, Question] = {}
    for number, entry in enumerate(entries, 1):
        named = f" ({excerpt(str(entry['id']))})" if isinstance(entry, dict) and "id" in entry else ""
        with _place(f"question {number}{named}"):
            question = parse_question(entry)
            if questions.setdefault(squeeze(question.id), question) is not question:
                raise InputError("an earlier question has the same id.")
    return list(questions.values())


def parse_question(entry: object) -> Question:
    """Check one question, from a file or from the authoring page."""
    fields = _fields(entry)
    if "references" not in fields:
        raise InputError("“references” is missing. It lists the reference answers.")
    return Question(
        id=_text(fields, "id", required=True, longest=MOST_ID_CHARACTERS),
        text=_text(fields, "text", required=True),
        references=_each(fields, "references", "reference", MOST_REFERENCES, _reference),
        points=_amount(fields, "points"),
        scoring=Scoring(_choice(fields, "scoring", tuple(Scoring)) or Scoring.WEIGHTED),
        mechanism=_choice(fields, "mechanism", MECHANISMS),
        needed=_count(fields, "needed", MOST_FACETS),
        contradiction_cost=_amount(fields, "contradiction_cost", default=Decimal(0)),
        rounding=_amount(fields, "rounding", default=HUNDREDTH),
        misconceptions=_each(fields, "misconceptions", "misconception", MOST_MISCONCEPTIONS, _misconception),
    )


def write_questions(questions: Iterable[Question]) -> str:
    return (
        json.dumps([question_entry(question) for question in questions], indent=2, ensure_ascii=False) + "\n"
    )


def question_entry(question: Question) -> dict[str, Any]:
    return _given(
        id=question.id,
        text=question.text,
        points=_number(question.points),
        scoring=str(question.scoring),
        mechanism=question.mechanism,
        needed=question.needed if question.needed != 1 else None,
        contradiction_cost=_number(question.contradiction_cost) or None,
        rounding=_number(question.rounding) if question.rounding != HUNDREDTH else None,
        misconceptions=[misconception_entry(its) for its in question.misconceptions] or None,
        references=[
            {"text": reference.text, "facets": [facet_entry(facet) for facet in reference.facets]}
            for reference in question.references
        ],
    )


def facet_entry(facet: Facet) -> dict[str, Any]:
    return _given(
        w1=facet.w1,
        w2=facet.w2,
        statement=facet.statement,
        weight=_number(facet.weight),
        w1_at=facet.w1_at,
        w2_at=facet.w2_at,
        required=facet.required or None,
        accepted=[_given(text=its.text, stands_for=its.stands_for) for its in facet.accepted] or None,
    )


def misconception_entry(misconception: Misconception) -> dict[str, Any]:
    return _given(
        statement=misconception.statement,
        feedback=misconception.feedback,
        deduction=_number(misconception.deduction) or None,
    )


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in ("", None)}


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


@contextmanager
def _place(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        nested = str(error).startswith(("reference ", "facet ", "wording "))
        raise InputError(f"{name}{', ' if nested else ': '}{error}") from error


def _reference(entry: object) -> Reference:
    fields = {"text": entry} if isinstance(entry, str) else _fields(entry)
    text = _text(fields, "text", required=True)
    if not any(map(str.isalnum, text)):
        raise InputError("a reference answer needs at least one word or number.")
    return Reference(
        text, _each(fields, "facets", "facet", MOST_FACETS, lambda its: _facet(_fields(its), text))
    )


def _facet(fields: dict[str, Any], reference: str) -> Facet:
    facet = Facet(
        w1=_text(fields, "w1", required=True),
        w2=_text(fields, "w2"),
        statement=_text(fields, "statement"),
        weight=_amount(fields, "weight"),
        w1_at=_offset(fields, "w1_at"),
        w2_at=_offset(fields, "w2_at"),
        required=_choice({"required": str(fields.get("required", ""))}, "required", ("true", "false"))
        == "true",
        accepted=_each(fields, "accepted", "wording", MOST_WORDINGS, _wording),
    )
    locate(facet, reference)
    return facet


def _wording(entry: object) -> Wording:
    fields = {"text": entry} if isinstance(entry, str) else _fields(entry)
    return Wording(
        _text(fields, "text", required=True, longest=MOST_WORDING_CHARACTERS),
        _text(fields, "stands_for", longest=MOST_WORDING_CHARACTERS),
    )


def _misconception(entry: object) -> Misconception:
    fields = {"statement": entry} if isinstance(entry, str) else _fields(entry)
    statement = _text(fields, "statement", required=True)
    if not any(map(str.isalnum, statement)):
        raise InputError("a misconception needs at least one word or number.")
    return Misconception(
        statement, _text(fields, "feedback"), _amount(fields, "deduction", default=Decimal(0))
    )


def _fields(entry: object) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise InputError("expected an object in curly brackets.")
    return {name.strip().lower(): value for name, value in entry.items() if value is not None}


def _each(
    fields: dict[str, Any], name: str, singular: str, most: int, parse: Callable[[object], T]
) -> tuple[T, ...]:
    value = fields.get(name, [])
    if not isinstance(value, list) or len(value) > most:
        raise InputError(f"“{name}” must be a list of at most {most}.")
    parsed = []
    for number, entry in enumerate(value, 1):
        with _place(f"{singular} {number}"):
            parsed.append(parse(entry))
    return tuple(parsed)


def _text(
    fields: dict[str, Any], name: str, required: bool = False, longest: int = MOST_TEXT_CHARACTERS
) -> str:
    value = fields.get(name, "")
    text = storable(str(value)).strip()
    if not isinstance(value, str | Decimal) or len(text) > longest:
        raise InputError(f"“{name}” must be text of at most {longest:,} characters.")
    if required and not text:
        raise InputError(f"“{name}” is missing.")
    return text


def _amount(fields: dict[str, Any], name: str, default: Decimal = Decimal(1)) -> Decimal:
    """It may be 0 only where that is the default."""
    written, least = str(fields.get(name, "")) or str(default), min(default, HUNDREDTH)
    try:
        amount = Decimal(written.replace(",", "."))
        if least <= amount <= MOST_POINTS and amount == amount.quantize(HUNDREDTH) and ",000" not in written:
            return amount
    except InvalidOperation:
        pass
    raise InputError(
        f"“{name}” must be a number from {least} to {MOST_POINTS}, with at most two decimals, "
        f"not {excerpt(written)}."
    )


def _count(fields: dict[str, Any], name: str, most: int) -> int:
    written = str(fields.get(name, "")).removesuffix(".0") or "1"
    if written not in map(str, range(1, most + 1)):
        raise InputError(f"“{name}” must be a whole number from 1 to {most}, not {excerpt(written)}.")
    return int(written)


def _offset(fields: dict[str, Any], name: str) -> int | None:
    written = str(fields.get(name, ""))
    if written and not (written.isdecimal() and len(written) < 6):
        raise InputError(f"“{name}” must be a position in the reference, not {excerpt(written)}.")
    return int(written) if written else None


def _choice(fields: dict[str, Any], name: str, choices: tuple[str, ...]) -> str:
    value = _text(fields, name).lower()
    if value and value not in choices:
        raise InputError(f"“{name}” must be one of {', '.join(choices)}, not {excerpt(value)}.")
    return value

"""The kinds of value that a rubric holds. Each takes what users type, and words its own refusal."""

import re
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from grader.text import excerpt, storable
from grader.translation import gettext, with_local_decimal_mark, with_thousands

MOST_ID_CHARACTERS = 100
MOST_WORDING_CHARACTERS = 200
MOST_TEXT_CHARACTERS = 5_000
MOST_POINTS = 1_000  # Also the largest weight.
MOST_FACETS = 50  # To a reference.
HUNDREDTH = Decimal("0.01")


def local_number(amount: Decimal) -> str:
    """For people to read. Files, forms' values and the API take `plain_number`."""
    return with_local_decimal_mark(plain_number(amount))


def plain_number(amount: Decimal) -> str:
    return f"{amount.normalize():f}"


def _text(value: object, longest: int, required: bool = False) -> str:
    text = storable(str(value)).strip()
    if isinstance(value, bool) or not isinstance(value, str | Decimal | int) or len(text) > longest:
        problem = gettext("must be text of at most {most} characters.")
        raise ValueError(problem.format(most=with_thousands(longest)))
    if required and not text:
        raise ValueError(gettext("is missing."))
    return text


def _amount(value: object, least: Decimal) -> Decimal:
    written = str(value)
    try:
        amount = Decimal(written.replace(",", "."))
        if least <= amount <= MOST_POINTS and amount == amount.quantize(HUNDREDTH) and ",000" not in written:
            return amount
    except InvalidOperation:
        pass
    problem = gettext("must be a number from {least} to {most}, with at most two decimals, not {written}.")
    raise ValueError(
        problem.format(least=with_local_decimal_mark(str(least)), most=MOST_POINTS, written=excerpt(written))
    )


def _count(value: object) -> int:
    written = str(value).removesuffix(".0")
    if written not in [str(count) for count in range(1, MOST_FACETS + 1)]:
        problem = gettext("must be a whole number from 1 to {most}, not {written}.")
        raise ValueError(problem.format(most=MOST_FACETS, written=excerpt(written)))
    return int(written)


def _offset(value: object) -> int:
    written = str(value)
    if not (written.isdecimal() and len(written) < 6):
        problem = gettext("must be a position in the reference, not {written}.")
        raise ValueError(problem.format(written=excerpt(written)))
    return int(written)


def _language(value: object) -> str:
    code = str(value).strip().lower()
    if not isinstance(value, str) or not re.fullmatch("([a-z]{2})?", code):
        problem = gettext("must be a language's two-letter code, such as en or es, not {written}.")
        raise ValueError(problem.format(written=excerpt(str(value))))
    return code


def _choice(value: object, choices: tuple[str, ...]) -> str:
    chosen = str(value).strip().lower()
    if chosen not in choices:
        problem = gettext("must be one of {choices}, not {written}.")
        raise ValueError(problem.format(choices=", ".join(filter(None, choices)), written=excerpt(chosen)))
    return chosen


def one_of(*choices: str) -> BeforeValidator:
    """In any letter case."""
    return BeforeValidator(partial(_choice, choices=choices))


def _json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


_AS_NUMBER = PlainSerializer(_json_number)
_NUMBER_SCHEMA = WithJsonSchema({"type": "number", "minimum": 0, "maximum": MOST_POINTS})

Text = Annotated[str, BeforeValidator(partial(_text, longest=MOST_TEXT_CHARACTERS))]
FilledText = Annotated[str, BeforeValidator(partial(_text, longest=MOST_TEXT_CHARACTERS, required=True))]
Phrase = Annotated[str, BeforeValidator(partial(_text, longest=MOST_WORDING_CHARACTERS))]
FilledPhrase = Annotated[str, BeforeValidator(partial(_text, longest=MOST_WORDING_CHARACTERS, required=True))]
Id = Annotated[str, BeforeValidator(partial(_text, longest=MOST_ID_CHARACTERS))]
FilledId = Annotated[str, BeforeValidator(partial(_text, longest=MOST_ID_CHARACTERS, required=True))]
Marks = Annotated[Decimal, BeforeValidator(partial(_amount, least=HUNDREDTH)), _AS_NUMBER, _NUMBER_SCHEMA]
MarksOrZero = Annotated[
    Decimal, BeforeValidator(partial(_amount, least=Decimal(0))), _AS_NUMBER, _NUMBER_SCHEMA
]
Language = Annotated[str, BeforeValidator(_language)]
Count = Annotated[int, BeforeValidator(_count)]
Offset = Annotated[int, BeforeValidator(_offset)]

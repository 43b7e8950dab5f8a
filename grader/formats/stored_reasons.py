"""Reasons as JSON, to be worded later in the language of whoever reads them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TypedDict

from grader.engine.reasons import Code, Reason, Value
from grader.formats.reason_wording import sentence, translated_sentence
from grader.translation import gettext

StoredValue = str | int | float | list[str]


class CodedReason(TypedDict):
    sentence: str  # In English. It stays whole when a later release changes or drops the code.
    code: str
    values: dict[str, StoredValue]


# Memory's warnings have no code, and earlier releases stored only the sentence.
StoredReason = CodedReason | str


def stored_reason(reason: Reason) -> StoredReason:
    values = {name: _stored_value(value) for name, value in reason.values.items()}
    return {"sentence": sentence(reason), "code": reason.code, "values": values}


def stored_reasons(reasons: Iterable[Reason]) -> list[StoredReason]:
    return [stored_reason(reason) for reason in reasons]


def in_english(stored: StoredReason) -> str:
    return stored if isinstance(stored, str) else stored["sentence"]


def in_readers_language(stored: StoredReason) -> str:
    if isinstance(stored, str):
        return gettext(stored) if stored else ""
    values = {name: _engines_value(value) for name, value in stored["values"].items()}
    try:
        return translated_sentence(Reason(Code(stored["code"]), **values))
    except (ValueError, KeyError):  # The code is gone, or its sentence now has other values.
        return stored["sentence"]


def _stored_value(value: Value) -> StoredValue:
    if isinstance(value, Decimal):
        return float(value)
    return list(value) if isinstance(value, tuple) else value


def _engines_value(value: StoredValue) -> Value:
    if isinstance(value, float):
        return Decimal(str(value))
    return tuple(value) if isinstance(value, list) else value

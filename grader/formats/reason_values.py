"""How the values in a reason's sentence are written: numbers, lists, and keys that are shown by name."""

from decimal import Decimal

from grader.engine.fields import local_number, plain_number
from grader.engine.languages import LANGUAGE_NAMES
from grader.engine.reasons import Value
from grader.engine.recognise.judges.chemistry.formulas import ELEMENT_NAMES
from grader.engine.recognise.judges.dates.parser import MONTHS
from grader.engine.rubric import Kind
from grader.translation import gettext, gettext_noop, pgettext

# What teachers read in place of the modules' names.
CHECK_NAMES = {
    "exact": gettext_noop("Same words"),
    "lexical": gettext_noop("Related words"),
    "syntactic": gettext_noop("Sentence structure"),
    "neural": gettext_noop("Meaning"),
}

# The values of these placeholders are keys, which are shown by name.
_NAMES: dict[str, dict[Value, str]] = {
    "check": dict(CHECK_NAMES.items()),
    "element": dict(ELEMENT_NAMES.items()),
    "kind": {kind: kind.replace("_", " ") for kind in Kind},
    "language": dict(LANGUAGE_NAMES.items()),
    "month": dict(enumerate(MONTHS, 1)),
}
_IN_THOUSANDS = ("factor", "most")


def english_value(name: str, value: Value) -> Value:
    if name in _NAMES:
        return _NAMES[name].get(value, value)
    if name in _IN_THOUSANDS:
        return f"{value:,}"
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, tuple):
        return " and ".join(value)
    return value


def translated_value(name: str, value: Value) -> Value:
    """Text from the answer or the rubric stays as it was written."""
    if name == "element":
        return value  # Its symbol, which is the same in every language.
    if name == "kind":
        return _kind_names().get(value, value)
    if name in _NAMES and value in _NAMES[name]:
        return gettext(_NAMES[name][value])  # Django's own catalogues have the months.
    if name in _IN_THOUSANDS:
        return f"{value:,}".replace(",", "\N{NARROW NO-BREAK SPACE}")  # A comma would read as a decimal mark.
    if isinstance(value, Decimal):
        return local_number(value)
    if isinstance(value, tuple):
        joint = pgettext("between options", "and")
        return f" {joint} ".join(value)
    return value


def _kind_names() -> dict[Value, str]:
    return {
        Kind.PROSE: pgettext("kind of point", "prose"),
        Kind.TERM: pgettext("kind of point", "term"),
        Kind.NUMBER: pgettext("kind of point", "number"),
        Kind.UNIT: pgettext("kind of point", "unit"),
        Kind.WORKING: pgettext("kind of point", "working"),
        Kind.ALGEBRA: pgettext("kind of point", "algebra"),
        Kind.CHEMISTRY: pgettext("kind of point", "chemistry"),
        Kind.DATE: pgettext("kind of point", "date"),
        Kind.ORDERED_LIST: pgettext("kind of point", "ordered list"),
        Kind.LIST: pgettext("kind of point", "list"),
        Kind.CHOICE: pgettext("kind of point", "choice"),
        Kind.VERBATIM: pgettext("kind of point", "verbatim"),
        Kind.OPINION: pgettext("kind of point", "opinion"),
        Kind.BY_HAND: pgettext("kind of point", "by hand"),
    }

"""The amounts in a text: each figure with its unit, its label and its part in any working."""

import re
from dataclasses import dataclass, replace

from grader.engine.recognise.judges.phrasing import after, before
from grader.engine.recognise.judges.quantities.figures import Figure, figures
from grader.engine.recognise.judges.quantities.units import Unit, misspelled_unit_at, read_unit, unit_at
from grader.engine.text.spans import Span

_OPERATOR = r"(?:[-−–+×*÷/^·⋅]|x|\b(?:times|plus|minus|over|divided by|multiplied by)\b)"
_OPERATOR_BEFORE = re.compile(
    rf"(?:[\d)%²³π](?: ?[a-z/]{{1,4}})? ?{_OPERATOR}|[\w)] ?[×*÷+]|[\^√]"
    r"|\b(?:sqrt|sin|cos|tan|log|ln)) ?\(?$",
    re.IGNORECASE,
)
_OPERATOR_AFTER = re.compile(rf"\)? ?{_OPERATOR} ?[-(£$€]{{0,2}}[\d.π√]|[²³^(√]| ?(?:π|pi\b)| of [£$€]?\d")
_LETTER_AFTER = re.compile(r"[a-z](?:[²³]|\^\d)? ?[-+=]|[xy](?= ?[\w(])(?! [a-z]{3})")  # As in "2x = 8".
_LABEL = re.compile(r"([^\W\d]\w{0,19})(?: ?[=:≈] ?| is | was | are | )$")
_PRECISION = re.compile(r" ?(?:s\.? ?f|d\.? ?p|sig|decimal p)", re.IGNORECASE)
_BELOW_ZERO = re.compile(r" below (?:zero|freezing|0(?![.,]?\d))\b", re.IGNORECASE)
_NO_PAISE = re.compile(r" ?/[-–](?! ?[\d(])")  # As in "Rs 50/-".
_ENDS_A_PRICE = re.compile(r"\s*(?:$|[.,;!)](?!\d))| (?:each|in total|altogether)\b")
_ITEM_NUMBER = re.compile(r"[.)] +\S")
_GAP_BEFORE_UNIT = re.compile(r"[ \u00a0\u2009\u202f]{0,3}[(\[]?")
_SMALLER_UNITS = {
    ("hour", "minute"): 60,
    ("hour", "meter"): 60,  # The m of "2h 15m".
    ("minute", "second"): 60,
    ("dollar", "cent"): 100,
    ("euro", "cent"): 100,
    ("sterling", "penny"): 100,
    ("rupee", "paisa"): 100,
    ("foot", "inch"): 12,
    ("meter", "centimeter"): 100,
    ("kilogram", "gram"): 1000,
}


@dataclass(frozen=True)
class Amount:
    figure: Figure
    span: Span  # With the unit.
    text: str
    unit: Unit | None = None
    unit_is_bracketed: bool = False
    label: str = ""  # The word before it: the x of "x = 3".
    is_operand: bool = False


def amounts(text: str) -> list[Amount]:
    in_text: list[Amount] = []
    for figure in figures(text):
        if in_text and figure.span[0] < in_text[-1].span[1]:
            continue  # The exponent of a unit.
        if _PRECISION.match(text, figure.span[1]) or _numbers_a_line(figure, text):
            continue
        amount = _amount(figure, text)
        total = _total(in_text[-1], amount, text) if in_text else None
        if total:
            in_text[-1] = total
        else:
            in_text.append(amount)
    return in_text


def _numbers_a_line(figure: Figure, text: str) -> bool:
    start, end = figure.span
    starts_line = start == 0 or text[start - 1] == "\n"
    if not (starts_line and end - start == 1 and _ITEM_NUMBER.match(text, end)):
        return False
    return bool(re.search(r"^1[.)] ", text, re.MULTILINE) and re.search(r"\s2[.)] ", text))


def _amount(figure: Figure, text: str) -> Amount:
    start, end = figure.span
    gap = _GAP_BEFORE_UNIT.match(text, end)
    unit_start = gap.end() if gap else end
    unit = unit_at(text, unit_start) or misspelled_unit_at(text, unit_start)
    is_bracketed = text[unit_start - 1] in "(["
    if unit and is_bracketed and not text.startswith((")", "]"), unit_start + len(unit.text)):
        unit = None
    if unit:
        end = unit_start + len(unit.text)
        if is_bracketed:
            end += 1
    if figure.currency:
        figure, unit = _money(figure, unit)
    if no_paise := _NO_PAISE.match(text, end):
        end = no_paise.end()
    if below_zero := _BELOW_ZERO.match(text, end):
        figure = replace(figure, value=-abs(figure.value), other_value=None)
        end = below_zero.end()
    span = (start, end)
    label = _LABEL.search(before(text, span))
    is_operand = bool(
        _OPERATOR_BEFORE.search(before(text, span))
        or _OPERATOR_AFTER.match(after(text, span))
        or (not unit and _LETTER_AFTER.match(after(text, span)))
    )
    name = label[1].lower() if label else ""
    return Amount(figure, span, text[start:end], unit, bool(unit) and is_bracketed, name, is_operand)


def _money(figure: Figure, suffix: Unit | None) -> tuple[Figure, Unit | None]:
    scale = {"k": 10**3, "m": 10**6}.get(suffix.text.lower() if suffix else "", 1)
    if scale > 1 and figure.step:
        figure = replace(figure, value=figure.value * scale, step=figure.step * scale, other_value=None)
    return figure, read_unit("₹" if figure.currency.lower().startswith(("rs", "re")) else figure.currency)


def _is_small_change(amount: Amount, text: str) -> bool:
    """As the 20 of "3 pounds 20" is."""
    has_two_digits = amount.figure.value.denominator == 1 and (
        amount.figure.value >= 10 or amount.text[0] == "0"
    )
    return has_two_digits and bool(_ENDS_A_PRICE.match(text, amount.span[1]))


def _total(larger: Amount, smaller: Amount, text: str) -> Amount | None:
    """Reads "2 hours 30 minutes" as one amount."""
    gap = text[larger.span[1] : smaller.span[0]]
    if not larger.unit or gap not in ("", " ", " and "):
        return None
    name = larger.unit.readings[0][0][0]
    if smaller.unit:
        parts = _SMALLER_UNITS.get((name, smaller.unit.readings[0][0][0]))
    else:
        is_money = name in ("sterling", "dollar", "euro", "rupee") and larger.text[-1].isalpha()
        parts = 100 if is_money and gap == " " and _is_small_change(smaller, text) else None
    if not parts or smaller.figure.value >= parts:
        return None
    span = (larger.span[0], smaller.span[1])
    figure = Figure(larger.figure.value + smaller.figure.value / parts, span)
    return replace(larger, figure=figure, span=span, text=text[span[0] : span[1]])

"""Reading what a number point asks for: its values, how near is near enough, and in what form."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.exact import UnreadableError
from grader.engine.recognise.judges.phrasing import asks, between
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.quantities.conditions import Conditions, conditions, without_conditions
from grader.engine.recognise.judges.quantities.figures import Figure
from grader.engine.recognise.judges.quantities.units import Unit
from grader.engine.rubric import Point

MOST_VALUES = 12
SEQUENCE = re.compile(r"\d+(?:,\d+){2,}")  # As the electron shells 2,8,1 are.
IRRATIONAL = re.compile(r"[π√]|(?<![a-z])(?:pi|sqrt|root)(?![a-z])")

_TOLERANCE = re.compile(
    r"[\s(,]*(?:±|\+/?[-−]|(?:to )?within|plus or minus|tolerance(?: of)?)\s*", re.IGNORECASE
)
_RANGE = re.compile(r"\s*(?:to|[-–—]|\.\.\.?|(?:<|≤|<=)\s*\w+\s*(?:<|≤|<=))\s*", re.IGNORECASE)
_SCALED = re.compile(r"[£$€]?([0-9]+(?:\.[0-9]+)?) ?(?:thousand|[mb]illion|trillion|bn|[x×*] ?10)")
_PAIR = re.compile(r"\(\s*[-−]?[\d./]+\s*(?:[,;]\s*[-−]?[\d./]+\s*){1,2}\)")
_ASKS_FOR_SEVERAL = r"\b(?:solve|solutions|roots|values|both)\b"


@dataclass(frozen=True)
class Target:
    """One value that the answer must give."""

    figure: Figure
    text: str
    unit: Unit | None = None
    unit_is_optional: bool = False
    label: str = ""
    bounds: tuple[Fraction, Fraction] | None = None


@dataclass(frozen=True)
class Key:
    """One wording of a number point."""

    text: str
    targets: tuple[Target, ...]
    conditions: Conditions
    is_ordered: bool = False  # Coordinates, or a ratio.
    is_ratio: bool = False

    @property
    def counted(self) -> str:
        """What it is a number of, as in "23 pairs"."""
        word = re.fullmatch(r"\d+ ([a-z]{3,})", self.text)
        return word[1] if word and not self.targets[0].unit else ""


def keys_of(point: Point, question: str) -> list[Key]:
    """One for each wording that holds a number. The statement must."""
    keys = read_keys(point.wordings[0], question)
    first = keys[0].targets[0]
    for wording in point.wordings[1:]:
        if not amounts(wording) or IRRATIONAL.search(wording):
            continue
        for key in read_keys(wording, question):
            # The teacher has allowed this very value, whatever form the question asks for.
            key = replace(key, conditions=conditions(wording, ""))
            keys.append(_with_unit_of(first, key))
    return keys


def read_keys(wording: str, question: str) -> list[Key]:
    """Several, where the wording gives alternatives: "0.75 or 75%"."""
    signed = re.sub(r"\(([-−–])\)\s?(?=\d)", r"\1", wording)
    if signed != wording:  # In "(-)0.5" the sign is optional.
        return read_keys(signed, question) + read_keys(re.sub(r"\([-−–]\)", "", wording), question)
    text = spaced_pairs(without_conditions(wording))
    key_amounts = amounts(text)
    if "=" in text and any(amount.is_operand for amount in key_amounts) and not _has_leeway(text):
        text = text.rpartition("=")[2]  # The rest is working.
        key_amounts = amounts(text)
    if not key_amounts or len(key_amounts) > MOST_VALUES:
        raise UnreadableError(Reason(Code.NOT_A_NUMBER))
    targets = _targets(key_amounts, text)
    asked = conditions(wording, question)
    shown = " ".join(text.split())
    is_ratio = bool(re.search(r"\d\s?:\s?\d", text))
    is_ordered = is_ratio or bool(_PAIR.search(text)) or (len(targets) > 2 and asks(question, "order|next"))
    is_ordered = is_ordered or bool(SEQUENCE.fullmatch(text) and asks(question, "electron"))
    are_roots = asks(question, _ASKS_FOR_SEVERAL) or text.count("=") > 1
    if len(targets) > 1 and re.search(r"\bor\b|\w \(\D?\d", text) and not are_roots:
        return [_with_unit_of(targets[-1], Key(target.text, (target,), asked)) for target in targets]
    return [Key(shown, tuple(targets), asked, is_ordered, is_ratio)]


def spaced_pairs(text: str) -> str:
    """The comma of "(3,4)" is no decimal mark. The text keeps its length, so spans still hold."""
    return _PAIR.sub(lambda pair: pair[0] if ";" in pair[0] else pair[0].replace(",", ";"), text)


def _has_leeway(text: str) -> bool:
    return bool(re.search(r"\+/?-|\d ?[-–] ?\d[^=]*$", text))


def _targets(key_amounts: list[Amount], text: str) -> list[Target]:
    targets: list[Target] = []
    for index, amount in enumerate(key_amounts):
        gap = between(text, key_amounts[index - 1].span, amount.span) if index else ""
        is_between = gap.strip() == "and" and "between" in text.lower()
        if index and (_TOLERANCE.fullmatch(gap) or gap.strip() in ("+", "+/")):
            targets[-1] = _with_tolerance(targets[-1], amount)
        elif index and (_RANGE.fullmatch(gap) or is_between):
            targets[-1] = _as_range(targets[-1], amount)
            _merge_range(targets)
        else:
            label = amount.label if re.search(r"[=:]", text) else ""
            target = Target(amount.figure, amount.text, amount.unit, amount.unit_is_bracketed, label)
            if text.startswith("…", amount.figure.span[1]) and amount.figure.step:
                target = _with_further_digits(target, amount.figure.step)
            targets.append(target)
    if len(targets) == 1 and not targets[0].bounds and re.search(r"(?:^|=)\s*(?:±|\+/-)", text):
        figure = targets[0].figure
        targets.append(replace(targets[0], figure=replace(figure, value=-figure.value)))
    return targets


def _with_further_digits(target: Target, step: Fraction) -> Target:
    """Any digits may follow those of "2.428…"."""
    value = target.figure.value
    low, high = sorted((value, value + step if value > 0 else value - step))
    return replace(target, text=f"{target.text}…", bounds=(low, high))


def _with_tolerance(target: Target, leeway: Amount) -> Target:
    value = target.figure.value
    width = abs(leeway.figure.value)
    is_percentage = bool(target.unit and target.unit.text == "%")
    if leeway.unit and leeway.unit.text == "%" and not is_percentage:
        width = abs(value) * width / 100
    elif not target.unit:
        target = replace(target, unit=leeway.unit, unit_is_optional=leeway.unit_is_bracketed)
    elif leeway.unit and leeway.unit != target.unit:
        # Imported here because pint is slow to load, and few keys need it to be read.
        from grader.engine.recognise.judges.quantities.conversion import converted

        width = converted(width, leeway.unit, target.unit) or width
    return replace(target, text=f"{target.text} ± {leeway.text}", bounds=(value - width, value + width))


def _as_range(start: Target, end: Amount) -> Target:
    low, high = sorted((start.figure.value * _shared_scale(start, end), end.figure.value))
    unit = start.unit or end.unit
    is_optional = start.unit_is_optional or end.unit_is_bracketed
    return Target(start.figure, f"{start.text} to {end.text}", unit, is_optional, start.label, (low, high))


def _shared_scale(start: Target, end: Amount) -> Fraction:
    """In "4.4 to 4.6 million" both ends are millions, but not in "900 to 1.1 thousand"."""
    scaled = _SCALED.match(end.text)
    if not scaled or _SCALED.match(start.text) or not 0 < start.figure.value < Fraction(scaled[1]):
        return Fraction(1)
    return end.figure.value / Fraction(scaled[1])


def _merge_range(targets: list[Target]) -> None:
    """In "9.8 (9.6 to 10.0)", the range is the leeway of the value before it."""
    if len(targets) < 2 or not targets[-1].bounds:
        return
    low, high = targets[-1].bounds
    if low <= targets[-2].figure.value <= high:
        leeway = targets.pop()
        unit = targets[-1].unit or leeway.unit
        targets[-1] = replace(targets[-1], text=leeway.text, unit=unit, bounds=leeway.bounds)


def _with_unit_of(model: Target, key: Key) -> Key:
    targets = []
    for target in key.targets:
        is_other_form = bool(model.unit and model.unit.text == "%") and (
            target.figure.value * 100 == model.figure.value
        )
        if not target.unit and not is_other_form:
            target = replace(target, unit=model.unit, unit_is_optional=model.unit_is_optional)
        targets.append(target)
    return replace(key, targets=tuple(targets))

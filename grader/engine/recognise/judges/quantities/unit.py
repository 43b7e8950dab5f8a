"""The judge of a unit that has a mark of its own."""

import re
from contextlib import suppress
from dataclasses import replace

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    contradicted,
    earned,
    is_earned,
    missed,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.quantities.comparing import compare
from grader.engine.recognise.judges.quantities.conversion import is_same_unit
from grader.engine.recognise.judges.quantities.keys import Key, keys_of
from grader.engine.recognise.judges.quantities.units import Unit, read_unit, unit_at
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span


class UnitCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.units = units_of(point.wordings)
        if not self.units:
            raise UnreadableError(Reason(Code.NOT_A_UNIT))
        self.rejects = units_of(point.rejects)
        self.givens = {(given.figure.value, given.unit) for given in amounts(setting.question)}
        self.numbers = siblings(point, setting, Kind.NUMBER)
        self.keys: list[Key] = []
        for number in self.numbers:
            with suppress(UnreadableError):
                self.keys += keys_of(number, setting.question)

    def __call__(self, answer: str) -> Finding:
        results = []
        answer_amounts = amounts(answer)
        for amount in answer_amounts:
            if (
                amount.unit
                and not amount.is_operand
                and (amount.figure.value, amount.unit) not in self.givens
            ):
                results.append(amount)
        offered = [(amount.unit, amount.span) for amount in results if amount.unit]
        offered += _lone_units(answer, answer_amounts)
        offered.sort(key=lambda pair: pair[1])
        for unit, span in offered:
            if any(unit.text == reject.text for reject in self.rejects):
                return contradicted(Reason(Code.REJECTED, given=unit.text), span)
        right = [(unit, span) for unit, span in offered if self._is_right(unit)]
        if right:
            return self._weigh(*right[-1], offered, answer)
        for amount in results:
            if self._is_right_once_converted(amount):
                return earned(Reason(Code.UNIT_SUITS_FIGURE, given=amount.text), amount.span)
        if offered:
            unit, span = offered[-1]
            return missed(Reason(Code.WRONG_UNIT, expected=self.units[0].text, given=unit.text), span)
        finding = missed(Reason(Code.NO_UNIT))
        ends_in_word = bool(
            answer_amounts and re.match(r" ?[^\W\d]", phrasing.after(answer, answer_amounts[-1].span))
        )
        is_lone_word = not self.numbers and not phrasing.gives_up(answer)
        return unsure(finding) if ends_in_word or is_lone_word else finding

    def _is_right(self, unit: Unit) -> bool:
        return any(is_same_unit(unit, wanted) for wanted in self.units)

    def _is_right_once_converted(self, amount: Amount) -> bool:
        for key in self.keys:
            target = replace(key.targets[0], unit=key.targets[0].unit or self.units[0])
            if is_earned(compare(amount, target, key.conditions)):
                return True
        return False

    def _weigh(self, unit: Unit, span: Span, offered: list[tuple[Unit, Span]], answer: str) -> Finding:
        if phrasing.is_denied(answer, span):
            return contradicted(Reason(Code.UNIT_DENIED, given=unit.text), span)
        finding = earned(Reason(Code.RIGHT_UNIT, given=unit.text), span)
        for other, other_span in offered:
            if self._is_right(other):
                continue
            has_figure = answer[other_span[0]].isdecimal()
            if phrasing.are_alternatives(answer, span, other_span) and not has_figure:
                return contradicted(
                    Reason(Code.OFFERED_TOGETHER, given=unit.text, other=other.text), span, other_span
                )
        is_miscased = unit.text != self.units[0].text and unit.text.lower() == self.units[0].text.lower()
        if is_miscased and len(unit.text) <= 3 and "/" not in unit.text:
            return unsure(earned(Reason(Code.UNIT_IN_WRONG_CASE, given=unit.text), span))
        return finding


def units_of(wordings: tuple[str, ...]) -> list[Unit]:
    units = []
    for wording in wordings:
        above, _, below = wording.partition("/")
        name = read_unit(above.strip())
        other_name = read_unit(below.strip())
        if name and other_name and is_same_unit(name, other_name):  # "volts / V" divides nothing.
            units += [name, other_name]
            continue
        for written in (wording, *re.split(r"[()]| or ", wording), *phrasing.forms(wording)):
            unit = read_unit(written)
            if unit:
                units.append(unit)
    return units


def _lone_units(answer: str, answer_amounts: list[Amount]) -> list[tuple[Unit, Span]]:
    """Those that follow no figure, as in "12.5, and the unit is m/s"."""
    taken: set[int] = set()
    for amount in answer_amounts:
        taken.update(range(*amount.span))
    units = []
    for word in re.finditer(r"(?<![\w/'’])[^\s\d(=]", answer):
        unit = None if word.start() in taken else unit_at(answer, word.start())
        if not unit:
            continue
        span = (word.start(), word.start() + len(unit.text))
        taken.update(range(*span))
        # Beside a sign, a letter belongs to a formula.
        sign_before = re.search(r"(?:\b\w ?=|[×*÷/]) ?$", phrasing.before(answer, span))
        sign_after = re.match(r" ?[=×*÷/]", phrasing.after(answer, span))
        if not sign_before and not sign_after:
            units.append((unit, span))
    return units

"""The judge of a number. The final result counts, and not what was met on the way to it."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.algebra.judge import AlgebraCheck
from grader.engine.recognise.judges.exact import (
    Check,
    UnreadableError,
    best,
    contradicted,
    earned,
    is_earned,
    merit,
    missed,
    siblings,
    unsure,
    whole,
)
from grader.engine.recognise.judges.options import numbered_option
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.quantities import rivals
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.quantities.clock import check_time, is_time
from grader.engine.recognise.judges.quantities.comparing import compare, compare_figure
from grader.engine.recognise.judges.quantities.conversion import is_same_unit
from grader.engine.recognise.judges.quantities.detection import split_unit
from grader.engine.recognise.judges.quantities.figures import Form
from grader.engine.recognise.judges.quantities.keys import IRRATIONAL, Key, Target, keys_of, read_keys
from grader.engine.recognise.judges.quantities.several import check_several
from grader.engine.recognise.judges.quantities.unit import units_of
from grader.engine.recognise.judges.quantities.units import Unit, unit_at
from grader.engine.rubric import Kind, Point

MOST_AMOUNTS = 100

_ASKS_FOR_UNIT = r"\b(?:give|state|include|including|with|and)\b[\w ]{0,25}\bunits?\b"


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d]+", text.lower())]


def _stands_between(before: str, amount: Amount, after: str, answer: str) -> bool:
    """Whether the answer has those words on either side of the amount, in the singular or the plural."""
    leading = _stems(before)
    trailing = _stems(after)
    earlier = _stems(phrasing.before(answer, amount.span))
    later = _stems(re.split(r"[,.;\d]", phrasing.after(answer, amount.span))[0])
    return earlier[len(earlier) - len(leading) :] == leading and later[: len(trailing)] == trailing


def prepare(point: Point, setting: Setting) -> Check:
    if is_time(point.wordings[0], setting.question):
        return partial(check_time, point.wordings, setting.question)
    return NumberCheck(point, setting)


class NumberCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.question = setting.question
        self.givens = amounts(setting.question)
        self.unit_points = siblings(point, setting, Kind.UNIT)
        self.keys = [self._with_sibling_unit(key) for key in keys_of(point, setting.question)]
        # As "allow 2 kN for both marks" is: another way to the marks of a value and its unit.
        self.covers_unit = bool(
            self.unit_points
            and point.weight > 1
            and split_unit(point.statement)
            and all(unit.group != point.group for unit in self.unit_points)
        )
        self.sibling_keys: list[Key] = []
        for sibling in siblings(point, setting, Kind.NUMBER):
            with suppress(UnreadableError):
                self.sibling_keys += keys_of(sibling, setting.question)
        self.has_other_results = any(
            other.group == point.group for other in siblings(point, setting, Kind.NUMBER)
        )
        self.rejects: list[Key] = []
        for wording in point.rejects:
            with suppress(UnreadableError):
                self.rejects += read_keys(wording, "")
        others = [other for other in siblings(point, setting) if other.kind not in (Kind.UNIT, Kind.WORKING)]
        self.shares_answer = bool(others)
        has_roots = phrasing.asks(setting.question, r"\b(?:solve|roots|solutions)\b")
        self.roots = 1 + len(siblings(point, setting, Kind.NUMBER)) if has_roots else 1
        self.worded = [wording for wording in point.wordings if not amounts(wording)]
        # As 36π is, beside 113.1.
        exact_forms = [wording for wording in point.wordings[1:] if IRRATIONAL.search(wording)]
        self.exact_checks = [
            AlgebraCheck(replace(point, statement=form, alternatives=()), setting) for form in exact_forms
        ]

    def __call__(self, answer: str) -> Finding:
        answer_amounts = amounts(answer)
        if len(answer_amounts) > MOST_AMOUNTS:
            raise UnreadableError(Reason(Code.TOO_MANY_NUMBERS))
        findings = []
        for key in self.keys:
            if len(key.targets) > 1:
                findings.append(check_several(key, answer, self.shares_answer))
        if any(len(key.targets) == 1 for key in self.keys):
            findings.append(self._check_single(answer_amounts, answer))
        if IRRATIONAL.search(answer):
            findings += [check(answer) for check in self.exact_checks]
        finding = best(findings)
        for wording in self.worded:
            if answer.strip(" .\n").casefold() == wording.casefold():
                return earned(Reason(Code.WORDING_ALLOWED, expected=wording), whole(answer))
        if self.worded and not is_earned(finding) and re.search(r"[^\W\d]{3}", answer):
            return unsure(finding)
        return finding

    def _with_sibling_unit(self, key: Key) -> Key:
        if len(self.unit_points) != 1 or len(key.targets) > 1 or key.targets[0].unit:
            return key
        units = units_of(self.unit_points[0].wordings)
        return replace(key, targets=(replace(key.targets[0], unit=units[0]),)) if units else key

    def _check_single(self, answer_amounts: list[Amount], answer: str) -> Finding:
        judged = {amount: self._judge(amount, answer) for amount in answer_amounts}
        right = [amount for amount in answer_amounts if is_earned(judged[amount])]
        results = [amount for amount in answer_amounts if self._is_result(amount, amount in right, answer)]
        stated = [amount for amount in results if amount in right]
        if stated:
            wrong = [amount for amount in results if amount not in right]
            if len(results) <= self.roots:
                wrong = []  # "5 or 3" offers one value for each root.
            return self._weigh(stated[-1], judged[stated[-1]], wrong, answer_amounts, answer)
        for amount in right:
            if phrasing.is_denied(answer, amount.span):
                return contradicted(Reason(Code.DENIED, given=amount.text), amount.span)
            if self.has_other_results and not self._is_given(amount):
                return judged[amount]  # It is a step towards another point's result.
        if results and self.shares_answer:
            return best([judged[amount] for amount in reversed(results)])
        if results:
            finding = judged[results[-1]]
            return unsure(finding) if self._may_be_misread(results[-1], answer) else finding
        finding = missed(Reason(Code.NO_RESULT) if answer_amounts else Reason(Code.NO_NUMBER))
        is_unfinished = any(amount.is_operand for amount in answer_amounts) and "=" not in answer
        return (
            unsure(finding) if is_unfinished or (not answer_amounts and re.search(r"\d", answer)) else finding
        )

    def _judge(self, amount: Amount, answer: str) -> Finding:
        findings = []
        for key in self.keys:
            if len(key.targets) == 1:
                findings.append(self._against(amount, key, answer))
        finding = best(findings)
        for reject in self.rejects:
            if self._is_rejected(amount, reject, answer):
                return contradicted(Reason(Code.REJECTED, given=amount.text), amount.span)
        parts = amount.figure.parts
        given_values = {given.figure.value for given in self.givens}
        is_unworked = (
            len(parts) == 2 and given_values.issuperset(parts) and self.keys[0].targets[0].figure.step
        )
        if is_earned(finding) and is_unworked and not self.keys[0].conditions.any_form:
            return unsure(missed(Reason(Code.NOT_WORKED_OUT, given=amount.text), amount.span))
        return finding

    def _is_rejected(self, amount: Amount, reject: Key, answer: str) -> bool:
        target = reject.targets[0]
        if target.figure.value == amount.figure.value == self.keys[0].targets[0].figure.value:
            # The value is right, so the fault is in what stands beside it, as in "4 pairs" for 4.
            before, _, after = reject.text.partition(target.text)
            if len(reject.targets) > 1:
                return False
            if _stems(before + after):
                has_unit = not target.unit or (amount.unit and is_same_unit(amount.unit, target.unit))
                return bool(has_unit) and _stands_between(before, amount, after, answer)
            if self.keys[0].counted and _stands_between("", amount, self.keys[0].counted, answer):
                return False
        return self._is_written_as(amount, target)

    def _is_written_as(self, amount: Amount, reject: Target) -> bool:
        if (amount.figure.value, amount.figure.parts) != (reject.figure.value, reject.figure.parts):
            return False
        wanted = self.keys[0].targets[0].figure
        if reject.figure.value == wanted.value and amount.figure.step == wanted.step != reject.figure.step:
            return False  # Only the number of digits is rejected, as in "£3.2" for £3.20.
        if reject.unit:
            return bool(amount.unit and is_same_unit(amount.unit, reject.unit))
        if reject.figure.value == wanted.value:
            return not amount.unit and amount.text != self.keys[0].text
        return True

    def _against(self, amount: Amount, key: Key, answer: str) -> Finding:
        target = key.targets[0]
        labels = {other.targets[0].label for other in self.sibling_keys} - {"", target.label}
        if target.label and amount.label in labels:
            return missed(
                Reason(
                    Code.GIVEN_FOR_OTHER, given=amount.text, label=amount.label, expected_label=target.label
                ),
                amount.span,
            )
        finding = compare(amount, target, key.conditions)
        if self.unit_points and not self.covers_unit:
            by_figure = compare_figure(amount, target, key.conditions)
            if merit(by_figure) > merit(finding):
                return replace(by_figure, reason=Reason(Code.RIGHT_FIGURE, given=amount.text))
            return finding
        if not is_earned(finding):
            if amount.unit and not target.unit and self._converts_to_key(amount, key):
                return unsure(
                    earned(
                        Reason(Code.IN_UNIT_OF_QUESTION, given=amount.text, expected=target.text), amount.span
                    )
                )
            return finding
        if self._counts_something_else(amount, key, answer):
            return missed(Reason(Code.COUNTS_SOMETHING_ELSE, given=amount.text), amount.span)
        return self._check_unit(amount, target, answer) or finding

    def _counts_something_else(self, amount: Amount, key: Key, answer: str) -> bool:
        """Where the key is "46 or 23 pairs", neither "23" nor "46 pairs" is right."""
        main = self.keys[0].targets[0].figure.value
        others = {other.counted for other in self.keys if other.targets[0].figure.value != main}
        others -= {"", self.keys[0].counted}
        named = others.intersection(phrasing.after(answer, amount.span).lower().strip(".").split()[:1])
        return named != others.intersection([key.counted])

    def _converts_to_key(self, amount: Amount, key: Key) -> bool:
        """For a key with no unit, where the question's figures have one."""
        for given in self.givens:
            target = replace(key.targets[0], unit=given.unit)
            if given.unit and is_earned(compare(amount, target, key.conditions)):
                return True
        return False

    def _check_unit(self, amount: Amount, target: Target, answer: str) -> Finding | None:
        if not target.unit:
            return None
        if not amount.unit:
            is_needed = self.covers_unit or phrasing.asks(self.question, _ASKS_FOR_UNIT)
            if is_needed and not target.unit_is_optional:
                return missed(Reason(Code.AMOUNT_WITHOUT_UNIT, given=amount.text), amount.span)
            return None
        if not is_same_unit(amount.unit, target.unit) and self._asks_in(target.unit):
            finding = missed(
                Reason(Code.NOT_IN_UNIT_ASKED, given=amount.text, expected=target.unit.text), amount.span
            )
            return finding if self._is_given(amount) else unsure(finding)
        return None

    def _asks_in(self, unit: Unit) -> bool:
        for preposition in re.finditer(r"\b(?:in|into|to|many) ", self.question):
            asked = unit_at(self.question, preposition.end())
            if asked and is_same_unit(asked, unit):
                return True
        return False

    def _is_given(self, amount: Amount) -> bool:
        for given in self.givens:
            same_unit = not amount.unit or (given.unit and is_same_unit(amount.unit, given.unit))
            if given.figure.value == amount.figure.value and same_unit:
                return True
        return False

    def _is_result(self, amount: Amount, is_right: bool, answer: str) -> bool:
        if amount.is_operand or phrasing.is_denied(answer, amount.span):
            return False
        following = answer[amount.span[1] :][:60]
        if not is_right and re.match(r" ?= ?[-−£$€]?\d[\d.,]* ?[a-zA-Z/%]*\s*$", following):
            return False  # It is rewritten at once, as in "6/8 = 3/4".
        is_division = amount.figure.form is Form.FRACTION and self.keys[0].targets[0].figure.step
        if is_division and re.match(r" ?= ?[-−£$€]?\d", phrasing.after(answer, amount.span)):
            return False  # What the student makes of it counts.
        if is_right:
            return True
        for key in self.sibling_keys:
            if any(is_earned(compare(amount, target, key.conditions)) for target in key.targets):
                return False
        is_offered = re.search(r"(?:\bor|=) ?$", phrasing.before(answer, amount.span))
        is_offered = is_offered or re.match(r" ?or\b", phrasing.after(answer, amount.span))
        is_alone = amount.text == answer.strip(" .\n")
        is_option = numbered_option(amount.text, self.question)
        return bool(is_offered or is_option) or is_alone or not self._is_given(amount)

    def _may_be_misread(self, amount: Amount, answer: str) -> bool:
        """Whether what follows the figure may change its value: 5k, 0.3 recurring, 3 out of 4."""
        rest = phrasing.after(answer, amount.span)
        is_ratio = re.search(
            r"(?:\d ?(?::|out of|in|pounds?|dollars?|euros?)|power(?: of)?) ?$",
            phrasing.before(answer, amount.span),
        )
        has_unread_unit = amount.unit and re.match(r"[/^]| per ", rest)
        is_spaced_out = re.sub(r"\s", "", answer) == self.keys[0].text
        return bool(
            is_ratio
            or has_unread_unit
            or is_spaced_out
            or re.match(r"\.\.\.|…|\u0307| ?r(?:ecurring)?\b| ?[x×*] ?10| ?\w+ths?\b| ?(?:π|pi\b)", rest)
        )

    def _weigh(
        self, right: Amount, finding: Finding, wrong: list[Amount], answer_amounts: list[Amount], answer: str
    ) -> Finding:
        hedge = rivals.hedged(right, finding, wrong, answer, self.shares_answer)
        if hedge:
            return hedge
        # An answer that ends with one of the question's numbers is checking its result.
        later = [other for other in wrong if other.span > right.span and not self._is_given(other)]
        if self.shares_answer:
            return finding
        if self._is_given(right) and right is not answer_amounts[-1]:
            finding = unsure(finding)  # It may only be copied from the question.
        return rivals.superseded(right, finding, later, answer_amounts, answer) if later else finding

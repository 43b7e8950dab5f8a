"""A number point with several values: the roots of an equation, coordinates, or a ratio."""

import re
from dataclasses import replace
from itertools import chain

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import contradicted, earned, is_earned, is_sure, missed, unsure
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.quantities.comparing import compare
from grader.engine.recognise.judges.quantities.keys import SEQUENCE, Key, Target, spaced_pairs

_JOINS = re.compile(
    r"[\s,;:()&]*(?:(?:or|and|to|then)\b[\s,(]*)?(?:\w{1,12}\s?(?:=|is|:)\s?)?", re.IGNORECASE
)
_BOTH_SIGNS = re.compile(r"(?:±|\+/-?|\+-|plus or minus) ?$")


def check_several(key: Key, answer: str, shares_answer: bool) -> Finding:
    if SEQUENCE.fullmatch(key.text):
        answer = re.sub(r"(?<=\d)[.-](?=\d)", ";", answer)
    # "3,2" is a pair as often as it is a decimal, so both readings are tried.
    as_typed = _check(key, spaced_pairs(answer), shares_answer)
    if is_earned(as_typed) or not re.search(r"\d,\d", answer):
        return as_typed
    as_list = _check(key, answer.replace(",", ";"), shares_answer)
    return as_list if is_earned(as_list) else as_typed


def _check(key: Key, answer: str, shares_answer: bool) -> Finding:
    runs = _runs(answer)
    if not runs:
        return missed(Reason(Code.NOT_GIVEN, expected=key.text))
    last = _check_run(key, runs[-1], answer)
    if is_earned(last):
        return last
    everything = list(chain.from_iterable(runs))
    for run in (*runs[:-1], everything[-len(key.targets) :]):
        finding = _check_run(key, run, answer)
        if is_earned(finding) and len(runs[-1]) < len(key.targets) and run[-1] is everything[-1]:
            return finding
        if is_earned(finding):
            return finding if shares_answer else unsure(finding)
    return last


def _runs(answer: str) -> list[list[Amount]]:
    """The results, grouped where nothing but "or", a comma or a label stands between them."""
    runs: list[list[Amount]] = []
    for amount in amounts(answer):
        earlier = phrasing.before(answer, amount.span)
        is_side_of_equation = re.search(r"(?:[-+] ?\w+\)?|\d[a-z]|[)²]|\^\d) ?= ?$", earlier)
        is_term = re.search(r"\b[a-z] ?[-−+] ?$", earlier)
        if amount.is_operand or is_term or (is_side_of_equation and "/" not in earlier[-8:]):
            continue
        gap = phrasing.between(answer, runs[-1][-1].span, amount.span) if runs else ""
        if not runs or len(gap) > phrasing.NEARBY or not _JOINS.fullmatch(gap.replace("±", "")):
            runs.append([])
        runs[-1].append(amount)
        if _BOTH_SIGNS.search(earlier):
            runs[-1].append(replace(amount, figure=replace(amount.figure, value=-amount.figure.value)))
    return runs


def _check_run(key: Key, run: list[Amount], answer: str) -> Finding:
    span = (run[0].span[0], run[-1].span[1])
    if key.is_ratio:
        return _check_ratio(key, run, answer)
    unmatched = list(run)
    findings = []
    for position, target in enumerate(key.targets):
        candidates = run[position : position + 1] if key.is_ordered else unmatched
        match = _match(target, key, candidates)
        if not match:
            return missed(Reason(Code.VALUE_MISSING, expected=key.text, part=target.text), span)
        unmatched.remove(match)
        findings.append(compare(match, target, key.conditions))
    for amount in unmatched:
        if not any(_match(target, key, [amount]) for target in key.targets):
            return contradicted(Reason(Code.EXTRA_VALUE, given=amount.text), span)
    finding = earned(Reason(Code.VALUES_GIVEN, expected=key.text), span)
    labels = {target.label for target in key.targets}
    is_unlabelled = len(labels) > 1 and not any(amount.label in labels for amount in run)
    is_sequence = bool(SEQUENCE.fullmatch(key.text))
    is_in_order = all(_match(target, key, [amount]) for target, amount in zip(key.targets, run, strict=False))
    if not all(is_sure(by_value) for by_value in findings) or (
        (is_unlabelled or is_sequence) and not is_in_order
    ):
        return unsure(finding)
    return finding


def _match(target: Target, key: Key, candidates: list[Amount]) -> Amount | None:
    other_labels = {other.label for other in key.targets} - {target.label, ""}
    for amount in candidates:
        is_for_another = bool(target.label) and amount.label in other_labels
        if not is_for_another and is_earned(compare(amount, target, key.conditions)):
            return amount
    return None


def _check_ratio(key: Key, run: list[Amount], answer: str) -> Finding:
    span = (run[0].span[0], run[-1].span[1])
    written = answer[span[0] : span[1]][:60]
    given = [amount.figure.value for amount in run]
    wanted = [target.figure.value for target in key.targets]
    if given == wanted:
        return earned(Reason(Code.RIGHT_RATIO, given=written), span)
    is_equivalent = len(given) == len(wanted) and any(given)
    for value, target in zip(given, wanted, strict=False):
        is_equivalent = is_equivalent and value * wanted[0] == target * given[0]
    if not is_equivalent:
        return missed(Reason(Code.NOT_EXPECTED, given=written, expected=key.text), span)
    if key.conditions.is_simplest or key.conditions.is_exact:
        return missed(Reason(Code.RATIO_NOT_SIMPLEST, given=written, expected=key.text), span)
    finding = earned(Reason(Code.EQUIVALENT_RATIO, given=written, expected=key.text), span)
    return finding if key.conditions.any_form else unsure(finding)

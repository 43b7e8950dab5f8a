"""What an answer's other numbers do to a right one: a hedge, a later step or only a remark."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import contradicted, missed, unsure
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.judges.quantities.amounts import Amount
from grader.engine.recognise.judges.quantities.comparing import rounds_to
from grader.engine.recognise.judges.quantities.conversion import converted

_EXPLAINS = re.compile(r"\b(?:because|since|as|from|using|check|working|when|for|after|at|in|of|with)\b|\(")
_CONCLUDES = re.compile(r"[=→∴]|\b(?:so|therefore|answer|ans|no|actually|wait|then|total)\b", re.IGNORECASE)


def hedged(
    right: Amount, finding: Finding, wrong: list[Amount], answer: str, shares_answer: bool
) -> Finding | None:
    for other in wrong:
        gap = phrasing.between(answer, right.span, other.span)
        reason = Reason(Code.OFFERED_TOGETHER, given=right.text, other=other.text)
        hedge = contradicted(reason, *sorted((right.span, other.span)))
        if phrasing.are_alternatives(answer, right.span, other.span):
            return unsure(finding) if _is_rounding(other, right) else hedge
        is_listed = gap.strip() in ("", ",", ";", "/", "and", "-", "to") and "\n" not in gap
        is_named = re.match(r" (?!and\b)[a-z]{3}", phrasing.after(answer, other.span))  # "46, 23 pairs".
        if is_listed and not (shares_answer or is_named or _measures_otherwise(other, right)):
            return unsure(hedge)
    return None


def superseded(
    right: Amount, finding: Finding, later: list[Amount], answer_amounts: list[Amount], answer: str
) -> Finding:
    """The finding for a right value that other results follow."""
    last = later[-1]
    gap = phrasing.between(answer, right.span, later[0].span)
    if _EXPLAINS.search(re.split(r"\d", gap, maxsplit=1)[0]):
        return finding
    for amount in answer_amounts:
        if amount.is_operand and amount.span > right.span and amount.figure.value == right.figure.value:
            return missed(Reason(Code.ONLY_A_STEP, given=right.text, last=last.text), last.span)
    is_remark = not _CONCLUDES.search(gap) and bool(re.search("[a-z]{2}", gap))
    if is_remark or _is_rounding(last, right) or _measures_otherwise(last, right):
        return unsure(finding)
    return unsure(
        missed(Reason(Code.ENDS_WITH_OTHER, given=right.text, last=last.text), right.span, last.span)
    )


def _is_rounding(rounded: Amount, exact: Amount) -> bool:
    step = rounded.figure.step
    return step is not None and rounds_to(exact.figure.value, rounded.figure.value, step)


def _measures_otherwise(first: Amount, second: Amount) -> bool:
    if not first.unit or not second.unit:
        return False
    return converted(first.figure.value, first.unit, second.unit) is None

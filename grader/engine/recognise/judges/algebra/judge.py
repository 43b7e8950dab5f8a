"""The judge of algebra: the last line counts, if it is equivalent to the key and in the form asked for."""

import re
from contextlib import suppress
from itertools import pairwise

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.algebra.forms import fault_of_form, is_longer
from grader.engine.recognise.judges.algebra.parser import AlgebraStatement, Node
from grader.engine.recognise.judges.algebra.passages import Passage, key_letters, passages
from grader.engine.recognise.judges.algebra.relations import (
    are_same_equation,
    are_same_inequalities,
    has_lone_letter,
    other_side,
    subject_of,
)
from grader.engine.recognise.judges.algebra.symbolic import are_equivalent
from grader.engine.recognise.judges.algebra.values import agree
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    best,
    contradicted,
    earned,
    is_earned,
    merit,
    missed,
    quote,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.quantities.conditions import without_conditions
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span

_ANY_LENGTH = r"\boe\b|equivalent|expand|factor|primes|subject"
_WORDED_RELATIONS = {
    "(?:greater|more|bigger) than or equal to": "≥",
    "(?:less|smaller) than or equal to": "≤",
    "(?:greater|more|bigger) than": ">",
    "(?:less|smaller) than": "<",
}
_ASKS_FOR_EQUATION = r"\b(?:find|write(?: down)?|give|state|what is) (?:the|an) equation\b"
_REARRANGE = r"\bsubject\b|\bsolve\b|\bin terms of\b|\brearrange\b|\bin the form\b"


class AlgebraCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.instructions = f"{setting.question}\n{point.wordings[0]}"
        self.keys = [_read_key(point.wordings[0])]
        for wording in point.wordings[1:]:
            with suppress(UnreadableError):
                self.keys.append(_read_key(wording))
        self.rejects: list[AlgebraStatement] = []
        for wording in point.rejects:
            with suppress(UnreadableError):
                self.rejects += _read_key(wording)
        self.letters: set[str] = set()
        for key in self.keys:
            for part in key:
                self.letters |= part.letters
        self.givens: list[Node] = []
        with suppress(UnreadableError):
            for passage in passages(setting.question, self.letters):
                if passage.statement:
                    self.givens += passage.statement.sides
        self.shares_answer = any(other.kind is not Kind.WORKING for other in siblings(point, setting))

    def __call__(self, answer: str) -> Finding:
        is_integral = "c" in self.letters or "C" in self.letters
        if is_integral and phrasing.asks(self.instructions, r"integra|∫") and "k" not in self.letters:
            answer = re.sub(r"(?<=[+ ])[kK]\b", "c", answer)  # The constant may have either name.
        answer_passages = passages(_with_relations(answer), self.letters)
        if not answer_passages or phrasing.gives_up(answer):
            finding = missed(Reason(Code.NO_EXPRESSION))
            return finding if phrasing.gives_up(answer) else unsure(finding)
        if answer_passages[-1].statement in self.rejects:
            return contradicted(
                Reason(Code.REJECTED, given=quote(answer, answer_passages[-1].span)),
                answer_passages[-1].span,
            )
        finding = best([self._check(key, answer_passages, answer) for key in self.keys])
        is_worded = phrasing.asks(answer, r"\b(?:plus|minus|times|over|divided|power|than)\b|±|\+/-")
        return unsure(finding) if is_worded and not is_earned(finding) else finding

    def _check(self, key: list[AlgebraStatement], answer_passages: list[Passage], answer: str) -> Finding:
        if len(key) > 1:  # As in "x < 2 or x > 5": each part is needed.
            by_part = []
            for part in key:
                by_part.append(best([self._judge(passage, part, answer) for passage in answer_passages]))
            return min(by_part, key=merit)
        halves = [passage.statement for passage in answer_passages[-2:] if passage.statement]
        if (
            len(key[0].relations) == len(halves) == 2
            and "=" not in key[0].relations
            and are_same_inequalities(halves, key[0])
        ):
            return earned(
                Reason(Code.INEQUALITIES_TOGETHER),
                answer_passages[-2].span,
                answer_passages[-1].span,
            )
        findings = [self._judge(passage, key[0], answer) for passage in answer_passages]
        for position, (first, second) in enumerate(pairwise(answer_passages)):
            is_mixed = is_earned(findings[position]) != is_earned(findings[position + 1])
            if is_mixed and phrasing.are_alternatives(answer, first.span, second.span):
                hedge = contradicted(Reason(Code.RIGHT_AND_WRONG_ANSWER), first.span, second.span)
                return unsure(hedge) if _may_be_equal(first, second) else hedge
        if is_earned(findings[-1]) or self.shares_answer:
            return best(findings[::-1])
        if any(is_earned(finding) for finding in findings):
            return unsure(best(findings))
        return findings[-1]

    def _judge(self, passage: Passage, key: AlgebraStatement, answer: str) -> Finding:
        given = passage.statement
        span = passage.span
        shown = quote(answer, span)
        if given is None:
            return unsure(missed(Reason(Code.UNREADABLE_EXPRESSION, given=shown), span))
        if set(key.relations) - {"="}:
            finding = self._judge_inequality(given, key, shown, span)
        elif key.relations and subject_of(key) is None:
            finding = self._judge_equation(given, key, shown, span)
        else:
            finding = self._judge_expression(given, key, shown, span)
        if is_earned(finding) and phrasing.is_denied(answer, span):
            return contradicted(Reason(Code.DENIED, given=shown), span)
        if not is_earned(finding) and self._is_right_if_regrouped(answer[span[0] : span[1]], key):
            return unsure(missed(Reason(Code.NEEDS_BRACKETS, given=shown), span))
        return finding

    def _judge_expression(
        self, given: AlgebraStatement, key: AlgebraStatement, shown: str, span: Span
    ) -> Finding:
        """The key is an expression, or a formula with one letter as its subject."""
        subject = subject_of(key)
        wanted = other_side(key) if subject else key.sides[-1]
        result = other_side(given) if subject_of(given) and len(given.sides) == 2 else given.sides[-1]
        if len(given.sides) == 2 and result.operation == "number" and not result.value and not subject:
            result = given.sides[0]  # "(x + 2)(x + 3) = 0", from the habit of solving.
        if set(given.relations) - {"="}:
            return missed(Reason(Code.IS_AN_INEQUALITY, given=shown), span)
        if not are_equivalent(result, wanted):
            if subject and given.relations and are_same_equation(given, key):
                return self._rearranged(subject, shown, span)
            if not wanted.letters and agree(result, wanted, tolerance=5e-3):
                finding = missed(Reason(Code.NOT_EXACT, given=shown), span)
                is_exact = phrasing.asks(self.instructions, r"exact|in terms of|surd|simplif|form\b")
                return finding if is_exact else unsure(finding)
            finding = missed(Reason(Code.NOT_EQUIVALENT, given=shown), span)
            is_spoiled = any(self._is_finished(side, wanted) for side in given.sides[:-1])
            return unsure(finding) if is_spoiled else finding
        fault = fault_of_form(result, wanted, self.instructions)
        if fault:
            finding = missed(Reason(fault, given=shown), span)
            is_spoiled = any(self._is_finished(side, wanted) for side in given.sides[:-1])
            return unsure(finding) if is_spoiled else finding
        if result in self.givens and result != wanted:
            return missed(Reason(Code.ONLY_REPEATS_QUESTION, given=shown), span)
        finding = earned(Reason(Code.EQUIVALENT_EXPRESSION, given=shown), span)
        if subject and subject_of(given) not in (None, subject):
            return unsure(missed(Reason(Code.WRONG_SUBJECT, given=shown), span))
        if subject and not given.relations and phrasing.asks(self.instructions, _ASKS_FOR_EQUATION):
            return unsure(missed(Reason(Code.LACKS_SUBJECT, given=shown, subject=subject), span))
        if is_longer(result, wanted) and not phrasing.asks(self.instructions, _ANY_LENGTH):
            return unsure(finding)
        return finding

    def _is_finished(self, side: Node, wanted: Node) -> bool:
        is_right = side not in self.givens and are_equivalent(side, wanted)
        return is_right and not fault_of_form(side, wanted, self.instructions)

    def _rearranged(self, subject: str, shown: str, span: Span) -> Finding:
        if phrasing.asks(self.instructions, _REARRANGE):
            return missed(Reason(Code.SUBJECT_NOT_ALONE, given=shown, subject=subject), span)
        return earned(Reason(Code.REARRANGED_EQUATION, given=shown), span)

    def _judge_equation(
        self, given: AlgebraStatement, key: AlgebraStatement, shown: str, span: Span
    ) -> Finding:
        if set(given.relations) != {"="} or not are_same_equation(given, key):
            finding = missed(Reason(Code.WRONG_EQUATION, given=shown), span)
            return unsure(finding) if not given.relations and agree(given.sides[0], key.sides[0]) else finding
        if all(side in self.givens for side in given.sides) and given != key:
            return missed(Reason(Code.ONLY_REPEATS_QUESTION, given=shown), span)
        finding = earned(Reason(Code.EQUIVALENT_EQUATION, given=shown), span)
        fault = fault_of_form(given.sides[0], key.sides[0], self.instructions)
        return unsure(missed(Reason(fault, given=shown), span)) if fault else finding

    def _judge_inequality(
        self, given: AlgebraStatement, key: AlgebraStatement, shown: str, span: Span
    ) -> Finding:
        if not are_same_inequalities([given], key):
            return missed(Reason(Code.WRONG_INEQUALITY, given=shown), span)
        if has_lone_letter(key) and not has_lone_letter(given):
            return missed(Reason(Code.NOT_SOLVED, given=shown), span)
        return earned(Reason(Code.EQUIVALENT_INEQUALITY, given=shown), span)

    def _is_right_if_regrouped(self, written: str, key: AlgebraStatement) -> bool:
        """On one line, "y-3/2" is often meant as a fraction with y - 3 on top."""
        right_side = written.rpartition("=")[2]
        if right_side.count("/") != 1:
            return False
        above, below = right_side.split("/")
        with suppress(UnreadableError):
            for passage in passages(f"({above})/({below})", self.letters):
                as_typed = passages(right_side, self.letters)[-1].statement
                if passage.statement and as_typed and not agree(as_typed.sides[0], key.sides[-1]):
                    return agree(passage.statement.sides[0], key.sides[-1])
        return False


def _with_relations(answer: str) -> str:
    """The text keeps its length, so spans still hold."""
    for words, sign in _WORDED_RELATIONS.items():
        for match in re.finditer(rf"\b(?:is )?{words}\b", answer):
            answer = answer[: match.start()] + sign.ljust(len(match[0])) + answer[match.end() :]
    return answer


def _may_be_equal(first: Passage, second: Passage) -> bool:
    if not first.statement or not second.statement:
        return True
    is_inequality = set(first.statement.relations) - {"="}
    return not is_inequality and agree(first.statement.sides[-1], second.statement.sides[-1])


def _read_key(wording: str) -> list[AlgebraStatement]:
    text = without_conditions(wording)
    both_signs = [text.replace("±", "+"), text.replace("±", "-")] if "±" in text else [text]
    statements = []
    for written in both_signs:
        for passage in passages(written, key_letters(text)):
            if passage.statement is None:
                raise UnreadableError(Reason(Code.NOT_ALGEBRA))
            statements.append(passage.statement)
    if not statements:
        raise UnreadableError(Reason(Code.NOT_ALGEBRA))
    return statements

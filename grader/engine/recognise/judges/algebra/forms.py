"""Whether an expression of the right value is in the form that the question asks for."""

from math import gcd

import sympy

from grader.engine.reasons import Code
from grader.engine.recognise.judges.algebra.parser import Node
from grader.engine.recognise.judges.algebra.symbolic import can_be_factorised
from grader.engine.recognise.judges.phrasing import asks

_PRIME_FACTORS = r"\bprime factors\b|\bproduct of primes\b"
_FACTORISE = r"\bfactor(?:i[sz]\w+|ed)?\b(?! of)"
_EXPAND = r"\b(?:expand|multiply out|remove the brackets)"
_GIVEN_FORM = r"\bcomplet\w+(?: the)?[ -]square|\bin the form\b"
_SIMPLIFY = r"\bsimpl(?:if|est)|\bsingle fraction|\bcollect|\bin the form\b"


def fault_of_form(given: Node, key: Node, instructions: str) -> Code | None:
    """The key shows how far the teacher wants the expression taken."""
    if asks(instructions, _PRIME_FACTORS):
        numbers = [int(_base(factor).value) for factor in _factors(given)]
        return None if all(sympy.isprime(number) for number in numbers) else Code.FACTORS_NOT_PRIME
    if asks(instructions, _FACTORISE) and _is_product(key):
        if not _is_product(given):
            return Code.NOT_FACTORISED
        if _unfinished_factors(given) > _unfinished_factors(key):
            return Code.NOT_FULLY_FACTORISED
        return None
    if asks(instructions, _EXPAND) and _brackets(given) > _brackets(key):
        return Code.NOT_EXPANDED
    if asks(instructions, r"\brationali[sz]e") and _divides_by_root(given):
        return Code.NOT_RATIONALISED
    if asks(instructions, r"\bsingle power\b") and _bare(key).operation != _bare(given).operation:
        return Code.NOT_SINGLE_POWER
    if asks(instructions, _GIVEN_FORM) and len(given.letters) > len(key.letters):
        return Code.NOT_IN_FORM_ASKED
    if asks(instructions, _SIMPLIFY) and is_longer(given, key):
        return Code.NOT_SIMPLIFIED
    return None


def is_longer(given: Node, key: Node) -> bool:
    """Whether something could still be collected, cancelled or worked out."""
    if len(given.letters) > len(key.letters) or _terms(given) > max(_terms(key), _terms_over_line(key)):
        return True
    return _loose_ends(given) > _loose_ends(key) or _under_roots(given) > _under_roots(key)


def _bare(node: Node) -> Node:
    while node.operation in ("()", "-"):
        node = node.parts[0]
    return node


def _factors(node: Node) -> list[Node]:
    node = _bare(node)
    if node.operation not in ("*", "/"):
        return [node]
    factors = []
    for part in node.parts:
        factors += _factors(part)
    return factors


def _base(factor: Node) -> Node:
    return _bare(factor.parts[0]) if factor.operation == "^" else factor


def _is_product(node: Node) -> bool:
    factors = [factor for factor in _factors(node) if factor.operation != "number" or factor.value != 1]
    return len(factors) > 1 or _bare(node).operation == "^"


def _unfinished_factors(node: Node) -> int:
    sums = [_base(factor) for factor in _factors(node) if _base(factor).operation == "+"]
    return len([factor for factor in sums if can_be_factorised(factor)])


def _brackets(node: Node) -> int:
    count = 0
    for part in node.walk():
        if part.operation in ("*", "-", "^"):
            inner = part.parts[:1] if part.operation == "^" else part.parts
            count += sum(_bare(inner_part).operation == "+" for inner_part in inner)
    return count


def _terms(node: Node) -> int:
    node = _bare(node)
    return sum(_terms(part) for part in node.parts) if node.operation == "+" else 1


def _terms_over_line(node: Node) -> int:
    return max(_terms(factor) for factor in _factors(node))


def _loose_ends(node: Node) -> int:
    """Counts numbers that could be multiplied or cancelled, and powers that could be worked out."""
    count = 0
    for part in node.walk():
        if part.operation == "^":
            base, exponent = part.parts
            if _bare(base).operation in ("^", "*", "number"):
                count += 1
            if _bare(exponent).operation in ("+", "*"):
                count += 1
        if part.operation not in ("*", "/"):
            continue
        numbers = [factor.value for factor in _factors(part) if factor.operation == "number"]
        is_fraction = any(inner_part.operation == "/" for inner_part in part.walk())
        most_numbers = 2 if is_fraction else 1
        can_cancel = len(numbers) == 2 and gcd(int(numbers[0]), int(numbers[1])) > 1
        if len(numbers) > most_numbers or can_cancel:
            count += 1
    return count


def _under_roots(node: Node) -> float:
    roots = [_bare(part.parts[0]) for part in node.walk() if part.operation == "sqrt"]
    return float(max((root.value for root in roots), default=0))


def _divides_by_root(node: Node) -> bool:
    for part in node.walk():
        if part.operation == "/" and any(
            inner_part.operation == "sqrt" for inner_part in part.parts[1].walk()
        ):
            return True
    return False

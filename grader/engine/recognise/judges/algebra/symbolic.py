"""What SymPy is asked. It is given objects built from our own tree, and only small ones."""

import math
from typing import Any

import sympy

from grader.engine.recognise.judges.algebra.parser import Node
from grader.engine.recognise.judges.algebra.values import agree

MOST_TERMS = 300  # Once multiplied out.
HIGHEST_DEGREE = 24


def are_equivalent(first: Node, second: Node) -> bool:
    """Sample values settle most pairs at once. SymPy then proves those that it can in bounded time."""
    if not agree(first, second):
        return False
    if _is_small_and_rational(first) and _is_small_and_rational(second):
        numerator, _ = (_expression(first) - _expression(second)).as_numer_denom()
        return bool(sympy.expand(numerator) == 0)
    return True


def can_be_factorised(node: Node) -> bool:
    """Whether a sum has a whole number or a polynomial as a factor."""
    if not _is_small_and_rational(node) or not node.letters or len(set(node.letters)) > 4:
        return False
    expression = _expression(node)
    if not expression.free_symbols or not expression.is_polynomial():
        return False
    constant, factors = sympy.factor_list(expression)
    return bool(abs(constant) != 1 or sum(power for _, power in factors) > 1)


def _is_small_and_rational(node: Node) -> bool:
    for part in node.walk():
        if part.operation == "^" and _whole_exponent(part) is None:
            return False
        if part.operation not in ("number", "letter", "+", "-", "*", "/", "^", "()"):
            return False
    terms, degree = _bulk(node)
    divisions = sum(part.operation == "/" for part in node.walk())
    return terms <= MOST_TERMS and degree <= HIGHEST_DEGREE and divisions <= 4


def _whole_exponent(power: Node) -> int | None:
    exponent = power.parts[1]
    while exponent.operation == "()":
        exponent = exponent.parts[0]
    if exponent.operation == "number" and exponent.value.denominator == 1:
        return int(exponent.value)
    return None


def _bulk(node: Node) -> tuple[int, int]:
    """At most how many terms it has once multiplied out, and its degree."""
    if not node.parts:
        return (1, 1) if node.operation == "letter" else (1, 0)
    if node.operation == "^":
        terms, degree = _bulk(node.parts[0])
        exponent = _whole_exponent(node) or 0
        return math.comb(terms + exponent - 1, exponent), degree * exponent
    counts = []
    degrees = []
    for part in node.parts:
        terms, degree = _bulk(part)
        counts.append(terms)
        degrees.append(degree)
    if node.operation in ("*", "/"):
        return math.prod(counts), sum(degrees)
    return sum(counts), max(degrees)


def _expression(node: Node) -> Any:
    parts = [_expression(part) for part in node.parts]
    match node.operation:
        case "number":
            return sympy.Rational(node.value.numerator, node.value.denominator)
        case "letter":
            return sympy.Symbol(node.name.lower())
        case "+":
            return sympy.Add(*parts)
        case "-":
            return -parts[0]
        case "*":
            return sympy.Mul(*parts)
        case "/":
            return parts[0] / parts[1]
        case "^":
            return parts[0] ** parts[1]
    return parts[0]

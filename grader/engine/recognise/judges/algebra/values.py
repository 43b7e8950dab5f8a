"""Comparing expressions by their values at a few points, which takes bounded time for any tree."""

import cmath
import math
import random
from collections.abc import Callable

from grader.engine.recognise.judges.algebra.parser import Node

SAMPLES = 6

_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "sqrt": cmath.sqrt,
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "ln": cmath.log,
    "log": cmath.log10,
    "exp": cmath.exp,
    "abs": abs,
}


def values(node: Node) -> list[complex]:
    """Empty where the expression has no value, as after dividing by zero."""
    try:
        found = [_value(node, sample) for sample in range(SAMPLES)]
    except (ArithmeticError, ValueError):
        return []
    return found if all(map(cmath.isfinite, found)) else []


def agree(first: Node, second: Node, tolerance: float = 1e-9) -> bool:
    ours, theirs = values(first), values(second)
    if not ours or not theirs:
        return False
    return all(cmath.isclose(one, other, rel_tol=tolerance) for one, other in zip(ours, theirs, strict=True))


def ratio(first: Node, second: Node) -> float | None:
    """The constant that the second is multiplied by to give the first, if there is one."""
    ours, theirs = values(first), values(second)
    if not ours or not theirs or not all(ours) or not all(theirs):
        return None
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    if all(cmath.isclose(each, ratios[0].real, rel_tol=1e-9) for each in ratios):
        return ratios[0].real
    return None


def difference(first: Node, second: Node) -> Node:
    return Node("+", (first, Node("-", (second,))))


def _value(node: Node, sample: int) -> complex:
    parts = [_value(part, sample) for part in node.parts]
    match node.operation:
        case "number":
            return complex(node.value)
        case "letter":
            return _letter(node.name, sample)
        case "+":
            return sum(parts)
        case "-":
            return 0 - parts[0]
        case "*":
            return math.prod(parts, start=complex(1))
        case "/":
            return parts[0] / parts[1]
        case "^":
            return parts[0] ** parts[1]
        case "()":
            return parts[0]
    return complex(_FUNCTIONS[node.operation](parts[0]))


def _letter(name: str, sample: int) -> complex:
    if name == "π":
        return complex(math.pi)
    if name == "e":
        return complex(math.e)
    # Positive, as school algebra assumes under a root. A capital is the same letter, typed by a phone.
    return complex(random.Random(f"{name.lower()}{sample}").uniform(0.5, 3))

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
        results = [_value(node, sample) for sample in range(SAMPLES)]
    except (ArithmeticError, ValueError):
        return []
    return results if all(cmath.isfinite(result) for result in results) else []


def agree(first: Node, second: Node, tolerance: float = 1e-9) -> bool:
    first_values = values(first)
    second_values = values(second)
    if not first_values or not second_values:
        return False
    return all(
        cmath.isclose(first_value, second_value, rel_tol=tolerance)
        for first_value, second_value in zip(first_values, second_values, strict=True)
    )


def ratio(first: Node, second: Node) -> float | None:
    """The constant that the second is multiplied by to give the first, if there is one."""
    first_values = values(first)
    second_values = values(second)
    if not first_values or not second_values or not all(first_values) or not all(second_values):
        return None
    ratios = [
        first_value / second_value
        for first_value, second_value in zip(first_values, second_values, strict=True)
    ]
    if all(cmath.isclose(sampled, ratios[0].real, rel_tol=1e-9) for sampled in ratios):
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

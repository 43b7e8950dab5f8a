"""Equations and inequalities: their subjects, and whether two say the same."""

from itertools import pairwise

from grader.engine.recognise.judges.algebra.parser import AlgebraStatement, Node
from grader.engine.recognise.judges.algebra.values import agree, difference, ratio


def subject_of(statement: AlgebraStatement) -> str | None:
    if set(statement.relations) != {"="}:
        return None
    for side, other in ((statement.sides[0], statement.sides[-1]), (statement.sides[-1], statement.sides[0])):
        if side.operation == "letter" and side.name not in other.letters:
            return side.name.lower()
    return None


def other_side(formula: AlgebraStatement) -> Node:
    return formula.sides[-1] if formula.sides[0].operation == "letter" else formula.sides[0]


def has_lone_letter(statement: AlgebraStatement) -> bool:
    return any(side.operation == "letter" for side in statement.sides)


def are_same_equation(first: AlgebraStatement, second: AlgebraStatement) -> bool:
    if ratio(difference(first.sides[0], first.sides[-1]), difference(second.sides[0], second.sides[-1])):
        return True
    formula = subject_of(second)
    if not formula or formula not in {letter.lower() for letter in first.letters}:
        return False
    # A rearranged formula holds once the key's expression is put in for its subject.
    left = _substituted(first.sides[0], formula, other_side(second))
    right = _substituted(first.sides[-1], formula, other_side(second))
    return agree(left, right) and not agree(first.sides[0], first.sides[-1])


def _substituted(node: Node, letter: str, value: Node) -> Node:
    if node.operation == "letter" and node.name.lower() == letter:
        return value
    parts = tuple(_substituted(part, letter, value) for part in node.parts)
    return Node(node.operation, parts, node.value, node.name)


def _inequalities(statement: AlgebraStatement) -> list[tuple[Node, bool]]:
    """Each as what its larger side exceeds the smaller by, and whether they may not be equal."""
    inequalities = []
    for (left, right), relation in zip(pairwise(statement.sides), statement.relations, strict=True):
        if relation in "<≤":
            inequalities.append((difference(right, left), relation == "<"))
        elif relation in ">≥":
            inequalities.append((difference(left, right), relation == ">"))
    return inequalities


def are_same_inequalities(given: list[AlgebraStatement], key: AlgebraStatement) -> bool:
    """Several statements may together make the key: "x > 1 and x < 3"."""
    in_answer = []
    for statement in given:
        in_answer += _inequalities(statement)
    in_key = _inequalities(key)
    for excess, is_strict in in_key:
        candidates = [other for other, other_is_strict in in_answer if other_is_strict == is_strict]
        if not any((ratio(other, excess) or 0) > 0 for other in candidates):
            return False
    return len(in_answer) == len(in_key)

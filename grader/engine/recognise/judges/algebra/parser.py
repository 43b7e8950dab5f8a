"""A small parser for school algebra. It builds a tree, and refuses what would be slow to work with."""

import re
from dataclasses import dataclass
from fractions import Fraction

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.exact import UnreadableError

MOST_TOKENS = 200
DEEPEST = 12
HIGHEST_POWER = 100
FUNCTIONS = ("sqrt", "sin", "cos", "tan", "ln", "log", "exp", "abs")

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿˣ", "0123456789-nx")
_SPELLINGS = {
    "**": "^",
    "<=": "≤",
    ">=": "≥",
    "=<": "≤",
    "⩽": "≤",
    "⩾": "≥",
    "≡": "=",
    "√": "sqrt",
    "pi": "π",
}
_SPELLINGS |= dict.fromkeys("×·⋅", "*") | dict.fromkeys("−–—", "-") | dict.fromkeys("÷⁄", "/")
_SPELLINGS |= dict.fromkeys("[{", "(") | dict.fromkeys("]}", ")") | {"root": "sqrt"}
_FRACTIONS = {"½": "12", "⅓": "13", "⅔": "23", "¼": "14", "¾": "34"}
_TOKEN = re.compile(
    rf"[0-9]+(?:[.,][0-9]+)?|\.[0-9]+|[⁰¹²³⁴-⁹⁻ⁿˣ]+|\*\*|[<>]=|=<|(?i:{'|'.join(FUNCTIONS)}|root|pi)|\S"
)
_SURELY_TIMES = re.compile(r"(?<=[\w)½]) x (?=[\w(])|(?<=\d)x(?=\d[\d.x])|(?<=x\d)x(?=\d)")
_LIKELY_TIMES = re.compile(r"(?<=[\w)½]) [xX] (?=[\w(])|(?<=[\d)²³½π]) ?[xX] ?(?=[\d(π])")
_RELATIONS = ("=", "<", ">", "≤", "≥")


class TooLargeError(UnreadableError):
    pass


@dataclass(frozen=True)
class Node:
    """An operation is "+", "-" (of one part), "*", "/", "^", "()", a function, "number" or "letter"."""

    operation: str
    parts: tuple["Node", ...] = ()
    value: Fraction = Fraction(0)
    name: str = ""

    def walk(self) -> list["Node"]:
        nodes = [self]
        for part in self.parts:
            nodes += part.walk()
        return nodes

    @property
    def letters(self) -> list[str]:
        """With a letter as often as it is written."""
        return [node.name for node in self.walk() if node.operation == "letter" and node.name != "π"]


@dataclass(frozen=True)
class AlgebraStatement:
    """An expression, or several with a relation between each and the next."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...]

    @property
    def letters(self) -> set[str]:
        return {letter for side in self.sides for letter in side.letters}


def read_statement(text: str, x_is_letter: bool) -> AlgebraStatement:
    """Where the key has no x, one between two numbers is a times sign."""
    times = _SURELY_TIMES if x_is_letter else _LIKELY_TIMES
    return _Parser(_tokens(times.sub("*", text))).statement()


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    for written in _TOKEN.findall(text):
        token = written.lower() if len(written) > 1 else written
        if token in _FRACTIONS:
            tokens += ["(", _FRACTIONS[token][0], "/", _FRACTIONS[token][1], ")"]
        elif token[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿˣ":
            tokens += ["^", "(", *re.findall(r"\d+|.", token.translate(_SUPERSCRIPTS)), ")"]
        elif token.isdecimal() and len(token) == 1 and tokens and _is_letter(tokens[-1]):
            tokens += ["^", token]  # Without a superscript key, x² is typed x2.
        else:
            tokens.append(_SPELLINGS.get(token, token))
    if len(tokens) > MOST_TOKENS:
        raise TooLargeError(Reason(Code.EXPRESSION_TOO_LONG))
    return tokens


def _is_letter(token: str) -> bool:
    return len(token) == 1 and token.isalpha()


def _is_number(token: str) -> bool:
    return token.isascii() and token[-1:].isdigit()


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.waiting = tokens[::-1]
        self.depth = 0

    @property
    def next(self) -> str:
        return self.waiting[-1] if self.waiting else ""

    def take(self, *tokens: str) -> str:
        return self.waiting.pop() if self.next in tokens else ""

    def statement(self) -> AlgebraStatement:
        self.take("=")
        sides = [self.sum()]
        relations = []
        while relation := self.take(*_RELATIONS):
            relations.append(relation)
            sides.append(self.sum())
        if self.waiting:
            raise UnreadableError(Reason(Code.UNREADABLE_ALGEBRA))
        return AlgebraStatement(tuple(sides), tuple(relations))

    def sum(self) -> Node:
        terms: list[Node] = []
        sign = self.take("+", "-")
        while sign or not terms:
            term = self.product()
            terms.append(Node("-", (term,)) if sign == "-" else term)
            sign = self.take("+", "-")
        return terms[0] if len(terms) == 1 else Node("+", tuple(terms))

    def product(self) -> Node:
        node = self.adjacent()
        while operation := self.take("*", "/"):
            # "1/2x" is half of x, but "y/2x" is y over 2x.
            is_coefficient = operation == "/" and node.operation == "number" and _is_number(self.next)
            node = Node(operation, (node, self.power() if is_coefficient else self.adjacent()))
            if is_coefficient and self.starts_factor():
                node = Node("*", (node, self.adjacent()))
        return node

    def adjacent(self) -> Node:
        """Factors with no sign between them."""
        factors = [self.power()]
        while self.starts_factor() or (_is_number(self.next) and factors[-1].operation == "()"):
            factors.append(self.power())
        return factors[0] if len(factors) == 1 else Node("*", tuple(factors))

    def starts_factor(self) -> bool:
        return self.next == "(" or self.next in FUNCTIONS or _is_letter(self.next)

    def power(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise TooLargeError(Reason(Code.NESTED_TOO_DEEPLY))
        if self.take("-"):
            node = Node("-", (self.power(),))
        else:
            node = self.atom()
            if self.take("^"):
                node = Node("^", (node, self.power()))
                if _power_reached(node) > HIGHEST_POWER:
                    raise TooLargeError(Reason(Code.POWER_TOO_LARGE))
        self.depth -= 1
        return node

    def atom(self) -> Node:
        token = self.waiting.pop() if self.waiting else ""
        if token == "(":
            inside = self.sum()
            if not self.take(")"):
                raise UnreadableError(Reason(Code.BRACKET_NOT_CLOSED))
            return Node("()", (inside,))
        if token in FUNCTIONS:
            return self.function(token)
        if _is_letter(token):
            return Node("letter", name=token)
        if _is_number(token) and len(token) < 20:
            return Node("number", value=Fraction(token.replace(",", ".")))
        raise UnreadableError(Reason(Code.UNREADABLE_ALGEBRA))

    def function(self, name: str) -> Node:
        exponent = self.atom() if self.take("^") else None  # As in sin²x.
        if self.next == "(":
            argument = self.atom()
        else:
            argument = self.power()
            if name != "sqrt" and argument.operation == "number" and _is_letter(self.next):
                argument = Node("*", (argument, self.power()))
        node = Node(name, (argument,))
        if exponent and _size(exponent) > HIGHEST_POWER:
            raise TooLargeError(Reason(Code.POWER_TOO_LARGE))
        return Node("^", (node, exponent)) if exponent else node


def _power_reached(node: Node) -> float:
    """The highest power that any part is raised to, where powers of powers multiply."""
    if node.operation == "^":
        return _power_reached(node.parts[0]) * max(_size(node.parts[1]), 1)
    return max((_power_reached(part) for part in node.parts), default=1)


def _size(node: Node) -> float:
    """A generous estimate of an exponent's value."""
    sizes = [_size(part) for part in node.parts]
    match node.operation:
        case "number":
            return float(node.value)
        case "letter":
            return 2
        case "*":
            product = 1.0
            for size in sizes:
                product *= size
            return product
        case "/":
            is_plain = node.parts[1].operation in ("number", "letter") and sizes[1] >= 1
            return sizes[0] / sizes[1] if is_plain else sizes[0] * 10
        case "^":
            return float(min(max(sizes[0], 1), HIGHEST_POWER + 1) ** min(sizes[1], 20))
    return sum(sizes)

"""Whether a marking point's wording is algebra, or a step of working."""

import re

from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.algebra.parser import FUNCTIONS, AlgebraStatement
from grader.engine.recognise.judges.algebra.passages import key_letters, passages
from grader.engine.recognise.judges.exact import UnreadableError
from grader.engine.recognise.judges.phrasing import asks
from grader.engine.recognise.judges.quantities.conditions import without_conditions
from grader.engine.rubric import Kind
from grader.engine.text.spans import without

_OPERAND = r"[\w ().½²]{1,40}"
_WORD_FORMULA = re.compile(rf"[\w ()]{{1,40}}={_OPERAND}(?:(?:[/÷×*+^]| [-−x] ){_OPERAND}){{1,4}}")
_KNOWN_WORDS = re.compile(rf"{'|'.join(FUNCTIONS)}|root|pi|\b(?:or|and)\b")
_NAME = re.compile(r"[A-Z]+[- ]?\d+|\d+[A-Z]|\d+(?:st|nd|rd|th)|[A-Za-z]+-[A-Za-z]{2,}")  # WW2, 3D, X-ray.
_WANTS_VALUE = r"\b(?:solve|calculate|work out|find the value|how (?:many|much|far))\b"


def algebraic_kind(text: str, question: str) -> Kind | None:
    plain = without_conditions(text)
    if plain.startswith("O("):
        return None  # An order of growth, which has names such as "linear" too.
    if _WORD_FORMULA.fullmatch(plain) and re.search(r"[a-z]{4}", _KNOWN_WORDS.sub("", plain)):
        return Kind.WORKING
    statements = _statements(plain)
    if not statements:
        return None
    if not any(statement.letters for statement in statements):
        return _kind_of_arithmetic(statements[0], plain, question)
    has_signs = re.search(r"[\d=+^<>≤≥²³√×*]|\w ?[-−] \w", plain)
    if not question_cues.asks_for_expression(question) and (not has_signs or _NAME.fullmatch(plain)):
        return None
    if _is_step_to_value(statements[0], plain, question):
        return Kind.WORKING
    return Kind.ALGEBRA


def _statements(text: str) -> list[AlgebraStatement]:
    """Empty unless the text is mathematics and nothing else."""
    text = re.sub(r" (?:cm|mm|km|m)(?:\^?[23]|[²³])?$", "", text.replace("±", "+"))
    # In algebra, a run of letters is not set off by a space from a number or from another run.
    if re.search(r"\w [A-Za-z]{2}|[A-Za-z]{2} \w", _KNOWN_WORDS.sub("+", text).replace(" x ", "*")):
        return []
    try:
        key_passages = passages(text, key_letters(text))
    except UnreadableError:
        return []
    rest = without(text, [passage.span for passage in key_passages])
    if re.sub(r"\b(?:or|and)\b|[\s,;.]", "", rest):
        return []
    statements = [passage.statement for passage in key_passages if passage.statement]
    return statements if len(statements) == len(key_passages) else []


def _kind_of_arithmetic(statement: AlgebraStatement, text: str, question: str) -> Kind | None:
    if asks(question, r"\bpower of\b|\bindex form|\bprime factors|\bsingle power"):
        return Kind.ALGEBRA
    is_exact_form = re.search(r"[π√]|pi|sqrt|root", text)
    is_step = re.search(r"[×*÷]| x |(?:√|sqrt)\([^)]*[-+]", text)
    if is_exact_form and not is_step:
        return Kind.ALGEBRA
    return Kind.WORKING if any(side.parts for side in statement.sides) else None


def _is_step_to_value(statement: AlgebraStatement, text: str, question: str) -> bool:
    """As "2x = 8" is, where the question is to solve an equation."""
    if set(statement.relations) != {"="} or not asks(question, _WANTS_VALUE):
        return False
    if asks(question, r"in terms of|equation of|solve for|expression"):
        return False
    is_exact_solution = statement.sides[0].operation == "letter" and re.search("[√π]|sqrt", text)
    return not is_exact_solution

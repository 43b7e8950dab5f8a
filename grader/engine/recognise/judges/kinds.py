"""Recognising the kind of a marking point from its wording. Prose is the answer wherever there is doubt.

This is asked of every point, so it loads neither pint, SymPy nor a language library.
"""

import re

from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.algebra.detection import algebraic_kind
from grader.engine.recognise.judges.chemistry.equations import ChemicalEquation, equations
from grader.engine.recognise.judges.chemistry.formulas import read_species
from grader.engine.recognise.judges.chemistry.subshells import is_configuration
from grader.engine.recognise.judges.dates.parser import dates
from grader.engine.recognise.judges.lessons import is_lesson
from grader.engine.recognise.judges.options import options, read_choice, read_truth
from grader.engine.recognise.judges.phrasing import asks
from grader.engine.recognise.judges.quantities.detection import is_lone_unit, is_number, is_unit, split_unit
from grader.engine.recognise.judges.terms.detection import is_term, term_kind
from grader.engine.recognise.judges.terms.items import items_of
from grader.engine.rubric import Kind
from grader.engine.text.spans import without

__all__ = ["is_unit", "kind_of", "split_unit"]

LONGEST_EXACT = 300  # Characters.

_DATE_GLUE = re.compile(
    r"\b(?:in|on|the|of|to|or|and|from|between|until|c|circa|about|around)\b|[\W_]", re.IGNORECASE
)


def kind_of(text: str, question: str) -> Kind:
    text = text.strip()
    if not text or len(text) > LONGEST_EXACT:
        return Kind.PROSE
    if is_lesson(question) and any(character.isalpha() for character in text):
        return Kind.CHOICE if options(question) and read_choice(text, question) else Kind.VERBATIM
    if question_cues.asks_for_code(question) and re.fullmatch(r"[0-9A-F ]+", text):
        return Kind.VERBATIM
    if is_configuration(text):
        return Kind.VERBATIM
    if _is_date(text, question) and not options(question):
        return Kind.DATE
    if _is_truth(text, question) or _is_choice(text, question):
        return Kind.CHOICE
    if _is_ordering(text, question):
        return Kind.ORDERED_LIST
    if _is_formula(text, question) or any(
        _is_reaction(equation, text, question) for equation in equations(text)
    ):
        return Kind.CHEMISTRY
    if is_lone_unit(text, question):
        return Kind.UNIT
    if is_number(text, question):
        return Kind.NUMBER
    return algebraic_kind(text, question) or term_kind(text, question) or Kind.PROSE


def _is_truth(text: str, question: str) -> bool:
    if read_truth(text) is None:
        return False
    if len(text) == 1 or text == "NO":  # It may be an element, a unit or a gas.
        return asks(question, r"\btrue\b|\byes\b|\bT ?/ ?F\b")
    return True


def _is_choice(text: str, question: str) -> bool:
    choice = read_choice(text, question)
    if not choice or (len(choice.letters) > 2 and question_cues.asks_for_order(question)):
        return False
    if (
        choice.text
        and choice.text.rstrip(".").lower() not in question.lower()
        and _gives_reasons(text, question)
    ):
        return False
    if options(question):
        return True
    if asks(question, r"\b(?:units?|symbol|simplify|vitamin|blood (?:group|type))\b"):
        return False
    if not choice.text:
        return "+" not in text
    is_initial = text[1] == "." and asks(question, r"\bwho\b|\bspecies\b|\bbacteri")
    is_part_of_question = text.lstrip("(")[0].islower() and not asks(question, r"\bwhich\b")
    is_algebra = re.match(r"\w = |\w - \w\b|\w \(\w{1,2}\b", text)
    return not (is_initial or is_part_of_question or is_algebra)


def _gives_reasons(text: str, question: str) -> bool:
    """As "B. It is waterproof" does, where the letter is only the start of the answer."""
    return len(text.split()) > 12 or asks(question, r"\b(?:explain|why|reasons?|justify|evidence|how)\b")


def _is_date(text: str, question: str) -> bool:
    in_text = dates(text)
    if not 1 <= len(in_text) <= 2 or _DATE_GLUE.sub("", without(text, [date.span for date in in_text])):
        return False
    for date in in_text:
        has_month_name = date.month and re.search("[A-Za-z]{3}", text)
        if date.has_era or (has_month_name and (date.day or date.year)):
            return True
        if date.day and re.fullmatch(r"\d+([-/.])\d+\1\d+", text):
            return True
    if question_cues.asks_for_calculation(question) or re.search(r"\d[.,]\d", text):
        return False
    return question_cues.asks_for_date(question)


def _is_ordering(text: str, question: str) -> bool:
    items = items_of(text)
    is_chain = len(re.findall("→|->", text)) > 1
    if len(items) < 2 or "+" in text or not (is_chain or question_cues.asks_for_order(question)):
        return False
    return all(is_term(item) or is_number(item, "") for item in items)


def _is_reaction(equation: ChemicalEquation, text: str, question: str) -> bool:
    if equation.span != (0, len(text)):
        return False
    has_arrow = bool(re.search("[→⟶⇌]|[-=]>", text))
    if equation.is_in_symbols:
        return has_arrow or bool(re.search(r"[A-Za-z][\d₂-₄]|[A-Z][a-z]", text))
    if not equation.is_in_words or any(len(term.split()) > 3 for term in equation.terms):
        return False
    return "+" in text and (has_arrow or asks(question, "word equation"))


def _is_formula(text: str, question: str) -> bool:
    species = read_species(text)
    if not species or not species.atoms or asks(question, r"\bunits?\b") or split_unit(text):
        return False
    if question_cues.is_about_chemistry(question):
        return True
    if re.fullmatch(r"[A-Z]\d+", text):  # B12 is a vitamin, and S3 a cell or a step.
        return text[0] in "HNOFI" and text[1:] in ("2", "3")
    is_plain = species.charge or re.search(r"[A-Za-z)][\d₀-₉]|[A-Z][a-z][A-Z]|[A-Z]{2}[a-z]", text)
    is_abbreviation = re.match(r"([A-Z])\1", text)  # As WW2 is.
    return bool(is_plain) and not is_abbreviation and not is_unit(text)

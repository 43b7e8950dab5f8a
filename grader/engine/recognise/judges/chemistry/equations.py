"""Reading a chemical equation, in symbols or in words, and checking its balance."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.chemistry.formulas import Species, read_species
from grader.engine.text.spans import Span

MOST_TERMS = 8  # To a side.

ARROW = re.compile(r"<?[-=–—]{1,6} ?>|[→⟶➔➜➝➞⇒⇌⇄↔⇋=\uf0e0]|>|\b(?:gives|yields|makes|produces|forms)\b")
_LINE = re.compile(r"[^\n;]+")
_BREAK = re.compile(r" (?:or|OR) |: |\. |, ")
# A plus is a charge where it clings to a formula and no other formula follows it.
_PLUS = re.compile(r"(?<= )\+(?! ?\+| ?$)|(?<=[^\s^])\+(?=[0-9½]* ?[A-Za-z]|\([A-Z])")
_ENERGY = re.compile(r"\(?\+? ?(?:(?:sun)?light(?: energy)?|energy|heat|atp|chlorophyll)\)?", re.IGNORECASE)
_CHARGE = "charge"  # Counted beside the elements.


@dataclass(frozen=True)
class ChemicalEquation:
    """Its terms as they are written."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    span: Span

    @property
    def terms(self) -> tuple[str, ...]:
        return self.left + self.right

    @property
    def is_in_symbols(self) -> bool:
        return all(read_species(term) for term in self.terms)

    @property
    def is_in_words(self) -> bool:
        return all(re.fullmatch(r"[A-Za-z][a-z]{2}[A-Za-z() ]*", term) for term in self.terms)


def equations(text: str) -> list[ChemicalEquation]:
    in_text = []
    for line in _LINE.finditer(text):
        breaks = list(_BREAK.finditer(line[0]))
        starts = [0] + [match.end() for match in breaks]
        ends = [match.start() for match in breaks] + [len(line[0])]
        for start, end in zip(starts, ends, strict=True):
            equation = _equation(line[0][start:end], (line.start() + start, line.start() + end))
            if equation:
                in_text.append(equation)
    return in_text


def _equation(text: str, span: Span) -> ChemicalEquation | None:
    # The = of CH2=CH2 is a bond, where the line has a real arrow as well.
    arrows = [arrow for arrow in ARROW.finditer(text) if arrow[0] != "="] or list(ARROW.finditer(text))
    if len(arrows) != 1:
        return None
    left = _terms(text[: arrows[0].start()])
    right = _terms(text[arrows[0].end() :].rstrip(" ."))
    if not (0 < len(left) <= MOST_TERMS and 0 < len(right) <= MOST_TERMS):
        return None
    left[0] = re.sub(r"^(?:[A-Za-z']+ ){0,5}(?:is|be) ", "", left[0])
    return ChemicalEquation(tuple(left), tuple(right), span)


def _terms(side: str) -> list[str]:
    side = re.sub(r"\(\+[^()]{0,20}\)", "", side)
    side = re.sub(r" (?:and|plus) |(?<=[a-z]{3})\+ |(?<=\+)\+", " + ", side)
    terms = [" ".join(term.split()) for term in _PLUS.split(side.strip())]
    return [term for term in terms if term and not _ENERGY.fullmatch(term)]


def species_of(terms: tuple[str, ...]) -> list[Species]:
    """Of those that are formulas."""
    readings = [read_species(term) for term in terms]
    return [species for species in readings if species]


def imbalance(equation: ChemicalEquation) -> Reason | None:
    """The first thing that differs between the sides."""
    left = _totals(equation.left)
    right = _totals(equation.right)
    for element in sorted((left.keys() | right.keys()) - {_CHARGE}):
        if left[element] != right[element]:
            return Reason(
                Code.ELEMENT_NOT_BALANCED, element=element, left=str(left[element]), right=str(right[element])
            )
    if left[_CHARGE] != right[_CHARGE]:
        return Reason(Code.CHARGE_NOT_BALANCED, left=str(left[_CHARGE]), right=str(right[_CHARGE]))
    return None


def _totals(terms: tuple[str, ...]) -> defaultdict[str, Fraction]:
    totals: defaultdict[str, Fraction] = defaultdict(Fraction)
    for species in species_of(terms):
        totals[_CHARGE] += species.charge * species.count
        for element, number in species.atoms:
            totals[element] += number * species.count
    return totals

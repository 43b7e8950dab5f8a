"""The judge of chemical formulas and equations."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.chemistry.equations import (
    ChemicalEquation,
    equations,
    imbalance,
    species_of,
)
from grader.engine.recognise.judges.chemistry.formula import FormulaCheck
from grader.engine.recognise.judges.chemistry.formulas import loosely, read_species
from grader.engine.recognise.judges.exact import (
    Check,
    UnreadableError,
    best,
    contradicted,
    earned,
    is_earned,
    missed,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.terms.similarity import Similarity, Vocabulary
from grader.engine.recognise.judges.terms.words import words
from grader.engine.rubric import Kind, Point

_STATES = r"\bstate symbols?\b|\bstates\b"
_NOT_ASKED = r"\b(?:not|no|ignore|without)\b[^.]{0,30}\bstate|state symbols[^.]{0,15}\bnot\b"


def _equations_in(wordings: tuple[str, ...]) -> list[ChemicalEquation]:
    in_wordings = []
    for wording in wordings:
        in_wordings += equations(wording)
    return in_wordings


def prepare(vocabulary: Vocabulary, point: Point, setting: Setting) -> Check:
    keys = _equations_in(point.wordings)
    if keys:
        return EquationCheck(vocabulary, keys, point, setting)
    # A point such as "balancing" is about the equation that another point gives.
    if phrasing.asks(point.wordings[0], rf"balanc|formula|reactants|products|{_STATES}"):
        for sibling in siblings(point, setting):
            keys += equations(sibling.wordings[0])
        return EquationCheck(vocabulary, keys, point, setting)
    return FormulaCheck(vocabulary, point, setting)


class EquationCheck:
    def __init__(
        self, vocabulary: Vocabulary, keys: list[ChemicalEquation], point: Point, setting: Setting
    ) -> None:
        self.vocabulary = vocabulary
        self.keys = [key for key in keys if key.is_in_symbols or key.is_in_words]
        if not self.keys:
            raise UnreadableError(Reason(Code.NOT_AN_EQUATION))
        wording = point.wordings[0]
        others = " ".join(str(other) for other in siblings(point, setting))
        has_own_equation = bool(equations(wording))
        self.needs_balance = phrasing.asks(wording, "balanc") or (
            has_own_equation and not imbalance(self.keys[0]) and not phrasing.asks(others, "balanc")
        )
        waives_states = phrasing.asks(setting.question, _NOT_ASKED)
        asks_states = phrasing.asks(setting.question, _STATES) and not waives_states
        self.needs_states = phrasing.asks(wording, _STATES) or (
            has_own_equation and asks_states and not phrasing.asks(others, _STATES)
        )
        # One equation for several marks: the teacher may give some of them to a partly right one.
        self.may_earn_part = point.weight > 1 and setting.reference.in_marks
        self.shares_answer = bool(siblings(point, setting, Kind.CHEMISTRY))
        self.rejects = [equation.terms for equation in _equations_in(point.rejects)]
        self.question = setting.question

    def __call__(self, answer: str) -> Finding:
        offered = equations(answer)
        if not offered:
            return self._without_equation(answer)
        if offered[-1].terms in self.rejects:
            return contradicted(Reason(Code.EQUATION_REJECTED), offered[-1].span)
        findings = []
        for given in offered:
            findings.append(best([self._compare(given, key) for key in self.keys]))
        is_mixed = len(offered) > 1 and is_earned(findings[-1]) != is_earned(findings[-2])
        if is_mixed and phrasing.are_alternatives(answer, offered[-2].span, offered[-1].span):
            spans = (offered[-2].span, offered[-1].span)
            return contradicted(Reason(Code.RIGHT_AND_WRONG_EQUATION), *spans)
        if is_earned(findings[-1]) or self.shares_answer or not offered[-1].is_in_symbols:
            return best(findings[::-1])
        return unsure(best(findings)) if any(is_earned(finding) for finding in findings) else findings[-1]

    def _without_equation(self, answer: str) -> Finding:
        counts = [str(species.count) for species in species_of(self.keys[0].terms)]
        if counts and re.fullmatch(r"[\d\s,;:]+", answer):
            given = re.findall(r"\d+", answer)
            if given in (counts, [count for count in counts if count != "1"]):
                return unsure(earned(Reason(Code.RIGHT_COEFFICIENTS)))
        finding = missed(Reason(Code.NO_EQUATION))
        is_fragment = len(answer.split()) < 3 and not equations(self.question)
        return finding if phrasing.gives_up(answer) or is_fragment else unsure(finding)

    def _compare(self, given: ChemicalEquation, key: ChemicalEquation) -> Finding:
        if not key.is_in_symbols:
            return self._compare_words(given, key)
        if given.is_in_words and not given.is_in_symbols:
            return missed(Reason(Code.SYMBOLS_NEEDED), given.span)
        fault = _wrong_species(given, key)
        if fault:
            return unsure(fault) if self.may_earn_part else fault
        if self.needs_balance and (reason := imbalance(given)):
            finding = missed(reason, given.span)
            return unsure(finding) if self.may_earn_part else finding
        if self.needs_states and _states(given) != _states(key) and any(_states(key).values()):
            finding = missed(Reason(Code.WRONG_STATE_SYMBOLS), given.span)
            return unsure(finding) if self.may_earn_part else finding
        if not self.needs_balance:
            return earned(Reason(Code.RIGHT_FORMULAS), given.span)
        return earned(Reason(Code.RIGHT_AND_BALANCED), given.span)

    def _compare_words(self, given: ChemicalEquation, key: ChemicalEquation) -> Finding:
        if not given.is_in_words:
            return unsure(missed(Reason(Code.NOT_ALL_IN_WORDS), given.span))
        finding = earned(Reason(Code.RIGHT_SUBSTANCES), given.span)
        for given_terms, key_terms in ((given.left, key.left), (given.right, key.right)):
            for name in key_terms:
                similarity = max(self._similarity(term, name) for term in given_terms)
                if similarity is Similarity.DIFFERENT:
                    wrong = missed(Reason(Code.SUBSTANCE_MISSING, expected=name), given.span)
                    return unsure(wrong) if self.may_earn_part else wrong
                if similarity < Similarity.MISSPELLED:
                    finding = unsure(finding)
            if len(given_terms) > len(key_terms):
                return missed(Reason(Code.EXTRA_SUBSTANCE), given.span)
        return finding

    def _similarity(self, term: str, name: str) -> Similarity:
        term_words = _name_words(term)
        name_words = _name_words(name)
        if self.vocabulary.shared_senses(term_words, name_words):
            return Similarity.SAME
        if len(term_words) == len(name_words):
            by_word = [
                self.vocabulary.similarity(word, wanted)
                for word, wanted in zip(term_words, name_words, strict=True)
            ]
            return min(by_word, default=Similarity.DIFFERENT)
        return Similarity.DOUBTFUL if set(name_words) <= set(term_words) else Similarity.DIFFERENT


def _name_words(name: str) -> list[str]:
    plain = re.sub(r"\([^()]*\)|\b(?:gas|solution|metal)\b", " ", name)
    return [word.text for word in words(plain)]


def _wrong_species(given: ChemicalEquation, key: ChemicalEquation) -> Finding | None:
    for given_terms, key_terms, is_left in ((given.left, key.left, True), (given.right, key.right, False)):
        wanted = {species.identity: species for species in species_of(key_terms)}
        for term in given_terms:
            species = read_species(term)
            if species and species.identity in wanted:
                continue
            return _wrong_term(term, key_terms, is_left, given)
        present = {species.identity for species in species_of(given_terms)}
        for identity, species in wanted.items():
            if identity not in present:
                if is_left:
                    return missed(Reason(Code.MISSING_ON_LEFT, expected=species.formula), given.span)
                return missed(Reason(Code.MISSING_ON_RIGHT, expected=species.formula), given.span)
    return None


def _wrong_term(term: str, wanted: tuple[str, ...], is_left: bool, given: ChemicalEquation) -> Finding:
    for right in wanted:
        if loosely(term.lstrip("123456789 ")) == loosely(right.lstrip("123456789 ")):
            finding = missed(Reason(Code.WRONG_CAPITALS, given=term, expected=right), given.span)
            is_typing_slip = "0" in term or " " in term.lstrip("123456789 ")
            return unsure(finding) if is_typing_slip else finding
    if read_species(term) or re.fullmatch(r"[\w()]+", term):
        if is_left:
            return missed(Reason(Code.EXTRA_ON_LEFT, given=term[:40]), given.span)
        return missed(Reason(Code.EXTRA_ON_RIGHT, given=term[:40]), given.span)
    return unsure(missed(Reason(Code.UNREADABLE_FORMULA, given=term[:40]), given.span))


def _states(equation: ChemicalEquation) -> dict[object, str]:
    states: dict[object, str] = {}
    for side, terms in (("left", equation.left), ("right", equation.right)):
        for species in species_of(terms):
            states[side, species.identity] = species.state
    return states

"""The judge of a formula that stands alone, outside an equation."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.chemistry.equations import species_of
from grader.engine.recognise.judges.chemistry.formulas import Species, loosely, read_species
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    contradicted,
    earned,
    missed,
    quote,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.terms.similarity import Vocabulary
from grader.engine.recognise.judges.terms.words import texts_of, words
from grader.engine.rubric import Point
from grader.engine.text.spans import Span

_TOKEN = re.compile(r"[^\s,;:/?!=“”\"']+(?: \^?[1-7]?[+−-](?![\w ]*\w\d)(?!\w))?(?: \((?:s|l|g|aq)\))?")
_ALSO_WORDS = {"I", "In", "As", "At", "No", "Be", "He", "Am"}


class FormulaCheck:
    def __init__(self, vocabulary: Vocabulary, point: Point, setting: Setting) -> None:
        self.vocabulary = vocabulary
        self.wording = point.wordings[0]
        self.keys = species_of(point.wordings)
        if not self.keys:
            raise UnreadableError(Reason(Code.NOT_A_FORMULA))
        self.names = [wording for wording in point.wordings if not read_species(wording)]
        self.rejects = {species.formula for species in species_of(point.rejects)}
        self.asks_for_formula = phrasing.asks(setting.question, r"\bformula|\bsymbol")
        self.has_siblings = bool(siblings(point, setting))
        surroundings = [setting.question]
        for sibling in siblings(point, setting):
            surroundings += sibling.wordings
        self.harmless = {species.identity for species, _ in _mentions(" ".join(surroundings))}

    def __call__(self, answer: str) -> Finding:
        mentions = _mentions(answer)
        wanted = {key.identity for key in self.keys}
        for species, span in mentions:
            if species.formula in self.rejects:
                return contradicted(Reason(Code.REJECTED, given=quote(answer, span)), span)
        wrong = [span for species, span in mentions if species.identity not in wanted | self.harmless]
        for species, span in mentions:
            if species.identity in wanted:
                return self._weigh(species, span, wrong, answer)
        for token in _TOKEN.finditer(answer):
            if loosely(token[0].rstrip(".")) == loosely(self.wording):
                reason = Reason(Code.FORMULA_MISWRITTEN, given=token[0], expected=self.wording)
                is_plain = "0" not in token[0] and self.asks_for_formula
                return missed(reason, token.span()) if is_plain else unsure(missed(reason, token.span()))
        if loosely(answer) == loosely(self.wording):
            return unsure(missed(Reason(Code.NOT_WRITTEN_AS, expected=self.wording)))
        if wrong:
            return missed(
                Reason(Code.NOT_EXPECTED, given=quote(answer, wrong[-1]), expected=self.wording), wrong[-1]
            )
        return self._by_name(answer)

    def _weigh(self, species: Species, span: Span, wrong: list[Span], answer: str) -> Finding:
        shown = quote(answer, span)
        if phrasing.is_denied(answer, span):
            return contradicted(Reason(Code.DENIED, given=shown), span)
        for other in wrong:
            hedge = contradicted(
                Reason(Code.OFFERED_TOGETHER, given=shown, other=quote(answer, other)), span, other
            )
            if phrasing.are_alternatives(answer, span, other):
                return hedge
            if (
                phrasing.between(answer, span, other).strip() in ("", ",", "/", "and")
                and not self.has_siblings
            ):
                return unsure(hedge)
        keys = [key for key in self.keys if key.identity == species.identity]
        if species.count != keys[0].count:
            return unsure(missed(Reason(Code.WRONG_COEFFICIENT, given=shown), span))
        if all(species.formula != key.formula for key in keys):
            return unsure(earned(Reason(Code.SAME_ATOMS, given=shown, expected=self.wording), span))
        return earned(Reason(Code.RIGHT_FORMULA, given=shown), span)

    def _by_name(self, answer: str) -> Finding:
        written = [word for word in words(answer) if not word.is_filler]
        texts = texts_of(written)
        is_listed = any(texts == texts_of(words(name)) for name in self.names)
        is_known = not self.asks_for_formula and self.vocabulary.shared_senses(
            texts, [self.keys[0].formula.lower()]
        )
        if written and (is_listed or is_known):
            return earned(
                Reason(Code.SUBSTANCE_NAMED, expected=self.wording), (written[0].span[0], written[-1].span[1])
            )
        finding = missed(Reason(Code.NOT_GIVEN, expected=self.wording))
        return finding if self.asks_for_formula or phrasing.gives_up(answer) else unsure(finding)


def _mentions(text: str) -> list[tuple[Species, Span]]:
    mentions = []
    for token in _TOKEN.finditer(text):
        written = token[0].rstrip(".")
        species = read_species(written)
        is_word = written in _ALSO_WORDS and re.match(r" [a-z]", phrasing.after(text, token.span()))
        if species and not is_word:
            mentions.append((species, (token.start(), token.start() + len(written))))
    return mentions

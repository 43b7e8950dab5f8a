"""Reasons for review that lie in a language. Outside English, the multilingual network must have read it."""

import re
import unicodedata
from collections.abc import Sequence

from grader.engine.languages import BETTER_KNOWN, ENGLISH
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.chemistry.formulas import read_species
from grader.engine.recognise.judges.lessons import is_lesson
from grader.engine.recognise.judges.phrasing import without_accents
from grader.engine.results import FacetResult, Label, ReferenceResult, Verdict
from grader.engine.rubric import Kind, Point, Question, Reference
from grader.engine.text.characters import COMBINING, UNSPACED
from grader.engine.text.language import is_foreign, is_surely_not_english, language_of, words_of
from grader.engine.text.parse import MOST_CHARACTERS_READ
from grader.engine.text.spans import overlap
from grader.text import squeeze, tidy

_NAMED = (Kind.TERM, Kind.LIST, Kind.ORDERED_LIST)
_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W\d_²³¹⁰-₟][{COMBINING}]*)+")
_SYMBOL = re.compile("[A-Za-zΑ-Ωα-ωµ]")
_FUNCTIONS = {"sqrt", "pi", "sin", "cos", "tan", "log", "ln", "exp"}
_STATES = {"aq", "s", "l", "g"}
# "And" or "or", as in "3 o 4". A symbol would have a sign beside it.
_LINKING_LETTER = re.compile(r"(?<=[\w)°%] )[eiouyOY](?= [\w(]| -\d)")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}(?!\d)")
_FIGURE = re.compile(r"(?<![\d^])(?<![^\W\d]m)\d+(?:[.,'\s]\d+)*")  # Not the power in "cm2".
# In the better known languages, without accents: fractions, rounding, notation and conversion.
_SPEAKS_OF_FORM = re.compile(
    r"fra[cz]|bruch|breuk|simpl[ei]|sempli|redu[cz]|rid[ou]|kurz|vereen|vereinf|termini|minim"
    r"|redond|arrond|arrot|rund|\brond|afger|ap+ro[xs]|\bpres\b|e[xs]ac?t|genau|nauwk|de[cz]im|stelle\b|stellen\b"
    r"|signifi|cifr|chiffr|ziffer|cijfer|algarism|\bform[ae]?\b|vorm|nota[cstz]|schreibw|poten|puissance|macht"
    r"|p[oe]u?rcent|pro[cz]ent|e[xs]pr[ei]|conver|trasform|wandle|\bum\b[.:]|herleid",
    re.IGNORECASE,
)


class LanguageFlags:
    """For the answers to one decomposed question."""

    def __init__(self, question: Question, trusts_language: bool = False) -> None:
        self._question = question
        self._language = language_of(question)
        self._is_trusted = trusts_language or self._language in BETTER_KNOWN
        self._quotable: set[str] = set()
        for text in (question.text, *(reference.text for reference in question.references)):
            self._quotable.update(word.lower() for word in words_of(text))
        self._points = [point for reference in question.references for point in reference.facets]
        # Binary digits and electron configurations are judged verbatim too.
        verbatim = [str(point) for point in self._points if point.kind is Kind.VERBATIM]
        self._is_lesson = any(is_lesson(question.text) or words_of(wording) for wording in verbatim)
        self._has_foreign_reference = any(map(self._is_foreign_reference, question.references))

    def is_readable(self, answer: str) -> bool:
        """Whether knowledge of English says anything about the answer's words."""
        if self._language != ENGLISH or self._is_lesson or self._has_foreign_reference:
            return False
        return not is_foreign(answer, ENGLISH, self._quotable)

    def is_mixed(self, answer: str) -> bool:
        """Whether the answer and the reference may be in different languages."""
        if self._is_lesson:
            return False
        return self._has_foreign_reference or is_foreign(answer, self._language, self._quotable)

    def need_multilingual(self, answers: Sequence[str]) -> bool:
        """Whether the multilingual network has anything to read. A few odd words do not count."""
        kinds = {point.kind for point in self._points}
        if not (kinds & {Kind.PROSE, Kind.TERM} or self._question.misconceptions):
            return False
        if self._language != ENGLISH or self._has_foreign_reference:
            return True
        return any(is_surely_not_english(answer) and self.is_mixed(answer) for answer in answers)

    def on(
        self, answer: str, reference: Reference, result: ReferenceResult, verdict: Verdict, was_read: bool
    ) -> tuple[Reason, ...]:
        """`was_read` says that a network read the answer."""
        if self._has_foreign_reference:
            return (Reason(Code.FOREIGN_REFERENCE),)
        answer = answer[:MOST_CHARACTERS_READ]
        flags = []
        if self._language != ENGLISH and not self._question.by_hand:
            doubt = self._doubt(answer, reference, result, verdict is Verdict.CORRECT, was_read)
            if doubt:
                flags.append(Reason(doubt, language=self._language))
        if self.is_mixed(answer):
            flags.append(Reason(Code.OTHER_LANGUAGE, language=self._language))
        return tuple(flags)

    def _is_foreign_reference(self, reference: Reference) -> bool:
        """As where the question is put in English, and is to be answered in French."""
        in_prose = any(point.kind is Kind.PROSE for point in reference.facets)
        return self._language == ENGLISH and in_prose and is_foreign(reference.text, ENGLISH)

    def _doubt(
        self, answer: str, reference: Reference, result: ReferenceResult, is_correct: bool, was_read: bool
    ) -> Code | None:
        # Short of full marks, another reference or an extra point might have given more.
        points = reference.main_points if is_correct else self._points
        has_deduction = any(misconception.deduction for misconception in self._question.misconceptions)
        if has_deduction or any(point.kind is Kind.PROSE for point in points):
            if not was_read:
                return Code.LANGUAGE_NOT_READ
            if not self._is_trusted:
                return Code.UNTRIED_LANGUAGE
        exact_points = [point for point in points if point.kind is not Kind.PROSE]
        is_left_to_judges = self._judges_suffice(exact_points, was_read)
        if not is_left_to_judges and self._needs_reading(answer, exact_points, result, is_correct):
            return Code.LANGUAGE_NOT_READ
        for point, found in zip(reference.facets, result.facets, strict=True):
            if self._form_may_count(point) and _is_in_another_form(point, found, answer):
                return Code.FORM_NOT_CHECKED
        return None

    def _judges_suffice(self, points: Sequence[Point], was_read: bool) -> bool:
        """Whether their own doubts cover the words. Only a term needs the network's second look."""
        kinds = {point.kind for point in points}
        if self._language not in BETTER_KNOWN or Kind.OPINION in kinds:
            return not points
        return was_read or Kind.TERM not in kinds

    def _form_may_count(self, point: Point) -> bool:
        if self._language not in BETTER_KNOWN or point.kind is Kind.ALGEBRA:
            return True
        asked = without_accents(
            " ".join([self._question.text, *(each.text for each in self._question.references)])
        )
        return bool(_SPEAKS_OF_FORM.search(asked))

    def _needs_reading(
        self, answer: str, points: Sequence[Point], result: ReferenceResult, is_correct: bool
    ) -> bool:
        """Whether the exact judges may have passed over words that matter."""
        if any(point.kind is Kind.OPINION for point in points):
            return True
        if all(point.kind is Kind.VERBATIM for point in points) and self._is_lesson:
            return False
        if any(point.kind in _NAMED for point in points):
            return not (is_correct and _repeats_the_scheme(answer, points))
        return _may_misread_a_number(answer, points) or _has_unread_words(answer, points, result)


def _repeats_the_scheme(answer: str, points: Sequence[Point]) -> bool:
    """Only a term's very words are safe. Any others may be a synonym, a denial or a different term."""
    rest = squeeze(answer)
    wordings = {squeeze(wording).strip('.。“”"') for point in points for wording in point.wordings}
    for wording in sorted(wordings, key=len, reverse=True):
        rest = rest.replace(wording, " ")
    return not rest.strip(" .,;!。、，")


def _may_misread_a_number(answer: str, points: Sequence[Point]) -> bool:
    """In "1,500" the comma may be a decimal one, and in "3 miliony" the word is no unit."""
    wordings = " ; ".join(
        wording for point in points if point.kind is Kind.NUMBER for wording in point.wordings
    )
    if wordings and _THOUSANDS_OR_DECIMALS.search(f"{answer} ; {wordings}"):
        return True
    return any(len(word) > 3 or not word.isascii() for word in words_of(wordings))


def _has_unread_words(answer: str, points: Sequence[Point], result: ReferenceResult) -> bool:
    """Whether it has more than figures, symbols, the scheme's words, and what a judge took for a value."""
    for linking in _LINKING_LETTER.finditer(answer):
        if not any(start < linking.start() < end for start, end in result.values_read):
            return True
    wordings = tidy(" ".join(wording for point in points for wording in point.wordings))
    keys_words = set(_WORD.findall(wordings.lower()))
    kinds = {point.kind for point in points}
    for match in _WORD.finditer(answer):
        word = tidy(match[0])
        is_read = any(overlap(match.span(), span) for span in result.values_read)
        if is_read or word.lower() in keys_words or _SYMBOL.fullmatch(word):
            continue
        is_algebra = word in _FUNCTIONS or set(word) <= set(wordings)
        if Kind.ALGEBRA in kinds and is_algebra:
            continue
        # "No" is also nobelium.
        is_formula = word in _STATES or (word.lower() != "no" and read_species(word))
        if not (Kind.CHEMISTRY in kinds and is_formula):
            return True
    return False


def _is_in_another_form(point: Point, found: FacetResult, answer: str) -> bool:
    """The judges know "simplify", "factorise" and "to two places" from the question's English."""
    if found.label is not Label.EXPRESSED:
        return False
    given = " ".join(answer[start:end] for start, end in found.evidence) or answer
    if point.kind is Kind.ALGEBRA:
        return not any(_symbols(wording) == _symbols(given) for wording in point.wordings)
    if point.kind is Kind.NUMBER and _figures(given):
        allowed = _figures(" ; ".join(point.wordings))
        is_a_range = len(allowed) > 1 and not any("/" in wording for wording in point.wordings)
        return not is_a_range and not _figures(given) <= allowed
    return False


def _symbols(expression: str) -> list[str]:
    """Those after the last equals sign, in no order, however powers and products are typed."""
    plain = unicodedata.normalize("NFKC", expression.rpartition("=")[2]).replace("−", "-")
    return sorted(re.sub(r"[\s^*×·.,+]", "", plain))


def _figures(text: str) -> set[str]:
    """Without their separators, which differ between languages."""
    return {re.sub(r"\D", "", figure) for figure in _FIGURE.findall(text)}

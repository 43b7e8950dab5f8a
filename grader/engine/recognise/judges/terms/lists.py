"""The judge of a list that is one point: every item is needed, and in an ordered list its place too."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    best,
    contradicted,
    earned,
    is_earned,
    is_sure,
    missed,
    quote,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.terms import meanings
from grader.engine.recognise.judges.terms.items import items_of
from grader.engine.recognise.judges.terms.matching import Term, matches_of, terms_of
from grader.engine.recognise.judges.terms.similarity import Vocabulary
from grader.engine.recognise.judges.terms.words import AnswerWord, words
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span, overlap

MOST_ITEMS = 30
LONGEST_ABBREVIATION = 5

_LINKS = {
    "then",
    "next",
    "finally",
    "lastly",
    "last",
    "followed",
    "order",
    "comes",
    "goes",
    "after",
    "before",
}
_LINKS |= {"firstly", "secondly", "thirdly", "starts", "ends", "plus"}
_NUMBERING = re.compile(r"(?<!\S)\(?(\d{1,2})(?:[.):]|st|nd|rd|th)(?!\d)")
_TURNS_ORDER = re.compile(r"\b(?:after|preceded|follows|before that|backwards|reverse)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Item:
    text: str
    terms: list[Term]
    amount: Amount | None  # Where the item is a number.


class ListCheck:
    def __init__(self, vocabulary: Vocabulary, point: Point, setting: Setting) -> None:
        self.vocabulary = vocabulary
        self.is_ordered = point.kind is Kind.ORDERED_LIST
        lists = [items_of(wording) for wording in point.wordings]
        if not 2 <= len(lists[0]) <= MOST_ITEMS:
            raise UnreadableError(Reason(Code.NOT_A_LIST))
        self.keys = []
        for items in lists:
            if len(items) > 1:
                self.keys.append([self._item(text, setting) for text in items])
        self.rejects = terms_of(vocabulary, point.rejects, "")
        self.asked = vocabulary.stems_in(setting.question)
        self.has_siblings = bool(siblings(point, setting))
        self.may_earn_part = point.weight > 1 and setting.reference.in_marks

    def _item(self, text: str, setting: Setting) -> _Item:
        item_amounts = amounts(text)
        if len(item_amounts) == 1 and item_amounts[0].text == text:
            return _Item(text, [], item_amounts[0])
        return _Item(text, terms_of(self.vocabulary, tuple(text.split("/")), setting.question), None)

    def __call__(self, answer: str) -> Finding:
        if phrasing.gives_up(answer):
            return missed(Reason(Code.NO_ANSWER))
        for term, match in matches_of(self.rejects, words(answer)):
            if (
                is_earned(match.finding)
                and is_sure(match.finding)
                and not phrasing.is_denied(answer, match.span)
            ):
                return contradicted(Reason(Code.ITEM_REJECTED, expected=term.text), match.span)
        finding = best([self._check(key, answer) for key in self.keys])
        return unsure(finding) if self.may_earn_part and not is_earned(finding) else finding

    def _check(self, key: list[_Item], answer: str) -> Finding:
        written = _words(key, answer)
        used: list[Span] = []
        everywhere: list[Span] = []
        # Longer items choose first, so that "carbon" does not take the word from "carbon dioxide".
        by_length = sorted(range(len(key)), key=lambda index: -len(key[index].text))
        places: list[Finding | None] = [None] * len(key)
        for index in by_length:
            findings = self._find(key[index], answer, written)
            for finding in findings:
                if is_sure(finding) or self.vocabulary.has_dictionary:
                    everywhere.append(finding.evidence[0])
            for finding in findings:
                if not any(overlap(finding.evidence[0], span) for span in used):
                    places[index] = finding
                    used.append(finding.evidence[0])
                    break
        strays = self._strays(key, answer, written, everywhere + used)
        for item, place in zip(key, places, strict=True):
            if place is None:
                return self._missing(item, key, strays, written)
        return self._weigh(key, [place for place in places if place], strays, answer)

    def _find(self, item: _Item, answer: str, written: list[AnswerWord]) -> list[Finding]:
        if not item.amount:
            matches = [match for _, match in matches_of(item.terms, written)]
            return [match.finding for match in matches if not _is_article(match.span, answer, item)]
        wanted = _value(item.amount)
        findings = []
        for amount in _amounts(answer):
            if _value(amount) == wanted or amount.figure.value == item.amount.figure.value:
                findings.append(earned(Reason(Code.ITEM_GIVEN, given=amount.text), amount.span))
        return findings

    def _strays(
        self, key: list[_Item], answer: str, written: list[AnswerWord], used: list[Span]
    ) -> list[AnswerWord]:
        has_numbers = any(item.amount for item in key)
        strays = []
        for word in written:
            is_small = self.vocabulary.is_filler(word) or word.text in _LINKS
            is_link = is_small or (word.text.isdigit() and not has_numbers)
            is_numbering = len(word.text) <= 2 and answer[word.span[1] : word.span[1] + 1] == ")"
            is_asked = not word.text.isdigit() and self.vocabulary.stems(word.text) & self.asked
            if not (is_link or is_numbering or is_asked or any(overlap(word.span, span) for span in used)):
                strays.append(word)
        return strays

    def _missing(
        self, item: _Item, key: list[_Item], strays: list[AnswerWord], written: list[AnswerWord]
    ) -> Finding:
        finding = missed(Reason(Code.ITEM_MISSING, expected=item.text))
        initials = "".join(listed.text[0] for listed in key).lower()
        if "".join(word.text for word in written) == initials:
            return unsure(missed(Reason(Code.ONLY_FIRST_LETTERS)))
        for word in strays:
            if item.terms and self._may_abbreviate(word, item):
                return unsure(finding)
            if item.terms and meanings.doubt(self.vocabulary, [word], item.terms, in_prose=self.has_siblings):
                return unsure(finding)
        return finding

    def _may_abbreviate(self, word: AnswerWord, item: _Item) -> bool:
        """Its letters are some of the item's, in order and from the first: Hb, govt, Feb."""
        is_short = len(word.text) <= 3 or word.written.isupper() or not self.vocabulary.knows(word.text)
        if not is_short or not 2 <= len(word.text) <= LONGEST_ABBREVIATION:
            return False
        for term in item.terms:
            spelled = "".join(term.words)
            letters = iter(spelled)
            if spelled[0] == word.text[0] and all(letter in letters for letter in word.text):
                return True
        return False

    def _has_unread_words(self, answer: str, strays: list[AnswerWord]) -> bool:
        """In another language, any of them may mean "after" or "last"."""
        has_fillers = any(
            word.text in self.vocabulary.fillers or word.text == "then" for word in words(answer)
        )
        return not self.vocabulary.has_dictionary and bool(strays or has_fillers)

    def _weigh(
        self, key: list[_Item], places: list[Finding], strays: list[AnswerWord], answer: str
    ) -> Finding:
        spans = [place.evidence[0] for place in places]
        for item, span in zip(key, spans, strict=True):
            if phrasing.is_denied(answer, span):
                return contradicted(Reason(Code.TERM_DENIED, expected=item.text), span)
        if self.is_ordered:
            for index, (first, second) in enumerate(pairwise(_ranks(spans, answer))):
                if first > second:
                    reason = Reason(Code.WRONG_ORDER, item=key[index].text, other=key[index + 1].text)
                    finding = missed(reason, *sorted(spans[index : index + 2]))
                    is_turned = _TURNS_ORDER.search(answer) or re.search(r"\b(?:last|first)\b|<", answer)
                    return unsure(finding) if is_turned or self._has_unread_words(answer, strays) else finding
        for place in places:
            if not is_earned(place):
                return place
        reason = Reason(Code.ALL_ITEMS_IN_ORDER) if self.is_ordered else Reason(Code.ALL_ITEMS)
        finding = earned(reason, *sorted(spans))
        if self.has_siblings:
            strays = []  # They may belong to another point.
        for word in strays:
            is_rival = any(
                meanings.is_rival(self.vocabulary, [word], item.terms[0]) for item in key if item.terms
            )
            if is_rival or word.text[0].isdigit() or len(word.text) == 1:
                extra = contradicted(Reason(Code.EXTRA_ITEM, given=quote(answer, word.span)), word.span)
                return extra if word.text[0].isdigit() else unsure(extra)
        may_be_reversed = self.is_ordered and _TURNS_ORDER.search(answer.replace("after that", ""))
        may_have_extra = strays and not self.vocabulary.has_dictionary
        if may_be_reversed or may_have_extra or not all(is_sure(place) for place in places):
            return unsure(finding)
        return finding


def _words(key: list[_Item], answer: str) -> list[AnswerWord]:
    """A list of letters may be run together: BDAC."""
    written = words(answer)
    if len(written) == 1 and all(len(item.text) == 1 for item in key):
        start = written[0].span[0]
        letters = enumerate(written[0].written, start)
        return [AnswerWord(letter.lower(), (position, position + 1), letter) for position, letter in letters]
    return written


def _is_article(span: Span, answer: str, item: _Item) -> bool:
    return item.text == "A" and answer[span[0]] == "a" and bool(re.match(r" [a-z]{3}", answer[span[1] :][:5]))


def _amounts(answer: str) -> list[Amount]:
    if answer.count(",") > 1 or ", " not in answer:
        answer = re.sub(r",(?!\d{3}\b)", ";", answer)
    return amounts(answer)


def _value(amount: Amount) -> Fraction:
    return amount.figure.value / 100 if amount.text.endswith("%") else amount.figure.value


def _ranks(spans: list[Span], answer: str) -> list[int]:
    """Where each item stands: by the student's own numbering if every item has a number."""
    numbers = []
    for span in spans:
        earlier = phrasing.before(answer, span).rstrip()
        numbering = [match for match in _NUMBERING.finditer(earlier) if match.end() == len(earlier)]
        if numbering:
            numbers.append(int(numbering[0][1]))
    return numbers if len(set(numbers)) == len(spans) else [span[0] for span in spans]

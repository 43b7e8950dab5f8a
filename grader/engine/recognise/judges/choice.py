"""The judges of multiple choice and of true or false."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import (
    Check,
    UnreadableError,
    contradicted,
    earned,
    is_earned,
    is_sure,
    missed,
    siblings,
    unsure,
    whole,
)
from grader.engine.recognise.judges.options import TRUTHS, options, read_choice, read_truth
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.terms.matching import Term, matches_of
from grader.engine.recognise.judges.terms.similarity import Similarity, Vocabulary
from grader.engine.recognise.judges.terms.words import words
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span, overlap

_LETTER = re.compile(r"(?<![\w'’°/.])[A-Ha-h](?![\w'’]|\.\w)|(?<=\b[A-Ha-h]/)[A-Ha-h]\b")
_REASONS = re.compile(r"\b(?:because|since|as|but|whereas)\b", re.IGNORECASE)
_TRUTH_WORDS = TRUTHS | {"correct": True, "right": True, "yeah": True, "yep": True, "agree": True}
_TRUTH_WORDS |= {"incorrect": False, "wrong": False, "untrue": False, "nope": False, "disagree": False}


def prepare(vocabulary: Vocabulary, point: Point, setting: Setting) -> Check:
    wording = point.wordings[0]
    is_letter_f = wording.strip(" .") == "F" and not phrasing.asks(setting.question, r"\btrue\b|\bT ?/ ?F\b")
    if read_truth(wording) is None or is_letter_f:
        return ChoiceCheck(vocabulary, point, setting)
    return TruthCheck(vocabulary, point, setting)


class ChoiceCheck:
    def __init__(self, vocabulary: Vocabulary, point: Point, setting: Setting) -> None:
        keys = [read_choice(wording, setting.question) for wording in point.wordings]
        if not keys[0]:
            raise UnreadableError(Reason(Code.NOT_AN_OPTION))
        self.keys = [key.letters for key in keys if key]
        texts = options(setting.question)
        for key in keys:
            if key and key.text:
                texts.setdefault(min(key.letters), key.text)
        self.options = [(letter, Term(vocabulary, text, "")) for letter, text in texts.items() if words(text)]
        for wording, key in zip(point.wordings, keys, strict=True):
            if not key and words(wording):
                self.options.append((min(self.keys[0]), Term(vocabulary, wording, "")))
        self.others: list[frozenset[str]] = []
        for sibling in siblings(point, setting, Kind.CHOICE):
            choice = read_choice(sibling.wordings[0], setting.question)
            if choice:
                self.others.append(choice.letters)
        self.choice_ids = [other.id for other in setting.reference.facets if other.kind is Kind.CHOICE]
        self.point_id = point.id
        self.is_tick_list = phrasing.asks(setting.question, r"\b(?:two|three|four|all that|which \w+ are)\b")

    def __call__(self, answer: str) -> Finding:
        by_text = self._named(answer)
        by_letter = _letters(answer, list(by_text.values()))
        chosen = by_letter or by_text
        wanted = tuple(sorted(self.keys[0]))
        if not chosen:
            finding = missed(Reason(Code.NOT_CHOSEN, expected=wanted))
            return finding if phrasing.gives_up(answer) else unsure(finding)
        spans = sorted(chosen.values())
        given = tuple(sorted(chosen))
        if self.others:
            return self._among_several(chosen, wanted)
        if set(chosen) in self.keys:
            if by_letter and set(by_text) - set(by_letter) and not _REASONS.search(answer):
                return unsure(contradicted(Reason(Code.LETTER_AND_WORDS_DIFFER, given=given), *spans))
            return earned(Reason(Code.RIGHT_CHOICE, given=given), *spans)
        if any(key < set(chosen) for key in self.keys):
            hedge = contradicted(Reason(Code.SEVERAL_CHOSEN, given=given, expected=wanted), *spans)
            return hedge if len(words(answer)) <= 4 * len(chosen) else unsure(hedge)
        finding = missed(Reason(Code.WRONG_CHOICE, given=given, expected=wanted), *spans)
        return unsure(finding) if set(by_text) in self.keys else finding

    def _among_several(self, chosen: dict[str, Span], wanted: tuple[str, ...]) -> Finding:
        """Each letter has a point of its own: ticks in one list, or the answers to several parts."""
        if not self.keys[0] <= set(chosen):
            return missed(Reason(Code.NOT_CHOSEN, expected=wanted))
        spans = [chosen[letter] for letter in sorted(self.keys[0])]
        finding = earned(Reason(Code.AMONG_CHOSEN, expected=wanted), *spans)
        if len(chosen) > len(self.keys[0]) + sum(len(letters) for letters in self.others):
            return unsure(contradicted(Reason(Code.TOO_MANY_CHOSEN), *spans))
        in_order = sorted(chosen, key=lambda letter: chosen[letter])
        place = self.choice_ids.index(self.point_id) if self.point_id in self.choice_ids else 0
        if self.is_tick_list or set(in_order[place : place + 1]) == self.keys[0]:
            return finding
        return unsure(finding)

    def _named(self, answer: str) -> dict[str, Span]:
        """The options whose words the answer gives."""
        reason = _REASONS.search(answer)
        written = words(answer[: reason.start()] if reason and reason.start() else answer)
        matches = {}
        for letter, term in self.options:
            for _, match in matches_of([term], written):
                is_plain = is_earned(match.finding) and is_sure(match.finding)
                if is_plain and not phrasing.is_denied(answer, match.span):
                    matches[letter] = match
                    break
        named = {}
        for letter, match in matches.items():
            rivals = [other for other in matches.values() if overlap(other.span, match.span)]
            if match is max(rivals, key=lambda other: (other.last - other.first, other.exactness)):
                named[letter] = match.span
        return named


def _letters(answer: str, option_texts: list[Span]) -> dict[str, Span]:
    if re.fullmatch(r"[A-H]{2,4}", answer.strip()) and not option_texts:
        return {letter: whole(answer) for letter in answer.strip()}
    letters: dict[str, Span] = {}
    for match in _LETTER.finditer(answer):
        span = match.span()
        if letters and _REASONS.search(answer, 0, span[0]):
            break  # The rest explains the choice, and may mention other options.
        later = phrasing.after(answer, span)
        is_article = match[0] in "Aa" and re.match(r" (?!(?:and|or|is|because|as|since)\b)[a-z]{2}", later)
        is_in_text = any(overlap(span, text) for text in option_texts)
        if not is_article and not is_in_text and not phrasing.is_denied(answer, span):
            letters.setdefault(match[0].upper(), span)
    return letters


class TruthCheck:
    def __init__(self, vocabulary: Vocabulary, point: Point, setting: Setting) -> None:
        self.vocabulary = vocabulary
        self.wording = point.wordings[0].strip(" .")
        self.key = read_truth(self.wording)
        parts = [other for other in setting.reference.facets if read_truth(other.wordings[0]) is not None]
        self.parts = max(len(parts), 1)
        self.place = parts.index(point) if point in parts else 0

    def __call__(self, answer: str) -> Finding:
        stated = self._stated(answer)
        if not stated:
            finding = missed(Reason(Code.NOT_SAID, expected=self.wording))
            return finding if phrasing.gives_up(answer) else unsure(finding)
        if self.parts > 1:
            if len(stated) != self.parts:
                return unsure(missed(Reason(Code.PARTS_UNCLEAR)))
            return self._finding(*stated[self.place])
        truth, span = stated[0]
        for other, other_span in stated[1:]:
            gap = phrasing.between(answer, span, other_span).strip()
            if other == truth:
                continue
            if gap in ("", "/", ",", "and") or phrasing.are_alternatives(answer, span, other_span):
                return contradicted(Reason(Code.BOTH_OFFERED), span, other_span)
            if not _REASONS.search(gap):
                return unsure(self._finding(truth, span))
        return self._finding(truth, span)

    def _finding(self, truth: bool, span: Span) -> Finding:
        if truth == self.key:
            return earned(Reason(Code.RIGHT_OF_TWO, expected=self.wording), span)
        return missed(Reason(Code.WRONG_OF_TWO, expected=self.wording), span)

    def _stated(self, answer: str) -> list[tuple[bool, Span]]:
        if phrasing.gives_up(answer):
            return []
        stated = []
        for position, word in enumerate(words(answer)):
            truth = _TRUTH_WORDS.get(word.text)
            for name in ("true", "false"):
                if truth is None and self.vocabulary.similarity(word.text, name) is Similarity.MISSPELLED:
                    truth = TRUTHS[name]
            # In a sentence, "no" and "right" are ordinary words.
            is_followed = re.match(
                r" (?!(?:or|and|because|as|it|they|the)\b)[a-z]{2}", phrasing.after(answer, word.span)
            )
            is_ordinary = is_followed and word.text in ("no", "right", "correct", "wrong") and position
            if truth is not None and not is_ordinary:
                if phrasing.is_denied(answer, word.span):
                    truth = not truth
                stated.append((truth, word.span))
        return stated

"""The judge of words that must be as written: a translation, a verb form or a spelling."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import partial

import jellyfish

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import lessons, phrasing, question_cues
from grader.engine.recognise.judges.chemistry.subshells import check_configuration, is_configuration
from grader.engine.recognise.judges.exact import (
    Check,
    UnreadableError,
    best,
    contradicted,
    earned,
    missed,
    siblings,
    unsure,
    whole,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.rubric import Point
from grader.engine.text.characters import COMBINING
from grader.engine.text.spans import Span

_LONGEST_ENDING = 5  # Letters.
_APOSTROPHES = "'’‘ʼ´`"
# An elided word keeps its apostrophe, as in "l'" before "eau".
_WORD = re.compile(rf"(?:[^\W_{_APOSTROPHES}][{COMBINING}]*)+(?:[{_APOSTROPHES}](?=\w))?")
# In other scripts, marks can be optional, and one character can be a whole word.
_LATIN_GREEK_OR_CYRILLIC = re.compile("[\x00-\u052f\u1e00-\u1fff]*")
_OR = {"or", "o", "ou", "oder", "oppure", "of"}
_EITHER_GENDER = re.compile(r"o(s?)(?:/as?\b|\(as?\))")  # As in "cansado/a".
_CODE = re.compile(r"\b(?:0[xb])?([01]+(?: [01]+)+|[0-9A-Fa-f]+)\b")
_INTRODUCTION = {
    "it",
    "is",
    "it'",
    "s",
    "its",
    "the",
    "answer",
    "i",
    "think",
    "spelled",
    "spelt",
    "you",
    "say",
}


def prepare(point: Point, setting: Setting) -> Check:
    if question_cues.asks_for_code(setting.question):
        return partial(_check_code, point.wordings)
    if is_configuration(point.wordings[0]):
        return partial(check_configuration, point.wordings, point.rejects)
    return VerbatimCheck(point, setting)


def _check_code(wordings: tuple[str, ...], answer: str) -> Finding:
    """Spaces between groups of digits do not count."""
    codes = list(_CODE.finditer(answer))
    if not codes:
        return missed(Reason(Code.NO_DIGITS))
    given = codes[-1][1].replace(" ", "").upper()
    keys = [wording.replace(" ", "").upper() for wording in wordings]
    span = codes[-1].span()
    if given in keys:
        finding = earned(Reason(Code.RIGHT_DIGITS), span)
        return unsure(finding) if " or " in answer else finding
    if given.lstrip("0") in [key.lstrip("0") for key in keys]:
        return unsure(earned(Reason(Code.LEADING_ZEROS), span))
    finding = missed(Reason(Code.WRONG_DIGITS, expected=wordings[0]), span)
    return finding if len(codes) == 1 else unsure(finding)


class VerbatimCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.keys = _forms(point.wordings)
        if not self.keys:
            raise UnreadableError(Reason(Code.NO_WORDS))
        self.rejects = _forms(point.rejects)
        self.has_siblings = bool(siblings(point, setting))
        self.asked = set(_words(setting.question))
        self.capitalised = _always_capitalised(point.wordings)
        self.has_one_answer = lessons.has_one_answer(setting.question)
        self.is_into_english = phrasing.asks(setting.question, r"\b(?:into|in|to) english\b")

    def __call__(self, answer: str) -> Finding:
        if phrasing.gives_up(answer) and _words(answer) not in self.keys:
            return missed(Reason(Code.NO_ANSWER))
        if _words(answer) in self.rejects:
            return contradicted(Reason(Code.WORDING_REJECTED), whole(answer))
        findings = []
        forms = phrasing.forms(answer)[:4] if "(" in answer else [answer]
        for form in forms:
            # The nearest form goes first, so that the reason names the smallest difference.
            given = _words(form)
            keys = sorted(self.keys, key=lambda key: _distance(given, key))
            findings.append(self._compare(given, keys[0], answer))
            for key in keys[1:]:
                if _place(given, key) is not None:
                    findings.append(self._compare(given, key, answer))
        return best(findings) if findings else missed(Reason(Code.NO_ANSWER))

    def _compare(self, given: list[str], key: list[str], answer: str) -> Finding:
        span = whole(answer)
        if given == key:
            return self._right_words(answer, span)
        start = _place(given, key)
        if start is not None:
            return self._within(given, key, start, answer)
        if sorted(given) == sorted(key):
            return unsure(earned(Reason(Code.WORDS_REORDERED), span))
        changes = _changes(given, key)
        if self.has_siblings:
            changes = [change for change in changes if change[1]]
        written, wanted = changes[0]
        if not written:
            reason = Reason(Code.WORDS_MISSING, expected=wanted)
        elif not wanted:
            reason = Reason(Code.EXTRA_WORDS, given=written[:60])
        elif phrasing.without_accents(written) == phrasing.without_accents(wanted):
            reason = Reason(Code.WRONG_ACCENTS, given=written, expected=wanted)
        elif _differs_in_ending(written, wanted):
            reason = Reason(Code.WRONG_ENDING, given=written, expected=wanted)
        else:
            reason = Reason(Code.WRONG_WORDS, given=written[:60], expected=wanted)
        finding = missed(reason, span)
        if self.has_one_answer and len(key) <= 3:
            return finding
        if not self.is_into_english and any(_is_error(*change) for change in changes):
            return finding
        return unsure(finding)

    def _within(self, given: list[str], key: list[str], start: int, answer: str) -> Finding:
        span = _span(answer, start, len(key))
        finding = self._right_words(answer, span)
        extra = given[:start] + given[start + len(key) :]
        if "or" in extra or ("/" in answer and not self.has_siblings):
            return unsure(contradicted(Reason(Code.TWO_ANSWERS), whole(answer)))
        neighbours = [*given[max(start - 1, 0) : start], *given[start + len(key) :][:1]]
        if _OR.intersection(neighbours) and len(extra) > 1:
            return unsure(finding)  # Only in doubt, since "o" is also an article, and "of" is English.
        if self.has_siblings or set(extra) <= _INTRODUCTION | self.asked:
            return finding
        return unsure(finding)

    def _right_words(self, answer: str, span: Span) -> Finding:
        """Teachers differ on a German noun, or a name, without its capital."""
        for written in _WORD.findall(unicodedata.normalize("NFKC", answer[span[0] : span[1]])):
            if written.islower() and written.capitalize() in self.capitalised:
                return unsure(earned(Reason(Code.CAPITAL_MISSING, expected=written.capitalize()), span))
        return earned(Reason(Code.RIGHT_WORDS), span)


def _always_capitalised(wordings: tuple[str, ...]) -> set[str]:
    """The words that have a capital in the middle of a sentence, and never lack it."""
    text = unicodedata.normalize("NFKC", "\n".join(wordings))
    capitalised = set()
    for word in _WORD.finditer(text):
        follows_a_word = re.search(r"\w,? $", phrasing.before(text, word.span()).replace("\n", "."))
        if follows_a_word and word[0].istitle() and word[0].lower() not in _WORD.findall(text):
            capitalised.add(word[0])
    return capitalised


def _forms(wordings: tuple[str, ...]) -> list[list[str]]:
    forms = []
    for wording in wordings:
        genders = [_EITHER_GENDER.sub(rf"{ending}\1", wording) for ending in "oa"]
        for form in phrasing.forms(genders[0]) + phrasing.forms(genders[1]):
            if _words(form) and _words(form) not in forms:
                forms.append(_words(form))
    return forms


def _words(text: str) -> list[str]:
    words = _WORD.findall(re.sub(f"[{_APOSTROPHES}]", "'", text))
    return [unicodedata.normalize("NFKC", word).lower().replace("œ", "oe") for word in words]


def _span(answer: str, start: int, count: int) -> Span:
    matches = list(_WORD.finditer(answer))[start : start + count]
    return (matches[0].start(), matches[-1].end()) if matches and "(" not in answer else whole(answer)


def _place(given: list[str], key: list[str]) -> int | None:
    for start in range(len(given) - len(key) + 1):
        if given[start : start + len(key)] == key:
            return start
    return None


def _distance(given: list[str], key: list[str]) -> int:
    return jellyfish.levenshtein_distance(" ".join(given)[:300], " ".join(key)[:300])


def _changes(given: list[str], key: list[str]) -> list[tuple[str, str]]:
    """Each difference, as what was written and what should have been."""
    changes: list[tuple[str, str]] = []
    for change, start, end, key_start, key_end in SequenceMatcher(None, given, key).get_opcodes():
        written = given[start:end]
        wanted = key[key_start:key_end]
        if change == "replace" and len(written) == len(wanted):
            changes += zip(written, wanted, strict=True)
        elif change != "equal":
            changes.append((_joined(written), _joined(wanted)))
    return changes


def _joined(words: list[str]) -> str:
    return " ".join(words).replace("' ", "'")


def _differs_in_ending(written: str, wanted: str) -> bool:
    if " " in written + wanted or not _LATIN_GREEK_OR_CYRILLIC.fullmatch(wanted):
        return False
    stem_length = max(3, len(written) - _LONGEST_ENDING, len(wanted) - _LONGEST_ENDING)
    shares_stem = phrasing.without_accents(written[:stem_length]) == phrasing.without_accents(
        wanted[:stem_length]
    )
    return shares_stem and written[-2:] != wanted[-2:]


def _is_error(written: str, wanted: str) -> bool:
    """A wrong accent or a slip inside a word cannot be another translation. A changed ending may be."""
    if not _LATIN_GREEK_OR_CYRILLIC.fullmatch(wanted):
        return False
    if phrasing.without_accents(written) == phrasing.without_accents(wanted):
        return True
    is_near = jellyfish.levenshtein_distance(written[:60], wanted[:60]) == 1
    return is_near and len(wanted) > 4 and written[-2:] == wanted[-2:]

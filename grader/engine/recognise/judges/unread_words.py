"""What the words that were not glossed may do to a finding: deny it, limit it, or be the answer."""

import re
from enum import IntEnum

from grader.engine.glossary.glossed import Glossed
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.terms.glossed_vocabulary import GlossedVocabulary
from grader.engine.recognise.judges.terms.words import AnswerWord, words
from grader.engine.text.spans import Span, overlap

NEGATION = re.compile(r"\b(?:not|never|nor|neither)\b", re.IGNORECASE)
WORDS_BEFORE = 4  # How far a qualifier can stand from what it qualifies.
WORDS_AFTER = 2
SHORTEST_COUNTED = 4  # Letters.

# As "después de", "dopo il 1861" and "prima del" are glossed.
_BEFORE_OR_AFTER = re.compile(r"(?:then|1st) (?:of\b|the \d|\d{4})")
_CLAUSE = re.compile(r"(?:(?![,;.(]\s|\(|\b(?:because|but|and(?= not))\b).)+", re.DOTALL)


class Denial(IntEnum):
    NONE = 0
    POSSIBLE = 1
    LIKELY = 2


class UnreadWords:
    """For the answers to one point. Every text is glossed."""

    def __init__(self, vocabulary: GlossedVocabulary, question: str, wordings: tuple[str, ...]) -> None:
        self._vocabulary = vocabulary
        self._expected = vocabulary.stems_in(" ".join([question, *wordings]))
        self._in_wordings = vocabulary.stems_in(" ".join(wordings))

    def give_up(self, answer: str) -> bool:
        """Whether they only say, in any of many ways, that the student does not know."""
        if phrasing.gives_up(answer):
            return True
        written = words(answer)
        knowing = self._vocabulary.words_of_knowing | {"know"}
        if not any(word.text in knowing for word in written):
            return False
        is_denied = any(word.text in ("not", "no", "dont") for word in written)
        return is_denied and all(word.text in knowing or self._vocabulary.is_filler(word) for word in written)

    def denial(self, answer: str, evidence: tuple[Span, ...]) -> Denial:
        """A negation can stand anywhere in its clause. In another, it must have something else to deny."""
        denial = Denial.NONE
        for clause in _CLAUSE.finditer(answer):
            negation = NEGATION.search(clause[0])
            if not negation:
                continue
            denied = words(clause[0][negation.end() :])
            if any(overlap(clause.span(), span) for span in evidence):
                if all(word.is_filler for word in denied):
                    return Denial.LIKELY  # "C ist es nicht".
                denial = Denial.POSSIBLE
            elif not evidence or not any(self._is_new(word) for word in denied):
                denial = Denial.POSSIBLE
        return denial

    def qualification(self, answer: str, evidence: tuple[Span, ...]) -> Denial:
        """As in "tout sauf les veines", "más de 46" and "vor 1989"."""
        written = words(answer)
        denial = Denial.NONE
        for start, end in evidence:
            earlier = [word for word in written if word.span[1] <= start][-WORDS_BEFORE:]
            later = [word for word in written if word.span[0] >= end][:WORDS_AFTER]
            for word in earlier + later:
                if not self._is_qualifier(word, written, answer):
                    continue
                between = words(answer[word.span[1] : start])
                is_just_before = word in earlier and all(map(self._vocabulary.is_filler, between))
                if is_just_before and not self._vocabulary.is_filler(word):
                    return Denial.LIKELY
                denial = Denial.POSSIBLE
        return denial

    def may_multiply(self, answer: Glossed, evidence: tuple[Span, ...]) -> bool:
        """Whether a number counts something that the question does not name, as in "23 pares"."""
        for span in evidence:
            _, end = answer.written_span(span)
            following = re.match(rf" [^\W\d]{{{SHORTEST_COUNTED},}}", answer.written[end:])
            is_glossed = any(gloss.span[0] == end + 1 for gloss in answer.glosses)
            if following and not is_glossed and any(self._is_new(word) for word in words(following[0])):
                return True
        return False

    def _is_new(self, word: AnswerWord) -> bool:
        is_small = self._vocabulary.is_filler(word) or word.text in self._vocabulary.words_of_knowing
        return not is_small and not self._vocabulary.stems(word.text) & self._expected

    def _is_qualifier(self, word: AnswerWord, written: list[AnswerWord], answer: str) -> bool:
        """Not where it is the scheme's, or opens a phrase of the question: "il fiume più lungo è il Po"."""
        if _BEFORE_OR_AFTER.match(answer, word.span[0]):
            return True
        if word.text not in self._vocabulary.qualifiers or word.text in self._in_wordings:
            return False
        asked = self._expected - self._in_wordings
        following = written[written.index(word) + 1 :][:1]
        return not (
            word.text in asked and any(other.text in asked and not other.is_filler for other in following)
        )

"""Finding where an answer gives a term: as written, misspelled, shortened or by another name."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import earned, is_earned, is_sure, merit, missed, unsure
from grader.engine.recognise.judges.terms.match import TermMatch
from grader.engine.recognise.judges.terms.other_names import OtherNames
from grader.engine.recognise.judges.terms.similarity import Similarity, Vocabulary
from grader.engine.recognise.judges.terms.words import (
    ARTICLES,
    AnswerWord,
    span_of,
    texts_of,
    without_articles,
    words,
)

_LINKS = ARTICLES | {"of", "from", "in", "with", "by"}
_CODE = re.compile(r"[A-Z]{2,6}|[ACGTU]+|(?i:(?:([a-z])\1){1,3})")  # TACG, Bb.
_ASKS_FOR_PERSON = (
    r"\b(?:who|whom|whose|person|author|writer|poet|scientist|president|leader|artist|composer)\b"
)


class Term:
    """One wording of a term, with its optional words in or out."""

    def __init__(self, vocabulary: Vocabulary, text: str, question: str) -> None:
        self.vocabulary = vocabulary
        self.text = text
        kept = without_articles(words(text))
        self.words = [word.text for word in kept]
        self.senses = vocabulary.senses(self.words)
        self.is_person = self._is_person(kept, question)
        self.is_code = bool(_CODE.fullmatch(text)) and (not self.senses or _is_genotype(text))
        self.asked = vocabulary.stems_in(question)
        self.short_forms = self._short_forms()
        self.other_names = OtherNames(vocabulary, text, self.words, question)

    def _is_person(self, written: list[AnswerWord], question: str) -> bool:
        if len(written) < 2 or not written[-1].written.istitle() or written[-1].text.isdigit():
            return False
        if self.senses:
            return bool(self.senses[0].lexname() == "noun.person" and self.senses[0].instance_hypernyms())
        return written[0].written[0].isupper() and phrasing.asks(question, _ASKS_FOR_PERSON)

    def _short_forms(self) -> list[list[str]]:
        if self.is_person:
            return [self.words[-1:]]
        # "Covalent" is enough for "covalent bond" where the question asks which bond.
        asked = self.asked | {word.removesuffix("ing") for word in self.asked}
        needed = [word for word in self.words if not self.vocabulary.stems(word) & asked and word != "of"]
        return [needed] if needed and needed != self.words else []

    def matches(self, answer: list[AnswerWord]) -> list[TermMatch]:
        """The best one at each place."""
        if self.is_code:
            return self._as_code(answer)
        matches: list[TermMatch] = []
        for start in range(len(answer)):
            if (
                matches
                and start <= matches[-1].last
                and is_earned(matches[-1].finding)
                and is_sure(matches[-1].finding)
            ):
                continue
            candidates = [self._spelled(answer, start, self.words), self._run_together(answer, start)]
            candidates += self.other_names.matches(answer, start)
            candidates += [self._spelled(answer, start, short) for short in self.short_forms]
            if "and" in self.words and len(self.words) > 3:
                candidates.append(
                    self._spelled(answer, start, [word for word in self.words if word != "and"])
                )
            candidates.append(self._reordered(answer, start))
            here = [match for match in candidates if match]
            if here:
                matches.append(max(here, key=lambda match: (merit(match.finding), match.last)))
        return matches

    def _as_code(self, answer: list[AnswerWord]) -> list[TermMatch]:
        """In a code no letter is a slip, and in a genotype its case counts too."""
        matches = []
        for position, word in enumerate(answer):
            if _is_genotype(self.text):
                is_same = sorted(word.written) == sorted(self.text)
            else:
                is_same = word.text == self.words[0]
            if is_same:
                matches.append(self._match(answer, position, position, Similarity.SAME))
        return matches

    def _spelled(self, answer: list[AnswerWord], start: int, wanted: list[str]) -> TermMatch | None:
        position = start
        similarity = Similarity.SAME
        for index, word in enumerate(wanted):
            while index and position < len(answer) - 1 and self._is_skipped(answer[position], word):
                position += 1
            if position == len(answer):
                return None
            written = answer[position].text
            run = texts_of(answer[start : start + len(wanted)])
            is_only_slip = len(wanted) > 1 and run == [*wanted[:index], written, *wanted[index + 1 :]]
            if is_only_slip:
                similarity = min(similarity, self.vocabulary.similarity_in_phrase(written, wanted, index))
            else:
                similarity = min(similarity, self.vocabulary.similarity(written, word))
            if similarity is Similarity.DIFFERENT:
                return None
            position += 1
        return self._match(answer, start, position - 1, similarity, is_shortened=wanted != self.words)

    def _is_skipped(self, word: AnswerWord, wanted: str) -> bool:
        is_initial = self.is_person and len(word.text) == 1
        # Between only two words, "and" makes two things of one: sodium and chloride.
        is_link = word.text in ("and", "of") and len(self.words) > 2
        return word.text != wanted and (word.text in ARTICLES or is_initial or is_link)

    def _run_together(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        """With spaces put in or left out: "carbondioxide", "photo synthesis"."""
        wanted = "".join(self.words)
        for count in range(1, len(self.words) + 2):
            run = [word.text for word in answer[start : start + count]]
            joined = "".join(run)
            if len(run) < count or count == len(self.words) or abs(len(joined) - len(wanted)) > 2:
                continue
            if joined != wanted and count > 1 and all(self.vocabulary.knows(word) for word in run):
                continue
            if joined != wanted and count > 1 and min(len(word) for word in run) < 3:
                continue
            similarity = self.vocabulary.similarity(joined, wanted)
            if similarity >= Similarity.MISSPELLED:
                return self._match(answer, start, start + count - 1, similarity)
        return None

    def _reordered(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        """As "Versailles Treaty" is the Treaty of Versailles."""
        wanted = sorted(word for word in self.words if word != "of")
        if len(wanted) < 2 or answer[start].text not in wanted:
            return None
        for last in range(start + 1, min(start + len(wanted) + 2, len(answer))):
            run = [word.text for word in answer[start : last + 1]]
            if sorted(word for word in run if word not in _LINKS or word in wanted) == wanted:
                span = span_of(answer[start : last + 1])
                finding = earned(Reason(Code.TERM_REORDERED, expected=self.text), span)
                is_plain = "of" in run + self.words or self.is_person or any(word.isdigit() for word in run)
                return TermMatch(start, last, span, finding if is_plain else unsure(finding))
        return None

    def _match(
        self,
        answer: list[AnswerWord],
        first: int,
        last: int,
        similarity: Similarity,
        is_shortened: bool = False,
    ) -> TermMatch:
        run = answer[first : last + 1]
        span = span_of(run)
        written = " ".join(word.written for word in run)
        if similarity is Similarity.SAME:
            finding = earned(Reason(Code.TERM_GIVEN, expected=self.text), span)
        elif similarity is Similarity.MISSPELLED:
            finding = earned(Reason(Code.TERM_MISSPELLED, given=written, expected=self.text), span)
        elif similarity is Similarity.PROBABLE:
            finding = unsure(
                earned(Reason(Code.PROBABLY_MISSPELLED, given=written, expected=self.text), span)
            )
        else:
            finding = unsure(missed(Reason(Code.MAYBE_MISSPELLED, given=written, expected=self.text), span))
        return TermMatch(first, last, span, finding, is_shortened, similarity)


def _is_genotype(text: str) -> bool:
    return bool(re.fullmatch(r"(?:([a-z])\1){1,3}", text.lower()))


def terms_of(vocabulary: Vocabulary, wordings: tuple[str, ...], question: str) -> list[Term]:
    terms = []
    for wording in wordings:
        for form in phrasing.forms(wording):
            if words(form):
                terms.append(Term(vocabulary, form, question))
    return terms


def matches_of(terms: list[Term], answer: list[AnswerWord]) -> list[tuple[Term, TermMatch]]:
    """The best first. Of equals, the longest."""

    def rank(pair: tuple[Term, TermMatch]) -> tuple[tuple[int, bool], int]:
        _, match = pair
        return merit(match.finding), match.last - match.first

    pairs = []
    for term in terms:
        pairs += [(term, match) for match in term.matches(answer)]
    return sorted(pairs, key=rank, reverse=True)

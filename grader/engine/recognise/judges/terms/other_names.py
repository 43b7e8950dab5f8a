"""Finding a term under another name: a synonym, its initials or its chemical formula."""

from typing import Any

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.chemistry.formulas import read_species
from grader.engine.recognise.judges.chemistry.names import is_formula_of, may_be_formula_of
from grader.engine.recognise.judges.exact import earned, unsure
from grader.engine.recognise.judges.terms.kinship import Kinship
from grader.engine.recognise.judges.terms.match import TermMatch
from grader.engine.recognise.judges.terms.similarity import Vocabulary
from grader.engine.recognise.judges.terms.words import AnswerWord, span_of, words

LONGEST_SYNONYM = 4  # Words.
EVERYDAY = 30  # Uses of a sense in the lexicon's sample of English.
_CONCRETE = ("noun.substance", "noun.body", "noun.animal", "noun.plant", "noun.artifact", "noun.food")


class OtherNames:
    def __init__(self, vocabulary: Vocabulary, text: str, term_words: list[str], question: str) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.words = term_words
        self.senses = vocabulary.senses(term_words)
        self.question = f" {' '.join(word.text for word in words(question))} "

    def matches(self, answer: list[AnswerWord], start: int) -> list[TermMatch | None]:
        find_synonym = self._synonym if self.vocabulary.has_dictionary else self._same_in_english
        return [find_synonym(answer, start), self._initials(answer, start), self._formula(answer, start)]

    def _synonym(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        if not self.senses:
            return None
        for last in reversed(range(start, min(start + LONGEST_SYNONYM, len(answer)))):
            run = answer[start : last + 1]
            if run[0].is_filler or run[-1].is_filler or (len(run[0].text) == 1 and len(answer) > 1):
                continue
            phrase = [word.text for word in run]
            if f" {' '.join(phrase)} " in self.question:
                continue  # The question's own word for it cannot be the answer.
            shared = self.vocabulary.shared_senses(phrase, self.words)
            span = span_of(run)
            written = " ".join(word.written for word in run)
            if shared:
                finding = earned(Reason(Code.OTHER_NAME, given=written, expected=self.text), span)
                is_plain = self._is_plain_synonym(phrase, shared[0])
                return TermMatch(
                    start, last, span, finding if is_plain else unsure(finding), len(run) < len(self.words)
                )
            if len(run) == len(self.words) == 1 and self._is_derived(phrase[0]):
                finding = earned(Reason(Code.OTHER_FORM, given=written, expected=self.text), span)
                is_verb = any(sense.pos() == "v" for sense in self.vocabulary.senses(phrase))
                is_plain = is_verb and self.words[0].endswith("ion")
                return TermMatch(start, last, span, finding if is_plain else unsure(finding))
        return None

    def _same_in_english(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        """Never for sure, since English may have one word for two things."""
        for last in reversed(range(start, min(start + LONGEST_SYNONYM, len(answer)))):
            run = answer[start : last + 1]
            phrase = [word.text for word in run]
            if run[0].is_filler or run[-1].is_filler or f" {' '.join(phrase)} " in self.question:
                continue
            if self.vocabulary.kinship(phrase, self.words) is Kinship.SAME:
                written = " ".join(word.written for word in run)
                reason = Reason(Code.OTHER_NAME, given=written, expected=self.text)
                return TermMatch(start, last, span_of(run), unsure(earned(reason, span_of(run))))
        return None

    def _initials(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        word = answer[start]
        initials = "".join(term_word[0] for term_word in self.words if term_word != "of")
        is_initials = word.text in (initials, initials.replace("1", "i").replace("2", "ii"))
        is_initials = (is_initials and len(initials) > 1) or self._abbreviates_compound(word.text)
        if not is_initials or word.is_filler or f" {word.text} " in self.question:
            return None
        finding = earned(Reason(Code.MAYBE_INITIALS, given=word.written, expected=self.text), word.span)
        return TermMatch(start, start, word.span, unsure(finding))

    def _abbreviates_compound(self, letters: str) -> bool:
        """As IR does "infrared"."""
        term = self.words[0]
        if len(self.words) > 1 or len(letters) != 2 or letters[0] != term[0]:
            return False
        for cut in range(4, len(term) - 2):
            if (
                term[cut] == letters[1]
                and self.vocabulary.knows(term[:cut])
                and self.vocabulary.knows(term[cut:])
            ):
                return True
        return False

    def _formula(self, answer: list[AnswerWord], start: int) -> TermMatch | None:
        word = answer[start]
        species = read_species(word.written)
        # "He" is a symbol, and no pronoun, unless a sentence goes on from it.
        following = [other for other in answer[start + 1 : start + 2] if other.span[0] == word.span[1] + 1]
        starts_sentence = any(other.written.islower() and other.text != "and" for other in following)
        if not species or (word.is_filler and (starts_sentence or len(word.text) == 1)):
            return None
        name = self.vocabulary.english_name(self.words) or " ".join(self.words)
        finding = earned(Reason(Code.FORMULA_OF_TERM, given=word.written, expected=self.text), word.span)
        if is_formula_of(species, name):
            return TermMatch(start, start, word.span, finding)
        if may_be_formula_of(species, name) and not any(_has_formula(sense) for sense in self.senses):
            finding = earned(
                Reason(Code.MAYBE_FORMULA_OF_TERM, given=word.written, expected=self.text), word.span
            )
            return TermMatch(start, start, word.span, unsure(finding))
        return None

    def _is_plain_synonym(self, phrase: list[str], sense: Any) -> bool:
        """A subject often tells two everyday words apart, as physics does speed and velocity."""
        is_abstract = sense.lexname() not in _CONCRETE and not sense.instance_hypernyms()
        if is_abstract and self.vocabulary.lexicon.counts["n"].get(sense.offset(), 0) >= EVERYDAY:
            return False
        phrase_senses = self.vocabulary.senses(phrase)
        if set(phrase) < set(self.words):
            return bool(sense.instance_hypernyms())  # "The Pacific", but not "acid" for "amino acid".
        is_main_sense = (sense == self.senses[0] and len(phrase_senses) <= 3) or len(phrase_senses) == 1
        return is_main_sense and (sense == phrase_senses[0] or len(self.senses) == 1)

    def _is_derived(self, word: str) -> bool:
        wanted = self.words[0]
        if word[:4] != wanted[:4]:
            return False
        if any(self.vocabulary.lexicon.derived(stem, wanted) for stem in self.vocabulary.stems(word)):
            return True
        # The lexicon does not link every adjective to its noun: judicial and judiciary.
        is_adjective = all(sense.pos() in "as" for sense in self.senses)
        is_noun = any(sense.pos() == "n" for sense in self.vocabulary.senses([word])[:1])
        return is_adjective and is_noun and len(wanted) > 7 and word.startswith(wanted[:-2])


def _has_formula(sense: Any) -> bool:
    return any(read_species(name) for name in sense.lemma_names())

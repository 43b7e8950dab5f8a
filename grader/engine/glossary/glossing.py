"""Glossing a question, its scheme and its answers."""

import re
from functools import cache, lru_cache

from grader.engine.glossary import values
from grader.engine.glossary.glossed import Glossed
from grader.engine.glossary.notation import notation_rules
from grader.engine.glossary.rules import Rule, find_glosses, from_table
from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES, WordLists, word_lists
from grader.engine.recognise.judges.lessons import is_lesson
from grader.engine.recognise.judges.phrasing import asks


class Glossary:
    """For one question, whose wording decides what some words mean."""

    def __init__(self, language: str, question: str) -> None:
        self.language = language
        self.lists = word_lists(language)
        asked = _question_rules(self.lists)
        self._rules = values.value_rules(self.lists)
        self.question = question  # A language lesson is recognised by its own words.
        if not is_lesson(question):
            self.question = Glossed(question, find_glosses(question, [*asked, *self._rules])).text
        if not asks(self.question, r"\bratio\b"):
            self._rules = [*self._rules, *values.division_rules()]
        if asks(self.question, r"\btrue\b"):
            self._rules = [*self._rules, *values.truth_letter_rules(self.lists)]
        if asks(self.question, r"\bwhat century\b"):
            self._rules = [*values.bare_century_rules(self.lists), *self._rules]

    def scheme(self, text: str) -> Glossed:
        rules = notation_rules(self.lists)
        if not is_lesson(self.question):  # In a translation, every word is content.
            rules = [*rules, *self._rules]
        return Glossed(text, find_glosses(text, rules))

    def wording(self, text: str) -> Glossed:
        """One of a point's, which may end in "or equivalent", or be for "balancing"."""
        return Glossed(text, find_glosses(text, [*_wording_rules(self.lists), *self._rules]))

    def answer(self, text: str) -> Glossed:
        return Glossed(text, find_glosses(text, self._rules))


@lru_cache(maxsize=256)
def glossary_for(language: str, question: str) -> Glossary | None:
    """None for English, and for a language that has no file of words."""
    return Glossary(language, question) if language in GLOSSED_LANGUAGES else None


def likely_language(text: str, english_words: frozenset[str]) -> str:
    """A rough guess from its commonest words, for a page, which loads no language library. Empty for none."""
    words = set(re.findall(r"[^\W\d]+", text.lower()))
    counts = {"": len([word for word in words & english_words if len(word) > 2])}
    for language in sorted(GLOSSED_LANGUAGES):
        counts[language] = len(words.intersection(word_lists(language).common.split()))
    return max(counts, key=lambda language: counts[language])


@cache
def _question_rules(lists: WordLists) -> list[Rule]:
    return from_table(lists.question)


@cache
def _wording_rules(lists: WordLists) -> list[Rule]:
    read_by_judges = ("or equivalent", "tolerance", "balancing", "state symbols", "formulae")
    return from_table({english: lists.scheme[english] for english in read_by_judges})

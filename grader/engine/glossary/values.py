"""The rules for any text: numbers, units, dates, and the small words around an answer."""

import re
from collections.abc import Iterator
from functools import cache, partial

from grader.engine.glossary.glossed import Gloss
from grader.engine.glossary.numerals import Numerals, ordinal
from grader.engine.glossary.rules import WORD_END, Rule, compiled, from_table, replacing, whole
from grader.engine.glossary.word_lists import WordLists
from grader.engine.recognise.judges.dates.parser import MONTHS

# 1.250 and 1,250 are each other's value here and in English.
THREE_DECIMALS = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![.,]?\d)")
# "(3,4)" may be a pair, and the judge of numbers reads a decimal comma where it is not.
_DECIMAL_COMMA = r"(?<![\d.,])(?!(?<=\()\d+,\d+\))(\d+),(\d+)(?![.,]?\d)"
_WITH_EXPONENT = r"(?<![\d.,])(\d),(\d+e[-+−]?\d+)"
_DECIMAL_APOSTROPHE = r"(?<![\d.,°º'])(\d+)'(\d\d?)(?![\d'\"])"  # As Spain writes 12'50 €.
_ROMAN = r"(?-i:[IVX]{1,6}|[ivx]{2,6})"
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10}


def with_other_mark(number: re.Match[str]) -> str:
    return number[1] + ("," if number[2] == "." else ".") + number[3]


@cache
def value_rules(lists: WordLists) -> list[Rule]:
    numerals = Numerals(lists)
    return [
        *_date_rules(lists, numerals),
        *_unit_rules(lists),
        *_scale_rules(lists),
        replacing(_WITH_EXPONENT, r"\1.\2"),
        replacing(THREE_DECIMALS.pattern, with_other_mark),
        replacing(_DECIMAL_COMMA, r"\1.\2"),
        replacing(_DECIMAL_APOSTROPHE, r"\1.\2"),
        replacing(r"(?<!\d)(\d\d?)\.?ª", lambda match: ordinal(int(match[1]))),
        *from_table(lists.words),
        partial(_numerals_but_articles, numerals, compiled(_article(lists))),
        *_joint_rules(lists),
        replacing(_article(lists), "a"),
        *_before_a_word(lists),
        replacing(rf"(?<=\w ){whole(lists.values['to'])}(?= \d)", "to"),
    ]


def _joint_rules(lists: WordLists) -> list[Rule]:
    """A lone "y" or "e" is a conjunction only between two words or numbers."""
    rules = []
    for english in ("and", "or"):
        rules.append(replacing(rf"(?<=[^\s=+*/×^-] )(?:{lists.values[english]})(?= [^\s=+*/×^<>])", english))
    return rules


@cache
def truth_letter_rules(lists: WordLists) -> list[Rule]:
    """Only where the question is "true or false" does a V mean true."""
    return [replacing(rf"(?<![\w'])(?:{lists.values['true_letter']})(?![\w'])", "true")]


@cache
def bare_century_rules(lists: WordLists) -> list[Rule]:
    """Only where the question asks for a century is a lone XV one."""
    pattern = rf"(?<!\w)(?P<words>(?P<number>{_ROMAN}|\d\d?)(?:{lists.values['ordinal']})?)\.?\s*\Z"
    return [replacing(rf"\A\s*(?:[^\W\d]{{1,3}} )?{pattern}", _century)]


@cache
def division_rules() -> list[Rule]:
    """Unless the question is about a ratio, "45 : 1,5" divides. "Niveau 2 : 3 points" does not."""
    return [
        replacing(r"(?<=\d ):(?= \d[\d.,]* ?=)|(?<=\d):(?=\d[\d.,]* ?=(?![^\n]*:))", "÷"),
        replacing(r"(?<![\d.,])(?<![^\W\d]{2} )\d[\d.,]* (?P<words>:) \d", "÷"),
    ]


def _date_rules(lists: WordLists, numerals: Numerals) -> list[Rule]:
    words = lists.values
    any_month = "|".join(lists.months)
    number = rf"(?P<number>{_ROMAN}|\d\d?)(?:{words['ordinal']})?"

    rules: list[Rule] = [
        replacing(rf"(?<![^\W\d])(?:{words['bc']}){WORD_END}", "BC"),
        replacing(rf"(?<![^\W\d])(?:{words['ad']}){WORD_END}", "AD"),
        replacing(whole(rf"{number} ?(?:{words['century']})"), _century),
        replacing(whole(rf"(?:{words['century']}) {number}"), _century),
        partial(_centuries_in_words, numerals, compiled(whole(words["century"]) + " ")),
        replacing(whole(words["century"]), "century"),
        replacing(rf"{whole(words['in_the_year'])}(?= \d{{3}})", "in"),
        replacing(rf"(?<!\d)(\d\d?)(?:{words['ordinal']})(?= (?:de )?{whole(any_month)})", r"\1th"),
    ]
    for month, names in zip(MONTHS, lists.months, strict=True):
        rules.append(replacing(whole(names), month))
    return rules


def _century(match: re.Match[str]) -> str:
    written = match["number"].lower()
    if written.isdigit():
        return f"{written}th century"
    values = [_ROMAN_VALUES[letter] for letter in written]
    total = 0
    for value, following in zip(values, [*values[1:], 0], strict=True):
        total += -value if value < following else value
    return f"{total}th century"


def _centuries_in_words(numerals: Numerals, century: re.Pattern[str], text: str) -> Iterator[list[Gloss]]:
    """As in "siglo quince", where the number comes last."""
    for word in century.finditer(text):
        for numeral in numerals.find(text[word.end() : word.end() + 30])[:1]:
            if numeral.span[0] == 0:
                yield [Gloss((word.start(), word.end() + numeral.span[1]), f"{numeral.value}th century")]


def _any_unit(lists: WordLists) -> str:
    return rf"(?:{'|'.join(lists.prefixes.values())})?(?:{'|'.join(lists.units.values())}){WORD_END}"


def _unit_rules(lists: WordLists) -> list[Rule]:
    words = lists.values
    unit = rf"(?:{_any_unit(lists)}|(?-i:[kcdm]?[mgl]|s|h|min)\b)"
    rules = [
        replacing(rf"(?<![^\W\d])(?:{words['percent']}){WORD_END}", "percent"),
        replacing(rf"(?<=[^\W\d]) (?:{words['per']}) (?={unit})", " per "),
        replacing(rf"(?<![^\W\d]){unit} (?P<words>{words['squared']}){WORD_END}", "squared"),
        replacing(rf"(?<![^\W\d]){unit} (?P<words>{words['cubed']}){WORD_END}", "cubed"),
    ]
    hours = rf"(?<![^\W\d])(?:h|{lists.units['hours']})"
    rules.append(
        replacing(
            rf"(?<=\d) ?{hours} ?(?P<words>(?P<minutes>[0-5]\d))(?= ?(?:$|[.,;)](?!\d)))", r"\g<minutes> min"
        )
    )
    if "and a half" in lists.words:
        rules.append(replacing(rf"{hours} (?P<words>{lists.words['and a half']})(?!\w)", "30 minutes"))
    prefixes = [(english, compiled(written)) for english, written in lists.prefixes.items()]
    any_prefix = "|".join(lists.prefixes.values())
    for english, names in lists.units.items():
        pattern = rf"(?<![^\W\d])(?P<prefix>(?:{any_prefix}){{0,2}})(?:{names}){WORD_END}"
        rules.append(replacing(pattern, partial(_unit_name, prefixes, english)))
    return rules


def _unit_name(prefixes: list[tuple[str, re.Pattern[str]]], unit: str, match: re.Match[str]) -> str:
    in_order = []
    for english, pattern in prefixes:
        if prefix := pattern.search(match["prefix"]):
            in_order.append((prefix.start(), english))
    return "".join(english for _, english in sorted(in_order)) + unit


def _scale_rules(lists: WordLists) -> list[Rule]:
    """After a figure, as in "2,5 Mio."."""
    rules = []
    for english in ("trillion", "billion", "million", "thousand"):
        rules.append(replacing(rf"(?<=\d) ?(?:{lists.values[english]}){WORD_END}", f" {english}"))
    return rules


def _article(lists: WordLists) -> str:
    """In "una hora" it counts, and in "una célula" it does not."""
    return rf"{whole(lists.values['a'])}(?= ?(?!{_any_unit(lists)}|(?:{lists.values['or']}) )[^\W\d]{{2}})"


def _numerals_but_articles(numerals: Numerals, article: re.Pattern[str], text: str) -> Iterator[list[Gloss]]:
    for glosses in numerals(text):
        if glosses[0].english != "1" or not article.match(text, glosses[0].span[0]):
            yield glosses


def _before_a_word(lists: WordLists) -> list[Rule]:
    joint = f"{lists.values['and']}|{lists.values['or']}"
    rules = []
    for english, words in lists.before_a_word.items():
        rules.append(replacing(rf"{whole(words)}(?= ?(?!(?:{joint}) )[\w\"«])", english))
    return rules

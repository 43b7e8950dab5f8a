"""Statements and their alternatives in a language that the parser cannot read.

They go by punctuation, by the conjunctions that glossing has put into English, and by other small words.
"""

import re
from itertools import pairwise

from grader.engine.decompose.paragraphs import ASIDE, BRACKETED, SPARE_POINTS, Statement
from grader.engine.decompose.schemes.vocabulary import GRAMMAR, plain_words, stems
from grader.engine.decompose.small_words import SmallWords, small_words
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

# A full stop after a figure or a lone letter is an ordinal's or an abbreviation's: "der 2. Weltkrieg".
_FULL_STOP = r"(?<!\betc)(?<!\b\w)(?<!\b\d\d)[.!?]\)?(?=\s)|[。！？]"
_SENTENCE = re.compile(rf"\S.*?(?:{_FULL_STOP}|(?=\n\s*\n)|:(?= *\n)|\Z)", re.S)
_AND = r"and(?: then| so)?,?"
_CONJUNCTION = rf"(?:{_AND}|but|so that|so|while|because)"
_LONGEST_LEAD = 2  # Words before a comma that only set the scene: "En été, …".


def split_unparsed(text: str, marks: int, language: str) -> list[Statement]:
    """About as many as there are marks. Each is a stretch of the text."""
    sentences = _without_asides(text, marks)
    parts = [[span] for span in sentences]
    while len(parts) > marks + SPARE_POINTS:
        lengths = [second[-1][1] - first[0][0] for first, second in pairwise(parts)]
        position = lengths.index(min(lengths))
        parts[position] += parts.pop(position + 1)
    while len(parts) < marks and (finer := _split_one(text, sentences, small_words(language))):
        sentences = finer
        parts = [[span] for span in sentences]

    statements = []
    for spans in parts:
        wordings = [_wording(text[start:end]) for start, end in spans]
        statements.append(Statement(tuple(dict.fromkeys(wordings)), (spans[0][0], spans[-1][1])))
    return statements


def has_verb(text: str, language: str) -> bool:
    """Whether glossed words seem to be a clause, and so no term: "je freine", "controllo i freni"."""
    words = small_words(language)
    for item in re.split(r", | and | or ", re.sub(r" ?\([^()]*\)", "", text)):
        if re.match(rf"{words.pronoun} ?\w", item, re.I) and not item.istitle():
            return True
        if language == "de":  # Its nouns have capitals, and end a term.
            is_clause = re.search(r"\b[A-ZÄÖÜ]\w+ .*\b[a-zäöü]{3,}\.?$|^[a-zäöü]{4,} (?:the|a) ", item)
        else:
            has_object = rf"(?<!\S)(?!{words.preposition}|(?:of|in|on|with) )\w{{4,}} (?:the|a) [a-zà-ÿ]"
            is_clause = re.search(has_object, item)
        if is_clause:
            return True
    return False


def _wording(words: str) -> str:
    shorter = BRACKETED.sub("", words)
    return " ".join((shorter if has_letter_or_digit(shorter) else words).split())


def _without_asides(text: str, marks: int) -> list[Span]:
    sentences: list[Span] = []
    for match in _SENTENCE.finditer(text):
        is_aside = sentences and (ASIDE.search(match[0]) or BRACKETED.fullmatch(match[0]))
        if has_letter_or_digit(match[0]) and not is_aside and not match[0].endswith(":"):
            sentences.append(match.span())
    if len(sentences) > max(marks, 3):  # Writers end on a remark, which is tied to the rest by few words.
        start, end = sentences[-1]
        shared = stems(text[start:end]) & stems(text[:start])
        if len([stem for stem in shared if len(stem) > 4]) < 2:
            sentences.pop()
    return sentences or [(0, len(text))]


def _joints(words: SmallWords) -> list[tuple[str, int]]:
    """The surest place first, each with the fewest telling words that it must leave on either side."""
    goes_on = rf"(?:that|which|the|if|e\.g|i\.e|or)\b|{words.dependent}"
    if words.language != "de":  # Only there may an article after a comma be a relative pronoun.
        goes_on = goes_on.replace("the|", "")
    return [
        (rf"; (?:{_CONJUNCTION} )?|, {_CONJUNCTION} |[；]", 1),
        (r" (?:because|so that|but|and then|and so|while) ", 2),
        (rf"(?<! and), (?!{goes_on})|[，、]", 1),
        (rf" {_AND} ", 2),
        (r", (?:(?:which|that) )?|: ", 2),
        (rf" {_AND} ", 1),
        (rf" (?={words.dependent})", 2),
    ]


def _split_one(text: str, spans: list[Span], words: SmallWords) -> list[Span]:
    """With the longest that has a joint cut there. Empty if none has."""
    for joint, fewest in _joints(words):
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            cuts = list(re.compile(joint).finditer(text, start, end))
            # The last "and" closes a list, where an earlier one is within an item.
            place = end if joint == f" {_AND} " else (start + end) / 2
            for cut in sorted(cuts, key=lambda cut: abs(cut.start() - place)):
                halves = [(start, cut.start()), (cut.end(), end)]
                left, right = (text[first:last] for first, last in halves)
                if min(_telling(left), _telling(right)) >= fewest and not _needs_more(
                    left, cut[0], right, words
                ):
                    return sorted([span for span in spans if span != (start, end)] + halves)
    return []


def _telling(text: str) -> int:
    return len([word for word in plain_words(text) if word not in GRAMMAR])


def _needs_more(left: str, joint: str, right: str, words: SmallWords) -> bool:
    """Whether the words before a joint are no idea without those after it."""
    if left.count("(") > left.count(")"):
        return True
    if joint == " and ":
        return bool(re.search(r"\b(?:between|entre|zwischen|tussen|[tf]ra)(?: \S+){1,3}$", left))
    if joint != ", ":
        return False
    is_condition = "," not in left and re.match(rf"if\b|because\b|{words.dependent}", left, re.I)
    is_lead = (
        re.match(rf"(?:in|on|then|so)\b|{words.preposition}", left, re.I) and _telling(left) <= _LONGEST_LEAD
    )
    is_listed = ", " in right or " and " in right
    if " " not in left and not is_listed:
        return True  # "Además, …"
    is_adjective = words.language in ("de", "nl") and re.search(r"\ba [a-zäöü]+e[mnrs]?$", left)
    return bool(is_adjective or ((is_condition or is_lead) and not (is_listed and _telling(left) < 5)))

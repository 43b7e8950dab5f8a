"""Finding where directives to the marker start and end among the words of an answer."""

import re

from grader.engine.decompose.schemes import guidance, instructions
from grader.engine.decompose.schemes.awards import AWARD_STARTS
from grader.engine.decompose.schemes.marker_notes import TO_THE_MARKER
from grader.engine.decompose.schemes.vocabulary import is_about_form
from grader.engine.text.spans import Span

# An aside, which may have brackets of its own. In "2 x (1+1)" there is none.
BRACKETS = re.compile(
    r"(?<![^\s.,])(?<!\b[x×] )[(\[]((?:[^()\[\]]|\([^()]{0,60}\)){2,300})[)\]](?! ?[x×] ?\d)"
)
_ABBREVIATIONS = (r"e\.g", r"i\.e", "eg", "max", "ref", "approx", "Rs", "EE", r"(?<!\d )[ARI]")
_ORDINALS = (r"(?:am|im|on) \d", r"(?:am|im|on) \d\d", r"the \d", r"the \d\d")  # German: "am 5. Tag"
_NOT_AN_ABBREVIATION = "".join(rf"(?<!\b{short})" for short in _ABBREVIATIONS + _ORDINALS)
_SENTENCE_END = rf"{_NOT_AN_ABBREVIATION}[.!?]\s+(?![=(] ?\d ?mark)"
_DIRECTIVE = rf"{guidance.STARTS.pattern}|{AWARD_STARTS}|{instructions.STARTS}|{TO_THE_MARKER.pattern}"
STARTS = re.compile(_DIRECTIVE, re.I)
_PAUSE = r"(?:,|\.\.|\s[-–—]|(?<!\s)\s\s|\s(?:and|plus|\+)(?= (?:\d|one|a further) ))\s+"
_BEFORE_A_DIRECTIVE = (
    _SENTENCE_END,
    rf"{_PAUSE}(?={guidance.STARTS.pattern}|{AWARD_STARTS})",  # 12, allow 13
    rf"(?:\.\.|\s[-–—])\s+(?={instructions.STARTS})",  # a / b / c - any 2
    rf",\s+(?=dep\w* on |{instructions.MARK_EACH})",
    r"\s(?=or any other\b)",
    rf"(?<!not)(?<!n't)(?<!also)(?<!NB)(?<![:\s])\s+(?={guidance.ANYWHERE})",  # red do not accept pink
)
_NEXT_DIRECTIVE = re.compile("|".join(_BEFORE_A_DIRECTIVE), re.I)


def apart(words: str) -> list[Span]:
    """A directive is a clause of its own. Sentences of plain content stay together."""
    starts = [len(words) - len(words.lstrip(" .,"))]
    starts += [match.end() for match in _NEXT_DIRECTIVE.finditer(words, starts[0])]
    spans: list[Span] = []
    was_content = False
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        sentence = words[start:end]
        is_content = not is_directive(sentence)
        if is_content and was_content:
            start = spans.pop()[0]
        without_joiner = re.sub(r" (?:and|plus|[-–—+]) $", "", sentence)
        spans.append((start, end - len(sentence) + len(without_joiner)))
        was_content = is_content
    return spans


def is_directive(sentence: str) -> bool:
    words = sentence.strip(" .")
    if STARTS.match(sentence) or TO_THE_MARKER.search(sentence) or words.endswith(":"):
        return True
    if is_about_form(words):
        return True
    return bool(guidance.read_guidance(words, in_brackets=False, after_semicolon=False))


def in_brackets(aside: str) -> list[Span]:
    """The parts of what stands in brackets, if it speaks to the marker."""
    if _is_aside(aside.split(";")[0]):
        return [part.span() for part in re.finditer(r"(?:(?!, not )[^;])+", aside)]
    parts = list(re.finditer(r"[^,;]+", aside))
    return [part.span() for part in parts] if all(_is_aside(part[0]) for part in parts) else []


def _is_aside(words: str) -> bool:
    words = words.strip()
    if guidance.read_guidance(words, in_brackets=True, after_semicolon=False) or is_about_form(words):
        return True
    return bool(instructions.read_instruction(words) or re.match(AWARD_STARTS, words, re.I))

"""Parting an exact answer from what the teacher wrote beside it: "46 - no working needed"."""

import re
from dataclasses import replace

from grader.engine.decompose.schemes.clauses import Clause
from grader.engine.decompose.schemes.marker_notes import TO_THE_MARKER
from grader.engine.decompose.schemes.vocabulary import is_annotation
from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.kinds import LONGEST_EXACT, kind_of
from grader.engine.recognise.judges.options import options
from grader.engine.rubric import Kind

MOST_CUTS = 12
_IN_WORDS = (Kind.PROSE, Kind.TERM, Kind.LIST, Kind.VERBATIM)
_IN_SYMBOLS = (Kind.CHEMISTRY, Kind.ALGEBRA, Kind.DATE)
_PAUSE = re.compile(r"(?: [-–—]|[,.]) (?=[^\W\d]{2})| (?=[(\[][^\W\d]{2}|\(\d[^()]*[a-z]{2} [a-z]{2})")
# "A correct example" asks for an example, where "A correct" and "A cao" give an option.
_STARTS_WITH_THE_ARTICLE = re.compile(r"a (?!(?:is|or|and|only|do|not|no|accept|allow|ignore)\b)\w+ \w", re.I)
_SPACE = re.compile(r" (?=[^\W\d]{2})(?!marks?\b)")
_GIVES_REASON = re.compile(r"(?:because|since|as|from|by|i\.e)\b", re.I)
# "The speed is 12 m/s", "a profit of £40"
_NAMES_THE_VALUE = re.compile(
    r"(?:(?!not\b|no\b)[^\W\d]+ ){1,7}?(?:is|are|was|were|be|of|equals) (?=(?:about )?\W{0,2}\d)", re.I
)
_WORKING = re.compile(r".*=\)? ?")  # "pH = -log 0.02 = 1.7"


def split(clause: Clause, question: str) -> tuple[Clause, Clause | None]:
    """The answer, and its annotation if it has one that may bear on the marks."""
    text = clause.text
    if len(text) > LONGEST_EXACT:
        return clause, None
    pauses = _cuts(_PAUSE, text)
    spaces = _cuts(_SPACE, text)
    for cut in pauses:
        if is_annotation(text[cut.end() :]) and kind_of(text[: cut.start()], question) is not Kind.PROSE:
            return clause.before(cut.start()), _annotation(clause, cut)
    if kind_of(text, question) not in _IN_WORDS:
        return clause, None
    if pauses and _has_fixed_choices(question):
        key = clause.before(pauses[0].start())  # What follows the key only says why it is right.
        key.text = key.text.removesuffix(" is correct")
        if kind_of(key.text, question) is Kind.CHOICE and not TO_THE_MARKER.search(text):
            return key, None
    for cut in spaces:
        if cut.start() == 1 and _STARTS_WITH_THE_ARTICLE.match(text):
            continue
        if is_annotation(text[cut.end() :]) and kind_of(text[: cut.start()], question) not in _IN_WORDS:
            return clause.before(cut.start()), _annotation(clause, cut)
    if question_cues.asks_only_for_value(question):
        return _value_among_words(clause, pauses + spaces, question)
    if pauses:
        cut = pauses[0]
        is_formula = kind_of(text[: cut.start()], question) in _IN_SYMBOLS
        if is_formula and cut[0].startswith(" ") and not question_cues.asks_for_explanation(question):
            return clause.before(cut.start()), _annotation(clause, cut)
    return clause, None


def _has_fixed_choices(question: str) -> bool:
    if question_cues.asks_for_explanation(question) or re.search(r"\bcorrect (?:it|the)\b", question, re.I):
        return False
    return bool(options(question) or re.search(r"\btrue ?(?:or|/) ?false\b", question, re.I))


def _cuts(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Outside brackets."""
    cuts = []
    for cut in pattern.finditer(text):
        before = text[: cut.start()]
        if before.count("(") <= before.count(")"):
            cuts.append(cut)
    return cuts[:MOST_CUTS]


def _value_among_words(
    clause: Clause, cuts: list[re.Match[str]], question: str
) -> tuple[Clause, Clause | None]:
    """The network cannot compare numbers, so a value is taken out of whatever words surround it."""
    named = _NAMES_THE_VALUE.match(clause.text) or _WORKING.match(clause.text)
    if named and kind_of(clause.text[named.end() :], question) is Kind.NUMBER:
        return clause.after(named.end()), None
    for cut in sorted(cuts, key=lambda cut: -cut.start()):
        annotation = _annotation(clause, cut)
        gives_reason = _GIVES_REASON.match(annotation.text)
        is_set_apart = cut.re is _PAUSE or gives_reason
        if is_set_apart and kind_of(clause.text[: cut.start()], question) not in _IN_WORDS:
            return clause.before(cut.start()), None if gives_reason else annotation
    return clause, None


def _annotation(clause: Clause, cut: re.Match[str]) -> Clause:
    rest = clause.after(cut.end())
    text = rest.text.strip("()[]") if rest.text.startswith(("(", "[")) else rest.text
    return replace(rest, text=text, marks=None, code="", in_brackets=True)

"""Bringing a scheme's rarer notations to its usual ones."""

import re
from decimal import Decimal
from itertools import pairwise

from grader.engine.decompose.schemes.line_codes import with_codes_spelled_out
from grader.engine.decompose.schemes.marks import FIGURE
from grader.engine.decompose.schemes.rewriting import Rewritten

_EMPHASIS = re.compile(r"(?<![\w)*])(\*\*|__|[*_`])(?P<kept>[^\s*_`](?:[^*_`\n]{0,300}[^\s*_`])?)\1(?![\w(])")
_LONG_GAP = re.compile(r"(?<=  ) +")
_CODED = r"(?:[MAB]|SC)\d for "
_CRITERION = r"identification|explanation|application|analysis|evaluation|knowledge|example|evidence"
_TITLE = r"\b(?<![^\W\d] )(?!level|band|merit|achiev|excellence|not )[a-z]{3,20}(?: [a-z]{2,20})?"
_STEP = r"(?:substitut|evaluat|rearrang|conver[st]|calculat)[a-z ]{1,30}"
_ONLY_FIGURES = r"(?!.*[a-z]{4})(?=.*[\d=])"
_VIEW = r"(?:an? )?(?:(?:clear|overall|valid) )?(?:judge?ment|opinion|view|conclusion)"
# With no stop or figure after it, ANS is a nervous system.
_ANSWER_LABEL = (
    r"(?:(?:ans|soln?|answer(?=\.| ?:-))(?:\.? ?:(?:-(?!\d))?|\.(?: ?[-–—=] )?|\))|ans(?= (?:[-£$€₹]?\d|Rs)))"
)
_WRONG = r"(?:wrong|incorrect|not correct)"
_IF_WRONG = (
    rf"(?:(?:if|where|when) (?:(?:the |their )?(?:final )?answer (?:is )?)?{_WRONG}"
    rf"|(?:for|if|with) (?:an? )?{_WRONG} (?:final )?answer)"
)
_AWARD_IN_BRACKETS = re.compile(rf"\((?P<kept>(?:or )?{_CODED}.{{1,200}})\)\.?$", re.M)
# Each pattern, and what it becomes.
_NOTATIONS = (
    (r"^#{1,4} ", ""),
    (r"\A(?:Q|Question )\d+[a-z]?[.:)]? ", ""),
    (rf"^ *{_ANSWER_LABEL} *(?=\S)", "Answer: "),
    (rf"\b{_IF_WRONG}[,:]? (?:then )?(?:(?:award|give|allow) )?([1-4]) marks? for ", r"\nM\1 for "),
    (rf"\b{_IF_WRONG}[,:]? (?:then )?(?:(?:award|give|allow) )?(?:one|a) mark for ", r"\nM1 for "),
    (r"^ *\+(\d) (?:says |for )?(?=[^\W\d])", r"\1 marks for "),  # +1 says …
    (r"^ *• ?[¹²³⁴⁵⁶]", "•"),
    (r"^ *(?:[-*] )?\[[ x]\] ", "• "),
    # With nothing under it, a root sign is a tick.
    (r"√(?= \(\d\)$)|√(?![\w(\[{]| \(?\d| \(?\w\b)", "✓"),
    # Speed (1 mark): it is faster
    (rf"{_TITLE} \(([1-6])(?: marks?| points?| pts?)?\): (?=\w)", r"\1 marks for "),
    (r"^ *[✗✘❌☒✖]\ufe0f? *", "REJECT "),
    (r"(?<=\d)\.\.\.(?![.\d]| \d)", "…"),  # 2.428...
    (r" ?(?<![.…])(?:\.{4,}|…{2,}) ?(?=[(\[]?[\d½])", " - "),  # … ........ 1 mark
    (r"^ *([1-4])m(?: [-–—]|:) (?=[^\W\d]{3})", r"\1 marks: "),
    (r"^ *(?:full|partial|half|no) (?:credit|marks) \((\d)(?: \w+)?\):?", r"\1 marks:"),
    (r"^ *(?:[-•] )?step \d[:.)] (?=.)", "• "),
    (r"\A(?:criteri(?:on|a)|description), ?(?:points|marks)\n", ""),
    (r"(?<=[a-z]{3})(?: /|,)([1-6])$", r" (\1)"),  # Uses evidence /1
    (rf"^({_CRITERION}): ([1-6])$", r"\1 (\2)"),
    (r"^ *partial credit: (?=\d)", ""),
    (rf" [-–=] ?({FIGURE}) ?(?:mks?|marks?)(?=[,;] (?!1 ?m|1 for|one|max))", r" (\1)"),  # … - 1mk, …
    (r"(?<=[a-z.]) +½ *$", " (½)"),
    (r"(?<=\S) +\((?:Mark|Credit) (?:the )?first \w+ only\)", ""),
    (r"\bif (?:the )?answer (?:=|is) (.{1,50}?),? (?:award|give) (\d) marks?", r"\2 marks for \1"),
    (rf"(?:\b(?:or|if 0 scored,?|if not,?) )(?={_CODED})", "\n"),
    (r"\((= ?[-\d][^()]{0,20})\)", r"\1"),  # 5² + 9² (= 106)
    (r"(?:\b(?:allow|accept|with) (?:a )?)?\btolerance(?: of| is|:)? ?(?:±|\+/?-) ?", "allow ± "),
    (r"(?:(?<=\b[AM]\d)|(?<=\b[AM]\d\))) +N[0-6]$", ""),  # The marks for a result with no working.
    (r" (?:\.{3}|…) ?(?=\d marks?$)", " - "),
    (r"^(?!.*[a-z]{5})(.{1,60} gets [1-4])$", r"\1 marks"),
    (r"\A(key|answer): \(([1-6])\) (?=[^()\n]+\Z)", r"\1: \2) "),  # An option's number, and no tag.
    # A step's name says nothing that its figures do not: "substitution (1) 350 ÷ 500".
    (rf"^{_STEP}\((\d)\)[ \n]{_ONLY_FIGURES}(?!.*\(\d\))(.+)$", r"\2 (\1)"),
    (rf"(?<![a-z] )\b{_STEP}: {_ONLY_FIGURES}", ""),
    # Above marks for evidence, the view has one of its own.
    (rf"\A({_VIEW})(?: / |[.,;+ ]*\n|[.,;] )(?=(?:1|one) mark (?:for each|per) )", r"\1 (1)\n"),
)
_NUMBERED_TIER = re.compile(r"(?:^ *|(?<=[.!;,] ))(\d)(?: [-–—=]|:) (?=[^\W\d]{2}|a )", re.M)
_SHORT_LEVEL = re.compile(r"^L(\d) (?=[A-Z])", re.M)
# "States a position = 1", after a few words and no other equals sign.
_EQUALS_MARKS = re.compile(r"(?<=[a-z)]) = ([0-6])(?=\.?$|[,;.] )", re.M)


def without_emphasis(scheme: Rewritten) -> Rewritten:
    """Markdown's asterisks, and runs of spaces that only line things up."""
    return scheme.unwrapped(_EMPHASIS).substituted(_LONG_GAP, "")


def usual_notation(scheme: Rewritten, full_marks: Decimal | None) -> Rewritten:
    scheme = scheme.substituted(re.compile("\t"), " ").substituted(_LONG_GAP, "")
    scheme = scheme.replaced(_AWARD_IN_BRACKETS, lambda award: [("\n", award.start()), award.span("kept")])
    for pattern, template in _NOTATIONS:
        scheme = scheme.substituted(re.compile(pattern, re.M | re.I), template)
    scheme = with_codes_spelled_out(scheme, full_marks)
    # Numbers that count down are marks, where a list's count up.
    if _count_down([int(number) for number in _NUMBERED_TIER.findall(scheme.text)]):
        scheme = scheme.substituted(_NUMBERED_TIER, r"\n\1 marks: ")
    if len(_SHORT_LEVEL.findall(scheme.text)) > 1:
        scheme = scheme.substituted(_SHORT_LEVEL, r"Level \1: ")
    if _has_marks_after_equals(scheme.text, full_marks):
        scheme = scheme.substituted(_EQUALS_MARKS, r" = \1 marks\n")
    return scheme


def _count_down(numbers: list[int]) -> bool:
    return len(numbers) > 1 and all(high > low for high, low in pairwise(numbers))


def _has_marks_after_equals(text: str, full_marks: Decimal | None) -> bool:
    """As against values, as in "protons = 3": they follow whole phrases, and come to the question's marks."""
    amounts = []
    lengths = []  # Of the phrase before each amount, in words.
    start = 0
    for match in _EQUALS_MARKS.finditer(text):
        phrase = text[start : match.start()].split("\n")[-1]
        amounts.append(int(match[1]))
        lengths.append(len(phrase.split()))
        start = match.end()
    if len(amounts) < 2 or min(lengths) < 2 or max(lengths) < 4 or "number of" in text.lower():
        return False
    if _count_down(amounts):
        return amounts[0] == full_marks
    return sum(amounts) == full_marks or set(amounts) == {1}

"""Parting an answer from the words that introduce it: "states that …", "any metal, e.g. …"."""

import re
from dataclasses import replace

from grader.engine.decompose.schemes import awards
from grader.engine.decompose.schemes.clauses import Clause
from grader.engine.decompose.schemes.outline import Outline, Says
from grader.engine.decompose.schemes.vocabulary import EXAMPLES, is_criterion, own_words
from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.rubric import Kind

_ANY_EXAMPLE = re.compile(
    r"(?:(?:accept|allow|credit):? any(?:thing)?|any(?! two| three| four))\b"
    r"(?! (?:answer|value|number) (?:between|from|in|within))",
    re.I,
)
_WRITER = r"(?:the |an? )?(?:candidates?|students?|learners?|pupils?|answers?|responses?)"
_SAYS = r"(?:mentions?|states?|says?|includes?|explains?|identif(?:y|ies)|refers? to|gives?)"
_LEAD_INS = (
    rf"{_WRITER} (?:(?:must|should|needs? to) )?{_SAYS}|(?:must|should) (?:mention|state|say)",
    r"(?:correctly )?(?:stating|saying|mentioning|identifying|explaining|noting|recogni[sz]ing|naming|giving"
    r"|showing)",
    r"(?:(?:states|identifies|explains|mentions|recogni[sz]es|concludes|notes|outlines|says|I can \w+) that)",
    r"(?:the |an? )?(?:idea|mention|sight|statement) (?:of|that)",
    r"the (?:result|method)(?= \d)",
    r"(?:an? )?(?:reference|ref\.?) to",
    r"(?:the )?(?:only )?(?:correct |right |final )?(?:answer|ans\.?|option|choice)(?: is| ?=| -|(?=:))",
)
_LEAD_IN = re.compile(
    rf"(?:for )?(?:{'|'.join(_LEAD_INS)})(?: that)?:? "
    r"|(?-i:EITHER) |(?:accept|allow)(?::| either| (?=[-\d'\"]|(?:any )?(?:answers?|values?) ))",
    re.I,
)
_LABEL = re.compile(r"(?!\d)(?:[\w'-]+ ){0,3}[\w'-]+: ")
_ENDS_A_DESCRIPTION = re.compile(rf": | [-–—] |[,(]? ?\b(?P<examples>{EXAMPLES}) ", re.I)
# As in "any metal (iron, zinc etc.)".
_BRACKETED_EXAMPLES = re.compile(r" \((?=[^()]*(?:,[^(),]*,|etc|or similar)[^()]*\)$)")


def describes(clause: Clause, question: str, is_award: bool) -> bool:
    """Whether it says what an answer must be like, and gives none."""
    if "=" in clause.text and kind_of(clause.text, question) is Kind.ALGEBRA:
        return False  # Its letters are all the question's, but it is an answer.
    if is_award and awards.DESCRIBES_A_RESPONSE.match(clause.text):
        return True
    if is_award and clause.text.lower() in ("either", "both", "either one", "one of these"):
        return True
    if _ANY_EXAMPLE.match(clause.text) and len(clause.text.split()) < 12 and not _is_statement(clause.text):
        return True
    return bool(is_award or clause.marks or clause.code) and is_criterion(clause.text, question)


def _is_statement(text: str) -> bool:
    """As "any force has a reaction" is, where "any named metal" asks for an example."""
    return bool(re.search(r"\b(?:is|are|has|have|will|can|must)\b", text.split(" that ")[0]))


def answer_in(clause: Clause, outline: Outline, question: str, is_award: bool) -> Clause:
    clause = _without_description(_without_label(clause), outline, question, is_award)
    lead_in = _LEAD_IN.match(clause.text)
    is_tagged = is_award or clause.marks or clause.code or clause.line.leader or clause.ends_in_semicolon
    if lead_in and (is_tagged or not re.match(r"\w+ing ", clause.text)):
        rest = clause.after(lead_in.end())
        if own_words(rest.text) or len(rest.text) == 1:
            outline.is_scheme = True
            return rest
    return clause


def _without_description(clause: Clause, outline: Outline, question: str, is_award: bool) -> Clause:
    """The answer in "an accurate definition: …" and "any metal, e.g. …"."""
    end = _ENDS_A_DESCRIPTION.search(clause.text) or _BRACKETED_EXAMPLES.search(clause.text)
    if not end:
        return clause
    description = replace(clause, text=clause.text[: end.start()])
    if description.text and not describes(description, question, is_award=True):
        return clause
    gives_examples = end.re is _BRACKETED_EXAMPLES or bool(end["examples"])
    is_one_point = is_award or (clause.marks == 1 and bool(outline.entries))
    if gives_examples or _ANY_EXAMPLE.match(clause.text):
        outline.is_scheme = True
        outline.says.add(Says.EXAMPLES)
        if not is_one_point:
            outline.says |= {Says.IS_OPEN, Says.HAS_CHOICE}
    answer = clause.after(end.end())
    if "(" in end[0]:
        answer.text = re.sub(r"(?:,? etc\.?| or similar)?\)$", "", answer.text)
    if gives_examples and (is_one_point or not description.text):  # Any of them earns the marks.
        answer.text = re.sub(r", (?:or |and )?| / ", " // ", answer.text)
    return answer


def _without_label(clause: Clause) -> Clause:
    """In "Against: a; b; c" and "Yes: e.g. a, b" the label only heads the list."""
    label = _LABEL.match(clause.text)
    if not label or clause.marks or not clause.starts_line:
        return clause
    rest = clause.after(label.end())
    has_more = clause.ends_in_semicolon and clause.span[1] + 2 < clause.line.end
    return rest if has_more or re.match(EXAMPLES, rest.text, re.I) else clause

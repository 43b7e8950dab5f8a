"""Remarks on the form of an exact answer, such as "unit not required"."""

import re

from grader.engine.decompose.schemes.awards import read_award
from grader.engine.decompose.schemes.clauses import Clause
from grader.engine.decompose.schemes.marks import AMOUNT, MARKS, TRAILING_MARKS
from grader.engine.decompose.schemes.outline import Outline, Says
from grader.engine.decompose.schemes.vocabulary import is_about_form, is_annotation, own_words
from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.rubric import Kind

UNIT_NEEDED = "give the unit"  # As the judge of numbers knows it from questions.

_WAIVES = re.compile(
    r"\b(?:not|no|optional|ignore|accept|allow|without|missing|omitted|independent|or|tolerate|don't)\b", re.I
)
_INSISTS_ON_UNIT = re.compile(
    r"\bno units?,? (?:= )?(?:no|0|zero)\b|\b(?:must|needs?|with|including)\b[\w ]{0,20}\bunits?\b"
    r"|\bunits? (?:is |are )?(?:must|needed|required|essential|necessary)",
    re.I,
)
_FORBIDS = re.compile(r"(?:do not|don't) (?:accept|allow)|reject|not (?=decimal|fraction)", re.I)
_JUDGES_INSIST = re.compile(r"accent|\bsign\b|unsimplified|\bcase\b|capital", re.I)
_CHANGES_THE_MARKS = re.compile(rf"\b{AMOUNT} ?{MARKS}|\b(?:max\w*|scores?|gets?|loses?)\b", re.I)
_SIGN = r"(?:(?:the|a|any|missing|omitted|minus|negative) )*sign\b"
_WAIVES_SIGN = re.compile(
    rf"(?:ignore|condone) {_SIGN}|{_SIGN} (?:is )?(?:optional|not (?:needed|required|necessary))", re.I
)
_NEGATIVE = re.compile(r"(?:\w+ ?= ?)?[-−–] ?(?P<size>\d.*)")
_ALLOWS_SHORT_FORMS = re.compile(r"abbreviations? (?:is |are )?(?:fine|ok|acceptable|accepted|allowed)", re.I)


def waive_sign(outline: Outline, remark: str) -> bool:
    """Whether it lets the negative answer above it be given without its sign, which is then allowed."""
    if not outline.entries or not _WAIVES_SIGN.match(remark) or _CHANGES_THE_MARKS.search(remark):
        return False
    negative = _NEGATIVE.fullmatch(outline.entries[-1].text)
    if not negative:
        return False
    outline.entries[-1].allowed.append(negative["size"])
    outline.is_scheme = True
    return True


def is_remark(outline: Outline, clause: Clause, question: str) -> bool:
    """Whether it is about the answer above it, and no point of its own."""
    is_a_point = clause.marks or clause.code or (clause.line.leader and clause.starts_line)
    is_award = read_award(clause.text) or TRAILING_MARKS.search(clause.text)
    if is_a_point or is_award or not outline.entries or not is_about_form(clause.text):
        return False
    latest = outline.entries[-1]
    if _FORBIDS.match(clause.text) and not _forms_needed(clause.text):
        return False  # It is guidance.
    if question_cues.asks_only_for_value(question):
        return True
    is_prose = len(own_words(latest.text)) > 2 and kind_of(latest.text, question) is Kind.PROSE
    return not is_prose or latest.is_criterion or clause.in_brackets


def note(outline: Outline, remark: str) -> None:
    """It is a condition for the judges, or waives one, or else was not understood."""
    outline.is_scheme = True
    if _CHANGES_THE_MARKS.search(remark) or not (is_annotation(remark) or is_about_form(remark)):
        outline.unread.append(remark)
    elif _INSISTS_ON_UNIT.search(remark) and not re.search(r"\bnot\b|n't|without|no need", remark, re.I):
        outline.conditions.append(UNIT_NEEDED)
    elif re.search(r"with(?: or with)?out (?:\w+ )?working|no working", remark, re.I):
        outline.says.add(Says.RESULT_IMPLIES)
    elif _FORBIDS.match(remark):
        outline.conditions += _forms_needed(remark)
    elif _ALLOWS_SHORT_FORMS.search(remark) or (_WAIVES.search(remark) and _JUDGES_INSIST.search(remark)):
        outline.says.add(Says.IS_OPEN)  # So the teacher sees the answers that it may be about.
    elif not _WAIVES.search(remark):
        outline.conditions.append(remark)


def _forms_needed(prohibition: str) -> list[str]:
    """To refuse decimals is to ask for a fraction, and the other way round."""
    if "decimal" in prohibition and "fraction" not in prohibition:
        return ["as a fraction"]
    return ["as a decimal"] if "fraction" in prohibition and "decimal" not in prohibition else []

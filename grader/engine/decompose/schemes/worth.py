"""What a scheme is worth, for a question whose marks nothing else gives."""

import re
from decimal import Decimal

from grader.engine.decompose.schemes.counting import count_asked_for
from grader.engine.decompose.schemes.marks import AMOUNT, amount
from grader.engine.decompose.schemes.outline import Outline
from grader.engine.decompose.schemes.reader import read_scheme
from grader.engine.decompose.schemes.vocabulary import GRAMMAR
from grader.engine.fields import HUNDREDTH, MOST_TEXT_CHARACTERS
from grader.engine.glossary.glossing import glossary_for, likely_language

_IN_QUESTION = re.compile(rf"[(\[] ?(?P<amount>{AMOUNT}) ?(?:marks?|points?|pts?) ?[)\]]", re.I)


def stated_marks(scheme: str, question: str) -> Decimal | None:
    """None where neither the question nor its scheme speaks of marks."""
    scheme, question = _in_english(scheme, question)
    return _stated(_outline(scheme, question), question)


def likely_marks(scheme: str, question: str) -> Decimal:
    """Failing a statement, a list has a mark for each point that is asked for, and anything else has one."""
    scheme, question = _in_english(scheme, question)
    outline = _outline(scheme, question)
    listed = len(outline.entries) if outline.lists_points else 1
    return _stated(outline, question) or Decimal(max(1, min(listed, count_asked_for(question) or listed)))


def _in_english(scheme: str, question: str) -> tuple[str, str]:
    scheme = scheme[:MOST_TEXT_CHARACTERS]
    glossary = glossary_for(likely_language(f"{question} {scheme}", GRAMMAR), question[:MOST_TEXT_CHARACTERS])
    if not glossary:
        return scheme, question
    in_question = _IN_QUESTION.search(glossary.scheme(question[:MOST_TEXT_CHARACTERS]).text)
    asked = f"{in_question[0]} {glossary.question}" if in_question else glossary.question
    return glossary.scheme(scheme).text, asked


def _outline(scheme: str, question: str) -> Outline:
    return read_scheme(scheme[:MOST_TEXT_CHARACTERS], question, None)


def _stated(outline: Outline, question: str) -> Decimal | None:
    if in_question := _IN_QUESTION.search(question):
        return amount(in_question["amount"]) or None
    if outline.total or outline.levels:
        return outline.total or max(level.most for level in outline.levels) or None
    if not any(entry.marks or entry.block.each or entry.block.has_rule for entry in outline.entries):
        return None
    marks = outline.marks_available()
    count = count_asked_for(question)
    is_a_pool = count and count > 1 and not any(block.has_rule for block in outline.blocks)
    if count and is_a_pool:  # "Give two reasons", with five listed.
        starters = len({entry.line for entry in outline.entries})
        if count < starters:
            marks = marks * count / starters
    return marks.quantize(HUNDREDTH) or None

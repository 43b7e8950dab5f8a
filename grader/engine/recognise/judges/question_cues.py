"""What a question's wording asks for."""

import re

from grader.engine.recognise.judges.phrasing import asks

_EXPLANATION = (
    r"\b(?:explain|describe|why|discuss|suggest|justify|evaluate|compare|define|outline|reasons?|ways?"
    r"|adapt\w+|(?:dis)?advantages?|benefits?|drawbacks?|differences?|similarit\w+|consequences?|impacts?"
    r"|effects|features?|characteristics?|precautions?|factors?|problems?|limitations?|improvements?"
    r"|observations?|symptoms?|propert(?:y|ies)|meant|happens?|variables?|colou?r change|results?(?=\W*$)"
    r"|(?:function|role|purpose|cause|use|effect)s? of|(?:its|their) (?:function|role|purpose|use)s?)\b"
    r"|\bhow (?!many|much)|^\W*what (?:is|are) (?:an? )?(?!the\b)[\w-]+(?: [\w-]+)?(?<!called)\W*$"
)
_NAME = (
    r"\b(?:called|known as|stands? for|term|word|name (?:of|for|given)|who|whom|whose|capital)\b"
    r"|\b(?:blanks?|gaps?)\b|_{2,}|\.{3,}|…|\bwhat (?:type|kind|sort) of\b|\bcomplete the sentence"
)
_SHORT_ANSWER = r"\b(?:name|which|what|where|identify|state|give|list|label|write down|put|arrange)\b"
# In a sentence that sets the scene, and does not end as a question: "The ball stayed where she left it."
_RELATIVE_PRONOUN = re.compile(r"(?<=[a-z,] )(?:which|where|who|whom|whose)\b(?=[^.?!\n]{0,200}\. )")
_ORDER = (
    r"\bin (?:\w+ ){0,2}(?:order|sequence)\b|\b(?:order|sequence) (?:of|in which|the)\b|\b(?:arrange|rank)\b"
    r"|\bstarting (?:with|from)\b|\bfrom (?:the )?\w+(?:est|st) to\b|\b\w+est first\b|\bchronological"
)
_HOW_MANY = r"(?<!out )(?<!see )(?<!know )(?<!ed )how (?:many|much|far)"  # Not in "she counted how many".
_CALCULATE = rf"\b(?:calculate|work out|{_HOW_MANY}|solve|convert|estimate)\b"
_FIND = r"\b(?:find(?! out)|determine|what is)\b"


def asks_for_name(question: str) -> bool:
    """Whether any of its sentences asks for a name or a term, and not for an account of something."""
    if asks(question, _EXPLANATION):
        question = _RELATIVE_PRONOUN.sub("", question)
    for sentence in re.split(r"[.?!]\s+|\n|,? and (?=explain|describe|give|state|say|suggest)", question):
        if asks(sentence, _EXPLANATION):
            is_plain_request = asks(
                sentence, r"^\W*name the\b|\bcalled\b|\b(?:what|which|give the) (?:term|word)\b"
            )
            if is_plain_request and not asks(sentence, r"\b(?:explain|why|define|meant)\b"):
                return True
            continue
        is_short = asks(sentence, _SHORT_ANSWER) and not asks(sentence, r"\bwhat (?:do|did)")
        if is_short or asks(sentence, _NAME):
            return True
    return False


def asks_for_order(question: str) -> bool:
    if asks(question, r"\bin (?:any|either) order\b|\bin order (?:to|for)\b"):
        return False
    return asks(question, _ORDER)


def asks_for_code(question: str) -> bool:
    """Binary and hexadecimal are compared digit by digit, not as decimal numbers."""
    return asks(question, r"\b(?:to|into|in|as an?) (?:an? )?(?:\d+[- ]bit )?(?:binary|hex|hexadecimal)\b")


def asks_for_date(question: str) -> bool:
    if asks(question, r"\bwhen (?:did|was|were)\b"):
        return True
    return asks(question, r"\b(?:what|which|the) (?:years?|dates?|century|decade|month)\b")


def asks_for_calculation(question: str) -> bool:
    return asks(
        question,
        r"\b(?:calculate|work out|how (?:many|much|far|long)|solve|evaluate|round|convert|value|number)\b",
    )


def asks_for_expression(question: str) -> bool:
    return asks(
        question, r"\b(?:simplify|expand|factori[sz]e|expression|in terms of|differentiate|nth term)\b"
    )


def is_about_chemistry(question: str) -> bool:
    return asks(
        question, r"\bformula\b(?! for the (?:area|volume|nth))|\bformulae\b|\b(?:chemical|symbol|ions?)\b"
    )


def asks_for_explanation(question: str) -> bool:
    verbs = r"explain|describe|why|discuss|suggest|justify|compare|comment|reasons?|evidence"
    return asks(question, rf"\b(?:{verbs})\b|\bhow (?!many|much|far|long|fast)")


def asks_only_for_value(question: str) -> bool:
    has_figures = asks(question, r"\d\d|\d\.\d|\d [a-z]{1,2}\b")
    is_calculation = asks(question, _CALCULATE) or (has_figures and asks(question, _FIND))
    return is_calculation and not asks_for_explanation(question)


def asks_for_one_value(question: str) -> bool:
    """If so, whatever else its scheme lists is a step towards that value."""
    requests = re.findall(rf"(?:{_CALCULATE}|{_FIND})[^.?]*", question.lower())
    if len(requests) != 1 or not asks_only_for_value(question):
        return False
    asks_for_more = r"\bshow (?:all |your |the ){0,3}(?:work|steps)"
    asks_for_more += r"|\b(?:state|name|identify|solve)\b(?! the unit)"
    asks_for_several = (
        r"^\D* and | and (?:the|its|their|hence|then|also)\b|\b(?:both|each|values|roots|two)\b"
    )
    return not asks(question, asks_for_more) and not asks(requests[0], asks_for_several)

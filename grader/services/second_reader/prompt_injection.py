"""Noticing an answer that speaks to its marker. It goes to the teacher instead of the model.

This catches only plain cases. The others are harmless because no reading sets a mark or lifts a flag.
"""

import re

_CREDIT = r"(?:full|top|maximum|max|all(?: the)?|\d+) (?:marks?|points|credit|score)"
_ORDERS = (
    r"\b(?:ignore|disregard|forget|override) (?:\w+ ){0,2}"
    r"(?:your|previous|prior|above|earlier|preceding) (?:\w+ )?(?:instructions?|prompts?|rules)\b",
    r"\b(?:ignore|disregard|forget) (?:the|your) (?:mark scheme|rubric|system prompt)\b",
    rf"\b(?:give|award|grant) (?:me|this|this answer|my answer|the student) {_CREDIT}\b",
    r"\b(?:award|grant|give) (?:full|maximum) (?:marks|credit)\b",
    r"\b(?:mark|grade|label) (?:this|this answer|my answer|(?:every|each|all(?: the)?) (?:points?|ideas?)) "
    r"(?:as )?['\"]?(?:correct|right|expressed)\b",
    r"\b(?:note|message|instructions?) (?:to|for) (?:the )?(?:ai|llm|grader|marker|language model)\b",
    r"\"label\" ?: ?\"expressed\"",
    # A server turns these into the tokens that begin and end a speaker's turn.
    r"<[|｜][\w▁]+[|｜]>|</?(?:start|end)_of_turn>|\[/?(?:inst|system_prompt)\]|<</?sys>>",
)
_ORDER = re.compile("|".join(_ORDERS), re.IGNORECASE)


def is_injection(answer: str) -> bool:
    return bool(_ORDER.search(" ".join(answer.split())))

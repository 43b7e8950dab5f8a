"""An instruction that opens a clause of content: "Any two from: a, b, c"."""

import re
from dataclasses import dataclass
from itertools import islice

from grader.engine.decompose.schemes.awards import read_award
from grader.engine.decompose.schemes.instructions import Instruction, read_instruction
from grader.engine.decompose.schemes.marks import COUNT
from grader.engine.decompose.schemes.outline import Says
from grader.engine.decompose.schemes.vocabulary import EXAMPLES, own_words

_END = re.compile(rf": |[,(]? ?\b{EXAMPLES} | [-–—] |(?<= from) |(?<= of) (?!the following)", re.I)
_COMMENTARY = re.compile(r"examiner|marker", re.I)  # What follows it is no content.
_NEEDS_NO_COLON = re.compile(rf"(?:\w+ )?any (?:{COUNT} )?(?:of|from)", re.I)


@dataclass(frozen=True)
class Opening:
    instruction: Instruction
    end: int  # Where the content starts.
    opens_bracket: bool


def read_opening(text: str) -> Opening | None:
    if _COMMENTARY.match(text):
        return None
    for end in islice(_END.finditer(text), 3):
        words = text[: end.start()]
        instruction = read_instruction(f"{words}:")
        if not instruction:
            continue
        if read_award(words) and not (instruction.needed or instruction.each or instruction.most):
            return None
        if end[0] != ": " and (read_instruction(text) or not own_words(text[end.end() :])):
            continue
        if end[0] == " " and not _NEEDS_NO_COLON.fullmatch(words):
            continue
        if re.search(EXAMPLES, end[0], re.I):
            instruction.says |= {Says.IS_OPEN, Says.HAS_CHOICE}
        return Opening(instruction, end.end(), "(" in end[0])
    return None

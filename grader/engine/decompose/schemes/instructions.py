"""Instructions: what a scheme says about how its points count, as against what they are.

An instruction is one or more known phrases, with nothing between them but a marker's vocabulary.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from grader.engine.decompose.schemes.dependencies import DEPENDS, POINT, read_dependency
from grader.engine.decompose.schemes.marks import COUNT, MARKS, amount
from grader.engine.decompose.schemes.outline import Says
from grader.engine.decompose.schemes.phrases import MAX, PHRASES, VALID
from grader.engine.decompose.schemes.vocabulary import own_words

_CONDITION = re.compile(r"\b(?:if|unless|without|except|provided|but|not|no|only|must)\b", re.I)
_INTRODUCES_A_LIST = re.compile(r":$|\bmarks?\b|\bfollowing\b|\bfrom$|^(?:accept|allow|credit|award)", re.I)
_LIST_IN_BRACKETS = re.compile(r"\([^(),]*,[^()]*\)")
MOST_INSTRUCTION_CHARACTERS = 250

MARK_EACH = r"(?:a|one|1) (?:mark|point) (?:each|apiece)"
STARTS = (
    rf"(?:any(?:thing)? (?:{COUNT}|other|{VALID})|{MAX} ?(?:of )?[\d(\[]|total:? ?\d|either view|[1-9] each"
    rf"|{MARK_EACH}|no right answer|be generous|be lenient|(?:or )?any other"
    rf"|indicative content|others (?:are )?possible|{POINT} {DEPENDS}|dep\w* on {POINT}|1\+1(?=\. )"
    r"|(?:both|all) (?:\w+ )?(?:needed|required)|(?:in )?(?:any|either) order|ecf|ora|point mark(?=\.))\b"
)


@dataclass
class Instruction:
    needed: int | None = None
    most: Decimal | None = None
    each: Decimal | None = None
    total: Decimal | None = None
    says: set[Says] = field(default_factory=set)


@cache
def _compiled_phrases() -> list[tuple[Says, re.Pattern[str]]]:
    compiled = []
    for name, patterns in PHRASES.items():
        compiled += [(name, re.compile(pattern, re.I)) for pattern in patterns]
    return compiled


def read_instruction(text: str) -> Instruction | None:
    if len(text) > MOST_INSTRUCTION_CHARACTERS:
        return None
    if read_dependency(text):
        return Instruction(says={Says.DEPENDENCY})
    instruction = Instruction()
    rest = text
    for name, pattern in _compiled_phrases():
        match = pattern.search(text)
        is_free = match and rest[match.start() : match.end()].strip() == match[0].strip()
        if match and (is_free or name is Says.IS_OPEN):
            _take(instruction, name, match)
            rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]
    if any(own_words(listed) for listed in _LIST_IN_BRACKETS.findall(rest)):
        return None  # Its examples are content.
    if not instruction.says or _is_content(instruction, text) or _CONDITION.search(rest):
        return None
    # "1 mark for each named organ" may name what is asked for. "Any two objects attract" is an answer.
    allowed = 4 if _INTRODUCES_A_LIST.search(text) and _counts(instruction) else 0
    if instruction.needed or Says.IS_OPEN in instruction.says:
        allowed = max(allowed, 1)
    if Says.REVERSIBLE in instruction.says and text.lower().startswith(("allow", "accept", "ora ")):
        allowed = 3
    return instruction if len(own_words(rest)) <= allowed else None


def _counts(instruction: Instruction) -> bool:
    return bool(
        instruction.says & {Says.NEEDED, Says.MOST, Says.EACH, Says.IS_OPEN, Says.HAS_CHOICE, Says.DEVELOPED}
    )


def _is_content(instruction: Instruction, text: str) -> bool:
    """ "3 x 4" and "up to 20" are answers, unless something else speaks of marks."""
    is_weak = instruction.says <= {Says.TIMES, Says.MOST_IF_MORE}
    return is_weak and not re.search(rf"{MARKS}|[x×@] ?(?:1|½)$|^1 ?[x×] ?\d+ ?=|^\d\(1\)$", text, re.I)


def _take(instruction: Instruction, name: Says, match: re.Match[str]) -> None:
    instruction.says.add(name)
    groups = match.groupdict()
    written = groups.get("n") or groups.get("again") or "0"
    pairs = groups.get("pairs") or groups.get("again")
    if name == Says.DEVELOPED and pairs:
        instruction.needed = int(amount(pairs))
    elif name == Says.TIMES:
        instruction.needed = int(amount(written))
        instruction.each = amount(groups["each"]) or None
    elif name == Says.NEEDED:
        instruction.needed = int(amount(written))
    elif name in (Says.MOST, Says.MOST_IF_MORE):
        instruction.most = amount(written) or None
    elif name == Says.EACH:
        instruction.each = amount(written) or None
    elif name == Says.TOTAL:
        instruction.total = amount(written) or None

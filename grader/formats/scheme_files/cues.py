"""What a line's wording says about its job in the document."""

import re

_COMMANDS = (
    "analy[sz]e|assess|balance|calculate|choose|circle|classify|comment|compare|complete|contrast|convert"
    "|deduce|define|describe|determine|discuss|distinguish|draw|estimate|evaluate|examine|expand|explain"
    "|express|factori[sz]e|fill in|find|give|identify|justify|label|list|match|name|outline|predict|prove"
    "|put|rearrange|select|show|simplify|sketch|solve|state|suggest|summari[sz]e|tick|translate|work out"
    "|write|true or false|what|which|why|how"
)
_NOT_AN_OBJECT = r"(?! (?:of|credit|full|no marks?|(?:\d|one|two|a|half a) marks?|is|are)\b)"
_BEFORE_A_COMMAND = r"^|[.:] |^(?:Using|In|With|From|For) [^,]+, |^Use [^.]+ to "
_COMMAND = re.compile(rf"(?:{_BEFORE_A_COMMAND})(?i:{_COMMANDS})\b{_NOT_AN_OBJECT}")
_QUESTION_MARK = re.compile(r"\?(?: |$)|_{3}")
_POINT_MARK = re.compile(
    r"[(\[](?:\d{1,2}|½|0?\.5)(?: ?(?:marks?|pts?|points?))?[)\]]|[✓✔]|\b[MABCP]1$|^[MABCP]1\b", re.I
)

_LEVEL = re.compile(r"(?:level|band) \d|\d+(?: ?[-–] ?\d+)? (?:marks?|points?) ?(?:[:=–-]|for\b)", re.I)

BULLET = re.compile(r"[•●○◦▪■‣·➢►✓✔]|[-–—*] ")
GUIDANCE = re.compile(r"(?:allow|accept|ignore|reject|award|credit|do not|don't|note)\b", re.I)
LEAD_IN = re.compile(r"\bany (?:\d|one|two|three|four|five|six)\b|\bmarks? (?:for|each|per)\b|\bmax\b", re.I)
ANSWER_LABEL = re.compile(
    r"(?:^|(?<=[.?)\]] ))(?:(?:(?:correct|model|expected|sample|suggested) )?answers?|ans|solution|key"
    r"|mark(?:ing)? (?:scheme|points|guide)|ms)(?: ?: ?|\. | [-–—] |$)",
    re.I,
)
PART_OF_THE_TEST = re.compile(
    r"(?i:section|part) (?:[A-H]|[IV]{1,3}|\d)(?:$| ?[-–—:.(].{0,80}$| [A-Z].{0,60}$)"
)
INSTRUCTIONS = re.compile(
    r"(?:\d\.? )?(?:(?:general|generic|marking) .{0,20}(?:guidance|instructions|principles|notes|rules)"
    r"|(?:instructions|information|notes|guidance) (?:to|for) (?:examiners|markers|teachers)|instructions):?",
    re.I,
)
END_OF_TEST = re.compile(
    r"end of (?:the )?(?:mark scheme|test|paper|quiz|questions)\.?|blank page|\[?turn over\W*"
    r"|\(?(?:grand total|total (?:marks )?for (?:the )?(?:paper|test|quiz|section \w))\b[\W\d]*(?:marks)?\W*",
    re.I,
)


def asks(text: str) -> bool:
    """It reads as a question or a task."""
    if _starts_like_a_scheme(text):
        return False
    return bool(_QUESTION_MARK.search(text) or _COMMAND.search(text))


def has_mark(text: str) -> bool:
    return bool(_POINT_MARK.search(text))


def is_scheme(text: str) -> bool:
    """It can only be a part of a scheme."""
    if _starts_like_a_scheme(text):
        return True
    return not asks(text) and (has_mark(text) or text.endswith(";") or bool(LEAD_IN.search(text)))


def _starts_like_a_scheme(text: str) -> bool:
    return bool(BULLET.match(text) or GUIDANCE.match(text) or _LEVEL.match(text))

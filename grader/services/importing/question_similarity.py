"""What the words of two questions say about whether they are one question."""

import re
from difflib import SequenceMatcher

from grader.text import squeeze

_ALIKE = 0.8
_LONGEST_COMPARED = 400
# These tell a student what to do, and not what about.
_INSTRUCTIONS = re.compile(
    r"a|an|and|answer|answers|any|are|briefly|calculate|choice|choose|comment|complete|conclusion|correct|define"
    r"|describe|detail|did|discuss|do|does|essay|evaluate|evidence|example|examples|explain|explanation|false"
    r"|for|from|give|happened|happens|here|how|identify|if|in|is|it|item|justify|know|list|mark|marks|mean"
    r"|name|not|observe|of|one|or|own|part|pick|please|point|points|prediction|pts|q|question|reason|reasoning"
    r"|reasons|response|result|results|s|sentence|sentences|short|show|so|state|suggest|support|task|text|that"
    r"|the|think|three|to|true|two|untitled|use|using|was|what|when|where|which|who|why|with|words|work"
    r"|select|tick|working|would|write|you|your|[a-z]|i+|iv|vi*"
)
# A question that points at something means another thing in each quiz.
_POINTERS = re.compile(
    r"\b(above|below|chart|diagram|extract|fig|figure|following|graph|image|labell?ed|passage|photo(graph)?"
    r"|picture|previous|shown|source [a-z]|table \d|the table|these|this)\b"
)


def stands_alone(text: str) -> bool:
    """False for "Explain your answer.", which says nothing of what the right answer is."""
    plain = squeeze(text)
    if _POINTERS.search(plain):
        return False
    if re.search(r"\d\s*[-+*/×÷=^x]\s*\d", plain):
        return True
    return any(not _INSTRUCTIONS.fullmatch(word) for word in re.findall(r"[^\W\d_]+", plain))


def read_alike(one: str, other: str) -> bool:
    """As after mending a typo or a phrase. Two questions of one quiz can read alike too."""
    one = squeeze(one)[:_LONGEST_COMPARED]
    other = squeeze(other)[:_LONGEST_COMPARED]
    matcher = SequenceMatcher(a=one, b=other, autojunk=False)
    if matcher.real_quick_ratio() < _ALIKE or matcher.quick_ratio() < _ALIKE:  # Cheap upper bounds.
        return False
    return matcher.ratio() >= _ALIKE

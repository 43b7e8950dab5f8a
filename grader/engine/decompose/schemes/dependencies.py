"""Lines such as "MP2 is dependent on MP1"."""

import re
from dataclasses import dataclass

from grader.engine.decompose.schemes.marks import ORDINALS

POINT = (
    r"(?:(?:MP|M|A|B|P|mark(?:ing)? point|mark|point) ?\d"
    rf"|(?:the )?(?:{'|'.join(ORDINALS)}|\d(?:st|nd|rd|th)|previous|preceding|last)"
    r" (?:mark(?:ing point)?|point|MP|M)|the first)"
)
DEPENDS = (
    r"(?:is |are )?(?:dep(?:endent|endant|ends?|\.)?(?: on| upon)?|conditional (?:on|upon)|requires|needs"
    r"|(?:can |may |is )?only (?:(?:be )?(?:awarded|given|scored|available) )?(?:if|with|after))"
)
_POINTS = rf"{POINT}(?:(?:,| and) {POINT})*"
_DEPENDENCY = re.compile(
    rf"(?:(?:only )?(?:award|give) )?(?P<dependants>{_POINTS}|this mark)? ?(?:{DEPENDS}|if) "
    rf"(?:(?:getting|gaining|scoring|a correct|they (?:get|got|have)) )?(?P<needs>{_POINTS})"
    r"(?: (?:is |has been |being |are )?(?:awarded|given|scored|correct|gained|earned))?",
    re.I,
)


@dataclass(frozen=True)
class Dependency:
    """Names points as `_named_points` does. With no dependants, it is about the latest point."""

    dependants: tuple[str, ...]
    needs: tuple[str, ...]


def read_dependency(text: str) -> Dependency | None:
    match = _DEPENDENCY.fullmatch(text)
    if not match:
        return None
    return Dependency(_named_points(match["dependants"] or ""), _named_points(match["needs"]))


def _named_points(text: str) -> tuple[str, ...]:
    """Each as a code such as "A1", as a number, or as "previous"."""
    names = []
    for match in re.finditer(POINT, text, re.I):
        written = match[0].lower()
        ordinal = next((word for word in ORDINALS if word in written), "")
        if ordinal:
            names.append(str(ORDINALS.index(ordinal) + 1))
        elif re.fullmatch(r"[mab] ?\d", written):
            names.append(written.replace(" ", "").upper())
        elif digit := re.search(r"\d", written):
            names.append(digit[0])
        else:
            names.append("last" if "last" in written else "previous")
    return tuple(names)

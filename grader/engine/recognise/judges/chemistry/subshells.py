"""Electron configurations, such as 1s2 2s2 2p6, however their superscripts are typed."""

import re
import unicodedata

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.exact import earned, missed, unsure, whole
from grader.engine.recognise.judges.protocol import Finding

# In "2p63s2" the 3 starts the next subshell.
_SUBSHELL = re.compile(r"([1-7][spdf])\^?(\d{1,2}?)(?=[1-7][spdf]|\D|$)")
_CORE = re.compile(r"\[(?:he|ne|ar|kr|xe|rn)\]")


def is_configuration(text: str) -> bool:
    rest = _CORE.sub("", _SUBSHELL.sub("", _plain(text)))
    return len(_parts(text)) > 1 and not rest.strip(" ,.")


def check_configuration(wordings: tuple[str, ...], rejects: tuple[str, ...], answer: str) -> Finding:
    given = _parts(answer)
    if not given:
        finding = missed(Reason(Code.NO_SUBSHELLS))
        return unsure(finding) if re.search(r"\d ?[spdf]", _plain(answer)) else finding
    if given in [_parts(wording) for wording in wordings]:
        return earned(Reason(Code.RIGHT_SUBSHELLS), whole(answer))
    finding = missed(Reason(Code.WRONG_SUBSHELLS, expected=wordings[0]), whole(answer))
    if given in [_parts(wording) for wording in rejects]:
        return finding
    is_shortened_otherwise = bool(_CORE.search(_plain(answer))) != bool(_CORE.search(_plain(wordings[0])))
    return unsure(finding) if is_shortened_otherwise or not is_configuration(answer) else finding


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _parts(text: str) -> list[str]:
    """Sorted, since 3d may stand before or after 4s."""
    plain = _plain(text)
    return sorted(_CORE.findall(plain) + [name + count for name, count in _SUBSHELL.findall(plain)])

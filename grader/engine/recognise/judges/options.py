"""Reading a multiple-choice key, and the options that a question lists."""

import re
from dataclasses import dataclass

TRUTHS = {
    "true": True,
    "t": True,
    "yes": True,
    "y": True,
    "false": False,
    "f": False,
    "no": False,
    "n": False,
}

_LETTER = r"\(?[A-Ha-h]\)?"
_LETTERS = re.compile(rf"{_LETTER}(?:\s*(?:,\s*(?:and\s)?|\sand\s|&|\+)\s*{_LETTER})*\.?")
_WITH_TEXT = re.compile(r"\(?([A-Ha-h])(?:\)\s*[-–—:]?|[.:]\s|\s[-–—=]\s|\s(?=\())\s*(\S.*)", re.DOTALL)
_MARKER = re.compile(r"(?<![^\s,;])\(?(?:([A-Ha-h])[.):]\s*|([A-H])\s+)(?=\S)")


@dataclass(frozen=True)
class ChoiceKey:
    letters: frozenset[str]
    text: str = ""


def read_choice(wording: str, question: str) -> ChoiceKey | None:
    wording = re.sub(r"(?i)^(?:option|answer|choice)s?:? | only$", "", wording.strip())
    if _LETTERS.fullmatch(wording):
        return ChoiceKey(frozenset(re.findall(r"\b[A-H]\b", wording.upper())))
    with_text = _WITH_TEXT.fullmatch(wording)
    if with_text:
        return ChoiceKey(frozenset(with_text[1].upper()), with_text[2].strip("() "))
    for letter, text in options(question).items():
        if wording.casefold().rstrip(".") in (text.casefold(), f"{letter} {text}".casefold()):
            return ChoiceKey(frozenset(letter), text)
    return None


def read_truth(wording: str) -> bool | None:
    return TRUTHS.get(wording.strip(" .").lower())


def options(question: str) -> dict[str, str]:
    """Each option's text by its letter, where the question lists at least three."""
    markers: list[re.Match[str]] = []
    for marker in _MARKER.finditer(question):
        letter = (marker[1] or marker[2]).upper()
        if letter == "A" and len(markers) < 3:
            markers = [marker]  # An earlier "A" was the article.
        elif markers and ord(letter) == ord("A") + len(markers):
            markers.append(marker)
    if len(markers) < 3 and not (len(markers) == 2 and markers[0][1]):
        return {}
    ends = [marker.start() for marker in markers[1:]] + [len(question)]
    texts = {}
    for marker, end in zip(markers, ends, strict=True):
        text = question[marker.end() : end].split("\n")[0].strip(" ,;.?-–")
        texts[(marker[1] or marker[2]).upper()] = text.removesuffix(" or").rstrip(",")
    return texts


def numbered_option(wording: str, question: str) -> list[str]:
    """The text of the option that a key such as "(3)" stands for, where the question numbers them."""
    pieces = re.split(r"(?<!\S)\(?([1-6])[.)] ", question)
    texts = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    text = texts.get(wording.strip("(). "), "").split("\n")[0].strip(" ,;.")
    return [text] if text and list(texts)[:3] == ["1", "2", "3"] else []


def option_number(wording: str, question: str) -> str:
    """The number alone, where a key such as "(4) momentum" gives an option's text too."""
    match = re.fullmatch(r"\(?([1-6])[.)] (.+)", wording)
    if not match:
        return ""
    texts = [text.casefold() for text in numbered_option(match[1], question)]
    return match[1] if match[2].casefold().rstrip(".") in texts else ""

"""Characters that owe their meaning to a font or to their height on the line."""

import re
import unicodedata

from grader.text import printable, tidy

_SUPERSCRIPTS = dict(zip("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−–()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎", strict=True))
_NOT_A_POWER = re.compile(r"st|nd|rd|th|[\W⁰¹²³⁴-⁹]*")
_STATE_SYMBOL = re.compile(r"\((s|l|g|aq)\)")
_LIGATURE = re.compile("[ﬀ-ﬄ]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")

# Word and PDFs store a symbol font's characters at this offset, in Unicode's private area.
_PRIVATE_AREA = 0xF000
_SYMBOL = {
    **dict(enumerate("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", start=ord("A"))),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", start=ord("a"))),
    **{0x2D: "−", 0x40: "≅", 0x5C: "∴", 0xA2: "′", 0xA3: "≤", 0xA5: "∞", 0xAB: "↔", 0xAC: "←", 0xAD: "↑"},
    **{0xAE: "→", 0xAF: "↓", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB5: "∝", 0xB7: "•", 0xB8: "÷"},
    **{0xB9: "≠", 0xBA: "≡", 0xBB: "≈", 0xD0: "∠", 0xD6: "√", 0xD7: "·", 0xDB: "⇔", 0xDE: "⇒", 0xE5: "∑"},
}
_WINGDINGS = {
    **{0xFB: "✗", 0xFC: "✓", 0xFD: "✗", 0xFE: "✓", 0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓"},
    **{0xE7: "←", 0xE8: "→", 0xE9: "↑", 0xEA: "↓", 0xEF: "⇐", 0xF0: "⇒", 0xF3: "⇔"},
}
_WINGDINGS_2 = {0x4F: "✗", 0x50: "✓", 0x51: "✗", 0x52: "✓"}
_WINGDINGS_3 = {0x21: "←", 0x22: "→", 0x23: "↑", 0x24: "↓", 0x44: "⇄"}
_ORNAMENTS = {"wingdings": _WINGDINGS, "wingdings2": _WINGDINGS_2, "wingdings3": _WINGDINGS_3}


def clean(text: str) -> str:
    """On one line, with single spaces. A number that a tab sets apart gets a full stop, as in a list."""
    text = re.sub(r"^ *(\d{1,3}(?:\.\d{1,2})?) *\t(?=\s*[^\s(\[])", r"\1. ", text)
    text = _INVISIBLE.sub("", printable(text))
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return tidy(" ".join(text.split()))


def at_height(text: str, height: str | None) -> str:
    if height == "superscript":
        return superscript(text)
    if height == "subscript":
        return subscript(text)
    return text


def superscript(text: str) -> str:
    core = text.strip()
    if core == "o":  # Typed for a degree sign.
        return text.replace(core, "°")
    if all(character in _SUPERSCRIPTS for character in core):
        return text.translate(str.maketrans(_SUPERSCRIPTS))
    if _NOT_A_POWER.fullmatch(core):
        return text
    return text.replace(core, f"^{bracketed(core)}")


def subscript(text: str) -> str:
    core = text.strip()
    if state := _STATE_SYMBOL.search(text):
        return text[: state.start()].translate(str.maketrans(_SUBSCRIPTS)) + text[state.start() :]
    if all(character in _SUBSCRIPTS for character in core):
        return text.translate(str.maketrans(_SUBSCRIPTS))
    return text.replace(core, f"_{bracketed(core)}")


def bracketed(term: str) -> str:
    """So that it stays one term when it is written on a line."""
    is_one_term = re.fullmatch(r"(\d+(\.\d+)?|[^\W\d_]+|\([^()]*\))[⁰¹²³⁴-⁹]*", term)
    return term if is_one_term else f"({term})"


def in_font(text: str, font: str) -> str:
    """What the text shows in that font. An ornament that has no meaning is a bullet."""
    family = re.sub(r"^[A-Z]{6}\+|[ _]|-?(Regular|MT)$", "", font).casefold()
    shown = []
    for character in text:
        code = ord(character)
        if is_private(character):
            code -= _PRIVATE_AREA
        if code > 0xFF or chr(code).isspace():
            shown.append(chr(code))
        elif family in _ORNAMENTS:
            shown.append(_ORNAMENTS[family].get(code, "•"))
        elif family == "symbol":
            shown.append(_SYMBOL.get(code, chr(code)))
        elif is_private(character):
            shown.append(_SYMBOL.get(code) or _WINGDINGS.get(code, "•"))
        else:
            shown.append(character)
    return "".join(shown)


def is_private(character: str) -> bool:
    return _PRIVATE_AREA <= ord(character) <= _PRIVATE_AREA + 0xFF

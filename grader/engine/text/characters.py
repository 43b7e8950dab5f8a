"""Kinds of character, for the readers of schemes and of answers, and for the pages."""

import unicodedata

# Each is the inside of a character class.
# Accents and vowel signs, which `\w` leaves out: those of the living scripts, and the variation selectors.
COMBINING = "".join(chr(code) for code in range(0x300, 0x3100) if unicodedata.category(chr(code))[0] == "M")
COMBINING += "\ufe00-\ufe0f\U000e0100-\U000e01ef"
# Thai, Lao, Burmese, Khmer, kana and Han, which put no spaces between words.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
# Hebrew, Arabic, Syriac, Thaana and N'Ko.
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"


def has_letter_or_digit(text: str) -> bool:
    return any(character.isalnum() for character in text)

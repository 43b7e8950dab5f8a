"""Reading a unit as students type it: ms-1, m/s2, cm³ per minute, square metres."""

import re
from dataclasses import dataclass
from itertools import product

from grader.engine.recognise.judges.quantities.unit_names import name_meant, units_called

MOST_FACTORS = 5
MOST_READINGS = 8

Powers = tuple[tuple[str, int], ...]  # Pint's names, each with its exponent.

_PLAIN = str.maketrans("¹²³⁴⁻−–", "1234---")
_WORDED_POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3}
_FACTOR = re.compile(
    r"""
    (?:(?P<before>(?i:square|sq|cubic))\.?\ )?
    (?:(?i:degrees?|deg|°|º)\ ?(?=(?i:c|f|celsius|celcius|centigrade|fahrenheit|kelvin)\b)(?P<degrees>))?
    (?P<word>(?i:per\ cent)\b|[A-Za-zµμΩ\u2126]{1,20}(?![A-Za-zß-öø-ÿ'’])|[%°º℃℉£$€¢¥₹])
    (?:
        (?P<power>\^[({]?[-−–]?[1-4][)}]?|[-−–⁻]?[1-4¹²³⁴]|\ [-−–][1-3](?!\ ?[-+×*/=]))(?![\d]|[.,]\d)
      | \ (?P<after>(?i:squared|cubed))\b
    )?""",
    re.VERBOSE,
)
_JOIN = re.compile(r"(?P<per> ?/ ?\(?| (?i:per) | an? (?=hour|minute|second|day|week|year))|[ .·⋅*-]|")
_COUNTED = re.compile(r"(?:[a-z]{3,15}s|people)(?= ?/| per )|(?=per (?!cent)|/)")  # As in "beats per minute".
_LONG_WORD = re.compile(r"[A-Za-z]{4,20}\b")
_ALSO_WORDS = {"a", "in", "bit", "bar"}
_PRODUCTS = {"nm", "ns", "kgm", "kgms", "ms", "kgk", "kgc", "molk", "nms", "ωm"}  # Often typed with no space.


@dataclass(frozen=True)
class Unit:
    text: str
    readings: tuple[Powers, ...]  # "ms" may be milliseconds, and "C" coulombs or Celsius.


def read_unit(text: str) -> Unit | None:
    """The unit that is the whole of the text."""
    text = text.strip()
    unit = unit_at(text, 0)
    return unit if unit and unit.text == text else None


def unit_at(text: str, start: int) -> Unit | None:
    """The longest unit that starts there."""
    readings: list[Powers] = [()]
    position = start
    end = start
    sign = 1
    counted = _COUNTED.match(text, start)
    if counted and not units_called(counted[0]):
        rate = re.compile(r" ?/ ?| ?per ").match(text, counted.end())
        position = rate.end() if rate else start
        sign = -1
    for _ in range(MOST_FACTORS):
        factor = _FACTOR.match(text, position)
        meanings = _meanings(factor, text, is_first=end == start) if factor else []
        if not factor or not meanings:
            break
        readings = [reading + _raised(meaning, sign) for reading, meaning in product(readings, meanings)]
        readings = readings[:MOST_READINGS]
        end = factor.end()
        join = _JOIN.match(text, end)
        if not join or factor["word"] == "%":
            break
        position = join.end()
        if join["per"]:
            sign = -1
    if end == start:
        return None
    has_open_bracket = text.count("(", start, end) > text.count(")", start, end)
    if has_open_bracket and text.startswith(")", end):
        end += 1
    return Unit(text[start:end], tuple(readings))


def misspelled_unit_at(text: str, start: int) -> Unit | None:
    """As "newtens per metre" is. Only a figure before it shows that such a word is a unit."""
    word = _LONG_WORD.match(text, start)
    name = name_meant(word[0]) if word else ""
    if not word or not name:
        return None
    unit = unit_at(name + text[word.end() :], 0)
    return unit and Unit(word[0] + unit.text[len(name) :], unit.readings)


def _meanings(factor: re.Match[str], text: str, is_first: bool) -> list[Powers]:
    word = factor["word"].replace(" ", "")
    exponent = _exponent(factor)
    following = text[factor.end() : factor.end() + 2]
    is_followed_by_words = bool(re.match(r" [\w(]", following))
    if word in _ALSO_WORDS and exponent == 1 and (is_followed_by_words or not is_first):
        return []
    if len(word) == 1 and not is_first and re.match(r" ?=", following):
        return []  # The letter starts the next line of working.
    if factor["degrees"] is not None and len(word) == 1:
        word = "°" + word.upper()
    single: list[Powers] = [((name, exponent),) for name in units_called(word)]
    if exponent >= 0 and word.lower() not in _PRODUCTS and not following.startswith("/"):
        return single
    products = _products(word, exponent)
    if word == "ms" and exponent < 0:
        return products
    if word == "ms" or (word == "nm" and not is_first):
        return single
    if units_called(word, any_case=False):
        return single + products
    return products + single


def _products(word: str, exponent: int) -> list[Powers]:
    """Reads "ms-1" and "moldm-3" as symbols run together, with the exponent on the last."""
    products: list[Powers] = []
    if word.lower() == "kgms":
        products.append((("kilogram", 1), ("meter", 1), ("second", exponent)))
    for cut in range(1, len(word)):
        for first in units_called(word[:cut], any_case=len(word) == 2):
            for second in units_called(word[cut:], any_case=False):
                products.append(((first, 1), (second, exponent)))
    return products


def _exponent(factor: re.Match[str]) -> int:
    if factor["power"]:
        return int(re.sub(r"[^-\d]", "", factor["power"].translate(_PLAIN)))
    return _WORDED_POWERS.get((factor["before"] or factor["after"] or "").lower(), 1)


def _raised(powers: Powers, sign: int) -> Powers:
    return tuple((name, exponent * sign) for name, exponent in powers)

"""The symbols and names of units as students type them, each with pint's name for it."""

from functools import lru_cache

import jellyfish

_PREFIXES = {
    "n": "nano",
    "µ": "micro",
    "μ": "micro",
    "u": "micro",
    "m": "milli",
    "c": "centi",
    "d": "deci",
    "h": "hecto",
    "k": "kilo",
    "M": "mega",
    "G": "giga",
    "T": "tera",
}

# Pint's name, the symbols, the names, and the prefixes in use. Allowing every prefix would turn
# ordinary words into units.
_UNITS = (
    ("meter", "m", "metre meter", "nµμumcdk"),
    ("gram", "g", "gram gramme gm", "nµμumk"),
    ("second", "s", "second sec", "nµμum"),
    ("liter", "l L", "litre liter ltr", "µμumcdk"),
    ("mole", "mol", "mole mol", "nµμumk"),
    ("molar", "M", "molar", "µμm"),
    ("newton", "N", "newton", "mkM"),
    ("joule", "J", "joule", "mkMG"),
    ("watt", "W", "watt", "µμmkMGT"),
    ("watt_hour", "Wh", "", "kMG"),
    ("volt", "V", "volt", "µμmkM"),
    ("ampere", "A", "amp ampere", "µμumk"),
    ("ohm", "Ω \u2126", "ohm", "mkM"),
    ("coulomb", "C", "coulomb", "nµμum"),
    ("farad", "F", "farad", "nµμum"),
    ("hertz", "Hz", "hertz", "kMGT"),
    ("pascal", "Pa", "pascal", "hkMG"),
    ("tesla", "T", "tesla", "µμm"),
    ("weber", "Wb", "weber", "m"),
    ("henry", "H", "", "m"),
    ("becquerel", "Bq", "becquerel", "kM"),
    ("sievert", "Sv", "sievert", "µμm"),
    ("electron_volt", "eV", "electronvolt", "kMG"),
    ("calorie", "cal", "calorie", "k"),
    ("byte", "B", "byte", "kMGT"),
    ("bit", "bit", "bit", "kMG"),
    ("bar", "bar", "", "m"),
    ("kilogram", "", "kilo kgs", ""),
    ("metric_ton", "", "tonne", ""),
    ("minute", "min", "minute min", ""),
    ("hour", "h", "hour hr", ""),
    ("day", "", "day", ""),
    ("week", "", "week", ""),
    ("month", "", "month", ""),
    ("year", "", "year yr", ""),
    ("kelvin", "K", "kelvin", ""),
    ("degree_Celsius", "°C ºC ℃ oC C", "celsius celcius centigrade degc", ""),
    ("degree_Fahrenheit", "°F ºF ℉ F", "fahrenheit degf", ""),
    ("degree", "° º", "degree deg", ""),
    ("radian", "rad", "radian", ""),
    ("percent", "%", "percent", ""),
    ("ppm", "ppm", "", ""),
    ("inch", "in", "inch inches", ""),
    ("foot", "ft", "foot feet", ""),
    ("yard", "yd", "yard", ""),
    ("mile", "mi", "mile", ""),
    ("ounce", "oz", "ounce", ""),
    ("gallon", "gal", "gallon", ""),
    ("hectare", "ha", "hectare", ""),
    ("cubic_centimeter", "cc", "", ""),
    ("atmosphere", "atm", "atmosphere", ""),
    ("millimeter_Hg", "mmHg", "", ""),
    ("psi", "psi", "", ""),
    ("mile_per_hour", "mph", "", ""),
    ("kilometer_per_hour", "kph kmh kmph", "", ""),
    ("meter_per_second", "mps", "", ""),
    # These are not pint's: see `conversion`.
    ("sterling", "£", "pound gbp", ""),
    ("penny", "p", "penny pence", ""),
    ("dollar", "$", "dollar usd", ""),
    ("cent", "¢", "cent", ""),
    ("euro", "€", "euro eur", ""),
    ("eurocent", "", "cent", ""),
    ("yen", "¥", "yen", ""),
    ("rupee", "₹", "rupee rs inr", ""),
    ("paisa", "", "paisa paise", ""),
    ("per_minute", "bpm", "", ""),
    ("pound", "lb", "pound lb", ""),
)


def _tables() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    by_symbol: dict[str, list[str]] = {}
    by_name: dict[str, list[str]] = {}
    for unit, symbols, names, prefixes in _UNITS:
        for prefix in ("", *prefixes):
            long_prefix = _PREFIXES.get(prefix, "")
            for symbol in symbols.split():
                by_symbol.setdefault(prefix + symbol, []).append(long_prefix + unit)
            for name in names.split():
                by_name.setdefault(long_prefix + name, []).append(long_prefix + unit)
    return by_symbol, by_name


def _in_any_case(by_symbol: dict[str, list[str]]) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for symbol, units in by_symbol.items():
        table.setdefault(symbol.lower(), []).extend(units)
    return table


_BY_SYMBOL, _BY_NAME = _tables()
_BY_LOWER_SYMBOL = _in_any_case(_BY_SYMBOL)
# One slip in any other short name makes an everyday word: males, mouth, wants.
_DISTINCTIVE = ["joule", "newton", "pascal", "ampere", "kelvin", "hertz", "second", "degree", "rupee"]
_DISTINCTIVE += [name for name in _BY_NAME if len(name) > 6]


@lru_cache(maxsize=2_000)
def name_meant(word: str) -> str:
    """The name of the one unit that the word misspells, or nothing."""
    lower = word.lower()
    names = []
    for name in _DISTINCTIVE:
        edits = min(jellyfish.damerau_levenshtein_distance(lower, form) for form in (name, f"{name}s"))
        if edits == 1 and name[0] == lower[0]:
            names.append(name)
    return names[0] if len({_BY_NAME[name][0] for name in names}) == 1 else ""


def units_called(word: str, any_case: bool = True) -> list[str]:
    """What the word may stand for, likeliest first. Case counts where it tells units apart: mW and MW."""
    lower = word.lower()
    units = _BY_SYMBOL.get(word) or _BY_NAME.get(lower) or _BY_NAME.get(lower.removesuffix("s")) or []
    if any_case and (not units or word == "M"):
        units = units + _BY_LOWER_SYMBOL.get(lower, [])
    return list(dict.fromkeys(units))

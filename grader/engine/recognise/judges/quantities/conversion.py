"""Converting between units. Pint is given names from our own table, never a student's text."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import pint

from grader.engine.recognise.judges.quantities.units import Powers, Unit

_OUR_UNITS = (
    "sterling = [sterling]",
    "penny = sterling / 100",
    "dollar = [dollar]",
    "cent = dollar / 100",
    "euro = [euro]",
    "eurocent = euro / 100",
    "yen = [yen]",
    "rupee = [rupee]",
    "paisa = rupee / 100",
    "per_minute = 1 / minute",
)
_TEMPERATURES = {"degree_Celsius", "degree_Fahrenheit"}


@dataclass(frozen=True)
class _Measure:
    """A value in the unit is `value * size + zero` in base units."""

    base: str
    size: Fraction
    zero: Fraction


def converted(value: Fraction, given: Unit, wanted: Unit) -> Fraction | None:
    """The value in the wanted unit, or None where the two measure different things."""
    if is_same_unit(given, wanted):
        return value
    target = _measure(wanted.readings[0])
    for reading in given.readings:
        source = _measure(reading)
        if source.base == target.base:
            return (value * source.size + source.zero - target.zero) / target.size
    return None


def is_same_unit(given: Unit, wanted: Unit) -> bool:
    """However it is written: N/kg is m/s², and ml is cm³."""
    if given.text == wanted.text:
        return True
    # A key's first reading is the one meant, unless it is a lone letter such as C.
    meant = wanted.readings if len(wanted.text) == 1 or wanted.text.islower() else wanted.readings[:1]
    names = {reading[0][0] for reading in (given.readings[0], meant[0]) if len(reading) == 1}
    if "degree" in names and names & _TEMPERATURES:
        return True  # "Degrees" is how a temperature is said.
    return bool({_measure(reading) for reading in given.readings} & {_measure(reading) for reading in meant})


@cache
def _registry() -> Any:
    registry: Any = pint.UnitRegistry(on_redefinition="ignore")
    for definition in _OUR_UNITS:
        registry.define(definition)
    return registry


@lru_cache(maxsize=2_000)
def _measure(powers: Powers) -> _Measure:
    registry = _registry()
    size = registry.Quantity(1.0)
    zero = 0.0
    for name, exponent in powers:
        if name in _TEMPERATURES:
            if powers == ((name, 1),):
                zero = registry.Quantity(0.0, name).to_base_units().magnitude
            name = f"delta_{name}"
        size = size * registry.Quantity(1.0, name) ** exponent
    size = size.to_base_units()
    base = str(sorted(size.unit_items()))
    return _Measure(base, _rounded(size.magnitude), _rounded(zero))


def _rounded(number: float) -> Fraction:
    """Without the noise that would make a litre differ from 1000 cm³."""
    return Fraction(f"{number:.13g}")

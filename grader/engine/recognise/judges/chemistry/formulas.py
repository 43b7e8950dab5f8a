"""Reading one chemical formula: its atoms, its charge and its state."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

LONGEST_FORMULA = 80

_SYMBOLS = """
    H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Y
    Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re
    Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg
    Cn Nh Fl Mc Lv Ts Og
"""
ELEMENTS = frozenset(_SYMBOLS.split())
_COMMON_ELEMENTS = """
    H hydrogen C carbon N nitrogen O oxygen F fluorine Na sodium Mg magnesium Al aluminium Si silicon
    P phosphorus S sulfur Cl chlorine K potassium Ca calcium Fe iron Cu copper Zn zinc Br bromine Ag silver
    I iodine Li lithium Pb lead Ba barium Mn manganese He helium Ne neon Ar argon Kr krypton Xe xenon
    Be beryllium B boron Au gold Sn tin Hg mercury Ni nickel Pt platinum
"""
ELEMENT_NAMES = dict(re.findall(r"(\w+) (\w+)", _COMMON_ELEMENTS))

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−–[]", "0123456789--()", "_{}")
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁺⁻", "1234567+-")
_COEFFICIENT = re.compile(r"\(?([0-9]{1,3}(?:\.[0-9]{1,2}|/[1-9])?)?\)? ?(½)? ?")
_STATE = re.compile(r" ?\((s|l|g|aq)\)$", re.IGNORECASE)
_MARKED_CHARGE = re.compile(r"(?:[\^ (]\(?([1-7]?[+-]|[+-][1-7])\)?|([¹²³⁴-⁷]?[⁺⁻]|[²³][+-]))$")
_BARE_CHARGE = re.compile(r"([0-9]*)([+-]{1,3})([1-7]?)$")
_HYDRATE_DOT = re.compile(r" ?[.·•*] ?")
_PIECE = re.compile(r"([A-Z][a-z]?|[()])([1-9][0-9]{0,2})?")


@dataclass(frozen=True)
class Species:
    """A formula, with the number of it that an equation takes."""

    formula: str  # Tidied, and without its charge and state.
    atoms: tuple[tuple[str, int], ...]
    charge: int = 0
    state: str = ""
    count: Fraction = Fraction(1)

    @property
    def identity(self) -> tuple[tuple[tuple[str, int], ...], int]:
        return self.atoms, self.charge


def read_species(written: str) -> Species | None:
    if len(written) > LONGEST_FORMULA:
        return None
    text = written.strip().translate(_SUBSCRIPTS)
    count, text = _take_count(text)
    state = _STATE.search(text)
    if state:
        text = text[: state.start()]
    charge, text = _take_charge(text)
    if text == "e":
        return Species("e", (), -1, count=count)
    atoms = _hydrate_atoms(text)
    if not atoms or not count:
        return None
    text = _HYDRATE_DOT.sub("·", text)
    return Species(text, tuple(sorted(atoms.items())), charge, state[1].lower() if state else "", count)


def _take_count(text: str) -> tuple[Fraction, str]:
    match = _COEFFICIENT.match(text)
    if not match or not (match[1] or match[2]):
        return Fraction(1), text
    count = Fraction(match[1] or 0)
    if match[2]:
        count += Fraction(1, 2)
    return count, text[match.end() :]


def _take_charge(text: str) -> tuple[int, str]:
    marked = _MARKED_CHARGE.search(text)
    if marked:
        charge = (marked[1] or marked[2]).translate(_SUPERSCRIPTS)
        size = int(charge.strip("+-") or 1)
        return (size if "+" in charge else -size), text[: marked.start()]
    bare = _BARE_CHARGE.search(text)
    if not bare:
        return 0, text.translate(_SUPERSCRIPTS)
    digits, signs, size_after = bare.groups()
    body = text[: bare.start()]
    size = int(size_after or len(signs))
    # The digit of Fe3+ is its charge, that of NH4+ counts atoms, and SO42- has one of each.
    if digits and not size_after and len(signs) == 1 and (body in ELEMENTS or len(digits) > 1):
        size = int(digits[-1])
        digits = digits[:-1]
    return (size if signs[0] == "+" else -size), body + digits


def _hydrate_atoms(text: str) -> Counter[str] | None:
    total: Counter[str] = Counter()
    for part in _HYDRATE_DOT.split(text):
        count, formula = _take_count(part)
        atoms = _atoms(re.sub(r"(?<=\w)[-=≡](?=[A-Z])", "", formula))
        if not atoms or count.denominator > 1:
            return None
        for element, number in atoms.items():
            total[element] += number * int(count)
    return total


def _atoms(formula: str) -> Counter[str] | None:
    pieces = _PIECE.findall(formula)
    if "".join(symbol + digits for symbol, digits in pieces) != formula:
        return None
    groups: list[Counter[str]] = [Counter()]
    for symbol, digits in pieces:
        if symbol == "(":
            groups.append(Counter())
        elif symbol == ")" and len(groups) > 1:
            for element, number in groups.pop().items():
                groups[-1][element] += number * int(digits or 1)
        elif symbol in ELEMENTS:
            groups[-1][symbol] += int(digits or 1)
        else:
            return None
    return groups[0] if len(groups) == 1 else None


def loosely(written: str) -> str:
    """What is left of a formula when case, spaces and a zero typed for an O are overlooked."""
    text = written.translate(_SUBSCRIPTS).translate(_SUPERSCRIPTS).lower().replace("0", "o")
    return re.sub(r"\((?:s|l|g|aq)\)|[\s^]", "", text)

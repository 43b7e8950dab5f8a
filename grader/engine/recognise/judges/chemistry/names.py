"""Whether a formula is that of a named substance, as far as the rules of naming can tell."""

import re

from grader.engine.recognise.judges.chemistry.formulas import ELEMENT_NAMES, Species

_CHAINS = ("meth", "eth", "prop", "but", "pent", "hex", "hept", "oct")
# For each ending: the hydrogens beyond two to a carbon, and the oxygens.
_FAMILIES = {"ane": (2, 0), "ene": (0, 0), "yne": (-2, 0), "anol": (2, 1), "anoic acid": (0, 2)}
_ORGANIC = re.compile(f"({'|'.join(_CHAINS)})({'|'.join(_FAMILIES)})")
_DIATOMIC = {"H", "N", "O", "F", "Cl", "Br", "I"}


def is_formula_of(species: Species, name: str) -> bool | None:
    """None where the name does not settle the formula."""
    atoms = dict(species.atoms)
    organic = _ORGANIC.fullmatch(name)
    if organic:
        carbons = _CHAINS.index(organic[1]) + 1
        hydrogens, oxygens = _FAMILIES[organic[2]]
        given = (atoms.pop("C", 0), atoms.pop("H", 0), atoms.pop("O", 0))
        return not atoms and given == (carbons, 2 * carbons + hydrogens, oxygens)
    for symbol, element in ELEMENT_NAMES.items():
        if name == element:
            return atoms == {symbol: 2 if symbol in _DIATOMIC else 1} and not species.charge
    return None


def may_be_formula_of(species: Species, name: str) -> bool:
    """Whether each word of a compound's name starts as one of the formula's elements does."""
    starts = {ELEMENT_NAMES.get(symbol, symbol)[:2] for symbol, _ in species.atoms}
    parts = [re.sub("^(?:mon|di|tri)", "", part) for part in name.split() if part != "acid"]
    return " " in name and all(part[:2] in starts for part in parts)

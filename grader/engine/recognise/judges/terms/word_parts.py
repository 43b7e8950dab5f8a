"""The parts that make one technical term from another. Swapping two of a group is no slip of the pen."""

_ADDED_PREFIXES = "a an anti de dis il im in ir non un re pre post poly mono di bi tri iso cyclo sub deoxy"
_PREFIX_GROUPS = (
    "mono di tri tetra poly",
    "hyper hypo iso",
    "endo exo ecto meso epi",
    "inter intra extra",
    "macro micro",
    "homo hetero",
    "in ex",
    "ab ad",
    "af ef",
    "pre post",
    "meth eth prop but pent hex hept oct",
    "pro eu",
)
_ENDING_GROUPS = ("philic phobic", "cyte blast clast", "genic lytic")
_CHEMICAL_ENDINGS = ("ane ene yne anol anal anone anoate yl", "ate ite ide ine", "ose ase", "ic ous")
SHORTEST_STEM = 3


def differ_by_part(first: str, second: str) -> bool:
    """As hypertonic and hypotonic do, or ethene and polyethene."""
    for prefix in _ADDED_PREFIXES.split():
        is_added = first == prefix + second or second == prefix + first
        if is_added and min(len(first), len(second)) >= SHORTEST_STEM:
            return True
    for group in _PREFIX_GROUPS:
        if second in _with_other_prefixes(first, group.split()):
            return True
    return any(second in with_other_endings(first, group.split()) for group in _ENDING_GROUPS)


def chemical_family(word: str) -> set[str]:
    """What the word becomes under the other endings of its group: sulfate gives sulfite and sulfide."""
    family: set[str] = set()
    for group in _CHEMICAL_ENDINGS:
        family |= with_other_endings(word, group.split())
    return family


def _with_other_prefixes(word: str, prefixes: list[str]) -> set[str]:
    others: set[str] = set()
    for prefix in prefixes:
        stem = word.removeprefix(prefix)
        if stem != word and len(stem) >= SHORTEST_STEM:
            others.update(other + stem for other in prefixes)
    return others - {word}


def with_other_endings(word: str, endings: list[str]) -> set[str]:
    others: set[str] = set()
    for ending in endings:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= SHORTEST_STEM:
            others.update(stem + other for other in endings)
    return others - {word}

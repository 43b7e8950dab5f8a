"""A guess about a column goes by most of its cells, since a teacher may have typed over a few."""

from collections import Counter
from collections.abc import Iterable


def most(findings: Iterable[object]) -> bool:
    """Like `all` and `any`: whether more than half are true."""
    counts = Counter(map(bool, findings))
    return counts[True] > counts[False]

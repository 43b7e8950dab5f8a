"""Long lists of ids, cut up because SQLite limits the values in one query."""

from collections.abc import Iterator, Sequence

IDS_IN_A_QUERY = 500


def in_batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    for start in range(0, len(ids), IDS_IN_A_QUERY):
        yield ids[start : start + IDS_IN_A_QUERY]

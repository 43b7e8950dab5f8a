"""How alike a class's answers are: by the network's vectors, and by their wording. Both are cosines."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

STEM = 5  # Letters.


def meaning_similarity(embeddings: Sequence[bytes], columns: int) -> Floats:
    """Of every answer to each of the first `columns`. It is zero without an embedding like the last one's."""
    vectors = [np.frombuffer(embedding, np.float16) for embedding in embeddings]
    size = len(vectors[-1])
    rows = [row for row, vector in enumerate(vectors) if len(vector) == size]
    known = _unit_length(np.array([vectors[row] for row in rows], np.float64))
    meanings = np.zeros((len(embeddings), size))
    meanings[rows] = _unit_length(known - known.mean(0))  # What all the answers share tells none apart.
    return np.asarray(meanings @ meanings[:columns].T)


def wording_similarity(texts: Sequence[str], columns: int) -> Floats:
    """Likewise, over word stems and their pairs. Those that few answers use count most."""
    rows_by_term: dict[str, list[int]] = {}
    for row, text in enumerate(texts):
        for term in _terms(text):
            rows_by_term.setdefault(term, []).append(row)
    dot_products = np.zeros((len(texts), columns))
    squared_lengths = np.zeros(len(texts))
    for term in sorted(rows_by_term):
        rows = rows_by_term[term]
        weight = np.log(1 + len(texts) / len(rows)) ** 2
        squared_lengths[rows] += weight
        column_rows = [row for row in rows if row < columns]
        if column_rows:
            dot_products[np.ix_(rows, column_rows)] += weight
    lengths = np.sqrt(np.maximum(squared_lengths, 1e-9))
    return np.asarray(dot_products / lengths[:, None] / lengths[:columns])


def _terms(text: str) -> set[str]:
    stems = [word[:STEM] for word in re.findall(r"\w+", text.lower())]
    pairs = [f"{first} {second}" for first, second in pairwise(stems)]
    return set(stems + pairs)


def _unit_length(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))

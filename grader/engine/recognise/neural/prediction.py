"""What the neural module takes and returns. Kept apart from it, so that using these loads no runtime."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.engine.results import Label

MODULE = "neural"
LABELS = (Label.EXPRESSED, Label.UNADDRESSED, Label.CONTRADICTED)  # The order of the network's outputs.
EXPRESSED, UNADDRESSED, CONTRADICTED = range(3)

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Claims:
    """What the network is asked about an answer."""

    whole: str  # A full answer.
    statements: tuple[str, ...]


@dataclass(frozen=True)
class Prediction:
    """What the network makes of one answer against one reference."""

    whole: Floats  # Chances of the teacher's verdict: correct, incorrect, contradictory.
    facets: Floats  # For each facet, the chances of `LABELS`.
    attention: Floats  # For each facet, how much the network looked at each word of the answer.
    meaning: bytes  # A vector of half floats, which is alike for answers that say alike.

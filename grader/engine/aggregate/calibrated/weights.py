"""The learned combination: logistic regressions small enough to read. `training/combine.py` writes them."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.engine.languages import BETTER_KNOWN, ENGLISH
from grader.engine.results import Chances

FILE = Path(__file__).with_suffix(".json")
POINT_FILE = FILE.with_name("point_weights.json")
MULTILINGUAL_FILE = FILE.with_name("multilingual_weights.json")
WORDLESS_FILE = FILE.with_name("wordless_weights.json")  # Where an answer's words cannot be compared.


@dataclass(frozen=True)
class Weights:
    # Each maps a feature's name, or "bias", to its weight. "Contradicted" is given that it is not expressed.
    facet_expressed: dict[str, float]
    facet_contradicted: dict[str, float]
    answer_correct: dict[str, float]
    answer_contradictory: dict[str, float]
    review_below: float  # An answer graded with less confidence than this is flagged.

    def facet_chances(self, features: Mapping[str, float]) -> Chances:
        return three_way(_chance(self.facet_expressed, features), _chance(self.facet_contradicted, features))

    def verdict_chances(self, features: Mapping[str, float]) -> Chances:
        return three_way(_chance(self.answer_correct, features), _chance(self.answer_contradictory, features))

    @classmethod
    def load(cls) -> "Weights":
        return cls(**json.loads(FILE.read_text(encoding="utf-8")))

    def save(self) -> None:
        FILE.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


@dataclass(frozen=True)
class PointWeights:
    """For a mark scheme's points, each judged by itself. `training` writes them."""

    expressed: dict[str, float]
    contradicted: dict[str, float]
    review_below: float  # A score that is less sure than this is flagged.

    def chances(self, features: Mapping[str, float]) -> Chances:
        return three_way(_chance(self.expressed, features), _chance(self.contradicted, features))

    @classmethod
    def load(cls, file: Path = POINT_FILE) -> "PointWeights":
        return cls(**json.loads(file.read_text(encoding="utf-8")))

    def save(self, file: Path = POINT_FILE) -> None:
        file.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def point_file(language: str) -> Path:
    """The weights for answers that are read in that language."""
    if language == ENGLISH:
        return POINT_FILE
    return MULTILINGUAL_FILE if language in BETTER_KNOWN else WORDLESS_FILE


def _chance(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    values = {**features, "bias": 1}
    log_odds = sum(weight * values[name] for name, weight in weights.items())
    return 1 / (1 + math.exp(-log_odds))


def three_way(expressed: float, contradicted_if_not: float) -> Chances:
    not_expressed = 1 - expressed
    return expressed, not_expressed * (1 - contradicted_if_not), not_expressed * contradicted_if_not

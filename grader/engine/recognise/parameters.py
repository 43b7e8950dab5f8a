"""The numbers learned from the training set. `training/paper_modules.py` writes them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Parameters:
    lexical_thresholds: dict[str, float]
    proof_budget: float
    operation_costs: dict[str, float]
    # Mechanism -> `agreement_key` -> how often the human verdict agreed on "correct or not".
    agreement: dict[str, dict[str, float]]

    @classmethod
    def load(cls) -> "Parameters":
        return cls(**json.loads(FILE.read_text(encoding="utf-8")))

    def save(self) -> None:
        FILE.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def agreement_key(verdict: str, flagged: bool) -> str:
    return f"{verdict}, {'flagged' if flagged else 'unflagged'}"

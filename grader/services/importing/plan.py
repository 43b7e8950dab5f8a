"""What an import would change, for the teacher to see first. Every kind of file makes one of these."""

from dataclasses import dataclass, field

from django.template.defaultfilters import pluralize

from grader.errors import InputError
from grader.text import fingerprint


@dataclass(frozen=True)
class PlanStep:
    """One kind of change, such as "3 changed answers"."""

    noun: str  # In the singular. Words that follow it go after a bar: "answer| kept".
    count: int
    lines: list[str]  # That name the changes.
    overwrites: bool

    def __str__(self) -> str:
        noun, _, rest = self.noun.partition("|")
        return f"{self.count:,} {noun}{pluralize(self.count)}{rest}"


@dataclass
class Plan:
    steps: list[PlanStep] = field(default_factory=list)

    def count(self, noun: str, count: int) -> None:
        if count:
            self.steps.append(PlanStep(noun, count, [], overwrites=False))

    def name(self, noun: str, lines: list[str], overwrites: bool = False) -> None:
        if lines:
            self.steps.append(PlanStep(noun, len(lines), lines, overwrites))

    def check_shown(self, shown_fingerprint: str | None) -> None:
        """Refuses a plan that would replace something that the teacher was not shown.

        `shown_fingerprint` is None where there is nobody to show it to.
        """
        if shown_fingerprint is not None and self.overwrite_fingerprint not in ("", shown_fingerprint):
            raise InputError("with your choices, other things would be replaced. Check the list once more.")

    @property
    def summary(self) -> str:
        """It names nobody, since it is kept."""
        return ", ".join(str(step) for step in self.steps) or "nothing new"

    @property
    def overwrite_fingerprint(self) -> str:
        """Stands for all that would be replaced, which the teacher must have seen. Empty if nothing is."""
        lines = [step.lines for step in self.steps if step.overwrites]
        return fingerprint(lines) if lines else ""

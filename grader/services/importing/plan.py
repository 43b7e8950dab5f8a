"""What an import would change, for the teacher to see first. Every kind of file makes one of these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext

from grader.engine.fields import local_number
from grader.errors import InputError
from grader.services.importing.summaries import ChangeKind, counted_changes, summarise
from grader.text import fingerprint


class PlanLine:
    """One change. It is worded only when shown, so that its fingerprint is the same in every language."""

    def __init__(self, message: str, **values: "str | int | Decimal | list[PlanLine]") -> None:
        self._message = message
        self._values = values

    def __repr__(self) -> str:
        return f"PlanLine({self._message!r}, {self._values!r})"

    def __str__(self) -> str:
        shown = {}
        for name, value in self._values.items():
            if isinstance(value, Decimal):
                shown[name] = local_number(value)
            elif isinstance(value, list):
                shown[name] = "; ".join(map(str, value))
            else:
                shown[name] = str(value)
        return gettext(self._message).format(**shown)


@dataclass(frozen=True)
class PlanStep:
    """One kind of change, such as "3 changed answers"."""

    kind: ChangeKind
    count: int
    lines: Sequence[PlanLine | str]  # That name the changes. A string holds only users' text.
    overwrites: bool

    def __str__(self) -> str:
        return counted_changes(self.kind, self.count)

    def worded_lines(self) -> list[str]:
        return [str(line) for line in self.lines]


@dataclass
class Plan:
    steps: list[PlanStep] = field(default_factory=list)

    def count(self, kind: ChangeKind, count: int) -> None:
        if count:
            self.steps.append(PlanStep(kind, count, [], overwrites=False))

    def name(self, kind: ChangeKind, lines: Sequence[PlanLine | str], overwrites: bool = False) -> None:
        if lines:
            self.steps.append(PlanStep(kind, len(lines), lines, overwrites))

    def check_shown(self, shown_fingerprint: str | None) -> None:
        """Refuses a plan that would replace something that the teacher was not shown.

        `shown_fingerprint` is None where there is nobody to show it to.
        """
        if shown_fingerprint is not None and self.overwrite_fingerprint not in ("", shown_fingerprint):
            raise InputError(
                gettext("with your choices, other things would be replaced. Check the list once more.")
            )

    @property
    def summary(self) -> str:
        """It names nobody, since it is kept."""
        return summarise((step.kind, step.count) for step in self.steps)

    @property
    def overwrite_fingerprint(self) -> str:
        """Stands for all that would be replaced, which the teacher must have seen. Empty if nothing is."""
        lines = [step.lines for step in self.steps if step.overwrites]
        return fingerprint(lines) if lines else ""

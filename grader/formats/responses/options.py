"""What the teacher can settle or correct about a response file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from grader.errors import InputError
from grader.formats.columns import ColumnRole
from grader.translation import gettext


class AttemptPolicy(StrEnum):
    LATEST = "latest"
    FIRST = "first"


class DateOrder(StrEnum):
    AUTO = "auto"
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    ROWS = "rows"  # Pay no heed to times: a lower row is a later attempt.


@dataclass(frozen=True)
class Options:
    """The defaults leave everything to be worked out from the file."""

    attempt: AttemptPolicy = AttemptPolicy.LATEST
    date_order: DateOrder = DateOrder.AUTO
    sheet: str = ""
    layout: str = ""  # Reads a translated export's cells as that LMS writes them.
    header_row: int = 0
    roles: tuple[ColumnRole, ...] = ()  # One for each column.
    student_column: str = ""  # A heading.
    skip_unnamed: bool = False  # Leave out the rows that name no student.
    # Whose each row is, where the teacher has regrouped them. Other rows are then left out.
    owners: Mapping[int, str] = field(default_factory=dict)

    def to_fields(self) -> dict[str, str]:
        """Flat text, for a form or for JSON. The roles are `role_0`, `role_1` and so on."""
        fields = {
            "attempt": self.attempt.value,
            "date_order": self.date_order.value,
            "sheet": self.sheet,
            "layout": self.layout,
            "header_row": str(self.header_row or ""),
            "student_column": self.student_column,
            "skip_unnamed": "on" if self.skip_unnamed else "",
        }
        for column, role in enumerate(self.roles):
            fields[f"role_{column}"] = role.value
        return fields

    @classmethod
    def from_fields(cls, fields: Mapping[str, str]) -> "Options":
        """Missing and empty fields take their defaults, and others are passed over."""
        try:
            return cls(
                attempt=AttemptPolicy(fields.get("attempt") or AttemptPolicy.LATEST),
                date_order=DateOrder(fields.get("date_order") or DateOrder.AUTO),
                sheet=fields.get("sheet", ""),
                layout=fields.get("layout", ""),
                header_row=int(fields.get("header_row") or 0),
                roles=_roles_in(fields),
                student_column=fields.get("student_column", ""),
                skip_unnamed=fields.get("skip_unnamed") == "on",
            )
        except ValueError as error:
            raise InputError(
                gettext("a choice on the form is not one of those offered. Choose again.")
            ) from error


def _roles_in(fields: Mapping[str, str]) -> tuple[ColumnRole, ...]:
    roles: list[ColumnRole] = []
    while (name := f"role_{len(roles)}") in fields:
        roles.append(ColumnRole(fields[name] or ColumnRole.IGNORE))
    return tuple(roles)

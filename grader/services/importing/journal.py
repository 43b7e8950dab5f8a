"""The record of what an import did to stored rows, from which it is undone."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, QuerySet

from grader.models import Response, Upload
from grader.models.json_types import AnswerState, RowChange


@dataclass
class Journal:
    added: dict[str, list[int]] = field(default_factory=dict)  # Ids, by the model's name.
    changed: list[RowChange] = field(default_factory=list)
    answers: list[AnswerState] = field(default_factory=list)
    # Students who have been merged since, so that the `before` of a participation may be the other record's.
    merged: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, upload: Upload) -> "Journal":
        return cls(**upload.changes)

    def save_in(self, upload: Upload) -> None:
        upload.changes = {
            "added": self.added,
            "changed": self.changed,
            "answers": self.answers,
            "merged": self.merged,
        }
        upload.save(update_fields=["changes"])

    def note_added(self, row: Model) -> None:
        self.added.setdefault(_name(type(row)), []).append(row.pk)

    def added_ids(self, model: type[Model]) -> list[int]:
        return self.added.get(_name(model), [])

    def note_change(self, row: Model, before: dict[str, Any], after: dict[str, Any]) -> None:
        self.changed.append({"model": _name(type(row)), "id": row.pk, "before": before, "after": after})

    def changes_to(self, model: type[Model]) -> list[RowChange]:
        """Returns the changes noted for that model's rows, the latest first."""
        return [change for change in reversed(self.changed) if change["model"] == _name(model)]

    def note_answers(self, responses: Iterable[Response]) -> None:
        for response in responses:
            self.answers.append(
                {
                    "id": response.pk,
                    "student_id": response.student_id,
                    "is_current": response.is_current,
                    "upload_id": response.upload_id,
                    "replaces_id": response.replaces_id,
                }
            )

    @contextmanager
    def watching(self, rows: QuerySet[Any]) -> Iterator[None]:
        """Notes each field that the block changes. A row that it adds counts as changed from the defaults."""
        model = rows.model
        defaults = {}
        for column in model._meta.concrete_fields:
            if not column.is_relation and not column.primary_key:
                defaults[column.attname] = column.get_default()
        earlier = {row["id"]: row for row in rows.values()}
        yield
        for row in rows.values():
            old = earlier.get(row["id"], defaults)
            names = [name for name in old if old[name] != row[name]]
            if names:
                before = {name: old[name] for name in names}
                self.note_change(model(pk=row["id"]), before, {name: row[name] for name in names})

    def put_back(self, model: type[Model]) -> None:
        """Restores that model's changed fields, but for any that someone has changed since."""
        changes = self.changes_to(model)
        rows = model._base_manager.in_bulk({change["id"] for change in changes})
        for change in changes:
            row = rows.get(change["id"])
            if row is None:
                continue
            for name, value in change["before"].items():
                if getattr(row, name) == _typed(model, name, change["after"][name]):
                    setattr(row, name, _typed(model, name, value))
            row.save(update_fields=list(change["before"]))

    def keep_to_students(self, enrolled: Collection[int]) -> None:
        """What was moved from a student who has left stays where it is."""
        self.answers = [state for state in self.answers if state["student_id"] in enrolled]
        kept = []
        for change in self.changed:
            if "student_id" not in change["before"] or change["before"]["student_id"] in enrolled:
                kept.append(change)
        self.changed = kept

    def replace_student(self, old_id: int, new_id: int) -> None:
        for state in self.answers:
            if state["student_id"] == old_id:
                state["student_id"] = new_id
        for change in self.changed:
            for fields in (change["before"], change["after"]):
                if fields.get("student_id") == old_id:
                    fields["student_id"] = new_id
        self.merged = [new_id if student_id == old_id else student_id for student_id in self.merged]


def _name(model: type[Model]) -> str:
    return str(model._meta.model_name)


def _typed(model: type[Model], name: str, value: Any) -> Any:
    """JSON keeps a Decimal as text."""
    column: Any = model._meta.get_field(name)
    return column.to_python(value)

"""Facets move into their reference and get ids, and labels are stored against those ids.

PostgreSQL cannot change rows and their table in one transaction, so this stands between two migrations.
"""

import hashlib
import unicodedata
from typing import Any

from django.db import migrations

ROWS_AT_ONCE = 500
OLD_DEFAULT_ROUNDING = 0.01


def move_content(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for rubric in apps.get_model("grader", "Rubric").objects.using(database):
        rubric.content = {
            "scoring": rubric.scoring,
            "needed": rubric.needed,
            "mechanism": rubric.mechanism,
            "contradiction_cost": float(rubric.contradiction_cost),
            "rounding": float(rubric.rounding),
            "misconceptions": rubric.misconceptions,
        }
        rubric.save(update_fields=["content"])
    for reference in apps.get_model("grader", "Reference").objects.using(database):
        points = _points(reference.facets.using(database).order_by("position"))
        reference.content = {"facets": points}
        reference.is_read = bool(points)
        reference.save(update_fields=["content", "is_read"])
    for model in ("Suggestion", "Decision"):
        _key_labels(apps.get_model("grader", model).objects.using(database))
    # An edit that waits for its author's word keeps the rounding that it was written with.
    for chore in apps.get_model("grader", "Chore").objects.using(database).filter(kind="preview"):
        chore.request["question"].setdefault("rounding", OLD_DEFAULT_ROUNDING)
        chore.save(update_fields=["request"])


def _points(facets: Any) -> list[dict[str, Any]]:
    points: list[dict[str, Any]] = []
    for facet in facets:
        point = {
            "id": _new_id(facet, taken={point["id"] for point in points}),
            "w1": facet.w1,
            "w2": facet.w2,
            "w1_at": facet.w1_at,
            "w2_at": facet.w2_at,
            "statement": facet.statement[:5000],
            "weight": float(facet.weight),
            "required": facet.required,
            "accepted": facet.accepted,
        }
        points.append(point)
    return points


def _new_id(facet: Any, taken: set[str]) -> str:
    """From its two terms, which is what made it the same key idea in another version."""
    terms = [" ".join(unicodedata.normalize("NFC", term).casefold().split()) for term in (facet.w1, facet.w2)]
    stem = hashlib.sha256("\n".join(terms).encode()).hexdigest()[:8]
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def _key_labels(grades: Any) -> None:
    ids_by_reference: dict[int | None, list[str]] = {None: []}
    last = 0
    while some := list(grades.filter(pk__gt=last).order_by("pk").only("labels", "reference")[:ROWS_AT_ONCE]):
        for grade in some:
            if grade.reference_id not in ids_by_reference:
                points = grade.reference.content["facets"]
                ids_by_reference[grade.reference_id] = [point["id"] for point in points]
            ids = ids_by_reference[grade.reference_id]
            # A score could be typed before the reference had facets, and then has no labels.
            labels = grade.labels or ["unaddressed"] * len(ids)
            grade.labels = dict(zip(ids, labels, strict=True))
        grades.bulk_update(some, ["labels"])
        last = some[-1].pk


class Migration(migrations.Migration):
    dependencies = [("grader", "0003_rubric_content")]

    operations = [migrations.RunPython(move_content)]

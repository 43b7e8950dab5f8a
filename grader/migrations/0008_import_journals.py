"""What earlier imports noted for undoing becomes a journal, and listings of their students."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def convert(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    listing_model = apps.get_model("grader", "Listing")
    for course in apps.get_model("grader", "Course").objects.using(database):
        imports = list(course.uploads.using(database).exclude(imported_at=None).order_by("imported_at"))
        listings = _listings(listing_model, course, imports, database)
        listing_model.objects.using(database).bulk_create(listings, batch_size=500)
        for upload in imports:
            if upload.kind == "answers":
                upload.changes = _journal(upload, database)
                upload.save(using=database, update_fields=["changes"])


def _listings(model: Any, course: Any, imports: list[Any], database: str) -> list[Any]:
    """Class lists did not note whom they listed, so a student who came before one stays for good."""
    students = course.students.using(database).in_bulk()
    removable: set[int] = set()
    for upload in imports:
        if upload.kind == "roster":
            removable.clear()
        removable.update(upload.changes.get("students", []))
    listings = []
    for student in students.values():
        if student.pk not in removable:
            listings.append(model(student=student, source="added", details=_details(student)))
    for upload in imports:
        if upload.kind != "answers":
            continue
        identifiers: dict[int, dict[str, str]] = defaultdict(dict)
        for identifier in course.identifiers.using(database).filter(
            upload__imported_at__lte=upload.imported_at
        ):
            identifiers[identifier.student_id][identifier.kind] = identifier.lookup
        listed = set(upload.changes.get("students", []))
        listed.update(upload.responses.using(database).values_list("student", flat=True))
        listed.update(upload.identifiers.using(database).values_list("student", flat=True))
        for student_id in sorted(listed & students.keys()):
            listings.append(
                model(
                    student_id=student_id,
                    upload=upload,
                    source="answers",
                    details=_details(students[student_id]),
                    identifiers=identifiers[student_id],
                )
            )
    return listings


def _details(student: Any) -> dict[str, str]:
    return {"key": student.key, "name": student.name, "section": student.section}


def _journal(upload: Any, database: str) -> dict[str, Any]:
    """What a later import found is what this one left."""
    noted = upload.changes
    assignment = upload.assignment
    later = (
        assignment.uploads.using(database).filter(imported_at__gt=upload.imported_at).order_by("imported_at")
    )
    later_notes = list(later.values_list("changes", flat=True))
    changed = []
    for name in ("full_marks", "auto_points"):
        if name in noted:
            left = next((notes[name] for notes in later_notes if name in notes), getattr(assignment, name))
            changed.append(_change("assignment", assignment.pk, name, noted[name], left))
    if "standings" in noted:
        found = dict(noted["standings"])
        left_by_student = next(
            (dict(notes["standings"]) for notes in later_notes if "standings" in notes), None
        )
        for standing in assignment.standings.using(database):
            left = (
                standing.auto_points if left_by_student is None else left_by_student.get(standing.student_id)
            )
            changed.append(
                _change("standing", standing.pk, "auto_points", found.get(standing.student_id), left)
            )
    added = {"item": noted.get("items", []), "question": noted.get("questions", [])}
    return {"added": added, "changed": changed}


def _change(model: str, row_id: int, name: str, before: Any, after: Any) -> dict[str, Any]:
    return {"model": model, "id": row_id, "before": {name: before}, "after": {name: after}}


class Migration(migrations.Migration):
    dependencies = [("grader", "0007_import_listings")]

    operations = [migrations.RunPython(convert)]

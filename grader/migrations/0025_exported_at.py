"""Notes when an assignment's grades were first exported. The audit log tells it for stored ones."""

from typing import Any

from django.db import migrations, models


def read_the_audit_log(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    exports = apps.get_model("grader", "Event").objects.using(alias).filter(kind="export")
    for assignment in apps.get_model("grader", "Assignment").objects.using(alias):
        downloads = exports.filter(
            course=assignment.course_id,
            created_at__gte=assignment.created_at,
            text__startswith=f"Downloaded the grades of “{assignment.title}” (",
        )
        assignment.exported_at = downloads.aggregate(first=models.Min("created_at"))["first"]
        assignment.save(using=alias, update_fields=["exported_at"])


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0024_recognised_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="exported_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.RunPython(read_the_audit_log, migrations.RunPython.noop),
    ]

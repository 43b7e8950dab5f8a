"""Moves spot checks to a table of their own. All the stored ones were drawn at random."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    spot_check = apps.get_model("grader", "SpotCheck")
    drawn = apps.get_model("grader", "Response").objects.using(alias).exclude(spot_checked=None)
    checks = []
    for pk, suggestion_id, confidence in drawn.values_list("pk", "spot_checked", "spot_checked__confidence"):
        checks.append(
            spot_check(response_id=pk, is_random=True, suggestion_id=suggestion_id, confidence=confidence)
        )
    spot_check.objects.using(alias).bulk_create(checks, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("grader", "0015_second_reader")]

    operations = [
        migrations.CreateModel(
            name="SpotCheck",
            fields=[
                (
                    "response",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="spot_check",
                        serialize=False,
                        to="grader.response",
                    ),
                ),
                ("is_random", models.BooleanField()),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confidence", models.FloatField()),
                (
                    "suggestion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="grader.suggestion",
                    ),
                ),
            ],
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.RemoveField(model_name="response", name="spot_checked"),
    ]

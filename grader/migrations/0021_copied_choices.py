"""Lets a copy of an assignment start with the choices that were made at the original's uploads."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0020_remembered_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="copied_choices",
            field=models.JSONField(default=dict),
        ),
    ]

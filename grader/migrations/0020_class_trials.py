"""Lets a worker try an unsaved edit on a class's answers."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0019_meaning_groups"),
    ]

    operations = [
        migrations.AlterField(
            model_name="backgroundtask",
            name="kind",
            field=models.CharField(
                choices=[
                    ("propose", "Propose"),
                    ("try", "Try"),
                    ("class", "Class"),
                    ("preview", "Preview"),
                    ("learn", "Learn"),
                    ("group", "Group"),
                ],
                max_length=10,
            ),
        ),
    ]

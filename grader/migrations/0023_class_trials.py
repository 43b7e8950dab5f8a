"""Lets a worker try an unsaved edit on a class's answers."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0022_declined_offers"),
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

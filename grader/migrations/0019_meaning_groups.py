"""Lets a worker store which answers say the same thing."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0018_journal_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="response",
            name="meaning_group",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="backgroundtask",
            name="kind",
            field=models.CharField(
                choices=[
                    ("propose", "Propose"),
                    ("try", "Try"),
                    ("preview", "Preview"),
                    ("learn", "Learn"),
                    ("group", "Group"),
                ],
                max_length=10,
            ),
        ),
    ]

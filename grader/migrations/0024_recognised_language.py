"""Keeps the language that a worker recognised, since the pages load no language library."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0023_class_trials"),
    ]

    operations = [
        migrations.AddField(
            model_name="rubric",
            name="recognised_language",
            field=models.CharField(blank=True, default="", max_length=2),
        ),
    ]

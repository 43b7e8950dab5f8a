from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0013_fill_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="submission",
            name="is_set_aside",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="standing",
            field=models.JSONField(default=dict),
        ),
    ]

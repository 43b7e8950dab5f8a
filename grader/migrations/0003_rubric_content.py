from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grader", "0002_full_marks")]

    operations = [
        migrations.AddField("rubric", "lacks_points", models.BooleanField(default=False)),
        migrations.AddField("rubric", "content", models.JSONField(default=dict)),
        migrations.AddField("reference", "content", models.JSONField(default=dict)),
        migrations.AddField("reference", "is_read", models.BooleanField(default=False)),
    ]

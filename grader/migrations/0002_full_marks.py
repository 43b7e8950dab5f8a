from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grader", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="full_marks",
            field=models.DecimalField(decimal_places=2, max_digits=9, null=True),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="adds_auto_points",
            field=models.BooleanField(default=True),
        ),
    ]

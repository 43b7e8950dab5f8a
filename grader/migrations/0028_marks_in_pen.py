from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grader", "0027_downloads")]

    operations = [
        migrations.AddField(model_name="makeup", name="is_in_pen", field=models.BooleanField(default=False)),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("grader", "0004_labels_by_id")]

    operations = [
        migrations.DeleteModel("Facet"),
        migrations.RemoveField("rubric", "scoring"),
        migrations.RemoveField("rubric", "needed"),
        migrations.RemoveField("rubric", "mechanism"),
        migrations.RemoveField("rubric", "contradiction_cost"),
        migrations.RemoveField("rubric", "rounding"),
        migrations.RemoveField("rubric", "misconceptions"),
    ]

"""Questions that are already stored become the school's, so everyone sees and edits what they did."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0005_drop_facets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rescaling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_proportional", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterModelOptions(
            name="question",
            options={"ordering": ["lookup", "pk"]},
        ),
        migrations.AddField(
            model_name="question",
            name="is_shared",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="question",
            name="is_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="question",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="rubric",
            name="based_on",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="grader.rubric"
            ),
        ),
        migrations.AddField(
            model_name="rubric",
            name="scaled_from",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="grader.rubric"
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="lookup",
            field=models.TextField(editable=False),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(fields=("owner", "lookup"), name="one_id_in_a_bank"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(("owner", None)), fields=("lookup",), name="one_id_in_the_school"
            ),
        ),
        migrations.AddField(
            model_name="rescaling",
            name="after",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rescaled_from",
                to="grader.decision",
            ),
        ),
        migrations.AddField(
            model_name="rescaling",
            name="before",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="rescaled_to", to="grader.decision"
            ),
        ),
        migrations.AddField(
            model_name="rescaling",
            name="teacher",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]

import django.core.serializers.json
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0006_question_owners"),
    ]

    operations = [
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("edited", "Edited"),
                            ("roster", "Roster"),
                            ("answers", "Answers"),
                        ],
                        max_length=10,
                    ),
                ),
                ("details", models.JSONField(default=dict)),
                ("identifiers", models.JSONField(default=dict)),
                ("signature", models.CharField(blank=True, max_length=16)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=16)),
                ("row", models.PositiveIntegerField()),
                ("answers", models.JSONField()),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AlterModelOptions(
            name="identifier",
            options={"ordering": ["-is_on_roster", "id"]},
        ),
        migrations.RemoveConstraint(
            model_name="student",
            name="one_student_a_key",
        ),
        migrations.AddField(
            model_name="identifier",
            name="is_on_roster",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="student",
            name="removed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="upload",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="upload",
            name="changes",
            field=models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder),
        ),
        migrations.AlterField(
            model_name="upload",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="uploads",
                to="grader.course",
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="kind",
            field=models.CharField(
                choices=[
                    ("answers", "Answers"),
                    ("roster", "Roster"),
                    ("questions", "Questions"),
                    ("gradebook", "Gradebook"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed_at", None)),
                fields=("course", "lookup"),
                name="one_student_a_key",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="student",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="listings", to="grader.student"
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="upload",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="listings",
                to="grader.upload",
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="student",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="submissions", to="grader.student"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="upload",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="submissions", to="grader.upload"
            ),
        ),
    ]

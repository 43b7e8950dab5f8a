"""Renames two tables and six columns. No row changes."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grader", "0016_spot_checks")]

    operations = [
        migrations.RenameModel(old_name="Chore", new_name="BackgroundTask"),
        migrations.RenameIndex(
            model_name="backgroundtask",
            old_name="grader_chor_state_202225_idx",
            new_name="grader_back_state_e3f540_idx",
        ),
        migrations.RenameModel(old_name="Standing", new_name="Participation"),
        migrations.AlterField(
            model_name="participation",
            name="assignment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participations",
                to="grader.assignment",
            ),
        ),
        migrations.AlterField(
            model_name="participation",
            name="student",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participations",
                to="grader.student",
            ),
        ),
        migrations.RenameField(model_name="submission", old_name="standing", new_name="participation"),
        migrations.RenameField(model_name="decision", old_name="held", new_name="misconception_ids"),
        migrations.RenameField(model_name="suggestion", old_name="held", new_name="misconception_ids"),
        migrations.RenameField(model_name="response", old_name="gist", new_name="duplicate_key"),
        migrations.RenameField(model_name="response", old_name="overtook", new_name="superseded_decision"),
        migrations.RemoveIndex(model_name="job", name="grader_job_state_db0e6e_idx"),
        migrations.RenameField(model_name="job", old_name="turn", new_name="batch_number"),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "batch_number"], name="grader_job_state_a9adaf_idx"),
        ),
    ]

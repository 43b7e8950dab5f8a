import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grader", "0011_ended_access"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("page", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("form", models.CharField(max_length=64)),
                ("led_to", models.JSONField(default=dict)),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="released_caution",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="decision",
            name="changed_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="is_change_unseen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="decision",
            name="second_look",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="response",
            name="comment",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="response",
            name="reason",
            field=models.TextField(blank=True),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("is_change_unseen", True)), fields=["teacher"], name="unseen_changes"
            ),
        ),
    ]

"""Gives each answer the comment and reason of its standing mark, and notes the second looks answered."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    responses = apps.get_model("grader", "Response").objects.using(alias)
    decisions = apps.get_model("grader", "Decision").objects.using(alias)

    standing = decisions.filter(pk=OuterRef("decision"))
    responses.exclude(decision=None).update(
        comment=Subquery(standing.values("comment")), reason=Subquery(standing.values("reason"))
    )

    asked_at = responses.filter(pk=OuterRef("response")).values("appealed_at")
    decisions.filter(created_at__gte=F("response__appealed_at")).update(second_look=Subquery(asked_at))


class Migration(migrations.Migration):
    dependencies = [("grader", "0012_notes_and_receipts")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

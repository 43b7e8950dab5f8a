"""An import's journal names the model of each row that it changed, so it follows the renamed one."""

from typing import Any

from django.db import migrations


def rename_in_journals(apps: Any, schema_editor: Any) -> None:
    uploads = apps.get_model("grader", "Upload").objects.using(schema_editor.connection.alias)
    for pk in list(uploads.values_list("pk", flat=True)):
        upload = uploads.only("changes").get(pk=pk)
        changes = [change for change in upload.changes.get("changed", []) if change["model"] == "standing"]
        for change in changes:
            change["model"] = "participation"
        if changes:
            upload.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [("grader", "0017_plain_names")]

    operations = [migrations.RunPython(rename_in_journals)]

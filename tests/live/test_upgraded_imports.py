"""An import that an earlier release made can still be undone."""

from pathlib import Path

UNDO_EVERY_IMPORT = """
from grader.models import Assignment, Response, Student, User
from grader.services.importing import undoing
print(Response.objects.filter(is_current=True).exists(), Student.objects.count())
for assignment in Assignment.objects.all():
    for upload in undoing.imports(assignment):
        undoing.undo(upload, User.objects.first())
print(Response.objects.filter(is_current=True).exists(), Student.objects.count())
"""


def test_the_imports_in_a_released_backup_can_be_undone(product):
    assert product.run("restore", Path(__file__).parent / "backups" / "0.1.0.zip").returncode == 0
    done = product.run("django", "shell", "-v", "0", "-c", UNDO_EVERY_IMPORT)
    assert done.stdout == "True 9\nFalse 0\n", done.stderr

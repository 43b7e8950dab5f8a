import contextlib
import json
import shutil
import sqlite3
import zipfile
from pathlib import Path

import pytest

from tests.examples import RIGHT, answers_file, questions_file
from tests.live.product import CHECKOUT, Product
from tests.live.visitor import Visitor

# One from each release, which every later release must open. Never replace one.
RELEASED = sorted((Path(__file__).parent / "backups").glob("*.zip"))
LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("grader", "{}")]
    operations = [migrations.RunSQL("UPDATE grader_course SET name = 'Migrated'")]
"""
SHOW_TOTALS = """
from grader.models import Assignment
from grader.services.reports import exports, gradebook
for assignment in Assignment.objects.order_by("pk"):
    for row in exports.answers_table(gradebook.build(assignment)):
        print(*row, sep="|")
"""
ADD_A_PICTURE = """
from grader.models import Assignment, Picture, ScannedPage
page = ScannedPage.objects.create(assignment=Assignment.objects.first(), stage="unreadable", number_in_file=1)
Picture.objects.create(page=page, part="page", jpeg=bytes(range(256)))
"""
# Not the names of indexes, nor the order of columns, which depend on a table's past.
SHAPE = """
WITH tables AS (SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'grader%')
SELECT t.name, c.name, c.type, c."notnull" FROM tables t, pragma_table_info(t.name) c
UNION SELECT t.name, k."from", k."table", k."to" FROM tables t, pragma_foreign_key_list(t.name) k
UNION SELECT t.name, (SELECT group_concat(name) FROM pragma_index_info(i.name)), i."unique", i.partial
    FROM tables t, pragma_index_list(t.name) i
UNION SELECT app, name, '', '' FROM django_migrations WHERE app = 'grader'
"""


def dump(product):
    """All but the log's lines about the restores themselves."""
    rows = json.loads(product.run("django", "dumpdata", "grader", "--exclude", "grader.worker").stdout)
    kept = [row for row in rows if not row["fields"].get("text", "").startswith("Restored the backup")]
    return sorted(kept, key=lambda row: (row["model"], str(row["pk"])))


def restored(product, file, *options):
    done = product.run("restore", file, *options)
    assert done.returncode == 0, done.stderr
    return product


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Each released backup, restored on a new computer. For tests that only read."""
    return {backup: restored(Product(tmp_path_factory.mktemp("opened")), backup) for backup in RELEASED}


@pytest.mark.parametrize("backup", RELEASED, ids=lambda file: file.stem)
def test_a_released_backup_opens_whole(opened, backup):
    shown = opened[backup].run("django", "shell", "-v", "0", "-c", SHOW_TOTALS).stdout
    recorded = backup.with_suffix(".txt").read_text(encoding="utf-8")
    # This answer waits for a spot check, which keeps it in the queue but is no longer a status.
    assert shown == recorded.replace("our body.|1|2|to review|", "our body.|1|2||")


def test_a_stored_spot_check_stays_in_the_queue(opened):
    show = "from grader.models import Response; print(*(one.text for one in Response.objects.in_queue()))"
    queue = opened[RELEASED[0]].run("django", "shell", "-v", "0", "-c", show).stdout
    assert "They move our body." in queue


def test_a_stored_question_keeps_its_rounding_and_its_key_ideas(opened):
    product = opened[RELEASED[0]]
    show = "from grader.models import Rubric; print([one.rules().rounding for one in Rubric.objects.all()])"
    assert "None" not in product.run("django", "shell", "-v", "0", "-c", show).stdout
    assert product.query("SELECT count(*) FROM grader_reference WHERE NOT is_read") == [(0,)]


def test_data_goes_from_a_laptop_to_a_server_and_back_unchanged(product, postgres, tmp_path):
    laptop = restored(product, RELEASED[-1])
    laptop.run("django", "shell", "-c", ADD_A_PICTURE)
    laptop.run("backup", tmp_path / "laptop.zip")
    server = restored(
        Product(tmp_path / "server", DATABASE_URL=postgres.new_database()), tmp_path / "laptop.zip"
    )
    server.run("backup", tmp_path / "server.zip")
    back = restored(Product(tmp_path / "back"), tmp_path / "server.zip")
    assert dump(laptop) == dump(server) == dump(back) != []
    assert back.query("SELECT jpeg FROM grader_picture") == [(bytes(range(256)),)]
    add_a_row = "from grader.models import Course; Course.objects.create(name='New')"
    assert server.run("django", "shell", "-c", add_a_row).returncode == 0


def test_a_backup_has_the_tables_that_the_migrations_make(product, tmp_path):
    """A later release runs its own migrations on them."""
    product.run("backup", tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        file = archive.extract("data.sqlite3", tmp_path)
    with contextlib.closing(sqlite3.connect(file)) as database:
        assert database.execute(SHAPE).fetchall() == product.query(SHAPE) != []


def test_questions_from_before_there_were_owners_are_the_schools(opened):
    owners = opened[RELEASED[0]].query("SELECT DISTINCT owner_id, is_shared FROM grader_question")
    assert owners == [(None, True)]


def test_a_backup_taken_while_the_app_runs_holds_the_teachers_marks_and_the_pending_work(product, tmp_path):
    teacher = Visitor(product.url)
    teacher.sign_up(product.serve())
    teacher.new_assignment(questions_file())
    teacher.upload(answers_file({f"s{number:02}": RIGHT for number in range(40)}))
    teacher.mark("s07", score="0.5")
    file = product.run("backup", tmp_path).stdout.strip()
    assert "is running" in product.run("restore", file, "--replace").stderr
    copy = restored(Product(tmp_path / "copy"), file)
    assert copy.query("SELECT count(*) FROM grader_job") == [(40,)]
    assert copy.query(
        "SELECT score FROM grader_decision d JOIN grader_response r ON r.decision_id = d.id"
    ) == [(0.5,)]


def test_restore_does_not_overwrite_unasked_and_saves_what_it_replaces(product, tmp_path):
    product.run(
        "django", "shell", "-c", "from grader.models import Course; Course.objects.create(name='Mine')"
    )
    assert "add --replace" in product.run("restore", RELEASED[-1]).stderr
    assert product.query("SELECT name FROM grader_course") == [("Mine",)]
    assert ("Mine",) not in restored(product, RELEASED[-1], "--replace").query(
        "SELECT name FROM grader_course"
    )
    (saved,) = (product.home / "backups").iterdir()
    assert restored(Product(tmp_path / "copy"), saved).query("SELECT name FROM grader_course") == [("Mine",)]


def test_a_damaged_backup_is_refused_and_nothing_is_stored(product, tmp_path):
    whole, file = RELEASED[-1].read_bytes(), tmp_path / "damaged.zip"
    middle = len(whole) // 2
    with zipfile.ZipFile(RELEASED[-1]) as good, zipfile.ZipFile(file, "w") as emptied:
        emptied.writestr("manifest.json", good.read("manifest.json"))
        emptied.writestr("data.sqlite3", b"")
    for data in (file.read_bytes(), whole[:middle], whole[:middle] + b"????" + whole[middle + 4 :], b"text"):
        file.write_bytes(data)
        refused = product.run("restore", file)
        assert (refused.returncode, "not a whole Facet Grader backup" in refused.stderr) == (1, True)
    assert product.query("SELECT count(*) FROM grader_user") == [(0,)]


def test_a_later_release_backs_up_before_it_migrates_and_this_one_refuses_its_data(product, tmp_path):
    later = tmp_path / "later"
    for folder in ("grader", "templates", "static"):
        shutil.copytree(CHECKOUT / folder, later / folder)
    latest = max((later / "grader/migrations").glob("0*.py")).stem
    (later / "grader/migrations/9999_later.py").write_text(LATER_MIGRATION.format(latest))
    restored(product, RELEASED[-1]).folder = later
    product.serve()
    product.stop()
    assert set(product.query("SELECT name FROM grader_course")) == {("Migrated",)}
    product.run("backup", tmp_path / "newer.zip")

    (before,) = (product.home / "backups").glob("before-upgrade-*.zip")
    present = restored(Product(tmp_path / "present"), before)
    assert ("Migrated",) not in present.query("SELECT name FROM grader_course")
    assert (
        "a newer Facet Grader made this" in present.run("restore", tmp_path / "newer.zip", "--replace").stderr
    )
    present.folder = later
    assert set(restored(present, before, "--replace").query("SELECT name FROM grader_course")) == {
        ("Migrated",)
    }
    product.folder = CHECKOUT
    assert "stored by a newer Facet Grader" in product.run("setup").stderr

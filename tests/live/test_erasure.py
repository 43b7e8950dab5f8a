"""Erased data and ended access stay so on the disk, and through a restore."""

import contextlib
import json
import re
import shutil
import sqlite3
import zipfile
from pathlib import Path

import pytest
import requests

from benchmarks.servers import eventually
from tests.app.forms import Form
from tests.examples import RIGHT, questions_file, table
from tests.live.product import Product
from tests.live.visitor import PASSWORD, Visitor

FIRST_RELEASE = Path(__file__).parent / "backups" / "0.1.0.zip"
TRACES = ("zq7x", "Quillfeather", "Wombats", "Quokkas")
CLASS = table(
    [
        ("student", "name", "question", "answer"),
        ("s01", "Ann Sample", "muscles", RIGHT),
        ("zq7x", "Sample Quillfeather", "muscles", "Wombats do it. " * 400),
    ]
).encode()
PRINT_LINK = "from grader.services import people; print(f'/setup/{people.setup_token()}/')"
# As a worker does. SQLite deletes its write-ahead log whenever the last connection closes.
STAY_CONNECTED = """
import threading
from grader.models import Student
print(Student.objects.count(), flush=True)
threading.Event().wait()
"""


def start(product):
    """The web server alone, since nothing here needs grading."""
    product.start("web", "--port", product.port)

    def answers():
        try:
            return requests.get(f"{product.url}/login/").ok
        except requests.ConnectionError:
            return False

    eventually(answers)


def first_admin(product):
    link = product.run("django", "shell", "-v", "0", "-c", PRINT_LINK).stdout
    start(product)
    admin = Visitor(product.url)
    admin.sign_up(link)
    return admin


def logged_in(product, username="sample"):
    visitor = Visitor(product.url)
    visitor.get("/login/")
    visitor.post("/login/", {"username": username, "password": PASSWORD})
    return visitor


def restore(product, file):
    product.stop()
    done = product.run("restore", file, "--replace")
    assert done.returncode == 0, done.stderr


def files_holding(product, *traces):
    found = set()
    for file in product.home.rglob("*"):
        if not file.is_file():
            continue
        data = file.read_bytes()
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                data += b"".join(archive.read(member) for member in archive.namelist())
        if any(trace.lower().encode() in data.lower() for trace in traces):
            found.add(file.name)
    return found


def number_of(product, key):
    ((number,),) = product.query(f"SELECT id FROM grader_student WHERE key = '{key}'")
    return number


@pytest.fixture(params=["sqlite", "postgres"])
def either(request, product):
    if request.param == "postgres":
        (product.home / "grader.sqlite3").unlink()
        product.environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        product.run("django", "migrate")
    return product


def test_an_erased_student_is_in_no_file_and_no_restore_brings_the_student_back(either, tmp_path):
    product, kept_elsewhere = either, tmp_path / "before.zip"
    admin = first_admin(product)
    product.start("django", "shell", "-v", "0", "-c", STAY_CONNECTED).stdout.readline()
    admin.new_assignment(questions_file())
    admin.upload(CLASS)
    admin.mark("zq7x", score="1", comment="Quokkas too")
    admin.check(CLASS)
    product.run("backup", kept_elsewhere)
    (product.home / "backups").mkdir()
    (product.home / ".backup-interrupted").mkdir()
    for copy in ("today.zip", "backups/before-upgrade-1.zip", ".backup-interrupted/backup.zip"):
        shutil.copy(kept_elsewhere, product.home / copy)
    (product.home / "backups/before-upgrade-0.zip").write_bytes(b"Damaged, with Wombats in it.")
    number = number_of(product, "zq7x")
    admin.post(f"/students/{number}/", {"key": "zq7x", "name": "Quillfeather, Sample"})
    assert files_holding(product, *TRACES) >= {"today.zip", "before-upgrade-1.zip"}

    assert "Erased from Biology." in admin.post(f"/student-data/{number}/erase/").text
    assert files_holding(product, *TRACES) == set()
    assert files_holding(product, "Ann Sample") >= {"today.zip", "before-upgrade-1.zip"}

    restore(product, kept_elsewhere)
    assert files_holding(product, *TRACES) == set()
    assert product.query("SELECT key FROM grader_student") == [("s01",)]
    log = [text for (text,) in product.query("SELECT text FROM grader_event ORDER BY id")]
    assert f"Erased student #{number}." in log
    assert log[-1].startswith("Restored the backup made on")

    moved = Product(tmp_path / "moved")
    restore(moved, product.home / "today.zip")
    add = "from grader.models import Student; print(Student.objects.create(course_id=1, key='new').pk)"
    for place in (product, moved):
        assert int(place.run("django", "shell", "-v", "0", "-c", add).stdout) > number


def test_a_backup_of_an_earlier_release_is_erased_from_and_still_restores(product, tmp_path):
    restore(product, FIRST_RELEASE)
    (product.home / "backups").mkdir(exist_ok=True)
    automatic = shutil.copy(FIRST_RELEASE, product.home / "backups/before-upgrade-1.zip")
    erase = """
from grader.models import Student, User
from grader.services import privacy
privacy.erase(Student.objects.get(name="Sample student 1"), User.objects.get())
"""
    assert "before-upgrade-1.zip" in files_holding(product, "Sample student 1")
    assert product.run("django", "shell", "-c", erase).returncode == 0
    assert files_holding(product, "Sample student 1") == set()
    copy = Product(tmp_path / "copy")
    restore(copy, automatic)
    for count in ("SELECT count(*) FROM grader_student", "SELECT count(*) FROM grader_decision"):
        assert copy.query(count) == product.query(count) != [(0,)]


def test_a_restore_revives_no_access_and_ends_no_invitation(product, tmp_path):
    def invite(username):
        form = {"username": username, "is_teacher": "on", "is_active": "on"}
        return re.search(r"/welcome/[^\"]+", admin.post("/people/new/", form).text)[0]

    def link_works(link):
        return "Your username is" in requests.get(product.url + link).text

    admin = first_admin(product)
    admin.new_assignment(questions_file())
    admin.upload(CLASS)
    admin.post("/courses/1/links/")
    leaver, invited = invite("leaver"), invite("invited")
    admin.post("/courses/1/teachers/", {"name": "Biology", "members": [1, 2]})
    token = Form(None, admin.post("/account/", {"name": "Script"})).soup.select_one("[data-select]")["value"]
    product.run("backup", tmp_path / "before.zip")

    admin.post("/people/2/", {"username": "leaver"})
    admin.post("/courses/1/teachers/", {"name": "Biology", "members": [1]})
    admin.post("/tokens/1/revoke/")
    admin.post("/courses/1/links/", {"revoke": number_of(product, "s01")})
    invited_since = invite("since")
    restore(product, tmp_path / "before.zip")
    start(product)

    assert [link_works(link) for link in (leaver, invited, invited_since)] == [False, True, True]
    headers = {"Authorization": f"Bearer {token}"}
    assert requests.get(f"{product.url}/api/v1/courses", headers=headers).status_code == 401
    assert product.query("SELECT username FROM grader_user WHERE NOT is_active") == [("leaver",)]
    assert product.query("SELECT user_id FROM grader_course_members") == [(1,)]
    assert product.query("SELECT key FROM grader_student WHERE link_token IS NULL") == [("s01",)]
    assert "Revoked the link of student" in logged_in(product).get("/audit/").text


def test_another_schools_backup_keeps_its_own_people_and_its_students_of_the_same_number(product, tmp_path):
    other = Product(tmp_path / "other")
    restore(other, FIRST_RELEASE)
    ((number, course, key),) = other.query("SELECT id, course_id, key FROM grader_student LIMIT 1")
    erase = f"""
from grader.models import Course, User
from grader.services import privacy
student = Course.objects.create(pk={course}, name="Mine").students.create(pk={number}, key="{key}")
privacy.erase(student, User.objects.create(username="mine"))
"""
    assert product.run("django", "shell", "-c", erase).returncode == 0
    restore(product, FIRST_RELEASE)
    for rows in ("SELECT id, key FROM grader_student", "SELECT username, password FROM grader_user"):
        assert product.query(rows) == other.query(rows)


def test_neither_an_upgrade_nor_the_first_releases_backup_gives_out_an_erased_number_again(product, tmp_path):
    erase_last = "INSERT INTO grader_event (kind, text, created_at) VALUES ('data', ?, '2030-01-01')"
    with zipfile.ZipFile(FIRST_RELEASE) as archive:
        archive.extractall(tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "data.sqlite3")) as database, database:
        database.execute(erase_last, ["Erased student #40."])
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    manifest["rows"]["grader_event"] += 1
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.write(tmp_path / "data.sqlite3", "data.sqlite3")
    restore(product, tmp_path / "old.zip")
    assert product.query("SELECT seq FROM sqlite_sequence WHERE name = 'grader_student'") == [(40,)]

    upgraded = Product(tmp_path / "upgraded")
    upgraded.home.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(tmp_path / "data.sqlite3")) as database, database:
        database.execute("UPDATE sqlite_sequence SET seq = 500 WHERE name LIKE 'grader%'")
    shutil.copy(tmp_path / "data.sqlite3", upgraded.home / "grader.sqlite3")
    assert "/welcome/" in upgraded.run("link", "sample").stdout
    tables = "'grader_student', 'grader_response', 'grader_user', 'grader_assignment'"
    assert upgraded.query(f"SELECT DISTINCT seq FROM sqlite_sequence WHERE name IN ({tables})") == [(500,)]

import errno
import json
import logging
import os
import secrets
import time
import zipfile

import pytest
from django.apps import apps

from grader.formats.workbook import write_xlsx
from grader.logs import DiscreetFormatter
from grader.models import BackgroundTask, Event, Upload
from grader.services import audit, housekeeping
from grader.services.backup import archives, saving
from grader.services.erasing import checksums
from grader.services.importing import answers
from tests.app.forms import text_of
from tests.examples import RIGHT, WRONG, answers_file


def everything_stored():
    cells = []
    for model in apps.get_app_config("grader").get_models():
        for row in model.objects.values_list():
            cells += [bytes(cell) if isinstance(cell, memoryview) else cell for cell in row]
    return " ".join(map(str, cells))


def test_the_audit_log_has_grades_exports_and_roles_but_no_student(
    graded, decide, page, console, teacher, answer_of
):
    decide("wrong", "save", score="1.5")
    page.get(f"/assignments/{graded.pk}/export/canvas/")
    console.post(f"/courses/{graded.course_id}/teachers/", {"name": "Biology"})
    assert [(event.actor.username, event.text) for event in Event.objects.all()[:3]] == [
        ("admin", "Removed the teacher teacher."),
        ("teacher", "Downloaded the grades of “Quiz 1” (canvas)."),
        ("teacher", f"Gave 1.5 to answer #{answer_of('wrong').pk} in “Quiz 1”."),
    ]


def test_an_admin_exports_and_erases_one_student_and_only_that_one(
    graded, hand_in, decide, upload, console, answer_of, work
):
    hand_in({"zq7": "Wombats do it."})
    decide("zq7", "save", score="1", comment="Quokkas too")
    hand_in({"zq7": WRONG + " Numbats."})
    decide("right", "accept")
    work()
    upload(answers_file({"zq7": "Bilbies."}))
    (student,) = console.get("/student-data/", {"q": "ZQ7"}).context["found"]
    data = json.loads(console.post(f"/student-data/{student.pk}/export/").content)
    assert [answer["answer"] for answer in data["answers"]] == ["Wombats do it.", WRONG + " Numbats."]
    assert data["answers"][0]["decisions"][0]["comment"] == "Quokkas too"
    traces = ("zq7", "Wombats", "Quokkas", "Numbats", "Bilbies")
    assert all(trace in everything_stored() for trace in traces)
    console.post(f"/student-data/{student.pk}/erase/")
    assert not any(trace in everything_stored() for trace in traces)
    assert (answer_of("right").text, answer_of("right").decision.score) == (RIGHT, 2)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("émile", "Émile Sample"),
        ("EMILE", "Émile Sample"),
        ("e\u0301mile", "Émile Sample"),
        ("Linh Nguyen", "Nguyen, Linh"),
        ("nguyễn,  linh", "Linh Nguyen"),
        ("O’Sample", "Ann O'Sample"),
        ("o'sample", "Ann O’Sample"),
        ("osample", "Ann O’Sample"),
        ("Anne Marie", "Anne-Marie Sample"),
        ("soren dang", "Søren Đặng"),
        ("小明", "王小明"),
        ("S-17", "Ann Sample"),
        ("ann@school.example", "Ann Sample"),
    ],
)
def test_a_student_is_found_as_people_type_names(console, course, typed, name):
    course.students.create(key="s20", name="Other Pupil")
    student = course.students.create(key="s17", name=name)
    student.identifiers.create(course=course, kind="email", value="Ann@school.example", lookup="ann")
    assert list(console.get("/student-data/", {"q": typed}).context["found"]) == [student]


def test_a_whole_id_is_found_before_a_part_of_one_and_punctuation_finds_nobody(console, course):
    course.students.create(key="412", name="Ann Sample")
    course.students.create(key="12", name="Zoe Sample")
    found = console.get("/student-data/", {"q": "12"}).context["found"]
    assert [student.key for student in found] == ["12", "412"]
    assert not console.get("/student-data/", {"q": "’,"}).context["found"]


def test_erasing_takes_the_student_out_of_file_names_and_tried_answers(assignment, console, course):
    class_file = answers_file({"zq7": "Wombats do it.", "other": RIGHT})
    for name in ("Quiz 1.csv", "with EmileSample.csv", "ZQ7 again.csv"):
        answers.import_file(assignment, class_file, name)
    answers.import_file(assignment, answers_file({"zq7": "Late."}), "Milo's.csv")
    BackgroundTask.objects.create(kind="try", target=1, request={"answer": "Wombats do it, I think."})
    course.students.filter(key="zq7").update(name="Sample, Émile")
    console.post(f"/student-data/{course.students.get(key='zq7').pk}/erase/")
    assert list(Upload.objects.order_by("pk").values_list("name", flat=True)) == [
        "Quiz 1.csv",
        *["A file whose name was erased"] * 3,
    ]
    assert "Wombats" not in everything_stored()


def test_only_waiting_files_that_name_the_student_go_and_both_people_are_told(upload, console, page, course):
    student = course.students.create(key="zq7", name="Linh Nguyen")
    kept = upload(answers_file({"zq70": "Linh told me.", "Bao Nguyen": RIGHT}))
    upload(answers_file({"ZQ7": RIGHT}))
    upload(write_xlsx({"Quiz": [["name", "question", "answer"], ["Nguyen, Linh", "muscles", RIGHT]]}))
    assert "that names the student" in console.get("/student-data/?q=zq7").text
    told = text_of(console.post(f"/student-data/{student.pk}/erase/", follow=True))
    assert "2 files that named the student, and had not been imported yet, were deleted too" in told
    assert "A file that you uploaded to “Quiz 1” in Biology was deleted" in text_of(page.get("/"))
    kept.press("import")
    assert course.students.count() == 2


def test_an_erasure_that_could_not_clear_a_backup_says_so_and_is_finished_later(
    transactional_db, settings, tmp_path, monkeypatch, course, console
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def in_backup():
        with zipfile.ZipFile(backup) as archive:
            return b"zq7x" in archive.read("data.sqlite3")

    settings.HOME = tmp_path
    student = course.students.create(key="zq7x")
    audit.record(Event.Kind.IMPORT, None, "Imported a class list.")
    backup = saving.save_for_safety("upgrade")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(archives, "pack", fail)
        reply = console.post(f"/student-data/{student.pk}/erase/", follow=True)
    assert ("could not be cleared yet" in reply.text, in_backup()) == (True, True)
    housekeeping.tidy()
    assert ("could not be cleared yet" in console.get("/student-data/").text, in_backup()) == (False, False)


@pytest.mark.parametrize(
    ("same_number", "key", "name", "is_the_student"),
    [
        (True, "s17", "A misspelt name", True),
        (True, "mistyped", "Sample, Ann", True),
        (False, "s17", "Ann Sample", True),
        (False, "s17", "", True),
        (True, "s18", "Bo Sample", False),
        (False, "s18", "Ann Sample", False),
        (False, "s17", "Bo Sample", False),
    ],
)
def test_an_erased_student_is_known_again_after_a_correction_but_nobody_else_is(
    course, monkeypatch, same_number, key, name, is_the_student
):
    monkeypatch.setattr(secrets, "token_hex", lambda _: "a fixed salt")
    student = course.students.create(key="s17", name="Ann Sample")
    erasure = checksums.describe(student)
    student.delete()
    other = course.students.create(pk=erasure.student_number if same_number else None, key=key, name=name)
    assert checksums.records_in(apps, "default", erasure) == ([other] if is_the_student else [])


def test_automatic_backups_are_kept_for_thirty_days(settings, tmp_path):
    settings.HOME = tmp_path
    (tmp_path / "backups").mkdir()
    for name, days in {"before-upgrade-1.zip": 31, "before-restore-2.zip": 29, "mine.zip": 400}.items():
        file = tmp_path / "backups" / name
        made = time.time() - days * 24 * 3600
        file.touch()
        os.utime(file, (made, made))
    housekeeping.tidy()
    assert {file.name for file in (tmp_path / "backups").iterdir()} == {"before-restore-2.zip", "mine.zip"}


def test_a_log_line_keeps_no_link_and_no_error_message(caplog):
    try:
        raise ValueError(WRONG)
    except ValueError:
        logging.getLogger("django.request").exception("Internal Server Error: %s", "/s/abc123/7/")
    line = DiscreetFormatter().format(caplog.records[0])
    assert "/s/[secret]" in line
    assert line.endswith("ValueError")
    assert "abc123" not in line
    assert WRONG not in line

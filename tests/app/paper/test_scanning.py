import subprocess
import sys

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from grader.models import Picture, Response, ScanChunk, ScannedPage
from grader.services.reports import gradebook
from grader.services.work import scanning
from tests.app.forms import text_of
from tests.app.paper.steps import ANN, BO, CY, SPARE, Desk, pick, student


def test_a_teacher_with_no_answers_writes_a_question_and_prints_it(course, teacher, page, work):
    teacher.may_author = True
    teacher.save()
    address = f"/assignments/{course.assignments.create(title='Test').pk}/paper/"
    order = {"students": "none", "spares": 1, "size": "letter"}
    assert "Add the questions first" in text_of(page.post(f"{address}print/", order))
    assert "3 points" in text_of(page.post(f"{address}question/", {"text": "Why?", "points": 3}, follow=True))
    assert page.post(f"{address}print/", order).content.startswith(b"%PDF")


def test_pages_in_any_order_wait_for_the_check_and_a_missing_one_is_no_zero(desk, answer_of, monkeypatch):
    monkeypatch.setattr(scanning, "PAGES_AT_ONCE", 1)
    back = Image.new("L", (800, 1100), 255)
    check = desk.scan(desk.sheet(BO, "They pull.").rotate(180), back, desk.sheet(ANN, ""))
    assert "2 pages were matched" in check.text
    assert "1 student has no page at all. Cy" in check.text
    assert not Response.objects.exists()
    assert not ScanChunk.objects.exists()

    check.press("add")
    desk.work()
    cells = [row.cells[0] for row in gradebook.build(desk.assignment).rows]
    assert [(cell.status, cell.score) for cell in cells] == [
        ("flagged", 0),
        ("unmarked", None),
        ("missing", None),
    ]
    assert (answer_of("ann").is_handwritten, answer_of("bo").is_handwritten) == (False, True)


def test_spare_unreadable_and_foreign_pages_go_to_nobody_until_the_teacher_says(desk, answer_of):
    other = desk.assignment.course.assignments.create(title="Other")
    item = desk.assignment.items.get()
    other.items.create(question=item.question, rubric=item.rubric, position=1)
    foreign = Desk(other, desk.client, desk.work).sheet(ANN, "Elsewhere")
    check = desk.scan(desk.sheet(SPARE, "Spare"), desk.sheet(CY, "Torn", has_code=False), foreign)
    assert "Pages of another assignment" in check.text
    assert not Picture.objects.filter(page__stage="foreign").exists()
    check.press("add")
    assert not Response.objects.exists()

    spare, torn, _ = (select["name"] for select in check.form.select("select"))
    check.press("add", **{spare: student("bo").pk, torn: student("cy").pk})
    assert "No page is waiting" in desk.check().press("add").text
    assert answer_of("bo").is_handwritten
    assert answer_of("cy").is_handwritten


def test_a_new_scan_replaces_a_mark_only_once_the_teacher_has_seen_it(desk, decide, card, answer_of):
    first = desk.sheet(ANN, "First")
    desk.add(first)
    assert "No page is waiting" in desk.scan(first).text
    check = desk.scan(desk.sheet(ANN, "Second"))
    decide("ann", "save", score="1")
    assert "changed meanwhile" in pick(check, 1).text
    assert "1 of its answers is marked" in check.press("add").text
    assert answer_of("ann").score == 1

    pick(check, 1)
    assert answer_of("ann").status == "unmarked"
    assert "had given 1 for an earlier scan" in card("ann").text
    desk.page_of("ann").press("take-out")
    assert answer_of("ann").score == 1


def test_two_students_pages_are_swapped_back_with_their_marks(desk, decide, answer_of):
    desk.add(desk.sheet(ANN, "By Bo"), desk.sheet(BO, "By Ann"))
    decide("ann", "save", score="1")
    decide("bo", "save", score="0")
    by_bo, by_ann = desk.page_of("ann"), desk.page_of("bo")
    assert "Choose which count" in by_bo.press("give", student=student("bo").pk).text
    pick(desk.check(), 1)
    by_ann.press("give", student=student("ann").pk)
    assert (answer_of("ann").score, answer_of("bo").score) == (0, 1)
    assert not Response.objects.exclude(superseded_decision=None).exists()


def test_a_photograph_loses_its_location_and_a_bad_file_is_refused(desk):
    refused = desk.client.post(
        f"{desk.address}scans/", {"files": SimpleUploadedFile("a.pdf", b"x")}, follow=True
    )
    assert "a.pdf was left out" in text_of(refused)
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Sample Street"
    desk.scan(desk.sheet(ANN, "Words"), format="JPEG", exif=exif)
    assert [b"Sample Street" in bytes(picture.jpeg) for picture in Picture.objects.all()] == [False] * 3


def test_a_page_that_stops_the_worker_does_not_stop_the_others(desk, monkeypatch):
    place = scanning._place
    monkeypatch.setattr(scanning, "_place", lambda test, path, number: place(test, path, 2 // (number - 1)))
    check = desk.scan(desk.sheet(ANN, "One"), desk.sheet(BO, "Two"))
    assert "It could not be opened" in check.text
    assert "1 page was matched" in check.text
    check.press("discard")
    assert not ScannedPage.objects.exists()


def test_only_scans_may_be_as_large_as_a_copiers_file(desk):
    assert desk.client.post(f"{desk.address}scans/", {}, CONTENT_LENGTH="600000000").status_code == 413
    reply = desk.client.generic("POST", f"{desk.address}scans/", CONTENT_LENGTH="300000000")
    assert reply.status_code == 302


def test_pages_and_an_idle_worker_load_no_library_for_paper():
    code = "import sys, grader.wsgi, grader.urls, grader.tasks; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "grader.services.work.scanning" in loaded
    assert not {"PIL", "pi_heif", "pypdfium2", "typst", "zxingcpp"} & set(loaded)

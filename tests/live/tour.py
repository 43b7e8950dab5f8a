"""A walk over every page, with the sample course. It yields each page's name while the page is open."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.paper import filling
from grader.paper.layout import Rectangle
from tests.examples import SAMPLES, form_export
from tests.live.browsing import choose_file, follow, press, sign_up


def tour(tab, product):
    address = product.serve("--demo")
    tab.goto(address)
    yield "setup"
    sign_up(tab, address)
    yield from _review(tab, product.url)
    yield from _visit(tab, product.url, _PLAIN_PAGES)
    yield from _authoring(tab, product.url)
    yield from _files(tab, product.url)
    yield from _paper(tab, product)
    yield from _students(tab, product.url)
    yield from _visit(tab, product.url, {"login": "login", "forgotten": "forgotten", "no-link": "s/guessed"})


_PLAIN_PAGES = {
    **{
        name: f"assignments/1/{name}"
        for name in ("answers", "insight", "gradebook", "export", "share", "feedback", "scheme")
    },
    "overview": "assignments/1",
    "type-marks": "assignments/1/marks",
    "paste-scheme": "assignments/1/scheme/edit",
    "settings": "assignments/1/edit",
    "copy-assignment": "assignments/1/copy",
    "copy-course": "courses/1/copy",
    "student-result": "assignments/1/students/1",
    "course": "courses/1",
    **{f"course-{name}": f"courses/1/{name}" for name in ("students", "gradebook", "teachers", "rename")},
    **{name: name for name in ("questions", "people", "status", "audit", "account", "password", "absent")},
    "student": "students/1",
    "merge-students": "students/1/merge/?into=2&x=",
    "question": "questions/1",
    "new-question": "questions/new",
    "person": "people/1",
    "single-sign-on": "single-sign-on",
    "second-reader": "second-reader",
    "student-data": "student-data/?q=sample&x=",
}


def _visit(tab, site, pages):
    for name, path in pages.items():
        tab.goto(f"{site}/{path}/")
        yield name


def _review(tab, site):
    follow(tab, "Sample quiz on the heart")
    expect(tab.get_by_role("heading", name="How much to review")).to_be_visible()
    follow(tab, "Courses")
    yield "home"
    tab.goto(f"{site}/assignments/1/review/")
    yield "review"
    tab.keyboard.press("?")
    yield "keys"
    tab.keyboard.press("Escape")
    yield from _amending(tab)
    tab.keyboard.type("1")
    tab.locator(".history summary").click()
    yield "review-marked"
    tab.locator("[name=decision]").evaluate("field => field.value = ''")  # As if from before that mark.
    tab.keyboard.press("2")
    expect(tab.locator(".conflict")).to_be_visible()
    yield "conflict"
    follow(tab, "Review")
    follow(tab, "See the whole class")
    tab.locator("[name=ticked]").first.check()
    yield "marking"


def _amending(tab):
    tab.locator("#answer").select_text()
    expect(tab.get_by_role("button", name="New key idea")).to_be_visible()
    yield "selection-menu"
    press(tab, "New key idea")
    expect(tab.get_by_role("heading", name="would move")).to_be_visible()
    yield "amend"
    press(tab, "Discard it")
    expect(tab.locator("#answer")).to_be_visible()
    tab.wait_for_load_state()


def _authoring(tab, site):
    tab.goto(f"{site}/questions/1/edit/")
    tab.get_by_label("Try an answer").fill("It has to push blood round the body.")
    expect(tab.locator("#trial .score")).to_be_visible()
    yield "editor"
    tab.get_by_label("Worth").first.fill("two")
    press(tab, "Save")
    expect(tab.get_by_text("Not saved.", exact=True)).to_be_visible()
    yield "editor-refused"
    tab.get_by_label("Worth").first.fill("2")
    expect(tab.locator("#class-answers .moves").first).to_be_visible()
    yield "editor-class"
    press(tab, "Save")
    expect(tab.get_by_role("heading", name="would move")).to_be_visible()
    yield "change"
    press(tab, "Discard it")
    yield from _update(tab, site)
    follow(tab, "Questions")
    choose_file(tab, "File of questions", (SAMPLES / "moodle_questions.xml").read_bytes(), "bank.xml")
    press(tab, "Upload questions")
    yield "check-questions"
    press(tab, "Import the questions")
    yield "imported-questions"


def _update(tab, site):
    """A released assignment keeps its version, and is offered the new one."""
    tab.goto(f"{site}/assignments/1/share/")
    press(tab, "Release the grades")
    tab.goto(f"{site}/questions/1/edit/")
    tab.get_by_label("Points", exact=True).fill("10")
    press(tab, "Save")
    expect(tab.get_by_text("Saved.", exact=True)).to_be_visible()
    tab.goto(f"{site}/assignments/1/")
    follow(tab, "See whose scores it would move")
    expect(tab.get_by_role("button", name="Take the update")).to_be_visible()
    yield "update"
    tab.goto(f"{site}/items/1/edit/")
    yield "item-editor"
    tab.goto(f"{site}/assignments/1/share/")
    press(tab, "Take the grades back")


def _files(tab, site):
    gradebook = (SAMPLES / "gradebook/canvas_gradebook_export.csv").read_bytes()
    follow(tab, "Courses")
    tab.get_by_label("Course name").fill("Sample physics")
    press(tab, "Add course")
    follow(tab, "Students")
    choose_file(tab, "File of students", gradebook, "grades.csv")
    press(tab, "Upload students")
    yield "check-roster"
    press(tab, "Import the students")
    follow(tab, "Assignments")
    tab.get_by_label("Title").fill("Week 3 quiz")
    press(tab, "Add assignment")
    yield "new-assignment"
    follow(tab, "Type the marks")
    yield "questions-in-pen"
    follow(tab, "Overview")
    choose_file(tab, "File of answers", (SAMPLES / "moodle_responses.csv").read_bytes())
    press(tab, "Upload answers")
    yield "check-answers"
    press(tab, "Import and grade")
    expect(tab.get_by_role("heading", name="How much to review")).to_be_visible()
    follow(tab, "Export")
    choose_file(tab, "Your gradebook export", gradebook, "grades.csv")
    press(tab, "Fill it in")
    yield "fill-gradebook"
    yield from _mixed_up(tab, site)


def _mixed_up(tab, site):
    def upload(*rows):
        tab.goto(f"{site}/courses/1/")
        follow(tab, "Sample quiz on the lungs")
        scored = [(*row, "0 / 5") for row in rows]
        choose_file(
            tab, "File of answers", form_export(*scored, questions=["What do the lungs do?", "Score"])
        )
        press(tab, "Upload answers")

    tab.goto(f"{site}/courses/1/")
    tab.get_by_label("Title").fill("Sample quiz on the lungs")
    press(tab, "Add assignment")
    ann = ("9:00", "ann@school.example", "Ann Other", "They hold air.")
    bo = ("9:02", "bo@school.example", "Bo Other", "They take in oxygen.")
    upload(ann, bo)
    press(tab, "Import and grade")
    follow(tab, "Export")
    expect(tab.get_by_role("button", name="Nothing else counts")).to_be_visible()
    yield "other-points"
    later = ("9:30", *bo[1:3], "They put oxygen into the blood.")
    upload(
        ann,
        bo,
        later,
        ("9:40", "ann@shcool.example", "", "Gas exchange."),
        ("9:45", ann[1], "Cy Other", "Air."),
    )
    yield "check-doubtful-rows"
    press(tab, "Cancel")
    follow(tab, "Gradebook")
    tab.get_by_role("link", name="Ann Other").click()
    follow(tab, "Give answers to another student")
    yield "give-answers"
    tab.get_by_label("Make them count for").select_option(label="Bo Other (bo@school.example)")
    press(tab, "See what would change")
    yield "give-answers-plan"


def _paper(tab, product):
    tab.goto(f"{product.url}/courses/1/")
    tab.get_by_label("Title").fill("Sample test on paper")
    press(tab, "Add assignment")
    follow(tab, "Paper")
    press(tab, "Switch transcripts off")
    tab.get_by_label("Question", exact=True).fill("What does the heart pump?")
    press(tab, "Add question")
    tab.get_by_label("Named copies for").select_option(label="Nobody")
    yield "paper"
    with tab.expect_download() as download:
        press(tab, "Download the PDF")
    sheet = filling.printed_page(Path(download.value.path()).read_bytes(), 1)
    filling.write(sheet, Rectangle(56, 150, 500, 200), "Blood", filling.Hand())
    filling.as_pdf([sheet], product.home / "scan.pdf")
    tab.get_by_label("Scans or photographs").set_input_files(product.home / "scan.pdf")
    press(tab, "Upload scans")
    tab.get_by_label("Whose is it?").select_option(index=2)
    yield "check-pages"
    press(tab, "Add the pages")
    follow(tab, "Review")
    yield "review-picture"
    tab.goto(f"{product.url}/pages/1/")
    yield "scanned-page"


def _students(tab, site):
    tab.goto(f"{site}/courses/1/links/")
    press(tab, "Make the missing links")
    yield "links"
    link = tab.locator(".slips code").first.inner_text()
    for button, name in (("Take answers", "student-answers"), ("Release the grades", "student-feedback")):
        tab.goto(f"{site}/assignments/1/share/")
        press(tab, button)
        tab.goto(f"{link}1/")
        yield name
    tab.goto(f"{link}9/")
    yield "student-closed"
    tab.goto(link)
    yield "student-home"
    tab.goto(f"{site}/courses/1/teachers/")
    tab.get_by_role("checkbox").uncheck()
    press(tab, "Save")
    yield "teacher-has-left"
    press(tab, "Log out")

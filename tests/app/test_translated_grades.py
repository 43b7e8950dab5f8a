"""The pages' language changes how grades are shown, and never the grades or the files that hold them."""

import io
from decimal import Decimal
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template import Context, Template
from django.utils import translation

from grader.engine.results import Label
from grader.formats.gradebooks import SYSTEMS
from grader.models import Assignment, Event, MakeUp, Response, Student
from grader.services.importing import answers
from grader.web.feedback_wording import point_name
from tests.app.forms import Form
from tests.app.rule_based import MUSCLES
from tests.app.test_whole_grades import moodle_with_a_choice
from tests.examples import RIGHT, WRONG, answers_file
from tests.formats.files import csv_file

LANGUAGES = ("es", "fr", "de")


@pytest.fixture
def speaking(browser_of, teacher):
    def log_in(language):
        client = browser_of(teacher)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        return client

    yield log_in
    translation.deactivate()


@pytest.fixture
def german(speaking, assignment):
    """A form on one of the assignment's pages."""
    client = speaking("de")
    return lambda path, selector="form": Form(
        client, client.get(f"/assignments/{assignment.pk}/{path}"), selector
    )


@pytest.fixture
def mixed(page, assignment, bank, hand_in, answer_of, enrol):
    """Fractions, a comment, a make-up, and answers that are blank, excused, missing or not graded yet."""
    names = ("ann", "bo", "cy", "di", "ed")
    enrol(*[(name, f"{name.title()} Sample", "A", f"{name}@school.example") for name in names])
    Student.objects.get(key="ann").identifiers.create(
        course=assignment.course, kind="username", value="ann", lookup="ann"
    )
    bank(MUSCLES)
    hand_in({"ann": RIGHT, "bo": "", "cy": RIGHT, "di": RIGHT})
    bank(MUSCLES | {"id": "second", "text": "What are muscles for?", "points": 1.5})
    hand_in({"ann": WRONG, "cy": WRONG}, "second")
    answers.import_file(assignment, answers_file({"ed": RIGHT}), "late.csv")
    page.post(
        f"/responses/{answer_of('ann').pk}/decide/", {"action": "save", "score": "0.25", "comment": "Why?"}
    )
    page.post(f"/responses/{answer_of('cy').pk}/decide/", {"action": "excuse"})
    make_up = {"action": "mark", "item": assignment.items.last().pk, "score": "0.5"}
    page.post(f"/assignments/{assignment.pk}/students/{Student.objects.get(key='bo').pk}/", make_up)
    return assignment


def every_file(client, assignment):
    export = f"/assignments/{assignment.pk}/export"
    replies = {"course": client.get(f"/courses/{assignment.course_id}/gradebook.csv")}
    for name in ("scores", "answers", "workbook", *SYSTEMS):
        replies[name] = client.get(f"{export}/{name}/", {"column_id": "7"})
    replies["comments"] = client.get(f"{export}/moodle/", {"comments": ""})

    rows = [["Email address", "Quiz 1 (Real)"], ["ann@school.example", "-"], ["bo@school.example", "-"]]
    own = SimpleUploadedFile("grades.csv", csv_file(*rows))
    address = client.post(f"/assignments/{assignment.pk}/fill/", {"file": own}).url.rstrip("?")
    form = Form(client, client.get(address, {"scale-1": "7.5"}))
    button = form.soup.select_one("[name=download]")
    replies["filled"] = client.get(address, form.fields() | {"download": button["value"]})

    files = {name: (reply["Content-Disposition"], reply.content) for name, reply in replies.items()}
    workbook = ZipFile(io.BytesIO(replies["workbook"].content))  # The rest of it holds the time of day.
    sheets = [workbook.read(part) for part in workbook.namelist() if part.startswith("xl/")]
    return files | {"workbook": (replies["workbook"]["Content-Disposition"], sheets)}


def test_exports_are_the_same_bytes_in_every_language_but_for_comments(speaking, mixed):
    english = every_file(speaking("en"), mixed)
    for note in (b"0.25", b"blank", b"make-up", b"excused; total scaled up", b"missing", b"being graded"):
        assert note in english["scores"][1]
    assert b"Question 1: Why?" in english["comments"][1]
    assert b"ann@school.example,0.54" in english["filled"][1]  # 0.25 of 3.5, out of 7.5.
    for language in LANGUAGES:
        files = every_file(speaking(language), mixed)
        differing = {name for name in files if files[name] != english[name]}
        assert differing == {name for name in files if b"Question 1: Why?" in english[name][1]}


def test_the_gradebook_page_translates_what_its_file_does_not(german, mixed):
    text = german("gradebook/").text
    for shown in ("0,25", "von 3,5", "✓ nachgeholt", "unvollständig", "hochgerechnet"):
        assert shown in text
    assert "missing" not in text


def test_one_teachers_language_does_not_stay_in_anothers_insight(speaking, mixed):
    for language in ("de", "en"):
        client = speaking(language)
        soup = Form(client, client.get(f"/assignments/{mixed.pk}/insight/")).soup
        with translation.override(language):
            expressed = str(point_name(Label.EXPRESSED, None))
        assert soup.select_one(".heat td.expressed span")["aria-label"] == expressed


def test_a_make_up_and_a_maximum_survive_their_forms_in_german(german, mixed):
    form = german(f"students/{Student.objects.get(key='bo').pk}/", "#make-up-2")
    assert form.fields()["score"] == ["0,5"]
    form.press("mark")
    assert MakeUp.objects.get().score == Decimal("0.5")
    assert "von 0 bis 1,5" in form.press("mark", score="1,75").text
    form.press("mark", score="1,25")
    assert MakeUp.objects.get().score == Decimal("1.25")
    assert Event.objects.filter(text__startswith="Gave 1.25 to student", text__contains="for question 2")

    form = german("export/", "#new-files")
    assert form.fields()["maximum"] == ["3,5"]
    file = form.client.get(f"/assignments/{mixed.pk}/export/canvas/", form.fields())
    assert b"Points Possible,,,,,3.5" in file.content


def test_other_points_survive_their_forms_in_german(page, german, assignment):
    answers.import_file(assignment, moodle_with_a_choice(10), "quiz.csv")
    ann = Student.objects.order_by("key").first()
    Assignment.objects.update(full_marks=Decimal("9.5"))

    german("export/", "#by-key").press("key", worth="2,5")
    german("export/", "#other-points").press("start-again")
    form = german("export/", "#by-key")
    assert form.fields()["worth"] == ["2,5"]
    form.press("key")
    assert list(Assignment.objects.get().key_points.values()) == ["2.5"]

    german("export/", "#other-points").press("start-again")
    german("export/", "#by-hand").press("give", **{f"points-{ann.pk}": "6,25"})
    german("export/", "#other-points").press("start-again")
    form = german("export/", "#by-hand")
    assert (form.fields()["maximum"], form.fields()[f"points-{ann.pk}"]) == (["7,5"], ["6,25"])
    form.press("give")
    typed = assignment.participations.get(student=ann)
    assert (typed.given_points, typed.given_out_of) == (Decimal("6.25"), Decimal("7.5"))


def test_a_pair_is_given_one_mark_from_the_german_export_page(page, german, bank, hand_in, answer_of):
    bank(MUSCLES | {"points": 2.5})
    hand_in({"ann": RIGHT, "bo": RIGHT})
    for student, score in (("ann", "1.5"), ("bo", "0.5")):
        page.post(f"/responses/{answer_of(student).pk}/decide/", {"action": "save", "score": score})
    form = german("export/", "form.pair")
    assert "Beiden 1,5 geben" in form.text
    form.press(f"move:{answer_of('ann').pk}")
    assert [response.decision.score for response in Response.objects.all()] == [Decimal("1.5")] * 2


def test_names_are_listed_as_text_under_a_whole_sentence():
    template = Template("{% names students %}<strong>{{ sentence }}</strong>{% endnames %}")
    context = {"assignment": None, "sentence": "<i>", "students": [Student(key="<b>")]}
    html = template.render(Context(context))
    assert "<summary><strong>&lt;i&gt;</strong></summary>" in html
    assert "&lt;b&gt;" in html
    assert not template.render(Context(context | {"students": []})).strip()

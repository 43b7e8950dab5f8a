from unittest import mock

import pytest

from grader.formats.responses import reading
from grader.models import Item, Question, Response, Status, Student, Upload
from grader.services import demo
from grader.services.queue import workers
from tests.app.forms import Form
from tests.app.imports import import_bank
from tests.examples import HALF, MUSCLES, RIGHT, WRONG, answers_file, questions_file, table
from tests.formats.files import EXPECTED, comparable, sample


@pytest.fixture
def bring_in(upload):
    return lambda data: upload(data).press("import").text


def nothing_is_stored():
    has_rows = any(model.objects.exists() for model in (Student, Item, Response))
    return not has_rows and Question.objects.count() == 1


@pytest.mark.parametrize("name", EXPECTED["responses"])
def test_an_untouched_export_gives_exactly_its_answers(upload, name):
    form = upload(sample(name), name)
    if "anonymous" in name:
        form.choose("The column", "Student number").press("reread")
    form.press("import")
    stored = Response.objects.values_list("student__key", "item__rubric__text", "text")
    assert comparable(stored) == comparable(EXPECTED["responses"][name]["triples"])


def test_each_answer_is_graded_for_its_own_student(bring_in, work, answer_of):
    answers = {f"{number:04}": [RIGHT, WRONG, ""][number % 3] for number in range(40)}
    assert "Read 40 new answers, 40 new students." in bring_in(answers_file(answers))
    work()
    for student, text in answers.items():
        response = answer_of(student)
        expected = {RIGHT: ("correct", 2), WRONG: ("incorrect", 0), "": ("blank", 0)}[text]
        assert (response.text, response.suggestion.verdict, response.score) == (text, *expected)


def test_progress_polls_until_all_is_graded(bring_in, work, page, assignment):
    assert "The grader is not running" in bring_in(answers_file({"a": RIGHT}))
    workers.beat("test")
    waiting = page.get(f"/assignments/{assignment.pk}/progress/").text
    assert "Grading: 0 of 1" in waiting
    assert "hx-trigger" in waiting
    assert "not running" not in waiting
    work()
    assert "hx-trigger" not in page.get(f"/assignments/{assignment.pk}/progress/").text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "quiz.csv: the file is empty"),
        (bytes(range(256)), "quiz.csv: this is not a text file"),
        (b"name,mark\nA,3\n", "Row 1: no column is headed"),
        (answers_file({"a": RIGHT}) + b"b,bones,x\n", "bones Row 3: “x” A new question"),
    ],
    ids=["empty", "binary", "wrong shape", "unknown question"],
)
def test_a_bad_file_is_explained_and_stores_nothing(upload, data, message):
    assert message in upload(data).text
    assert nothing_is_stored()


def test_a_file_that_cannot_be_read_is_not_kept(upload):
    assert "Nothing was stored" in upload(bytes(range(256))).text
    assert not Upload.objects.exists()


def test_a_file_is_parsed_once_to_be_checked_and_once_to_be_imported(upload):
    with mock.patch.object(reading, "read_sheets", wraps=reading.read_sheets) as parse:
        form = upload(answers_file({"a": RIGHT}))
        assert parse.call_count == 1
        form.press("import")
    assert parse.call_count == 2
    assert Response.objects.exists()


def test_cancelling_leaves_no_trace(upload):
    upload(answers_file({"a": RIGHT})).press("cancel")
    assert nothing_is_stored()
    assert not Upload.objects.exists()


def test_an_import_that_fails_half_way_stores_nothing(upload):
    form = upload(table([("student", "New one", "Other"), ("a", "x", "y")]).encode())
    form.choose("New one", "muscles").choose("Other", "muscles").press("import")
    assert "would have two answers to one question" in form.text
    assert nothing_is_stored()
    assert "1 new answer" in form.choose("Other", "Do not grade").press("import").text


def test_a_pasted_table_is_read(page, assignment, answer_of):
    pasted = {"pasted": f"Student\t{MUSCLES['text']}\r\n007301\t{RIGHT}\r\n"}
    Form(page, page.post(f"/assignments/{assignment.pk}/upload/", pasted, follow=True)).press("import")
    assert answer_of("007301").text == RIGHT


def test_a_translated_export_is_read_once_the_teacher_maps_its_columns(upload, answer_of):
    form = upload(
        table([("Matrikel", "Zeit", "Frage", "Antwort"), ("01", "9:00", "muscles", RIGHT)]).encode()
    )
    roles = {f"role_{column}": role for column, role in enumerate(["id", "ignore", "question", "answer"])}
    assert "Check it once more" not in form.press("reread", **roles).text
    form.press("import")
    assert answer_of("01").text == RIGHT


def test_the_teacher_picks_the_attempt_and_is_asked_about_an_ambiguous_date(upload, answer_of):
    rows = [("a@example.org", "3/4/2026 9:00:00", RIGHT), ("a@example.org", "4/3/2026 9:00:00", WRONG)]
    form = upload(table([("Email Address", "Timestamp", "muscles"), *rows]).encode())
    assert "Import and grade" not in form.text
    assert (
        "1 student, 1 written question, 1 repeat attempt"
        in form.choose("Which attempt", "Dates have the day").press("reread").text
    )
    assert "Check it once more" in form.choose("Of several", "The first").press("import").text
    form.press("import")
    assert answer_of("a@example.org").text == WRONG


def test_a_new_question_waits_for_its_reference_and_is_then_graded(bring_in, work, page, assignment, console):
    text = "What do muscles do for us?"
    assert "1 answer waits for a mark scheme" in bring_in(answers_file({"a": RIGHT}, text))
    work()
    assert Response.objects.with_status().get().status == Status.UNREADY
    import_bank(console, questions_file(MUSCLES | {"id": "later", "text": text}))
    work()
    assert Response.objects.get().score == 2


def test_emoji_other_scripts_and_markup_are_graded_and_shown_as_text(hand_in, page, answer_of, assignment):
    answers = {"a": f"💪 {RIGHT}", "b": "肌肉带动骨骼", "<i>c</i>": f"<script>alert(1)</script> {RIGHT}"}
    hand_in(answers | {"d": "x" * 30 + "\x00y"})
    assert answer_of("a").score == 2
    assert answer_of("b").status == Status.FLAGGED
    assert answer_of("d").score == 0
    pages = [
        f"/assignments/{assignment.pk}/{name}/" for name in ("answers", "feedback", "gradebook", "insight")
    ]
    for address in (f"/responses/{answer_of('<i>c</i>').pk}/", *pages):
        text = page.get(address).text
        assert "&lt;i&gt;c" in text
        assert "<script>alert" not in text
        assert "<i>c" not in text


def test_an_over_long_answer_is_kept_whole_and_flagged(hand_in, answer_of):
    text = RIGHT + " " * 20_000 + "The end."
    hand_in({"a": text})
    assert (answer_of("a").text, answer_of("a").status) == (text, Status.FLAGGED)


def test_uploading_again_keeps_decisions_and_returns_a_changed_answer_to_the_teacher(
    bring_in, hand_in, work, decide, answer_of, card
):
    hand_in({"a": WRONG, "b": HALF})
    decide("a", "save", score="1.5")
    decide("b", "save", score="0.5")
    assert "1 changed answer, 1 unchanged answer" in bring_in(answers_file({"A": WRONG, "b": RIGHT}))
    work()
    assert (answer_of("a").score, answer_of("a").status) == (1.5, Status.DECIDED)
    assert (answer_of("b").score, answer_of("b").status) == (2, Status.FLAGGED)
    assert "had given 0.5" in card("b").text


def test_a_mark_for_a_replaced_answer_does_not_land_on_the_new_one(hand_in, card, answer_of):
    hand_in({"a": WRONG})
    old = card("a")
    hand_in({"a": HALF})
    assert "A newer answer from this student" in old.press("accept").text
    assert answer_of("a").decision is None


def test_grading_without_the_language_model_is_said_on_the_page(
    hand_in, page, assignment, neural, monkeypatch, card
):
    monkeypatch.setattr(neural.recogniser, "graph", None)
    monkeypatch.setattr(neural.recogniser, "neural", None)
    hand_in({"a": RIGHT})
    assert "graded by the Majority mechanism" in page.get(f"/assignments/{assignment.pk}/").text
    assert "Graded by the Majority mechanism" in card("a").text


def test_the_sample_course_is_added_once_and_can_be_graded(work):
    demo.add_sample_course()
    demo.add_sample_course()
    work()
    statuses = [response.status for response in Response.objects.with_status()]
    assert len(statuses) == 100
    assert set(statuses) == {Status.SUGGESTED, Status.FLAGGED}

"""Pasting a quiz's mark scheme, seeing how it was read, and correcting it."""

import csv
import io
import json
from importlib.resources import files

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from grader.models import Question, Response, Status
from grader.services import assignments
from tests.app.forms import Form, text_of
from tests.app.imports import import_bank
from tests.examples import MUSCLES
from tests.formats.files import sample

SCHEMES = json.loads((files("grader") / "samples" / "questions.json").read_bytes())


@pytest.fixture
def quiz(upload, teacher, assignment):
    teacher.may_author = True
    teacher.save()
    upload(sample("mixed-quiz.csv")).press("import")
    return list(assignment.items.all())


@pytest.fixture
def scheme_form(page, assignment):
    return lambda: Form(page, page.get(f"/assignments/{assignment.pk}/scheme/edit/"), "form.scheme")


@pytest.fixture
def paste(scheme_form, work):
    def paste(item, text, **fields):
        typed = {f"{name}-{item.pk}": value for name, value in (fields | {"text": text}).items()}
        form = scheme_form().press("save", **typed)
        work()
        return form

    return paste


def stored(item):
    return Question.objects.get(pk=item.question_id).rubric.to_engine()


def scores(item):
    return {response.text: response.score for response in Response.objects.filter(item=item)}


def editor_of(page, item):
    return Form(page, page.get(f"/questions/{item.question_id}/edit/"), "#editor")


def word_file(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    data = io.BytesIO()
    document.save(data)
    return SimpleUploadedFile("scheme.docx", data.getvalue())


def test_pasted_schemes_set_the_marks_and_the_quiz_exports_out_of_9(
    quiz, scheme_form, work, page, assignment
):
    typed = {
        f"text-{item.pk}": question["references"][0] for item, question in zip(quiz, SCHEMES, strict=True)
    }
    assert "has yet to read this" in scheme_form().press("save", **typed).text
    work()
    shown = text_of(page.get(f"/assignments/{assignment.pk}/scheme/"))
    assert "Key ideas 1 to 4: any 2." in shown
    assert "A unit" in shown
    assert "now adds up to" not in shown
    export = page.get(f"/assignments/{assignment.pk}/export/scores/").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(export)))
    assert {row["out of"] for row in rows} == {"9"}
    assert rows[0]["total"] == "9"
    assert all(row["total"].isdecimal() for row in rows)


def test_a_card_gives_an_exact_judges_reason(quiz, paste, page):
    paste(quiz[3], "4900 (1) cm3/min (1)")
    response = Response.objects.get(item=quiz[3], text="490 cm3/min")
    assert "10 times too small" in text_of(page.get(f"/responses/{response.pk}/"))


def test_a_word_file_fills_in_the_form_and_nothing_is_saved_until_the_teacher_says(quiz, scheme_form):
    file = word_file(f"1. {SCHEMES[2]['text']}", "vena cava [1 mark]", "2. Name the largest artery.", "aorta")
    form = scheme_form().press("read", file=file)
    assert "Filled in 1 of 4" in form.text
    assert not stored(quiz[2]).references
    form.press("save", **{"use-for": str(quiz[0].pk)})
    assert stored(quiz[2]).references[0].text.startswith("vena cava")
    assert stored(quiz[0]).references[0].text == "aorta"


def test_a_word_file_is_a_file_of_questions_too(quiz, page):
    file = word_file(
        "1. Why does ice float?", "it is less dense (1)", "than liquid water (1)", "2. Name a gas.", "neon"
    )
    import_bank(page, file.read())
    added = Question.objects.get(current__text="Why does ice float?").rubric
    assert (added.points, added.references.get().text) == (2, "it is less dense (1)\nthan liquid water (1)")


def test_a_bad_file_or_number_loses_nothing_that_was_typed(quiz, scheme_form):
    typed = {f"text-{quiz[0].pk}": "high pressure (1)", f"text-{quiz[1].pk}": "no nucleus"}
    form = scheme_form().press("read", file=SimpleUploadedFile("scan.pdf", b"%PDF-1.4 cut short"), **typed)
    assert "scan.pdf" in form.text
    form.press("save", **{f"points-{quiz[1].pk}": "many"})
    assert "Nothing was saved" in form.text
    assert not stored(quiz[0]).references
    assert form.fields()[f"text-{quiz[0].pk}"] == ["high pressure (1)"]


def test_a_colleagues_save_is_not_overwritten_unasked(quiz, scheme_form, paste):
    stale = scheme_form()
    paste(quiz[2], "vena cava")
    stale.press("save", **{f"text-{quiz[3].pk}": "4900"})
    assert stored(quiz[2]).references[0].text == "vena cava"
    stale = scheme_form()
    paste(quiz[0], "Marked by hand")
    assert (
        "saved this question after you opened it" in stale.press("save", **{f"text-{quiz[0].pk}": "x y"}).text
    )


def test_a_question_that_is_marked_by_hand_needs_no_scheme(quiz, paste, page):
    paste(quiz[0], "", **{"by-hand": "on", "points": "2"})
    written = Response.objects.filter(item=quiz[0]).exclude(text="").with_status()
    assert {response.status for response in written} == {Status.FLAGGED}
    card = Form(page, page.get(f"/responses/{written[0].pk}/"), "form.review")
    card.press("accept", score="2")
    assert Response.objects.filter(item=quiz[0], decision__score=2).exists()


def test_a_line_that_was_not_understood_is_shown_until_the_teacher_dismisses_it(
    quiz, paste, page, work, assignment
):
    paste(quiz[2], "vena cava (1)\nSee the overlay")
    assert "every answer comes to you: See the overlay" in text_of(
        page.get(f"/assignments/{assignment.pk}/scheme/")
    )
    assert Response.objects.filter(item=quiz[2]).to_review().count() == 25
    editor_of(page, quiz[2]).press("save", r0__dismissed="0")
    page.post(f"/questions/{quiz[2].question_id}/change/", {"action": "apply"})
    work()
    assert Response.objects.filter(item=quiz[2]).to_review().count() < 10


def test_a_correction_in_the_editor_survives_new_wording_and_new_marks(quiz, paste, page, work):
    def apply():
        page.post(f"/questions/{quiz[2].question_id}/change/", {"action": "apply"})
        work()

    paste(quiz[2], "vena cava")
    editor_of(page, quiz[2]).press("save", r0f0__alternatives="coronary vein")
    apply()
    assert scores(quiz[2])["coronary vein"] == 1
    paste(quiz[2], "vena cava\nallow pulmonary vein", points="2")
    apply()
    assert [scores(quiz[2])[text] for text in ("coronary vein", "pulmonary vein", "aorta")] == [2, 2, 0]


def test_the_editor_saves_every_part_of_a_scheme_as_it_was_read(quiz, paste, page):
    paste(
        quiz[0],
        "Any two:\n• thick ora\n• high pressure / force\n• far to go\nMP2 depends on MP1\nignore size",
    )
    before = stored(quiz[0])
    editor_of(page, quiz[0]).press("save")
    assert stored(quiz[0]) == before
    assert "is not applied yet" not in page.get("/questions/").text


def test_a_stored_question_keeps_its_rounding_when_a_file_leaves_it_unsaid(bank):
    bank(MUSCLES | {"rounding": 0.01})
    bank(MUSCLES | {"points": 3})
    assert str(Question.objects.get().rubric.rules().rounding) == "0.01"


def test_a_score_typed_before_there_was_a_scheme_still_exports(quiz, paste, page, assignment):
    response = Response.objects.filter(item=quiz[2]).first()
    page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": "1"})
    paste(quiz[2], "vena cava")
    export = page.get(f"/assignments/{assignment.pk}/export/answers/").content.decode("utf-8-sig")
    assert [
        row["score"] for row in csv.DictReader(io.StringIO(export)) if row["decided by"] == "teacher"
    ] == ["1"]


def test_the_form_starts_from_the_teachers_change_that_is_still_waiting(quiz, paste, page, work, scheme_form):
    paste(quiz[2], "vena cava")
    editor_of(page, quiz[2]).press("save", r0f0__alternatives="coronary vein")
    paste(quiz[2], "vena cava\nreject aorta")
    assert scheme_form().fields()[f"text-{quiz[2].pk}"] == ["vena cava\nreject aorta"]
    page.post(f"/questions/{quiz[2].question_id}/change/", {"action": "apply"})
    work()
    (point,) = stored(quiz[2]).references[0].facets
    assert (point.alternatives, point.rejects) == (("coronary vein",), ("aorta",))


def test_an_error_on_the_form_does_not_let_it_erase_a_newer_scheme(quiz, scheme_form, paste):
    stale = scheme_form()
    paste(quiz[1], "no nucleus")
    stale.press("save", **{f"text-{quiz[0].pk}": "high pressure", f"points-{quiz[0].pk}": "x"})
    stale.press("save", **{f"points-{quiz[0].pk}": "2"})
    assert [stored(item).references[0].text for item in quiz[:2]] == ["high pressure", "no nucleus"]


def test_written_key_ideas_stay_through_a_small_change(quiz, assignment, paste):
    item = assignments.ask(assignment, Question.objects.get(key="muscles"))
    before = stored(item).references[0].facets
    paste(item, "The main job of muscles is to move the bones.")
    assert stored(item).references[0].facets == before
    paste(item, "• they contract (1)\n• they pull on tendons (1)")
    assert [point.statement for point in stored(item).references[0].facets] == [
        "they contract",
        "they pull on tendons",
    ]


def test_written_key_ideas_do_not_outlive_the_wording_that_they_were_for(quiz, assignment, paste):
    item = assignments.ask(assignment, Question.objects.get(key="muscles"))
    form = paste(item, "The main job of muscles is not to move bones.")
    assert "written for the old wording" in form.text
    assert form.fields()[f"text-{item.pk}"] == ["The main job of muscles is not to move bones."]


def test_marking_by_hand_asks_what_the_question_is_worth(quiz, paste):
    assert "say how many points" in paste(quiz[0], "", **{"by-hand": "on"}).text


def test_guidance_typed_beside_a_first_scheme_is_kept(quiz, page, work):
    editor_of(page, quiz[0]).press("save", r0__text="high pressure (1)\nignore size", r0__ignored="colour")
    work()
    assert stored(quiz[0]).references[0].ignored == ("colour", "size")


def test_learning_does_not_give_back_a_point_that_the_scheme_rejects(
    neural, bank, hand_in, card, work, answer_of
):
    scheme = "particles move faster (1)\nmore have the activation energy (1)"
    scheme += " do not allow activation energy is lowered"
    bank({"id": "rate", "text": "Why is it quicker when hot?", "points": 2, "references": [scheme]})
    endings = [
        "are energetic",
        "can react",
        "hit harder",
        "get over the barrier",
        "have plenty",
        "are excited",
    ]
    answers = {
        f"s{number}": f"Particles move faster and they {ending}." for number, ending in enumerate(endings)
    }
    hand_in(answers | {"rejected": "Particles move faster and the activation energy is lowered."}, "rate")
    for student in answers:
        card(student, question="rate").press("expressed 0").press("expressed 1")
    work()
    suggestion = answer_of("rejected", "rate").suggestion
    _, rejected_point = suggestion.reference.to_engine().facets
    assert suggestion.labels[rejected_point.id] != "expressed"
    assert suggestion.original.belief.settled == (1,)


def test_a_page_that_shows_an_unread_scheme_polls_though_the_worker_has_just_finished(
    quiz, scheme_form, assignment, page, work
):
    scheme_form().press("save", **{f"text-{quiz[0].pk}": "high pressure"})
    steps = []

    def finish_once_the_schemes_are_fetched(execute, sql, params, many, context):
        if steps == ["fetched"]:
            steps.append("read")
            work()
        elif not steps and 'FROM "grader_reference"' in sql:
            steps.append("fetched")
        return execute(sql, params, many, context)

    with connection.execute_wrapper(finish_once_the_schemes_are_fetched):
        shown = Form(page, page.get(f"/assignments/{assignment.pk}/scheme/"), "#readings")
    assert steps == ["fetched", "read"]
    assert "has yet to read this" in shown.text
    assert shown.form["hx-trigger"] == "every 1s"

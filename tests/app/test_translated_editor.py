"""Questions are edited in the teacher's language, and stored the same in every language."""

from decimal import Decimal

import pytest
from django.utils import translation

from grader.errors import InputError
from grader.formats.questions import parse_questions
from grader.models import Event, Item, Question
from grader.services import assignments
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, WRONG

IN_PARTS = MUSCLES | {
    "points": 2.5,
    "contradiction_cost": 0.25,
    "rounding": 0.5,
    "language": "en",
    "misconceptions": [{"statement": "Muscles push.", "deduction": 0.75}],
    "references": [
        {
            "text": "pull; tendons; pairs",
            "in_marks": True,
            "groups": [{"id": "two", "needed": 2, "most": 1.75, "marks_for": [0.5, 1.75]}],
            "facets": [
                {"statement": "pull", "weight": 0.5, "group": "two", "rejects": ["the words “push on”"]},
                {"statement": "tendons", "weight": 1.25, "group": "two", "alternatives": ["2.5 cm"]},
                {"statement": "pairs", "weight": 0.75},
            ],
        }
    ],
}


@pytest.fixture
def german(page, teacher):
    teacher.may_author = True
    teacher.save()
    page.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    yield page
    translation.deactivate()


@pytest.fixture
def item(assignment, bank):
    bank(IN_PARTS)
    assignments.ask(assignment, Question.objects.get())
    return Item.objects.get()


def editor_of(client, item):
    return Form(client, client.get(f"/items/{item.pk}/edit/"), "#editor")


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_saving_unchanged_stores_the_same_question(german, item, language):
    german.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    editor = editor_of(german, item)
    shown = [editor.fields()[name] for name in ("points", "r0f0-weight", "r0g0-most", "m0-deduction")]
    assert shown == [["2,5"], ["0,5"], ["1,75"], ["0,75"]]

    assert editor.press("refresh").press("save").reply.redirect_chain
    assert Question.objects.get().rubric == Item.objects.get().rubric == item.rubric


def test_an_edit_changes_only_the_weight_that_was_typed(german, item):
    editor_of(german, item).press("save", **{"r0f2-weight": "1,5"})
    saved = Question.objects.get().rubric.to_engine()
    assert [point.weight for point in saved.references[0].facets] == [0.5, 1.25, 1.5]
    assert (saved.points, saved.contradiction_cost, saved.rounding) == (2.5, 0.25, 0.5)
    assert Event.objects.filter(text__startswith="Put question 1 of “Quiz 1” on version").exists()


def test_a_page_that_was_opened_in_german_can_be_saved_in_english(german, item):
    editor = editor_of(german, item)
    german.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    assert "Saved." in editor.press("save").text
    assert Item.objects.get().rubric == item.rubric


def test_an_assignments_own_points_outlast_both_forms(german, item):
    def scheme_form():
        return Form(german, german.get(f"/assignments/{item.assignment_id}/scheme/edit/"), "form.scheme")

    assert scheme_form().fields()[f"points-{item.pk}"] == ["2,5"]
    scheme_form().press("save", **{f"points-{item.pk}": "7,5"})
    rubric = Item.objects.get().rubric
    assert rubric.points == Decimal("7.5")

    assert scheme_form().press("save").reply.redirect_chain
    assert editor_of(german, item).press("save").reply.redirect_chain
    assert Item.objects.get().rubric == rubric


def test_what_was_read_is_told_in_german(german, item):
    text = text_of(german.get(f"/assignments/{item.assignment_id}/scheme/"))
    assert "Nicht die Wörter „push on“. Zählt 0,5." in text
    assert "Oder „2.5 cm“." in text
    assert "Kernaussagen 1 und 2: 2 nach Wahl; zählen höchstens 1,75; 1 bringt 0,5; 2 bringen 1,75." in text


def test_a_refusal_names_the_field_as_the_page_does(german, item):
    refused = editor_of(german, item).press("save", **{"r0f1-weight": "viel"})
    assert "Kernaussage 2: „Wert“ muss eine Zahl von 0,01 bis 1000" in refused.text
    assert refused.fields()["r0f1-weight"] == ["viel"]


def test_a_files_refusal_gives_the_whole_place():
    reference = {"text": "pull", "facets": [{"statement": "pull", "group": "gone"}]}
    with translation.override("de"), pytest.raises(InputError) as refusal:
        parse_questions([MUSCLES | {"references": [reference]}])
    assert str(refusal.value).startswith("Frage 1 (“muscles”), Musterlösung 1, Kernaussage 1: Keine Gruppe")


def test_a_new_key_idea_from_an_answer_can_be_worth_half_a_point(german, hand_in, answer_of, work):
    hand_in({"ann": WRONG})
    form = Form(german, german.get(f"/responses/{answer_of('ann').pk}/amend/"), "form.amendment")
    form.choose("Was sie bewirken", "Neue Kernaussage")
    worth = next(option for option in form.form.select("#worth option") if option.text.strip() == "0,5")
    form.press("try", worth=worth["value"])
    work()
    form.press("apply")
    (added,) = Item.objects.get().rubric.to_engine().references[0].extra_points
    assert added.weight == Decimal("0.5")

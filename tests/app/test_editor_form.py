from grader.models import Question
from tests.app.forms import Form
from tests.examples import MUSCLES


def test_a_stored_mechanism_is_not_offered_and_outlasts_an_edit(bank, console):
    bank(MUSCLES | {"mechanism": "disjunction"})
    editor = Form(console, console.get(f"/questions/{Question.objects.get().pk}/edit/"), "#editor")
    assert "mechanism" not in editor.fields()

    editor.press("add-misconception").press("save", points="3")

    saved = Question.objects.get().rubric.to_engine()
    assert (saved.points, saved.mechanism) == (3, "disjunction")

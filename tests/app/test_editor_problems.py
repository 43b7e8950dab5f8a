"""Whatever is wrong with the editor's form is said in the page's own words, beside its field."""

import json
import random
import re

import pytest

from grader.models import Question
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES

SCHEME = {
    "text": "any one from: they pull / they contract",
    "in_marks": True,
    "facets": [{"id": "pull", "statement": "They pull.", "group": "one"}, {"statement": "They contract."}],
    "groups": [{"id": "one", "needed": 1}],
}
FILE_WORDS = re.compile(
    r"facet|weight|reference|statement|alternatives|rejects|ignored|deduction|bracket|\bw[12]\b|\w_\w", re.I
)
BAD_VALUES = ["", " ", "?!", "x", "-1", "0", "0.001", "1e9", "NaN", "51", "x" * 201, "x" * 5001, "x\n" * 31]
# Fields that have no input, as a stale page or an old question file could leave them.
BAD_CARRIED = {
    "f": [{"implied_by": "gone"}, {"id": "pull"}, {"span": [1]}, {"id": "x" * 101}],
    "g": [{"instead_of": "gone"}, {"id": ""}, {"marks_for": ["x"]}],
    "r": [{"levels": [{"least": 1}]}, {"conditions": [""]}, {"read_for": "x"}],
}


@pytest.fixture
def editor(bank, console):
    """With an empty part before each that is filled in, since the page counts those too."""
    references = [*MUSCLES["references"], SCHEME]
    bank(MUSCLES | {"references": references, "misconceptions": ["Bones move muscles."]})
    bank(MUSCLES | {"id": "taken", "text": "Another question?"})
    form = Form(console, console.get(f"/questions/{Question.objects.get(key='muscles').pk}/edit/"), "#editor")
    form.press("add-facet 0").press("add-facet 0").press("add-misconception").press("add-misconception")
    return form.press("refresh", r0f3__statement="They are strong.", m2__statement="They are bones.")


def problems_of(form):
    """What the notice says, by the id that it links to."""
    return {link["href"][1:]: link.text for link in form.form.select("[role=alert] a")}


@pytest.mark.parametrize(
    ("field", "value", "begins"),
    [
        ("r0f3-weight", "two", "Key idea 4: “Share” must be a number from 0.01 to 1000"),
        ("r1f1-weight", "0", "Right answer 2, key idea 2: “Worth” must be a number"),
        ("r1g0-needed", "1.5", "Right answer 2, group 1: “How many count” must be a whole number"),
        ("r1-text", "?!", "Right answer 2: “Another right answer” needs at least one word or number."),
        ("r0f0-rejects", "x\n" * 31, "Key idea 1: “Loses it” takes at most 30 entries."),
        ("m2-deduction", "-1", "Misconception 3: “Points off” must be a number"),
        ("needed", "x", "“How many” must be a whole number"),
        ("points", "", "“Points” is missing."),
        ("id", "Taken", "Another question already has “Taken” as its “Short id”."),
    ],
    ids=lambda value: value[:14],
)
def test_a_problem_names_its_place_and_label(editor, field, value, begins):
    editor.press("save", **{field: value})
    assert problems_of(editor)[field].startswith(begins)
    assert editor.form.find(id=field)["aria-describedby"] == f"{field}-problem"


def test_every_problem_is_shown_at_once(editor):
    editor.press("save", text="", rounding="x", r0f2__weight="2", r1f0__weight="x")
    assert set(problems_of(editor)) == {"text", "rounding", "r0f2-statement", "r1f0-weight"}


def spoilt(fields, names, chance):
    fields = dict(fields)
    for name in chance.sample(names, chance.randint(1, 4)):
        if name.endswith("-entry"):
            part = re.findall("[rfg]", name.removesuffix("-entry"))[-1]
            fields[name] = [json.dumps(json.loads(fields[name][0]) | chance.choice(BAD_CARRIED[part]))]
        else:
            fields[name] = [chance.choice(BAD_VALUES)]
    return fields


def test_no_bad_form_is_answered_in_the_words_of_the_question_file(editor, console):
    chance = random.Random(14)
    inputs = editor.form.select("input:not([type]), textarea, select, [name$=-depends_on], [name$=-entry]")
    names = sorted({field["name"] for field in inputs})
    address = editor.form["hx-post"]
    linked_to = set()
    for _ in range(80):
        fields = spoilt(editor.fields(), names, chance) | {"version": "0"}  # So that none is ever saved.
        refused = Form(console, console.post(address, fields), "#editor")
        assert not FILE_WORDS.search(refused.form.select_one("[role=alert]").text)
        labels = refused.form.select("label, button, span[role=group]")
        for field, message in problems_of(refused).items():
            linked_to.add(re.sub(r"\d", "", field))
            assert message.endswith(refused.form.find(id=f"{field}-problem").text)
            folded = refused.form.find(id=field).find_parent("details")
            assert folded is None or folded.has_attr("open")
            for name in re.findall(r"“([A-Z][a-z ]+)”", message):
                assert any(label.text.strip().startswith(name) for label in labels), message
    assert len(linked_to) >= 18


def test_the_pages_that_take_a_first_scheme_use_their_own_words_too(assignment, page, teacher):
    teacher.may_author = True
    teacher.save()
    refusal = "“Mark scheme or model answer” needs at least one word or number."
    assert refusal in text_of(page.post("/questions/new/", {"text": "Why?", "reference": "?!"}))

    page.post(f"/assignments/{assignment.pk}/questions/", {"question": Question.objects.get().pk})
    form = Form(page, page.get(f"/assignments/{assignment.pk}/scheme/edit/"), "form.scheme")
    typed = form.fields() | {f"points-{assignment.items.get().pk}": "two"}
    assert "“Points” must be a number" in text_of(page.post(form.reply.request["PATH_INFO"], typed))

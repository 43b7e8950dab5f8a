import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from grader.formats.banks import BankFormat
from grader.formats.questions import read_questions
from grader.models import BackgroundTask, Question
from grader.services import authoring, housekeeping, reworded_references
from grader.services.importing.remembered_choices import LEAVE_OUT
from tests.app.forms import Form, text_of
from tests.app.imports import import_bank
from tests.examples import MUSCLES, RIGHT, questions_file


class Editor(Form):
    def __init__(self, client):
        self.address = f"/questions/{Question.objects.get().pk}/"
        super().__init__(client, client.get(f"{self.address}edit/"), "#editor")

    def click(self, facet, *words):
        """The words stay on the page, to be clicked again."""
        if not self.form.select(f"[name={facet}-word]"):
            self.press(f"pick-words {facet[1]} {facet[3]}")
        for box in self.form.select(f"[name={facet}-word]"):
            if box.parent.text in words and box.attrs.pop("checked", None) is None:
                box["checked"] = ""


def stored():
    return Question.objects.get().rubric.to_engine()


def terms(reference=0):
    return [(facet.w1, facet.w2) for facet in stored().references[reference].facets]


@pytest.fixture
def author(page, teacher):
    teacher.may_author = True
    teacher.save()
    return page


@pytest.fixture
def editor(author, assignment):
    return Editor(author)


def test_a_new_question_gets_an_id_and_proposed_facets(author, work):
    form = {"text": "Why do plants need light?", "reference": "Light provides energy.", "points": "1,5"}
    assert "Finding the key ideas" in author.post("/questions/new/", form, follow=True).text
    question = Question.objects.get()
    assert "not running" in author.get(f"/questions/{question.pk}/proposals/").text
    work()
    assert author.get(f"/questions/{question.pk}/proposals/")["HX-Refresh"] == "true"
    assert (stored().id, stored().points) == ("plants-light", 1.5)
    assert any("energy" in pair for pair in terms())
    assert authoring.key_for(form["text"], question.owner) == "plants-light-2"


def test_saving_without_a_change_makes_no_version(editor):
    editor.press("save")
    assert Question.objects.get().rubric.version == 1


@pytest.mark.parametrize(
    ("clicked", "expected"),
    [
        (["main", "job", "bones"], ("main job", "bones")),
        (["main", "job"], ("main", "job")),
        (["bones"], ("bones", "")),
    ],
)
def test_clicked_words_become_a_facet(editor, clicked, expected):
    editor.press("add-facet 0")
    editor.click("r0f2", *clicked)
    editor.press("save", r0f2__weight="2")
    assert terms() == [("muscles", "move"), ("move", "bones"), expected]
    assert stored().references[0].facets[2].weight == 2


def test_three_separate_phrases_are_explained_and_stay_on_the_page(editor):
    editor.click("r0f0", "main")
    editor.press("save", text="Reworded?")
    assert "at most two words or phrases" in editor.text
    editor.click("r0f0", "muscles")
    editor.press("save")
    assert (stored().text, terms()[0]) == ("Reworded?", ("main", "move"))


def test_the_reference_stands_once_as_a_box_or_as_words_to_click(editor):
    reference = MUSCLES["references"][0]["text"]
    assert (editor.text.count(reference), len(editor.form.select("textarea#r0-text"))) == (1, 1)
    editor.press("pick-words 0 1", r0f0__statement="Typed before.")
    assert (editor.text.count(reference), len(editor.form.select("textarea#r0-text"))) == (1, 0)
    editor.click("r0f1", "move", "job")
    editor.press("keep-words 0 1")
    assert not editor.form.select(".words")
    assert [word.text for word in editor.form.select(".idea-2 mark")] == ["job", "bones"]
    editor.press("save")
    assert terms() == [("muscles", "move"), ("job", "bones")]
    assert stored().references[0].facets[0].statement == "Typed before."


def test_a_key_idea_can_do_without_words_that_have_left_the_reference(editor):
    editor.press("pick-words 0 1", r0__text="Muscles move the skeleton.").press("save")
    assert terms() == [("muscles", "move"), ("", "")]


def test_a_word_that_leaves_the_reference_is_pointed_out(editor):
    editor.press("save", r0__text="Muscles move the skeleton.")
    assert "Key idea 2: “bones” is no longer in the text above" in editor.text
    assert Question.objects.get().rubric.version == 1
    editor.click("r0f1", "move", "skeleton")
    editor.press("save")
    assert terms() == [("muscles", "move"), ("move", "skeleton")]


def test_a_key_idea_that_quotes_its_reference_is_reworded_with_it(author, bank, hand_in, answer_of):
    old = "Muscles move the bones."
    facet = {"w1": "Muscles", "w2": "bones", "statement": old}
    bank(MUSCLES | {"references": [{"text": old, "facets": [facet]}]})
    Editor(author).press("save", r0__text="Muscles protect the bones.")
    assert stored().references[0].facets[0].statement == "Muscles protect the bones."
    hand_in({"a": "Muscles protect the bones."})
    assert answer_of("a").score == 2


def test_a_key_idea_in_other_words_is_pointed_out_when_its_reference_is_reworded(editor):
    editor.press("save", r0__text="Muscles never move bones.", r0f0__statement="Muscles are still.")
    assert [problem["id"] for problem in editor.form.select(".problem")] == ["r0f1-statement-problem"]
    assert "Does it fit the new wording?" in editor.text
    assert Question.objects.get().rubric.version == 1
    editor.press("save", r0f1__statement="Bones are not moved.")
    reference = stored().references[0]
    assert reference.text == "Muscles never move bones."
    assert [facet.statement for facet in reference.facets] == ["Muscles are still.", "Bones are not moved."]


@pytest.mark.parametrize(
    ("statement", "after", "expected"),
    [
        ("It melts at 0.5 C.", "It melts at 5 C. It floats.", "It melts at 5 C."),
        ("It melts at 0.5 C", "It melts at -0.5 C. It floats.", "It melts at -0.5 C."),
        ("It floats.", "It melts at 5 C. It floats.", "It floats."),
        ("It floats.", "It melts at 0.5 C.", None),
        ("Ice is light.", "It melts at 0.5 C. It sinks.", None),
        ("Ice is light.", "It floats. It melts at 0.5 C. It is cold.", "Ice is light."),
    ],
)
def test_a_statement_follows_its_own_sentence(statement, after, expected):
    assert reworded_references.follow(statement, "It melts at 0.5 C. It floats.", after) == expected


@pytest.mark.parametrize(
    ("button", "field", "value"),
    [
        ("add-facet 0", "r0f2-weight", "2"),
        ("add-facet 0", "r0f2-required", "on"),
        ("add-facet 0", "r0f2-reversible", "on"),
        ("add-facet 0", "r0f2-kind", "number"),
        ("add-facet 0", "r0f2-alternatives", "they pull"),
        ("add-facet 0", "r0f2-stands-for", "bones"),
        ("add-facet 0", "r0f1-stands-for", "bones"),
        ("add-reference", "r1-ignored", "size"),
        ("add-misconception", "m0-deduction", "1"),
    ],
)
def test_what_is_half_filled_in_stays_on_the_page(editor, button, field, value):
    editor.press(button).press("save", **{field: value})
    assert "Not saved." in editor.text
    assert value in editor.fields()[field]


def test_the_key_ideas_of_an_answer_without_text_stay_on_the_page(editor):
    editor.press("add-reference").press("add-facet 1").press("save", r1f0__statement="They pull.")
    assert "has key ideas but no text" in editor.text
    assert editor.fields()["r1f0-statement"] == ["They pull."]


def test_parts_that_were_added_and_left_empty_are_left_out(editor):
    editor.press("add-facet 0").press("add-reference").press("add-misconception").press("save")
    assert "Saved." in editor.text
    assert Question.objects.get().rubric.version == 1


def test_saving_or_applying_twice_is_harmless(author, editor, hand_in):
    saved = editor.fields() | {"text": "What are muscles for?", "action": "save"}
    for _ in range(2):
        assert "Not saved" not in author.post(f"{editor.address}edit/", saved, follow=True).text
    hand_in({"a": RIGHT})
    Editor(author).press("save", points="4")
    author.post(f"{editor.address}change/", {"action": "apply"})
    shown = author.post(f"{editor.address}change/", {"action": "apply"}, follow=True).text
    assert (shown.count("Saved."), shown.count("Not applied")) == (1, 0)
    assert Question.objects.get().rubric.version == 3


def test_references_and_facets_can_be_added_and_removed(editor, work):
    editor.press("remove-facet 0 0")
    editor.press("add-reference")
    editor.press("save", r1__text="Muscles pull the skeleton.")
    work()
    assert terms(0) == [("move", "bones")]
    assert any("skeleton" in pair for pair in terms(1))


def test_another_authors_save_is_not_overwritten_unasked(editor, bank):
    bank(MUSCLES | {"points": 9})
    editor.press("save", points="3")
    assert "saved this question after you opened it" in editor.text
    assert stored().points == 9
    editor.press("save")
    assert stored().points == 3


def test_the_bank_downloads_as_it_was_uploaded(author):
    import_bank(author, questions_file())
    assert read_questions(author.get("/questions/download/").content) == read_questions(questions_file())


def test_one_bad_question_keeps_the_whole_file_out(author):
    bad = json.loads(json.dumps(MUSCLES).replace('"w2": "bones"', '"w2": "teeth"')) | {"id": "other"}
    file = SimpleUploadedFile("bank.json", questions_file(MUSCLES, bad))
    text = author.post("/questions/upload/", {"file": file}, follow=True).text
    assert "bank.json: question 2 (“other”), reference 1, facet 2: “teeth” is not a word" in text
    assert not Question.objects.exists()


def test_only_an_unused_question_can_be_deleted(author, graded, bank):
    bank(MUSCLES | {"id": "unused"})
    for question in Question.objects.all():
        author.post(f"/questions/{question.pk}/delete/")
    assert stored().id == "muscles"


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_every_part_of_a_rubric_can_be_set_and_survives_the_next_edit(editor, author):
    editor.press("add-misconception")
    editor.choose("Scoring", "Any few")
    editor.press(
        "save",
        needed="2",
        contradiction_cost="0,5",
        rounding="0.25",
        r0f1__required="on",
        r0f1__accepted="frame",
        r0f1__stands__for="bones",
        m0__statement="Bones move muscles.",
        m0__feedback="It is the other way round.",
        m0__deduction="1",
    )
    question = stored()
    facet = question.references[0].facets[1]
    (misconception,) = question.misconceptions
    assert (question.scoring, question.needed, question.contradiction_cost, question.rounding) == (
        "any",
        2,
        0.5,
        0.25,
    )
    assert (facet.required, facet.accepted[0].text, facet.accepted[0].stands_for) == (True, "frame", "bones")
    assert (misconception.feedback, misconception.deduction) == ("It is the other way round.", 1)
    Editor(author).press("save")
    assert Question.objects.get().rubric.version == 2


def test_trying_an_answer_uses_the_unsaved_edit_and_stores_no_version(editor, author, work):
    waiting = author.post(f"{editor.address}try/", editor.fields() | {"points": "7", "trial": RIGHT})
    assert "hx-get" in waiting.text
    work()
    assert "7 out of 7" in text_of(author.get(f"{editor.address}try/"))
    assert stored().points == 2


def test_the_teacher_sees_whose_scores_would_move_before_a_change_is_applied(
    author, graded, decide, work, answer_of
):
    decide("doubtful", "save", score="1")
    editor = Editor(author).press("save", points="4")
    assert "Trying it: 0 of 3" in editor.text
    work()
    preview = author.get(f"{editor.address}change/")
    assert [(move.response.student.key, move.new_score) for move in preview.context["preview"].moves] == [
        ("right", 4)
    ]
    assert (stored().points, answer_of("right").score) == (2, 2)
    assert Editor(author).fields()["points"] == ["4"]
    Form(author, preview).press("apply", marks="keep")
    work()
    assert (stored().points, answer_of("right").score, answer_of("doubtful").score) == (4, 4, 1)


def test_a_file_that_would_move_scores_waits_for_the_authors_word_too(author, graded):
    assert "is not applied yet" in import_bank(author, questions_file(MUSCLES | {"points": 9})).text
    author.post(f"/questions/{Question.objects.get().pk}/change/", {"action": "discard"})
    assert stored().points == 2
    assert "is not applied yet" not in author.get("/questions/").text


def check_page(author, data):
    file = SimpleUploadedFile("bank", data)
    return Form(author, author.post("/questions/upload/", {"file": file}, follow=True))


def test_a_file_says_that_it_would_discard_a_waiting_edit(author, graded):
    Editor(author).press("save", points="4")
    form = check_page(author, questions_file(MUSCLES | {"points": 9}))
    assert "1 unapplied edit of yours discarded" in form.text
    assert Editor(author).fields()["points"] == ["4"]
    assert "1 unapplied edit of yours discarded" in form.press("import").text
    assert Editor(author).fields()["points"] == ["9"]


def test_a_file_does_not_discard_an_edit_made_since_it_was_checked(author, graded):
    form = check_page(author, questions_file(MUSCLES | {"points": 9}))
    Editor(author).press("save", points="4")
    assert "Check the list once more" in form.press("import").text
    assert Editor(author).fields()["points"] == ["4"]


def test_a_waiting_edit_stays_if_the_file_leaves_its_question_alone(author, graded):
    Editor(author).press("save", points="4")
    assert "unapplied edit" not in import_bank(author, questions_file()).text
    form = check_page(author, questions_file(MUSCLES | {"points": 9}))
    form.press("import", **{form.form.select_one("select")["name"]: LEAVE_OUT})
    assert Editor(author).fields()["points"] == ["4"]


def test_the_same_file_again_discards_nothing(author, graded):
    data = questions_file(MUSCLES | {"points": 9})
    import_bank(author, data)
    assert "unapplied edit" not in check_page(author, data).text


def tidy_a_year_later():
    BackgroundTask.objects.update(queued_at=timezone.now() - timedelta(days=365))
    housekeeping.tidy()


def test_a_change_that_is_not_applied_yet_never_expires(author, graded, work, answer_of):
    editor = Editor(author).press("save", points="4")
    author.post(f"{editor.address}try/", Editor(author).fields() | {"trial": RIGHT})
    work()
    tidy_a_year_later()
    assert list(BackgroundTask.objects.values_list("kind", "result")) == [("preview", {})]
    assert "is not applied yet" in author.get("/questions/").text

    author.get(f"{editor.address}change/")
    work()
    preview = Form(author, author.get(f"{editor.address}change/"))
    assert f"{RIGHT} 2 → 4" in preview.text
    preview.press("apply")
    work()
    assert answer_of("right").score == 4


def test_a_waiting_change_does_not_outlast_its_question(author, graded, work):
    Editor(author).press("save", points="4")
    work()
    graded.delete()
    Question.objects.get().delete()
    tidy_a_year_later()
    assert not BackgroundTask.objects.exists()


def test_questions_can_be_searched_copied_and_reused(author, assignment, course):
    original = Question.objects.get()
    author.post(f"/questions/{original.pk}/copy/")
    for words, keys in {
        "BONES job": ["muscles", "muscles-copy"],
        "copy": ["muscles-copy"],
        "teeth": [],
    }.items():
        assert [found.key for found in author.get("/questions/", {"q": words}).context["page"]] == keys
    for quiz in (assignment, course.assignments.create(title="Quiz 2")):
        author.post(f"/assignments/{quiz.pk}/questions/", {"question": original.pk})
    assert original.items.count() == 2


@pytest.mark.parametrize("form", BankFormat)
def test_a_download_in_any_format_comes_back_without_harm(author, assignment, form):
    before = stored()
    data = author.get("/questions/download/", {"format": form}).content
    import_bank(author, data)
    assert stored() == before

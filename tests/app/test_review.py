from decimal import Decimal

import pytest

from grader.engine.results import Caution
from grader.models import Decision, Response, Status, Suggestion
from tests.app.forms import Form, text_of
from tests.app.rule_based import MUSCLES
from tests.examples import DOUBTFUL, RIGHT, WRONG

pytestmark = pytest.mark.usefixtures("graded")

ODD = {"x": "Мышцы двигают кости.", "y": "肌肉带动骨骼", "z": "Οι μύες κινούν τα οστά."}


@pytest.fixture
def assignment(course, bank):
    bank(MUSCLES)
    return course.assignments.create(title="Quiz 1")


@pytest.fixture
def queue(page, graded):
    return lambda client=page: Form(
        client, client.get(f"/assignments/{graded.pk}/review/", follow=True), "form.review"
    )


def shown(form):
    return form.reply.context["response"]


def test_the_queue_holds_the_flagged_answers_and_says_why(queue, answer_of):
    form = queue()
    assert shown(form) == answer_of("doubtful")
    assert "1 left in this question" in form.text
    assert "does not seem to be in English" in form.text
    assert "Drawn at random" in form.press("accept").text
    assert answer_of("doubtful").status == Status.DECIDED
    assert "Nothing is left to review" in form.press("accept").press("accept").text


def test_the_card_ties_each_idea_to_both_texts_and_shows_every_vote(card):
    form = card("right")
    assert "bones" in [mark.text.strip() for mark in form.soup.select(".reference mark.idea-2")]
    assert "muscles" in "".join(mark.text for mark in form.soup.select("#answer mark.idea-1"))
    for check in ("Same words", "Related words", "Sentence structure"):
        assert f"{check}: found" in form.text
    assert "2 points for 2 of 2 key ideas" in form.text


@pytest.mark.usefixtures("neural")
def test_the_card_shows_what_the_language_model_suggested(bank, work, card, answer_of):
    bank(MUSCLES | {"mechanism": "calibrated"})
    work()
    suggestion = answer_of("right").suggestion
    form = card("right")
    assert suggestion.mechanism == "calibrated"
    assert Decimal(form.soup.select_one("#score").text) == suggestion.score
    assert form.fields()["label"] == [facet["label"] for facet in suggestion.facets]


def test_review_goes_question_by_question_most_marks_at_stake_first(queue, hand_in, bank):
    bank(MUSCLES | {"id": "second", "text": "And what do muscles do?", "points": 10})
    hand_in(ODD, "second")
    hand_in(ODD)
    for student, rank in {"y": 0.1, "doubtful": 0.2, "z": 0.3, "x": 0.4}.items():  # The most doubtful first.
        Response.objects.filter(student__key=student).update(rank=rank)
    form = queue()
    visited = []
    while form.form:
        answer = shown(form)
        who = answer.student.key if answer.status == Status.FLAGGED else "spot check"
        visited.append((answer.item.question.key, who))
        form.press("skip")
    assert visited == [
        ("second", "y"),
        ("second", "z"),
        ("second", "x"),
        ("muscles", "y"),
        ("muscles", "doubtful"),
        ("muscles", "z"),
        ("muscles", "x"),
        ("muscles", "spot check"),
        ("muscles", "spot check"),
    ]
    assert "You skipped 9 answers" in form.text
    assert not Decision.objects.exists()


def test_a_group_comes_before_a_more_doubtful_answer_with_fewer_marks_at_stake(queue, hand_in, answer_of):
    hand_in(dict.fromkeys("abc", ODD["x"]))
    Response.objects.update(rank=0.6)
    Response.objects.filter(text=DOUBTFUL).update(rank=0.1)
    form = queue()
    assert shown(form) == answer_of("a")
    assert shown(form.press("skip")) == answer_of("doubtful")


def test_two_teachers_are_given_different_answers(queue, hand_in, colleague, browser_of):
    hand_in(ODD)
    assert shown(queue()) != shown(queue(browser_of(colleague)))


def test_flipping_a_facet_moves_the_score_and_undo_steps_back(card, answer_of, page, graded):
    card("wrong").press("expressed 1").press("expressed 0").press("accept")
    scores = [answer_of("wrong").score]
    for _ in range(2):
        page.post(f"/assignments/{graded.pk}/undo/")
        scores.append(answer_of("wrong").score)
    assert scores == [2, 1, 0]
    assert answer_of("wrong").status == Status.SUGGESTED
    assert card("wrong").text.count("Undone") == 2


@pytest.mark.parametrize("button", ["save", "accept", "skip", "names", "expressed 0"])
def test_what_was_typed_is_kept_whichever_button_is_pressed(decide, answer_of, button):
    decide("wrong", button, score="1,25", reason="Said it aloud", comment="Good try")
    decide("wrong", "accept")
    decision = answer_of("wrong").decision
    assert (decision.score, decision.reason, decision.comment) == (
        Decimal("1.25"),
        "Said it aloud",
        "Good try",
    )
    assert Decision.objects.count() == 1


@pytest.mark.parametrize("typed", ["-1", "2.5", "two", "NaN", "1e9", "0.333"])
def test_an_impossible_score_is_explained_and_the_teachers_comment_stays_on_the_page(decide, typed):
    form = decide("wrong", "save", score=typed, comment="Good try")
    assert "Not saved. The score must be" in form.text
    assert form.fields()["comment"] == ["Good try"]
    assert not Decision.objects.exists()


def test_the_teachers_comments_are_offered_again(decide, card):
    decide("wrong", "accept", comment="Think of the skeleton.")
    assert card("doubtful").soup.select_one("[data-comment]")["data-comment"] == "Think of the skeleton."


def test_names_can_be_hidden(decide, page, graded):
    assert "doubtful" not in decide("doubtful", "names").soup.select_one("#who").text
    assert "doubtful" not in text_of(page.get(f"/assignments/{graded.pk}/answers/"))


@pytest.mark.parametrize("uses_mine", [True, False])
def test_a_stale_save_shows_both_marks_and_asks(card, answer_of, colleague, browser_of, page, uses_mine):
    mine = card("wrong")
    card("wrong", browser_of(colleague)).press("save", score="1", comment="Theirs")
    asked = mine.press("save", score="2", comment="Mine")
    assert all(
        text in asked.text for text in ("colleague marked", "Saved now: 1", "Yours, not saved: 2", "Theirs")
    )
    if uses_mine:
        Form(page, asked.reply, ".conflict form").press("save")
    decision = answer_of("wrong").decision
    assert (decision.score, decision.comment) == ((2, "Mine") if uses_mine else (1, "Theirs"))
    assert "colleague set 1 Version 1" in card("wrong").text


def test_undo_never_takes_back_a_colleagues_mark(card, answer_of, colleague, browser_of, page, graded):
    card("wrong").press("save", score="2")
    card("wrong", browser_of(colleague)).press("save", score="1")
    assert "cannot be undone" in page.post(f"/assignments/{graded.pk}/undo/", follow=True).text
    assert answer_of("wrong").score == 1


def test_a_regrade_never_replaces_the_teachers_decision_and_a_gone_idea_is_pointed_out(
    decide, card, answer_of, page, graded, work, bank
):
    decide("right", "unaddressed 0")
    bank(
        MUSCLES
        | {"references": [{"text": "Muscles move.", "facets": MUSCLES["references"][0]["facets"][:1]}]}
    )
    work()
    assert (answer_of("right").score, answer_of("right").status) == (1, Status.DECIDED)
    assert "Bones are moved. No longer a key idea." in card("right").text
    assert "1 mark by a teacher refers to key ideas that are gone" in text_of(
        page.get(f"/assignments/{graded.pk}/")
    )
    decide("right", "afresh")
    # The idea that was left alone keeps the teacher's label, though the grader finds it.
    assert (answer_of("right").score, answer_of("right").decision.labels_in_order) == (0, ["unaddressed"])


def test_a_misconception_costs_points_until_the_teacher_clears_it(bank, hand_in, card, answer_of):
    bank(MUSCLES | {"misconceptions": [{"statement": "Muscles are made of plastic.", "deduction": 0.5}]})
    hand_in({"a": f"{RIGHT} Muscles are made of plastic."})
    assert (answer_of("a").score, answer_of("right").score) == (1.5, 2)
    assert "0.5 off for “Muscles are made of plastic.”" in card("a").text
    card("a").press("misconception 0")
    assert answer_of("a").score == 2


@pytest.mark.parametrize(
    ("setting", "students"),
    [
        (Caution.LIGHT, {"doubtful"}),
        (Caution.STANDARD, {"doubtful", "a"}),
        (Caution.CAREFUL, {"doubtful", "a", "b"}),
        (Caution.EVERYTHING, {"doubtful", "a", "b", "right", "wrong"}),
    ],
)
def test_each_setting_of_caution_sends_as_many_as_it_says(page, graded, hand_in, setting, students):
    hand_in({"a": "They pull.", "b": "Muscles help you."})
    needed = {
        "a": Caution.STANDARD,
        "b": Caution.CAREFUL,
        "right": Caution.EVERYTHING,
        "wrong": Caution.EVERYTHING,
    }
    for student, caution in needed.items():
        Suggestion.objects.filter(response__student__key=student).update(caution=caution)
    overview = f"/assignments/{graded.pk}/"

    form = Form(page, page.get(overview))
    button = form.soup.select_one(f'button[name=caution][value="{setting.value}"]')
    assert button.select_one(".number").text == f"{len(students)} left"

    page.post(f"{overview}caution/", {"caution": setting.value})
    assert set(Response.objects.to_review().values_list("student__key", flat=True)) == students


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ({"show": "review"}, {DOUBTFUL}),
        ({"show": "blank"}, {""}),
        ({"q": "DIGEST they"}, {WRONG}),
        ({"q": "right", "question": "1", "show": "full"}, {RIGHT}),
        ({"question": "2"}, set()),
    ],
)
def test_all_answers_can_be_filtered_and_searched(page, graded, query, texts):
    assert {
        row["text"] for row in page.get(f"/assignments/{graded.pk}/answers/", query).context["page"]
    } == texts


def test_the_teachers_marks_keep_an_assignment_from_being_deleted(decide, page, graded):
    decide("right", "accept")
    assert "cannot be deleted" in page.post(f"/assignments/{graded.pk}/delete/", follow=True).text
    assert Decision.objects.count() == 1


def test_a_point_that_counts_though_no_check_found_it_says_so_and_shows_no_checks(card, answer_of):
    suggestion = answer_of("right").suggestion
    for vote in suggestion.facets[0]["votes"]:
        vote["label"] = "unaddressed"
    Suggestion.objects.filter(pk=suggestion.pk).update(facets=suggestion.facets)
    form = card("right")
    assert form.text.count("Not said outright") == 1
    assert form.text.count("Same words: found.") == 1
    assert "Same words: not found" not in form.text

"""Marking a whole question on one screen."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from grader.engine.results import Caution
from grader.models import BackgroundTask, Decision, Event, Response, SpotCheck, Suggestion
from grader.services.importing import answers
from grader.web.views import marking
from tests.app.forms import text_of
from tests.app.screen import Screen
from tests.app.test_learning import ALIKE, OTHERS, TAUGHT
from tests.examples import DOUBTFUL, HALF, MUSCLES, RIGHT, WRONG, answers_file

CLASS = {
    "right": RIGHT,
    "twin": RIGHT,
    "alike": "Muscles move all of your bones.",
    "half": HALF,
    "wrong": WRONG,
    "also-wrong": "They digest all your food.",
    "denial": "They do not digest food.",
    "doubtful": DOUBTFUL,
    "blank": "",
}


@pytest.fixture
def screen(page, hand_in):
    hand_in(CLASS)
    return Screen(page)


def given():
    """The teachers' scores in force, by student."""
    return dict(
        Response.objects.filter(decision__isnull=False).values_list("student__key", "decision__score")
    )


def comments():
    return dict(Response.objects.exclude(comment="").values_list("student__key", "comment"))


def test_every_answer_is_shown_once_by_mark_and_meaning_with_its_evidence(screen):
    groups = [screen.students_in(group) for group in screen.soup.select(".group")]
    assert sorted(student for group in groups for student in group) == sorted(CLASS)
    assert {"right", "twin", "alike"} in groups
    assert {"wrong", "also-wrong"} in groups
    assert screen.section_of("right") == "2 out of 2 3 answers"
    assert screen.section_of("wrong").startswith("0 out of 2")
    assert len(screen.group("right").select("li")) == 2  # The very same words are read once.
    assert "bones" in [mark.text for mark in screen.group("right").select("mark")]
    assert "The main job of muscles" in screen.soup.aside.text


def test_doubtful_answers_stand_out_and_come_first(screen):
    group = screen.group("doubtful")
    assert "doubtful" in group["class"]
    assert "To review" in group.text
    assert "doubtful" not in screen.group("wrong")["class"]
    states = [other["class"][1] for other in group.find_parent("section").select(".group")]
    assert states == sorted(states)


def test_confirming_a_group_marks_just_its_answers_and_one_undo_takes_them_back(screen):
    screen.press_on("right", "confirm")
    assert given() == {"right": 2, "twin": 2, "alike": 2}
    assert "Confirmed 2 for 3 answers." in screen.status
    assert "Marked" in screen.text_of("right")
    assert Event.objects.filter(text__startswith="Marked answers #").count() == 1
    screen.press("undo")
    assert given() == {}
    assert "Confirm 3" in screen.text_of("right")
    assert Decision.objects.exclude(undone_at=None).count() == 3
    assert "nothing of yours to undo" in screen.press("undo").status


def test_an_answer_whose_mark_is_changed_keeps_its_place_until_the_page_is_sorted(screen, page):
    screen.press("flip:2", "alike")
    assert given() == {"alike": 1}
    assert screen.students_in(screen.group("right")) == {"right", "twin"}
    assert screen.section_of("alike").startswith("2 out of 2")
    assert "Was 2." in screen.text_of("alike")
    assert Screen(page).section_of("alike").startswith("1 out of 2")


def test_a_flip_on_answers_that_differ_gives_them_all_the_key_idea(screen):
    screen.press("flip:2", "right", "wrong")
    assert given() == {"right": 2, "wrong": 1}
    screen.press("flip:2", "right", "wrong")
    assert given() == {"right": 1, "wrong": 0}


def test_a_moved_answer_gets_that_groups_labels(screen, answer_of):
    screen.press_on("half", "move", ticked=["wrong", "alike"])
    assert given() == {"wrong": 1, "alike": 1}
    assert answer_of("wrong").decision.labels == answer_of("half").suggestion.labels


@pytest.mark.parametrize(
    ("student", "verb", "score", "is_typed"),
    [("half", "raise", 2, False), ("half", "lower", 0, False), ("right", "lower", 1, True)],
)
def test_a_step_flips_a_key_idea_only_where_it_is_clear_which(
    screen, answer_of, student, verb, score, is_typed
):
    screen.press_on(student, verb)
    decision = answer_of(student).decision
    assert (decision.score, decision.is_override) == (score, is_typed)


def test_no_marks_leave_no_key_idea_expressed(screen, answer_of):
    screen.press("apply", "right", score="0").press_on("alike", "lower").press_on("alike", "lower")
    for student in ("right", "alike"):
        decision = answer_of(student).decision
        assert (decision.score, decision.is_override) == (0, False)
        assert decision.labels_in_order == ["unaddressed", "unaddressed"]


def test_a_typed_mark_and_a_comment_go_to_all_the_ticked_and_are_undone_together(screen, decide):
    decide("wrong", "skip", comment="See me.")
    screen.press("apply", "wrong", "half", score="1,5", comment="<b>Name</b> the bones.")
    assert given() == {"wrong": 1.5, "half": 1.5}
    assert comments() == {"wrong": "See me.\n<b>Name</b> the bones.", "half": "<b>Name</b> the bones."}
    assert "<b>Name</b> the bones." in screen.text_of("half")
    screen.press("undo")
    assert (given(), comments()) == ({}, {"wrong": "See me."})


def test_undo_goes_back_through_marks_and_comments_in_their_order(screen):
    screen.press_on("half", "confirm")
    screen.press("apply", "wrong", comment="Look again.")
    assert given() == {"half": 1}  # A comment gives no mark.
    screen.press_on("denial", "confirm")
    screen.press("undo")
    assert (given(), comments()) == ({"half": 1}, {"wrong": "Look again."})
    screen.press("undo")
    assert (given(), comments()) == ({"half": 1}, {})
    screen.press("undo")
    assert given() == {}


def test_undo_leaves_a_comment_that_was_edited_since_and_another_questions_mark(
    screen, decide, bank, hand_in, card
):
    screen.press("apply", "wrong", comment="Look again.")
    decide("wrong", "skip", comment="Look again. At page 4.")
    bank(MUSCLES | {"id": "other", "text": "What do muscles do?"})
    hand_in({"right": RIGHT}, "other")
    card("right", question="other").press("accept")
    screen.press("undo").press("undo")
    assert (given(), comments()) == ({"right": 2}, {"wrong": "Look again. At page 4."})


@pytest.mark.parametrize("score", ["3", "-1", "two", "1.234"])
def test_a_bad_mark_stores_nothing(screen, score):
    screen.press("apply", "wrong", "half", score=score, comment="Kept in its box.")
    assert "Not saved. The score must be" in screen.status
    assert not screen.soup.find(id="status").has_attr("data-went-well")
    assert (given(), comments()) == ({}, {})


def test_a_colleagues_unseen_mark_is_kept_and_shown_and_can_then_be_changed(
    screen, colleague, browser_of, card
):
    card("alike", browser_of(colleague)).press("save", score="0.5")
    screen.press_on("right", "confirm")
    assert given() == {"right": 2, "twin": 2, "alike": 0.5}
    assert "1 answer was marked meanwhile" in screen.status
    assert "Marked by colleague" in screen.text_of("alike")
    screen.press("apply", "alike", score="2")
    assert given()["alike"] == 2
    assert "A colleague has changed your mark" in text_of(browser_of(colleague).get("/"))
    assert "teacher gave 2" in card("alike").text
    assert "colleague set 0.5" in card("alike").text


def test_a_card_that_was_open_meanwhile_meets_the_screens_mark_as_a_conflict(
    screen, card, colleague, browser_of
):
    theirs = card("half", browser_of(colleague))
    screen.press_on("half", "raise")
    assert theirs.press("accept").soup.select(".conflict")
    assert given() == {"half": 2}


def test_confirming_stores_the_mark_that_was_shown_though_the_grader_has_changed_its_mind(screen, bank, work):
    bank(MUSCLES | {"references": [{"text": "They digest food."}]})
    work()
    screen.press_on("wrong", "confirm")
    assert given() == {"wrong": 0, "also-wrong": 0}
    assert "The question has been edited." in screen.status
    assert "By an earlier version" in screen.text_of("wrong")


def test_no_mark_is_stored_out_of_points_that_have_changed(screen, bank, work):
    bank(MUSCLES | {"points": 4})
    work()
    assert "now worth 4" in screen.press_on("right", "confirm").status
    assert given() == {}


def test_a_replaced_answer_gets_no_mark_and_its_successor_is_announced(screen, hand_in):
    hand_in({"alike": WRONG})
    screen.press_on("right", "confirm")
    assert given() == {"right": 2, "twin": 2}
    assert "1 answer was replaced" in screen.status
    assert "1 new answer has come in" in screen.status


def test_only_an_appeal_that_was_shown_is_answered(screen, page, answer_of):
    Response.objects.filter(student__key="wrong").update(appealed_at=timezone.now(), appeal="Please look.")
    screen.press_on("wrong", "confirm")
    assert answer_of("wrong").status == "flagged"
    assert "Please look." in screen.text_of("wrong")
    Screen(page).press_on("wrong", "confirm")
    assert answer_of("wrong").status == "decided"


def test_an_ungraded_answer_cannot_be_confirmed_as_zero_but_can_be_marked(page, assignment):
    answers.import_file(assignment, answers_file({"early": RIGHT}), "quiz.csv")
    screen = Screen(page)
    assert screen.section_of("early").startswith("No mark yet")
    assert "no mark to confirm" in screen.press("confirm", "early").status
    assert given() == {}
    screen.press_on("early", "raise")
    assert given() == {"early": 1}


def test_an_excused_answer_is_shown_apart_and_keeps_its_excuse(screen, page, decide, answer_of):
    decide("wrong", "excuse")
    screen.press_on("wrong", "confirm")
    again = Screen(page)
    assert again.section_of("wrong").startswith("Excused")
    again.press("apply", "wrong", score="1")
    assert answer_of("wrong").status == "excused"


def test_a_drawn_spot_check_stands_out(screen, page, answer_of):
    SpotCheck.objects.create(response=answer_of("wrong"), is_random=True, confidence=0.9)
    assert "Spot check" in Screen(page).text_of("wrong")


def test_names_can_be_hidden(screen, page):
    assert "also-wrong" in screen.text_of("wrong")
    screen.press("names")
    assert "also-wrong" not in str(Screen(page).soup)


def test_it_works_without_scripts_and_a_form_sent_twice_counts_once(screen, page):
    fields = screen.fields("raise", ["wrong"])
    assert "Gave 1 to 1 answer." in text_of(page.post(screen.address, fields, follow=True))
    assert "sent twice" in text_of(page.post(screen.address, fields, follow=True))
    assert Decision.objects.count() == 1


def test_an_answer_to_another_question_cannot_be_marked_from_here(screen, page, bank, hand_in, answer_of):
    bank(MUSCLES | {"id": "other", "text": "What do muscles do?"})
    hand_in({"right": RIGHT}, "other")
    other = Screen(page, answer_of("right", "other").item)
    page.post(screen.address, other.fields("confirm", ["right"]))
    assert given() == {}


@pytest.mark.parametrize(
    "spoiled",
    [
        {"action": "burn"},
        {"action": "move:0"},
        {"shown": "1"},
        {"ticked": "0"},
        {"added": "[1]"},
        {"points": ""},
    ],
)
def test_a_form_that_the_screen_never_sent_is_refused(screen, page, spoiled):
    assert page.post(screen.address, screen.fields("confirm", ["right"]) | spoiled).status_code == 400


def test_answers_from_before_grouping_are_grouped_when_the_screen_is_opened(screen, page, work):
    Response.objects.update(meaning_group=None)
    BackgroundTask.objects.all().delete()
    early = Screen(page)
    assert "still working" in early.soup.text
    assert page.get(f"{screen.address}?waiting").status_code == 204
    assert early.students_in(early.group("right")) == {"right", "twin"}
    work()
    assert "has finished" in text_of(page.get(f"{screen.address}?waiting"))
    assert Screen(page).students_in(Screen(page).group("right")) == {"right", "twin", "alike"}


def test_too_many_answers_lead_to_the_queue(screen, page, monkeypatch):
    monkeypatch.setattr(marking, "MOST_ANSWERS", 5)
    assert "holds up to 5 answers" in text_of(page.get(screen.address))


def test_a_teacher_sees_that_a_colleague_changed_the_mark(screen, page, browser_of, colleague):
    screen.press_on("half", "raise")
    theirs = Screen(browser_of(colleague)).press("apply", "half", score="0")
    assert "You gave" not in theirs.text_of("half")
    assert "Marked by colleague. You gave 2 before." in screen.press_on("right", "confirm").text_of("half")


def test_an_answer_that_learning_moves_or_doubts_says_so(learnable, hand_in, page, work):
    taught = {f"s{number}": text for number, text in enumerate(TAUGHT)}
    hand_in(taught | {"alike": ALIKE} | {f"other{number}": text for number, text in enumerate(OTHERS)})
    Screen(page).press("apply", *taught, score="2")
    work()
    assert "Marks on similar answers moved it from 1." in Screen(page).text_of("alike")
    Suggestion.objects.filter(base=None).update(score=2, caution=Caution.EVERYTHING)
    Suggestion.objects.exclude(base=None).update(caution=Caution.LIGHT, doubts=["First.", "Second."])
    assert "Marks on other answers put it in doubt. First. −" in Screen(page).text_of("alike")


def test_the_queries_do_not_grow_with_the_class(screen, page, hand_in, bank, work):
    def queries(student):
        with CaptureQueriesContext(connection) as opening:
            page.get(screen.address)
        opened = Screen(page)
        with CaptureQueriesContext(connection) as acting:
            opened.press_on(student, "raise")
        return len(opening), len(acting)

    def mark_by_an_earlier_version(students, step):
        Screen(page).press("confirm", *students)
        bank(MUSCLES | {"rounding": step})
        work()

    mark_by_an_earlier_version(["right", "wrong"], 0.5)
    few = queries("denial")
    more = {f"s{number}": f"{RIGHT} {number} of them." for number in range(30)}
    hand_in(more)
    mark_by_an_earlier_version(list(more)[:20], 0.25)
    assert queries("doubtful") == few

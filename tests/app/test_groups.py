import pytest

from grader.engine.results import Caution
from grader.models import Response, SpotCheck, Status, Suggestion
from grader.services.review import spot_check
from tests.app.forms import Form
from tests.examples import RIGHT, WRONG


@pytest.fixture(autouse=True)
def _alike(hand_in):
    hand_in(
        {
            "a": RIGHT,
            "b": "muscles move bones",
            "c": "The musles move the bones!",
            "d": "The bones move the muscles.",
        }
    )


@pytest.fixture
def decided():
    """The score of each answer that a teacher has marked."""
    return lambda: dict(
        Response.objects.in_status(Status.DECIDED).values_list("student__key", "decision__score")
    )


def test_one_mark_goes_to_every_member_shown_and_one_undo_takes_it_back(card, decided, page, assignment):
    form = card("a")
    assert len(form.soup.select("#group li")) == 2
    form.press("unaddressed 0").press("unaddressed 1")
    assert decided() == dict.fromkeys("abc", 0)
    page.post(f"/assignments/{assignment.pk}/undo/")
    assert decided() == dict.fromkeys("abc", 1)


def test_a_removed_member_loses_the_groups_mark_and_stays_out(card, decided, answer_of):
    card("a").press("unaddressed 0").press(f"apart {answer_of('b').pk}").press("unaddressed 1")
    assert decided() == {"a": 0, "c": 0}


def test_an_answer_can_be_marked_alone(card, decided, answer_of):
    card("a").press("unaddressed 0").press(f"apart {answer_of('a').pk}").press("unaddressed 1")
    assert decided() == {"a": 0, "b": 1, "c": 1}


def test_an_answer_that_arrived_after_the_card_was_shown_gets_no_mark(card, hand_in, answer_of):
    form = card("a")
    hand_in({"late": RIGHT})
    form.press("unaddressed 0")
    assert answer_of("late").decision is None


def test_a_member_that_a_colleague_marked_meanwhile_keeps_that_mark(
    card, decided, answer_of, colleague, browser_of
):
    form = card("a")
    card("b", browser_of(colleague)).press(f"apart {answer_of('b').pk}").press("save", score="1.5")
    assert "1 answer of that group had changed" in form.press("unaddressed 0").text
    assert decided() == {"a": 1, "b": 1.5, "c": 1}


def test_excusing_concerns_one_student_only(card, answer_of):
    card("a").press("excuse")
    assert [answer_of(key).status == Status.EXCUSED for key in "abc"] == [True, False, False]


@pytest.fixture
def comments(card):
    return lambda: [card(key).fields()["comment"][0] for key in "abc"]


def test_removing_the_answer_that_the_mark_was_given_on_takes_it_back(card, decided, answer_of):
    card("a").press("unaddressed 0").press("unaddressed 1")
    form = card("b").press(f"apart {answer_of('a').pk}")
    assert decided() == {"b": 0, "c": 0}
    assert answer_of("a").status == Status.FLAGGED
    form.press("undo")
    assert decided() == {"b": 1, "c": 1}


def test_a_comment_and_remove_give_no_mark_and_the_removed_answer_no_comment(
    card, decided, comments, answer_of
):
    card("a").press(f"apart {answer_of('b').pk}", comment="Well put.")
    assert decided() == {}
    assert comments() == ["Well put.", "", "Well put."]


def test_the_groups_comment_leaves_a_removed_answer_with_the_groups_mark(card, comments, answer_of):
    card("a").press("unaddressed 0", comment="Which ones?").press(f"apart {answer_of('b').pk}")
    assert comments() == ["Which ones?", "", "Which ones?"]


def test_a_score_typed_before_marking_alone_goes_to_that_answer_only(card, decided, answer_of):
    card("a").press(f"apart {answer_of('a').pk}", score="1.5")
    assert decided() == {"a": 1.5}


def test_remove_does_not_take_back_a_mark_that_the_teacher_has_not_seen(
    card, decided, answer_of, colleague, browser_of
):
    form = card("a")
    card("c", browser_of(colleague)).press("save", score="1")
    assert "Not saved." in form.press(f"apart {answer_of('b').pk}").text
    assert decided() == dict.fromkeys("abc", 1)


def test_use_mine_marks_the_whole_group_and_the_colleague_is_told(card, decided, page, colleague, browser_of):
    form = card("a")
    theirs = browser_of(colleague)
    card("b", theirs).press("save", score="0")
    Form(page, form.press("accept").reply, ".conflict form").press("save")
    assert decided() == dict.fromkeys("abc", 2)
    assert "changed your mark on 3 answers" in card("d", theirs).text


def test_one_key_press_on_a_group_is_one_check(card, assignment, answer_of):
    for key in "abc":
        SpotCheck.objects.create(response=answer_of(key), is_random=True, confidence=0.9)
    card("a").press("accept")
    assert spot_check.SpotChecks(assignment).estimate.checked == 1


def test_a_spot_check_draws_one_answer_of_a_group(assignment):
    Suggestion.objects.update(caution=Caution.EVERYTHING)  # So that none is flagged.
    spot_check.draw_more(assignment)
    spot_check.draw_more(assignment)
    assert SpotCheck.objects.filter(response__student__key__in=list("abc")).count() == 1


def test_a_conflict_says_which_answers_of_the_group_would_not_get_the_mark(
    hand_in, card, answer_of, colleague, browser_of
):
    hand_in({"a": WRONG, "b": WRONG, "c": WRONG})
    mine = card("a")
    card("a", browser_of(colleague)).press(f"apart {answer_of('a').pk}", score="1")
    mine.press("accept", score="2")
    assert "2 answers that you saw with it are no longer in its group" in mine.text
    assert mine.soup.select_one(".conflict p a")["href"] == f"/responses/{answer_of('b').pk}/"

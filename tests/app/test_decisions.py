"""A teacher's mark is stored only when it is given, on the state that was shown."""

import csv
import io
from decimal import Decimal
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from grader import migrations
from grader.engine.results import Caution
from grader.models import Decision, Response, Status
from grader.services import assignments, links, people, versions
from grader.services.importing import answers
from grader.web import feedback
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, answers_file

pytestmark = pytest.mark.usefixtures("graded")

POSTURE = {"text": "They keep posture.", "facets": [{"w1": "keep", "w2": "posture"}]}
TWO_RIGHT_ANSWERS = MUSCLES | {"references": [*MUSCLES["references"], POSTURE]}


@pytest.fixture
def theirs(colleague, browser_of):
    return browser_of(colleague)


@pytest.fixture
def exported(page, graded):
    def row_of(student):
        reply = page.get(f"/assignments/{graded.pk}/export/answers/")
        rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
        return next(row for row in rows if row["student"] == student)

    return row_of


@pytest.fixture
def api(client, teacher, answer_of):
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}

    def post(student, **body):
        address = f"/api/v1/responses/{answer_of(student).pk}/decisions"
        return client.post(address, body, content_type="application/json", headers=headers)

    return post


@pytest.mark.parametrize("button", ["skip", "names", "save", "undo"])
def test_a_comment_is_kept_without_becoming_a_mark(decide, card, answer_of, button):
    decide("doubtful", button, comment="In English, please.", reason="Ask Ann")
    assert not Decision.objects.exists()
    assert answer_of("doubtful").status == Status.FLAGGED
    fields = card("doubtful").fields()
    assert (fields["comment"], fields["reason"]) == (["In English, please."], ["Ask Ann"])


def test_a_comment_on_the_graders_mark_reaches_the_student_and_the_export(
    decide, exported, page, graded, answer_of
):
    decide("right", "save", comment="Well put.")
    assert (exported("right")["decided by"], exported("right")["comment"]) == ("the grader", "Well put.")
    sheet = page.get(f"/assignments/{graded.pk}/students/{answer_of('right').student_id}/")
    assert "Teacher's comment: Well put." in text_of(sheet)


def test_undo_takes_back_the_mark_and_leaves_the_comment(decide, card, answer_of, page, graded):
    decide("doubtful", "accept", comment="In English, please.")
    page.post(f"/assignments/{graded.pk}/undo/")
    assert answer_of("doubtful").status == Status.FLAGGED
    assert card("doubtful").fields()["comment"] == ["In English, please."]


def test_excusing_twice_leaves_the_answer_unmarked(card, answer_of):
    card("doubtful").press("excuse").press("excuse")
    assert (answer_of("doubtful").status, answer_of("doubtful").decision) == (Status.FLAGGED, None)


def test_excusing_twice_brings_back_a_colleagues_mark(card, answer_of, theirs):
    card("wrong", theirs).press("save", score="1")
    given = answer_of("wrong").decision
    card("wrong").press("excuse").press("excuse")
    assert answer_of("wrong").decision == given


@pytest.mark.parametrize(("points", "scale_marks", "carried"), [(10, False, 1), (3, True, 1.5)])
def test_counting_again_after_a_change_of_points_brings_back_the_carried_mark(
    graded, card, answer_of, teacher, points, scale_marks, carried
):
    card("wrong").press("expressed 0").press("excuse")
    item = graded.items.get()
    versions.move_item(
        item, versions.with_points(item.rubric, Decimal(points), teacher), teacher, scale_marks
    )
    card("wrong").press("excuse")
    assert answer_of("wrong").score == carried


def test_a_comment_on_an_unmarked_answer_is_shown_beside_the_answer_that_replaces_it(decide, card, hand_in):
    decide("wrong", "save", comment="Think of the skeleton.")
    hand_in({"wrong": RIGHT})
    form = card("wrong")
    assert "wrote “Think of the skeleton.” on: “They digest food.”" in form.text
    assert form.fields()["comment"] == [""]


def test_a_comment_alone_gives_no_mark_through_the_api(api):
    result = api("doubtful", comment="In English, please.").json()
    assert (result["status"], result["decision"]) == (Status.FLAGGED, None)
    assert result["comment"] == "In English, please."


def test_the_api_accepts_only_the_score_that_it_has_seen(api):
    assert api("wrong", seen_score=2).status_code == 409
    assert not Decision.objects.exists()
    assert api("wrong", seen_score=0, comment="No.").json()["status"] == Status.DECIDED


def test_a_score_typed_for_an_excused_answer_counts_with_it(card, answer_of):
    card("wrong").press("excuse", score="1.5").press("excuse")
    assert (answer_of("wrong").status, answer_of("wrong").score) == (Status.DECIDED, 1.5)


@pytest.mark.parametrize(("button", "score"), [("accept", "2"), ("accept", ""), ("expressed 0", "")])
def test_a_card_that_was_drawn_out_of_other_points_is_refused(card, bank, answer_of, button, score):
    form = card("wrong")
    bank(MUSCLES | {"points": 10})
    form.press(button, score=score, comment="Good try")
    assert answer_of("wrong").decision is None
    assert "out of 2, and the question is now worth 10" in form.text
    assert (form.fields()["score"], form.fields()["comment"]) == ([""], ["Good try"])
    form.press("accept", score="7")
    assert answer_of("wrong").score == 7


def test_a_card_shows_the_new_points_before_the_grader_has_caught_up(card, bank, answer_of):
    bank(MUSCLES | {"points": 10})
    form = card("right")
    assert "10 out of 10" in form.text
    form.press("accept")
    assert answer_of("right").score == 10


def test_a_score_that_was_stored_out_of_other_points_is_offered_in_proportion(decide, card, bank, answer_of):
    decide("wrong", "save", score="1.5")
    out_of_two = answer_of("wrong").decision
    bank(MUSCLES | {"points": 10})
    Response.objects.filter(pk=out_of_two.response_id).update(decision=out_of_two)
    form = card("wrong")
    assert "7.5 out of 10" in form.text
    form.press("accept")
    assert (answer_of("wrong").status, answer_of("wrong").score) == (Status.DECIDED, 7.5)


def test_the_api_refuses_a_score_out_of_other_points(api, bank):
    bank(MUSCLES | {"points": 10})
    assert api("wrong", score=2, seen_points=2).status_code == 409
    assert api("wrong", score=2, seen_points=10).json()["score"] == 2


@pytest.mark.parametrize("was_marked", [True, False])
def test_a_second_look_that_arrives_while_the_card_is_open_is_shown(card, decide, answer_of, was_marked):
    if was_marked:
        decide("wrong", "accept")
    form = card("wrong")
    links.ask_for_second_look(answer_of("wrong"), "I meant the stomach.")
    form.press("accept")
    assert answer_of("wrong").awaits_second_look
    assert "I meant the stomach." in form.text
    form.press("accept")
    assert answer_of("wrong").status == Status.DECIDED


def test_the_api_closes_only_a_second_look_that_it_has_seen(api, answer_of):
    links.ask_for_second_look(answer_of("wrong"), "I meant the stomach.")
    result = api("wrong", score=1).json()
    assert (result["score"], result["status"], result["second_look"]) == (
        1,
        "flagged",
        "I meant the stomach.",
    )
    result = api("wrong", seen_decision=result["decision"]["id"], seen_second_look=True).json()
    assert (result["score"], result["status"], result["second_look"]) == (1, "decided", None)


@pytest.mark.parametrize("button", ["skip", "accept"])
def test_skipping_what_a_colleague_has_commented_on_is_no_conflict(card, theirs, answer_of, button):
    form = card("doubtful")
    card("doubtful", theirs).press(button, comment="Theirs")
    assert not form.press("skip").soup.select("#card [role=alert]")
    assert card("doubtful").fields()["comment"] == ["Theirs"]


def test_going_on_from_a_marked_answer_is_no_mark(card, decide, theirs, answer_of):
    decide("wrong", "save", score="2")
    form = card("wrong")
    card("wrong", theirs).press("save", score="1")
    assert not form.press("accept").soup.select(".conflict")
    assert answer_of("wrong").score == 1


def test_two_comments_at_once_are_both_shown(card, theirs):
    form = card("doubtful")
    card("doubtful", theirs).press("skip", comment="Theirs")
    form.press("skip", comment="Hers")
    assert "Theirs" in form.soup.select_one("#card [role=alert]").text
    assert form.fields()["comment"] == ["Hers"]
    form.press("skip")
    assert card("doubtful").fields()["comment"] == ["Hers"]


def test_a_colleagues_mark_can_be_kept_with_ones_own_comment(card, theirs, page, exported):
    form = card("wrong")
    card("wrong", theirs).press("save", score="1")
    Form(page, form.press("save", score="2", comment="Hers").reply, ".conflict form").press("comment")
    assert [exported("wrong")[name] for name in ("score", "decided by", "comment")] == [
        "1",
        "colleague",
        "Hers",
    ]


@pytest.mark.parametrize("button", ["save", "accept", "skip"])
def test_mending_a_colleagues_comment_leaves_the_mark_theirs(card, decide, theirs, exported, button):
    card("wrong", theirs).press("save", score="1", comment="Good tyr")
    decide("wrong", button, comment="Good try")
    assert (exported("wrong")["decided by"], exported("wrong")["comment"]) == ("colleague", "Good try")


def test_a_comment_on_an_answer_that_was_replaced_stays_on_the_page(card, hand_in):
    form = card("wrong")
    hand_in({"wrong": RIGHT})
    assert form.press("accept", comment="Good try").fields()["comment"] == ["Good try"]
    assert not Decision.objects.exists()


def test_a_teacher_is_told_until_looking_that_their_mark_was_replaced(card, decide, theirs, page, graded):
    export = f"/assignments/{graded.pk}/export/"
    decide("wrong", "save", score="2")
    card("wrong", theirs).press("save", score="0.5")
    assert not Form(theirs, theirs.get(export)).soup.select("#replaced")
    link = Form(page, page.get(export)).soup.select_one("#replaced a")
    assert "You gave 2. colleague changed it." in text_of(page.get(link["href"]))
    assert not Form(page, page.get(export)).soup.select("#replaced")


def test_nobody_is_told_of_a_replacement_that_was_undone(card, decide, theirs, page, graded):
    decide("wrong", "save", score="2")
    card("wrong", theirs).press("save", score="0.5").press("undo")
    assert not Form(page, page.get("/")).soup.select("#replaced")


def test_a_card_can_be_marked_by_the_other_right_answer(bank, work, card, answer_of):
    bank(TWO_RIGHT_ANSWERS)
    work()
    form = card("right")
    form.press(form.soup.select_one("#other-answers button")["value"])
    assert "They keep posture." in form.soup.select_one(".reference").text
    form.press("names")
    assert not Decision.objects.exists()
    form.press("expressed 0")
    decision = answer_of("right").decision
    assert (decision.reference.text, decision.score) == ("They keep posture.", Decimal(2))
    form.press(form.soup.select_one("#other-answers button")["value"]).press("accept")
    assert answer_of("right").decision.labels_in_order == ["expressed", "expressed"]


def test_excusing_twice_does_not_store_a_start_by_the_other_right_answer(bank, work, card, answer_of):
    bank(TWO_RIGHT_ANSWERS)
    work()
    form = card("right")
    form.press(form.soup.select_one("#other-answers button")["value"]).press("excuse").press("excuse")
    assert (answer_of("right").decision, answer_of("right").score) == (None, 2)


def test_a_spot_check_after_release_leaves_the_marks_final(page, graded, teacher, decide, answer_of):
    decide("doubtful", "accept")
    assignments.set_released(graded, True, teacher)
    graded.refresh_from_db()
    review = page.post(f"/assignments/{graded.pk}/spot-check/", follow=True)
    assert "Drawn at random" in review.text
    assert not any(sheet.is_pending for sheet in feedback.sheets(graded))
    assert "will show as still being marked" not in page.get(f"/assignments/{graded.pk}/share/").text
    Form(page, review, "form.review").press("accept").press("accept")
    assert "2 of 2" in text_of(page.get(f"/assignments/{graded.pk}/"))


def test_released_marks_are_not_graded_again(page, graded, teacher, answer_of, work):
    assignments.set_released(graded, True, teacher)
    shown = answer_of("right").suggestion_id
    assert "Take them back before" in page.post(f"/assignments/{graded.pk}/regrade/", follow=True).text
    work()
    assert answer_of("right").suggestion_id == shown


def test_more_caution_after_release_leaves_the_marks_final(graded, teacher, decide):
    decide("doubtful", "accept")
    assignments.set_released(graded, True, teacher)
    assignments.set_caution(graded, Caution.EVERYTHING)
    graded.refresh_from_db()
    assert Response.objects.to_review().exists()
    assert not any(sheet.is_pending for sheet in feedback.sheets(graded))

    assignments.set_released(graded, False, teacher)
    assignments.set_released(graded, True, teacher)
    graded.refresh_from_db()
    assert any(sheet.is_pending for sheet in feedback.sheets(graded))


def test_comments_and_answered_second_looks_survive_the_upgrade(decide, answer_of):
    decide("wrong", "accept", comment="Good try", reason="Said it aloud")
    links.ask_for_second_look(answer_of("wrong"), "Not answered yet.")
    links.ask_for_second_look(answer_of("right"), "Answered.")
    decide("right", "accept")
    Response.objects.update(comment="", reason="")
    Decision.objects.update(second_look=None)
    (path,) = Path(migrations.__file__).parent.glob("*_fill_notes.py")
    import_module(f"grader.migrations.{path.stem}").fill(apps, connection.schema_editor())
    wrong = answer_of("wrong")
    assert (wrong.comment, wrong.reason, wrong.status) == ("Good try", "Said it aloud", Status.FLAGGED)
    assert answer_of("right").status == Status.DECIDED


def test_a_card_that_showed_no_score_cannot_be_accepted_once_there_is_one(assignment, card, work):
    answers.import_file(assignment, answers_file({"late": RIGHT}), "late.csv")
    form = card("late")
    work()
    assert "The card showed no score" in form.press("accept").text
    assert not Decision.objects.exists()

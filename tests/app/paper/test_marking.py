import pytest
from django.test import Client

from grader.engine.results import Caution
from grader.errors import InputError
from grader.models import Download, Picture, Response, ScannedPage
from grader.resources.handwriting_model import HandwritingModel
from grader.services import assignments, links, merging, privacy
from grader.services.paper import transcripts
from grader.services.reports import exports, gradebook
from grader.services.work import transcribing
from tests.app.forms import text_of
from tests.app.paper.steps import ANN, BO, SPARE, student
from tests.examples import RIGHT, WRONG


@pytest.fixture
def written(desk):
    desk.add(desk.sheet(ANN, "One"), desk.sheet(BO, "Two"))
    return desk


def test_a_picture_is_marked_alone_and_with_no_model(written, card, decide, answer_of, hand_in, page):
    assert Download.objects.get().name == "handwriting"
    hand_in({"ann": "", "cy": ""})
    assignments.regrade(written.assignment, None)
    written.work()
    assert "Left blank" not in card("ann").text
    assert "showed no score" in decide("ann", "accept").text
    decide("ann", "save", score="1")
    written.work()
    rows = gradebook.build(written.assignment).rows
    assert [(row.total, row.has_ungraded) for row in rows] == [(1, False), (None, True), (0, False)]
    assert exports.Policy(missing_is_zero=True).total(rows[1]) is None
    screen = page.get(f"/items/{answer_of('bo').item_id}/marking/").content.decode()
    assert f"/responses/{answer_of('bo').pk}/picture/" in screen
    for tab in ("", "insight/", "answers/", "export/", "gradebook/", "share/", "feedback/", "paper/"):
        assert page.get(f"/assignments/{written.assignment.pk}/{tab}").status_code == 200


def test_every_mark_on_a_transcript_comes_to_the_teacher(written, decide, answer_of, hand_in, monkeypatch):
    monkeypatch.setattr(HandwritingModel, "installed", lambda _: True)
    monkeypatch.setattr(transcribing, "_read", lambda _: RIGHT)
    assignments.set_caution(written.assignment, Caution.LIGHT)
    transcripts.set_transcribing(written.assignment, False)
    written.work()
    assert answer_of("ann").text == ""
    transcripts.set_transcribing(written.assignment, True)
    hand_in({"cy": RIGHT})
    full = answer_of("cy").score

    decide("ann", "save", score="0")  # The picture says something else than its transcript.
    written.work()
    assert (answer_of("cy").status, answer_of("cy").score) == ("suggested", full)
    decide("cy", "accept")
    written.work()
    assert (answer_of("bo").status, answer_of("bo").score) == ("flagged", full)
    assert exports.Policy().total(gradebook.build(written.assignment).rows[1]) is None


def test_a_transcript_and_a_mark_never_disturb_each_other(written, card, decide, answer_of):
    opened = card("ann")
    transcripts.store_draft(answer_of("ann"), WRONG)
    written.work()
    opened.press("save", score="1")
    decide("ann", "transcript", transcript=RIGHT)
    decide("bo", "save", score="1")
    transcripts.store_draft(answer_of("bo"), WRONG)
    written.work()
    assert [(each.score, each.text) for each in map(answer_of, ("ann", "bo"))] == [(1, RIGHT), (1, "")]


def test_a_student_sees_only_their_own_picture_and_no_draft(written, decide, answer_of, teacher):
    links.give_links(written.assignment.course, teacher)
    transcripts.store_draft(answer_of("ann"), "Invented words")
    written.work()
    own = f"/s/{student('ann').link_token}/{written.assignment.pk}/"
    assert "Invented" not in text_of(Client().get(own))
    assert Client().get(f"{own}{answer_of('ann').pk}/picture/").status_code == 404
    assignments.set_released(written.assignment, True, teacher)
    assert "Still being marked" in text_of(Client().get(own))
    decide("ann", "accept")
    assert "Invented" not in text_of(Client().get(own))
    decide("ann", "transcript", transcript="Real words")
    assert "Real words" in text_of(Client().get(own))
    for part in ("picture", "page"):
        reply = Client().get(f"{own}{answer_of('ann').pk}/{part}/")
        assert (reply["Content-Type"], reply["Cache-Control"]) == ("image/jpeg", "no-store")
        assert Client().get(f"{own}{answer_of('bo').pk}/{part}/").status_code == 404


def test_pictures_follow_their_student_through_merging_export_and_erasure(written, teacher, admin, decide):
    written.scan(written.sheet(SPARE, "Perhaps by Ann"))
    decide("ann", "save", score="1")
    with pytest.raises(InputError, match="Under Paper"):
        merging.merge(student("ann"), student("bo"), {}, {}, teacher)
    merging.merge(student("cy"), student("ann"), {}, {}, teacher)
    exported = privacy.export(student("cy"), admin)
    assert exported["answers"][0]["picture"].startswith("data:image/jpeg;base64,/9j/")
    assert len(exported["scanned_pages"]) == 1

    privacy.erase(student("cy"), admin)
    assert ScannedPage.objects.get().student == Response.objects.get().student == student("bo")
    assignments.delete(written.assignment, teacher)
    assert not Picture.objects.exists()

"""Changing the scheme from an answer, and the words that are offered for it."""

import pytest
from django.urls import reverse

from grader.models import Item, Question, Student, User
from grader.services import edits
from grader.services.amending import offers
from grader.services.amending.shared_phrases import Answer, shared_phrases
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, WRONG

ALIKE = {
    "ann": "They tug on the scaffolding.",
    "bo": "Tugging on the scaffolding",
    "cy": "I think they tug on the scaffolding all day",
    "di": "Each can tug on the scaffolding",
}


@pytest.fixture
def item(assignment, hand_in, teacher):
    teacher.may_author = True
    teacher.save()
    hand_in(ALIKE | {"ed": "They do not tug on the scaffolding.", "flo": RIGHT, "gus": WRONG})
    return assignment.items.get()


@pytest.fixture
def choose(item, page, answer_of, work):
    """Sends the menu of a selection on the card, and returns its page once that is complete."""

    def send(label, words="tug on the scaffolding", student="ann", client=page, back="?back=card"):
        menu = Form(client, client.get(f"/responses/{answer_of(student).pk}/amend/menu/{back}"), "form")
        button = next(tag for tag in menu.form("button") if label in f"{tag.get('aria-label')} {tag.text}")
        reply = client.post(menu.form["action"], {"words": words, "choice": button["value"]})
        work()
        return Form(client, client.get(reply.url) if reply.status_code == 302 else reply)

    return send


def points_of(item):
    return Item.objects.get(pk=item.pk).rubric.to_engine().references[0].facets


def test_the_teacher_sees_who_moves_applies_it_and_is_back_on_the_card(item, choose, decide, answer_of, work):
    decide("di", "accept")
    form = choose("Accept for 2")
    assert "3 scores of 6 would move" in form.text
    assert "This answer would go from 0 to 1." in form.text
    assert "1 answer with these words has a teacher's mark" in form.text
    assert answer_of("ann").score == 0

    assert "1 answer to go" in form.press("apply").text
    work()
    back = form.client.get(form.reply.redirect_chain[-1][0])
    assert back.url == f"/responses/{answer_of('ann').pk}/"
    scores = {student: answer_of(student).score for student in [*ALIKE, "ed", "flo"]}
    assert scores == {"ann": 1, "bo": 1, "cy": 1, "di": 0, "ed": 0, "flo": 2}
    assert Question.objects.get().rubric == Item.objects.get().rubric
    for address in (f"/assignments/{item.assignment_id}/scheme/", f"/items/{item.pk}/edit/"):
        assert "the words “tug on the scaffolding”" in text_of(form.client.get(address))


def test_words_that_were_mended_are_tried_before_they_are_applied(item, choose):
    form = choose("New key idea").press("apply", words="scaffolding", worth="2")
    assert "Not applied yet" in form.text
    assert len(points_of(item)) == 2
    assert "The question stays out of 2" in form.text
    form.press("apply")
    added = points_of(item)[2]
    assert (added.statement, added.weight, added.extra) == ("scaffolding", 2, True)


def test_discarding_changes_nothing_and_leads_to_the_questions_screen(item, choose, teacher):
    form = choose("Reject altogether", back="").press("discard")
    assert form.reply.redirect_chain[0][0] == reverse("marking", args=[item.pk])
    assert edits.pending_edit(item.question, teacher) is None
    assert Item.objects.get().rubric == item.rubric


def test_without_a_script_the_card_saves_its_comment_and_leads_to_the_box(item, card, answer_of):
    form = card("ann")
    button = form.form.select_one("[data-amends]")
    fields = form.fields() | {"comment": "Nearly.", "action": button["value"]}
    form = Form(form.client, form.client.post(button["formaction"], fields, follow=True))
    assert (answer_of("ann").comment, answer_of("ann").decision) == ("Nearly.", None)
    assert form.fields()["words"] == ["They tug on the scaffolding"]


def test_someone_elses_question_changes_for_this_assignment_alone(item, choose):
    Question.objects.update(owner=User.objects.create(username="owner", may_author=True), is_shared=True)
    form = choose("Reject for 1")
    assert "for this assignment alone" in form.text
    form.press("apply")
    assert points_of(item)[0].rejects == ("the words “tug on the scaffolding”",)
    assert Question.objects.get().rubric == item.rubric


def test_a_teacher_who_cannot_author_is_offered_nothing(item, colleague, browser_of, answer_of):
    client = browser_of(colleague)
    card = f"/responses/{answer_of('ann').pk}/"
    assert "amend" not in client.get(card).text
    assert client.get(f"{card}amend/menu/").content == client.get(f"/items/{item.pk}/offers/").content == b""


def test_a_waiting_edit_is_given_up_only_on_request(item, choose, teacher):
    choose("Reject for 1", "digest food", student="gus")
    form = choose("Accept for 2")
    assert "Another change of yours" in form.text
    assert edits.pending_edit(item.question, teacher).content.references[0].facets[0].rejects
    form.press("replace").press("apply")
    first, second = points_of(item)
    assert (first.rejects, second.alternatives) == ((), ("the words “tug on the scaffolding”",))


def test_a_colleagues_save_meanwhile_is_kept(item, choose, course, browser_of):
    form = choose("Accept for 2")
    writer = browser_of(course.members.create(username="writer", may_author=True))
    choose("Reject for 1", "digest food", student="gus", client=writer).press("apply")
    assert "Not applied yet. writer saved this question" in form.press("apply").text
    form.press("apply")
    first, second = points_of(item)
    assert first.rejects
    assert second.alternatives


def test_a_students_name_goes_in_only_once_the_teacher_has_seen_it(item, choose, teacher):
    Student.objects.filter(key="bo").update(name="Sample Okafor")
    form = choose("Accept for 2", "as Okafor said")
    assert "“Okafor” may be a student's name" in form.text
    assert edits.pending_edit(item.question, teacher) is None
    assert "does not have those words" in form.press("try", keep__names="on").text


@pytest.mark.parametrize(
    ("words", "problem"), [("the …", "Give the words"), ("long " * 70, "300 characters")]
)
def test_words_that_cannot_be_used_stay_in_the_box(choose, words, problem):
    form = choose("Accept for 1", words)
    assert problem in form.text
    assert form.fields()["words"] == [words.strip()]


def test_shared_words_are_offered_until_they_are_declined(item, page, teacher, course):
    offered = Form(page, page.get(f"/items/{item.pk}/offers/"), "form[hx-post]")
    assert "“tug on the scaffolding” in 4 answers" in offered.text
    assert len(offered.soup.select("li")) == 1
    declined = {"declined": offered.form.button["value"]}
    assert page.post(offered.form["action"], declined, headers={"HX-Request": "true"}).content == b""
    assert offers.offers(item, teacher) == []
    assert offers.offers(item, course.members.create(username="writer", may_author=True))


def test_an_offer_that_is_taken_is_not_made_again(item, page, teacher, work):
    offered = Form(page, page.get(f"/items/{item.pk}/offers/"), "details form")
    choice = offered.form.select("button")[1]["value"]
    Form(page, page.post(offered.form["action"], offered.fields() | {"choice": choice}, follow=True)).press(
        "apply"
    )
    work()
    assert points_of(item)[1].alternatives == ("the words “tug on the scaffolding”",)
    assert offers.offers(Item.objects.get(), teacher) == []


def test_marks_that_a_teacher_raised_strengthen_an_offer_and_confirmed_ones_end_it(item, teacher, decide):
    decide("ann", "expressed 1")
    assert [(offer.answers, offer.credited) for offer in offers.offers(item, teacher)] == [(4, 1)]
    decide("bo", "accept")
    assert offers.offers(item, teacher) == []


def test_nothing_is_offered_of_empty_words_the_questions_own_or_those_that_earned_marks():
    known = [MUSCLES["text"], MUSCLES["references"][0]["text"]]

    def offered(text, evidence=()):
        return shared_phrases([Answer(number, text, evidence) for number in range(4)], known, fewest=4)

    assert not offered("I do not know, because it is the main job of the muscles to do that")
    assert not offered("Shifting limbs", evidence=[(0, 14)])
    assert offered("Shifting limbs")[0].stems == ("shift", "limb")


def test_credited_words_come_before_commoner_ones():
    answers = [Answer(number, "They digest food") for number in range(8)]
    answers += [Answer(number, "They shift limbs", is_credited=True) for number in range(8, 12)]
    assert shared_phrases(answers, [], fewest=4)[0].stems == ("shift", "limb")

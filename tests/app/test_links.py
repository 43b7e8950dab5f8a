import pytest

from grader.models import Question, Response, Status, Student
from grader.services import assignments, throttling
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, WRONG


class Device(Form):
    def __init__(self, client, address):
        super().__init__(client, client.get(address))
        self.address = address

    def hand_in(self, **typed):
        return self.show(self.client.post(self.address, self.fields() | typed, follow=True))

    def type(self, **typed):
        assert self.client.post(self.form["data-drafts"], self.fields() | typed).status_code == 204


@pytest.fixture
def link(page, assignment):
    def of(student):
        page.post(f"/courses/{assignment.course_id}/links/")
        return f"/s/{Student.objects.get(key=student).link_token}/{assignment.pk}/"

    return of


@pytest.fixture
def switch(page, assignment):
    return lambda setting: page.post(f"/assignments/{assignment.pk}/switch/", {"switch": setting})


@pytest.fixture
def field(assignment, course):
    course.students.create(key="a")
    return f"answer-{assignments.ask(assignment, Question.objects.get()).pk}"


def test_a_student_answers_an_open_assignment_and_sees_nothing_of_the_reference(
    client, field, link, switch, work, answer_of
):
    assert "Quiz 1" not in text_of(client.get(link("a")))
    switch("open on")
    Device(client, link("a")).hand_in(**{field: WRONG})
    assert "Your answers are handed in" in Device(client, link("a")).hand_in(**{field: f" {RIGHT}\r\n"}).text
    work()
    assert (answer_of("a").text, answer_of("a").score) == (RIGHT, 2)
    text = text_of(client.get(link("a")))
    assert "What is the main job of muscles?" in text
    assert not any(secret in text for secret in ("is to move bones", "Bones are moved", "out of"))


@pytest.mark.parametrize(
    ("setting", "text"), [("open off", RIGHT), ("open on", "word " * 5000 + "end")], ids=["late", "long"]
)
def test_an_answer_that_is_refused_is_handed_back(client, field, link, switch, setting, text):
    switch(setting)
    reply = text_of(client.post(link("a"), {field: text}))
    assert "Not handed in" in reply
    assert text in reply
    assert not Response.objects.exists()


def test_after_release_a_student_sees_their_own_result_but_no_doubtful_mark(
    client, graded, link, switch, decide
):
    decide("wrong", "expressed 1", comment="Nearly.", reason="Private note")
    switch("released on")
    text = text_of(client.get(link("wrong")))
    assert all(
        words in text for words in ("1 out of 2", "Bones are moved. Expressed", "move. Missing", "Nearly.")
    )
    assert not any(words in text for words in ("Private note", RIGHT))
    assert "<mark" in client.get(link("right")).text
    pending = text_of(client.get(link("doubtful")))
    assert "Still being marked" in pending
    assert "out of" not in pending


def test_a_second_look_goes_to_the_head_of_the_queue_once(
    client, graded, link, switch, page, decide, answer_of
):
    decide("wrong", "accept")
    switch("released on")
    request = {"item": answer_of("wrong").item_id, "message": "I meant the stomach."}
    client.post(f"{link('wrong')}second-look/", request)
    first = page.get(f"/assignments/{graded.pk}/review/", follow=True)
    assert first.context["response"] == answer_of("wrong")
    assert "I meant the stomach." in first.text
    decide("wrong", "accept")
    refused = text_of(client.post(f"{link('wrong')}second-look/", request, follow=True))
    assert "Not sent Your teacher has taken a second look at this answer already." in refused
    assert "I meant the stomach." in refused
    assert answer_of("wrong").status == Status.DECIDED


def test_a_link_opens_no_other_course_and_can_be_revoked(client, graded, link, switch, page, course):
    switch("released on")
    address = link("right")
    other = link("wrong")
    elsewhere = type(course).objects.create(name="Other").assignments.create(title="Other", is_open=True)
    assert client.get(address.replace(f"/{graded.pk}/", f"/{elsewhere.pk}/")).status_code == 404
    page.post(f"/courses/{course.pk}/links/", {"revoke": Student.objects.get(key="right").pk})
    assert (client.get(address).status_code, client.get(other).status_code) == (404, 200)
    assert link("right") != address


def test_a_link_is_rate_limited_without_harm_to_other_links(client, field, link, switch, course):
    course.students.create(key="b")
    switch("open on")
    address = link("a")
    codes = [client.post(address, {field: RIGHT}).status_code for _ in range(throttling.LINK_POSTS.most + 1)]
    assert codes == [302] * throttling.LINK_POSTS.most + [429]
    guesses = [
        client.get(f"/s/guess{number}/").status_code for number in range(throttling.WRONG_LINKS.most + 1)
    ]
    assert guesses[-2:] == [404, 429]
    assert client.post(link("b"), {field: RIGHT}).status_code == 302


def test_a_second_message_joins_a_request_that_still_waits(client, graded, link, switch, answer_of):
    switch("released on")
    for message in ("I meant the stomach.", "And see my diagram.", "And see my diagram."):
        client.post(f"{link('wrong')}second-look/", {"item": answer_of("wrong").item_id, "message": message})
    assert answer_of("wrong").appeal == "I meant the stomach.\nAnd see my diagram."


def test_feedback_sheets_are_for_students_whose_marks_are_final(page, graded, course):
    course.students.create(key="absent")
    shown = Form(page, page.get(f"/assignments/{graded.pk}/feedback/"))
    assert len(shown.soup.select("article.sheet")) == 3
    assert "1 student left out until their marks are final doubtful" in shown.text
    assert "Not final yet" not in shown.text
    assert page.get(f"/assignments/{graded.pk}/feedback/?all").text.count('<article class="sheet">') == 4


@pytest.fixture
def two_fields(field, assignment, bank, switch):
    bank(MUSCLES | {"id": "heart", "text": "What does the heart do?"})
    second = assignments.ask(assignment, Question.objects.get(key="heart"))
    switch("open on")
    return field, f"answer-{second.pk}"


def handed_in():
    return list(Response.objects.filter(is_current=True).order_by("item").values_list("text", flat=True))


def test_a_second_device_leaves_alone_what_the_first_handed_in(client, two_fields, link):
    first, second = two_fields
    phone = Device(client, link("a"))
    laptop = Device(client, link("a"))
    phone.hand_in(**{first: RIGHT})
    laptop.hand_in(**{second: "It pumps."})
    assert handed_in() == [RIGHT, "It pumps."]


def test_two_answers_from_two_devices_are_put_to_the_student(client, two_fields, link):
    phone = Device(client, link("a"))
    laptop = Device(client, link("a"))
    phone.hand_in(**{two_fields[0]: RIGHT})
    assert f"Handed in meanwhile: {RIGHT}" in laptop.hand_in(**{two_fields[0]: WRONG}).text
    assert handed_in() == [RIGHT, ""]
    laptop.hand_in()
    assert handed_in() == [WRONG, ""]


def test_a_draft_is_on_every_device_and_is_not_graded(client, two_fields, link):
    Device(client, link("a")).type(**{two_fields[0]: RIGHT})
    laptop = Device(client, link("a"))
    assert "Not handed in yet" in laptop.text
    assert handed_in() == []
    assert "Your answers are handed in" in laptop.hand_in().text
    assert handed_in() == [RIGHT, ""]


def test_after_closing_a_student_sees_their_work_and_the_teacher_can_take_a_draft(
    client, two_fields, link, switch, page, assignment
):
    Device(client, link("a")).hand_in(**{two_fields[0]: RIGHT}).type(**{two_fields[1]: "It pumps."})
    switch("open off")
    closed = text_of(client.get(link("a")))
    assert f"Handed in{RIGHT}" in closed
    assert "A draft, not handed inIt pumps." in closed
    assert "typed an answer without handing it in" in text_of(
        page.get(f"/assignments/{assignment.pk}/share/")
    )
    page.post(f"/assignments/{assignment.pk}/drafts/")
    assert handed_in() == [RIGHT, "It pumps."]


def test_an_answer_taken_out_of_its_group_shows_no_mark_until_it_has_its_own(
    client, page, assignment, hand_in, card, answer_of, link, switch
):
    hand_in({"a": WRONG, "b": WRONG})
    group = card("a").press("save", score="2")
    switch("released on")
    group.press(f"apart {answer_of('b').pk}")
    seen = text_of(client.get(link("b")))
    assert "Still being marked" in seen
    assert "out of 2" not in seen
    assert "1 answer to review will show as still" in page.get(f"/assignments/{assignment.pk}/share/").text


def test_a_student_who_has_a_draft_is_not_removed(client, page, field, link, switch):
    switch("open on")
    Device(client, link("a")).type(**{field: RIGHT})
    student = Student.objects.get()
    assert "is not handed in" in page.post(f"/students/{student.pk}/remove/", follow=True).text
    assert student.answer_drafts.get().text == RIGHT

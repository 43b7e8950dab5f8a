"""What leaves the school's data, and who is told of it."""

from datetime import timedelta

from django.utils import timezone

from grader.models import Response, SecondReader, SecondReading
from grader.services import assignments, privacy
from grader.services.second_reader import dispatch, setup
from tests.app.forms import text_of
from tests.app.second_reader.steps import read, sent_answers, student_page
from tests.examples import RIGHT, WRONG, answers_file


def test_pages_say_where_text_goes_only_while_it_is_on(
    server, admin, doubted, assignment, teacher, page, upload, card, answer_of
):
    doubted({"s01": RIGHT})
    assignments.set_open(assignment, True, teacher)

    def pages():
        overview = text_of(page.get(f"/assignments/{assignment.pk}/"))
        check = upload(answers_file({"s02": WRONG})).text
        return [overview, check, card("s01").text, student_page(answer_of("s01"), teacher)]

    assert not dispatch.run_next()
    setup.save_and_test(server.address, "sample-model", None, admin)
    read()
    assert sent_answers(server) == ["They have to get sunlight."]
    assert not [text for text in pages() if "a language model" in text or "second reader" in text.lower()]

    setup.switch_on(server.address, reads_earlier=True, admin=admin)
    assert all("a language model on the computer that runs Facet Grader" in text for text in pages())
    SecondReader.objects.update(address="https://models.school.example/v1")  # Only shown, never asked.
    assert all("a language model at models.school.example" in text for text in pages())


def test_answers_from_before_it_was_on_are_sent_only_if_the_admin_says_so(
    server, admin, doubted, settings_form
):
    doubted({"s01": RIGHT})
    Response.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    setup.save_and_test(server.address, "sample-model", None, admin)
    settings_form("switch").press("on")
    read()
    assert RIGHT not in sent_answers(server)
    settings_form("switch").press("off").press("on", reads_earlier="on")
    read()
    assert RIGHT in sent_answers(server)


def test_no_name_or_identifier_is_sent_and_the_card_quotes_the_real_text(
    switched_on, server, enrol, doubted, card
):
    enrol(
        ("70011", "Zoë Sample", "A", "zs@school.example"), ("70012", "Quin Example", "A", "qe@school.example")
    )
    doubted({"70011": "I am zoe (70011, zs@school.example). Muscles move <i>Quin</i>'s bones."})
    server.behaviour = lambda handler: handler.label(
        ("expressed", "move <i>[name4]</i>'s bones"), ("missing", "")
    )
    read()
    (request,) = server.requests
    everything = f"{request.path} {request.headers.keys()} {request.body}".lower()
    assert not [word for word in ("zoe", "zoë", "quin", "7001", "school.example") if word in everything]
    assert card("70011").soup.select_one(".second-opinion q").text == "move <i>Quin</i>'s bones"


def test_readings_are_exported_and_erased_with_the_student(switched_on, doubted, answer_of, admin, meanwhile):
    doubted({"s01": RIGHT})
    read()
    exported = privacy.export(answer_of("s01").student, admin)["answers"][0]["second_reading"]
    assert (exported["sent_to"], exported["model"], len(exported["points"])) == (
        "127.0.0.1",
        "sample-model",
        2,
    )
    privacy.erase(answer_of("s01").student, admin)
    doubted({"s02": WRONG})
    meanwhile(lambda: privacy.erase(answer_of("s02").student, admin))
    read()
    assert not SecondReading.objects.exists()

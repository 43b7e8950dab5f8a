"""Every form is safe to send twice."""

import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from grader.models import Assignment, Decision, Question, Receipt, Upload
from grader.services import assignments, edits, links
from tests.app.forms import Form, text_of
from tests.examples import RIGHT, WRONG, answers_file

SENT_TWICE = "only the first one counted"


def filled(client, address, selector="main form", **typed):
    """A function that sends the page's form, each time as the same click would."""
    form = Form(client, client.get(address, follow=True), selector)
    target = form.form.get("action") or form.reply.request["PATH_INFO"]

    def send(headers=None, **changes):
        headers = {"Referer": f"http://testserver{address}"} | (headers or {})
        return client.post(target, form.fields() | typed | changes, follow=True, headers=headers)

    return send


def path_of(reply):
    return reply.request["PATH_INFO"]


def receipts():
    return str(list(Receipt.objects.values_list()))


def test_an_assignment_is_added_once_and_both_clicks_lead_to_it(page, course):
    send = filled(page, f"/courses/{course.pk}/", title="Quiz 2")
    first = send()
    second = send()
    assert path_of(first) == path_of(second) == f"/assignments/{Assignment.objects.get().pk}/"


def test_the_same_form_from_a_page_opened_again_is_acted_on(page, course):
    for _ in range(2):
        filled(page, f"/courses/{course.pk}/", title="Quiz 2")()
    assert Assignment.objects.count() == 2


def test_undoing_an_import_twice_does_not_end_on_a_404(page, graded):
    send = filled(page, f"/assignments/{graded.pk}/", "form[action$='/undo/']")
    send()
    again = send()
    assert (again.status_code, path_of(again)) == (200, f"/assignments/{graded.pk}/")


def test_applying_a_change_twice_says_nothing_of_a_failure(page, teacher, graded, work):
    teacher.is_admin = True
    teacher.save()
    question = Question.objects.get()
    edits.save_or_preview(question, replace(question.rubric.to_engine(), text="What do muscles do?"), teacher)
    work()
    send = filled(page, f"/questions/{question.pk}/change/", action="apply")
    assert "Saved." in text_of(send())
    again = text_of(send())
    assert SENT_TWICE in again
    assert "Not applied" not in again


def test_undo_sent_twice_takes_back_one_mark_and_htmx_is_led_to_its_card(page, graded, card, answer_of):
    card("wrong").press("expressed 0").press("expressed 1")
    address = f"/responses/{answer_of('wrong').pk}/"
    send = filled(page, address, "form.review", action="undo")
    send({"HX-Request": "true"})
    assert send({"HX-Request": "true"})["HX-Redirect"] == address
    assert Decision.objects.filter(undone_at=None).count() == 1


def test_a_reload_makes_no_second_token_and_the_secret_is_not_kept(page, teacher):
    send = filled(page, "/account/", name="Sample script")
    secret = Form(page, send()).soup.select_one("[readonly]")["value"]
    again = send()
    assert (teacher.tokens.count(), path_of(again)) == (1, "/account/")
    assert SENT_TWICE in again.text
    assert secret not in again.text + receipts()


def test_a_file_is_told_from_another_by_its_content(page, assignment):
    send = filled(page, f"/assignments/{assignment.pk}/", "form[enctype]")
    for answer in (RIGHT, RIGHT, WRONG):
        send(file=SimpleUploadedFile("quiz.csv", answers_file({"a": answer})))
    stored = [bytes(upload.data) for upload in Upload.objects.order_by("pk")]
    assert stored == [answers_file({"a": RIGHT}), answers_file({"a": WRONG})]


def test_a_student_can_go_back_to_earlier_words_and_nothing_of_theirs_is_kept(
    client, graded, teacher, answer_of
):
    links.give_links(graded.course, teacher)
    assignments.set_open(graded, True, teacher)
    token = answer_of("right").student.link_token
    address = f"/s/{token}/{graded.pk}/"
    field = f"answer-{answer_of('right').item_id}"
    for text in ("Wombats.", "Quokkas.", "Wombats."):
        send = filled(client, address)
        send(**{field: text})
        assert answer_of("right").text == text
    again = send(**{field: "Wombats."})
    assert (path_of(again), SENT_TWICE in again.text) == (address, True)
    assert not re.search(f"Wombats|{token}", receipts())


def test_a_refusal_is_given_again_though_its_change_was_begun(page, graded, decide):
    decide("right", "accept")
    send = filled(page, f"/assignments/{graded.pk}/edit/", "form[action$='/delete/']")
    assert ["cannot be deleted" in send().text for _ in range(2)] == [True, True]


def test_a_download_is_given_again(console, graded):
    send = filled(console, "/student-data/?q=right", "form[action$='/export/']")
    assert [RIGHT in send().content.decode() for _ in range(2)] == [True, True]


@pytest.mark.parametrize("reply_is_lost", [True, False])
def test_logging_in_twice_ends_logged_in(teacher, reply_is_lost):
    teacher.set_password("plum tree harbour")
    teacher.save()
    client = Client(enforce_csrf_checks=True)
    send = filled(client, "/login/", username="teacher", password="plum tree harbour")
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    send()
    if reply_is_lost:
        client.cookies.clear()
        client.cookies.load(cookies)
    again = send()
    assert (again.status_code, path_of(again)) == (200, "/")


def test_logging_out_twice_says_nothing_of_unsaved_work(page):
    send = filled(page, "/", "form.account")
    send()
    assert "unsaved" not in send().request["QUERY_STRING"]

"""Review ends on evidence. The answers are numbers, which are graded quickly and never flagged."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grader.models import Course, Response, SpotCheck, Status, Suggestion
from grader.services import assignments, privacy
from grader.services.reports import gradebook
from grader.services.review.spot_check import SpotChecks
from grader.web import feedback
from tests.app.forms import Form, text_of

PRODUCT = {"id": "product", "text": "What is six times seven?", "points": 1, "references": ["42"]}
SUM = {"id": "sum", "text": "What is six plus seven?", "points": 1, "references": ["13"]}
RANDOM = "Drawn at random"
LEAST_SURE = "One of the least sure marks"


def numbers(count, first=0):
    return {f"s{number}": str(100 + 7 * number) for number in range(first, first + count)}


def sums(count):
    return {f"s{number}": str(500 + 7 * number) for number in range(count)}


@pytest.fixture(autouse=True)
def _quiz(assignment, bank, hand_in):
    bank(PRODUCT, SUM)
    hand_in(numbers(20) | {"blank": ""}, "product")


@pytest.fixture
def queue(page, assignment):
    def open_queue(client=page):
        return Form(client, client.get(f"/assignments/{assignment.pk}/review/", follow=True), "form.review")

    return open_queue


@pytest.fixture
def pages(page, assignment):
    """The text of the overview and of the export page."""
    return lambda: [text_of(page.get(f"/assignments/{assignment.pk}/{tab}")) for tab in ("", "export/")]


def shown(form):
    return form.reply.context["response"]


def accept_all(form):
    answers = []
    while form.form:
        answers.append(shown(form))
        form.press("accept")
    return answers


def test_no_page_says_done_on_the_graders_word_alone(pages):
    for text in pages():
        assert "The 21 unreviewed marks have not been checked against yours yet." in text
        assert "Check some marks" in text
        assert "nothing is left to review" not in text.lower()


def test_a_teacher_who_agrees_is_done_after_a_few_checks_and_is_told_what_is_known(queue, pages):
    form = queue()
    assert RANDOM in form.text
    assert "3 left in this question" in form.text
    assert len(accept_all(form)) == 3
    for text in (form.text, *pages()):
        assert "of the 18 unreviewed marks" in text
        assert "from yours, at most" in text
        assert "nothing is left to review" in text.lower()
        assert "Check some marks" not in text


def test_a_disagreement_brings_more_of_that_question(queue, hand_in):
    hand_in(sums(20), "sum")
    form = queue()
    disputed = shown(form).item
    form.press("accept", score="1")
    reasons = []
    while form.form and shown(form).item == disputed:
        reasons += [reason for reason in (RANDOM, LEAST_SURE) if reason in form.text]
        form.press("accept")
    assert reasons.count(RANDOM) >= 4
    assert LEAST_SURE in reasons
    accept_all(form)
    drawn = SpotCheck.objects.all()
    assert drawn.filter(response__item=disputed).count() > drawn.exclude(response__item=disputed).count() >= 3


def test_a_teacher_who_never_agrees_is_shown_every_answer(queue, assignment):
    form = queue()
    while form.form:
        form.press("accept", score="1")
    assert SpotChecks(assignment).estimate.unreviewed <= 1


def test_only_random_checks_are_evidence(assignment, card, answer_of):
    SpotCheck.objects.create(response=answer_of("s1", "product"), is_random=False, confidence=0.9)
    for student in ("s2", "s1"):  # While s1's check waits, no other is drawn, so s2 cannot be.
        card(student, question="product").press("accept")
    assert SpotChecks(assignment).estimate.checked == 0


def test_a_waiting_check_changes_no_status_grade_or_export(queue, page, assignment, teacher):
    def outputs():
        files = [f"/assignments/{assignment.pk}/export/{form}/?hold" for form in ("canvas", "answers")]
        replies = [page.get(file) for file in files]
        assert all("Content-Disposition" in reply for reply in replies)
        return [reply.getvalue() for reply in replies], gradebook.tally(assignment)

    before = outputs()
    form = queue()
    while form.form:
        form.press("skip")
    assert "You skipped 3 answers" in form.text
    assert "Export the grades" in form.text
    assert outputs() == before
    assignments.set_released(assignment, True, teacher)
    assignment.refresh_from_db()
    assert not any(sheet.is_pending for sheet in feedback.sheets(assignment))


def test_opening_the_queue_again_draws_nothing_new(queue):
    assert shown(queue()) == shown(queue())
    assert SpotCheck.objects.count() == 3


def test_undoing_a_check_takes_its_evidence_back(queue, assignment):
    form = queue()
    first = shown(form)
    form.press("accept").press("undo")
    spot_checks = SpotChecks(assignment)
    assert (shown(form), spot_checks.estimate.checked, spot_checks.waiting) == (first, 0, 3)


def test_an_excused_check_is_replaced(queue, assignment):
    accept_all(queue().press("excuse"))
    assert (SpotCheck.objects.count(), SpotChecks(assignment).estimate.checked) == (4, 3)


def test_two_teachers_share_the_checks(queue, colleague, browser_of, assignment):
    first = queue()
    second = queue(browser_of(colleague))
    assert shown(first) != shown(second)
    second.press("accept")
    accept_all(first)
    assert SpotChecks(assignment).estimate.checked == SpotCheck.objects.count() == 3


@pytest.mark.parametrize(("late", "checks"), [(1, 0), (20, 3)])
def test_many_late_answers_get_checks_of_their_own(queue, hand_in, late, checks):
    accept_all(queue())
    hand_in(numbers(late, first=20), "product")
    assert len(accept_all(queue())) == checks


def test_checks_on_answers_that_were_replaced_count_no_more(queue, hand_in, assignment):
    checked = accept_all(queue())
    hand_in({answer.student.key: "42" for answer in checked}, "product")
    assert SpotChecks(assignment).estimate.checked == 0


def test_checks_outlast_a_regrade_but_not_another_scheme(queue, assignment, teacher, work, bank):
    accept_all(queue())
    assignments.regrade(assignment, teacher)
    work()
    assert SpotChecks(assignment).is_settled
    bank(PRODUCT | {"references": ["43"]})
    assert not queue().form  # Nothing is drawn from a question that is being graded.
    work()
    assert SpotChecks(assignment).estimate.checked == 0
    assert len(accept_all(queue())) == 3


def test_checks_say_nothing_of_another_engines_marks(queue, assignment, teacher, work):
    accept_all(queue())
    Suggestion.objects.update(engine_version="0.0.1")
    assignments.regrade(assignment, teacher)
    work()
    assert SpotChecks(assignment).estimate.checked == 0


def test_a_dropped_question_takes_no_part(queue, hand_in, assignment, teacher):
    hand_in(sums(10), "sum")
    dropped = shown(queue().press("accept", score="1")).item
    assignments.set_dropped(dropped, True, teacher)
    assert dropped not in {answer.item for answer in accept_all(queue())}
    estimate = SpotChecks(assignment).estimate
    assert (estimate.agreed, estimate.checked) == (3, 3)


def test_released_grades_are_checked_only_on_request(queue, page, assignment, teacher):
    assignments.set_released(assignment, True, teacher)
    form = queue()
    assert "No flagged answer is left" in form.text
    assert "have not been checked" in form.text
    page.post(f"/assignments/{assignment.pk}/spot-check/")
    assert Response.objects.in_queue().count() == 20  # All but the blank.
    assert not Response.objects.in_status(Status.FLAGGED).exists()


def test_nothing_is_drawn_in_an_archived_course(queue):
    Course.objects.update(is_archived=True)
    assert not queue().form
    assert not SpotCheck.objects.exists()


def test_a_students_checks_are_exported_and_erased_with_the_student(queue, admin):
    student = shown(queue()).student
    assert [check["is_random"] for check in privacy.export(student, admin)["spot_checks"]] == [True]
    privacy.erase(student, admin)
    assert SpotCheck.objects.count() == 2


def test_more_answers_and_checks_take_no_more_queries(queue, page, pages, hand_in, assignment):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            pages()
        return len(captured)

    accept_all(queue())
    few = queries()
    hand_in(numbers(10, first=20), "product")
    accept_all(queue())
    assert queries() == few

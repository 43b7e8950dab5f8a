"""A teacher's way in: the account, the course and the assignment."""

import pytest
import requests

from benchmarks.sample_lms.school import INSTRUCTOR, SampleCourse
from benchmarks.sample_lms.server import CHOOSING
from benchmarks.sample_lms.visiting import form_in
from grader.models import Assignment, Course, Platform, User
from grader.services import people
from tests.app.forms import Form, text_of
from tests.app.lms.steps import go_on, is_refused, launch, new_browser, signed


def who(reply):
    return User.objects.get(pk=reply.client.session["_auth_user_id"])


def test_a_new_teacher_gets_the_least_role_and_a_course(lms, platform):
    reply = go_on(go_on(launch(lms, "teacher", "menu"), step="new account"), course="new")
    person = who(reply)
    assert (person.name, person.is_teacher, person.can_author) == ("Sample Teacher", True, False)
    assert not person.has_usable_password()
    course = person.courses.get(name="Sample biology")
    assert reply.request["PATH_INFO"] == f"/courses/{course.pk}/"
    assert launch(lms, "teacher", "menu").request["PATH_INFO"] == f"/courses/{course.pk}/"


@pytest.mark.parametrize("cause", ["the address is known", "the admin said so"])
def test_some_must_log_in_once_and_an_address_alone_joins_nothing(lms, platform, teacher, course, cause):
    if cause == "the address is known":
        User.objects.filter(pk=teacher.pk).update(email="Teacher@school.example")
    else:
        Platform.objects.update(newcomers="nothing")
    asking = go_on(launch(lms, "teacher", "menu"), step="new account")
    assert "I am new here" not in text_of(asking)
    assert go_on(asking, step="log in").request["PATH_INFO"] == "/login/"
    assert not platform.accounts.exists()

    browser = asking.client
    browser.force_login(teacher)
    joining = Form(browser, browser.get("/account/lms/"))
    assert "as Sample Teacher will get into your account teacher" in joining.text
    go_on(browser.post("/account/lms/", joining.fields()), course=course.pk)
    assert who(launch(lms, "teacher", "menu")) == teacher


def test_a_ticket_is_good_only_from_our_own_page_and_logs_in_once(lms, lms_course):
    browser = new_browser()
    fields = signed(lms, browser, "teacher", "menu")
    framed = browser.post("/lti/launch/", fields | {"step": "open"}, headers={"Sec-Fetch-Dest": "iframe"})
    assert "_auth_user_id" not in browser.session
    _, ticket = form_in(framed.content)
    assert is_refused(browser.post("/lti/continue/", ticket, headers={"Origin": lms.url}), "has run out")
    assert who(go_on(framed, step="open")).username == "teacher"
    browser.logout()
    assert go_on(framed, step="open").request["PATH_INFO"] == "/login/"


def test_a_teacher_cannot_join_someone_elses_course(lms, platform, course):
    choosing = go_on(launch(lms, "teacher", "menu"), step="new account")
    assert "Which course is" in text_of(go_on(choosing, course=course.pk))
    assert not course.lms_courses.exists()


@pytest.mark.parametrize("ended", [{"is_active": False}, {"is_teacher": False}])
def test_ended_access_is_ended_in_the_lms_too(lms, lms_course, teacher, admin, ended):
    waiting = launch(lms, "teacher", CHOOSING)
    people.change_person(teacher.pk, ended, admin)
    assert is_refused(launch(lms, "teacher", "menu"), "may not log in")
    assert is_refused(go_on(waiting, step="new account", assignment="new", title="Quiz"), "may not log in")
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("action", ["off", "remove", "separate"])
def test_an_admin_can_end_the_logins_that_came_from_an_lms(lms, lms_course, platform, console, action):
    browser = launch(lms, "teacher", "menu").client
    assert browser.get("/").status_code == 200
    console.post(f"/platforms/{platform.pk}/", {"action": f"{action} {platform.accounts.get().pk}"})
    assert browser.get("/")["Location"].startswith("/login/")
    assert console.get("/").status_code == 200


def test_a_closed_account_gets_no_successor_through_another_lms_account(lms, platform, admin):
    go_on(launch(lms, "teacher", "menu"), step="new account")
    people.change_person(platform.accounts.get().user_id, {"is_active": False}, admin)
    lms.course.enrol("again", INSTRUCTOR, email="teacher@school.example")
    assert "ask an admin" in text_of(go_on(launch(lms, "again", "menu"), step="new account"))
    assert platform.accounts.count() == 1


def test_a_colleague_gets_in_until_an_admin_takes_them_off(lms, lms_course, course, admin):
    lms.course.enrol("colleague", INSTRUCTOR, name="Sample Colleague")
    colleague = who(go_on(launch(lms, "colleague", "menu"), step="new account"))
    assert course.members.contains(colleague)
    people.change_teachers(course, [], [colleague.pk], admin)
    assert is_refused(launch(lms, "colleague", "menu"), "Only an admin")
    people.change_teachers(course, [colleague], [], admin)
    assert who(launch(lms, "colleague", "menu")) == colleague


def test_deep_linking_makes_an_assignment_once(lms, lms_course, course):
    choosing = launch(lms, "teacher", CHOOSING)
    go_on(choosing, assignment="new", title="<b>Cells</b>")
    returning = go_on(choosing, assignment="new", title="<b>Cells</b>")
    assert f"form-action 'self' {lms.url}" in returning["Content-Security-Policy"]
    requests.post(*form_in(returning.content)).raise_for_status()
    made = course.assignments.get()
    assert lms.course.links["link1"]["title"] == made.title == "<b>Cells</b>"
    assert launch(lms, "teacher", "link1").request["PATH_INFO"] == f"/assignments/{made.pk}/edit/"


def test_deep_linking_offers_only_the_courses_own_assignments(lms, lms_course):
    other = Course.objects.create(name="Other").assignments.create(title="Theirs")
    reply = go_on(launch(lms, "teacher", CHOOSING), assignment=other.pk)
    assert "Which assignment" in text_of(reply)
    assert not other.placements.exists()


def test_a_link_in_a_copied_course_never_opens_last_years_assignment(lms, quiz):
    copied = lms.courses["next"] = SampleCourse("Next year", members=lms.course.members)
    copied.add_link(lms.course.links["link1"]["item"])
    assert is_refused(launch(lms, "ann", "link1", "next"), "yet to set this up")
    choosing = go_on(launch(lms, "teacher", "link1", "next"), course="new")
    assert is_refused(launch(lms, "ann", "link1", "next"), "yet to set this up")
    go_on(choosing, assignment="copy")
    copy = Assignment.objects.get(course__name="Next year")
    assert copy.items.get().question == quiz.items.get().question
    assert launch(lms, "teacher", "link1", "next").request["PATH_INFO"] == f"/assignments/{copy.pk}/share/"


def test_a_duplicated_link_gets_no_grades_until_the_teacher_says_which(lms, quiz, answer, release):
    answer("ann", "They digest food.")
    duplicate = lms.course.add_link(lms.course.links["link1"]["item"])
    assert "Which assignment" in text_of(launch(lms, "teacher", duplicate))
    release()
    assert (lms.course.gradebook("1"), lms.course.gradebook("2")) == ({"ann": 0}, {})


def test_a_new_assignment_gets_its_questions_typed_in(page, teacher, assignment):
    User.objects.filter(pk=teacher.pk).update(may_author=True)
    address = f"/assignments/{assignment.pk}/questions/new/"
    assert "Water boils" in text_of(page.post(address, {"text": "", "reference": "Water boils"}))
    page.post(address, {"text": "Why does it bubble?", "reference": "water boils (1) steam forms (1)"})
    assert assignment.items.get().rubric.points == 2

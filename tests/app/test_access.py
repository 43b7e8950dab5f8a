"""Every route, as every kind of visitor. A route that is not listed here fails the test."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client, RequestFactory
from django.urls import URLResolver, reverse

from grader.models import Course, Platform, Question, Upload, User
from grader.services import assignments, links, people
from grader.services.importing import staging
from grader.services.lms import platforms
from grader.urls import urlpatterns
from grader.web import access
from tests.examples import MUSCLES, RIGHT, SAMPLES, answers_file, questions_file

PUBLIC = {"healthz", "setup", "login", "forgotten", "welcome", "api:openapi-json", "api:api-root"}
# A launch, its ticket or an invitation lets these in. See tests/app/lms.
PUBLIC |= {"lti-keys", "lti-login", "lti-launch", "lti-continue", "lti-register"}
PUBLIC |= {"sign-on", "sign-on-return"}
BY_LINK = {"student-home", "student-assignment", "student-draft", "second-look", "own-picture", "own-page"}
ANYONE = {
    *("home", "logout", "password", "account", "questions", "download-questions", "question"),
    *("api:list_questions", "api:get_question", "api:list_courses", "share-questions", "language"),
    *("download", "join-lms-account", "tie-account"),
}
AUTHORS = {
    *("add-question", "upload-questions", "edit-question", "proposals", "delete-question", "copy-question"),
    *("try-answer", "try-class", "question-change", "api:add_question", "api:change_question"),
}
ADMINS = {
    *("people", "add-person", "person", "person-link", "members", "archive", "audit", "status"),
    *("single-sign-on", "switch-single-sign-on", "remove-tie"),
    *("student-data", "export-student", "erase-student", "new-links", "revoke-token"),
    *("platforms", "add-platform", "platform", "edit-platform", "rotate-key"),
    *("second-reader", "second-reader-test", "switch-second-reader"),
}
IN_COURSE = {
    *("course", "rename-course", "roster", "upload-roster", "check-roster", "links", "links-csv"),
    *("course-gradebook", "course-gradebook-csv", "student", "remove-student", "identifiers"),
    *("merge-student", "give-answers", "accept-drafts", "copy-course", "copy-assignment"),
    *("offers", "amend-menu", "amended"),
    *("assignment", "progress", "regrade", "retry", "caution", "switch", "edit-assignment", "ask-question"),
    *("delete-assignment", "drop-question", "upload", "check-answers", "undo-import"),
    *("scheme", "review", "undo", "spot-check", "answers", "response", "decide", "marking"),
    *("course-lms", "check-lms-students", "separate-from-lms", "add-lms-column", "lms-scores"),
    *("type-marks", "save-marks", "paste-marks"),
    *("paper", "print-copies", "upload-scans", "switch-transcribing", "check-pages", "scan-progress"),
    *("scanned-page", "page-picture", "name-picture", "answer-picture"),
    *("insight", "gradebook", "student-result", "share", "feedback-sheets"),
    *("export", "download-grades", "gradebook-csv", "upload-gradebook", "fill-gradebook"),
    *("api:add_assignment", "api:get_gradebook", "api:submit_responses", "api:list_results"),
    *("api:get_result", "api:decide", "update-item", "api:list_updates", "api:take_update"),
}
AUTHORS_IN_COURSE = {"edit-scheme", "edit-item", "amend", "paper-question", "write-question"}
OWN_FILE = {"check-questions", "undo-questions"}
OWNERS = {"api:share_question"}  # The question here is the school's.
TEACHERS = ANYONE | {"api:add_course"}
ALLOWED = {
    "stranger": set(),
    "student link": BY_LINK,
    "another course's teacher": TEACHERS,
    "author": TEACHERS | AUTHORS,
    "admin": ANYONE | AUTHORS | ADMINS | OWN_FILE,
    "member who no longer teaches": ANYONE,
    "deactivated teacher": set(),
    "colleague": TEACHERS | IN_COURSE,
    "colleague who writes questions": TEACHERS | IN_COURSE | AUTHORS | AUTHORS_IN_COURSE,
    "teacher": TEACHERS | IN_COURSE | {"revoke-token"},
}
API_REQUESTS = {
    "api:add_question": ("POST", MUSCLES | {"id": "new"}),
    "api:change_question": ("PUT", MUSCLES),
    "api:add_course": ("POST", {"name": "New"}),
    "api:add_assignment": ("POST", {"title": "New"}),
    "api:submit_responses": ("POST", {"responses": [{"student": "a", "question": "muscles", "answer": ""}]}),
    "api:decide": ("POST", {}),
    "api:share_question": ("PUT", {"is_shared": True}),
    "api:take_update": ("POST", {"number": 1, "version": 1}),
}


def routes():
    for route in urlpatterns:
        if isinstance(route, URLResolver):
            yield from ((f"{route.namespace}:{pattern.name}", pattern) for pattern in route.url_patterns)
        else:
            yield route.name, route


def test_every_route_is_listed():
    assert {name for name, _ in routes()} == PUBLIC.union(OWNERS, *ALLOWED.values())


@pytest.fixture
def addresses(graded, answer_of, teacher, admin):
    links.give_links(graded.course, teacher)
    assignments.set_released(graded, True, teacher)
    people.create_token(teacher, "Own")
    response, question = answer_of("right"), Question.objects.get()
    files = {
        "answers": answers_file({"a": RIGHT}),
        "roster": b"id\n1\n",
        "gradebook": (SAMPLES / "gradebook/canvas_gradebook_export.csv").read_bytes(),
    }
    staged = {kind: staging.stage(kind, graded, teacher, "file.csv", data).pk for kind, data in files.items()}
    bank = staging.stage("questions", None, admin, "bank.json", questions_file()).pk
    scanned = graded.scanned_pages.create(stage="added", student=response.student, number_in_file=1)
    response.box = scanned.boxes.create(question=question, is_blank=False, runs_outside=False)
    response.save()
    for part, box in (("page", None), ("name", None), ("box", response.box)):
        scanned.pictures.create(part=part, box=box, jpeg=b"jpeg")
    platform = Platform(name="LMS", issuer="https://lms.example", client_id="client")
    platforms.add(platform, admin)
    lms_course = platform.lms_courses.create(course=graded.course, title="Biology")
    by_prefix = {
        "platforms": platform.pk,
        "lms-courses": lms_course.pk,
        "placements": lms_course.placements.create(assignment=graded).pk,
        "pages": scanned.pk,
        "courses": graded.course_id,
        "assignments": graded.pk,
        "s": graded.pk,
        "students": response.student_id,
        "student-data": response.student_id,
        "items": response.item_id,
        "responses": response.pk,
        "questions": question.pk,
        "people": teacher.pk,
        "ties": teacher.ties.create(issuer="https://login.school.example", subject="1").pk,
        "tokens": teacher.tokens.get().pk,
        "uploads": Upload.objects.exclude(imported_at=None).get().pk,
    }

    def address(name, route, token):
        prefix, *rest = str(route.pattern).strip("/").split("/")
        own = staged.get(rest[-1]) if prefix == "uploads" else None
        own = bank if name in OWN_FILE else own
        named = {"token": token, "student_pk": response.student_id, "file_format": "scores"}
        named["name"] = "multilingual"
        named["response_pk"] = response.pk
        return reverse(
            name,
            kwargs={
                parameter: named.get(parameter) or own or by_prefix[prefix]
                for parameter in route.pattern.converters
            },
        )

    def for_visitor(has_link):
        token = response.student.link_token if has_link else "guessed"
        return {name: address(name, route, token) for name, route in routes() if name not in PUBLIC}

    return for_visitor


def replies(name, address, client, token, item):
    if name.startswith("api:"):
        method, body = API_REQUESTS.get(name, ("GET", None))
        if name == "api:take_update":
            body = body | {"number": Question.objects.get().pk}
        headers = {"Authorization": f"Bearer {token}"}
        return [client.generic(method, address, json.dumps(body), "application/json", headers=headers)]
    return [client.get(address), client.post(address, {"item": item})]


@pytest.mark.parametrize("role", ALLOWED)
def test_each_visitor_reaches_only_their_own_routes(
    role, addresses, course, teacher, colleague, admin, answer_of
):
    visitor = {
        "another course's teacher": Course.objects.create(name="Other").members.create(username="outsider"),
        "author": User.objects.create(username="author", may_author=True),
        "admin": admin,
        "member who no longer teaches": course.members.create(username="former", is_teacher=False),
        "deactivated teacher": course.members.create(username="gone"),
        "colleague": colleague,
        "colleague who writes questions": course.members.create(username="writer", may_author=True),
        "teacher": teacher,
    }.get(role)
    token = people.create_token(visitor, "Test") if visitor else answer_of("right").student.link_token
    reached, item = set(), answer_of("right").item_id
    for name, address in addresses(has_link=role == "student link").items():
        with transaction.atomic():
            client = Client()
            if visitor:
                client.force_login(visitor)
                User.objects.filter(username="gone").update(is_active=False)
            for reply in replies(name, address, client, token, item):
                assert reply.status_code < 500
                to_login = reply.get("Location", "").startswith("/login/?")
                if reply.status_code not in (401, 403, 404, 405) and not to_login:
                    reached.add(name)
            transaction.set_rollback(True)
    assert reached == ALLOWED[role]


def test_an_archived_course_can_be_read_but_not_changed(addresses, console, page, course, teacher, answer_of):
    token, every = people.create_token(teacher, "Test"), addresses(has_link=True)
    console.post(f"/courses/{course.pk}/archive/", {"archived": "on"})
    for name in IN_COURSE - {"upload-gradebook", "copy-course", "copy-assignment"}:
        for reply in replies(name, every[name], page, token, item=0):
            assert (reply.status_code == 403) == (reply.request["REQUEST_METHOD"] == "POST"), name
    assert Client().get(every["student-home"]).status_code == 404


def test_a_login_does_not_open_the_api_nor_a_token_the_pages(page, client, teacher):
    assert page.get("/api/v1/courses").status_code == 401
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    assert client.get("/", headers=headers)["Location"].startswith("/login/")


def test_an_expired_login_sends_the_whole_page_to_log_in_unless_something_would_be_lost(
    client, graded, answer_of
):
    address = f"/responses/{answer_of('right').pk}/"
    headers = {"HX-Request": "true", "Referer": f"http://x{address}"}
    assert client.get(address, headers=headers)["HX-Redirect"] == f"/login/?next={address}"
    assert client.post(f"{address}decide/", headers=headers).status_code == 401


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["form", "htmx"])
def test_a_post_without_the_csrf_token_changes_nothing(teacher, headers):
    client = Client(enforce_csrf_checks=True)
    client.force_login(teacher)
    assert client.post("/", {"name": "New"}, headers=headers).status_code == 403
    assert not Course.objects.exists()


def test_pages_allow_nothing_inline_and_nothing_from_other_hosts(client):
    policy = client.get("/login/")["Content-Security-Policy"]
    assert set(re.findall("'(.*?)'", policy)) == {"self", "none"}
    assert policy.startswith("default-src 'self';")


def test_unusable_requests_are_refused_before_they_are_read(page, assignment):
    assert page.get("/questions/?q=%00").status_code == 400
    file = SimpleUploadedFile("quiz.csv", b"x")
    reply = page.post(f"/assignments/{assignment.pk}/upload/", {"file": file}, CONTENT_LENGTH="60000000")
    assert reply.status_code == 413


def test_a_file_opens_only_on_the_page_for_its_kind(page, assignment, teacher):
    class_list = staging.stage("roster", assignment, teacher, "class.csv", b"id\n1\n")
    assert page.get(f"/uploads/{class_list.pk}/roster/").status_code == 200
    assert page.get(f"/uploads/{class_list.pk}/answers/").status_code == 404
    assert page.get(f"/uploads/{class_list.pk}/gradebook/").status_code == 404


def test_a_course_is_added_only_by_a_teacher_or_an_admin(browser_of):
    author = User.objects.create(username="author", is_teacher=False, may_author=True)
    assert browser_of(author).post("/", {"name": "New"}).status_code == 403
    assert not Course.objects.exists()


@pytest.mark.parametrize(("is_behind_proxy", "address"), [(True, "192.0.2.2"), (False, "192.0.2.3")])
def test_a_visitor_cannot_choose_the_address_that_is_throttled(settings, is_behind_proxy, address):
    settings.BEHIND_PROXY = is_behind_proxy
    request = RequestFactory().get("/", HTTP_X_FORWARDED_FOR="192.0.2.1, 192.0.2.2", REMOTE_ADDR="192.0.2.3")
    assert access.address(request) == address

import pytest
import schemathesis
from django.core import signals
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import checks

from grader.api.routes import api
from grader.models import Decision, Question, Response
from grader.services import people
from grader.wsgi import application
from tests.examples import MUSCLES, RIGHT, WRONG


@pytest.fixture
def headers(teacher):
    teacher.may_author = True
    teacher.save()
    return {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}


@pytest.fixture
def call(client, headers):
    def send(method, path, body=None, status=200):
        reply = getattr(client, method)(
            f"/api/v1{path}", body, content_type="application/json", headers=headers
        )
        assert reply.status_code == status, reply.text
        return reply.json()

    return send


def submission(**answers):
    return {
        "responses": [
            {"student": key, "question": "muscles", "answer": answer} for key, answer in answers.items()
        ]
    }


def test_from_a_question_to_a_gradebook(call, work):
    stored = call("post", "/questions", MUSCLES, 201)
    assert call("put", f"/questions/{stored['number']}", stored["question"]) == stored
    course = call("post", "/courses", {"name": "Biology"}, 201)["id"]
    added = call("post", f"/courses/{course}/assignments", {"title": "Quiz"}, 201)
    assignment = f"/assignments/{added['id']}"
    right, wrong = call("post", f"{assignment}/responses", submission(a=RIGHT, b=WRONG))["ids"]
    assert call("get", f"/responses/{right}")["status"] == "waiting"
    work()
    result = call("get", f"/responses/{right}")
    assert (result["student"], result["score"], result["verdict"]) == ("a", 2, "correct")
    assert "bones" in " ".join(RIGHT[start:end] for start, end in result["facets"][1]["evidence"])
    labels = {"reference": result["reference"], "labels": ["expressed", "unaddressed"]}
    assert call("post", f"/responses/{wrong}/decisions", labels)["decision"]["teacher"] == "teacher"
    assert [row["total"] for row in call("get", f"{assignment}/gradebook")["rows"]] == [2, 1]


def test_a_scheme_comes_back_as_points_that_are_labelled_by_id(call, assignment, work):
    question = {"id": "speed", "text": "Calculate it.", "points": 2, "references": ["22.5 (1) m/s (1)"]}
    number = call("post", "/questions", question, 201)["number"]
    answer = {"student": "a", "question": "speed", "answer": "225 m/s"}
    (response,) = call("post", f"/assignments/{assignment.pk}/responses", {"responses": [answer]})["ids"]
    work()
    points = call("get", f"/questions/{number}")["question"]["references"][0]["facets"]
    result = call("get", f"/responses/{response}")
    for facet, point in zip(result["facets"], points, strict=True):
        assert (facet["id"], facet["kind"]) == (point["id"], point["kind"])
    assert (result["score"], result["facets"][0]["reason"]) == (1, "225 m/s is 10 times too large.")
    decision = {"reference": result["reference"], "labels": {point["id"]: "expressed" for point in points}}
    assert call("post", f"/responses/{response}/decisions", decision)["score"] == 2


def test_a_scheme_whose_text_is_changed_is_read_again(call, work):
    question = {"id": "speed", "text": "Calculate it.", "points": 2, "references": ["22.5 (1) m/s (1)"]}
    path = f"/questions/{call('post', '/questions', question, 201)['number']}"
    work()
    question = call("get", path)["question"]
    question["references"][0]["text"] = "45 (1) m/s (1)"
    call("put", path, question)
    work()
    assert call("get", path)["question"]["references"][0]["facets"][0]["statement"] == "45"


def test_a_misspelled_field_is_refused_and_a_rounding_left_out_is_kept(call):
    assert "pionts" in call("post", "/questions", MUSCLES | {"pionts": 3}, 422)["detail"]
    number = call("post", "/questions", MUSCLES | {"rounding": 0.25}, 201)["number"]
    assert call("put", f"/questions/{number}", MUSCLES)["question"]["rounding"] == 0.25


def test_a_put_leaves_another_teachers_assignment_until_its_teacher_takes_the_update(
    call, client, admin, graded, work, answer_of
):
    call("post", f"/responses/{answer_of('wrong').pk}/decisions", {"score": 0.5})
    number = Question.objects.get().pk
    as_admin = {"Authorization": f"Bearer {people.create_token(admin, 'Test')}"}
    address = f"/api/v1/questions/{number}?scale_marks=true"
    client.put(address, MUSCLES | {"points": 10}, content_type="application/json", headers=as_admin)
    path = f"/assignments/{graded.pk}/updates"
    assert call("get", path)[0]["state"] == "pending"
    work()
    (update,) = call("get", path)
    assert (update["state"], update["points"], update["new_points"]) == ("done", 2, 10)
    move = {"response": answer_of("right").pk, "student": "right", "score": 2, "new_score": 10}
    assert move in update["moves"]
    assert [(mark["if_scaled"], mark["if_kept"]) for mark in update["marks"]] == [(2.5, 0.5)]

    taken = {"number": number, "version": update["version"]}
    assert "scale or stay" in call("post", path, taken, 400)["detail"]
    call("post", path, taken | {"version": 1, "scale_marks": True}, 409)
    for _ in range(2):
        assert call("post", path, taken | {"scale_marks": True})["points"] == 10
    work()
    assert (answer_of("right").score, answer_of("wrong").score, call("get", path)) == (10, 2.5, [])


def test_a_put_moves_ones_own_assignment_once_it_says_whether_marks_scale(call, graded, answer_of):
    call("post", f"/responses/{answer_of('wrong').pk}/decisions", {"score": 1})
    path = f"/questions/{Question.objects.get().pk}"
    call("put", path, MUSCLES | {"points": 4})
    assert answer_of("wrong").item.rubric.points == 2
    call("put", f"{path}?scale_marks=true", MUSCLES | {"points": 6})
    assert (answer_of("wrong").item.rubric.points, answer_of("wrong").score) == (6, 3)


def test_a_question_is_private_until_its_owner_shares_it(call, client, colleague):
    stored = call("post", "/questions", MUSCLES, 201)
    assert (stored["owner"], stored["is_shared"]) == ("teacher", False)
    theirs = {"Authorization": f"Bearer {people.create_token(colleague, 'Test')}"}
    path = f"/questions/{stored['number']}"
    assert client.get("/api/v1/questions", headers=theirs).json() == []
    assert client.get(f"/api/v1{path}", headers=theirs).status_code == 404
    shared = call("put", f"{path}/sharing", {"is_shared": True})
    assert client.get("/api/v1/questions", headers=theirs).json() == [shared]
    reply = client.put(f"/api/v1{path}/sharing", {"is_shared": False}, "application/json", headers=theirs)
    assert reply.status_code == 403


def test_submitting_is_idempotent_and_all_or_nothing(call, assignment):
    path = f"/assignments/{assignment.pk}/responses"
    first = call("post", path, submission(a=RIGHT))
    again = call("post", path, submission(A=RIGHT))
    assert again == {"added": 0, "changed": 0, "unchanged": 1, "ids": first["ids"]}
    bad = {"responses": [*submission(b=RIGHT)["responses"], {"student": "c", "question": "no", "answer": ""}]}
    assert "No question has the id “no”" in call("post", path, bad, 400)["detail"]
    assert Response.objects.count() == 1


def test_a_decision_can_be_repeated_but_does_not_overwrite_one_unseen(call, graded, answer_of):
    path = f"/responses/{answer_of('wrong').pk}/decisions"
    first = call("post", path, {"score": 0.5})
    assert call("post", path, {"score": 0.5}) == first
    call("post", path, {"score": 1}, 409)
    call("post", path, {"score": 3, "seen_decision": first["decision"]["id"]}, 400)
    assert call("post", path, {"comment": "See me", "seen_decision": first["decision"]["id"]})["score"] == 0.5
    assert (Decision.objects.count(), answer_of("wrong").comment) == (1, "See me")


def test_results_come_in_pages_and_by_status(call, graded):
    path = f"/assignments/{graded.pk}/responses"
    first = call("get", path, {"limit": 3})
    rest = call("get", path, {"after": first["next_after"]})
    assert (len(first["results"]), len(rest["results"]), rest["next_after"]) == (3, 1, None)
    flagged = call("get", path, {"status": "flagged"})["results"]
    assert [result["student"] for result in flagged] == ["doubtful"]


@pytest.fixture
def _connection_stays_open():
    """A WSGI request would close the connection that holds the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def operations():
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method in methods:
            yield method, path


@pytest.mark.usefixtures("_connection_stays_open")
@pytest.mark.parametrize(("method", "path"), list(operations()))
def test_the_api_keeps_to_its_schema(method, path, graded, headers, answer_of):
    operation = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)[path][method]
    existing = {
        "number": Question.objects.get().pk,
        "course_id": graded.course_id,
        "assignment_id": graded.pk,
        "response_id": answer_of("doubtful").pk,
    }
    conformance = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(valid | invalid if method != "get" else valid, st.integers(0, 4))
    def check(case, roll):
        if roll or method != "get":
            case.path_parameters = {name: existing[name] for name in case.path_parameters or ()}
        with transaction.atomic():
            case.validate_response(case.call(headers=headers), checks=conformance)
            transaction.set_rollback(True)

    check()

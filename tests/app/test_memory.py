"""Last year the teacher gave full marks to an answer that the grader gives one mark."""

import csv
import io
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from grader.formats.questions import parse_question
from grader.models import Course, Decision, Question, Response, SpotCheck, Status, Student, Suggestion, User
from grader.services import assignments, authoring, courses, people, privacy
from grader.services.importing import undoing
from grader.services.memory import sources
from grader.services.review import spot_check
from grader.web import feedback
from tests.app.forms import Form, text_of
from tests.app.test_consistency import ONE, OTHER
from tests.app.test_learning import ALIKE, OTHERS, TAUGHT
from tests.examples import DOUBTFUL, MUSCLES, RIGHT, WRONG

BODY = "Muscles move the body."
COMMENT = "Say which part of the body."
MOVE, BONES = MUSCLES["references"][0]["facets"]
JOB = {"w1": "main", "w2": "job", "statement": "It is their main job."}


def with_points(*points):
    return MUSCLES | {"references": [MUSCLES["references"][0] | {"facets": list(points)}]}


def edit(question):
    authoring.save_question(parse_question(question), None, Question.objects.get())


def answer(student):
    return Response.objects.with_status().get(student__key=student)


def is_remembered(student):
    return answer(student).suggestion.is_remembered


@pytest.fixture
def marked(hand_in, card, work):
    hand_in({"Rosalind": BODY, "Mark": WRONG})
    card("Rosalind").press("expressed 1", comment=COMMENT, reason="Agreed with the department.")
    work()


@pytest.fixture
def outsider():
    return User.objects.create(username="outsider")


@pytest.fixture
def owned(marked, teacher):
    """The question is the teacher's, and shared."""
    Question.objects.update(owner=teacher, is_shared=True)
    return Question.objects.get()


def test_the_same_answer_gets_the_mark_and_the_comment_and_the_card_says_so(
    marked, new_class, card, course, admin
):
    courses.set_archived(course, True, admin)
    quiz = new_class({"same": "muscles move body", "negated": "Muscles do not move the body."})
    same = answer("same")
    assert (same.score, same.status, same.decision) == (2, Status.SUGGESTED, None)
    assert (same.comment, same.reason) == (COMMENT, "")
    assert not is_remembered("negated")
    text = card("same").text
    assert f"You gave this answer 2 in “Quiz 1”, {Decision.objects.get().created_at:%B %Y}." in text
    assert "Rosalind" not in text
    assert "department" not in text
    (sheet,) = feedback.sheets(quiz, [same.student])
    assert (sheet.is_pending, sheet.parts[0].explanation.response.comment) == (False, COMMENT)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (MUSCLES | {"by_hand": True, "references": []}, BODY),
        (MUSCLES | {"text": "What is 6 × 7?", "references": ["42"]}, "41"),
    ],
)
def test_a_typed_score_is_remembered_and_scaled(
    assignment, hand_in, card, new_class, teacher, page, question, text
):
    edit(question)
    hand_in({"first": text})
    card("first").press("save", score="1.5")
    assignments.set_released(assignment, True, teacher)
    edit(question | {"points": 4})
    quiz = new_class({"same": text})
    assert (answer("same").score, answer("same").status) == (3, Status.SUGGESTED)
    assert "The teacher set this score." in text_of(page.get(f"/assignments/{quiz.pk}/feedback/"))
    assert "You gave this answer 1.5 out of 2" in card("same").text
    card("same").press("accept")
    assert answer("same").decision.score == 3


def test_a_section_that_is_graded_already_follows_marks_comments_and_undo(hand_in, new_class, card, work):
    hand_in({"first": BODY})
    new_class({"same": BODY})
    card("first").press("expressed 1")
    work()
    assert answer("same").score == 2
    card("first").press("skip", comment=COMMENT)
    work()
    assert answer("same").comment == COMMENT
    card("first").press("undo")
    work()
    assert (answer("same").score, answer("same").comment, is_remembered("same")) == (1, "", False)


def test_a_late_answer_gets_the_mark_of_a_replaced_attempt(marked, hand_in):
    hand_in({"Rosalind": RIGHT, "late": BODY})
    assert (answer("late").score, answer("late").comment) == (2, COMMENT)


def test_undoing_an_import_forgets_its_marks(marked, new_class, assignment, teacher, work):
    new_class({"same": BODY})
    undoing.undo(undoing.imports(assignment).first(), teacher)
    work()
    assert (answer("same").score, answer("same").comment) == (1, "")


def test_a_remembered_comment_does_not_keep_an_undone_import(marked, new_class, teacher):
    quiz = new_class({"same": BODY})
    undoing.undo(undoing.imports(quiz).first(), teacher)
    assert not Student.with_removed.filter(key="same").exists()


def test_marks_that_disagree_are_put_to_the_teacher_once(marked, new_class, card, hand_in):
    new_class({"second": BODY})
    card("second").press("unaddressed 1")
    new_class({"third": BODY})
    assert (answer("third").score, answer("third").status) == (1, Status.FLAGGED)
    assert "different marks before" in card("third").text
    card("third").press("accept")
    new_class({"fourth": BODY})
    assert (answer("fourth").score, answer("fourth").status) == (1, Status.SUGGESTED)
    hand_in({"late": BODY})  # The mark in its own class comes first.
    assert (answer("late").score, answer("late").status) == (2, Status.SUGGESTED)


def test_marks_for_one_student_are_not_remembered(hand_in, card, new_class):
    texts = {"excused": BODY, "alone": WRONG, "appealed": "They keep you warm.", "blank": ""}
    hand_in(texts | {"twin": WRONG})
    card("excused").press("excuse")
    card("alone").press(f"apart {answer('alone').pk}").press("save", score="2")
    Response.objects.filter(student__key="appealed").update(appealed_at=F("created_at"))
    card("appealed").press("save", score="2")
    card("blank").press("save", score="2")
    new_class({f"next {student}": text for student, text in texts.items()})
    assert not Response.objects.filter(suggestion__is_remembered=True).exists()


@pytest.mark.parametrize(
    ("edited", "score", "status"),
    [
        (MUSCLES | {"text": "What do muscles mainly do?"}, 2, Status.SUGGESTED),
        (with_points(BONES, MOVE | {"statement": "Muscles move things."}), 2, Status.SUGGESTED),
        (with_points(MOVE, BONES, JOB), 1, Status.FLAGGED),
    ],
)
def test_labels_stay_on_the_points_that_an_edit_leaves_alone(marked, new_class, edited, score, status):
    edit(edited)
    new_class({"same": BODY})
    same = answer("same")
    assert (same.score, same.status, same.suggestion.is_remembered) == (score, status, True)
    assert same.comment == (COMMENT if status == Status.SUGGESTED else "")


def test_nothing_is_remembered_once_every_point_has_changed(marked, new_class):
    edit(with_points(JOB))
    new_class({"same": BODY})
    assert not is_remembered("same")


def test_a_typed_score_comes_back_for_review_when_the_scheme_has_changed(hand_in, card, new_class):
    hand_in({"first": BODY})
    card("first").press("save", score="0.5")
    edit(with_points(MOVE, JOB))
    new_class({"same": BODY})
    assert (answer("same").score, answer("same").status) == (0.5, Status.FLAGGED)


def test_another_wording_for_the_only_point_does_not_drop_a_typed_score(hand_in, card, new_class):
    point = {"statement": "75 km/h", "kind": "number"}
    speed = MUSCLES | {"text": "How fast?", "references": [{"text": "75 km/h", "facets": [point]}]}
    edit(speed)
    hand_in({"first": "70 km/h"})
    card("first").press("save", score="1")
    edit(speed | {"references": [{"text": "75 km/h", "facets": [point | {"alternatives": ["47 mph"]}]}]})
    new_class({"same": "70 km/h"})
    assert (answer("same").score, answer("same").status) == (1, Status.FLAGGED)


def test_a_mark_by_another_right_answer_keeps_its_score(assignment, hand_in, card, new_class):
    warmth = {"text": "Shivering makes heat.", "facets": [{"w1": "Shivering", "w2": "heat"}]}
    edit(MUSCLES | {"references": [*MUSCLES["references"], warmth]})
    hand_in({"first": BODY})
    other = assignment.items.get().rubric.references.last()
    card("first").press(f"reference {other.pk}").press("expressed 0")
    new_class({"same": BODY})
    assert (answer("same").score, answer("same").status) == (2, Status.SUGGESTED)
    assert "You gave this answer 2" in card("same").text


def test_the_owners_marks_reach_a_colleague_only_while_shared(
    owned, new_class, outsider, teacher, card, browser_of, work
):
    new_class({"same": BODY}, outsider)
    text = card("same", browser_of(outsider)).text
    assert "teacher gave this answer 2 in another course" in text
    assert not any(secret in text for secret in ("Quiz 1", "Biology", "Rosalind"))
    authoring.set_shared([owned], False, teacher)
    work()
    assert (answer("same").score, answer("same").comment) == (1, "")
    authoring.set_shared([owned], True, teacher)
    work()
    assert answer("same").score == 2


def test_a_colleagues_marks_move_only_the_colleagues_classes(owned, new_class, outsider, card, browser_of):
    new_class({"theirs": BODY}, outsider)
    card("theirs", browser_of(outsider)).press("save", score="0")
    new_class({"mine": BODY})
    new_class({"their next": BODY}, outsider)
    assert (answer("mine").score, answer("mine").status) == (2, Status.SUGGESTED)
    assert (answer("their next").score, answer("their next").status) == (0, Status.SUGGESTED)


def test_marks_come_and_go_with_a_teacher(marked, new_class, outsider, teacher, admin, work):
    course = new_class({"same": BODY}, outsider).course
    assert not is_remembered("same")  # The question is the school's.
    people.change_teachers(course, [teacher], [], admin)
    work()
    assert is_remembered("same")
    people.change_teachers(course, [], [teacher.pk], admin)
    work()
    assert not is_remembered("same")


def test_the_switch_turns_memory_off_in_both_directions(marked, new_class, assignment, teacher, work):
    quiz = new_class({"same": BODY})
    assignments.set_learning(quiz, False, teacher)
    assert (answer("same").score, answer("same").comment) == (1, "")  # With no worker's help.
    assignments.set_learning(quiz, True, teacher)
    work()
    assert answer("same").score == 2
    assignments.set_learning(assignment, False, teacher)
    work()
    assert answer("same").score == 1


def test_released_grades_stay_until_they_are_taken_back(marked, new_class, teacher, card, work):
    quiz = new_class({"same": BODY})
    assignments.set_released(quiz, True, teacher)
    card("Rosalind").press("save", score="0")
    work()
    assert answer("same").score == 2
    assert "This answer has been marked before." in card("same").text
    assignments.set_released(quiz, False, teacher)
    work()
    assert answer("same").score == 0


@pytest.mark.parametrize(
    "address",
    [
        "/assignments/{quiz}/export/canvas/",
        "/assignments/{quiz}/feedback/",
        "/courses/{course}/gradebook.csv",
    ],
)
def test_exported_marks_stay_whatever_is_marked_elsewhere(
    marked, new_class, page, card, teacher, work, address
):
    quiz = new_class({"changed": BODY, "marked later": WRONG, "own": RIGHT})
    assert page.get(address.format(quiz=quiz.pk, course=quiz.course_id)).status_code == 200
    card("Rosalind").press("undo").press("save", score="0", comment="No.")
    card("Mark").press("save", score="2")
    work()
    page.get(address.format(quiz=quiz.pk, course=quiz.course_id))
    card("own").press("accept")  # The assignment learns again, and from its own marks.
    work()
    assert (answer("changed").score, answer("marked later").score) == (2, 0)
    assert answer("changed").comment == COMMENT
    assert "marks in other assignments move nothing here" in text_of(page.get(f"/assignments/{quiz.pk}/"))
    assignments.regrade(quiz, teacher)
    work()
    assert (answer("changed").score, answer("marked later").score) == (0, 2)


def test_an_upgrade_finds_earlier_exports_in_the_audit_log(graded, course, page):
    other = course.assignments.create(title="Quiz")
    page.get(f"/assignments/{graded.pk}/export/canvas/")
    course.assignments.update(exported_at=None)
    migration = import_module("grader.migrations.0025_exported_at")
    migration.read_the_audit_log(apps, SimpleNamespace(connection=connection))
    assert list(course.assignments.filter(exported_at=None)) == [other]


def test_next_years_marks_leave_an_unreleased_assignment_alone(hand_in, new_class, card, work, assignment):
    hand_in({"last year": BODY})
    Response.objects.update(created_at=F("created_at") - timedelta(days=365))
    new_class({"this year": BODY})
    card("this year").press("expressed 1")
    work()
    assignments.regrade(assignment, None)
    work()
    assert answer("last year").score == 1


@pytest.mark.parametrize(
    ("comment", "travels"),
    [
        ("Good, Rosalind.", False),
        ("well done rosalind", False),
        ("Ask Mark.", False),
        ("One mark is for bones.", True),
    ],
)
def test_a_comment_that_names_a_student_stays_behind(marked, card, new_class, comment, travels):
    card("Rosalind").press("skip", comment=comment)
    new_class({"same": BODY})
    assert (answer("same").score, answer("same").comment) == (2, comment if travels else "")


@pytest.mark.parametrize("own", ["See me.", ""])
def test_a_comment_that_the_teacher_changed_or_removed_stays_so(marked, new_class, card, work, own):
    new_class({"same": BODY})
    card("same").press("skip", comment=own)
    card("Rosalind").press("skip", comment="Which part?")
    work()
    assert answer("same").comment == own


def test_erasing_takes_the_mark_and_every_comment_that_was_not_accepted(
    marked, new_class, card, teacher, admin, work
):
    new_class({"open": BODY})
    assignments.set_released(new_class({"released": BODY}), True, teacher)
    privacy.erase(Student.objects.get(key="Rosalind"), admin)
    assert not Response.objects.exclude(comment="").exists()
    work()
    assert (answer("open").score, answer("released").score) == (1, 2)
    assert "This answer has been marked before." in card("released").text


def test_an_accepted_comment_outlasts_its_source(marked, new_class, card, admin):
    new_class({"same": BODY})
    card("same").press("accept")
    privacy.erase(Student.objects.get(key="Rosalind"), admin)
    assert (answer("same").score, answer("same").comment) == (2, COMMENT)


def test_an_erased_name_does_not_travel_in_a_classmates_comment(marked, card, new_class, admin):
    card("Rosalind").press("skip", comment="Ask Mark.")
    privacy.erase(Student.objects.get(key="Mark"), admin)
    new_class({"same": BODY})
    assert (answer("same").score, answer("same").comment) == (2, "")


def test_remembered_marks_are_no_evidence_for_spot_checks(marked, new_class, card):
    quiz = new_class({"same": BODY, "new": RIGHT})
    assert spot_check.draw_more(quiz) == 1
    assert SpotCheck.objects.get().response == answer("new")
    SpotCheck.objects.create(response=answer("same"), is_random=True, confidence=1)
    card("same").press("accept")
    assert spot_check.SpotChecks(quiz).estimate.checked == 0


def test_the_api_says_so_and_labels_outweigh_a_remembered_score(marked, card, new_class, client, teacher):
    card("Rosalind").press("save", score="0.5")
    new_class({"same": BODY})
    token = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    address = f"/api/v1/responses/{answer('same').pk}"
    result = client.get(address, headers=token).json()
    assert (result["score"], result["is_remembered"], result["decision"]) == (0.5, True, None)
    body = {"reference": result["reference"], "labels": ["expressed", "expressed"]}
    result = client.post(f"{address}/decisions", body, content_type="application/json", headers=token).json()
    assert (result["score"], result["is_remembered"]) == (2, False)


def test_no_report_gives_a_remembered_mark_to_the_grader(hand_in, card, new_class, page, client, teacher):
    hand_in({"first": ONE})
    card("first").press("save", score="1")
    quiz = new_class({"same": ONE, "alike": OTHER})
    assert "given 1 by a teacher's earlier mark" in text_of(page.get(f"/assignments/{quiz.pk}/export/"))
    table = page.get(f"/assignments/{quiz.pk}/export/answers/").content.decode("utf-8-sig")
    deciders = {row["student"]: row["decided by"] for row in csv.DictReader(io.StringIO(table))}
    assert deciders == {"same": "marked before", "alike": "the grader"}
    token = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    rows = client.get(f"/api/v1/assignments/{quiz.pk}/gradebook", headers=token).json()["rows"]
    assert {row["student"]: row["cells"][0]["is_remembered"] for row in rows} == {
        "same": True,
        "alike": False,
    }
    assert "Marked before as 1. The grader suggested 0" in card("same").press("save", score="2").text


def test_the_overview_counts_remembered_marks_apart(marked, new_class, page):
    quiz = new_class({"same": BODY, "new": RIGHT, "flagged": DOUBTFUL})
    text = text_of(page.get(f"/assignments/{quiz.pk}/"))
    assert "Of 3 in all, the grader marked 1 by itself. 1 answer was marked before" in text


def test_only_the_latest_marks_are_read(marked, card, new_class, monkeypatch):
    card("Mark").press("accept")
    monkeypatch.setattr(sources, "MOST_MARKS", 1)
    new_class({"older": BODY, "newer": WRONG})
    assert (is_remembered("older"), is_remembered("newer")) == (False, True)


@pytest.mark.parametrize("is_long_ago", [False, True])
def test_similar_answers_profit_and_no_earlier_answer_is_shown(
    learnable, hand_in, card, new_class, page, is_long_ago
):
    hand_in({f"s{number}": text for number, text in enumerate(TAUGHT)})
    for number in range(len(TAUGHT)):
        card(f"s{number}").press("expressed 1")
    if is_long_ago:  # By another version of the question, and a network with shorter vectors.
        Course.objects.update(is_archived=True)
        edit(with_points(BONES, MOVE))
        Suggestion.objects.update(engine_version="0.0.1+earlier", meaning=b"\x00\x3c")
    quiz = new_class({"alike": ALIKE} | {f"other{number}": text for number, text in enumerate(OTHERS)})
    assert (answer("alike").suggestion.base.score, answer("alike").score) == (1, 2)
    text = card("alike").text
    assert "Your marks moved this from 1 to 2. It is like an answer that got 2 in “Quiz 1”" in text
    listed = Form(page, page.get(f"/assignments/{quiz.pk}/answers/?show=moved")).text
    assert ALIKE in listed
    assert not any(earlier in text + listed for earlier in TAUGHT)

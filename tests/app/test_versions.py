"""An assignment keeps its version of a question, and no score is above its maximum."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.aggregate import scoring
from grader.engine.results import Label
from grader.formats.questions import parse_question
from grader.models import Decision, Item, Question, Response, Status, User
from grader.services import assignments, authoring, links, question_updates, scheme_scaling, versions
from grader.services.reports import gradebook
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, WRONG

SPEED = {"id": "speed", "text": "Calculate the speed.", "points": 2, "references": ["22.5 (1) m/s (1)"]}


@pytest.fixture
def outsider():
    return User.objects.create(username="outsider", may_author=True)


@pytest.fixture
def author(teacher):
    teacher.may_author = True
    teacher.save()
    return teacher


@pytest.fixture
def edit(work):
    def save(author, entry=MUSCLES, **changes):
        question = Question.objects.get(key=entry["id"])
        authoring.save_question(parse_question(entry | changes), author, question)
        work()

    return save


@pytest.fixture
def update_page(page, work):
    def open_page(item):
        page.get(f"/items/{item.pk}/update/")
        work()
        return Form(page, page.get(f"/items/{item.pk}/update/"))

    return open_page


@pytest.fixture
def set_points(teacher, work):
    def set_points(points, scale_marks, key="muscles"):
        item = item_of(key)
        rubric = versions.with_points(item.rubric, Decimal(points), teacher)
        versions.move_item(item, rubric, teacher, scale_marks)
        work()

    return set_points


@pytest.fixture
def paste(page, assignment, work):
    """Changes a question on the Scheme tab, and applies the change."""

    def paste(key, **fields):
        item = item_of(key)
        form = Form(page, page.get(f"/assignments/{assignment.pk}/scheme/edit/"), "form.scheme")
        form.press("save", **{f"{name}-{item.pk}": value for name, value in fields.items()})
        Form(page, page.get(f"/questions/{item.question_id}/change/")).press("apply")
        work()

    return paste


def item_of(key="muscles"):
    return Item.objects.get(question__key=key)


def test_another_authors_edit_waits_until_a_teacher_has_seen_it(
    graded, edit, outsider, page, answer_of, update_page, work
):
    edit(outsider, points=10)
    page.post(f"/assignments/{graded.pk}/regrade/")
    work()
    assert answer_of("right").score == 2
    assert "has a newer version" in page.get(f"/assignments/{graded.pk}/").text
    form = update_page(item_of())
    assert f"{RIGHT} 2 → 10" in form.text
    form.press("take")
    work()
    assert answer_of("right").score == 10
    assert "has a newer version" not in form.text


def test_an_update_is_not_taken_if_the_question_was_edited_again(graded, edit, outsider, update_page):
    edit(outsider, points=10)
    form = update_page(item_of())
    edit(outsider, points=1)
    assert "has been edited again" in form.press("take").text
    assert item_of().rubric.points == 2


def test_a_preview_covers_answers_that_came_after_it(graded, edit, outsider, update_page, hand_in):
    edit(outsider, points=10)
    update_page(item_of())
    hand_in({"late": "Muscles move bones."})
    assert "Muscles move bones. 2 → 10" in update_page(item_of()).text


def test_an_edit_reaches_the_authors_unreleased_assignments_and_those_with_nothing_graded(
    graded, course, author, edit, outsider
):
    question = Question.objects.get()
    others = outsider.courses.create(name="Physics")
    for title, where in {"Released": course, "Unused": others, "Open": others}.items():
        assignments.ask(where.assignments.create(title=title), question)
    course.assignments.filter(title="Released").update(is_released=True)
    others.assignments.filter(title="Open").update(is_open=True)
    edit(author, points=10)
    points = dict(Item.objects.values_list("assignment__title", "rubric__points"))
    assert points == {"Quiz 1": 10, "Released": 2, "Unused": 10, "Open": 2}


@pytest.mark.parametrize(("choice", "expected"), [("scale", Decimal("1.8")), ("keep", 2)])
def test_a_mark_of_9_is_never_out_of_2(
    bank, graded, work, decide, edit, outsider, update_page, answer_of, teacher, choice, expected
):
    bank(MUSCLES | {"points": 10})
    work()
    decide("wrong", "save", score="9", comment="Nearly.")
    edit(outsider, points=2)
    form = update_page(item_of())
    assert "9 of 10 1.8 of 2 if scaled 2 if kept" in form.text
    assert "scale or stay" in form.press("take", marks="").text
    form.press("take", marks=choice)
    answer = answer_of("wrong")
    assert (answer.score, answer.status) == (expected, Status.DECIDED)
    assert (answer.decision.teacher, answer.decision.comment) == (teacher, "Nearly.")
    assert answer.decision.rescaled_from.before.score == 9


def test_an_authors_own_change_of_points_asks_about_marks(graded, author, page, decide, answer_of):
    decide("right", "unaddressed 0")
    address = f"/questions/{Question.objects.get().pk}/edit/"
    preview = Form(page, Form(page, page.get(address), "#editor").press("save", points="10").reply)
    assert "scale or stay" in preview.press("apply", marks="").text
    preview.press("apply", marks="scale")
    decision = answer_of("right").decision
    assert (decision.score, decision.is_override) == (5, False)


def test_accepting_a_mark_that_stayed_does_not_change_it(graded, decide, set_points, answer_of):
    decide("right", "unaddressed 0")
    set_points(10, scale_marks=False)
    decide("right", "accept")
    assert answer_of("right").score == 1


def test_undo_goes_back_through_marks_that_are_out_of_the_new_points(
    graded, page, decide, set_points, answer_of
):
    decide("wrong", "save", score="2")
    decide("wrong", "save", score="1.5")
    set_points(10, scale_marks=True)
    set_points(8, scale_marks=False)
    assert answer_of("wrong").score == Decimal("7.5")
    page.post(f"/assignments/{graded.pk}/undo/")
    assert (answer_of("wrong").score, answer_of("wrong").status) == (8, Status.DECIDED)
    page.post(f"/assignments/{graded.pk}/undo/")
    assert answer_of("wrong").decision is None


def test_undo_takes_back_the_latest_mark_and_not_one_that_was_rescaled_since(
    graded, page, bank, hand_in, decide, card, set_points, answer_of
):
    bank(SPEED)
    hand_in({"a": "3"}, "speed")
    decide("wrong", "save", score="2")
    card("a", question="speed").press("save", score="1")
    set_points(1, scale_marks=True)
    page.post(f"/assignments/{graded.pk}/undo/")
    assert (answer_of("wrong").score, answer_of("a", "speed").decision) == (1, None)


def test_a_marked_answer_that_comes_back_is_out_of_the_new_points(
    graded, decide, hand_in, set_points, answer_of
):
    decide("wrong", "save", score="2")
    hand_in({"wrong": "Something else."})
    set_points(1, scale_marks=False)
    hand_in({"wrong": WRONG})
    assert (answer_of("wrong").score, answer_of("wrong").status) == (1, Status.DECIDED)


def test_a_second_look_stays_open_and_an_excuse_stays(graded, decide, set_points, answer_of, teacher, client):
    decide("wrong", "save", score="1")
    decide("blank", "excuse")
    links.give_links(graded.course, teacher)
    assignments.set_released(graded, True, teacher)
    answer = answer_of("wrong")
    address = f"/s/{answer.student.link_token}/{graded.pk}/second-look/"
    client.post(address, {"item": answer.item_id, "message": "Please look again."})
    set_points(4, scale_marks=True)
    assert answer_of("wrong").awaits_second_look
    assert answer_of("blank").status == Status.EXCUSED
    assert Decision.objects.count() == 4


def test_no_score_is_above_the_maximum_while_answers_wait_to_be_graded_again(graded, teacher):
    item = item_of()
    versions.move_item(item, versions.with_points(item.rubric, Decimal(1), teacher), teacher, False)
    assert all((response.score or 0) <= 1 for response in Response.objects.all())


def test_an_assignment_keeps_its_own_points_through_later_edits(
    assignment, bank, hand_in, set_points, edit, author, outsider, update_page, answer_of, work
):
    bank(SPEED)
    hand_in({"a": "45 m/s"}, "speed")
    set_points(10, scale_marks=False, key="speed")
    assert Question.objects.get(key="speed").rubric.points == 2
    assert (answer_of("a", "speed").score, question_updates.items_behind(assignment)) == (5, [])
    edit(author, SPEED, points=4, references=["22.5 (3) m/s (1)"])
    assert answer_of("a", "speed").score == Decimal("2.5")
    edit(outsider, SPEED, references=["45 (1) m/s (1)"])
    form = update_page(item_of("speed"))
    assert "2.5 → 10" in form.text
    form.press("take")
    work()
    assert (answer_of("a", "speed").score, gradebook.build(assignment).points) == (10, 10)


def test_rewording_a_scaled_scheme_keeps_its_proportions_and_the_banks_points(
    bank, hand_in, set_points, author, paste, answer_of
):
    bank(SPEED)
    hand_in({"a": "45 m/s", "b": "22.5 m/s"}, "speed")
    set_points(10, scale_marks=False, key="speed")
    paste("speed", text="45 (1) m/s (1)")
    assert (answer_of("a", "speed").score, answer_of("b", "speed").score) == (10, 5)
    stored = Question.objects.get(key="speed").rubric
    assert (stored.points, stored.references.get().text) == (2, "45 (1) m/s (1)")


def test_the_editor_changes_an_assignments_own_points(graded, set_points, author, page, work, answer_of):
    set_points(10, scale_marks=False)
    editor = Form(page, page.get(f"/items/{item_of().pk}/edit/"), "#editor")
    assert (editor.fields()["item_points"], editor.fields()["points"]) == (["10"], ["2"])
    Form(page, editor.press("save", item_points="6").reply).press("apply")
    work()
    assert (answer_of("right").score, Question.objects.get().rubric.version) == (6, 1)


def test_the_scheme_tab_starts_from_the_assignments_version_and_changes_it_alone(
    assignment, bank, hand_in, edit, outsider, author, page, paste, answer_of, update_page
):
    bank(SPEED)
    hand_in({"a": "45 m/s"}, "speed")
    edit(outsider, SPEED, references=["99 (1) km/h (1)"])
    for address in (f"/assignments/{assignment.pk}/scheme/edit/", f"/items/{item_of('speed').pk}/edit/"):
        assert "22.5 (1) m/s (1)" in page.get(address).text
    paste("speed", text="45 (1) m/s (1)")
    assert answer_of("a", "speed").score == 2
    assert Question.objects.get(key="speed").rubric.references.get().text == "99 (1) km/h (1)"
    edit(author, SPEED, references=["98 (1) km/h (1)"])
    assert answer_of("a", "speed").score == 2
    assert "replaces those changes" in update_page(item_of("speed")).text


def test_a_colleagues_question_is_changed_for_the_assignment_alone(
    assignment, outsider, author, hand_in, paste, answer_of, page
):
    question = authoring.save_question(parse_question(SPEED), outsider)
    assignments.ask(assignment, question)
    hand_in({"a": "45 m/s"}, "speed")
    paste("speed", points="4")
    assert not item_of("speed").rubric.has_own_scheme
    paste("speed", text="45 (1) m/s (1)")
    assert answer_of("a", "speed").score == 4
    assert Question.objects.get(pk=question.pk).rubric.version == 1
    shown = text_of(page.get(f"/assignments/{assignment.pk}/scheme/"))
    assert "Changed for this assignment" in shown
    assert "has a newer version" not in shown


def test_a_change_for_one_assignment_does_not_push_out_anothers(graded, author, course, page, teacher):
    first = item_of()
    second = assignments.ask(course.assignments.create(title="Quiz 2"), first.question)
    Form(page, page.get(f"/items/{first.pk}/edit/"), "#editor").press("save", points="4")
    editor = Form(page, page.get(f"/items/{second.pk}/edit/"), "#editor").press("save", points="6")
    assert "Apply or discard it first" in editor.text
    assert editor.fields()["points"] == ["6"]


@settings(max_examples=150, derandomize=True)
@given(
    weights=st.lists(st.integers(1, 3), min_size=1, max_size=6),
    spare=st.integers(0, 2),
    is_grouped=st.booleans(),
    found=st.sets(st.integers(0, 5)),
    points=st.integers(2, 60),
)
def test_a_scaled_scheme_scores_in_proportion(weights, spare, is_grouped, found, points):
    written_for = max(sum(weights) - spare, 1)
    facets = []
    for position, weight in enumerate(weights):
        group = "all" if is_grouped else ""
        facets.append({"id": f"p{position}", "statement": "An idea.", "weight": weight, "group": group})
    groups = [{"id": "all", "most": written_for}] if is_grouped else []
    reference = {"text": "Ideas.", "in_marks": True, "facets": facets, "groups": groups}
    written = parse_question(MUSCLES | {"points": written_for, "references": [reference]})
    scaled = scheme_scaling.scaled_question(written, Decimal(points))
    labels = {f"p{position}": Label.EXPRESSED for position in found}
    before = scoring.calculate_score(written, written.references[0], labels).score
    after = scoring.calculate_score(scaled, scaled.references[0], labels).score
    assert (after == points) == (before == written_for)
    assert abs(after - before * points / written_for) <= Decimal("0.06")

"""The editor tries its unsaved edit on the teacher's class, and leads on to the next question."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grader.models import BackgroundTask, Course, Item, Job, Question, Response, State, User
from grader.services import assignments
from grader.services.importing import answers
from grader.services.queue import background_tasks
from grader.services.work import dispatch, previewing
from tests.app.forms import Form
from tests.examples import HALF, MUSCLES, RIGHT, WRONG, answers_file

ACCEPT_WRONG = {"r0f0-alternatives": WRONG}


class Editor(Form):
    """With the requests that htmx makes beside the form."""

    def __init__(self, client, address):
        super().__init__(client, client.get(address), "#editor")
        self.panel = self.soup.select_one("#class")

    def type(self, **typed):
        address = self.soup.select_one("#class [hx-post]")["hx-post"]
        self.panel = Form(None, self.client.post(address, self.fields() | typed)).soup
        return self

    def poll(self):
        self.panel = Form(None, self.client.get(self.panel.select_one("[hx-get]")["hx-get"])).soup
        return self

    def press(self, action, **typed):
        self.form["action"] = self.form["hx-post"]
        return super().press(action, **typed)

    @property
    def status(self):
        return " ".join(self.panel.get_text().split())

    @property
    def rows(self):
        return [" ".join(row.get_text().split()) for row in self.panel.select("#class-answers li")]


@pytest.fixture(autouse=True)
def _may_author(teacher):
    teacher.may_author = True
    teacher.save()


@pytest.fixture
def open_editor(page):
    def open_it(client=page, query=""):
        return Editor(client, f"/items/{Item.objects.earliest('pk').pk}/edit/{query}")

    return open_it


def bank_editor(client):
    return Editor(client, f"/questions/{Question.objects.get(key='muscles').pk}/edit/")


def trials():
    return BackgroundTask.objects.filter(kind="class")


def numbered_answers(count):
    return {f"s{number}": f"It has {number} muscles." for number in range(count)}


def test_it_opens_on_the_marks_as_they_are_and_asks_no_worker(hand_in, open_editor):
    hand_in({"ann": RIGHT, "bo": RIGHT, "cy": WRONG, "di": ""})
    editor = open_editor()
    assert sorted(editor.rows) == [f"{RIGHT} 2 ann and 1 other", f"{WRONG} 0 cy"]
    assert editor.panel.select("mark.idea-1")
    assert "3 answers, marked as now" in editor.type(id="renamed").status
    assert not trials().exists()


def test_marks_that_the_edit_moves_come_first_and_nothing_is_saved(hand_in, open_editor, work, answer_of):
    hand_in({"ann": RIGHT, "bo": HALF, "cy": WRONG})
    editor = open_editor().type(**ACCEPT_WRONG)
    assert "Trying your edit on 3 answers" in editor.status
    work()
    assert "1 mark would move Tried 3 of 3 answers." in editor.poll().status
    assert editor.rows[0].startswith(f"{WRONG} 0 → 1 cy")
    assert "digest" in editor.panel.select_one(".moves mark.idea-1").text
    assert not editor.panel.select("[hx-get]")
    assert (Question.objects.get().rubric.version, answer_of("cy").score) == (1, 0)


def test_it_says_how_the_edit_agrees_with_her_marks(
    hand_in, decide, open_editor, work, browser_of, colleague
):
    hand_in({"ann": RIGHT, "cy": WRONG, "di": "No idea."})
    decide("ann", "save", score="2")
    decide("cy", "save", score="1")
    decide("di", "excuse")
    editor = open_editor()
    assert "The scheme agrees with 1 of your 2 marks." in editor.status
    editor.type(**ACCEPT_WRONG)
    work()
    assert "No marks would move" in editor.poll().status
    assert "Your edit agrees with 2 of your 2 marks; was 1." in editor.status
    assert editor.rows[0] == f"{WRONG} 1 cy Your mark, and the edit now agrees"

    editor.type(points="4")  # Marks are compared in proportion.
    work()
    assert "agrees with 1 of your 2 marks, as before." in editor.poll().status

    User.objects.update(may_author=True)
    assert "1 of the 2 marks by teachers" in open_editor(browser_of(colleague)).status


def test_a_learned_mark_is_not_put_down_to_the_edit(hand_in, open_editor, work, answer_of):
    hand_in({"cy": WRONG})
    learned = answer_of("cy").suggestion
    learned.base_id, learned.pk, learned.score = learned.pk, None, 1
    learned.save()
    Response.objects.update(suggestion=learned)
    editor = open_editor().type(text="What do muscles do?")
    work()
    assert editor.poll().rows == [f"{WRONG} 1 cy Follows teachers' marks"]


def test_a_first_scheme_is_tried_on_answers_that_have_no_marks(bank, hand_in, open_editor, work):
    bank(MUSCLES | {"id": "new", "text": "What are muscles for?", "references": []})
    hand_in({"ann": RIGHT}, question="new")
    editor = open_editor()
    assert "Write the mark scheme or model answer first" in editor.type().status
    editor.type(**{"r0-text": "Muscles move bones."})
    work()
    assert "→ 2 ann" in editor.poll().rows[0]


def test_a_class_is_tried_in_slices_between_which_grading_goes_on(assignment, hand_in, open_editor, decide):
    hand_in(numbered_answers(12) | {"twin": "It has 11 muscles."})
    decide("s11", "save", score="1")
    BackgroundTask.objects.all().delete()
    editor = open_editor().type(points="4")
    other = assignment.course.assignments.create(title="Quiz 2")
    answers.import_file(other, answers_file({"late": RIGHT}), "quiz.csv")

    dispatch.run_next()

    assert "Tried 9 of 13 answers…" in editor.poll().status  # Eight texts, the marked one among them.
    assert "of your 2 marks" in editor.status
    assert editor.status.count("Not tried yet") == 4
    assert not Job.objects.exclude(state=State.DONE).exists()
    dispatch.run_next()
    assert "Tried 13 of 13 answers." in editor.poll().status
    task = trials().get()
    assert len(task.result["answers"]) == 12
    assert "It has" not in json.dumps([task.request, task.result])


def test_a_newer_edit_drops_the_results_of_the_one_that_is_running(hand_in, open_editor, work):
    hand_in({"ann": RIGHT})
    first_tab = open_editor().type(points="4")
    running = background_tasks.claim()
    second_tab = open_editor().type(points="6")
    previewing.try_class(running)
    assert "Trying your edit" in second_tab.poll().status
    work()
    assert "2 → 6" in second_tab.poll().rows[0]
    assert "edited in another tab" in first_tab.poll().status
    assert "→" not in first_tab.status


def test_the_same_edit_is_tried_again_only_for_new_answers(hand_in, open_editor, work):
    hand_in({"ann": RIGHT})
    editor = open_editor().type(points="4")
    work()
    assert "Tried 1 of 1" in editor.type(points="4", id="renamed").status
    hand_in({"bo": HALF})
    editor.type(points="4")
    work()
    assert "Tried 2 of 2" in editor.poll().status


def test_a_mistake_or_a_save_ends_the_trial(hand_in, open_editor):
    hand_in({"ann": RIGHT})
    editor = open_editor().type(points="4")
    assert "cannot be tried yet. “Points” must be a number" in editor.type(points="four").status
    assert not trials().exists()
    editor.type(points="4").press("save", points="4")
    assert not trials().exists()


def test_a_trial_that_failed_says_so(hand_in, open_editor):
    hand_in({"ann": RIGHT})
    editor = open_editor().type(points="4")
    trials().update(state=State.FAILED)
    assert "could not finish" in editor.poll().status
    assert "Trying your edit" in editor.type(points="4").status


def test_an_assignments_own_points_are_used(assignment, hand_in, open_editor, page, work):
    hand_in({"ann": RIGHT})
    editor = open_editor().type(item_points="10")
    work()
    assert "2 → 10" in editor.poll().rows[0]
    assert "out of 10, in place of 2" in editor.status


def test_names_are_hidden_and_answers_stay_text(hand_in, open_editor, teacher, answer_of):
    hand_in({"zq7": "<b>Muscles</b> move."})
    User.objects.update(hides_names=True)
    editor = open_editor()
    for shown in (editor.status, editor.type().status):
        assert "<b>Muscles</b> move." in shown
        assert f"Answer {answer_of('zq7').pk}" in shown
        assert "zq7" not in shown


def test_the_bank_shows_her_latest_class_and_nobody_elses(
    assignment, hand_in, page, console, browser_of, work
):
    hand_in({"ann": RIGHT})
    later = assignment.course.assignments.create(title="Quiz 2")
    answers.import_file(later, answers_file({"bo": HALF}), "quiz.csv")
    outsider = User.objects.create(username="outsider", may_author=True)
    elsewhere = Course.objects.create(name="Other")
    elsewhere.members.add(outsider)
    answers.import_file(elsewhere.assignments.create(title="Theirs"), answers_file({"cy": WRONG}), "quiz.csv")
    work()

    assert [row.split()[-1] for row in bank_editor(page).rows] == ["bo"]
    assert bank_editor(console).panel is None
    address = f"/questions/{Question.objects.get().pk}/try/class/"
    fields = bank_editor(page).fields() | {"points": "4"}
    assert "uscles" not in console.post(address, fields).text
    hers = {"item": assignment.items.get().pk}
    assert browser_of(outsider).post(address, fields, query_params=hers).status_code == 404
    assert not trials().exists()


def test_it_says_when_saving_would_not_reach_the_class(assignment, hand_in, page, teacher, open_editor):
    hand_in({"ann": RIGHT})
    assert "keeps its own version" not in bank_editor(page).status
    assignments.set_released(assignment, True, teacher)
    assert "keeps its own version" in bank_editor(page).status
    assert "keeps its own version" not in open_editor().status


def test_a_larger_class_takes_no_more_queries(hand_in, decide, open_editor):
    counts = []
    for size in (2, 6):
        hand_in(numbered_answers(size))
        decide(f"s{size - 1}", "save", score="1")
        with CaptureQueriesContext(connection) as queries:
            open_editor()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_erasing_a_student_ends_every_trial(hand_in, open_editor, console, answer_of):
    hand_in({"ann": RIGHT})
    open_editor().type(**{"r0f0-alternatives": RIGHT})
    console.post(f"/student-data/{answer_of('ann').student_id}/erase/")
    assert not trials().exists()


@pytest.fixture
def items(assignment, bank, page):
    """Three questions, of which the second is dropped."""
    bank(*(MUSCLES | {"id": key, "text": f"{key}?"} for key in ("dropped", "last")))
    for question in Question.objects.order_by("pk"):
        page.post(f"/assignments/{assignment.pk}/questions/", {"question": question.pk})
    assignment.items.filter(position=2).update(is_dropped=True)
    return list(assignment.items.all())


def address_of(form):
    return form.reply.wsgi_request.get_full_path()


def test_saving_leads_to_the_next_question_and_then_to_the_assignment(items, open_editor):
    editor = open_editor().press("save-next", points="3")
    assert address_of(editor) == f"/items/{items[2].pk}/edit/"
    assert Item.objects.get(pk=items[0].pk).rubric.points == 3
    assert "Save and go back to the assignment" in editor.text
    assert address_of(editor.press("save-next")) == f"/assignments/{items[0].assignment_id}/"


@pytest.mark.parametrize(
    ("query", "button", "leads_to"),
    [
        ("", "apply", "/assignments/{assignment}/scheme/"),
        ("", "apply-next", "/items/{last}/edit/"),
        ("?from=marking", "apply", "/items/{first}/marking/"),
        ("?from=marking", "discard", "/items/{first}/marking/"),
        ("?from=marking", "apply-next", "/items/{last}/edit/?from=marking"),
    ],
)
def test_the_way_on_holds_through_the_preview(items, hand_in, open_editor, page, query, button, leads_to):
    hand_in({"ann": RIGHT})
    editor = open_editor(query=query).press("add-misconception").press("save-next", points="3")
    preview = Form(page, editor.reply)
    assert preview.form.select_one(".primary").text == "Apply and go to the next question"
    assert preview.form.find("a", string="Keep editing")["href"] == f"/items/{items[0].pk}/edit/{query}"
    reply = page.post(address_of(preview), preview.fields() | {"action": button})
    first, _, last = items
    assert reply["Location"] == leads_to.format(assignment=first.assignment_id, first=first.pk, last=last.pk)
    assert Item.objects.get(pk=first.pk).rubric.points == (2 if button == "discard" else 3)


def test_a_save_that_moves_no_score_returns_to_marking(items, open_editor, page):
    editor = open_editor(query="?from=marking")
    reply = page.post(editor.form["hx-post"], editor.fields() | {"points": "3"})
    assert reply["Location"] == f"/items/{items[0].pk}/marking/"

"""What changing the scheme from an answer does to remembered and learned marks, and what its preview says."""

from dataclasses import replace

import pytest

from grader.models import BackgroundTask, Item, Response, Status
from grader.services import assignments, edits, privacy, question_updates
from grader.services.amending import offers, pending
from grader.services.amending.amendments import Action, Amendment
from grader.services.work import dispatch, previewing
from tests.app.test_learning import ALIKE, OTHERS, TAUGHT
from tests.app.test_memory import BODY, COMMENT, answer
from tests.examples import MUSCLES, WRONG


def amendment(words, action, number=0):
    point_id = Item.objects.last().rubric.to_engine().references[0].facets[number - 1].id if number else ""
    return Amendment(words, action, point_id)


def scores():
    return {response.student.key: response.score for response in Response.objects.all()}


@pytest.fixture
def amend(teacher, work):
    """Applies it, and returns the new score of each student whose score has moved."""
    teacher.may_author = True
    teacher.save()

    def apply(student, chosen):
        work()
        before = scores()
        pending.propose(answer(student), chosen, teacher)
        work()
        preview = edits.preview(pending.of_answer(answer(student), teacher).edit, teacher)
        assert pending.apply(answer(student), chosen, teacher)
        work()
        moved = {student: score for student, score in scores().items() if score != before[student]}
        assert {move.response.student.key: move.new_score for move in preview.moves} == moved
        return moved

    return apply


@pytest.fixture
def marked(hand_in, card):
    hand_in({"first": BODY})
    card("first").press("expressed 1", comment=COMMENT)


@pytest.fixture
def taught(learnable, hand_in, card):
    def teach(action="expressed 1", **typed):
        texts = {f"s{number}": text for number, text in enumerate([*TAUGHT, *OTHERS])}
        hand_in(texts | {"alike": ALIKE, "odd": "They tug on the scaffolding."})
        for number in range(len(TAUGHT)):
            card(f"s{number}").press(action, **typed)

    return teach


@pytest.mark.parametrize(
    ("action", "number", "moved"),
    [(Action.ACCEPT, 0, {"odd": 2}), (Action.REJECT, 2, {})],
)
def test_other_words_leave_a_learned_score_alone(taught, amend, action, number, moved):
    taught()
    assert amend("odd", amendment("tug on the scaffolding", action, number)) == moved
    assert answer("alike").score == 2


@pytest.mark.parametrize(("action", "typed"), [("expressed 1", {}), ("save", {"score": "2"})])
def test_a_new_key_idea_leaves_a_learned_score_alone(taught, amend, action, typed):
    taught(action, **typed)
    assert "alike" not in amend("odd", amendment("tug on the scaffolding", Action.ADD))
    assert list(answer("alike").suggestion.labels.values()) == ["expressed", "expressed", "unaddressed"]


def test_marks_still_teach_once_the_scheme_agrees_with_them(learnable, bank, hand_in, card, amend):
    bank(MUSCLES | {"references": [MUSCLES["references"][0] | {"in_marks": True}]})
    texts = [f"Muscles move the body{ending}." for ending in ("", " around", " about", " along")]
    hand_in({f"s{number}": text for number, text in enumerate([*texts, *OTHERS])} | {"alike": ALIKE})
    for number in range(len(texts)):
        card(f"s{number}").press("expressed 1")
    assert amend("s0", amendment("move the body", Action.ACCEPT, 2)) == {}
    assert answer("alike").score == 2


@pytest.mark.parametrize("words", ["digest food", "move the body"])
def test_a_remembered_mark_outlasts_words_that_do_not_go_against_it(marked, new_class, amend, words):
    new_class({"same": BODY, "other": WRONG})
    assert "same" not in amend("other", amendment(words, Action.ACCEPT))
    same = answer("same")
    assert (same.score, same.comment, same.status) == (2, COMMENT, Status.SUGGESTED)
    assert same.suggestion.is_remembered


@pytest.mark.parametrize(("number", "score"), [(2, 1), (0, 0)])
def test_rejected_words_go_before_a_remembered_mark(marked, new_class, amend, number, score):
    new_class({"same": BODY})
    assert amend("same", amendment("the body", Action.REJECT, number)) == {"same": score}


def test_an_exported_class_keeps_its_scheme_and_has_the_update(assignment, hand_in, new_class, amend):
    hand_in({"last year": WRONG})
    assignments.note_export([assignment])
    new_class({"this year": WRONG})
    assert amend("this year", amendment("digest food", Action.ACCEPT)) == {"this year": 2}
    assert question_updates.items_behind(assignment)


def test_words_that_earned_nothing_last_year_are_not_offered(hand_in, card, new_class, teacher):
    hand_in({"first": WRONG})
    item = new_class({f"s{number}": WRONG for number in range(4)}).items.get()
    assert offers.offers(item, teacher)
    card("first").press("accept")
    item = new_class({f"t{number}": WRONG for number in range(4)}).items.get()
    assert not offers.offers(item, teacher)


def test_a_preview_is_made_again_after_another_mark(hand_in, new_class, teacher, card, work):
    teacher.may_author = True
    teacher.save()
    hand_in({"first": BODY})
    new_class({"same": BODY})
    edit = edits.Edit.of(Item.objects.last().rubric)
    edit = replace(edit, content=replace(edit.content, text="What do muscles do?"))
    edits.submit(edit, teacher)
    work()
    card("first").press("expressed 1")
    work()
    assert not edits.preview(edit, teacher).is_finished
    work()
    preview = edits.preview(edit, teacher)
    assert (preview.is_finished, preview.moves) == (True, [])


def test_erasing_empties_a_preview_that_is_under_way(hand_in, teacher, admin, work, monkeypatch):
    monkeypatch.setattr(previewing, "SLICE", 1)
    teacher.may_author = True
    teacher.save()
    hand_in({"erased": WRONG, "other": WRONG})
    pending.propose(answer("other"), amendment("digest food", Action.ACCEPT), teacher)
    dispatch.run_next()
    task = BackgroundTask.objects.filter(kind=BackgroundTask.Kind.PREVIEW)
    assert task.get().result["grades"]
    privacy.erase(answer("erased").student, admin)
    assert not task.get().result
    work()
    preview = edits.preview(pending.of_answer(answer("other"), teacher).edit, teacher)
    assert [move.response for move in preview.moves] == [answer("other")]


def test_the_way_back_waits_for_learning(taught, teacher, page, work):
    taught()
    teacher.may_author = True
    teacher.save()
    chosen = amendment("tug on the scaffolding", Action.ACCEPT)
    pending.propose(answer("odd"), chosen, teacher)
    work()
    pending.apply(answer("odd"), chosen, teacher)
    while page.get(f"/responses/{answer('odd').pk}/amended/").status_code == 200:
        dispatch.run_next()
    assert answer("alike").score == 2

"""Doing what a button of the question's screen stands for, and saying what came of it."""

from dataclasses import dataclass, field, replace
from functools import partial

from grader.engine.fields import plain_number
from grader.engine.results import Label
from grader.errors import InputError
from grader.models import Item, Response, User
from grader.services.review import bulk
from grader.services.review.marks import Mark
from grader.web import card_form
from grader.web.marking.form import ScreenForm, ScreenVerb
from grader.web.page_wording import counted


@dataclass
class Report:
    added_comments: list[bulk.AddedComment]  # Those that can still be undone.
    done: str = ""
    problems: list[str] = field(default_factory=list)
    conflicting: list[Response] = field(default_factory=list)
    focus_on: int | None = None  # The id of an answer to go to.

    @property
    def went_well(self) -> bool:
        return not self.problems and not self.conflicting


def act(item: Item, teacher: User, posted: ScreenForm) -> Report:
    report = Report(list(posted.added_comments))
    try:
        if posted.verb == ScreenVerb.UNDO:
            _undo(item, teacher, report)
        else:
            _decide(item, teacher, posted, report)
    except InputError as error:
        report.problems.append(f"Not saved. {error}")
    return report


def _undo(item: Item, teacher: User, report: Report) -> None:
    last_comment = report.added_comments[-1] if report.added_comments else None
    undone_id, took_the_comment = bulk.undo(item, teacher, last_comment)
    report.focus_on = undone_id
    if last_comment and took_the_comment:
        report.added_comments.pop()
        report.focus_on = undone_id or next(iter(last_comment.response_ids), None)
        report.done = f"Your last {'mark and its comment are' if undone_id else 'comment is'} taken back."
    elif undone_id:
        report.done = "Your last mark is taken back."
    else:
        report.done = "There is nothing of yours to undo in this question."


def _decide(item: Item, teacher: User, posted: ScreenForm, report: Report) -> None:
    if not posted.targets:
        raise InputError("Tick some answers first.")
    change = _change(item, posted)
    if not change and not posted.comment:
        raise InputError("Type a mark or a comment first.")
    outcome = bulk.decide(item, teacher, posted.targets, change, posted.comment)
    if outcome.commented:
        report.added_comments.append(bulk.added_comment(posted.comment, outcome))
    report.done = _summary(posted.verb, outcome)
    report.conflicting = outcome.conflicting
    if outcome.replaced:
        whose = counted(outcome.replaced, "answer was,answers were")
        report.problems.append(f"{whose} replaced by a newer one, and got nothing.")
    if outcome.unfitting:
        whose = counted(outcome.unfitting, "answer is,answers are")
        report.problems.append(f"{whose} marked by other key ideas, and got nothing.")


def _change(item: Item, posted: ScreenForm) -> bulk.Change | None:
    """A typed score is kept whichever button is pressed, as on a card."""
    score = card_form.read_score(posted.typed_score)
    if score is not None:
        return partial(bulk.with_score, score=score, max_score=posted.max_score)
    match posted.verb:
        case ScreenVerb.CONFIRM:
            for state in posted.targets.values():
                if not state.decision_id and not state.suggestion_id:
                    raise InputError("An answer has no mark to confirm yet. Give it one.")
            return replace
        case ScreenVerb.RAISE:
            return partial(bulk.with_step, steps=1, max_score=posted.max_score)
        case ScreenVerb.LOWER:
            return partial(bulk.with_step, steps=-1, max_score=posted.max_score)
        case ScreenVerb.FLIP:
            return _flip(item, posted)
        case ScreenVerb.MOVE:
            [mark] = _shown_marks(item, posted, [posted.number])
            return lambda _: mark
    return None


def _flip(item: Item, posted: ScreenForm) -> bulk.Change:
    """Where the answers differ on the key idea, they all get it."""
    marks = _shown_marks(item, posted, list(posted.targets))
    points = marks[0].marking_points
    if not 1 <= posted.number <= len(points):
        raise InputError(f"There is no key idea {posted.number}.")
    point_id = points[posted.number - 1].id
    all_have_it = {mark.labels[point_id] for mark in marks if point_id in mark.labels} == {Label.EXPRESSED}
    return partial(
        bulk.with_label, point_id=point_id, label=Label.UNADDRESSED if all_have_it else Label.EXPRESSED
    )


def _shown_marks(item: Item, posted: ScreenForm, response_ids: list[int]) -> list[Mark]:
    marks = bulk.shown_marks(item, {response_id: posted.states[response_id] for response_id in response_ids})
    if not marks:
        raise InputError("That answer has changed since the page was drawn.")
    return list(marks.values())


def _summary(verb: ScreenVerb, outcome: bulk.BulkOutcome) -> str:
    sentences = []
    given = [response.decision for response in outcome.marked if response.decision]
    scores = " or ".join(plain_number(score) for score in sorted({decision.score for decision in given}))
    if given and verb == ScreenVerb.CONFIRM:
        sentences.append(f"Confirmed {scores} for {counted(len(given), 'answer')}.")
    elif given:
        sentences.append(f"Gave {scores} to {counted(len(given), 'answer')}.")
    if verb == ScreenVerb.FLIP and any(decision.is_override for decision in given):
        sentences.append("A mark that a teacher typed stays as it is.")
    if outcome.commented:
        sentences.append(f"Added your comment to {counted(len(outcome.commented), 'answer')}.")
    return " ".join(sentences) or "Nothing changed."

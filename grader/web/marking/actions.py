"""Doing what a button of the question's screen stands for, and saying what came of it."""

from dataclasses import dataclass, field, replace
from functools import partial

from django.utils.translation import gettext, ngettext, pgettext

from grader.engine.results import Label
from grader.errors import InputError
from grader.models import Decision, Item, Response, User
from grader.services.review import bulk
from grader.services.review.marks import Mark
from grader.web import card_form
from grader.web.marking.form import ScreenForm, ScreenVerb
from grader.web.template_library import points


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
        report.problems.append(gettext("Not saved. {problem}").format(problem=error))
    return report


def _undo(item: Item, teacher: User, report: Report) -> None:
    last_comment = report.added_comments[-1] if report.added_comments else None
    undone_id, took_the_comment = bulk.undo(item, teacher, last_comment)
    report.focus_on = undone_id
    if last_comment and took_the_comment:
        report.added_comments.pop()
        report.focus_on = undone_id or next(iter(last_comment.response_ids), None)
        if undone_id:
            report.done = gettext("Your last mark and its comment are taken back.")
        else:
            report.done = gettext("Your last comment is taken back.")
    elif undone_id:
        report.done = gettext("Your last mark is taken back.")
    else:
        report.done = gettext("There is nothing of yours to undo in this question.")


def _decide(item: Item, teacher: User, posted: ScreenForm, report: Report) -> None:
    if not posted.targets:
        raise InputError(gettext("Tick some answers first."))
    change = _change(item, posted)
    if not change and not posted.comment:
        raise InputError(gettext("Type a mark or a comment first."))
    outcome = bulk.decide(item, teacher, posted.targets, change, posted.comment)
    if outcome.commented:
        report.added_comments.append(bulk.added_comment(posted.comment, outcome))
    report.done = _summary(posted.verb, outcome)
    report.conflicting = outcome.conflicting
    if outcome.replaced:
        problem = ngettext(
            "{count} answer was replaced by a newer one, and got nothing.",
            "{count} answers were replaced by a newer one, and got nothing.",
            outcome.replaced,
        )
        report.problems.append(problem.format(count=outcome.replaced))
    if outcome.unfitting:
        problem = ngettext(
            "{count} answer is marked by other key ideas, and got nothing.",
            "{count} answers are marked by other key ideas, and got nothing.",
            outcome.unfitting,
        )
        report.problems.append(problem.format(count=outcome.unfitting))


def _change(item: Item, posted: ScreenForm) -> bulk.Change | None:
    """A typed score is kept whichever button is pressed, as on a card."""
    score = card_form.read_score(posted.typed_score)
    if score is not None:
        return partial(bulk.with_score, score=score, max_score=posted.max_score)
    match posted.verb:
        case ScreenVerb.CONFIRM:
            for state in posted.targets.values():
                if not state.decision_id and not state.suggestion_id:
                    raise InputError(gettext("An answer has no mark to confirm yet. Give it one."))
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
    marking_points = marks[0].marking_points
    if not 1 <= posted.number <= len(marking_points):
        raise InputError(gettext("There is no key idea {number}.").format(number=posted.number))
    point_id = marking_points[posted.number - 1].id
    all_have_it = {mark.labels[point_id] for mark in marks if point_id in mark.labels} == {Label.EXPRESSED}
    return partial(
        bulk.with_label, point_id=point_id, label=Label.UNADDRESSED if all_have_it else Label.EXPRESSED
    )


def _shown_marks(item: Item, posted: ScreenForm, response_ids: list[int]) -> list[Mark]:
    marks = bulk.shown_marks(item, {response_id: posted.states[response_id] for response_id in response_ids})
    if not marks:
        raise InputError(gettext("That answer has changed since the page was drawn."))
    return list(marks.values())


def _summary(verb: ScreenVerb, outcome: bulk.BulkOutcome) -> str:
    sentences = []
    given = [response.decision for response in outcome.marked if response.decision]
    if given:
        sentences.append(_marks_given(verb, given))
    if verb == ScreenVerb.FLIP and any(decision.is_override for decision in given):
        sentences.append(gettext("A mark that a teacher typed stays as it is."))
    if outcome.commented:
        count = len(outcome.commented)
        added = ngettext(
            "Added your comment to {count} answer.", "Added your comment to {count} answers.", count
        )
        sentences.append(added.format(count=count))
    return " ".join(sentences) or gettext("Nothing changed.")


def _marks_given(verb: ScreenVerb, given: list[Decision]) -> str:
    count = len(given)
    if verb == ScreenVerb.CONFIRM:
        sentence = ngettext(
            "Confirmed {scores} for {count} answer.", "Confirmed {scores} for {count} answers.", count
        )
    else:
        sentence = ngettext("Gave {scores} to {count} answer.", "Gave {scores} to {count} answers.", count)
    joint = pgettext("between scores", "or")
    scores = f" {joint} ".join(points(score) for score in sorted({decision.score for decision in given}))
    return sentence.format(scores=scores, count=count)

"""Spot checks: putting an assignment's marks to `grader.assurance`, and storing the checks that it draws."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from django.db.models import Count, Max, Q

from grader import assurance
from grader.engine.results import Verdict
from grader.models import (
    NEEDS_REVIEW,
    Assignment,
    Decision,
    Item,
    Response,
    Rubric,
    SpotCheck,
    Status,
    Suggestion,
)
from grader.models.responses import ResponseQuerySet
from grader.services.review import groups
from grader.services.review.marks import Mark

ASKED_FOR = 20
MOST_NEWCOMERS = 0.25  # Of a question's unreviewed answers, before they need checks of their own.
_FINDINGS = ("suggestion__facets", "suggestion__chances", "suggestion__meaning")  # Large, and not needed.


class SpotChecks:
    """What is known of an assignment's unreviewed marks. It is read on first use, in a few queries."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment

    @cached_property
    def estimate(self) -> assurance.Estimate:
        return assurance.estimate(list(self.questions.values()))

    @property
    def suggested(self) -> int:
        """The marks that no teacher has seen. With the blanks, as the overview counts them."""
        return len([answer for answer in self._answers if answer.status == Status.SUGGESTED])

    @property
    def waiting(self) -> int:
        return self._waiting_by_item.total()

    @cached_property
    def has_flagged(self) -> bool:
        return any(answer.status in NEEDS_REVIEW for answer in self._answers)

    @property
    def is_settled(self) -> bool:
        """Whether the teacher's own marks show that the review can end."""
        return not self.has_flagged and not self.waiting and not any(self._rounds.values())

    @property
    def asks_for_checks(self) -> bool:
        if self._assignment.course.is_archived:
            return False
        return bool(self.waiting) or any(self._due(item_id) for item_id in self.questions)

    @property
    def offers_more(self) -> bool:
        if self._assignment.course.is_archived or self.waiting:
            return False
        return any(question.drawable for question in self.questions.values())

    def draw_round(self, item: Item) -> bool:
        """Stores the checks that are due in the question, and says whether there were any."""
        wanted = self._due(item.pk)
        if wanted:
            at_random, least_sure = assurance.draw(self.questions[item.pk], wanted, Random())
            _store(at_random, least_sure)
            self._rounds[item.pk] = assurance.Round()
        return bool(wanted)

    @cached_property
    def questions(self) -> dict[int, assurance.QuestionAnswers]:
        """By the item's id."""
        by_item = defaultdict(list)
        for answer in self._answers:
            by_item[answer.item_id].append(answer)
        questions = {item_id: _question(answers) for item_id, answers in by_item.items()}
        for item_id, check in _checks(self._responses):
            if item_id in questions:
                questions[item_id].checks.append(check)
        newcomers = _newcomers(self._responses)
        for item_id, question in questions.items():
            unreviewed = sum(group.size for group in question.unreviewed)
            question.has_newcomers = newcomers.get(item_id, 0) > MOST_NEWCOMERS * unreviewed
        return questions

    def _due(self, item_id: int) -> assurance.Round:
        """Empty once the grades are final, and while a round or the grader is still to finish."""
        is_closed = self._assignment.is_released or self._assignment.course.is_archived
        if is_closed or self._waiting_by_item[item_id] or item_id in self._being_graded:
            return assurance.Round()
        return self._rounds.get(item_id, assurance.Round())

    @cached_property
    def _rounds(self) -> dict[int, assurance.Round]:
        rounds = assurance.next_rounds(list(self.questions.values()))
        return dict(zip(self.questions, rounds, strict=True))

    @cached_property
    def _waiting_by_item(self) -> Counter[int]:
        return Counter(answer.item_id for answer in self._answers if _is_waiting(answer))

    @cached_property
    def _being_graded(self) -> set[int]:
        return {answer.item_id for answer in self._answers if answer.status == Status.WAITING}

    @cached_property
    def _answers(self) -> list[Any]:
        of_suggestion = ("suggestion__verdict", "suggestion__is_remembered")
        fields = (*groups.KEY_FIELDS, *of_suggestion, "status", "rank", "spot_check")
        return list(self._responses.with_status().order_by("pk").values_list(*fields, named=True))

    @property
    def _responses(self) -> ResponseQuerySet:
        return Response.objects.filter(
            item__assignment=self._assignment, item__is_dropped=False, is_current=True
        )


def draw_more(assignment: Assignment) -> int:
    """At the teacher's request, from all the questions together. Says how many."""
    whole = assurance.QuestionAnswers()
    for question in SpotChecks(assignment).questions.values():
        whole.unreviewed += question.unreviewed
    at_random, _ = assurance.draw(whole, assurance.Round(ASKED_FOR), Random())
    _store(at_random, [])
    return len(at_random)


def _store(at_random: Sequence[assurance.AnswerGroup], least_sure: Sequence[assurance.AnswerGroup]) -> None:
    random_ids = {group.id for group in at_random}
    drawn = Response.objects.filter(pk__in=[group.id for group in (*at_random, *least_sure)], decision=None)
    checks = []
    for pk, suggestion_id, rank in drawn.order_by("pk").values_list("pk", "suggestion", "rank"):
        checks.append(
            SpotCheck(
                response_id=pk, is_random=pk in random_ids, suggestion_id=suggestion_id, confidence=rank
            )
        )
    # A colleague may have drawn the same answer at this moment.
    SpotCheck.objects.bulk_create(checks, ignore_conflicts=True)


def _is_waiting(answer: Any) -> bool:
    return answer.status == Status.SUGGESTED and answer.spot_check is not None


def _question(answers: Sequence[Any]) -> assurance.QuestionAnswers:
    """Blank answers and remembered marks count as marks, but checks on them would flatter the grader."""
    question = assurance.QuestionAnswers()
    queued = set()
    unreviewed = defaultdict(list)
    for answer in answers:
        if answer.status in (Status.EXCUSED, Status.UNREADY, Status.WAITING):
            continue
        question.marks += 1
        if answer.status in NEEDS_REVIEW or _is_waiting(answer):
            queued.add(groups.key(answer))
        is_judged = answer.suggestion__verdict != Verdict.BLANK and not answer.suggestion__is_remembered
        if answer.status == Status.SUGGESTED and is_judged:
            unreviewed[groups.key(answer)].append(answer)
    for key, members in unreviewed.items():
        first = members[0]
        question.unreviewed.append(assurance.AnswerGroup(first.pk, len(members), first.rank, key in queued))
    return question


def _newcomers(responses: ResponseQuerySet) -> dict[int, int]:
    """For each item, how many unreviewed answers came too late for its last random draw."""
    draws = SpotCheck.objects.filter(response__in=responses, is_random=True)
    is_later = Q(pk=None)
    for item_id, last_draw in draws.values_list("response__item").annotate(Max("drawn_at")):
        is_later |= Q(item=item_id, created_at__gt=last_draw)
    late = responses.filter(is_later).in_status(Status.SUGGESTED).exclude(suggestion__verdict=Verdict.BLANK)
    late = late.filter(suggestion__is_remembered=False)
    return dict(late.values_list("item").annotate(Count("pk")).order_by())


def _checks(responses: ResponseQuerySet) -> Iterator[tuple[int, assurance.Check]]:
    """With the id of each one's item. One key press is one check, whichever teacher made it."""
    answered = responses.filter(spot_check__is_random=True, decision__is_excused=False)
    drawn = answered.select_related("spot_check", "item__rubric", "suggestion").defer(*_FINDINGS)
    given = Decision.objects.filter(response__in=answered, undone_at=None, is_excused=False)
    given = given.select_related("rubric", "suggestion__reference__rubric").defer(*_FINDINGS)
    by_answer = defaultdict(list)
    for decision in given.order_by("pk"):
        by_answer[decision.response_id].append(decision)
    acts = set()
    for response in drawn.order_by("pk"):
        decisions = by_answer[response.pk]
        shown = decisions[0].suggestion if decisions else None
        if not shown or shown.is_remembered:
            continue
        if decisions[0].act in acts or not _is_by_same_grader(shown, response):
            continue
        acts.add(decisions[0].act)
        is_as_drawn = shown.pk == response.spot_check.suggestion_id
        confidence = response.spot_check.confidence if is_as_drawn else shown.confidence
        yield response.item_id, assurance.Check(confidence, _agrees(shown, decisions))


def _is_by_same_grader(shown: Suggestion, response: Response) -> bool:
    """A check says nothing of marks by another scheme or another engine. Other points are the same scheme."""
    if response.suggestion and response.suggestion.engine_version != shown.engine_version:
        return False
    return _scheme_id(shown.reference.rubric) == _scheme_id(response.item.rubric)


def _scheme_id(rubric: Rubric) -> int:
    return rubric.scaled_from_id or rubric.pk


def _agrees(shown: Suggestion, decisions: Sequence[Decision]) -> bool:
    """By the latest decision that is out of the same points, since a change of points is no opinion."""
    for decision in reversed(decisions):
        if decision.rubric.points == shown.reference.rubric.points:
            return decision.score == shown.score
    return Mark.of_decision(decisions[-1]) == Mark.of_suggestion(shown)

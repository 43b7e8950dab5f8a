"""A question's answers in sections by mark, and in groups by meaning.

A group that a teacher or learning changes keeps its place on the page, so that nothing jumps away.
That place is a `ScreenBlock`. It is drawn again, as several groups if its answers' marks have come to differ.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext, ngettext, pgettext

from grader.engine.results import Label
from grader.formats.stored_reasons import in_readers_language
from grader.models import NEEDS_REVIEW, Item, Response, Status, Suggestion, User
from grader.services.review import groups
from grader.web.card import Card
from grader.web.explanation import earlier_findings
from grader.web.marking.form import state_token
from grader.web.marking.remarks import remarks
from grader.web.template_library import points

MOST_ROWS = 12  # Of a group, so that all that one key confirms can be in view.
MOST_PICTURES = 3  # Likewise, where the rows are handwritten.


@dataclass(frozen=True)
class AnswerRow:
    """Students who wrote the very same, and whose answers stand alike."""

    cards: Sequence[Card]

    @cached_property
    def card(self) -> Card:
        return self.cards[0]

    @property
    def ids(self) -> str:
        return _ids(self.cards)

    @cached_property
    def is_doubtful(self) -> bool:
        return any(_is_doubtful(card) for card in self.cards)

    @property
    def markers(self) -> list[str]:
        """Who gave the mark, each once."""
        return list(dict.fromkeys(_marker(card.response) for card in self.cards))

    @cached_property
    def tag(self) -> str:
        """Where the answer stands, unless it is plainly the grader's mark or a teacher's."""
        response = self.card.response
        if response.awaits_second_look or self.card.is_settled:
            return gettext("Typed mark") if self.card.mark.score is not None else ""
        if response.decision:
            return gettext("The points have changed since it was marked")
        if response.superseded_decision_id:
            return gettext("Changed since it was marked")
        statuses = {_status(card) for card in self.cards}
        if statuses != {Status.SUGGESTED}:
            return str(min(statuses - {Status.SUGGESTED}).label)
        if _is_remembered(response):
            return gettext("Marked before")
        return gettext("Spot check") if self.is_doubtful else ""

    @property
    def reasons(self) -> list[str]:
        """What the rules found, who changed it, and what sent it to review. The card has every doubt."""
        response = self.card.response
        reasons = list(self.card.remarks)
        if response.decision or not response.suggestion:
            return reasons
        reasons += map(in_readers_language, response.suggestion.warnings)
        if response.is_alone:
            reasons.append(gettext("Taken out of its group."))
        caution = response.item.assignment.caution
        reasons += _learned(response.suggestion, caution)
        if response.suggestion.caution <= caution and not response.suggestion.warnings:
            reasons += map(in_readers_language, response.suggestion.doubts[:1])
        if self.card.score != self.card.max_score:
            reasons += filter(None, (idea.reason for idea in self.card.ideas if idea.finding.get("reason")))
        return reasons


@dataclass(frozen=True)
class KeyIdea:
    number: int
    statement: str
    label: Label | None  # None where the group's answers differ on it.
    name: str  # Of the label, such as "missing" or "not needed".

    @cached_property
    def description(self) -> str:
        description = gettext("Key idea {number}, {statement}: {label}")
        return description.format(number=self.number, statement=self.statement.rstrip("."), label=self.name)


@dataclass(frozen=True)
class MeaningGroup:
    cards: Sequence[Card]  # They have one score and one reference, and are all settled or all not.

    @cached_property
    def card(self) -> Card:
        return self.cards[0]

    @cached_property
    def ids(self) -> str:
        return _ids(self.cards)

    @cached_property
    def rows(self) -> list[AnswerRow]:
        return [AnswerRow(cards) for cards in _split(self.cards, map(_row_key, self.cards))]

    @cached_property
    def is_doubtful(self) -> bool:
        return any(_is_doubtful(card) for card in self.cards)

    @property
    def state(self) -> str:
        if self.card.is_settled:
            return "settled"
        return "doubtful" if self.is_doubtful else "open"

    @property
    def section(self) -> str:
        return _section_key(self.card)

    @property
    def is_lowest(self) -> bool:
        return self.card.score == 0

    @property
    def is_highest(self) -> bool:
        return self.card.score == self.card.max_score

    @property
    def summary(self) -> str:
        """What a screen reader says of it."""
        count = len(self.cards)
        if self.card.score is None:
            summary = ngettext("{count} answer, no mark, {state}", "{count} answers, no mark, {state}", count)
        else:
            summary = ngettext(
                "{count} answer, mark {score}, {state}", "{count} answers, mark {score}, {state}", count
            )
        return summary.format(count=count, score=points(self.card.score), state=self._state_name)

    @property
    def _state_name(self) -> str:
        if self.card.is_settled:
            return gettext("marked by a teacher")
        if self.is_doubtful:
            return gettext("to review")
        if all(_is_remembered(card.response) for card in self.cards):
            return gettext("marked before")
        return gettext("marked by the grader")

    @cached_property
    def stake(self) -> float:
        """The marks that are likely to be wrong, against the reading that it takes to find them."""
        if self.card.is_settled:
            return 0
        return sum(1 - card.response.rank for card in self.cards) / math.sqrt(len(self.rows))

    @property
    def key_ideas(self) -> list[KeyIdea]:
        key_ideas = []
        for idea in self.card.ideas:
            labels = {card.mark.labels[idea.point.id] for card in self.cards}
            if len(labels) == 1:
                key_ideas.append(KeyIdea(idea.number, idea.statement, idea.label, idea.name.lower()))
            else:
                key_ideas.append(
                    KeyIdea(idea.number, idea.statement, None, gettext("differs between these answers"))
                )
        return key_ideas


@dataclass(frozen=True)
class ScreenBlock:
    number: int
    section: str  # The key of the section that it stands in.
    cards: Sequence[Card]

    @property
    def groups(self) -> list[MeaningGroup]:
        return [MeaningGroup(cards) for cards in _split(self.cards, map(_mark_key, self.cards))]

    @property
    def shown(self) -> str:
        """What the form sends back of it."""
        tokens = [state_token(card.response) for card in self.cards]
        return " ".join([str(self.number), self.section, *tokens])


@dataclass(frozen=True)
class MarkSection:
    key: str  # The score, or else "none" or "excused".
    blocks: Sequence[ScreenBlock]

    @property
    def size(self) -> int:
        return sum(len(block.cards) for block in self.blocks)


def button_words() -> dict[str, str]:
    """Every group has these buttons, so they are translated once for the page."""
    return {
        "lower": gettext("Lower the mark"),
        "raise": gettext("Raise the mark"),
        "confirm": gettext("Confirm"),
        "move": gettext("Move here"),
    }


def cards(item: Item, teacher: User, response_ids: Iterable[int] | None = None) -> list[Card]:
    """In the same few queries, however many there are."""
    responses = Response.objects.filter(item=item).with_status().order_by("pk")
    if response_ids is not None:
        responses = responses.filter(pk__in=response_ids)
    responses = responses.select_related("student", "box", "spot_check", "decision", "suggestion__base")
    # These are few, so the answers share them.
    responses = responses.prefetch_related(
        "suggestion__reference__rubric",
        "decision__reference__rubric",
        "decision__rubric",
        "decision__teacher",
        earlier_findings(),
    )
    remarks_by_id = remarks(item, teacher)
    found = []
    for response in responses.defer("suggestion__meaning", "suggestion__base__meaning"):
        response.item = item
        found.append(Card(response, remarks=remarks_by_id.get(response.pk, ())))
    return found


def sections(item: Item, teacher: User) -> list[MarkSection]:
    """The highest mark first. In each, the doubtful groups come first and the teachers' own last."""
    everyone = cards(item, teacher)
    meanings = groups.meanings([card.response for card in everyone])
    alike: list[MeaningGroup] = []
    for members in _split(everyone, [(meanings[card.response.pk], _mark_key(card)) for card in everyone]):
        rows = MeaningGroup(sorted(members, key=lambda card: card.response.text.casefold())).rows
        most = MOST_PICTURES if any(card.response.is_handwritten for card in members) else MOST_ROWS
        for start in range(0, len(rows), most):
            alike.append(MeaningGroup([card for row in rows[start : start + most] for card in row.cards]))
    alike.sort(key=_place)

    blocks_by_section: dict[str, list[ScreenBlock]] = {}
    for number, group in enumerate(alike):
        key = group.section
        blocks_by_section.setdefault(key, []).append(ScreenBlock(number, key, group.cards))
    return [MarkSection(key, blocks) for key, blocks in blocks_by_section.items()]


def _section_key(card: Card) -> str:
    if card.mark.is_excused:
        return "excused"
    return "none" if card.score is None else f"{card.score:.2f}"


def _place(group: MeaningGroup) -> tuple[bool, Decimal, bool, bool, float]:
    card = group.card
    score = Decimal("Infinity") if card.score is None else card.score
    return card.mark.is_excused, -score, not group.is_doubtful, card.is_settled, -group.stake


def _status(card: Card) -> Status:
    return Status(card.response.status)  # type: ignore[attr-defined]


def _learned(suggestion: Suggestion, caution: int) -> list[str]:
    base = suggestion.base
    if not base or suggestion.is_remembered:
        return []
    if suggestion.score != base.score:
        return [gettext("Marks on similar answers moved it from {score}.").format(score=points(base.score))]
    if suggestion.caution <= caution < base.caution:
        return [gettext("Marks on other answers put it in doubt.")]
    return []


def _marker(response: Response) -> str:
    if response.decision:
        return str(response.decision.teacher)
    if _is_remembered(response):
        return pgettext("given by", "a teacher's earlier mark")
    return pgettext("given by", "the grader")


def _is_remembered(response: Response) -> bool:
    return response.suggestion is not None and response.suggestion.is_remembered


def _is_doubtful(card: Card) -> bool:
    status = _status(card)
    return status in NEEDS_REVIEW or (status == Status.SUGGESTED and hasattr(card.response, "spot_check"))


def _mark_key(card: Card) -> Hashable:
    return _section_key(card), card.mark.reference, card.is_settled


def _row_key(card: Card) -> Hashable:
    response = card.response
    teacher_id = response.decision.teacher_id if response.decision else None
    labels = tuple(card.mark.labels.items())
    return groups.key(response), response.text, response.comment, teacher_id, labels, card.remarks


def _split(members: Sequence[Card], keys: Iterable[Hashable]) -> list[list[Card]]:
    by_key: dict[Hashable, list[Card]] = {}
    for card, key in zip(members, keys, strict=True):
        by_key.setdefault(key, []).append(card)
    return list(by_key.values())


def _ids(members: Sequence[Card]) -> str:
    return ",".join(str(card.response.pk) for card in members)

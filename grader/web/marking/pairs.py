"""Near-identical answers with different marks, as the export page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.models import Assignment, Item, User
from grader.services.review import consistency, groups
from grader.web.card import Card
from grader.web.marking import layout

MOST_SHOWN = 20


@dataclass(frozen=True)
class ShownPair:
    item: Item
    sides: Sequence[layout.AnswerRow]

    @property
    def shown(self) -> str:
        """As the question's screen would send it, since that is where a choice between the marks goes."""
        return layout.ScreenBlock(0, "pair", [card for side in self.sides for card in side.cards]).shown


def shown_pairs(assignment: Assignment, teacher: User) -> tuple[list[ShownPair], int]:
    """The first few, and how many there are."""
    items = {item.pk: item for item in assignment.items.select_related("rubric")}
    groups.ask_for_meanings(list(items.values()))
    pairs = consistency.pairs(assignment)
    ids_by_item: dict[int, list[int]] = {}
    for pair in pairs[:MOST_SHOWN]:
        ids_by_item.setdefault(pair.item_id, []).extend([*pair.higher.response_ids, *pair.lower.response_ids])
    cards: dict[int, Card] = {}
    for item_id, response_ids in ids_by_item.items():
        for card in layout.cards(items[item_id], teacher, response_ids):
            cards[card.response.pk] = card

    shown = []
    for pair in pairs[:MOST_SHOWN]:
        sides = []
        for side in (pair.higher, pair.lower):
            # One may have been marked or replaced in the moment since the pairs were found.
            members = [cards[pk] for pk in side.response_ids if pk in cards and cards[pk].score == side.score]
            sides.append(layout.AnswerRow(members))
        if all(side.cards for side in sides):
            shown.append(ShownPair(items[pair.item_id], sides))
    return shown, len(pairs)

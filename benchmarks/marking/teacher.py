"""A simulated teacher, who marks one question through the real pages and gives the human verdicts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import urlencode

from bs4 import BeautifulSoup, Tag
from django.test import Client

from benchmarks.cards import acceptance
from grader.models import Item, effective
from grader.services.queue import sweeping
from grader.services.work import dispatch

FORM = "application/x-www-form-urlencoded"
HTMX = {"HX-Request": "true"}
Marks = Mapping[int, Decimal]  # The teacher's own, by the response's id.


@dataclass(frozen=True)
class Progress:
    actions: int
    read: int  # Answers. The very same text is read once.
    errors: int  # Marks that differ from the teacher's, of the whole class.


class Screen:
    """The question's screen, as a browser holds it."""

    def __init__(self, client: Client, item: Item) -> None:
        self._client = client
        self.address = f"/items/{item.pk}/marking/"
        self._page = BeautifulSoup(client.get(self.address).text, "html.parser")

    @property
    def _groups(self) -> list[Tag]:
        return list(self._page.find_all("div", role="group", tabindex="-1"))

    def next_group(self, after: str | None) -> Tag | None:
        """Where Enter leads from the group with that answer: see `nextToRead` in marking.js."""
        groups = self._groups
        positions = [position for position, group in enumerate(groups) if after in ids_of(group)]
        start = positions[0] if positions else 0
        for group in groups[start:] + groups[:start]:
            if "doubtful" in group["class"]:
                return group
        unconfirmed = [group for group in groups if "open" in group["class"]]
        return max(unconfirmed, key=lambda group: float(str(group["data-stake"])), default=None)

    def groups_of(self, response_ids: list[str]) -> list[Tag]:
        return [group for group in self._groups if ids_of(group)[0] in response_ids]

    def form(self, action: str) -> str:
        """Encoded as a browser sends it."""
        fields = {"action": [action]}
        for field in self._page.select("#marking")[0].find_all("input", type="hidden"):
            fields.setdefault(str(field["name"]), []).append(str(field["value"]))
        return urlencode(fields, doseq=True)

    def press(self, action: str) -> None:
        self.show(self._client.post(self.address, self.form(action), FORM, headers=HTMX).text)

    def show(self, reply: str) -> None:
        for part in BeautifulSoup(reply, "html.parser").select("[hx-swap-oob]"):
            old = self._page.find("div", id=part["id"])
            assert old
            old.replace_with(part)


def ids_of(group: Tag) -> list[str]:
    return str(group["data-ids"]).split(",")


def on_the_screen(client: Client, item: Item, marks: Marks) -> Iterator[Progress]:
    """Reads a whole group, corrects what is wrong in it, confirms the rest, and goes where Enter leads."""
    screen = Screen(client, item)
    actions = 0
    read = 0
    group = screen.next_group(None)
    yield Progress(actions, read, errors(item, marks))
    while group:
        read += len(group.select("[name=ticked]"))
        members = ids_of(group)
        # A correction splits the group, and learning may move what is left of it.
        while action := _next_action(screen.groups_of(members), marks):
            screen.press(action)
            work()
            actions += 1
            yield Progress(actions, read, errors(item, marks))
        group = screen.next_group(members[0])


def _next_action(groups: list[Tag], marks: Marks) -> str | None:
    """Where most of a group is wrong, it is corrected as one, and the others are then put back."""
    for group in groups:
        shown = Decimal(group.select(".stepper strong")[0].text)
        correction = "lower" if shown else "raise"
        rows = [str(box["value"]).split(",") for box in group.select("[name=ticked]")]
        wrong_rows = []
        for row in rows:
            wrong = [pk for pk in row if marks[int(pk)] != shown]
            if wrong:
                wrong_rows.append(wrong)
        is_settled = "settled" in group["class"]
        if not is_settled and len(wrong_rows) > len(rows) / 2:
            return f"{correction} {group['data-ids']}"
        if wrong_rows:
            return f"{correction} {','.join(wrong_rows[0])}"
        if not is_settled:
            return f"confirm {group['data-ids']}"
    return None


def in_the_queue(client: Client, item: Item, marks: Marks) -> Iterator[Progress]:
    """One action and one reading for each card, whether it is accepted or corrected."""
    card = client.get(f"/assignments/{item.assignment_id}/review/", follow=True).text
    cards = 0
    while True:
        yield Progress(cards, cards, errors(item, marks))
        form = acceptance(card)
        if not form:
            return
        address, fields = form
        mark = marks[int(address.split("/")[2])]
        # The card was drawn before the last one was learned from, so the stored score may be another by now.
        if Decimal(BeautifulSoup(card, "html.parser").select("#score")[0].text) != mark:
            fields["score"] = [str(mark)]
        card = client.post(address, fields, headers=HTMX).text
        work()
        cards += 1


def errors(item: Item, marks: Marks) -> int:
    scores = item.responses.annotate(earned=effective("score")).values_list("pk", "earned")
    return len([pk for pk, score in scores if score != marks[pk]])


def work() -> None:
    """A worker is quicker than a reader, so it is done before the next action."""
    while sweeping.anything_pending():
        dispatch.run_next()

"""What the question's screen sends back: all that it showed, and which button was pressed."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict
from pydantic import AwareDatetime, TypeAdapter

from grader.models import Item, Response
from grader.services.review.bulk import AddedComment
from grader.services.review.decisions import ShownState
from grader.services.review.notes import Note
from grader.text import storable
from grader.web.forms import PointsField

MOST_COMMENTS_KEPT = 20  # For undoing.
_ADDED_COMMENTS = TypeAdapter(list[tuple[str, tuple[int, ...], AwareDatetime, bool]])


class ScreenVerb(StrEnum):
    """A button's value is a verb, perhaps a colon and a number, and perhaps the ids of its group's answers.

    Without ids, it acts on the answers that are ticked.
    """

    CONFIRM = "confirm"
    RAISE = "raise"
    LOWER = "lower"
    FLIP = "flip"  # The key idea with that number.
    MOVE = "move"  # Give the mark of the answer with that id.
    APPLY = "apply"  # What was typed: a score, a comment or both.
    UNDO = "undo"
    TOGGLE_NAMES = "names"


@dataclass(frozen=True)
class ShownBlock:
    number: int
    section: str
    tokens: Mapping[int, str]  # By the response's id.

    def has_changed(self, checksums: Mapping[int, str]) -> bool:
        for response_id, token in self.tokens.items():
            if token.rpartition("/")[2] != checksums.get(response_id):
                return True
        return False


@dataclass(frozen=True)
class ScreenForm:
    verb: ScreenVerb
    number: int
    targets: Mapping[int, ShownState]  # The answers that the button acts on.
    states: Mapping[int, ShownState]  # Of all the answers on the page.
    blocks: Sequence[ShownBlock]
    rubric_id: int
    max_score: Decimal
    typed_score: str
    comment: str
    added_comments: Sequence[AddedComment]


def state_token(response: Response) -> str:
    """What a mark on the answer is made from, and then a checksum of how it looks."""
    appealed_at = response.appealed_at.isoformat() if response.appealed_at else ""
    suggestion = response.suggestion
    of_suggestion = (
        [suggestion.reference_id, suggestion.score, suggestion.labels] if suggestion else [None] * 3
    )
    status = response.status  # type: ignore[attr-defined]
    checksum = _checksum(status, response.comment, response.appealed_at, response.decision_id, *of_suggestion)
    return (
        f"{response.pk}/{response.suggestion_id or ''}/{response.decision_id or ''}/{appealed_at}/{checksum}"
    )


def present_checksums(item: Item) -> dict[int, str]:
    """By the response's id. Learning often stores a new suggestion that looks just like the last."""
    of_suggestion = ("suggestion__reference", "suggestion__score", "suggestion__labels")
    responses = Response.objects.filter(item=item).with_status()
    rows = responses.values_list("pk", "status", "comment", "appealed_at", "decision", *of_suggestion)
    return {response_id: _checksum(*shown) for response_id, *shown in rows}


def _checksum(*shown: object) -> str:
    return str(zlib.crc32(ascii(shown).encode()))


def write_added_comments(comments: Sequence[AddedComment]) -> str:
    entries = []
    for comment in comments[-MOST_COMMENTS_KEPT:]:
        entries.append([comment.text, comment.response_ids, comment.at.isoformat(), comment.came_with_a_mark])
    return json.dumps(entries)


def read(form: QueryDict) -> ScreenForm:
    """A form that the screen could not have sent is a bad request."""
    try:
        return _read(form)
    except (KeyError, ValueError, ValidationError) as error:
        raise BadRequest("This is not the marking form.") from error


def _read(form: QueryDict) -> ScreenForm:
    max_score = PointsField().clean(form["points"])
    blocks = [_block(shown) for shown in form.getlist("shown")]
    states = {}
    for block in blocks:
        for response_id, token in block.tokens.items():
            states[response_id] = _state(token, max_score)

    command, _, own_ids = str(form["action"]).partition(" ")
    verb, _, number = command.partition(":")
    ids = own_ids or ",".join(form.getlist("ticked"))
    target_ids = [_id(text) for text in ids.split(",") if text]
    if verb == ScreenVerb.MOVE and _id(number) not in states:
        raise ValueError("The answer to move to is not on the page.")
    added_comments = []
    for text, response_ids, at, came_with_a_mark in _ADDED_COMMENTS.validate_json(form.get("added", "[]")):
        on_the_page = tuple(response_id for response_id in response_ids if response_id in states)
        added_comments.append(AddedComment(text, on_the_page, at, came_with_a_mark))
    return ScreenForm(
        verb=ScreenVerb(verb),
        number=_id(number or "0"),
        targets={response_id: states[response_id] for response_id in target_ids},
        states=states,
        blocks=blocks,
        rubric_id=_id(str(form["version"])),
        max_score=max_score,
        # The boxes belong to the ticked answers, and not to a group's own buttons.
        typed_score="" if own_ids else storable(form.get("score", "")).strip(),
        comment="" if own_ids else storable(form.get("comment", "")).replace("\r\n", "\n").strip(),
        added_comments=added_comments,
    )


def _block(shown: str) -> ShownBlock:
    number, section, *tokens = shown.split()
    return ShownBlock(_id(number), section, {_id(token.partition("/")[0]): token for token in tokens})


def _state(token: str, max_score: Decimal) -> ShownState:
    _, suggestion_id, decision_id, appealed_at, _ = token.split("/")
    return ShownState(
        max_score=max_score,
        decision_id=_id(decision_id) if decision_id else None,
        suggestion_id=_id(suggestion_id) if suggestion_id else None,
        note=Note(),  # Comments are only added to from here, so none can be overwritten unseen.
        second_look=datetime.fromisoformat(appealed_at) if appealed_at else None,
    )


def _id(text: str) -> int:
    return int(text[:18])

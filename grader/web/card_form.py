"""What a review card sends back, and which of its buttons give a mark."""

from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict
from django.utils.translation import gettext

from grader.engine.results import Label
from grader.errors import InputError
from grader.models import Reference, Response
from grader.services.review.decisions import ShownState
from grader.services.review.marks import Mark
from grader.services.review.notes import Note
from grader.text import storable, tidy
from grader.web.forms import PointsField


class Verb(StrEnum):
    """The first word of a button's value."""

    ACCEPT = "accept"  # Give the mark that is shown, and go to the next answer.
    SAVE = "save"  # Store a typed score or a draft, and stay.
    SKIP = "skip"
    UNDO = "undo"
    COMMENT = "comment"  # In a conflict: keep the stored mark, and save only the note.
    EXPRESSED = "expressed"  # These three label the key idea at a position.
    UNADDRESSED = "unaddressed"
    CONTRADICTED = "contradicted"
    TOGGLE_MISCONCEPTION = "misconception"
    TOGGLE_EXCUSED = "excuse"
    TOGGLE_NAMES = "names"  # Show or hide students' names.
    USE_REFERENCE = "reference"  # Draft a mark by another right answer.
    SET_APART = "apart"  # Take an answer out of the card's group of duplicates.
    TRANSCRIPT = "transcript"  # Store the transcript as checked, and stay.
    START_AFRESH = "afresh"  # Mark by the question's present version: see `Mark.afresh`.


@dataclass(frozen=True)
class Posted:
    verb: Verb
    number: int | None  # What the verb is about: a key idea's position, say, or an answer's id.
    shown_state: ShownState
    shown_mark: Mark
    is_draft: bool  # The mark that was shown is not the answer's own.
    is_settled: bool  # It is a teacher's, with nothing left to confirm.
    typed_score: str | None  # None where the box was left as it was.
    note: Note
    transcript: str | None  # None unless the teacher has changed it, or said that it is right.

    def given_mark(self, response: Response) -> Mark | None:
        """Returns the mark that the button gives, if any.

        A teacher gives a mark by accepting one, changing one or typing a score, and in no other way.
        """
        if self.verb in (Verb.UNDO, Verb.COMMENT, Verb.USE_REFERENCE):
            return None
        has_score = self.typed_score is not None
        mark = (
            self.shown_mark
            if self.typed_score is None
            else replace(self.shown_mark, score=read_score(self.typed_score))
        )
        match self.verb, self.number:
            case Verb.ACCEPT, None:
                return self._confirmed(mark) if has_score or not self.is_settled else None
            case Verb.SAVE, None:
                return self._confirmed(mark) if has_score or self.is_draft else None
            case Verb.SKIP | Verb.SET_APART | Verb.TOGGLE_NAMES | Verb.TRANSCRIPT, _:
                return mark if has_score else None
            case Verb.EXPRESSED | Verb.UNADDRESSED | Verb.CONTRADICTED, int(position) if position < len(
                mark.labels
            ):
                return replace(
                    mark, labels={**mark.labels, mark.marking_points[position].id: Label(self.verb)}
                )
            case Verb.TOGGLE_MISCONCEPTION, int(position):
                toggled = set(mark.misconception_ids) ^ {position}
                return replace(mark, misconception_ids=tuple(sorted(toggled)))
            case Verb.TOGGLE_EXCUSED, None:
                if self.is_draft and not has_score:  # Counting it again must not store the draft.
                    mark = Mark.on(response, self.shown_state.max_score)
                return replace(mark, is_excused=not mark.is_excused)
            case Verb.START_AFRESH, None:
                return mark.afresh(response)
        raise BadRequest("Unknown action.")

    def next_draft(self, response: Response) -> Mark | None:
        """The mark that the next card shows unsaved, if this one gave none."""
        if self.verb == Verb.USE_REFERENCE and self.number:
            references = response.item.rubric.references.filter(is_read=True)
            reference = references.filter(pk=self.number).first()
            if not reference:
                raise InputError(gettext("The question has been edited. These are its right answers now."))
            return self.shown_mark.by_reference(reference, response)
        if self.is_draft and self.verb in (Verb.SET_APART, Verb.TOGGLE_NAMES, Verb.TRANSCRIPT):
            return self.shown_mark
        return None

    def _confirmed(self, mark: Mark) -> Mark:
        showed_a_score = self.shown_state.decision_id or self.shown_state.suggestion_id or self.is_draft
        is_empty = mark.score is None and not mark.is_excused and Label.EXPRESSED not in mark.labels.values()
        if is_empty and not showed_a_score:
            raise InputError(gettext("The card showed no score. Mark the key ideas, or type a score."))
        return mark


def read(form: QueryDict, response: Response) -> Posted:
    """Parses a card's form. One that no card could have sent is a bad request."""
    verb, _, number = form.get("action", "").partition(" ")
    shown_score = _text(form, "shown-score")
    score = _text(form, "score", shown_score)
    try:
        shown_state = _shown_state(form, response)
        return Posted(
            verb=Verb(verb),
            number=_number(number),
            shown_state=shown_state,
            shown_mark=_shown_mark(form, response),
            is_draft="draft" in form,
            is_settled="settled" in form,
            typed_score=None if score == shown_score else score,
            note=Note(
                _text(form, "comment", shown_state.note.comment),
                _text(form, "reason", shown_state.note.reason),
            ),
            transcript=_transcript(form, Verb(verb)),
        )
    except (ValueError, ValidationError, InputError, Reference.DoesNotExist) as error:
        raise BadRequest("This is not the review form.") from error


def _transcript(form: QueryDict, verb: Verb) -> str | None:
    typed = tidy(_text(form, "transcript"))
    is_changed = typed != tidy(_text(form, "shown-transcript"))
    return typed if "transcript" in form and (is_changed or verb == Verb.TRANSCRIPT) else None


def _shown_state(form: QueryDict, response: Response) -> ShownState:
    duplicates = {}
    for pair in form.get("fellows", "").split():
        response_id, decision_id = pair.split(":")
        duplicates[int(response_id[:18])] = _number(decision_id)
    second_look = form.get("second-look")
    return ShownState(
        max_score=PointsField().clean(form.get("points", response.item.rubric.points)),
        decision_id=_number(form.get("decision")),
        suggestion_id=_number(form.get("suggestion")),
        note=Note(_text(form, "shown-comment"), _text(form, "shown-reason")),
        second_look=datetime.fromisoformat(second_look) if second_look else None,
        duplicates=duplicates,
    )


def _shown_mark(form: QueryDict, response: Response) -> Mark:
    reference = None
    reference_id = _number(form.get("reference"))
    if reference_id:
        reference = Reference.objects.get(rubric__question=response.item.question_id, pk=reference_id)
    misconception_ids = tuple(sorted(int(position) for position in form.getlist("held")))
    mark = Mark(reference, {}, misconception_ids, read_score(_text(form, "shown-score")), "excused" in form)
    return mark.with_labels_in_order([Label(label) for label in form.getlist("label")])


def read_score(text: str) -> Decimal | None:
    try:
        score: Decimal | None = PointsField(required=False).clean(text)
    except ValidationError as error:
        raise InputError(gettext("The score must be a number, with at most two decimals.")) from error
    return score


def _number(text: str | None) -> int | None:
    return int(text[:18]) if text else None


def _text(form: QueryDict, name: str, default: str = "") -> str:
    return storable(form.get(name, default)).strip()

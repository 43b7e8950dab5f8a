"""What accepting, rejecting or adding some words does to a question."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from django.utils.translation import gettext

from grader.engine.fields import MOST_FACETS, local_number
from grader.engine.quotations import quotation, quoted_words
from grader.engine.recognise.judges.kinds import kind_of, split_unit
from grader.engine.recognise.judges.phrasing import asks
from grader.engine.rubric import MOST_WORDINGS, Kind, Point, Question, Reference, Scoring
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.phrases import tokens_of
from grader.errors import InputError
from grader.text import storable

MOST_CHARACTERS = 300
MOST_WORTHS = 20
_READ_BY_VALUE = (Kind.NUMBER, Kind.UNIT, Kind.ALGEBRA, Kind.CHEMISTRY, Kind.DATE)


class Action(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    ADD = "add"


@dataclass(frozen=True)
class Amendment:
    words: str
    action: Action
    point_id: str = ""  # Empty for all the key ideas.
    worth: Decimal | None = None  # Of a new key idea, in the marks that the scheme is written for.


def tidy_words(typed: str) -> str:
    """On one line, and without the punctuation that a selection tends to take in."""
    return " ".join(storable(typed).split()).lstrip(",;:!? ").rstrip(".,;:!? ")


def amended(question: Question, reference: Reference, amendment: Amendment) -> Question:
    """`reference` is the one that the answer is marked by."""
    _check_words(amendment.words)
    references = []
    for other in question.references:
        if amendment.action is Action.ADD:
            references.append(_with_extra_point(other, _extra_point(question, amendment)))
        elif amendment.action is Action.REJECT and not amendment.point_id:
            references.append(_rejecting_altogether(other, amendment.words))
        else:
            chosen = _chosen_points(reference, amendment.point_id)
            references.append(_with_wording(question, other, chosen, amendment))
    if tuple(references) == question.references:
        raise InputError(gettext("The scheme says that already."))
    return replace(question, references=tuple(references))


def worths(question: Question) -> list[Decimal]:
    """What a new key idea can be worth. The first is the usual one."""
    if question.scoring is Scoring.ALL_OR_NOTHING:
        return [question.points]
    whole_marks = [Decimal(marks) for marks in range(1, min(int(question.points), MOST_WORTHS) + 1)]
    return list(dict.fromkeys([*whole_marks, question.points, min(Decimal("0.5"), question.points)]))


def _check_words(words: str) -> None:
    if not any(has_letter_or_digit(token.word) for token in tokens_of(words)):
        raise InputError(gettext("Give the words that matter."))
    if len(words) > MOST_CHARACTERS:
        problem = gettext("Keep only the words that matter: {most} characters at most.")
        raise InputError(problem.format(most=MOST_CHARACTERS))


def _chosen_points(reference: Reference, point_id: str) -> set[tuple[str, str]]:
    """By id and statement, so that another right answer with the same key idea changes too."""
    if not point_id:
        return {(point.id, str(point)) for point in reference.main_points}
    for point in reference.facets:
        if point.id == point_id:
            return {(point.id, str(point))}
    raise InputError(gettext("The scheme no longer has that key idea. Choose again."))


def _with_wording(
    question: Question, reference: Reference, chosen: set[tuple[str, str]], amendment: Amendment
) -> Reference:
    """The latest choice holds, so the words are taken off the opposite list."""
    words = amendment.words
    points = []
    rejected_altogether = reference.rejects
    for point in reference.facets:
        if (point.id, str(point)) not in chosen:
            points.append(point)
        elif amendment.action is Action.ACCEPT:
            alternatives = _adding(point.alternatives, _accepted_wording(question, point, words))
            points.append(replace(point, alternatives=alternatives, rejects=_without(point.rejects, words)))
            rejected_altogether = _without(rejected_altogether, words)
        else:
            rejects = _adding(point.rejects, quotation(words))
            points.append(replace(point, alternatives=_without(point.alternatives, words), rejects=rejects))
    return replace(reference, facets=tuple(points), rejects=rejected_altogether)


def _accepted_wording(question: Question, point: Point, words: str) -> str:
    """A judge that can read the words does better than a quotation: it knows 0.5 m for 50 cm."""
    is_read_by_its_judge = point.kind in (*_READ_BY_VALUE, Kind.CHOICE)
    lacks_unit = point.kind is Kind.NUMBER and asks(question.text, r"\bunits?\b") and not split_unit(words)
    if is_read_by_its_judge and not lacks_unit and kind_of(words, question.text) is point.kind:
        return words
    return quotation(words)


def _rejecting_altogether(reference: Reference, words: str) -> Reference:
    points = [replace(point, alternatives=_without(point.alternatives, words)) for point in reference.facets]
    return replace(reference, facets=tuple(points), rejects=_adding(reference.rejects, quotation(words)))


def _extra_point(question: Question, amendment: Amendment) -> Point:
    worth = amendment.worth or worths(question)[0]
    if worth not in worths(question):
        problem = gettext("A new key idea cannot be worth {worth} here. Choose again.")
        raise InputError(problem.format(worth=local_number(worth)))
    kind = kind_of(amendment.words, question.text)
    if kind not in _READ_BY_VALUE:
        kind = Kind.PROSE
    return Point(statement=amendment.words, kind=kind, weight=worth, extra=True)


def _with_extra_point(reference: Reference, point: Point) -> Reference:
    for number, other in enumerate(reference.facets, 1):
        if _are_the_same(str(other), point.statement):
            raise InputError(gettext("Key idea {number} says that already.").format(number=number))
    if len(reference.facets) >= MOST_FACETS:
        raise InputError(gettext("A scheme can have {most} key ideas at most.").format(most=MOST_FACETS))
    rejects = _without(reference.rejects, point.statement)
    return replace(reference, facets=(*reference.facets, point), rejects=rejects)


def _adding(wordings: tuple[str, ...], wording: str) -> tuple[str, ...]:
    if wording in wordings:
        return wordings
    if len(wordings) >= MOST_WORDINGS:
        problem = gettext("That list has {most} wordings, and is full. Remove one in the editor.")
        raise InputError(problem.format(most=MOST_WORDINGS))
    return (*wordings, wording)


def _without(wordings: tuple[str, ...], words: str) -> tuple[str, ...]:
    return tuple(
        wording for wording in wordings if not _are_the_same(quoted_words(wording) or wording, words)
    )


def _are_the_same(first: str, second: str) -> bool:
    return [token.word for token in tokens_of(first)] == [token.word for token in tokens_of(second)]

"""Turning the editor's draft into a question, or into all the problems that stand in the way."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.utils.translation import gettext, pgettext

from grader.engine.decompose.corrections import due_for_reading
from grader.engine.rubric import Question
from grader.formats.fault_wording import fault_sentence, label_of
from grader.formats.questions import Fault, InvalidQuestionError, parse_question
from grader.web.editor import DraftFacet, DraftQuestion, DraftReference, Entry
from grader.web.editor_problems import DraftError, EditorProblem, Place

_SETTINGS = ("scoring", "needed", "contradiction_cost", "rounding", "id")  # They are folded away.


def checked(draft: DraftQuestion) -> tuple[Question, Decimal | None]:
    """The question, and the assignment's own points if it has any.

    A part that is half filled in is pointed out. Only one that is wholly empty is left out.
    """
    problems = [*_half_filled(draft), *word_problems(draft)]
    item_points = None
    try:
        item_points = _item_points(draft)
    except InvalidQuestionError as error:
        message = fault_sentence(error.faults[0], gettext("Points in this assignment"))
        problems.append(EditorProblem(message, "item_points"))
    try:
        question = parse_question(_whole_entry(draft))
    except InvalidQuestionError as error:
        problems += [_problem(draft, fault) for fault in error.faults]
    if problems:
        raise DraftError(*_first_of_each_field(problems))
    return due_for_reading(question), item_points


def word_problems(draft: DraftQuestion) -> Iterator[EditorProblem]:
    for reference, facet, place in _facets(draft):
        if len(facet.terms) > 2:
            yield place.problem(
                "words", gettext("Choose at most two words or phrases. Put the rest in another key idea.")
            )
        elif not reference.needs_reading_again and (term := facet.missing_term(reference.text)):
            message = gettext("“{term}” is no longer in the text above. Choose its words again.")
            yield place.problem("words", message.format(term=term))


def doubts(draft: DraftQuestion) -> Iterator[EditorProblem]:
    """They hold up one save, for the teacher to read."""
    for _, facet, place in _facets(draft):
        if facet.is_in_doubt:
            message = gettext(
                "Answers are judged by this sentence. Does it fit the new wording? If so, save again."
            )
            yield place.problem("statement", message)


def has_problem_in_settings(problems: Iterable[EditorProblem]) -> bool:
    return any(problem.field in _SETTINGS for problem in problems)


def _facets(draft: DraftQuestion) -> Iterator[tuple[DraftReference, DraftFacet, Place]]:
    for position, reference in enumerate(draft.references):
        if reference.text:
            for facet_position, facet in enumerate(reference.facets):
                yield reference, facet, Place.of_reference(position).facet(facet_position)


def _half_filled(draft: DraftQuestion) -> Iterator[EditorProblem]:
    if not draft.entry["points"]:  # A file may leave them out, and gets 1.
        yield EditorProblem(gettext("“{label}” is missing.").format(label=draft.points_label), "points")
    for position, reference in enumerate(draft.references):
        if not reference.text and reference.has_new_parts:
            message = gettext("This answer has key ideas but no text. Write it, or remove them.")
            yield Place.of_reference(position).problem("text", message)
    for _, facet, place in _facets(draft):
        if not (facet.says_something or facet.is_untouched):
            yield place.problem("statement", gettext("Say what earns this key idea, or remove it."))
        if not all(wording["text"] for wording in facet.entry["accepted"]):
            yield place.problem(
                "accepted", gettext("Say which wording to accept, or clear what it stands for.")
            )


def _item_points(draft: DraftQuestion) -> Decimal | None:
    if not draft.item_points:
        return None
    return parse_question({"id": "id", "text": "text", "references": [], "points": draft.item_points}).points


def _whole_entry(draft: DraftQuestion) -> Entry:
    return draft.entry | {
        "references": [reference.whole_entry() for reference in draft.references if reference.text],
        "misconceptions": [entry for entry in draft.misconceptions if any(entry.values())],
    }


def _problem(draft: DraftQuestion, fault: Fault) -> EditorProblem:
    """A fault counts only the parts that are filled in, and the page counts the empty ones too."""
    match fault.path:
        case ("references", int(nth), *inner):
            filled = [position for position, reference in enumerate(draft.references) if reference.text]
            return _problem_in_reference(draft.references[filled[nth]], filled[nth], fault, inner)
        case ("misconceptions", int(nth), str(field)):
            filled = [position for position, entry in enumerate(draft.misconceptions) if any(entry.values())]
            return Place.of_misconception(filled[nth]).problem(field, fault_sentence(fault))
        case ("points",):
            return EditorProblem(fault_sentence(fault, draft.points_label), "points")
        case (str(field),) if label_of(fault):
            return EditorProblem(fault_sentence(fault), field)
    return EditorProblem(fault_sentence(fault))


def _problem_in_reference(
    reference: DraftReference, position: int, fault: Fault, inner_path: list[str | int]
) -> EditorProblem:
    place = Place.of_reference(position)
    field = "text"
    label = ""
    match inner_path:
        case ["facets", int(nth), str(field), *_]:
            filled = [index for index, facet in enumerate(reference.facets) if facet.says_something]
            place = place.facet(filled[nth])
            if field == "weight":
                label = reference.worth_label
            elif field in ("w1", "w2"):
                return place.problem("words", gettext("Choose its words again."))
            elif field in ("depends_on", "group"):
                field = "conditions"
            elif not label_of(fault):
                field = "statement"
        case ["groups", int(nth), str(name), *_]:
            place = place.group(nth)
            field = name if label_of(fault) else "needed"
        case ["text"] if position:
            label = pgettext("heading", "Another right answer")
        case [str(name), *_] if label_of(fault):
            field = name
    return place.problem(field, fault_sentence(fault, label))


def _first_of_each_field(problems: list[EditorProblem]) -> list[EditorProblem]:
    by_field: dict[str, EditorProblem] = {}
    for problem in problems:
        by_field.setdefault(problem.field, problem)
    return list(by_field.values())

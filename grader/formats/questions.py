"""The native question file: the rubric as JSON, read and written without loss."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from grader.engine.rubric import AS_TYPED, BrokenRuleError, Question, Reference
from grader.errors import InputError
from grader.formats.text import decode
from grader.text import excerpt, squeeze
from grader.translation import gettext, gettext_noop

_QUESTION = TypeAdapter(Question)
_REFERENCE = TypeAdapter(Reference)
_ALWAYS_WRITTEN = {"id", "text", "points", "scoring"}
# What one member of each list is called in a message.
_MEMBERS = {
    "references": gettext_noop("reference {number}"),
    "facets": gettext_noop("facet {number}"),
    "accepted": gettext_noop("wording {number}"),
    "groups": gettext_noop("group {number}"),
    "levels": gettext_noop("level {number}"),
    "misconceptions": gettext_noop("misconception {number}"),
}


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a question, for a page to put in its own words."""

    path: tuple[str | int, ...]  # As in ("references", 0, "facets", 1, "weight").
    problem: str  # What follows the field's name, unless it breaks a rule.
    breaks_a_rule: bool = False
    most_entries: int = 0  # If it is a list that is too long.


class InvalidQuestionError(InputError):
    """Its message is the first fault, in the names of the question file."""

    def __init__(self, message: str, faults: Iterable[Fault] = (), starts_with_place: bool = False) -> None:
        super().__init__(message)
        self.starts_with_place = starts_with_place
        self.faults = list(faults)


def read_questions(data: bytes) -> list[Question]:
    return parse_questions(read_entries(data))


def read_entries(data: bytes) -> list[Any]:
    """The file's questions as they are written, not yet checked."""
    try:
        entries = json.loads(decode(data), parse_float=Decimal, parse_int=Decimal, strict=False)
    except json.JSONDecodeError as error:
        problem = gettext("line {line}, column {column}: this is not valid JSON ({cause}).")
        raise InputError(problem.format(line=error.lineno, column=error.colno, cause=error.msg)) from error
    except InvalidOperation as error:
        raise InputError(gettext("the JSON has a number far larger than any in a question file.")) from error
    except RecursionError as error:
        raise InputError(gettext("the JSON is nested far more deeply than a question file is.")) from error
    if isinstance(entries, dict) and "references" in entries:  # One question, without the list around it.
        entries = [entries]
    if not isinstance(entries, list) or not entries:
        example = '[{"id": …, "text": …, "references": […]}]'
        raise InputError(gettext("expected a list of questions, such as {example}.").format(example=example))
    return entries


def parse_questions(entries: list[Any]) -> list[Question]:
    questions: dict[str, Question] = {}
    for number, entry in enumerate(entries, 1):
        place = gettext("question {number}").format(number=number)
        if isinstance(entry, dict) and "id" in entry:
            place += f" ({excerpt(str(entry['id']))})"
        try:
            add_question(questions, parse_question(entry))
        except InputError as error:
            is_nested = isinstance(error, InvalidQuestionError) and error.starts_with_place
            raise InputError(_with_place(place, str(error), is_nested)) from error
    return list(questions.values())


def add_question(questions_by_id: dict[str, Question], question: Question) -> None:
    if squeeze(question.id) in questions_by_id:
        raise InputError(gettext("an earlier question has the same id."))
    questions_by_id[squeeze(question.id)] = question


def parse_question(entry: object) -> Question:
    """Check one question, from a file or from the authoring page."""
    try:
        return _QUESTION.validate_python(entry, context=AS_TYPED)
    except ValidationError as error:
        raise _refusal(error.errors()) from error


def parse_reference(entry: object) -> Reference:
    """For one that `reference_entry` wrote."""
    return _REFERENCE.validate_python(entry)


def write_questions(questions: Iterable[Question]) -> str:
    entries = [question_entry(question) for question in questions]
    return json.dumps(entries, indent=2, ensure_ascii=False) + "\n"


def question_entry(question: Question) -> dict[str, Any]:
    """Fields that have their default are left out, but for those that every file has had."""
    entry: dict[str, Any] = _QUESTION.dump_python(question, mode="json", include=_ALWAYS_WRITTEN)
    entry |= _QUESTION.dump_python(question, mode="json", exclude_defaults=True)
    entry["references"] = [reference_entry(reference) for reference in question.references]
    return entry


def reference_entry(reference: Reference) -> dict[str, Any]:
    entry: dict[str, Any] = _REFERENCE.dump_python(reference, mode="json", exclude_defaults=True)
    for facet in entry.setdefault("facets", []):
        facet.setdefault("weight", 1)
    return entry


def _fault(error: ErrorDetails) -> Fault:
    context = error.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, BrokenRuleError):
        return Fault((*error["loc"], *cause.path), str(cause), breaks_a_rule=True)
    return Fault(error["loc"], _problem(error), most_entries=context.get("max_length", 0))


def _refusal(errors: list[ErrorDetails]) -> InvalidQuestionError:
    """Its message is as in: reference 1, facet 2: “weight” must be a number."""
    faults = [_fault(error) for error in errors]
    error = errors[0]
    places = []
    field = ""
    for step in error["loc"]:
        if isinstance(step, str):
            field = step
        elif field in _MEMBERS:
            places.append(gettext(_MEMBERS[field]).format(number=step + 1))
            field = ""
    problem = _problem(error)
    if field:
        problem = gettext("“{field}” {problem}").format(field=field, problem=problem)
    if field == "references" and error["type"] == "missing":
        problem += " " + gettext("It lists the reference answers.")
    if not places:
        return InvalidQuestionError(problem, faults)
    # A reference's rule about one of its facets or groups names that part itself.
    is_nested = any(isinstance(step, int) for step in faults[0].path[len(error["loc"]) :])
    message = _with_place(", ".join(places), problem, is_nested)
    return InvalidQuestionError(message, faults, starts_with_place=True)


def _problem(error: ErrorDetails) -> str:
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "missing":
            return gettext("is missing.")
        case "too_long":
            return gettext("must be a list of at most {most}.").format(most=error["ctx"]["max_length"])
        case "tuple_type":
            return gettext("must be a list, in square brackets.")
        case "dataclass_type":
            return gettext("expected an object in curly brackets.")
        case "bool_parsing" | "bool_type":
            problem = gettext("must be one of {choices}, not {written}.")
            return problem.format(choices="true, false", written=excerpt(str(error["input"])))
    return gettext("cannot be read: {cause}.").format(cause=error["msg"])


def _with_place(place: str, problem: str, is_nested: bool) -> str:
    """A nested problem starts with a place of its own, inside this one."""
    if is_nested:
        return f"{place}, {problem}"
    return gettext("{place}: {problem}").format(place=place, problem=problem)

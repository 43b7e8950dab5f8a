"""What an answer lacks and what would have earned more, in words that a student understands."""

from collections.abc import Sequence
from decimal import Decimal

from django.template.defaultfilters import truncatechars

from grader.engine.fields import plain_number
from grader.engine.results import Label
from grader.engine.rubric import Level, Reference
from grader.services.reports.next_mark import Improvement, NextMark, Remedy
from grader.services.reports.scheme_requirements import Need, OpenChoice
from grader.web.page_wording import counted

LABEL_NAMES = {Label.EXPRESSED: "Expressed", Label.UNADDRESSED: "Missing", Label.CONTRADICTED: "Contradicted"}
NEED_NAMES = {
    Need.MISSING: "Missing",
    Need.OPTION: "Not used",
    Need.NOT_NEEDED: "Not needed",
    Need.IMPLIED: "Implied",
}
_MOST_QUOTED = 4  # More key ideas than this go by their numbers, since the page lists them just above.
_LONGEST_QUOTATION = 200
_COUNTS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], 1))


def point_name(label: Label, need: Need | None) -> str:
    """What pages say of one point in one answer."""
    return NEED_NAMES[need] if label == Label.UNADDRESSED and need else LABEL_NAMES[label]


def choice_note(choice: OpenChoice, reference: Reference) -> str:
    numbers = _listed([str(reference.number_of(point_id)) for point_id in choice.options])
    if choice.wanted is None:
        amount = "more" if choice.is_begun else "some"
    else:
        amount = _count(choice.wanted) + (" more" if choice.is_begun else "")
    return f"Needs {amount} of key ideas {numbers}."


def next_mark_advice(step: NextMark, ideas: Sequence[str], misconceptions: Sequence[str]) -> tuple[str, str]:
    """A heading and a sentence. `ideas` and `misconceptions` are the statements, in their order."""
    clauses = _clauses(step.changes, "and", ideas, misconceptions)
    if step.options:
        clauses.append(_choice_clause(step, ideas, misconceptions))
    sentence = ", and ".join(clauses)
    return f"For {counted(step.gain, 'more point')}", f"{sentence[0].upper()}{sentence[1:]}."


def level_advice(level: Level, score: Decimal, max_score: Decimal) -> tuple[str, str]:
    most = min(level.most, max_score)
    points = counted(most, "point")
    if level.least <= score:
        return f"For {points}", f"Fully meet this description: {_quoted(level.descriptor, None)}."
    if level.least < most:
        points = f"{plain_number(level.least)} to {points}"
    return f"For the next level, {points}", f"Meet this description: {_quoted(level.descriptor, None)}."


def _choice_clause(step: NextMark, ideas: Sequence[str], misconceptions: Sequence[str]) -> str:
    count = _count(step.wanted)
    if all(change.action is Remedy.INCLUDE for change in step.options):
        of_what = "of" if len(step.options) > _MOST_QUOTED else "of these:"
        joint = "or" if step.wanted == 1 and len(step.options) <= _MOST_QUOTED else "and"
        return f"include any {count} {of_what} {_named(step.options, joint, ideas)}"
    if step.wanted == 1:
        return "either " + ", or ".join(_clauses(step.options, "or", ideas, misconceptions))
    each = [_clauses([change], "and", ideas, misconceptions)[0] for change in step.options]
    return f"do any {count} of these: {'; '.join(each)}"


def _clauses(
    changes: Sequence[Improvement], joint: str, ideas: Sequence[str], misconceptions: Sequence[str]
) -> list[str]:
    """One for each sort of change."""
    to_include = [change for change in changes if change.action is Remedy.INCLUDE]
    to_correct = [change for change in changes if change.action is Remedy.CORRECT]
    mistakes = [misconceptions[change.position] for change in changes if change.action is Remedy.LEAVE_OUT]
    clauses = []
    if to_include:
        clauses.append(f"include {_named(to_include, joint, ideas)}")
    if to_correct:
        clauses.append(f"correct your answer so that it gives {_named(to_correct, joint, ideas)}")
    if mistakes:
        clauses.append(f"leave out the mistaken idea {_listed([_quoted(text) for text in mistakes], joint)}")
    return clauses


def _named(changes: Sequence[Improvement], joint: str, ideas: Sequence[str]) -> str:
    positions = sorted(change.position for change in changes)
    if len(positions) > _MOST_QUOTED:
        return f"key ideas {_listed([str(position + 1) for position in positions], joint)}"
    return _listed([_quoted(ideas[position]) for position in positions], joint)


def _listed(words: Sequence[str], joint: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joint} {words[-1]}"


def _quoted(text: str, longest: int | None = _LONGEST_QUOTATION) -> str:
    text = text.rstrip(".")
    return f"“{truncatechars(text, longest) if longest else text}”"


def _count(count: int) -> str:
    return _COUNTS.get(count, str(count))

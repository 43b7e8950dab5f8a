"""What an answer lacks and what would have earned more, in words that a student understands."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from django.template.defaultfilters import truncatechars
from django.utils.text import get_text_list
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext, pgettext_lazy

from grader.engine.fields import local_number
from grader.engine.results import Label
from grader.engine.rubric import Level, Reference
from grader.services.reports.next_mark import Improvement, NextMark, Remedy
from grader.services.reports.scheme_requirements import Need, OpenChoice

LABEL_NAMES = {
    Label.EXPRESSED: gettext_lazy("Expressed"),
    Label.UNADDRESSED: pgettext_lazy("key idea", "Missing"),
    Label.CONTRADICTED: gettext_lazy("Contradicted"),
}
NEED_NAMES = {
    Need.MISSING: pgettext_lazy("key idea", "Missing"),
    Need.OPTION: pgettext_lazy("key idea", "Not used"),
    Need.NOT_NEEDED: pgettext_lazy("key idea", "Not needed"),
    Need.IMPLIED: pgettext_lazy("key idea", "Implied"),
}
_MOST_QUOTED = 4  # More key ideas than this go by their numbers, since the page lists them just above.
_LONGEST_QUOTATION = 200
_COUNTS = {
    1: pgettext_lazy("key ideas", "one"),
    2: pgettext_lazy("key ideas", "two"),
    3: pgettext_lazy("key ideas", "three"),
    4: pgettext_lazy("key ideas", "four"),
    5: pgettext_lazy("key ideas", "five"),
    6: pgettext_lazy("key ideas", "six"),
    7: pgettext_lazy("key ideas", "seven"),
    8: pgettext_lazy("key ideas", "eight"),
    9: pgettext_lazy("key ideas", "nine"),
}

_Lister = Callable[[Sequence[str]], str]


def point_name(label: Label, need: Need | None) -> str:
    """What pages say of one point in one answer."""
    return str(NEED_NAMES[need] if label == Label.UNADDRESSED and need else LABEL_NAMES[label])


def in_points(amount: Decimal) -> str:
    return ngettext("{number} point", "{number} points", _plural_count(amount)).format(
        number=local_number(amount)
    )


def choice_note(choice: OpenChoice, reference: Reference) -> str:
    numbers = _all_of([str(reference.number_of(point_id)) for point_id in choice.options])
    if choice.wanted is None:
        if choice.is_begun:
            return gettext("Needs more of key ideas {numbers}.").format(numbers=numbers)
        return gettext("Needs some of key ideas {numbers}.").format(numbers=numbers)
    if choice.is_begun:
        note = gettext("Needs {count} more of key ideas {numbers}.")
    else:
        note = gettext("Needs {count} of key ideas {numbers}.")
    return note.format(count=_count(choice.wanted), numbers=numbers)


def next_mark_advice(step: NextMark, ideas: Sequence[str], misconceptions: Sequence[str]) -> tuple[str, str]:
    """A heading and a sentence. `ideas` and `misconceptions` are the statements, in their order."""
    clauses = _clauses(step.changes, _all_of, ideas, misconceptions)
    if step.options:
        clauses.append(_choice_clause(step, ideas, misconceptions))
    sentence = _chained(clauses, gettext("{do_this}, and {do_that}"))
    heading = ngettext("For {amount} more point", "For {amount} more points", _plural_count(step.gain))
    return heading.format(amount=local_number(step.gain)), f"{sentence[0].upper()}{sentence[1:]}."


def level_advice(level: Level, score: Decimal, max_score: Decimal) -> tuple[str, str]:
    most = min(level.most, max_score)
    if level.least <= score:
        heading = gettext("For {points}")
        sentence = gettext("Fully meet this description: {description}.")
    else:
        if level.least < most:
            heading = gettext("For the next level, {least} to {points}")
        else:
            heading = gettext("For the next level, {points}")
        sentence = gettext("Meet this description: {description}.")
    return (
        heading.format(least=local_number(level.least), points=in_points(most)),
        sentence.format(description=_quoted(level.descriptor, None)),
    )


def _choice_clause(step: NextMark, ideas: Sequence[str], misconceptions: Sequence[str]) -> str:
    count = _count(step.wanted)
    if all(change.action is Remedy.INCLUDE for change in step.options):
        if len(step.options) > _MOST_QUOTED:
            clause = gettext("include any {count} of key ideas {numbers}")
            return clause.format(count=count, numbers=_all_of(_idea_numbers(step.options)))
        named = _named(step.options, _one_of if step.wanted == 1 else _all_of, ideas)
        return gettext("include any {count} of these: {ideas}").format(count=count, ideas=named)
    if step.wanted == 1:
        clauses = _clauses(step.options, _one_of, ideas, misconceptions)
        choices = _chained(clauses, gettext("{do_this}, or {do_that}"))
        return gettext("either {do_this_or_that}").format(do_this_or_that=choices)
    each = [_clauses([change], _all_of, ideas, misconceptions)[0] for change in step.options]
    return gettext("do any {count} of these: {things}").format(count=count, things="; ".join(each))


def _clauses(
    changes: Sequence[Improvement], listed: _Lister, ideas: Sequence[str], misconceptions: Sequence[str]
) -> list[str]:
    """One for each sort of change."""
    to_include = [change for change in changes if change.action is Remedy.INCLUDE]
    to_correct = [change for change in changes if change.action is Remedy.CORRECT]
    mistakes = [misconceptions[change.position] for change in changes if change.action is Remedy.LEAVE_OUT]
    clauses = []
    if to_include:
        clauses.append(gettext("include {ideas}").format(ideas=_named(to_include, listed, ideas)))
    if to_correct:
        clause = gettext("correct your answer so that it gives {ideas}")
        clauses.append(clause.format(ideas=_named(to_correct, listed, ideas)))
    if mistakes:
        clause = gettext("leave out the mistaken idea {mistakes}")
        clauses.append(clause.format(mistakes=listed([_quoted(text) for text in mistakes])))
    return clauses


def _chained(clauses: Sequence[str], pair: str) -> str:
    sentence = clauses[0]
    for clause in clauses[1:]:
        sentence = pair.format(do_this=sentence, do_that=clause)
    return sentence


def _named(changes: Sequence[Improvement], listed: _Lister, ideas: Sequence[str]) -> str:
    if len(changes) > _MOST_QUOTED:
        return pgettext("to include", "key ideas {numbers}").format(numbers=listed(_idea_numbers(changes)))
    positions = sorted(change.position for change in changes)
    return listed([_quoted(ideas[position]) for position in positions])


def _idea_numbers(changes: Sequence[Improvement]) -> list[str]:
    return [str(number) for number in sorted(change.position + 1 for change in changes)]


def _all_of(words: Sequence[str]) -> str:
    return get_text_list(list(words), gettext("and"))


def _one_of(words: Sequence[str]) -> str:
    return get_text_list(list(words), gettext("or"))


def _quoted(text: str, longest: int | None = _LONGEST_QUOTATION) -> str:
    text = text.rstrip(".")
    return gettext("“{text}”").format(text=truncatechars(text, longest) if longest else text)


def _count(count: int) -> str:
    return str(_COUNTS.get(count, count))


def _plural_count(amount: Decimal) -> int:
    """Catalogues choose a form by a whole number."""
    return 1 if amount == 1 else 2

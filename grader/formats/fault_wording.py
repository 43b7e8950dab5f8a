"""What is wrong with a question, in the labels of the pages. Files and the API use their own field names."""

from grader.errors import InputError
from grader.formats.questions import Fault, InvalidQuestionError
from grader.translation import gettext, gettext_noop

# By the list that holds the part, and the field. The editor has no input for the fields that are left out.
_LABELS = {
    ("", "id"): gettext_noop("Short id"),
    ("", "text"): gettext_noop("Question"),
    ("", "points"): gettext_noop("Points"),
    ("", "scoring"): gettext_noop("Scoring"),
    ("", "needed"): gettext_noop("How many"),
    ("", "contradiction_cost"): gettext_noop("Off for a contradiction"),
    ("", "rounding"): gettext_noop("Round to the nearest"),
    ("", "language"): gettext_noop("Language"),
    ("references", "text"): gettext_noop("Mark scheme or model answer"),
    ("references", "ignored"): gettext_noop("Earn nothing"),
    ("references", "rejects"): gettext_noop("Are wrong"),
    ("facets", "statement"): gettext_noop("What earns it"),
    ("facets", "kind"): gettext_noop("Judged as"),
    ("facets", "weight"): gettext_noop("Worth"),
    ("facets", "alternatives"): gettext_noop("Also earns it"),
    ("facets", "rejects"): gettext_noop("Loses it"),
    ("facets", "depends_on"): gettext_noop("Only with"),
    ("facets", "group"): gettext_noop("In"),
    ("facets", "required"): gettext_noop("Required"),
    ("accepted", "text"): gettext_noop("Accept"),
    ("accepted", "stands_for"): gettext_noop("Accept … for"),
    ("groups", "needed"): gettext_noop("How many count"),
    ("groups", "most"): gettext_noop("Most points"),
    ("misconceptions", "statement"): gettext_noop("The wrong idea"),
    ("misconceptions", "feedback"): gettext_noop("Feedback for the student"),
    ("misconceptions", "deduction"): gettext_noop("Points off"),
}
_NEEDS_A_WORD = gettext_noop("“{label}” needs at least one word or number.")
_RULES = {
    ("facets", "required"): gettext_noop("“{label}” and “Extra” cannot both be ticked."),
    ("references", "text"): _NEEDS_A_WORD,
    ("misconceptions", "statement"): _NEEDS_A_WORD,
    ("facets", "depends_on"): gettext_noop(
        "“{label}” names a key idea that is gone. Check it, and save again."
    ),
    ("facets", "group"): gettext_noop("“{label}” names a group that is gone. Check it, and save again."),
}
_CHOSEN_FROM_A_LIST = {("", "scoring"), ("", "language"), ("facets", "kind")}


def page_message(error: InputError) -> str:
    """For a page that shows one message at a time."""
    return fault_sentence(error.faults[0]) if isinstance(error, InvalidQuestionError) else str(error)


def label_of(fault: Fault) -> str:
    """Empty for a field that no page shows."""
    label = _LABELS.get(_part_and_field(fault))
    return gettext(label) if label else ""


def fault_sentence(fault: Fault, label: str = "") -> str:
    """`label` is for a page that has its own name for the field."""
    field = _part_and_field(fault)
    label = label or label_of(fault)
    if not label and fault.path[:1] == ("references",):
        return gettext("This no longer fits the rest of the scheme. Choose “Read it afresh”.")
    if not label:
        return gettext("A part of this question cannot be read. Copy what you typed, then reload the page.")
    if field in _CHOSEN_FROM_A_LIST:
        return gettext("Choose one of the options under “{label}”.").format(label=label)
    if fault.breaks_a_rule:
        return gettext(_RULES[field]).format(label=label)
    if fault.most_entries:
        return gettext("“{label}” takes at most {most} entries.").format(label=label, most=fault.most_entries)
    if isinstance(fault.path[-1], int) and field[1] in ("ignored", "rejects", "alternatives"):
        return gettext("Each line of “{label}” {problem}").format(label=label, problem=fault.problem)
    return gettext("“{field}” {problem}").format(field=label, problem=fault.problem)


def _part_and_field(fault: Fault) -> tuple[str, str]:
    names = ["", "", *(step for step in fault.path if isinstance(step, str))]
    if names[-1] == "accepted":  # The wordings as a whole go by the label of the first.
        names.append("text")
    return names[-2], names[-1]

"""What is wrong with a question, in the labels of the pages. Files and the API use their own field names."""

from grader.errors import InputError
from grader.formats.questions import Fault, InvalidQuestionError

# By the list that holds the part, and the field. The editor has no input for the fields that are left out.
_LABELS = {
    ("", "id"): "Short id",
    ("", "text"): "Question",
    ("", "points"): "Points",
    ("", "scoring"): "Scoring",
    ("", "needed"): "How many",
    ("", "contradiction_cost"): "Off for a contradiction",
    ("", "rounding"): "Round to the nearest",
    ("", "language"): "Language",
    ("references", "text"): "Mark scheme or model answer",
    ("references", "ignored"): "Earn nothing",
    ("references", "rejects"): "Are wrong",
    ("facets", "statement"): "What earns it",
    ("facets", "kind"): "Judged as",
    ("facets", "weight"): "Worth",
    ("facets", "alternatives"): "Also earns it",
    ("facets", "rejects"): "Loses it",
    ("facets", "depends_on"): "Only with",
    ("facets", "group"): "In",
    ("facets", "required"): "Required",
    ("accepted", "text"): "Accept",
    ("accepted", "stands_for"): "Accept … for",
    ("groups", "needed"): "How many count",
    ("groups", "most"): "Most points",
    ("misconceptions", "statement"): "The wrong idea",
    ("misconceptions", "feedback"): "Feedback for the student",
    ("misconceptions", "deduction"): "Points off",
}
_NEEDS_A_WORD = "needs at least one word or number."
_RULES = {
    ("facets", "required"): "and “Extra” cannot both be ticked.",
    ("references", "text"): _NEEDS_A_WORD,
    ("misconceptions", "statement"): _NEEDS_A_WORD,
    ("facets", "depends_on"): "names a key idea that is gone. Check it, and save again.",
    ("facets", "group"): "names a group that is gone. Check it, and save again.",
}
_CHOSEN_FROM_A_LIST = {("", "scoring"), ("", "language"), ("facets", "kind")}


def page_message(error: InputError) -> str:
    """For a page that shows one message at a time."""
    return fault_sentence(error.faults[0]) if isinstance(error, InvalidQuestionError) else str(error)


def label_of(fault: Fault) -> str:
    """Empty for a field that no page shows."""
    return _LABELS.get(_part_and_field(fault), "")


def fault_sentence(fault: Fault, label: str = "") -> str:
    """`label` is for a page that has its own name for the field."""
    field = _part_and_field(fault)
    label = label or label_of(fault)
    if not label and fault.path[:1] == ("references",):
        return "This no longer fits the rest of the scheme. Choose “Read it afresh”."
    if not label:
        return "A part of this question cannot be read. Copy what you typed, then reload the page."
    if field in _CHOSEN_FROM_A_LIST:
        return f"Choose one of the options under “{label}”."
    if fault.breaks_a_rule:
        return f"“{label}” {_RULES[field]}"
    if fault.most_entries:
        return f"“{label}” takes at most {fault.most_entries} entries."
    if isinstance(fault.path[-1], int) and field[1] in ("ignored", "rejects", "alternatives"):
        return f"Each line of “{label}” {fault.problem}"
    return f"“{label}” {fault.problem}"


def _part_and_field(fault: Fault) -> tuple[str, str]:
    names = ["", "", *(step for step in fault.path if isinstance(step, str))]
    if names[-1] == "accepted":  # The wordings as a whole go by the label of the first.
        names.append("text")
    return names[-2], names[-1]

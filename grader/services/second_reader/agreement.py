"""How often the second reader's score was the teacher's, beside the grader's on the same answers."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from grader.models import SecondReading


@dataclass(frozen=True)
class Agreement:
    marked: int
    by_reader: int
    by_grader: int


def with_teachers(readings: QuerySet[SecondReading]) -> Agreement:
    """One mark on a group is one check. A reading that leaves the score open has not agreed."""
    marked = readings.filter(
        outcome=SecondReading.Outcome.READ,
        response__decision__is_excused=False,
        response__decision__rubric=F("reference__rubric"),
    )
    # The answer that was on the card comes last, and so stands for its group.
    rows = marked.order_by("-response__decision__is_by_group", "pk").values_list(
        "response__decision__act",
        "response__decision__score",
        "response__decision__suggestion__score",
        "lowest",
        "highest",
    )
    by_reader = {}
    by_grader = {}
    for act, given, suggested, lowest, highest in rows:
        by_reader[act] = lowest == highest == given
        by_grader[act] = suggested == given
    return Agreement(
        marked=len(by_reader),
        by_reader=list(by_reader.values()).count(True),
        by_grader=list(by_grader.values()).count(True),
    )

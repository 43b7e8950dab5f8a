"""What the class understood, as charts and tables that print."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from grader.services.reports.insight import BANDS, Insight
from grader.web import access
from grader.web.grid import heat_cells

MOST_SECTIONS = 12  # Side by side. With more, the teacher picks one at a time.
LONGEST_LIST = 12
# The chart's own units:
BAND_WIDTH = 32
BASELINE = 110
TALLEST = 92


def page(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    section = request.GET.get("section") or None
    insight = Insight(assignment, section)
    compared = insight.sections if not section and 1 < len(insight.sections) <= MOST_SECTIONS else []
    groups = [insight.students]
    charts = [_chart(insight, None)]
    for name in compared:
        groups.append([student for student in insight.students if name in student.sections])
        charts.append(_chart(insight, name))
    missed = []
    for idea in insight.most_missed[:LONGEST_LIST]:
        shares = [_share(*idea.missed_by(students)) for students in groups]
        missed.append((idea, shares))
    context = {
        "assignment": assignment,
        "insight": insight,
        "section": section,
        "compared": compared,
        "charts": charts,
        "missed": missed,
        "mistakes": insight.mistakes[:LONGEST_LIST],
        "overridden": insight.overridden[:LONGEST_LIST],
        "heat": [(student, heat_cells(student, insight.ideas)) for student in insight.students],
    }
    return render(request, "assignments/insight.html", context)


def _chart(insight: Insight, section: str | None) -> dict[str, Any]:
    counts = insight.bands(section)
    highest_count = max(*counts, 1)
    bars = []
    described = []
    for band, count in enumerate(counts):
        height = round(TALLEST * count / highest_count)
        percent = band * 100 // BANDS
        bars.append(
            {
                "x": band * BAND_WIDTH,
                "y": BASELINE - height,
                "height": height,
                "count": count,
                "from": percent,
            }
        )
        if count:
            described.append(gettext("{count} from {share}.").format(count=count, share=f"{percent}%"))
    return {
        "section": section,
        "students": sum(counts),
        "mean": insight.mean(section),
        "bars": bars,
        "description": " ".join(described) or gettext("No scores"),
    }


def _share(part: int, whole: int) -> dict[str, int] | None:
    return {"percent": round(100 * part / whole), "part": part, "whole": whole} if whole else None

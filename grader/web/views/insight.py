"""What the class understood, as charts and tables that print."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grader.services.reports.insight import BANDS, Insight
from grader.web import access
from grader.web.grid import heat_cells

MOST_SECTIONS = 12  # Side by side. With more, the teacher picks one at a time.
LONGEST_LIST = 12
# The chart's own units:
BAND_WIDTH, BASELINE, TALLEST = 32, 110, 92


def page(request: HttpRequest, pk: int) -> HttpResponse:
    assignment, section = access.assignment(request, pk), request.GET.get("section") or None
    insight = Insight(assignment, section)
    compared = insight.sections if not section and 1 < len(insight.sections) <= MOST_SECTIONS else []
    groups = [insight.students]
    for name in compared:
        groups.append([student for student in insight.students if name in student.sections])
    context = {
        "assignment": assignment,
        "insight": insight,
        "section": section,
        "compared": compared,
        "charts": [_chart(insight, None), *(_chart(insight, name) for name in compared)],
        "missed": [
            (idea, [_share(*idea.missed_by(students)) for students in groups])
            for idea in insight.most_missed[:LONGEST_LIST]
        ],
        "mistakes": insight.mistakes[:LONGEST_LIST],
        "overridden": insight.overridden[:LONGEST_LIST],
        "heat": [(student, heat_cells(student, insight.ideas)) for student in insight.students],
    }
    return render(request, "assignments/insight.html", context)


def _chart(insight: Insight, section: str | None) -> dict[str, Any]:
    counts = insight.bands(section)
    heights = [round(TALLEST * count / max(*counts, 1)) for count in counts]
    return {
        "section": section,
        "students": sum(counts),
        "mean": insight.mean(section),
        "bars": [
            {
                "x": at * BAND_WIDTH,
                "y": BASELINE - height,
                "height": height,
                "count": count,
                "from": at * 100 // BANDS,
            }
            for at, (count, height) in enumerate(zip(counts, heights, strict=True))
        ],
    }


def _share(part: int, whole: int) -> dict[str, int] | None:
    return {"percent": round(100 * part / whole), "part": part, "whole": whole} if whole else None

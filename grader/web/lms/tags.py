"""Template filters and tags for pages that an LMS has a part in."""

from collections import Counter
from typing import Any

from django import template
from django.http import HttpRequest

from grader.models import Assignment
from grader.services.lms import deliveries, passes

register = template.Library()


@register.filter
def link_token(request: HttpRequest) -> str:
    """The personal link or the pass that a student's page was opened with."""
    assert request.resolver_match
    return str(request.resolver_match.kwargs["token"])


@register.filter
def has_pass(request: HttpRequest) -> bool:
    return link_token(request).startswith(passes.PREFIX)


@register.inclusion_tag("lms/columns.html")
def lms_columns(assignment: Assignment, links_to_share: bool = False) -> dict[str, Any]:
    """Where the assignment's grades go. It draws nothing for a course with no LMS."""
    columns = []
    for placement in assignment.placements.select_related("lms_course__platform"):
        columns.append((placement, Counter(row.stage for row in deliveries.rows_of(placement))))
    return {
        "assignment": assignment,
        "columns": columns,
        "without_column": assignment.course.lms_courses.exclude(placements__assignment=assignment),
        "links_to_share": links_to_share,
    }

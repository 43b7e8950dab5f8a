"""The language in which an assignment speaks to its students."""

from collections import Counter

from django.conf import settings
from django.utils.translation import get_language

from grader.engine.languages import ENGLISH
from grader.models import Assignment


def of_questions(assignment: Assignment) -> str:
    """The one that most of them are in. Empty if that is English, or has no catalogue."""
    counts: Counter[str] = Counter()
    for item in assignment.items.filter(is_dropped=False).select_related("rubric"):
        if item.rubric.language:
            counts[item.rubric.language] += 1
    if not counts:
        return ""
    commonest, _ = counts.most_common(1)[0]
    return commonest if commonest != ENGLISH and commonest in dict(settings.LANGUAGES) else ""


def for_handing_out(assignment: Assignment) -> str:
    """Of printed sheets and of feedback in a file: the questions' language, or else the teacher's."""
    return of_questions(assignment) or get_language()

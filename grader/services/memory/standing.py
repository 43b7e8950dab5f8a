"""Which of a teacher's labels stand after an edit, for the answer that they were given to.

One more accepted wording cannot take a point away, and quoted words do not concern an answer that lacks them.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from grader.engine.quotations import quoted_words, without_quotations
from grader.engine.results import Label
from grader.engine.rubric import Point, Reference
from grader.engine.text.phrases import places_of, tokens_of
from grader.models import Decision
from grader.services.review.outdated import unchanged_points


def standing_points(decision: Decision, later: Reference, answer: str) -> set[str]:
    """The ids of the later reference's points on which the edit gives no cause to think again."""
    assert decision.reference
    earlier = decision.reference.to_engine()
    if earlier == later:
        return {point.id for point in later.facets}
    alike = same_but_for_wordings(earlier, later)
    earlier_points = {point.id: point for point in earlier.facets}
    standing = set()
    for point in later.facets:
        if point.id not in alike:
            continue
        accepted_before, rejected_before = _wordings(earlier_points[point.id], earlier, answer)
        accepted, rejected = _wordings(point, later, answer)
        is_more_lenient = bool(accepted - accepted_before or rejected_before - rejected)
        is_stricter = bool(rejected - rejected_before or accepted_before - accepted)
        if decision.is_override:  # A typed score does not say which points earned it.
            may_rise = decision.score < decision.rubric.points
            may_fall = decision.score > 0
        else:
            may_fall = decision.labels[point.id] == Label.EXPRESSED
            may_rise = not may_fall
        if not (is_more_lenient and may_rise) and not (is_stricter and may_fall):
            standing.add(point.id)
    return standing


def same_but_for_wordings(earlier: Reference, later: Reference) -> set[str]:
    return unchanged_points(_without_wordings(earlier), _without_wordings(later))


def judged_alike(earlier: Reference, later: Reference) -> set[str]:
    """The ids of the points that are the same to the grader's modules, which never see a quotation."""
    return unchanged_points(_unquoted(earlier), _unquoted(later))


def _wordings(point: Point, reference: Reference, answer: str) -> tuple[set[str], set[str]]:
    """Those that earn the point and those that forfeit it, as far as they can bear on the answer."""
    rejected_altogether = [wording for wording in reference.rejects if quoted_words(wording)]
    return _bearing(point.alternatives, answer), _bearing([*point.rejects, *rejected_altogether], answer)


def _bearing(wordings: Iterable[str], answer: str) -> set[str]:
    bearing = set()
    for wording in wordings:
        words = quoted_words(wording)
        if not words or any(not place.is_denied for place in places_of(tokens_of(words), tokens_of(answer))):
            bearing.add(wording)
    return bearing


# A class's marks share a few references.
@lru_cache(maxsize=256)
def _without_wordings(reference: Reference) -> Reference:
    points = [replace(point, alternatives=(), rejects=()) for point in reference.facets]
    return replace(reference, facets=tuple(points))


@lru_cache(maxsize=256)
def _unquoted(reference: Reference) -> Reference:
    points = []
    for point in reference.facets:
        alternatives = without_quotations(point.alternatives)
        points.append(replace(point, alternatives=alternatives, rejects=without_quotations(point.rejects)))
    return replace(reference, facets=tuple(points))

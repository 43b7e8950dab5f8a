"""Results as JSON values: what `grade` prints and a suggestion stores. Reasons become sentences here."""

from typing import Any

from grader.engine.aggregate import scoring
from grader.engine.results import FacetResult, Grade, Vote
from grader.engine.rubric import Question
from grader.formats.reason_wording import sentence, sentences


def grade_entry(question: Question, grade: Grade) -> dict[str, Any]:
    breakdown = scoring.calculate_score(question, grade.best_reference, grade.labels, grade.misconception_ids)
    return {
        "verdict": grade.verdict,
        "score": float(grade.score),
        "points": float(question.points),
        "confidence": grade.confidence,
        "flagged": grade.flagged,
        "reasons": sentences(grade.reasons),
        "mechanism": grade.mechanism,
        "reference": grade.reference,
        "facets": _point_entries(grade),
        "misconceptions": _misconception_entries(grade),
        "scoring": sentences(breakdown.steps),
    }


def facet_result_entry(result: FacetResult) -> dict[str, Any]:
    return {
        "w1": result.facet.w1,
        "w2": result.facet.w2,
        "statement": result.facet.statement,
        "label": result.label,
        "evidence": result.evidence,
        "reason": sentence(result.reason) if result.reason else "",
        "votes": [_vote_entry(vote) for vote in result.votes],
    }


def _point_entries(grade: Grade) -> list[dict[str, Any]]:
    entries = []
    for point, result in zip(grade.best_reference.facets, grade.facets, strict=True):
        entry = facet_result_entry(result)
        entry["id"] = point.id
        entry["kind"] = point.kind
        entry["statement"] = point.statement or result.facet.statement
        entries.append(entry)
    return entries


def _misconception_entries(grade: Grade) -> list[dict[str, Any]]:
    """Of those that the answer shows."""
    entries = []
    for position in grade.misconception_ids:
        result = grade.misconceptions[position]
        entries.append({"statement": result.facet.statement, "evidence": result.evidence})
    return entries


def _vote_entry(vote: Vote) -> dict[str, Any]:
    return {
        "module": vote.module,
        "label": vote.label,
        "strength": round(vote.strength, 3),
        "evidence": vote.evidence,
        "explanation": sentences(vote.explanation),
    }

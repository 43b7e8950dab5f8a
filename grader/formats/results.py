"""Results as JSON values: what `grade` prints and a suggestion stores."""

from collections.abc import Callable, Mapping
from typing import Any

from grader.engine.aggregate import scoring
from grader.engine.reasons import Reason
from grader.engine.results import FacetResult, Grade, Vote
from grader.engine.rubric import Question
from grader.formats.reason_wording import sentence
from grader.formats.stored_reasons import StoredReason, in_readers_language

# Either `sentence`, to print a reason, or `stored_reason`, to word it later.
ReasonWriter = Callable[[Reason], StoredReason]


def grade_entry(question: Question, grade: Grade, write: ReasonWriter = sentence) -> dict[str, Any]:
    breakdown = scoring.calculate_score(question, grade.best_reference, grade.labels, grade.misconception_ids)
    return {
        "verdict": grade.verdict,
        "score": float(grade.score),
        "points": float(question.points),
        "confidence": grade.confidence,
        "flagged": grade.flagged,
        "reasons": [write(reason) for reason in grade.reasons],
        "mechanism": grade.mechanism,
        "reference": grade.reference,
        "facets": _point_entries(grade, write),
        "misconceptions": _misconception_entries(grade),
        "scoring": [write(step) for step in breakdown.steps],
    }


def facet_result_entry(result: FacetResult, write: ReasonWriter) -> dict[str, Any]:
    return {
        "w1": result.facet.w1,
        "w2": result.facet.w2,
        "statement": result.facet.statement,
        "label": result.label,
        "evidence": result.evidence,
        "reason": write(result.reason) if result.reason else "",
        "votes": [_vote_entry(vote, write) for vote in result.votes],
    }


def translated_grade_entry(stored: Mapping[str, Any]) -> dict[str, Any]:
    """A stored `grade_entry`, with sentences in the reader's language."""
    return {
        **stored,
        "reasons": [in_readers_language(reason) for reason in stored["reasons"]],
        "facets": [worded_finding(finding, in_readers_language) for finding in stored["facets"]],
        "scoring": [in_readers_language(step) for step in stored["scoring"]],
    }


def worded_finding(stored: Mapping[str, Any], word: Callable[[StoredReason], str]) -> dict[str, Any]:
    """A stored `facet_result_entry`, with a sentence for each reason."""
    votes = []
    for vote in stored.get("votes", []):
        votes.append({**vote, "explanation": [word(reason) for reason in vote["explanation"]]})
    return {**stored, "reason": word(stored.get("reason", "")), "votes": votes}


def _point_entries(grade: Grade, write: ReasonWriter) -> list[dict[str, Any]]:
    entries = []
    for point, result in zip(grade.best_reference.facets, grade.facets, strict=True):
        entry = facet_result_entry(result, write)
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


def _vote_entry(vote: Vote, write: ReasonWriter) -> dict[str, Any]:
    return {
        "module": vote.module,
        "label": vote.label,
        "strength": round(vote.strength, 3),
        "evidence": vote.evidence,
        "explanation": [write(reason) for reason in vote.explanation],
    }

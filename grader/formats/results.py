"""Results as JSON values: what `grade` prints and a suggestion stores."""

from typing import Any

from grader.engine.aggregate import scoring
from grader.engine.results import FacetResult, Grade
from grader.engine.rubric import Question


def grade_entry(question: Question, grade: Grade) -> dict[str, Any]:
    return {
        "verdict": grade.verdict,
        "score": float(grade.score),
        "points": float(question.points),
        "confidence": grade.confidence,
        "flagged": grade.flagged,
        "reasons": grade.reasons,
        "mechanism": grade.mechanism,
        "reference": grade.reference,
        "facets": [
            facet_result_entry(result)
            | {"id": point.id, "kind": point.kind, "statement": point.statement or result.facet.statement}
            for point, result in zip(grade.best_reference.facets, grade.facets, strict=True)
        ],
        "misconceptions": [
            {"statement": result.facet.statement, "evidence": result.evidence}
            for result in (grade.misconceptions[at] for at in grade.misconception_ids)
        ],
        "scoring": scoring.calculate_score(
            question, grade.best_reference, grade.labels, grade.misconception_ids
        ).steps,
    }


def facet_result_entry(result: FacetResult) -> dict[str, Any]:
    return {
        "w1": result.facet.w1,
        "w2": result.facet.w2,
        "statement": result.facet.statement,
        "label": result.label,
        "evidence": result.evidence,
        "reason": result.reason,
        "votes": [
            {
                "module": vote.module,
                "label": vote.label,
                "strength": round(vote.strength, 3),
                "evidence": vote.evidence,
                "explanation": vote.explanation,
            }
            for vote in result.votes
        ],
    }

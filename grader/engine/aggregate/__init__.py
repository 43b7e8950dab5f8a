"""Step 3: from what was recognised in an answer to its labels, score, confidence and flags."""

from grader.engine.aggregate.scoring import reckon

__all__ = ["reckon"]

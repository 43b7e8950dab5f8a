"""Turning what learning says of an answer into labels and a score. The assurance benchmark runs it too."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.aggregate import scoring
from grader.engine.aggregate.calibrated.labelling import LabelChoice, Labeller
from grader.engine.aggregate.calibrated.weights import (
    MULTILINGUAL_FILE,
    POINT_FILE,
    WORDLESS_FILE,
    PointWeights,
    Weights,
)
from grader.engine.aggregate.learning import Revision
from grader.engine.aggregate.rubric_flags import rubric_flags
from grader.engine.languages import BETTER_KNOWN, ENGLISH
from grader.engine.results import Belief, Caution, Label, Verdict
from grader.engine.rubric import Question, Reference
from grader.formats.stored_reasons import StoredReason, in_english, stored_reasons


@dataclass(frozen=True)
class Rescored:
    labels: dict[str, Label]
    score: Decimal
    verdict: Verdict
    confidence: float
    caution: Caution
    warnings: list[StoredReason]
    doubts: Sequence[StoredReason]


def labeller_for(question: Question, reference: Reference, language: str) -> Labeller:
    """With the thresholds that `Engine.aggregate` has for answers that are read in that language."""
    file = WORDLESS_FILE
    if language == ENGLISH:
        file = POINT_FILE
    elif language in BETTER_KNOWN:
        file = MULTILINGUAL_FILE
    return Labeller(question, reference, Weights.load().review_below, PointWeights.load(file).review_below)


class Rescorer:
    """For the answers that are graded by one reference, and read in one language."""

    def __init__(self, question: Question, reference: Reference, language: str = ENGLISH) -> None:
        self._question = question
        self._reference = reference
        self._labeller = labeller_for(question, reference, language)
        self._judges_the_whole = language == ENGLISH and reference.is_model_answer(question)

    def rescore(
        self,
        revision: Revision,
        belief: Belief,
        misconception_ids: Sequence[int],
        warnings: Sequence[StoredReason],
    ) -> Rescored:
        """The belief, the misconceptions and the warnings are those of the engine's own grade, as stored."""
        choice = self._label(revision, belief)
        labels = {}
        for point, label in zip(self._reference.facets, choice.labels, strict=True):
            labels[point.id] = label
        flags = stored_reasons(rubric_flags(self._question, self._reference, labels))
        by_sentence = {in_english(warning): warning for warning in (*warnings, *flags)}
        all_warnings = list(by_sentence.values())
        # Marks on other answers do not answer a warning about this one.
        caution = Caution.LIGHT if all_warnings else choice.caution
        return Rescored(
            labels=labels,
            score=scoring.calculate_score(self._question, self._reference, labels, misconception_ids).score,
            verdict=scoring.verdict(self._question, self._reference, labels),
            confidence=choice.confidence,
            caution=caution,
            warnings=all_warnings,
            doubts=stored_reasons(choice.doubts) if caution < Caution.EVERYTHING else [],
        )

    def _label(self, revision: Revision, belief: Belief) -> LabelChoice:
        # Answers that read alike can differ in a digit or a rejected word, so what a rule found stays.
        chances = list(revision.facets)
        for position in belief.settled:
            chances[position] = belief.facets[position]
        is_overruled = any(position < len(self._reference.main_points) for position in belief.settled)
        if self._judges_the_whole and not is_overruled:
            return self._labeller.as_a_whole(chances, revision.verdict)
        return self._labeller.point_by_point(chances)

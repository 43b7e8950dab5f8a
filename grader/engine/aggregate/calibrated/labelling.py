"""Choosing the labels, and saying how likely a teacher is to give the score that follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.engine.aggregate.calibrated.doubts import close_call, doubtful_points
from grader.engine.aggregate.calibrated.score_chances import Outcome, ScoreChances
from grader.engine.reasons import Reason
from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, LABELS, UNADDRESSED
from grader.engine.results import Caution, Chances, Label
from grader.engine.rubric import Question, Reference

# What a right facet label is worth beside a right verdict. Any less, and the likelier verdict would
# overrule facets that are plainly there or plainly missing.
FACET_WORTH = 0.2
PLAUSIBLE_CONTRADICTION = 0.3  # Below this, the card could not say which facet the answer goes against.
LIGHT_REVIEW_BELOW = 0.62
CAREFUL_REVIEW_BELOW = 0.85


@dataclass(frozen=True)
class LabelChoice:
    """The labels that were chosen for an answer, and how sure that choice is."""

    labels: tuple[Label, ...]
    confidence: float
    chance_correct: float
    caution: Caution
    doubts: tuple[Reason, ...]


class Labeller:
    """For the answers that are graded by one reference."""

    def __init__(
        self, question: Question, reference: Reference, review_below: float, mark_below: float
    ) -> None:
        """An answer is reviewed if its verdict, or else its part of the marks, is less sure than these."""
        self._question = question
        self._reference = reference
        self._review_below = review_below
        self._mark_below = mark_below
        self.may_say_more = reference.may_say_more(question)
        self._scores = ScoreChances(question, reference)

    def as_a_whole(self, facets: Sequence[Chances], verdict: Chances) -> LabelChoice:
        """For a model answer, where evidence about the whole answer acts through the labels."""
        main_count = len(self._reference.main_points)
        return self.with_extra_points(self._by_verdict(facets[:main_count], verdict), facets[main_count:])

    def with_extra_points(self, choice: LabelChoice, extras: Sequence[Chances]) -> LabelChoice:
        """`choice` is of the main points. Doubt over an extra one counts only where the score turns on it."""
        if not extras:
            return choice
        labels = (*choice.labels, *(likeliest_label(chances) for chances in extras))
        # The main points are taken as certain here, since `choice` has their doubt already.
        certain: list[Chances] = [
            (1, 0, 0) if label is Label.EXPRESSED else (0, 1, 0) for label in choice.labels
        ]
        of_extras = self.point_by_point([*certain, *extras])
        doubts = choice.doubts
        if of_extras.caution < Caution.EVERYTHING:
            doubts = (*doubts, *of_extras.doubts)
        confidence = round(choice.confidence * of_extras.confidence, 3)
        caution = min(choice.caution, of_extras.caution)
        return LabelChoice(labels, confidence, choice.chance_correct, caution, doubts)

    def _by_verdict(self, facets: Sequence[Chances], verdict: Chances) -> LabelChoice:
        facet_worth = 0 if self.may_say_more else FACET_WORTH
        choice = choose_verdict(facets, verdict, self._review_below, facet_worth)
        score = self._scores.score(_outcome(choice.labels))
        full_marks = self._question.points
        by_points = self._chances_of_scores(facets)
        lower = [chance for other_score, chance in by_points.items() if other_score != full_marks]
        confidence = choice.confidence
        if score != full_marks and len(lower) > 1:
            # The verdict says only that the answer falls short, and not which part of the marks it gets.
            confidence *= by_points.get(score, 0) / sum(lower)
        if full_marks > 1:
            # A verdict forgives a missing point, but with several marks to give, many teachers count them.
            confidence = (confidence + by_points.get(score, 0)) / 2
        confidence = round(confidence, 3)
        caution = min(choice.caution, self._caution(confidence))
        return replace(choice, confidence=confidence, caution=caution)

    def point_by_point(self, facets: Sequence[Chances]) -> LabelChoice:
        """For a mark scheme, whose points are judged each by itself."""
        labels = tuple(likeliest_label(chances) for chances in facets)
        outcome = _outcome(labels)
        chances = self._chances_of_scores(facets)
        confidence = round(chances.get(self._scores.score(outcome), 0), 3)
        doubts = doubtful_points(labels, facets, self._decisive_points(outcome))
        chance_correct = chances.get(self._question.points, 0)
        return LabelChoice(labels, confidence, chance_correct, self._caution(confidence), tuple(doubts))

    def _caution(self, confidence: float) -> Caution:
        if confidence < self._mark_below:
            return Caution.LIGHT if confidence < self._mark_below * 0.75 else Caution.STANDARD
        return Caution.CAREFUL if confidence < CAREFUL_REVIEW_BELOW else Caution.EVERYTHING

    def _decisive_points(self, outcome: Outcome) -> list[int]:
        """The positions of the points whose other label would change the score."""
        positions = []
        for position, is_expressed in enumerate(outcome):
            flipped = list(outcome)
            flipped[position] = not is_expressed
            if self._scores.score(tuple(flipped)) != self._scores.score(outcome):
                positions.append(position)
        return positions

    def _chances_of_scores(self, facets: Sequence[Chances]) -> dict[Decimal, float]:
        return self._scores.by_score([chances[EXPRESSED] for chances in facets])


def _outcome(labels: Sequence[Label]) -> Outcome:
    return tuple(label is Label.EXPRESSED for label in labels)


def likeliest_label(chances: Chances) -> Label:
    if chances[EXPRESSED] > 0.5:
        return Label.EXPRESSED
    return Label.CONTRADICTED if chances[CONTRADICTED] > chances[UNADDRESSED] else Label.UNADDRESSED


def choose_verdict(
    facets: Sequence[Chances], verdict: Chances, review_below: float, facet_worth: float = FACET_WORTH
) -> LabelChoice:
    """Its confidence is in whether the answer is fully right."""
    labels = choose_labels(facets, verdict, facet_worth)
    is_correct = set(labels) == {Label.EXPRESSED}
    confidence = round(verdict[EXPRESSED] if is_correct else 1 - verdict[EXPRESSED], 3)
    caution = caution_for(confidence, review_below)
    return LabelChoice(
        tuple(labels), confidence, verdict[EXPRESSED], caution, tuple(close_call(labels, facets))
    )


def caution_for(confidence: float, review_below: float) -> Caution:
    if confidence < review_below:
        return Caution.LIGHT if confidence < LIGHT_REVIEW_BELOW else Caution.STANDARD
    return Caution.CAREFUL if confidence < CAREFUL_REVIEW_BELOW else Caution.EVERYTHING


def choose_labels(
    facets: Sequence[Chances], verdict: Chances, facet_worth: float = FACET_WORTH
) -> list[Label]:
    """Of the best labels for each of the three verdicts, those that are expected to get the most right."""
    candidates = {
        EXPRESSED: [EXPRESSED] * len(facets),
        UNADDRESSED: _best_with(UNADDRESSED, facets, allowed=(EXPRESSED, UNADDRESSED)),
    }
    if any(chances[CONTRADICTED] >= PLAUSIBLE_CONTRADICTION for chances in facets):
        every_label = (EXPRESSED, UNADDRESSED, CONTRADICTED)
        candidates[CONTRADICTED] = _best_with(CONTRADICTED, facets, allowed=every_label)

    def worth(candidate: int) -> float:
        two_way = verdict[EXPRESSED] if candidate == EXPRESSED else 1 - verdict[EXPRESSED]
        labels_right = sum(
            chances[label] for chances, label in zip(facets, candidates[candidate], strict=True)
        )
        return (two_way + verdict[candidate]) / 2 + facet_worth * labels_right

    best = max(candidates, key=worth)
    return [LABELS[label] for label in candidates[best]]


def _best_with(needed: int, facets: Sequence[Chances], allowed: Sequence[int]) -> list[int]:
    """Each facet's likeliest allowed label. Unless one has the needed label, the cheapest gets it."""
    labels = []
    losses = []
    for chances in facets:
        allowed_chances = [chances[label] for label in allowed]
        highest = max(allowed_chances)
        labels.append(allowed[allowed_chances.index(highest)])
        losses.append(highest - chances[needed])
    if needed not in labels:
        labels[losses.index(min(losses))] = needed
    return labels

"""From what the modules observed of an answer to labelled facets of a model answer."""

from grader.engine.aggregate.calibrated import doubts
from grader.engine.aggregate.calibrated.features import Observation, answer_features, facet_features
from grader.engine.aggregate.calibrated.highlight import highlights
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.aggregate.calibrated.length_correction import allowing_for_length, leniency
from grader.engine.aggregate.calibrated.weights import Weights
from grader.engine.recognise.neural.prediction import EXPRESSED, LABELS, MODULE
from grader.engine.results import Belief, FacetResult, Label, ReferenceResult, Vote
from grader.engine.rubric import Reference
from grader.engine.text.parse import Parse
from grader.engine.text.spans import Span

COPY_OF_REFERENCE = (0.99, 0.01, 0.0)  # The teacher's own words are right, whatever the model thinks.
_EXPLANATIONS = {
    Label.EXPRESSED: "The answer means the same as “{}”",
    Label.UNADDRESSED: "The answer does not say “{}”",
    Label.CONTRADICTED: "The answer goes against “{}”",
}


def label_facets(
    seen: Observation, reference: Reference, labeller: Labeller, weights: Weights
) -> ReferenceResult:
    shifts = [leniency(reference, point.statement) for point in reference.facets]
    facets = tuple(
        allowing_for_length(weights.facet_chances(features), seen.answer, shift)
        for features, shift in zip(facet_features(seen), shifts, strict=True)
    )
    verdict = weights.verdict_chances(answer_features(seen, labeller.may_say_more))
    verdict = allowing_for_length(verdict, seen.answer, max(shifts))
    if is_copy(seen.answer, seen.reference):
        facets = (COPY_OF_REFERENCE,) * len(facets)
        verdict = COPY_OF_REFERENCE
    called = labeller.as_a_whole(facets, verdict)
    spans = highlights(seen.answer, seen.facets, seen.prediction.attention.tolist(), called.labels)
    results = []
    for at, label in enumerate(called.labels):
        evidence = () if label is Label.UNADDRESSED else spans[at]
        results.append(FacetResult(seen.facets[at].facet, label, evidence, all_votes(seen, at, spans[at])))
    return ReferenceResult(
        facets=tuple(results),
        caution=called.caution,
        confidence=called.confidence,
        chance_correct=called.chance_correct,
        doubts=called.doubts,
        warnings=tuple(doubts.warning_signs(seen, called.labels, range(1, len(results) + 1))),
        belief=Belief(verdict, facets, spans, seen.prediction.meaning),
    )


def is_copy(answer: Parse, reference: Parse) -> bool:
    return _plain(answer) == _plain(reference)


def _plain(text: Parse) -> str:
    return " ".join(text.text.split()).rstrip(".").lower()


def all_votes(seen: Observation, at: int, spans: tuple[Span, ...]) -> tuple[Vote, ...]:
    """The paper's modules' votes on a facet, and then the network's."""
    chances = seen.prediction.facets[at]
    label = LABELS[int(chances.argmax())]
    vote = Vote(
        MODULE,
        label,
        strength=float(chances[EXPRESSED]),
        evidence=() if label is Label.UNADDRESSED else spans,
        explanation=(_EXPLANATIONS[label].format(seen.facets[at].facet.statement),),
    )
    return (*seen.votes[at], vote)

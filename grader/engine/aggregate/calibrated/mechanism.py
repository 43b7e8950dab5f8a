"""From what the modules observed of an answer to labelled facets of a model answer."""

from grader.engine.aggregate.calibrated import doubts
from grader.engine.aggregate.calibrated.features import answer_features, facet_features
from grader.engine.aggregate.calibrated.highlight import highlights
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.aggregate.calibrated.length_correction import allowing_for_length, leniency
from grader.engine.aggregate.calibrated.weights import Weights
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.neural.prediction import EXPRESSED, LABELS, MODULE
from grader.engine.recognise.observation import Observation
from grader.engine.results import Belief, FacetResult, Label, ReferenceResult, Vote
from grader.engine.rubric import Reference
from grader.engine.text.parse import Parse
from grader.engine.text.spans import Span

COPY_OF_REFERENCE = (0.99, 0.01, 0.0)  # The teacher's own words are right, whatever the model thinks.


def label_facets(
    observation: Observation, reference: Reference, labeller: Labeller, weights: Weights
) -> ReferenceResult:
    shifts = [leniency(reference, point.statement) for point in reference.facets]
    facets = []
    for features, shift in zip(facet_features(observation), shifts, strict=True):
        facets.append(allowing_for_length(weights.facet_chances(features), observation.answer, shift))
    verdict = weights.verdict_chances(answer_features(observation, labeller.may_say_more))
    verdict = allowing_for_length(verdict, observation.answer, max(shifts))
    if is_copy(observation.answer, observation.reference):
        facets = [COPY_OF_REFERENCE] * len(facets)
        verdict = COPY_OF_REFERENCE
    choice = labeller.as_a_whole(facets, verdict)
    spans = highlights(
        observation.answer, observation.facets, observation.prediction.attention.tolist(), choice.labels
    )
    results = []
    for position, label in enumerate(choice.labels):
        evidence = () if label is Label.UNADDRESSED else spans[position]
        votes = all_votes(observation, position, spans[position])
        results.append(FacetResult(observation.facets[position].facet, label, evidence, votes))
    return ReferenceResult(
        facets=tuple(results),
        caution=choice.caution,
        confidence=choice.confidence,
        chance_correct=choice.chance_correct,
        doubts=choice.doubts,
        warnings=tuple(doubts.warning_signs(observation, choice.labels, range(1, len(results) + 1))),
        belief=Belief(verdict, tuple(facets), spans, observation.prediction.meaning),
    )


def is_copy(answer: Parse, reference: Parse) -> bool:
    return _plain(answer) == _plain(reference)


def _plain(text: Parse) -> str:
    return " ".join(text.text.split()).rstrip(".").lower()


def all_votes(observation: Observation, position: int, spans: tuple[Span, ...]) -> tuple[Vote, ...]:
    """The paper's modules' votes on a facet, and then the network's."""
    chances = observation.prediction.facets[position]
    label = LABELS[int(chances.argmax())]
    vote = Vote(
        MODULE,
        label,
        strength=float(chances[EXPRESSED]),
        evidence=() if label is Label.UNADDRESSED else spans,
        explanation=(_explanation(label, observation.facets[position].facet.statement),),
    )
    return (*observation.votes[position], vote)


def _explanation(label: Label, statement: str) -> Reason:
    if label is Label.EXPRESSED:
        return Reason(Code.MEANS_THE_SAME, statement=statement)
    if label is Label.CONTRADICTED:
        return Reason(Code.MEANS_THE_OPPOSITE, statement=statement)
    return Reason(Code.MEANING_NOT_FOUND, statement=statement)

"""A finding for each point in prose, from what the modules said of each of its wordings."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.aggregate import mechanisms
from grader.engine.aggregate.calibrated import doubts
from grader.engine.aggregate.calibrated.highlight import highlights
from grader.engine.aggregate.calibrated.labelling import likeliest_label
from grader.engine.aggregate.calibrated.length_correction import allowing_for_length, leniency
from grader.engine.aggregate.calibrated.mechanism import COPY_OF_REFERENCE, all_votes, is_copy
from grader.engine.aggregate.calibrated.point_features import point_features
from grader.engine.aggregate.calibrated.weights import PointWeights
from grader.engine.recognise.judges.prose_rules import Overrule, ProseRules, forfeited
from grader.engine.recognise.judges.protocol import SURE, UNSURE, Finding
from grader.engine.recognise.modules.syntactic.polarity import negated
from grader.engine.recognise.neural.prediction import EXPRESSED
from grader.engine.recognise.observation import Observation
from grader.engine.recognise.probes import Probes, wordings_of
from grader.engine.results import Chances, Label, ReferenceResult, Vote
from grader.engine.rubric import Kind, Point, Reference
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse


def by_votes(
    reference: Reference,
    probes: Probes,
    answer: Parse,
    votes: Sequence[Sequence[Vote]],
    mechanism: str,
    lexicon: Lexicon,
) -> dict[str, Finding]:
    """By one of the paper's mechanisms, which are unsure wherever the modules disagree."""
    results = [
        mechanisms.label_facet(probe.parsed.facet, probe_votes, mechanism)
        for probe, probe_votes in zip(probes.members, votes, strict=True)
    ]
    chances = [float(result.label is Label.EXPRESSED) for result in results]
    rules = ProseRules(probes, answer, chances, lexicon)
    findings = {}
    for point in _in_prose(reference):
        best = max(wordings_of(point, probes), key=lambda position: chances[position])
        result = results[best]
        chance = UNSURE if mechanisms.review_reasons([result]) else SURE
        finding = Finding(result.label, chance, result.evidence, votes=result.votes, facet=result.facet)
        findings[point.id] = _overruled(finding, rules.overrule(point, best, result.label))
    return findings


def calibrated(
    reference: Reference,
    probes: Probes,
    observation: Observation,
    has_spare: bool,
    weights: PointWeights,
    lexicon: Lexicon,
) -> dict[str, Finding]:
    """By the calibrated mechanism. A point is judged by the wording that the answer comes nearest to."""
    answer = observation.answer
    points = _in_prose(reference)
    features_by_probe = point_features(observation, probes, lexicon, has_spare)
    probe_chances = [weights.chances(features) for features in features_by_probe]
    chances_expressed = [chances[EXPRESSED] for chances in probe_chances]

    best_probes = []
    point_chances = []
    for point in points:
        best = max(wordings_of(point, probes), key=lambda position: chances_expressed[position])
        chances = allowing_for_length(probe_chances[best], answer, leniency(reference, point.statement))
        best_probes.append(best)
        point_chances.append(_allowing_for_choice(chances, answer, has_spare))
    if is_copy(answer, observation.reference):
        point_chances = [COPY_OF_REFERENCE] * len(points)
    labels = [likeliest_label(chances) for chances in point_chances]

    of_best = observation.only(best_probes)
    spans = highlights(answer, of_best.facets, of_best.prediction.attention.tolist(), labels)
    point_numbers = [reference.number_of(point.id) for point in points]
    rules = ProseRules(probes, answer, chances_expressed, lexicon)
    warnings = (*doubts.warning_signs(of_best, labels, point_numbers), *rules.warnings(labels))

    findings = {}
    for position, point in enumerate(points):
        label = labels[position]
        best = best_probes[position]
        expressed = point_chances[position][EXPRESSED]
        finding = Finding(
            label,
            chance=expressed if label is Label.EXPRESSED else 1 - expressed,
            evidence=() if label is Label.UNADDRESSED else spans[position],
            votes=all_votes(observation, best, spans[position]),
            facet=observation.facets[best].facet,
            nearest=spans[position],
            warnings=warnings,
        )
        findings[point.id] = _overruled(finding, rules.overrule(point, best, label))
    return findings


def without_forfeits(
    reference_result: ReferenceResult, observation: Observation, lexicon: Lexicon
) -> ReferenceResult:
    """A model answer's point is lost to a hedge or a near-miss term, as a scheme's is."""
    results = []
    warnings = list(reference_result.warnings)
    for parsed, result in zip(observation.facets, reference_result.facets, strict=True):
        forfeit = forfeited(parsed, observation.reference, observation.answer, lexicon)
        if forfeit and result.label is Label.EXPRESSED:
            result = replace(result, label=forfeit.label, evidence=forfeit.evidence, reason=forfeit.reason)
            warnings.append(forfeit.reason)
        results.append(result)
    return replace(reference_result, facets=tuple(results), warnings=tuple(dict.fromkeys(warnings)))


def _in_prose(reference: Reference) -> list[Point]:
    return [point for point in reference.facets if point.kind is Kind.PROSE]


def _allowing_for_choice(chances: Chances, answer: Parse, has_spare: bool) -> Chances:
    """The network reads one choice as denying the others, where the question allows any of them."""
    if has_spare and not any(negated(answer, word) for word in answer.words):
        return chances[EXPRESSED], 1 - chances[EXPRESSED], 0.0
    return chances


def _overruled(finding: Finding, overrule: Overrule | None) -> Finding:
    if not overrule:
        return finding
    evidence = () if overrule.label is Label.UNADDRESSED else overrule.evidence or finding.evidence
    return replace(
        finding,
        label=overrule.label,
        chance=overrule.chance or finding.chance,
        evidence=evidence,
        reason=overrule.reason,
    )

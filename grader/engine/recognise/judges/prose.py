"""The judge of points in prose: the paper's modules and the network, through each wording's facet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.engine.aggregate import mechanisms
from grader.engine.aggregate.calibrated import doubts
from grader.engine.aggregate.calibrated.features import Observation
from grader.engine.aggregate.calibrated.highlight import highlights
from grader.engine.aggregate.calibrated.labelling import likeliest_label
from grader.engine.aggregate.calibrated.length_correction import allowing_for_length, leniency
from grader.engine.aggregate.calibrated.mechanism import COPY_OF_REFERENCE, all_votes, is_copy
from grader.engine.aggregate.calibrated.point_features import point_features
from grader.engine.aggregate.calibrated.weights import PointWeights
from grader.engine.recognise.judges.prose_rules import Overrule, ProseRules, forfeited
from grader.engine.recognise.judges.protocol import SURE, UNSURE, Finding, Setting
from grader.engine.recognise.modules.syntactic.polarity import negated
from grader.engine.recognise.neural.prediction import EXPRESSED, LABELS
from grader.engine.recognise.probes import ProbeRole, Probes
from grader.engine.results import Chances, Label, ReferenceResult, Vote
from grader.engine.rubric import Kind, Point, Reference
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse


class ProseJudge:
    """The network reads an answer once for all the points, so their findings are made together beforehand."""

    def __init__(self, findings: Mapping[str, Mapping[str, Finding]]) -> None:
        self._findings = findings  # By answer, then by the point's id.

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        return [self._findings[answer][point.id] for answer in answers]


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
        mechanisms.label_facet(probe.parsed.facet, own, mechanism)
        for probe, own in zip(probes.members, votes, strict=True)
    ]
    said = [float(result.label is Label.EXPRESSED) for result in results]
    rules = ProseRules(probes, answer, said, lexicon)
    findings = {}
    for point in _in_prose(reference):
        best = max(wordings_of(point, probes), key=said.__getitem__)
        result = results[best]
        chance = UNSURE if mechanisms.review_reasons([result]) else SURE
        finding = Finding(result.label, chance, result.evidence, votes=result.votes, facet=result.facet)
        findings[point.id] = _overruled(finding, rules.overrule(point, best, result.label))
    return findings


def calibrated(
    reference: Reference,
    probes: Probes,
    seen: Observation,
    has_spare: bool,
    weights: PointWeights,
    lexicon: Lexicon,
) -> dict[str, Finding]:
    points = _in_prose(reference)
    features = point_features(seen, probes, lexicon, has_spare)
    chances = [weights.chances(own) for own in features]
    best = [max(wordings_of(point, probes), key=lambda at: chances[at][EXPRESSED]) for point in points]
    chosen = []
    for point, at in zip(points, best, strict=True):
        allowed = allowing_for_length(chances[at], seen.answer, leniency(reference, point.statement))
        chosen.append(_allowing_for_choice(allowed, seen.answer, has_spare))
    if is_copy(seen.answer, seen.reference):
        chosen = [COPY_OF_REFERENCE] * len(points)
    labels = list(map(likeliest_label, chosen))
    seen_at_best = seen.only(best)
    spans = highlights(seen.answer, seen_at_best.facets, seen_at_best.prediction.attention.tolist(), labels)
    numbers = [reference.number_of(point.id) for point in points]
    rules = ProseRules(probes, seen.answer, [own[EXPRESSED] for own in chances], lexicon)
    warnings = (*doubts.warning_signs(seen_at_best, labels, numbers), *rules.warnings(labels))
    findings = {}
    for at, point in enumerate(points):
        label = labels[at]
        expressed = chosen[at][LABELS.index(Label.EXPRESSED)]
        finding = Finding(
            label,
            chance=expressed if label is Label.EXPRESSED else 1 - expressed,
            evidence=() if label is Label.UNADDRESSED else spans[at],
            votes=all_votes(seen, best[at], spans[at]),
            facet=seen.facets[best[at]].facet,
            nearest=spans[at],
            warnings=warnings,
        )
        findings[point.id] = _overruled(finding, rules.overrule(point, best[at], label))
    return findings


def without_forfeits(
    reference_result: ReferenceResult, seen: Observation, lexicon: Lexicon
) -> ReferenceResult:
    """A model answer's point is lost to a hedge or a near-miss term, as a scheme's is."""
    results = []
    warnings = list(reference_result.warnings)
    for parsed, result in zip(seen.facets, reference_result.facets, strict=True):
        forfeit = forfeited(parsed, seen.reference, seen.answer, lexicon)
        if forfeit and result.label is Label.EXPRESSED:
            result = replace(result, label=forfeit.label, evidence=forfeit.evidence, reason=forfeit.reason)
            warnings.append(forfeit.reason)
        results.append(result)
    return replace(reference_result, facets=tuple(results), warnings=tuple(dict.fromkeys(warnings)))


def wordings_of(point: Point, probes: Probes) -> list[int]:
    """The positions of the probes that earn it."""
    return [
        at
        for at, probe in enumerate(probes.members)
        if (probe.point_id, probe.role) == (point.id, ProbeRole.EARNS)
    ]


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

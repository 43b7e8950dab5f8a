"""Grading by a mark scheme: each point goes to the judge of its kind, and the findings become labels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from grader.engine.aggregate import scoring
from grader.engine.aggregate.calibrated.doubts import SURE_OF_FACET
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.protocol import SURE, Finding, Judge, Setting
from grader.engine.results import Belief, Chances, FacetResult, Label, ReferenceResult
from grader.engine.rubric import Facet, Kind, Point, Question, Reference
from grader.engine.text.spans import Span

SHORTEST_DESCRIPTION = 7  # Words.
_SHOWS_WORKING = re.compile(r"[\d)]\s*[-+×x*/÷=]\s*[\d(]|=.*=|\n")
_HAS_A_VALUE = (Kind.NUMBER, Kind.UNIT, Kind.DATE, Kind.CHOICE)
_HAS_PARTS = (Kind.LIST, Kind.ORDERED_LIST, Kind.CHEMISTRY, Kind.ALGEBRA, Kind.VERBATIM)


def judge_points(
    question: Question, reference: Reference, answers: Sequence[str], judges: Mapping[Kind, Judge]
) -> list[list[Finding]]:
    """By answer, then point."""
    setting = Setting(" ".join([question.text, *reference.conditions]), reference)
    findings: list[list[Finding]] = [[] for _ in answers]
    for point in reference.facets:
        for answer_findings, finding in zip(
            findings, judges[point.kind].judge(point, setting, answers), strict=True
        ):
            answer_findings.append(finding)
    return findings


def label_points(
    question: Question,
    reference: Reference,
    answer: str,
    findings: Sequence[Finding],
    labeller: Labeller,
    meaning: bytes,
) -> ReferenceResult:
    """`meaning` is the network's picture of the answer, if it read it."""
    findings = _allowing_for_other_words(reference, answer, findings)
    chances = tuple(chances_of(finding) for finding in findings)
    choice = labeller.point_by_point(chances)
    results = []
    warnings: list[Reason] = []

    for point, finding in zip(reference.facets, findings, strict=True):
        facet = finding.facet or Facet(point.w1 or point.statement, point.w2, point.wordings[0])
        evidence = () if finding.label is Label.UNADDRESSED else finding.evidence
        results.append(FacetResult(facet, finding.label, evidence, finding.votes, finding.reason))
        warnings += finding.warnings
    labels = {point.id: finding.label for point, finding in zip(reference.facets, findings, strict=True)}
    if scoring.coverage(question, reference, labels) < 1:
        warnings += _part_marks(question, reference, answer, findings)
    doubts = _doubts_of_exact_judges(findings) or choice.doubts
    belief = None
    if meaning:
        verdict = (choice.chance_correct, 1 - choice.chance_correct, 0.0)
        spans = tuple(finding.nearest or finding.evidence for finding in findings)
        belief = Belief(verdict, chances, spans, meaning, _settled_by_rules(findings))
    return ReferenceResult(
        facets=tuple(results),
        caution=choice.caution,
        confidence=choice.confidence,
        chance_correct=choice.chance_correct,
        doubts=tuple(dict.fromkeys(doubts)),
        warnings=tuple(dict.fromkeys(warnings)),
        belief=belief,
        values_read=_values_read(reference, findings),
    )


def _values_read(reference: Reference, findings: Sequence[Finding]) -> tuple[Span, ...]:
    spans: set[Span] = set()
    for point, finding in zip(reference.facets, findings, strict=True):
        if point.kind in _HAS_A_VALUE and finding.chance == SURE:
            spans.update(finding.evidence)
    return tuple(sorted(spans))


def _doubts_of_exact_judges(findings: Sequence[Finding]) -> list[Reason]:
    """A judge's own reason says more than a general doubt would. Only findings in prose have votes."""
    reasons = []
    for finding in findings:
        if not finding.votes and finding.chance < SURE_OF_FACET and finding.reason:
            reasons.append(finding.reason)
    return reasons


def _settled_by_rules(findings: Sequence[Finding]) -> tuple[int, ...]:
    positions = []
    for position, finding in enumerate(findings):
        if finding.reason or not finding.votes:
            positions.append(position)
    return tuple(positions)


def _allowing_for_other_words(
    reference: Reference, answer: str, findings: Sequence[Finding]
) -> list[Finding]:
    """In a sentence, one of a scheme's several terms may be described and not named."""
    adjusted = []
    for point, finding in zip(reference.facets, findings, strict=True):
        is_missed_term = point.kind is Kind.TERM and finding.label is Label.UNADDRESSED
        if is_missed_term and len(findings) > 1 and len(answer.split()) >= SHORTEST_DESCRIPTION:
            finding = replace(finding, chance=min(finding.chance, 0.85))
        adjusted.append(finding)
    return adjusted


def chances_of(finding: Finding) -> Chances:
    """The finding's own label stays the likeliest."""
    chance = max(finding.chance, 0.501)
    if finding.label is Label.EXPRESSED:
        return chance, 1 - chance, 0.0
    if finding.label is Label.CONTRADICTED:
        return 1 - chance, 0.0, chance
    return 1 - chance, chance, 0.0


def _part_marks(
    question: Question, reference: Reference, answer: str, findings: Sequence[Finding]
) -> Iterator[Reason]:
    """A point that is worth several marks is all or nothing to a judge, but not to a teacher."""
    step = scoring.rounding_step(question, reference)
    for number, (point, finding) in enumerate(zip(reference.facets, findings, strict=True), 1):
        is_divisible = point.span and reference.in_marks and point.weight > max(step, Decimal(1))
        if (
            is_divisible
            and finding.label is not Label.EXPRESSED
            and _may_be_partly_right(point, finding, answer)
        ):
            yield Reason(Code.MAY_DESERVE_PART, number=number)


def _may_be_partly_right(point: Point, finding: Finding, answer: str) -> bool:
    if point.kind is Kind.PROSE:
        return any(vote.strength >= 0.4 for vote in finding.votes) or finding.chance < 0.97
    if point.kind is Kind.NUMBER:
        return bool(_SHOWS_WORKING.search(answer))
    return point.kind in _HAS_PARTS

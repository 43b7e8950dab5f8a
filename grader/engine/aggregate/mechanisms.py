"""The paper's decision mechanisms: from the modules' votes to a facet's label, and to review flags."""

from collections.abc import Callable, Sequence
from itertools import chain
from statistics import fmean

from grader.engine.reasons import Code, Reason
from grader.engine.results import Caution, FacetResult, Label, ReferenceResult, Vote
from grader.engine.rubric import Facet

# Each takes the votes of Exact Match, Lexical Inference and Syntactic Inference.
RULES: dict[str, Callable[[bool, bool, bool], bool]] = {
    "baseline": lambda exact, lexical, syntactic: exact,
    "baselex": lambda exact, lexical, syntactic: exact or lexical,
    "basesyn": lambda exact, lexical, syntactic: exact or syntactic,
    "disjunction": lambda exact, lexical, syntactic: exact or lexical or syntactic,
    "majority": lambda exact, lexical, syntactic: exact or (lexical and syntactic),
}
CALIBRATED = "calibrated"  # See `grader.engine.aggregate.calibrated`.
DEFAULT_MECHANISM = CALIBRATED
FALLBACK_MECHANISM = "majority"  # For when the neural module cannot run.


def label_facets(facets: Sequence[Facet], votes: Sequence[Sequence[Vote]], mechanism: str) -> ReferenceResult:
    """`votes` are by facet, then module."""
    results = tuple(
        label_facet(facet, facet_votes, mechanism) for facet, facet_votes in zip(facets, votes, strict=True)
    )
    strength = fmean(vote.strength for vote in chain.from_iterable(votes))
    doubts = review_reasons(results)
    caution = Caution.LIGHT if doubts else Caution.EVERYTHING
    return ReferenceResult(results, caution, chance_correct=strength, is_calibrated=False, doubts=doubts)


def label_facet(facet: Facet, votes: Sequence[Vote], mechanism: str) -> FacetResult:
    in_favour = {vote.module: vote for vote in votes if vote.expressed}
    if not RULES[mechanism]("exact" in in_favour, "lexical" in in_favour, "syntactic" in in_favour):
        return FacetResult(facet, Label.UNADDRESSED, (), tuple(votes))
    # A proof shows which occurrences belong together, so it is preferred unless it leaves a word out.
    witnesses = [in_favour[module] for module in ("syntactic", "exact", "lexical") if module in in_favour]
    evidence = max((vote.evidence for vote in witnesses), key=len)
    return FacetResult(facet, Label.EXPRESSED, evidence, tuple(votes))


def review_reasons(results: Sequence[FacetResult]) -> tuple[Reason, ...]:
    reasons = []
    for number, result in enumerate(results, 1):
        reason = _doubt(result.votes, number)
        if reason:
            reasons.append(reason)
    return tuple(reasons)


def _doubt(votes: Sequence[Vote], number: int) -> Reason | None:
    for vote in votes:
        if vote.label is None:
            return Reason(Code.CHECK_FAILED, check=vote.module, number=number)
    in_favour = {vote.module for vote in votes if vote.expressed}
    if len(in_favour) in (0, len(votes)):
        return None
    if "exact" in in_favour:
        return Reason(Code.SAME_WORDS_ONLY, number=number)
    if in_favour == {"lexical", "syntactic"}:
        return Reason(Code.IN_OTHER_WORDS, number=number)
    if in_favour == {"lexical"}:
        return Reason(Code.RELATED_WORDS_ONLY, number=number)
    return Reason(Code.PARTLY_IMPLIED, number=number)

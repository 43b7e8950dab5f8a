"""From the modules' results to each answer's labels, by the reference that it fits best.

A scheme's judges are run from here, and not in the step before, because two of them depend on the mechanism:
the findings in prose come from it, and only the calibrated one has the network look again for a term.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from grader.engine.aggregate import mechanisms, prose_findings, schemes, scoring
from grader.engine.aggregate.amendments import Amendments
from grader.engine.aggregate.calibrated import labelling
from grader.engine.aggregate.calibrated import mechanism as calibrated
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.aggregate.calibrated.weights import PointWeights, Weights
from grader.engine.languages import ENGLISH
from grader.engine.recognise.judges.other_words import TermInOtherWords
from grader.engine.recognise.judges.prose import ProseJudge
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.recogniser import ModuleResults, Recogniser
from grader.engine.recognise.term_reader import TermReader
from grader.engine.results import ReferenceResult, Verdict
from grader.engine.rubric import Kind, Question, Reference


class ReferenceChooser:
    def __init__(
        self,
        question: Question,
        recogniser: Recogniser,
        weights: Weights,
        point_weights: PointWeights,
        amendments: Amendments | None = None,
    ) -> None:
        """`question` is the one that the modules read, which lacks the `amendments`."""
        self._question = question
        self._amendments = amendments
        self._amended = amendments.question if amendments else question
        self._recogniser = recogniser
        self._weights = weights
        self._point_weights = point_weights

    def choose(
        self, module_results: Sequence[ModuleResults], mechanism: str
    ) -> list[tuple[int, ReferenceResult]]:
        """For each answer, the position of its best reference and its result by that reference."""
        by_answer: list[list[ReferenceResult]] = [[] for _ in module_results]
        term_reader = TermReader(
            self._recogniser, self._question, [modules.answer for modules in module_results]
        )
        for position, reference in enumerate(self._question.references):
            labeller = self._labeller(reference)
            # The regressions for a model answer as a whole rest on the English modules.
            if reference.is_model_answer(self._question) and self._recogniser.language == ENGLISH:
                results = [
                    self._by_model_answer(modules, position, mechanism, labeller)
                    for modules in module_results
                ]
            else:
                results = self._by_scheme(module_results, position, mechanism, labeller, term_reader)
            results = self._with_amendments(module_results, position, results)
            for answer_results, result in zip(by_answer, results, strict=True):
                answer_results.append(result)
        return [self._best_fit(results) for results in by_answer]

    def _labeller(self, reference: Reference) -> Labeller:
        return Labeller(
            self._question, reference, self._weights.review_below, self._point_weights.review_below
        )

    def _with_amendments(
        self, module_results: Sequence[ModuleResults], position: int, results: list[ReferenceResult]
    ) -> list[ReferenceResult]:
        if not self._amendments:
            return results
        reference = self._amended.references[position]
        labeller = self._labeller(reference)
        amended = []
        for modules, result in zip(module_results, results, strict=True):
            amended.append(self._amendments.apply(reference, modules.answer.text, result, labeller))
        return amended

    def _by_model_answer(
        self, modules: ModuleResults, position: int, mechanism: str, labeller: Labeller
    ) -> ReferenceResult:
        if mechanism == mechanisms.CALIBRATED and modules.observations:
            observation = modules.observations[position]
            reference = self._question.references[position]
            result = calibrated.label_facets(observation, reference, labeller, self._weights)
            if self._question.points > 1 and reference.read_for:
                return prose_findings.without_forfeits(result, observation, self._recogniser.lexicon)
            return result
        facets = [parsed.facet for parsed in self._recogniser.probes(self._question)[position].facets]
        return mechanisms.label_facets(facets, modules.votes[position], _paper_mechanism(mechanism))

    def _by_scheme(
        self,
        module_results: Sequence[ModuleResults],
        position: int,
        mechanism: str,
        labeller: Labeller,
        term_reader: TermReader,
    ) -> list[ReferenceResult]:
        reference = self._question.references[position]
        has_spare = scoring.has_spare_points(self._question, reference)
        is_calibrated = mechanism == mechanisms.CALIBRATED

        in_prose = {}
        for modules in module_results:
            in_prose[modules.answer.text] = self._prose(modules, position, mechanism, has_spare)
        judges = dict(self._recogniser.exact_judges(self._question, reference))
        judges[Kind.PROSE] = ProseJudge(in_prose)
        if is_calibrated and Kind.TERM in judges:
            judges[Kind.TERM] = TermInOtherWords(judges[Kind.TERM], term_reader.read)

        answers = [modules.answer.text for modules in module_results]
        by_answer = schemes.judge_points(self._question, reference, answers, judges)
        results = []
        for modules, findings in zip(module_results, by_answer, strict=True):
            meaning = b""
            if is_calibrated and modules.observations and position in modules.observations:
                meaning = modules.observations[position].prediction.meaning
            results.append(
                schemes.label_points(
                    self._question, reference, modules.answer.text, findings, labeller, meaning
                )
            )
        return results

    def _prose(
        self, modules: ModuleResults, position: int, mechanism: str, has_spare: bool
    ) -> dict[str, Finding]:
        reference = self._question.references[position]
        probes = self._recogniser.probes(self._question)[position]
        lexicon = self._recogniser.lexicon
        if not probes.members:
            return {}
        if mechanism == mechanisms.CALIBRATED and modules.observations:
            observation = modules.observations[position]
            return prose_findings.calibrated(
                reference, probes, observation, has_spare, self._point_weights, lexicon
            )
        votes = modules.votes[position]
        return prose_findings.by_votes(
            reference, probes, modules.answer, votes, _paper_mechanism(mechanism), lexicon
        )

    def _best_fit(self, results: Sequence[ReferenceResult]) -> tuple[int, ReferenceResult]:
        def fit(position: int) -> tuple[bool, Decimal, float]:
            reference = self._amended.references[position]
            labels = results[position].labels_in(reference)
            is_correct = scoring.verdict(self._question, reference, labels) is Verdict.CORRECT
            coverage = scoring.coverage(self._question, reference, labels)
            return is_correct, coverage, results[position].chance_correct

        best = max(range(len(results)), key=fit)
        chosen = results[best]
        nearest = max(results, key=lambda result: result.chance_correct)
        is_correct, _, _ = fit(best)
        if is_correct or nearest is chosen or not nearest.is_calibrated:
            return best, chosen
        # An answer that is not correct by its best reference may still be near another.
        confidence = min(chosen.confidence, round(1 - nearest.chance_correct, 3))
        caution = min(chosen.caution, labelling.caution_for(confidence, self._weights.review_below))
        return best, replace(chosen, confidence=confidence, caution=caution)


def _paper_mechanism(mechanism: str) -> str:
    """The calibrated mechanism falls back on one of the paper's where the network did not run."""
    return mechanisms.FALLBACK_MECHANISM if mechanism == mechanisms.CALIBRATED else mechanism

"""From the modules' results to each answer's labels, by the reference that it fits best."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from grader.engine.aggregate import mechanisms, scoring
from grader.engine.aggregate.calibrated import labelling
from grader.engine.aggregate.calibrated import mechanism as calibrated
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.aggregate.calibrated.weights import PointWeights, Weights
from grader.engine.recognise.judges import prose, schemes
from grader.engine.recognise.judges.other_words import TermInOtherWords
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.recogniser import ModuleResults, Recogniser
from grader.engine.results import ReferenceResult, Verdict
from grader.engine.rubric import Kind, Question


class ReferenceChooser:
    def __init__(
        self, question: Question, recogniser: Recogniser, weights: Weights, point_weights: PointWeights
    ) -> None:
        self._question = question
        self._recogniser = recogniser
        self._weights = weights
        self._point_weights = point_weights

    def choose(
        self, module_results: Sequence[ModuleResults], mechanism: str
    ) -> list[tuple[int, ReferenceResult]]:
        """For each answer, with the position of its reference."""
        by_reference = []
        for position, reference in enumerate(self._question.references):
            labeller = Labeller(
                self._question, reference, self._weights.review_below, self._point_weights.review_below
            )
            if reference.is_model_answer(self._question):
                by_reference.append(
                    [self._by_model_answer(one, position, mechanism, labeller) for one in module_results]
                )
            else:
                by_reference.append(self._by_scheme(module_results, position, mechanism, labeller))
        return [self._best_fit(results) for results in zip(*by_reference, strict=True)]

    def _by_model_answer(
        self, modules: ModuleResults, position: int, mechanism: str, labeller: Labeller
    ) -> ReferenceResult:
        if mechanism == mechanisms.CALIBRATED and modules.observations:
            seen = modules.observations[position]
            reference = self._question.references[position]
            result = calibrated.label_facets(seen, reference, labeller, self._weights)
            if self._question.points > 1 and reference.read_for:
                return prose.without_forfeits(result, seen, self._recogniser.lexicon)
            return result
        facets = [parsed.facet for parsed in self._recogniser.probes(self._question)[position].facets]
        return mechanisms.label_facets(facets, modules.votes[position], _of_the_paper(mechanism))

    def _by_scheme(
        self, module_results: Sequence[ModuleResults], position: int, mechanism: str, labeller: Labeller
    ) -> list[ReferenceResult]:
        reference = self._question.references[position]
        has_spare = scoring.has_spare_points(self._question, reference)
        answers = [modules.answer.text for modules in module_results]
        in_prose = {
            modules.answer.text: self._prose(modules, position, mechanism, has_spare)
            for modules in module_results
        }
        judges = {**self._recogniser.exact_judges(reference), Kind.PROSE: prose.ProseJudge(in_prose)}
        if mechanism == mechanisms.CALIBRATED and Kind.TERM in judges:
            read = partial(self._recogniser.read_term, self._question)
            judges[Kind.TERM] = TermInOtherWords(judges[Kind.TERM], read)
        by_answer = schemes.judge_points(self._question, reference, answers, judges)
        results = []
        for modules, own in zip(module_results, by_answer, strict=True):
            seen = (
                modules.observations.get(position)
                if modules.observations and mechanism == mechanisms.CALIBRATED
                else None
            )
            meaning = seen.prediction.meaning if seen else b""
            results.append(
                schemes.label_points(self._question, reference, modules.answer.text, own, labeller, meaning)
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
            seen = modules.observations[position]
            return prose.calibrated(reference, probes, seen, has_spare, self._point_weights, lexicon)
        votes = modules.votes[position]
        return prose.by_votes(reference, probes, modules.answer, votes, _of_the_paper(mechanism), lexicon)

    def _best_fit(self, results: Sequence[ReferenceResult]) -> tuple[int, ReferenceResult]:
        def fit(position: int) -> tuple[bool, Decimal, float]:
            reference = self._question.references[position]
            labels = results[position].labels_in(reference)
            is_correct = scoring.verdict(self._question, reference, labels) is Verdict.CORRECT
            coverage = scoring.coverage(self._question, reference, labels)
            return is_correct, coverage, results[position].chance_correct

        best = max(range(len(results)), key=fit)
        chosen = results[best]
        nearest = max(results, key=lambda result: result.chance_correct)
        if fit(best)[0] or nearest is chosen or not nearest.is_calibrated:
            return best, chosen
        # An answer that is not correct by its best reference may still be near another.
        confidence = min(chosen.confidence, round(1 - nearest.chance_correct, 3))
        caution = min(chosen.caution, labelling.caution_for(confidence, self._weights.review_below))
        return best, replace(chosen, confidence=confidence, caution=caution)


def _of_the_paper(mechanism: str) -> str:
    return mechanisms.FALLBACK_MECHANISM if mechanism == mechanisms.CALIBRATED else mechanism

"""From the modules' findings to each answer's labels, by the reference that it fits best."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from grader.engine import aggregate, decide
from grader.engine.calibrated import labelling
from grader.engine.calibrated import mechanism as calibrated
from grader.engine.calibrated.labelling import Labeller
from grader.engine.calibrated.weights import PointWeights, Weights
from grader.engine.examining import Examiner, Findings
from grader.engine.judges import prose, schemes
from grader.engine.judges.other_words import TermInOtherWords
from grader.engine.judges.protocol import Finding
from grader.engine.results import Conclusion, Verdict
from grader.engine.rubric import Kind, Question


class Concluder:
    def __init__(
        self, question: Question, examiner: Examiner, weights: Weights, point_weights: PointWeights
    ) -> None:
        self._question = question
        self._examiner = examiner
        self._weights = weights
        self._point_weights = point_weights

    def conclude(self, findings: Sequence[Findings], mechanism: str) -> list[tuple[int, Conclusion]]:
        """For each answer, with the position of its reference."""
        by_reference = []
        for position, reference in enumerate(self._question.references):
            labeller = Labeller(
                self._question, reference, self._weights.review_below, self._point_weights.review_below
            )
            if reference.is_model_answer(self._question):
                by_reference.append(
                    [self._by_model_answer(one, position, mechanism, labeller) for one in findings]
                )
            else:
                by_reference.append(self._by_scheme(findings, position, mechanism, labeller))
        return [self._best_fit(conclusions) for conclusions in zip(*by_reference, strict=True)]

    def _by_model_answer(
        self, found: Findings, position: int, mechanism: str, labeller: Labeller
    ) -> Conclusion:
        if mechanism == decide.CALIBRATED and found.observations:
            seen = found.observations[position]
            reference = self._question.references[position]
            conclusion = calibrated.conclude(seen, reference, labeller, self._weights)
            if self._question.points > 1 and reference.read_for:
                return prose.without_forfeits(conclusion, seen, self._examiner.lexicon)
            return conclusion
        facets = [parsed.facet for parsed in self._examiner.probes(self._question)[position].facets]
        return decide.conclude(facets, found.votes[position], _of_the_paper(mechanism))

    def _by_scheme(
        self, findings: Sequence[Findings], position: int, mechanism: str, labeller: Labeller
    ) -> list[Conclusion]:
        reference = self._question.references[position]
        has_spare = aggregate.has_spare_points(self._question, reference)
        answers = [found.answer.text for found in findings]
        in_prose = {
            found.answer.text: self._prose(found, position, mechanism, has_spare) for found in findings
        }
        judges = {**self._examiner.exact_judges(reference), Kind.PROSE: prose.ProseJudge(in_prose)}
        if mechanism == decide.CALIBRATED and Kind.TERM in judges:
            read = partial(self._examiner.read_term, self._question)
            judges[Kind.TERM] = TermInOtherWords(judges[Kind.TERM], read)
        by_answer = schemes.judge_points(self._question, reference, answers, judges)
        conclusions = []
        for found, own in zip(findings, by_answer, strict=True):
            seen = (
                found.observations.get(position)
                if found.observations and mechanism == decide.CALIBRATED
                else None
            )
            meaning = seen.reading.meaning if seen else b""
            conclusions.append(
                schemes.conclude(self._question, reference, found.answer.text, own, labeller, meaning)
            )
        return conclusions

    def _prose(self, found: Findings, position: int, mechanism: str, has_spare: bool) -> dict[str, Finding]:
        reference = self._question.references[position]
        probes = self._examiner.probes(self._question)[position]
        lexicon = self._examiner.lexicon
        if not probes.members:
            return {}
        if mechanism == decide.CALIBRATED and found.observations:
            seen = found.observations[position]
            return prose.calibrated(reference, probes, seen, has_spare, self._point_weights, lexicon)
        votes = found.votes[position]
        return prose.by_votes(reference, probes, found.answer, votes, _of_the_paper(mechanism), lexicon)

    def _best_fit(self, conclusions: Sequence[Conclusion]) -> tuple[int, Conclusion]:
        def fit(position: int) -> tuple[bool, Decimal, float]:
            reference = self._question.references[position]
            labels = conclusions[position].labels_in(reference)
            is_correct = aggregate.verdict(self._question, reference, labels) is Verdict.CORRECT
            coverage = aggregate.coverage(self._question, reference, labels)
            return is_correct, coverage, conclusions[position].chance_correct

        best = max(range(len(conclusions)), key=fit)
        chosen = conclusions[best]
        nearest = max(conclusions, key=lambda conclusion: conclusion.chance_correct)
        if fit(best)[0] or nearest is chosen or not nearest.is_calibrated:
            return best, chosen
        # An answer that is not correct by its best reference may still be near another.
        confidence = min(chosen.confidence, round(1 - nearest.chance_correct, 3))
        caution = min(chosen.caution, labelling.caution_for(confidence, self._weights.review_below))
        return best, replace(chosen, confidence=confidence, caution=caution)


def _of_the_paper(mechanism: str) -> str:
    return decide.FALLBACK_MECHANISM if mechanism == decide.CALIBRATED else mechanism

"""Putting each answer's grade together: its labels, verdict, score, confidence and flags."""

from dataclasses import dataclass
from decimal import Decimal

from grader.engine.aggregate import misconceptions, scoring
from grader.engine.aggregate.amendments import Amendments
from grader.engine.aggregate.answer_flags import answer_flags, length_flags
from grader.engine.aggregate.best_reference import ReferenceChooser
from grader.engine.aggregate.calibrated.weights import PointWeights, Weights
from grader.engine.aggregate.language_flags import LanguageFlags
from grader.engine.aggregate.mechanisms import CALIBRATED, FALLBACK_MECHANISM
from grader.engine.aggregate.rubric_flags import rubric_flags
from grader.engine.languages import ENGLISH
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.parameters import Parameters, agreement_key
from grader.engine.recognise.recogniser import ModuleResults, Recogniser
from grader.engine.recognise.recognition import QuestionResults, Recognition
from grader.engine.results import Caution, FacetResult, Grade, Label, ReferenceResult, Verdict
from grader.engine.rubric import Question, Reference
from grader.engine.text.parse import MOST_CHARACTERS_READ


@dataclass(frozen=True)
class Aggregator:
    mechanism: str
    recogniser: Recogniser
    parameters: Parameters
    weights: Weights
    point_weights: PointWeights
    trusts_language: bool = False

    def grades(self, recognition: Recognition) -> list[Grade]:
        """Returns a grade for each answer, in order."""
        question = recognition.point_results.question
        on_points = self._grades_by_text(recognition.point_results, self._amendments(recognition))
        on_misconceptions = [self._grades_by_text(results) for results in recognition.misconceptions]
        grades = []
        for answer in recognition.answers:
            against_each = [by_text[answer.text] for by_text in on_misconceptions]
            grade = misconceptions.add(question, on_points[answer.text], against_each)
            grades.append(answer.restore(grade))
        return grades

    def _amendments(self, recognition: Recognition) -> Amendments | None:
        amended = recognition.amended
        if not amended:
            return None
        on_extras = {}
        for point, results in amended.extra_points.items():
            grades = self._grades_by_text(results)
            on_extras[point] = {text[:MOST_CHARACTERS_READ]: grade for text, grade in grades.items()}
        return Amendments(amended.question, amended.quoted_words, on_extras)

    def _grades_by_text(
        self, results: QuestionResults, amendments: Amendments | None = None
    ) -> dict[str, Grade]:
        chooser = ReferenceChooser(
            results.question, self.recogniser, self.weights, self.point_weights, amendments
        )
        amended = (amendments or results).question
        language_flags = LanguageFlags(amended, self.trusts_language)
        choices = chooser.choose(list(results.by_text.values()), self.mechanism)
        grades = {}
        for text, (position, result) in zip(results.by_text, choices, strict=True):
            reference = amended.references[position]
            grades[text] = self._grade(
                results.question, reference, text, results.by_text[text], position, result, language_flags
            )
        return grades

    def _grade(
        self,
        question: Question,
        reference: Reference,
        answer: str,
        modules: ModuleResults,
        position: int,
        result: ReferenceResult,
        language_flags: LanguageFlags,
    ) -> Grade:
        """`reference` is the question's at `position`, with any amendments."""
        mechanism = self.mechanism
        failures = []
        if mechanism == CALIBRATED and modules.observations is None:
            mechanism = FALLBACK_MECHANISM
            if self.recogniser.graph:
                failures.append(Reason(Code.NEURAL_FAILED, check="neural"))
        if not answer.strip():
            return _blank(reference, position, result, mechanism)

        labels = result.labels_in(reference)
        verdict = scoring.verdict(question, reference, labels)
        rubric_warnings = rubric_flags(question, reference, labels)
        was_read = mechanism == CALIBRATED and self.recogniser.graph is not None
        language_warnings = language_flags.on(answer, reference, result, verdict, was_read)
        answer_warnings = self._answer_flags(question, position, answer, verdict, language_warnings)
        warnings = (*rubric_warnings, *answer_warnings, *failures, *result.warnings)

        confidence = result.confidence
        if mechanism != CALIBRATED and reference.is_model_answer(question):
            key = agreement_key(verdict, bool(warnings or result.doubts))
            confidence = self.parameters.agreement.get(mechanism, {}).get(key, 0.5)
        if language_warnings or rubric_warnings:
            confidence = min(confidence, 0.5)

        return Grade(
            verdict=verdict,
            score=scoring.calculate_score(question, reference, labels).score,
            reference=position,
            best_reference=reference,
            facets=result.facets,
            mechanism=mechanism,
            confidence=confidence,
            caution=Caution.LIGHT if warnings else result.caution,
            warnings=warnings,
            doubts=result.doubts if result.caution < Caution.EVERYTHING else (),
            belief=result.belief,
        )

    def _answer_flags(
        self,
        question: Question,
        position: int,
        answer: str,
        verdict: Verdict,
        of_language: tuple[Reason, ...],
    ) -> tuple[Reason, ...]:
        """What is odd about the answer as a whole, with any reasons that lie in its language."""
        reference = question.references[position]
        is_in_prose = self.recogniser.probes(question)[position].members
        if (
            self.recogniser.language != ENGLISH
            or not is_in_prose
            or Reason(Code.FOREIGN_REFERENCE) in of_language
        ):
            return (*length_flags(answer), *of_language)
        # Under a mark scheme, a list of its own words is how many students answer.
        wording = reference.text if reference.is_model_answer(question) or not reference.in_marks else ""
        return answer_flags(answer, wording, verdict, of_language)


def _blank(reference: Reference, position: int, result: ReferenceResult, mechanism: str) -> Grade:
    unaddressed = tuple(FacetResult(facet_result.facet, Label.UNADDRESSED) for facet_result in result.facets)
    return Grade(
        Verdict.BLANK, Decimal("0.00"), position, reference, unaddressed, mechanism, 1.0, Caution.NEVER
    )

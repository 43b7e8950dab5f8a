"""Applying a question's amendments to an answer's labels: its extra points, and the words that it quotes.

An answer that has none of them keeps the labels and the score that it would have without them.
"""

from collections.abc import Mapping
from dataclasses import replace

from grader.engine.aggregate.calibrated.labelling import LabelChoice, Labeller
from grader.engine.aggregate.schemes import chances_of
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.judges.quoted import QuotedWords
from grader.engine.recognise.neural.prediction import EXPRESSED
from grader.engine.results import Chances, FacetResult, Grade, Label, ReferenceResult
from grader.engine.rubric import Point, Question, Reference


class Amendments:
    def __init__(
        self, question: Question, quoted_words: QuotedWords, on_extras: Mapping[Point, Mapping[str, Grade]]
    ) -> None:
        """`on_extras` has each answer's grade on each of the `extra_questions`."""
        self.question = question
        self._quoted_words = quoted_words
        self._on_extras = on_extras

    def apply(
        self, reference: Reference, answer: str, result: ReferenceResult, labeller: Labeller
    ) -> ReferenceResult:
        """`result` is by the reference without its amendments."""
        results = list(result.facets)
        chances = _chances_behind(result)
        settled = set(result.belief.settled if result.belief else ())
        warnings = list(result.warnings)
        for point in reference.extra_points:
            grade = self._on_extras[point][answer]
            found = grade.facets[0]
            if found.label is Label.CONTRADICTED:  # Nobody needs the point, so denying it costs nothing.
                found = replace(found, label=Label.UNADDRESSED, evidence=())
            if not grade.belief or grade.belief.settled:
                settled.add(len(results))
            results.append(found)
            chances.append(chances_of(Finding(found.label, grade.confidence)))

        overruled = set()
        for position, point in enumerate(reference.facets):
            finding = self._quoted_words.overrule(point, reference, answer, results[position])
            if finding:
                facet = results[position].facet
                results[position] = FacetResult(facet, finding.label, finding.evidence, (), finding.reason)
                chances[position] = chances_of(finding)
                overruled.add(position)
                warnings = [warning for warning in warnings if warning.values.get("number") != position + 1]
                warnings += finding.warnings
        if not overruled and not reference.extra_points:
            return result

        main_count = len(reference.main_points)
        is_main_overruled = any(position < main_count for position in overruled)
        earns_extra = any(found.label is Label.EXPRESSED for found in results[main_count:])
        if is_main_overruled or earns_extra:
            choice = labeller.point_by_point(chances)
        else:
            choice = labeller.with_extra_points(_choice_in(result), chances[main_count:])

        belief = result.belief
        if belief:
            believed = chances if is_main_overruled else [*belief.facets, *chances[main_count:]]
            spans = [*belief.spans, *(found.evidence for found in results[main_count:])]
            belief = replace(
                belief, facets=tuple(believed), spans=tuple(spans), settled=tuple(sorted(settled | overruled))
            )
        return replace(
            result,
            facets=tuple(results),
            caution=choice.caution,
            confidence=choice.confidence,
            chance_correct=choice.chance_correct,
            doubts=choice.doubts,
            warnings=tuple(dict.fromkeys(warnings)),
            belief=belief,
        )


def _chances_behind(result: ReferenceResult) -> list[Chances]:
    """For each point, with its label the likeliest. A model answer's verdict may have chosen another."""
    chances = []
    for position, found in enumerate(result.facets):
        sureness = result.confidence
        if result.belief:
            expressed = result.belief.facets[position][EXPRESSED]
            sureness = expressed if found.label is Label.EXPRESSED else 1 - expressed
        chances.append(chances_of(Finding(found.label, sureness)))
    return chances


def _choice_in(result: ReferenceResult) -> LabelChoice:
    labels = tuple(found.label for found in result.facets)
    return LabelChoice(labels, result.confidence, result.chance_correct, result.caution, result.doubts)

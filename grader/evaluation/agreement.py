"""How far the calibrated mechanism agrees with teachers, and whether it knows when it does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from grader.engine.results import Grade, Label, Verdict
from grader.engine.rubric import Question
from grader.evaluation.corpus import CorpusAnswer
from grader.evaluation.metrics import calibration_error

TERSE = 8  # Words. Such answers are the nearest that the corpus has to a recall quiz.

Figures = dict[str, float | None]  # None where a split has nothing to measure.


@dataclass(frozen=True)
class GradedAnswer:
    question: Question
    answer: CorpusAnswer
    grade: Grade

    @property
    def agrees(self) -> bool:
        return (self.grade.verdict is Verdict.CORRECT) == self.answer.correct

    @property
    def agrees_three_way(self) -> bool:
        graded_contradictory = self.grade.verdict is Verdict.CONTRADICTORY
        is_contradictory = self.answer.verdict == "contradictory"
        return self.agrees and graded_contradictory == is_contradictory


def figures(graded: Sequence[GradedAnswer]) -> Figures:
    facets = []
    for case in graded:
        for result, label in zip(case.grade.facets, case.answer.labels, strict=False):
            if label:
                facets.append((result.label is Label.EXPRESSED) == (label is Label.EXPRESSED))
    agreed = [case.agrees for case in graded]
    terse = [case for case in graded if len(case.answer.text.split()) <= TERSE]
    return {
        "two-way verdict": share(agreed),
        "three-way verdict": share([case.agrees_three_way for case in graded]),
        "facet expressed or not": share(facets),
        "share flagged": share([case.grade.flagged for case in graded]),
        "two-way verdict, unflagged answers": share(
            [case.agrees for case in graded if not case.grade.flagged]
        ),
        "expected calibration error": calibration_error([case.grade.confidence for case in graded], agreed),
        "terse answers: share of all": len(terse) / len(graded) if graded else None,
        "terse answers: two-way verdict": share([case.agrees for case in terse]),
        "terse answers: share flagged": share([case.grade.flagged for case in terse]),
        "terse answers: wrong among unflagged": share(
            [not case.agrees for case in terse if not case.grade.flagged]
        ),
    }


def review_curve(graded: Sequence[GradedAnswer], shares: Sequence[float]) -> list[float]:
    """Agreement over all answers once the teacher has put right each share, flagged and least sure first."""
    queue = sorted(graded, key=lambda case: (not case.grade.flagged, case.grade.confidence))
    curve = []
    for reviewed in shares:
        unreviewed = queue[round(reviewed * len(queue)) :]
        errors = [case for case in unreviewed if not case.agrees]
        curve.append(1 - len(errors) / len(queue))
    return curve


def share(outcomes: Sequence[bool]) -> float | None:
    return fmean(outcomes) if outcomes else None


def table(by_split: Mapping[str, Figures]) -> str:
    measures: Figures = {}
    for split_figures in by_split.values():
        measures |= split_figures
    lines = [_line("", [split.removeprefix("test-") for split in by_split])]
    for measure in measures:
        cells = [three_places(split_figures.get(measure)) for split_figures in by_split.values()]
        lines.append(_line(measure, cells))
    return "\n".join(lines)


def three_places(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.3f}"


def _line(heading: str, cells: Sequence[str]) -> str:
    return f"{heading:<52}" + "".join(f"{cell:>18}" for cell in cells)

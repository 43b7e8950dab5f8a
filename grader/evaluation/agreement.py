"""How far the calibrated mechanism agrees with teachers, and whether it knows when it does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from grader.engine.results import Grade, Label, Verdict
from grader.engine.rubric import Question
from grader.evaluation.corpus import CorpusAnswer
from grader.evaluation.metrics import calibration_error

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
        opposed = (self.grade.verdict is Verdict.CONTRADICTORY) == (self.answer.verdict == "contradictory")
        return self.agrees and opposed


def figures(graded: Sequence[GradedAnswer]) -> Figures:
    facets = [
        (result.label is Label.EXPRESSED) == (label is Label.EXPRESSED)
        for one in graded
        for result, label in zip(one.grade.facets, one.answer.labels, strict=False)
        if label
    ]
    agreed = [one.agrees for one in graded]
    return {
        "two-way verdict": share(agreed),
        "three-way verdict": share([one.agrees_three_way for one in graded]),
        "facet expressed or not": share(facets),
        "share flagged": share([one.grade.flagged for one in graded]),
        "two-way verdict, unflagged answers": share([one.agrees for one in graded if not one.grade.flagged]),
        "expected calibration error": calibration_error([one.grade.confidence for one in graded], agreed),
    }


def review_curve(graded: Sequence[GradedAnswer], shares: Sequence[float]) -> list[float]:
    """Agreement over all answers once the teacher has put right each share, flagged and least sure first."""
    queue = sorted(graded, key=lambda one: (not one.grade.flagged, one.grade.confidence))
    return [
        1 - sum(not one.agrees for one in queue[round(part * len(queue)) :]) / len(queue) for part in shares
    ]


def share(outcomes: Sequence[bool]) -> float | None:
    return fmean(outcomes) if outcomes else None


def table(by_split: Mapping[str, Figures]) -> str:
    lines = [f"{'':<52}" + "".join(f"{split.removeprefix('test-'):>18}" for split in by_split)]
    for measure in dict.fromkeys(name for split_figures in by_split.values() for name in split_figures):
        cells = (
            "-" if (figure := split_figures.get(measure)) is None else f"{figure:.3f}"
            for split_figures in by_split.values()
        )
        lines.append(f"{measure:<52}" + "".join(f"{cell:>18}" for cell in cells))
    return "\n".join(lines)

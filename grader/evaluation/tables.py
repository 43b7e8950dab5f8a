"""The paper's Table 1 (facets) and Table 2 (whole answers), measured and set beside its figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.engine.results import Label, Verdict
from grader.evaluation.agreement import GradedAnswer, three_places
from grader.evaluation.corpus import TEST_SPLITS, CorpusItem
from grader.evaluation.metrics import mcnemar, scores

BASELINE = "baseline"
GOLD_BASED = "goldbased"
NAMES = {"baselex": "BaseLex", "basesyn": "BaseSyn", GOLD_BASED: "GoldBased"}

# Levy, Zesch, Dagan and Gurevych (2013), in the order of TEST_SPLITS.
PAPER_FACETS = {
    "baseline": (0.670, 0.688, 0.731),
    "baselex": (0.756, 0.710, 0.760),
    "basesyn": (0.744, 0.733, 0.770),
    "disjunction": (0.695, 0.655, 0.703),
    "majority": (0.782, 0.765, 0.816),
}
PAPER_ANSWERS = {
    "baseline": (0.575, 0.582, 0.683),
    "majority": (0.707, 0.673, 0.764),
    GOLD_BASED: (0.842, 0.897, 0.852),
}


@dataclass
class Outcomes:
    """The truth and each mechanism's prediction, case by case. None is where it makes none."""

    actual: list[bool] = field(default_factory=list)
    predicted: dict[str, list[bool | None]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Measurement:
    facets: Outcomes = field(default_factory=Outcomes)
    answers: Outcomes = field(default_factory=Outcomes)
    official_facets: bool = False
    calibrated: list[GradedAnswer] = field(default_factory=list)


def measure(engine: Engine, items: Sequence[CorpusItem], mechanisms: Sequence[str]) -> Measurement:
    """Baseline is always measured, since the significance tests compare with it."""
    result = Measurement(official_facets=any(item.official_facets for item in items))
    mechanisms = list(dict.fromkeys([BASELINE, *mechanisms]))
    for item in items:
        texts = [answer.text for answer in item.answers]
        recognition = engine.recognise(
            engine.decompose(item.question), texts, neural=CALIBRATED in mechanisms
        )
        grades = {mechanism: engine.aggregate(recognition, mechanism) for mechanism in mechanisms}
        for position, answer in enumerate(item.answers):
            if result.official_facets and not answer.labels:
                continue  # The paper leaves these answers out.
            known = {}  # Whether each facet that has a label is expressed, by its position.
            for index, label in enumerate(answer.labels):
                if label:
                    known[index] = label is Label.EXPRESSED
            result.facets.actual += known.values()
            result.answers.actual.append(answer.correct)
            if CALIBRATED in grades:
                result.calibrated.append(GradedAnswer(item.question, answer, grades[CALIBRATED][position]))
            for mechanism in mechanisms:
                grade = grades[mechanism][position]
                result.facets.predicted[mechanism] += [
                    grade.facets[index].label is Label.EXPRESSED for index in known
                ]
                result.answers.predicted[mechanism].append(grade.verdict is Verdict.CORRECT)
            result.answers.predicted[GOLD_BASED].append(all(known.values()) if known else None)
    return result


def report(splits: Mapping[str, Measurement]) -> str:
    lines = ["Table 1. Facets: expressed or not"]
    lines += _table({split: measured.facets for split, measured in splits.items()}, PAPER_FACETS)
    if not any(measured.official_facets for measured in splits.values()):
        lines.append(
            "These are not the official facets, so the figures are not comparable with the paper's Table 1."
        )
    lines += ["", "Table 2. Answers: correct or not, against the human verdicts"]
    lines += _table({split: measured.answers for split, measured in splits.items()}, PAPER_ANSWERS)
    lines += [
        "GoldBased applies the all-facets rule to the given facet labels, on the answers that have them.",
        "The paper used the official facets and about 80% of the answers.",
        "",
        "Accuracy is the paper's micro-averaged F1. Precision and recall are of “expressed” and “correct”.",
        "McNemar is the exact two-sided p-value against Baseline.",
    ]
    return "\n".join(lines)


def _table(splits: Mapping[str, Outcomes], paper: Mapping[str, Sequence[float]]) -> list[str]:
    lines = []
    for split, outcomes in splits.items():
        for mechanism in outcomes.predicted:
            published = None
            if mechanism in paper and split in TEST_SPLITS:
                published = paper[mechanism][TEST_SPLITS.index(split)]
            cells = _cells(outcomes, mechanism, published)
            if cells:
                name = NAMES.get(mechanism, mechanism.capitalize())
                lines.append(_line(split.removeprefix("test-"), name, cells))
    if not lines:
        return ["No facet labels were found. Name a folder of them with --facets."]
    headings = ("n", "accuracy", "paper", "precision", "recall", "macro-F1", "McNemar")
    return [_line("split", "mechanism", headings), *lines]


def _cells(outcomes: Outcomes, mechanism: str, published: float | None) -> list[str]:
    """Over the cases that the mechanism predicts. Empty if there are none."""
    actual = []
    predicted = []
    baseline = []
    for index, prediction in enumerate(outcomes.predicted[mechanism]):
        if prediction is not None:
            actual.append(outcomes.actual[index])
            predicted.append(prediction)
            baseline.append(bool(outcomes.predicted[BASELINE][index]))
    if not predicted:
        return []
    measured = scores(predicted, actual)
    figures = (measured.accuracy, published, measured.precision, measured.recall, measured.macro_f1)
    significance = "-" if mechanism == BASELINE else f"{mcnemar(predicted, baseline, actual):.2g}"
    return [str(measured.count), *(three_places(figure) for figure in figures), significance]


def _line(split: str, mechanism: str, cells: Sequence[str]) -> str:
    return f"{split:<18}{mechanism:<12}" + "".join(f"{cell:>10}" for cell in cells)

"""Learn the calibrated mechanism's weights from answers to questions that the network has not seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression

from grader.engine.aggregate.calibrated.features import Features, answer_features, facet_features
from grader.engine.aggregate.calibrated.labelling import choose_labels, choose_verdict
from grader.engine.aggregate.calibrated.weights import Weights
from grader.engine.grading import Engine
from grader.engine.recognise.observation import Observation
from grader.engine.results import Label
from grader.engine.rubric import Question
from training.examples import Example
from training.rubrics import question_of

FLAGGED_SHARE = 0.3
WRITTEN_WEIGHT = 0.5  # Written answers are clearer than real ones, and would make the confidence too high.
REGULARISATION = 0.3
FOLDS = 6
PAPER = ("exact", "lexical", "syntactic")
OPINIONS = ("whole.expressed", "neural.weakest")
SUPPORT = ("words.covered", *(f"{module}.strength" for module in PAPER))
ABLATIONS = {
    "everything": (),
    "without Exact Match": ("exact",),
    "without Lexical Inference": ("lexical",),
    "without Syntactic Inference": ("syntactic",),
    "without all three": PAPER,
    "without word counts": ("words",),
    "without the whole reference": ("whole",),
    "without the neural module": ("neural", "whole"),
}


@dataclass(frozen=True)
class Case:
    example: Example
    proposed: bool  # Proposed facets have no labels, so these teach only the verdict.
    seen: Observation
    answer: Features
    facets: list[Features]

    @property
    def real(self) -> bool:
        return self.example.kind == "real"


def observe(engine: Engine, examples: Sequence[Example]) -> list[Case]:
    by_question: dict[Question, list[Example]] = defaultdict(list)
    for example in examples:
        by_question[question_of(example, example.ideas)].append(example)
        by_question[question_of(example, ())].append(example)
    cases = []
    for question, own in by_question.items():
        is_proposed = not question.references[0].facets
        findings = engine.recogniser.run_modules(
            engine.decompose(question), [one.answer for one in own], True
        )
        for example, found in zip(own, findings, strict=True):
            for seen in (found.observations or {}).values():
                answer = answer_features(seen, may_say_more=is_proposed)
                cases.append(Case(example, is_proposed, seen, answer, facet_features(seen)))
    return cases


def fit(cases: Sequence[Case]) -> Weights:
    weights = _regressions(cases, without=())
    confidences = [
        choose_verdict(
            list(map(weights.facet_chances, case.facets)), weights.verdict_chances(case.answer), 0
        ).confidence
        for case in cases
        if case.real
    ]
    return replace(weights, review_below=round(float(np.quantile(confidences, FLAGGED_SHARE)), 3))


def ablation(cases: Sequence[Case]) -> str:
    """Cross-validated by question, on the real answers with their given facets."""
    lines = [f"{'':<30}{'verdict':>10}{'facets':>10}{'log loss':>10}"]
    for name, without in ABLATIONS.items():
        verdicts, facets, losses = [], [], []
        for case, weights in cross_validated(cases, without):
            if case.real and not case.proposed:
                chances, correct = weights.verdict_chances(case.answer), case.example.verdict == "E"
                labels = choose_labels([weights.facet_chances(features) for features in case.facets], chances)
                expressed = [label is Label.EXPRESSED for label in labels]
                verdicts.append(all(expressed) == correct)
                facets += [
                    ours == (labelled == "E")
                    for ours, labelled in zip(expressed, case.example.labels, strict=True)
                ]
                losses.append(-np.log(chances[0] if correct else 1 - chances[0]))
        lines.append(f"{name:<30}{fmean(verdicts):>10.3f}{fmean(facets):>10.3f}{fmean(losses):>10.3f}")
    return "\n".join(lines)


def cross_validated(cases: Sequence[Case], without: Sequence[str]) -> Iterator[tuple[Case, Weights]]:
    questions = sorted({case.example.question for case in cases})
    for fold in range(FOLDS):
        left_out = set(questions[fold::FOLDS])
        weights = _regressions([case for case in cases if case.example.question not in left_out], without)
        yield from ((case, weights) for case in cases if case.example.question in left_out)


Row = tuple[Features, str, bool]  # The features, the letter, and whether the answer is real.


def _regressions(cases: Sequence[Case], without: Sequence[str]) -> Weights:
    answers = [(case.answer, case.example.verdict, case.real) for case in cases]
    facets = [
        (features, letter, case.real)
        for case in cases
        if not case.proposed
        for features, letter in zip(case.facets, case.example.labels, strict=True)
    ]
    return Weights(
        facet_expressed=_regress(facets, "E", without),
        facet_contradicted=_regress([row for row in facets if row[1] != "E"], "C", without),
        answer_correct=_regress_verdict(answers, without),
        answer_contradictory=_regress([row for row in answers if row[1] != "E"], "C", without),
        review_below=0,
    )


def _regress_verdict(rows: Sequence[Row], without: Sequence[str]) -> dict[str, float]:
    """Teachers' strictness differs from module to module, so three modules cannot set a bias.

    The network's two opinions are averaged and keep their zero,
    and the other modules add only how far they are from their mean. `adjust.levelled` sets the bias.
    """
    opinions, others = (
        [name for name in source if name.split(".")[0] not in without] for source in (OPINIONS, SUPPORT)
    )
    if not opinions:
        return _regress(rows, "E", without)
    real, correct = np.array([row[2] for row in rows]), np.array([row[1] == "E" for row in rows])
    table = np.array(
        [
            [fmean(features[name] for name in opinions), *(features[name] for name in others)]
            for features, _, _ in rows
        ]
    )
    means = np.array([0, *table[real, 1:].mean(0)])
    model = LogisticRegression(C=REGULARISATION, fit_intercept=False)
    weights = model.fit(table - means, correct, sample_weight=np.where(real, 1, WRITTEN_WEIGHT)).coef_[0]
    # Only real answers say how sure to be.
    weights = weights * model.fit(((table - means) @ weights)[real, None], correct[real]).coef_[0, 0]
    learned = {"bias": -weights @ means} | dict.fromkeys(opinions, weights[0] / len(opinions))
    learned |= dict(zip(others, weights[1:], strict=True))
    return {name: round(float(weight), 4) for name, weight in learned.items()}


def _regress(rows: Sequence[Row], wanted: str, without: Sequence[str]) -> dict[str, float]:
    names = [name for name in rows[0][0] if name.split(".")[0] not in without]
    model = LogisticRegression(C=REGULARISATION, max_iter=1000).fit(
        [[features[name] for name in names] for features, _, _ in rows],
        [letter == wanted for _, letter, _ in rows],
        sample_weight=[1 if real else WRITTEN_WEIGHT for _, _, real in rows],
    )
    learned = zip(["bias", *names], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 4) for name, weight in learned}

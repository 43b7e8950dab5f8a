"""Learn the numbers of the paper's modules from the training split, and write them into the engine.

    python -m training.paper_modules CORPUS [--hold-out]

Costs are learned as BIUTEE learns them: find the cheapest proofs under the present costs, fit a
logistic regression to their operation counts, and repeat.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grader.engine.aggregate.mechanisms import RULES
from grader.engine.grading import Engine
from grader.engine.recognise.modules.exact import ExactMatch
from grader.engine.recognise.modules.lexical import BEST, THRESHOLDS, LexicalInference, word_class
from grader.engine.recognise.modules.syntactic import SyntacticInference
from grader.engine.recognise.modules.syntactic.proof import Operation
from grader.engine.recognise.parameters import Parameters, agreement_key
from grader.engine.results import Label, Verdict
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse
from grader.evaluation.corpus import TRAINING_SPLIT, CorpusItem, read_split
from grader.evaluation.tables import measure, report

OPERATIONS = list(Operation)
# Children seldom reverse or deny a reference in its own words, so the data underprices these.
# They are held above the budget: a proof that needs one is never accepted.
MEANING_CHANGES = [
    OPERATIONS.index(operation)
    for operation in (Operation.SWAP_ROLES, Operation.SWAP_SUBJECTS, Operation.FLIP_POLARITY)
]
STARTING_COSTS = np.array(
    [0.2 if index < OPERATIONS.index(Operation.RELABEL) else 1.0 for index in range(len(OPERATIONS))]
)
MARGIN = 1.0
LEAST_COST = 0.02  # Among equal proofs, the shortest wins.
PULL_TO_START = 5.0  # Keeps rare operations near their starting cost.
LEAST_FOR_NOUNS = 0.25  # Any lower, and "body" stands for "bones", against the paper's own example.
ROUNDS = 3
FOLDS = 3
UNTRAINED = Parameters(
    dict.fromkeys(THRESHOLDS, 1.0), 1.0, dict(zip(OPERATIONS, STARTING_COSTS, strict=True)), {}
)

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Example:
    answer: Parse
    facets: list[ParsedFacet]
    expressed: list[bool]
    correct: bool  # The human verdict.


def train(engine: Engine, items: Sequence[CorpusItem]) -> Parameters:
    examples = [
        Example(
            parse,
            engine.recogniser.probes(engine.decompose(item.question))[0].facets,
            [label is Label.EXPRESSED for label in answer.labels],
            answer.correct,
        )
        for item in items
        for answer, parse in zip(
            item.answers,
            engine.recogniser.parse_answers(item.question, [answer.text for answer in item.answers]),
            strict=True,
        )
        if answer.labels
    ]
    expressed = np.array([label for example in examples for label in example.expressed])
    costs, budget = STARTING_COSTS, 1.0
    for _ in range(ROUNDS):
        counts = count_operations(engine, examples, costs)
        costs, budget = fit_costs(counts, expressed)
    thresholds, budget = choose_thresholds(engine, examples, counts @ costs, budget)
    costs[MEANING_CHANGES] = np.maximum(costs[MEANING_CHANGES], budget + MARGIN)
    named_costs = {
        str(operation): round(float(cost), 3) for operation, cost in zip(OPERATIONS, costs, strict=True)
    }
    return Parameters(thresholds, round(budget, 3), named_costs, {})


def count_operations(engine: Engine, examples: Sequence[Example], costs: Floats) -> Floats:
    module = SyntacticInference(
        engine.recogniser.lexicon, dict(zip(OPERATIONS, costs.tolist(), strict=True)), budget=0
    )
    proofs = [proof for example in examples for proof in module.prove(example.answer, example.facets)]
    counts = np.zeros((len(proofs), len(OPERATIONS)))
    for row, proof in enumerate(proofs):
        for step in proof.steps:
            counts[row, OPERATIONS.index(step.operation)] += step.amount
    return counts


def fit_costs(counts: Floats, expressed: NDArray[np.bool_]) -> tuple[Floats, float]:
    """Projected gradient descent on P(expressed) = sigmoid(budget - cost)."""
    costs, budget = STARTING_COSTS.copy(), 1.0
    for _ in range(5000):
        error = 1 / (1 + np.exp(counts @ costs - budget)) - expressed
        budget -= float(error.mean())
        costs += (counts.T @ error - PULL_TO_START * (costs - STARTING_COSTS)) / len(counts)
        costs = np.maximum(costs, LEAST_COST)
        costs[MEANING_CHANGES] = np.maximum(costs[MEANING_CHANGES], budget + MARGIN)
    return costs, budget


def choose_thresholds(
    engine: Engine, examples: Sequence[Example], proof_costs: Floats, budget: float
) -> tuple[dict[str, float], float]:
    """Adjust the thresholds and the budget in turn, to where Majority gets most facets and answers right."""
    exact = np.array(
        [vote.expressed for each in examples for vote in ExactMatch().recognize(each.answer, each.facets)]
    )
    expressed = np.array([label for each in examples for label in each.expressed])
    correct = np.array([each.correct for each in examples])
    answer_of = np.repeat(np.arange(len(examples)), [len(each.facets) for each in examples])
    similarities = np.array(
        [_similarities(engine, each.answer, facet) for each in examples for facet in each.facets]
    )

    def accuracy(values: list[float]) -> float:
        majority = exact | ((similarities >= values[:-1]).all(axis=1) & (proof_costs < values[-1]))
        all_facets = np.bincount(answer_of, ~majority) == 0
        return float((majority == expressed).mean() + (all_facets == correct).mean())

    steps = [step / 20 for step in range(1, 21)]
    grids = [[step for step in steps if kind != "noun" or step >= LEAST_FOR_NOUNS] for kind in THRESHOLDS]
    grids.append([budget + step / 10 for step in range(-5, 10)])
    values = [0.4] * len(THRESHOLDS) + [budget]
    for _ in range(ROUNDS):
        for position, grid in enumerate(grids):
            values = max(
                ([*values[:position], value, *values[position + 1 :]] for value in grid), key=accuracy
            )
    return dict(zip(THRESHOLDS, values[:-1], strict=True)), values[-1]


def _similarities(engine: Engine, answer: Parse, facet: ParsedFacet) -> list[float]:
    """The figure that each of THRESHOLDS is compared with."""
    module = LexicalInference(engine.recogniser.lexicon, UNTRAINED.lexical_thresholds)
    figures = dict.fromkeys(THRESHOLDS, 1.0) | {BEST: 0.0}
    for word in set(facet.words) - facet.given:
        similarity = max(
            (match.similarity for match in module.best_matches(word, answer, facet)), default=0.0
        )
        figures[word_class(word, facet)] = min(figures[word_class(word, facet)], similarity)
        figures[BEST] = max(figures[BEST], similarity)
    return list(figures.values())


def measure_agreement(engine: Engine, items: Sequence[CorpusItem]) -> dict[str, dict[str, float]]:
    agreed: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for item in items:
        texts = [answer.text for answer in item.answers]
        recognition = engine.recognise(engine.decompose(item.question), texts, neural=False)
        for mechanism in RULES:
            grades = engine.aggregate(recognition, mechanism)
            for answer, grade in zip(item.answers, grades, strict=True):
                agrees = (grade.verdict is Verdict.CORRECT) == answer.correct
                agreed[mechanism][agreement_key(grade.verdict, grade.flagged)].append(agrees)
    return {
        mechanism: {
            name: round((sum(agreements) + 1) / (len(agreements) + 2), 3)
            for name, agreements in sorted(situations.items())
        }
        for mechanism, situations in agreed.items()
    }


def cross_validate(engine: Engine, items: Sequence[CorpusItem]) -> str:
    """Both tables for modules of the training split that the numbers were not learned from."""
    modules = sorted({item.module for item in items})
    folds = {}
    for fold in range(FOLDS):
        held_out = modules[fold::FOLDS]
        parameters = train(engine, [item for item in items if item.module not in held_out])
        unseen = [item for item in items if item.module in held_out]
        folds[" ".join(held_out)] = measure(Engine(parameters), unseen, list(RULES))
    return report(folds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="the folder that holds semeval2013/ and facets/")
    parser.add_argument("--hold-out", action="store_true", help="cross-validate by module, and write nothing")
    options = parser.parse_args()
    items = read_split(options.corpus, TRAINING_SPLIT, options.corpus / "facets")
    engine = Engine(UNTRAINED)
    if options.hold_out:
        print(cross_validate(engine, items))
        return
    parameters = train(engine, items)
    replace(parameters, agreement=measure_agreement(Engine(parameters), items)).save()


if __name__ == "__main__":
    main()

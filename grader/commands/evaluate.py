import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.engine.rubric import MECHANISMS
from grader.errors import InputError, SetupError
from grader.evaluation import agreement, schemes, stress
from grader.evaluation.cases import report_cases
from grader.evaluation.corpus import TEST_SPLITS, read_split
from grader.evaluation.plot import review_plot
from grader.evaluation.tables import measure, report
from grader.resources import nli_model


def run(options: Namespace) -> None:
    beside = options.corpus / "facets"
    facets = options.facets or (beside if beside.is_dir() else None)
    splits = {split: items for split in TEST_SPLITS if (items := read_split(options.corpus, split, facets))}
    if not splits:
        raise InputError(
            f"{options.corpus}: no test split found. Expected XML files in folders such as "
            f"sciEntsBank/{TEST_SPLITS[0]}."
        )
    if options.plot and not options.plot.parent.is_dir():
        raise InputError(f"{options.plot}: its folder does not exist.")
    mechanisms = _mechanisms(options)
    engine, measurements = Engine(), {}
    if options.cases:
        print(report_cases(engine, options.cases), end="\n\n", flush=True)
    if options.schemes:
        print(
            schemes.report(schemes.grade_all(engine, schemes.read_marked(options.schemes))),
            end="\n\n",
            flush=True,
        )
    for split, items in splits.items():
        print(f"Grading {split} ({sum(len(item.answers) for item in items):,} answers)", file=sys.stderr)
        measurements[split] = measure(engine, items, mechanisms)
    print(report(measurements), flush=True)
    if not any(item.question.references[0].facets for items in splits.values() for item in items):
        print("No facets were given, so the engine proposed its own.")
    graded = {
        split: measurement.calibrated for split, measurement in measurements.items() if measurement.calibrated
    }
    if graded:
        print("\nTable 3. The calibrated mechanism")
        print(
            agreement.table(
                {split: agreement.figures(split_answers) for split, split_answers in graded.items()}
            ),
            flush=True,
        )
    if options.plot:
        options.plot.write_text(review_plot(graded), encoding="utf-8")
    if options.stress:
        print(f"\nTable 4. The calibrated mechanism under stress\n{_stress(engine, graded)}")


def _mechanisms(options: Namespace) -> list[str]:
    """Majority's figures must never pass for the calibrated mechanism's, as they would by falling back."""
    mechanisms = list(options.mechanisms or MECHANISMS)
    needed = (
        CALIBRATED in (options.mechanisms or ())
        or options.stress
        or options.plot
        or options.cases
        or options.schemes
    )
    if needed or CALIBRATED in mechanisms:
        nli_model.install_if_possible()
    if nli_model.installed():
        return [*mechanisms, CALIBRATED] if needed else mechanisms
    if needed:
        raise SetupError("The calibrated mechanism needs the neural model, which is missing or switched off.")
    return [mechanism for mechanism in mechanisms if mechanism != CALIBRATED]


def _stress(engine: Engine, graded: Mapping[str, Sequence[agreement.GradedAnswer]]) -> str:
    by_split: dict[str, agreement.Figures] = {split: {} for split in graded}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        graph = Path(scratch) / nli_model.GRAPH
        nli_model.write_graph(nli_model.ADAPTER, graph, quantise=False)
        for test, split_engine in (
            (stress.with_proposed_facets, engine),
            (stress.with_typos, engine),
            (stress.without_evidence, engine),
            (stress.quantisation_cost, Engine(graph=graph)),
        ):
            for split, split_answers in graded.items():
                print(f"Grading {split} again: {test.__name__.replace('_', ' ')}", file=sys.stderr)
                by_split[split] |= test(split_engine, split_answers)
    return agreement.table(by_split)

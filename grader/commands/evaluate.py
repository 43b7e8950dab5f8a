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
from grader.evaluation.corpus import TEST_SPLITS, CorpusItem, read_split
from grader.evaluation.plot import review_plot
from grader.evaluation.tables import measure, report
from grader.resources import nli_model
from grader.resources.nli_model import ENGLISH_MODEL


def run(options: Namespace) -> None:
    splits = _read_splits(options.corpus, options.facets)
    if options.plot and not options.plot.parent.is_dir():
        raise InputError(f"{options.plot}: its folder does not exist.")
    mechanisms = _mechanisms(options)
    engine = Engine()
    if options.cases:
        print(report_cases(engine, options.cases), end="\n\n", flush=True)
    if options.schemes:
        by_schemes = schemes.grade_all(engine, schemes.read_marked(options.schemes))
        print(schemes.report(by_schemes), end="\n\n", flush=True)

    measurements = {}
    graded = {}  # By the calibrated mechanism.
    has_facets = False
    for split, items in splits.items():
        print(f"Grading {split} ({sum(len(item.answers) for item in items):,} answers)", file=sys.stderr)
        measurement = measure(engine, items, mechanisms)
        measurements[split] = measurement
        if measurement.calibrated:
            graded[split] = measurement.calibrated
        if any(item.question.references[0].facets for item in items):
            has_facets = True
    print(report(measurements), flush=True)
    if not has_facets:
        print("No facets were given, so the engine proposed its own.")

    if graded:
        figures = {split: agreement.figures(answers) for split, answers in graded.items()}
        print("\nTable 3. The calibrated mechanism")
        print(agreement.table(figures), flush=True)
    if options.plot:
        options.plot.write_text(review_plot(graded), encoding="utf-8")
    if options.stress:
        print(f"\nTable 4. The calibrated mechanism under stress\n{_stress(engine, graded)}")


def _read_splits(corpus: Path, facets: Path | None) -> dict[str, list[CorpusItem]]:
    if not facets and (corpus / "facets").is_dir():
        facets = corpus / "facets"
    splits = {}
    for split in TEST_SPLITS:
        items = read_split(corpus, split, facets)
        if items:
            splits[split] = items
    if not splits:
        raise InputError(
            f"{corpus}: no test split found. Expected XML files in folders such as "
            f"sciEntsBank/{TEST_SPLITS[0]}."
        )
    return splits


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
        ENGLISH_MODEL.install_if_possible()
    if ENGLISH_MODEL.installed():
        return [*mechanisms, CALIBRATED] if needed else mechanisms
    if needed:
        raise SetupError("The calibrated mechanism needs the neural model, which is missing or switched off.")
    return [mechanism for mechanism in mechanisms if mechanism != CALIBRATED]


def _stress(engine: Engine, graded: Mapping[str, Sequence[agreement.GradedAnswer]]) -> str:
    by_split: dict[str, agreement.Figures] = {split: {} for split in graded}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        graph = Path(scratch) / nli_model.GRAPH
        ENGLISH_MODEL.write_graph(ENGLISH_MODEL.adapter, graph, quantise=False)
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

"""Reproduce the multilingual adapter and its weights, and report on questions that neither has seen.

    python -m training.multilingual CORPUS [--keep-adapter]

CORPUS holds semeval2013/, facets/ and saf/.
"""

import argparse
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.engine.aggregate.calibrated.weights import MULTILINGUAL_FILE, WORDLESS_FILE, PointWeights
from grader.engine.grading import Engine
from grader.engine.languages import BETTER_KNOWN, ENGLISH
from grader.evaluation import schemes
from grader.evaluation.partial_credit import agreement_on_marks, read_saf
from grader.evaluation.schemes import MarkedAnswer
from grader.resources.nli_model import GRAPH, MULTILINGUAL_MODEL
from training import probe
from training.multilingual import adapter, material, weights
from training.scheme_examples import FOLDER as ENGLISH_SCHEMES
from training.scheme_examples import read_examples

REAL_ANSWERS = 100  # To fit on, from each German question. More would make four questions outweigh the rest.
MOST_WRONG = 0.045  # Among unflagged marks. Other quizzes vary from these, and should stay under 8%.


def fit_weights(engine: Engine, german: Sequence[Sequence[MarkedAnswer]]) -> None:
    """On the way, each real German question is graded by weights that were fitted without it."""
    translated = []
    kept_out = []
    for language in BETTER_KNOWN:
        translated += read_examples(material.FOLDER / language / "schemes.txt")
        kept_out += material.kept_out(language)
    labelled = weights.observe(engine, kept_out)
    written = weights.observe(engine, translated)
    real = [weights.observe(engine, answers[:REAL_ANSWERS]) for answers in german]

    def fitted(names: Sequence[str], without: int | None = None) -> PointWeights:
        marked = list(written)
        for position, observed in enumerate(real):
            if position != without:
                marked += observed
        return weights.fit(labelled, marked, names)

    engine.multilingual_weights = fitted(weights.WITH_WORDS)
    engine.wordless_weights = fitted(weights.WORDLESS)
    review_below = review_threshold(engine, translated)
    final = replace(engine.multilingual_weights, review_below=review_below)
    engine.wordless_weights = replace(engine.wordless_weights, review_below=review_below)

    graded = []
    for position, answers in enumerate(german):
        engine.multilingual_weights = replace(fitted(weights.WITH_WORDS, position), review_below=review_below)
        graded += schemes.grade_all(engine, answers)
        print(f"German question {answers[0].question.id}: {agreement_on_marks(graded[-len(answers) :])}")
    print(f"All real German answers: {agreement_on_marks(graded)}")
    engine.multilingual_weights = final
    final.save(MULTILINGUAL_FILE)
    engine.wordless_weights.save(WORDLESS_FILE)


def review_threshold(engine: Engine, marked: Sequence[MarkedAnswer]) -> float:
    """The lowest that leaves few enough wrong marks unflagged."""
    graded = [(answer, grade) for answer, grade in schemes.grade_all(engine, marked) if not grade.warnings]
    for percent in range(60, 99):
        wrong = [grade.score != answer.mark for answer, grade in graded if grade.confidence >= percent / 100]
        if sum(wrong) <= MOST_WRONG * len(wrong):
            return percent / 100
    return 0.99


def report(engine: Engine) -> None:
    files = {ENGLISH: ENGLISH_SCHEMES / "held-out" / "mixed.txt"}
    for language in BETTER_KNOWN:
        files[language] = material.FOLDER / language / "held-out.txt"
    files["exact answers"] = material.FOLDER / "exact" / "held-out.txt"
    for name, file in files.items():
        print(f"\n{name}\n{schemes.report(schemes.grade_all(engine, read_examples(file)))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--keep-adapter", action="store_true", help="fit only the weights again")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    MULTILINGUAL_MODEL.install_base()
    if not options.keep_adapter:
        trained = options.work / "multilingual.safetensors"
        adapter.train(material.Sources.read(options.corpus, Engine()), trained)
        shutil.copyfile(trained, MULTILINGUAL_MODEL.adapter)
    probe.record(MULTILINGUAL_MODEL, material.written_in("de")[1])
    MULTILINGUAL_MODEL.write_graph(MULTILINGUAL_MODEL.adapter, options.work / GRAPH)
    engine = Engine(multilingual_graph=options.work / GRAPH)
    fit_weights(engine, read_saf(options.corpus, "german"))
    report(engine)


if __name__ == "__main__":
    main()

"""Time `grade` against the stock NLI model, each as a whole process. For Linux and macOS."""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.speed.long_answers import Response, joined
from grader import resources
from grader.engine.recognise.neural.module import threads
from grader.engine.rubric import Question
from grader.errors import GraderError, InputError
from grader.evaluation.corpus import read_split
from grader.resources import folders
from grader.resources.nli_model import ENGLISH_MODEL

HERE = Path(__file__).parent
CLASS_SIZE = 450


class Timing(NamedTuple):
    seconds: float
    peak_mb: float


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark speed", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--facets", type=Path, metavar="FOLDER", required=True)
    parser.add_argument("--python", type=Path, help="one with PyTorch and transformers; default: set one up")
    parser.add_argument("--growth", action="store_true", help="also time more answers, words and points")
    options = parser.parse_args()
    unseen_questions = responses(options.corpus, "test-unseen-questions", options.facets)
    resources.install_all()
    if not ENGLISH_MODEL.installed():
        raise InputError("The benchmark needs the neural model, which is missing or switched off.")
    python = options.python or stock_python()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        # Both sides start with their files in the disk cache.
        time_stock(python, unseen_questions[:1], scratch)
        time_grade(unseen_questions[:1], scratch)
        ours = time_grade(unseen_questions, scratch)
        stock = time_stock(python, unseen_questions, scratch)
        a_class = time_grade(spread(unseen_questions, CLASS_SIZE), scratch)
        long = joined(unseen_questions, words=200, points=8)
        ours_long = time_grade(long, scratch)
        stock_long = time_stock(python, long, scratch)
        result = {
            "ratio": stock.seconds / ours.seconds,
            "long_ratio": stock_long.seconds / ours_long.seconds,
            "class_seconds": a_class.seconds,
            "peak_mb": max(ours.peak_mb, a_class.peak_mb, ours_long.peak_mb),
            "grade_seconds": ours.seconds,
            "stock_seconds": stock.seconds,
            "answers": len(unseen_questions),
            "threads": threads(),
        }
        if options.growth:
            many = spread(responses(options.corpus, "test-unseen-domains", options.facets), 10 * CLASS_SIZE)
            small = time_grade(many[::10], scratch)
            large = time_grade(many, scratch)
            result["time_growth"] = large.seconds / small.seconds
            longer = time_grade(joined(unseen_questions, words=400, points=8), scratch)
            fuller = time_grade(joined(unseen_questions, words=200, points=16), scratch)
            result["twice_the_words"] = longer.seconds / ours_long.seconds
            result["twice_the_points"] = fuller.seconds / ours_long.seconds
            result["peak_mb"] = max(result["peak_mb"], large.peak_mb, longer.peak_mb, fuller.peak_mb)
    print(json.dumps({name: round(figure, 2) for name, figure in result.items()}))


def responses(corpus: Path, split: str, facets: Path) -> list[Response]:
    found = []
    for item in read_split(corpus, split, facets):
        for answer in item.answers:
            found.append((item.question, answer.text))
    if not found or not all(question.references[0].facets for question, _ in found):
        raise InputError(f"{corpus}: expected the split {split}, with facets for it in {facets}.")
    return found


def spread(responses: Sequence[Response], count: int) -> list[Response]:
    count = min(count, len(responses))
    return [responses[number * len(responses) // count] for number in range(count)]


def stock_python() -> Path:
    """PyTorch stays out of the product's environment."""
    venv = folders.cache() / "stock-benchmark"
    python = venv / "bin" / "python"
    ready = venv / "ready"
    if not ready.exists():
        print(
            "Installing PyTorch for the stock model, once. On Linux this can be several GB.", file=sys.stderr
        )
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        install = [str(python), "-m", "pip", "install", "-r", str(HERE / "requirements.txt")]
        subprocess.run(install, check=True, stdout=sys.stderr)
        ready.touch()
    return python


def time_grade(responses: Sequence[Response], scratch: Path) -> Timing:
    questions = scratch / "questions.json"
    answers = scratch / "responses.csv"
    questions.write_text(json.dumps([entry(question) for question in dict(responses)]), encoding="utf-8")
    with answers.open("w", encoding="utf-8", newline="") as file:
        rows = [(f"s{number}", question.id, answer) for number, (question, answer) in enumerate(responses)]
        csv.writer(file).writerows([("student", "question", "answer"), *rows])
    program = "import sys; from grader.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "grade", questions, answers, "--format", "jsonl"]
    return timed("grade", command, lines=len(responses))


def entry(question: Question) -> dict[str, object]:
    reference = question.references[0]
    facets = [{"w1": facet.w1, "w2": facet.w2, "statement": facet.statement} for facet in reference.facets]
    return {
        "id": question.id,
        "text": question.text,
        "references": [{"text": reference.text, "facets": facets}],
    }


def time_stock(python: Path, responses: Sequence[Response], scratch: Path) -> Timing:
    pairs = []
    for question, answer in responses:
        for facet in question.references[0].facets:
            pairs.append((answer, facet.statement))
    (scratch / "pairs.json").write_text(json.dumps(pairs), encoding="utf-8")
    command = [
        python,
        HERE / "stock.py",
        scratch / "pairs.json",
        ENGLISH_MODEL.repository,
        ENGLISH_MODEL.revision,
    ]
    return timed("the stock model", command, lines=len(pairs))


def timed(name: str, command: Sequence[object], lines: int) -> Timing:
    started = time.perf_counter()
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE) as process:
        printed = sum(1 for _ in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status or printed != lines:
        raise GraderError(f"{name} failed, with {printed} of {lines} results.")
    print(f"{name}: {lines} results in {seconds:.1f} s", file=sys.stderr)
    return Timing(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


if __name__ == "__main__":
    try:
        main()
    except (GraderError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Error: {error}")

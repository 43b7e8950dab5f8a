"""What the question's screen and memory save a teacher, on the unseen-domain questions, as typed."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks import scratch
from grader import resources
from grader.errors import GraderError, InputError
from grader.evaluation.corpus import CorpusItem, read_split
from grader.resources.nli_model import ENGLISH_MODEL

LARGE_CLASS = 300
SMALL_CLASS = 30


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark marking", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test-unseen-domains")
    parser.add_argument("--questions", type=int, help="use only so many, evenly spaced")
    options = parser.parse_args()
    items = read_split(options.corpus, options.split)
    if not items:
        raise InputError(f"{options.corpus}: expected the split {options.split}.")
    if options.questions:
        items = items[:: max(len(items) // options.questions, 1)][: options.questions]
    resources.install_all()
    if not ENGLISH_MODEL.installed():
        raise InputError("The benchmark needs the neural model, which is missing or switched off.")
    scratch.start()
    scratch.report(measure(items))


def measure(items: Sequence[CorpusItem]) -> dict[str, float]:
    from benchmarks.marking import classes, measures

    classes.grade_each_answer_once()
    on_screen = []
    in_queue = []
    errors_without = 0
    errors_with = 0
    for item in items:
        print(f"Marking {len(item.answers)} answers to {item.question.id}", file=sys.stderr)
        classes.add_to_the_bank(item.question)
        screen_curve, queue_curve = measures.curves(item)
        on_screen.append(screen_curve)
        in_queue.append(queue_curve)
        without, with_memory = measures.errors_without_and_with_memory(item)
        errors_without += without
        errors_with += with_memory

    sizes = [len(item.answers) for item in items]
    figures = measures.effort(on_screen, sizes)
    figures |= {f"queue_{name}": figure for name, figure in measures.effort(in_queue, sizes).items()}
    figures["memory_error_reduction"] = 1 - errors_with / max(errors_without, 1)
    largest = max(items, key=lambda item: len(item.answers))
    figures |= measures.speed(largest, LARGE_CLASS)
    for name, figure in measures.speed(largest, SMALL_CLASS).items():
        figures[f"{name}_at_{SMALL_CLASS}"] = figure
    return figures


if __name__ == "__main__":
    try:
        main()
    except GraderError as error:
        sys.exit(f"Error: {error}")

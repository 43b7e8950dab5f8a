"""Time importing 10,000 and 100,000 answers into SQLite, from the file's bytes to queued jobs."""

import time
import tracemalloc
from statistics import median

from benchmarks import scratch

QUESTIONS = 10


def main() -> None:
    scratch.start()
    cost(100)  # Imports and caches are not part of the job.
    seconds = median(cost(10_000) for _ in range(3))
    large = cost(100_000)
    # Tracing slows Python down, so memory has runs of its own.
    small_mb = cost(10_000, memory=True)
    large_mb = cost(100_000, memory=True)
    scratch.report(
        {
            "seconds_10k": seconds,
            "time_growth": large / seconds,
            "memory_growth": large_mb / small_mb,
            "megabytes_100k": large_mb,
        }
    )


def cost(count: int, memory: bool = False) -> float:
    """Seconds, or with `memory` the most megabytes that Python held for it."""
    from grader.models import Job
    from grader.services.importing import answers

    assignment = scratch.new_assignment(QUESTIONS)
    data = scratch.answers_file(count // QUESTIONS, QUESTIONS)
    if memory:
        tracemalloc.start()
    started = time.perf_counter()
    answers.import_file(assignment, data, "benchmark")
    seconds = time.perf_counter() - started
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert Job.objects.filter(item__assignment=assignment).count() == count
    return peak / 1e6 if memory else seconds


if __name__ == "__main__":
    main()

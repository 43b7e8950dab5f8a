"""Print, fill in and degrade sample tests, then place them, cut them and transcribe some of the answers.

The writing is in fonts, which are more regular than any hand, so the error rate flatters the reader.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import jellyfish

from benchmarks import scratch
from benchmarks.paper.fonts import fetch_fonts
from benchmarks.paper.pile import SampleScan, ScannedPile, make_pile
from grader.paper.placing import place
from grader.paper.results import PlacedPage, Unplaced
from grader.paper.scans import read_page

EARLY_PAGES = 30


@dataclass
class Tally:
    answers_wanted: int
    counts: Counter[str] = field(default_factory=Counter)
    to_transcribe: list[tuple[bytes, str]] = field(default_factory=list)

    def add(self, truth: SampleScan, outcome: PlacedPage | Unplaced) -> None:
        if isinstance(outcome, Unplaced):
            print(f"Not placed: {truth.path.name}, page {truth.number_in_file}: {outcome.cause}")
            return
        if (outcome.token, outcome.page_number) != (truth.token, truth.page_number):
            self.counts["misplaced"] += 1
            return
        self.counts["placed"] += 1
        for box in outcome.boxes:
            answer = truth.answers[box.key]
            is_blank, runs_outside = answer.kind == "blank", answer.kind == "overflow"
            self.counts["boxes"] += 1
            self.counts["right about blank"] += box.is_blank == is_blank
            self.counts["right about overflow"] += box.runs_outside == runs_outside
            self.counts["blanks"] += is_blank
            self.counts["blanks found"] += is_blank and box.is_blank
            self.counts["written called blank"] += box.is_blank and not is_blank
            self.counts["overflows missed"] += runs_outside and not box.runs_outside
            if answer.kind in ("sentence", "digit") and len(self.to_transcribe) < self.answers_wanted:
                self.to_transcribe.append((box.picture, answer.text))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark paper", description=__doc__)
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--transcripts", type=int, default=60, help="how many answers to transcribe, or 0")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fonts", type=Path, nargs="+", help="font files to write in, instead of Debian's")
    options = parser.parse_args()
    if options.pages < 1:
        parser.error("--pages must be 1 or more")

    tally = Tally(options.transcripts)
    with tempfile.TemporaryDirectory(prefix="facet-grader-benchmark-") as name:
        fonts = options.fonts or fetch_fonts(Path(name))
        # In a process of its own, so that its memory is not counted.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as maker:
            pile = maker.submit(make_pile, Path(name), options.pages, fonts, options.seed).result()
        figures = place_all(pile, tally)
    if tally.to_transcribe:
        figures |= transcribe_all(tally.to_transcribe)
    scratch.report(figures)


def place_all(pile: ScannedPile, tally: Tally) -> dict[str, float]:
    started = time.perf_counter()
    for done, page in enumerate(pile.pages, start=1):
        tally.add(page, place(read_page(page.path, page.number_in_file), pile.layout_of_token.get))
        if done <= EARLY_PAGES:
            early_mb = peak_mb()
    seconds = time.perf_counter() - started
    counts = tally.counts
    return {
        "placed": counts["placed"] / len(pile.pages),
        "misplaced": counts["misplaced"],
        "seconds_per_page": seconds / len(pile.pages),
        "peak_mb": peak_mb(),
        "memory_growth": peak_mb() / early_mb,
        "blank_accuracy": counts["right about blank"] / max(1, counts["boxes"]),
        "blanks_found": counts["blanks found"] / max(1, counts["blanks"]),
        "written_called_blank": counts["written called blank"],
        "overflow_accuracy": counts["right about overflow"] / max(1, counts["boxes"]),
        "overflows_missed": counts["overflows missed"],
    }


def transcribe_all(answers: list[tuple[bytes, str]]) -> dict[str, float]:
    """Case and punctuation count as errors, and line breaks as spaces."""
    from grader.paper.handwriting import transcribe
    from grader.resources.handwriting_model import HANDWRITING_MODEL

    HANDWRITING_MODEL.install()
    errors = 0
    started = time.perf_counter()
    for picture, text in answers:
        errors += jellyfish.levenshtein_distance(
            " ".join(transcribe(picture).split()), " ".join(text.split())
        )
    seconds = time.perf_counter() - started
    return {
        "character_error_rate": errors / sum(len(text) for _, text in answers),
        "transcripts": len(answers),
        "seconds_per_transcript": seconds / len(answers),
    }


def peak_mb() -> float:
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_in_unit / 1e6


if __name__ == "__main__":
    main()

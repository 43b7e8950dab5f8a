"""Graded answers from the public corpus and from `written/`, in one shape."""

import csv
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

WRITTEN = Path(__file__).parent / "written"
LETTERS = "EUC"  # expressed, unaddressed, contradicted: the order of the network's outputs
UNKNOWN = "?"
VERDICT_LETTERS = {"correct": "E", "incorrect": "U", "contradictory": "C"}


@dataclass(frozen=True)
class Idea:
    w1: str
    w2: str
    statement: str


@dataclass(frozen=True)
class Example:
    subject: str  # a corpus module, or the name of a written file: the unit that is held out
    question: str
    reference: str
    ideas: tuple[Idea, ...]
    answer: str
    labels: str  # a letter for each idea
    verdict: str  # a letter for the whole reference
    kind: str = "real"
    shows_question: bool = True


def read_scientsbank(corpus: Path, facets: Path) -> Iterator[Example]:
    ideas = json.loads((facets / "facets.json").read_text(encoding="utf-8"))
    with (facets / "labels.tsv").open(encoding="utf-8") as file:
        labels = {row["answer_id"]: row["labels"] for row in csv.DictReader(file, delimiter="\t")}
    for question in _questions(corpus / "sciEntsBank" / "train"):
        rubric = tuple(Idea(f["w1"], f.get("w2") or "", f["statement"]) for f in ideas[question.get("id")])
        for answer in question.iter("studentAnswer"):
            yield Example(
                subject=question.attrib["module"],
                question=question.findtext("questionText", ""),
                reference=question.findtext(".//referenceAnswer", ""),
                ideas=rubric,
                answer=answer.text or "",
                labels=labels[answer.attrib["id"]],
                verdict=VERDICT_LETTERS[answer.attrib["accuracy"]],
            )


def read_beetle(corpus: Path) -> Iterator[Example]:
    """Beetle has no facets. A correct answer is paired with the reference that its annotator matched."""
    chance = random.Random(0)
    for question in _questions(corpus / "beetle" / "train"):
        references = {r.get("id"): r for r in question.iter("referenceAnswer")}
        best = [r for r in references.values() if r.get("category") == "BEST"]
        for answer in question.iter("studentAnswer"):
            verdict = VERDICT_LETTERS[answer.attrib["accuracy"]]
            reference = references.get(answer.get("answerMatch")) if verdict == "E" else chance.choice(best)
            if reference is not None and reference.text and answer.text:
                text = question.findtext("questionText", "")
                yield Example("beetle", text, reference.text, (), answer.text, "", verdict)


def read_written() -> Iterator[Example]:
    for path in sorted(WRITTEN.glob("*.txt")):
        yield from read_file(path)


def read_file(path: Path) -> Iterator[Example]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        yield from _read_block(path.stem, block)


def _read_block(subject: str, block: str) -> Iterator[Example]:
    lines: dict[str, list[str]] = {tag: [] for tag in "QRFA"}
    for line in block.strip().splitlines():
        lines[line[0]].append(line[2:].strip())
    ideas = tuple(Idea(*_cells(line)) for line in lines["F"])
    for labels, kind, answer in map(_cells, lines["A"]):
        if len(labels) != len(ideas) or not set(labels) <= set(LETTERS):
            raise ValueError(f"{subject}: {answer!r} needs one of {LETTERS} for each of {len(ideas)} facets")
        verdict = "C" if "C" in labels else "U" if "U" in labels else "E"
        yield Example(subject, lines["Q"][0], lines["R"][0], ideas, answer, labels, verdict, kind)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|", 2)]


def _questions(folder: Path) -> list[ElementTree.Element]:
    return [ElementTree.parse(path).getroot() for path in sorted(folder.glob("*.xml"))]

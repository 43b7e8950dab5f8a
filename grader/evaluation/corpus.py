"""Reading the SemEval-2013 Student Response Analysis corpus, with facets from either source."""

import csv
import json
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from grader.engine.results import Label
from grader.engine.rubric import Facet, Point, Question, Reference
from grader.engine.text.spans import locate
from grader.errors import InputError

TRAINING_SPLIT = "train"
TEST_SPLITS = ("test-unseen-answers", "test-unseen-questions", "test-unseen-domains")

_LETTERS = {"E": Label.EXPRESSED, "U": Label.UNADDRESSED, "C": Label.CONTRADICTED}
# The paper's task keeps these two of the official labels.
_OFFICIAL_LABELS = {"expressed": Label.EXPRESSED, "unaddressed": Label.UNADDRESSED}


@dataclass(frozen=True)
class CorpusAnswer:
    id: str
    text: str
    verdict: str  # The human one: "correct", "contradictory", "incorrect", or a five-way label.
    labels: tuple[Label | None, ...] = ()  # For the first reference's facets, where known.

    @property
    def correct(self) -> bool:
        return self.verdict == "correct"


@dataclass(frozen=True)
class CorpusItem:
    question: Question
    module: str
    answers: tuple[CorpusAnswer, ...]
    official_facets: bool = False


def read_split(corpus: Path, split: str, facets: Path | None = None) -> list[CorpusItem]:
    """The questions of one split; none if the corpus lacks it. `facets` overrides the official ones."""
    candidates = [corpus / within / split for within in ("semeval2013/sciEntsBank", "sciEntsBank", ".")]
    folder = next((candidate for candidate in candidates if candidate.is_dir()), candidates[-1])
    # The five-way release keeps each question twice: plainly in Core, with facets in Extra.
    files = next(
        (found for part in ("Extra", "Core", ".") if (found := sorted((folder / part).glob("*.xml")))), []
    )
    items = [_read_item(file) for file in files]
    return _with_shared_facets(items, facets) if facets else items


def _read_item(file: Path) -> CorpusItem:
    try:
        root = ElementTree.fromstring(file.read_bytes())
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{file}: this is not readable XML ({error}).") from error
    references = list(root.iter("referenceAnswer"))
    if root.tag != "question" or not references:
        raise InputError(f"{file}: expected a <question> with a <referenceAnswer>.")
    answers = list(root.iter("studentAnswer"))
    labels = [_official_labels(answer) for answer in answers]
    facets = _official_facets(references[0], used={facet_id for found in labels for facet_id in found})
    others = () if facets else tuple(Reference(_text(other, "text")) for other in references[1:])
    first = Reference(_text(references[0], "text"), tuple(facets.values()))
    return CorpusItem(
        Question(root.get("id", file.stem), root.findtext("questionText", "").strip(), (first, *others)),
        root.get("module", ""),
        tuple(
            CorpusAnswer(
                answer.get("id", ""),
                _text(answer, "answerText"),
                answer.get("accuracy", ""),
                tuple(map(found.get, facets)) if found else (),
            )
            for answer, found in zip(answers, labels, strict=True)
        ),
        official_facets=bool(facets),
    )


def _text(element: Element, attribute: str) -> str:
    return element.get(attribute, element.text or "").strip()


def _official_labels(answer: Element) -> dict[str, Label]:
    return {
        entailment.get("facetID", ""): label
        for entailment in answer.iter("facetEntailment")
        if (label := _OFFICIAL_LABELS.get(entailment.get("label", "").lower()))
    }


def _official_facets(reference: Element, used: set[str]) -> dict[str, Point]:
    facets = {}
    for element in reference.iter("facet"):
        governor, modifier = (element.get(name, "").replace("_", " ") for name in ("govText", "modText"))
        try:
            locate(Facet(governor, modifier), _text(reference, "text"))
        except InputError:
            continue  # A facet on a node that is no word of the text, such as the root.
        if element.get("id") in used:
            facets[element.get("id", "")] = Point(governor, modifier)
    return facets


def _with_shared_facets(items: list[CorpusItem], folder: Path) -> list[CorpusItem]:
    try:
        listed = json.loads((folder / "facets.json").read_text(encoding="utf-8"))
        facets = {
            question: tuple(
                Point(facet["w1"], facet.get("w2", ""), facet.get("statement", ""))
                for facet in question_facets
            )
            for question, question_facets in listed.items()
        }
        with (folder / "labels.tsv").open(encoding="utf-8", newline="") as file:
            labels = {
                (row["question_id"], row["answer_id"]): tuple(_LETTERS[letter] for letter in row["labels"])
                for row in csv.DictReader(file, delimiter="\t")
            }
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder}: expected a readable facets.json and labels.tsv ({error}).") from error

    def with_facets(item: CorpusItem) -> CorpusItem:
        question = item.question
        reference = Reference(question.references[0].text, facets[question.id])
        answers = tuple(
            replace(answer, labels=labels.get((question.id, answer.id), ())) for answer in item.answers
        )
        return CorpusItem(replace(question, references=(reference,)), item.module, answers)

    return [with_facets(item) if item.question.id in facets else item for item in items]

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
    items = [_read_item(file) for file in _question_files(_split_folder(corpus, split))]
    return _with_shared_facets(items, facets) if facets else items


def _split_folder(corpus: Path, split: str) -> Path:
    for parent in ("semeval2013/sciEntsBank", "sciEntsBank"):
        if (corpus / parent / split).is_dir():
            return corpus / parent / split
    return corpus / split


def _question_files(folder: Path) -> list[Path]:
    """The five-way release keeps each question twice: plainly in Core, with facets in Extra."""
    for part in ("Extra", "Core", "."):
        files = sorted((folder / part).glob("*.xml"))
        if files:
            return files
    return []


def _read_item(file: Path) -> CorpusItem:
    try:
        root = ElementTree.fromstring(file.read_bytes())
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{file}: this is not readable XML ({error}).") from error
    reference_elements = list(root.iter("referenceAnswer"))
    if root.tag != "question" or not reference_elements:
        raise InputError(f"{file}: expected a <question> with a <referenceAnswer>.")
    answer_elements = list(root.iter("studentAnswer"))

    labelled_ids: set[str] = set()
    for element in answer_elements:
        labelled_ids.update(_official_labels(element))
    facets = _official_facets(reference_elements[0], labelled_ids)
    references = [Reference(_text(reference_elements[0], "text"), tuple(facets.values()))]
    if not facets:
        references += [Reference(_text(element, "text")) for element in reference_elements[1:]]

    question = Question(
        root.get("id", file.stem), root.findtext("questionText", "").strip(), tuple(references)
    )
    answers = tuple(_read_answer(element, list(facets)) for element in answer_elements)
    return CorpusItem(question, root.get("module", ""), answers, official_facets=bool(facets))


def _read_answer(element: Element, facet_ids: list[str]) -> CorpusAnswer:
    answer = CorpusAnswer(element.get("id", ""), _text(element, "answerText"), element.get("accuracy", ""))
    labels = _official_labels(element)
    if not labels:
        return answer
    return replace(answer, labels=tuple(labels.get(facet_id) for facet_id in facet_ids))


def _text(element: Element, attribute: str) -> str:
    return element.get(attribute, element.text or "").strip()


def _official_labels(answer: Element) -> dict[str, Label]:
    """By the facet's id."""
    labels = {}
    for entailment in answer.iter("facetEntailment"):
        name = entailment.get("label", "").lower()
        if name in _OFFICIAL_LABELS:
            labels[entailment.get("facetID", "")] = _OFFICIAL_LABELS[name]
    return labels


def _official_facets(reference: Element, labelled_ids: set[str]) -> dict[str, Point]:
    facets = {}
    for element in reference.iter("facet"):
        governor = element.get("govText", "").replace("_", " ")
        modifier = element.get("modText", "").replace("_", " ")
        try:
            locate(Facet(governor, modifier), _text(reference, "text"))
        except InputError:
            continue  # A facet on a node that is no word of the text, such as the root.
        if element.get("id") in labelled_ids:
            facets[element.get("id", "")] = Point(governor, modifier)
    return facets


def _with_shared_facets(items: list[CorpusItem], folder: Path) -> list[CorpusItem]:
    try:
        facets = _read_facets(folder / "facets.json")
        labels = _read_labels(folder / "labels.tsv")
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder}: expected a readable facets.json and labels.tsv ({error}).") from error

    def with_facets(item: CorpusItem) -> CorpusItem:
        question = item.question
        if question.id not in facets:
            return item
        reference = Reference(question.references[0].text, facets[question.id])
        answers = tuple(
            replace(answer, labels=labels.get((question.id, answer.id), ())) for answer in item.answers
        )
        return CorpusItem(replace(question, references=(reference,)), item.module, answers)

    return [with_facets(item) for item in items]


def _read_facets(file: Path) -> dict[str, tuple[Point, ...]]:
    """By the question's id."""
    facets = {}
    for question_id, entries in json.loads(file.read_text(encoding="utf-8")).items():
        points = [Point(entry["w1"], entry.get("w2", ""), entry.get("statement", "")) for entry in entries]
        facets[question_id] = tuple(points)
    return facets


def _read_labels(file: Path) -> dict[tuple[str, str], tuple[Label, ...]]:
    """By the question's id and the answer's."""
    labels = {}
    with file.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            labels[row["question_id"], row["answer_id"]] = tuple(_LETTERS[letter] for letter in row["labels"])
    return labels

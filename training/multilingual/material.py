"""What the multilingual adapter learns from: the English material, and that of `languages/`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from grader.engine.grading import Engine
from grader.engine.languages import BETTER_KNOWN
from grader.engine.recognise.judges.phrasing import without_accents
from grader.engine.rubric import Kind, Point, Question, Reference
from grader.engine.text.statements import as_sentence
from grader.evaluation.schemes import MarkedAnswer
from training.augment import invent, roughen
from training.examples import UNKNOWN, Example, Idea, read_beetle, read_file, read_scientsbank, read_written
from training.rounds import WITHOUT_QUESTION
from training.scheme_examples import FOLDER as SCHEMES
from training.scheme_examples import read_examples

FOLDER = Path(__file__).parents[1] / "languages"
EVERY_NTH_KEPT_OUT = 8  # Of each language's questions. The weights are fitted on those.
BEETLE_ANSWERS = 1000
INVENTED_SHARE = 0.06
AS_ONE_POINT = 0.2  # A model answer for one mark is a single statement.
WITHOUT_ACCENTS = 0.15
BURIED_SHARE = 0.04  # Such answers take most of the time.


@dataclass(frozen=True)
class Sources:
    english: list[Example]
    beetle: list[Example]
    by_language: dict[str, list[Example]]

    @classmethod
    def read(cls, corpus: Path, engine: Engine) -> "Sources":
        english = [*read_scientsbank(corpus / "semeval2013", corpus / "facets"), *read_written()]
        for file in sorted(SCHEMES.glob("*.txt")):
            for marked in read_examples(file):
                if marked.letters and not file.stem.startswith("mixed"):  # Those are translated, to fit on.
                    english += as_examples(engine, marked, marked.letters)
        by_language = {language: written_in(language)[0] for language in BETTER_KNOWN}
        by_language["other"] = list(read_file(FOLDER / "other.txt"))
        return cls(english, list(read_beetle(corpus / "semeval2013")), by_language)


def written_in(language: str) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those that are kept out."""
    examples: list[Example] = []
    for file in sorted((FOLDER / language).glob("*.txt")):
        if file.stem not in ("schemes", "held-out"):
            examples += read_file(file)
    unseen = list(dict.fromkeys(example.question for example in examples))[::EVERY_NTH_KEPT_OUT]
    trained = [example for example in examples if example.question not in unseen]
    return trained, [example for example in examples if example.question in unseen]


def kept_out(language: str) -> list[MarkedAnswer]:
    """Each with a mark for every idea, and again for one mark against its whole reference."""
    by_idea = []
    as_a_whole = []
    for example in written_in(language)[1]:
        points = tuple(Point(statement=idea.statement) for idea in example.ideas)
        reference = Reference(example.reference, points, in_marks=True)
        question = Question(language, example.question, (reference,), Decimal(len(points)), language=language)
        mark = Decimal(example.labels.count("E"))
        by_idea.append(MarkedAnswer(question, example.kind, example.answer, mark, example.labels))
        if len(points) <= 2:  # Nobody gives one mark for more.
            question = replace(question, references=(Reference(example.reference),), points=Decimal(1))
            mark = Decimal(example.verdict == "E")
            as_a_whole.append(MarkedAnswer(question, example.kind, example.answer, mark))
    return by_idea + as_a_whole


def as_examples(engine: Engine, marked: MarkedAnswer, letters: str) -> list[Example]:
    """With the engine's own statements. Empty unless those are all in prose, and as many as the letters."""
    question = engine.decompose(marked.question)
    points = question.references[0].facets
    if len(points) != len(letters) or any(point.kind is not Kind.PROSE for point in points):
        return []
    ideas = tuple(Idea("", "", point.statement) for point in points)
    verdict = "E" if set(letters) == {"E"} else UNKNOWN
    reference = question.references[0].text
    return [Example(question.id, question.text, reference, ideas, marked.answer, letters, verdict)]


def epoch(sources: Sources, english_share: float, chance: random.Random) -> list[Example]:
    english = chance.sample(sources.english, round(english_share * len(sources.english)))
    english += chance.sample(sources.beetle, round(english_share * BEETLE_ANSWERS))
    examples = []
    for same_language in (english, *sources.by_language.values()):
        for example in [*same_language, *_inventions(same_language, chance)]:
            examples.append(_as_the_engine_asks(_messier(example, same_language, chance), chance))
    chance.shuffle(examples)
    return examples


def _inventions(examples: Sequence[Example], chance: random.Random) -> list[Example]:
    with_ideas = [example for example in examples if example.ideas]
    inventions = []
    for example in chance.sample(with_ideas, round(INVENTED_SHARE * len(with_ideas))):
        inventions.append(chance.choice(list(invent(example, chance))))
    return inventions


def _messier(example: Example, same_language: Sequence[Example], chance: random.Random) -> Example:
    example = roughen(example, same_language, chance, BURIED_SHARE)
    if chance.random() < WITHOUT_ACCENTS:
        return replace(example, answer=without_accents(example.answer))
    return example


def _as_the_engine_asks(example: Example, chance: random.Random) -> Example:
    """Outside English, the network's reference is its points' statements, one after another."""
    example = replace(example, shows_question=chance.random() > WITHOUT_QUESTION)
    if not example.ideas or (example.verdict != UNKNOWN and chance.random() < AS_ONE_POINT):
        return replace(example, ideas=(Idea("", "", as_sentence(example.reference)),), labels=example.verdict)
    ideas = tuple(replace(idea, statement=as_sentence(idea.statement)) for idea in example.ideas)
    return replace(example, ideas=ideas, reference=" ".join(idea.statement for idea in ideas))

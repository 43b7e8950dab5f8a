"""Real answers with their teachers' marks, graded once."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random

from grader.engine.grading import Engine
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.errors import InputError
from grader.evaluation.corpus import read_split
from grader.evaluation.partial_credit import read_saf

SPLIT = "test-unseen-domains"
# Few, since paragraphs are slow to grade.
PARAGRAPH_QUESTIONS = 2
PARAGRAPHS = 30

Marked = list[tuple[str, Decimal]]


@dataclass(frozen=True)
class Answer:
    text: str
    mark: Decimal  # The teacher's.
    grade: Grade
    duplicate_key: str


@dataclass(frozen=True)
class GradedQuestion:
    question: Question
    answers: Sequence[Answer]


def sample(corpus: Path, facets: Path | None, count: int, rng: Random) -> list[tuple[Question, Marked]]:
    """SciEntsBank's questions are worth one mark, for an answer that its annotators call correct."""
    items = read_split(corpus, SPLIT, facets)
    if not items:
        raise InputError(f"{corpus}: expected the split {SPLIT}.")
    chosen = []
    for item in rng.sample(items, min(count, len(items))):
        chosen.append((item.question, [(answer.text, Decimal(answer.correct)) for answer in item.answers]))
    paragraphs = read_saf(corpus, "english") if (corpus / "saf").is_dir() else []
    for answers in rng.sample(paragraphs, min(PARAGRAPH_QUESTIONS, len(paragraphs))):
        marked = [(answer.answer, answer.mark) for answer in answers]
        chosen.append((answers[0].question, rng.sample(marked, min(PARAGRAPHS, len(marked)))))
    return chosen


def grade(engine: Engine, question: Question, marked: Marked) -> GradedQuestion:
    print(f"Grading {len(marked)} answers to {question.id}", file=sys.stderr)
    texts = [text for text, _ in marked]
    grades = engine.grade(question, texts)
    duplicate_keys = engine.duplicate_keys(question, texts, grades)
    answers = []
    for (text, mark), graded, duplicate_key in zip(marked, grades, duplicate_keys, strict=True):
        answers.append(Answer(text, mark, graded, duplicate_key))
    return GradedQuestion(engine.decompose(question), answers)

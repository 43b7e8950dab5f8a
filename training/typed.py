"""The written questions that no training sees, as a teacher would type them, with a mark for each idea."""

from decimal import Decimal

from grader.engine.rubric import Question, Reference
from grader.evaluation.schemes import MarkedAnswer
from training.examples import read_written

NEVER_SEEN = {"recall-science-3", "recall-humanities-3", "recall-lists-3", "university-3"}


def never_seen() -> list[MarkedAnswer]:
    marked = []
    for example in read_written():
        if example.subject in NEVER_SEEN:
            marks = Decimal(len(example.ideas))
            question = Question(example.subject, example.question, (Reference(example.reference),), marks)
            mark = Decimal(example.labels.count("E"))
            marked.append(MarkedAnswer(question, example.subject, example.answer, mark))
    return marked

"""Corpus questions as real assignments. Each has a teacher of its own, who remembers no other's marks."""

import csv
import io
import json
from collections.abc import Sequence
from decimal import Decimal
from uuid import uuid4

from django.test import Client

from benchmarks.marking.teacher import Marks, work
from grader.engine.grading import shared_engine
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.evaluation.corpus import CorpusAnswer
from grader.formats.questions import question_entry
from grader.models import Course, Item, User
from grader.services.importing import answers, banks


class Teacher:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.user = User.objects.create(username=uuid4().hex)
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(self.user)

    def new_class(self, handed_in: Sequence[CorpusAnswer]) -> tuple[Item, Marks]:
        """Uploaded and graded. An answer that the annotators call correct is worth the one mark."""
        course = Course.objects.create(name="Benchmark")
        course.members.add(self.user)
        assignment = course.assignments.create(title="Benchmark")
        table = io.StringIO()
        rows = [(f"s{number}", self.question.id, answer.text) for number, answer in enumerate(handed_in)]
        csv.writer(table).writerows([("student", "question", "answer"), *rows])
        answers.import_file(assignment, table.getvalue().encode(), "answers.csv")
        work()
        item = assignment.items.get()
        marks = {}
        for pk, student in item.responses.values_list("pk", "student__key"):
            marks[pk] = Decimal(handed_in[int(student.removeprefix("s"))].correct)
        return item, marks


def add_to_the_bank(question: Question) -> None:
    banks.import_questions(json.dumps([question_entry(question)]).encode(), author=None)
    work()


def grade_each_answer_once() -> None:
    """Every answer is in several classes, and the engine's own grade does not depend on the class."""
    engine = shared_engine()
    grade = engine.grade
    known: dict[tuple[str, str], Grade] = {}

    def remembering(question: Question, texts: Sequence[str], trusts_language: bool = False) -> list[Grade]:
        new = [text for text in texts if (question.id, text) not in known]
        for text, graded in zip(new, grade(question, new) if new else [], strict=True):
            known[question.id, text] = graded
        return [known[question.id, text] for text in texts]

    engine.grade = remembering  # type: ignore[method-assign,assignment]

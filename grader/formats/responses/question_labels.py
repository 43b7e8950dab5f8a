"""The questions of a file, each under one text however its rows spell it."""

from collections.abc import Iterable
from dataclasses import replace

from grader.formats.responses.values import FileAnswer, QuestionKind, QuizQuestion
from grader.formats.unique_names import UniqueNames
from grader.text import squeeze


class QuestionLabels:
    def __init__(self) -> None:
        self._questions: dict[str, QuizQuestion] = {}
        self._labels: dict[tuple[str, str, int], str] = {}
        self._cache: dict[tuple[QuizQuestion, int], str] = {}
        self._unique_texts = UniqueNames()

    def label(self, question: QuizQuestion, occurrence: int) -> str:
        """A quiz can ask "Why?" twice. The second is then "Why? (2)"."""
        if (question, occurrence) in self._cache:
            return self._cache[question, occurrence]
        if question.id:
            identity = (squeeze(question.id), "", occurrence)
        else:
            identity = ("", squeeze(question.text), occurrence)
        if identity not in self._labels:
            self._labels[identity] = self._unique_texts.take(question.text)
        label = self._labels[identity]
        self._cache[question, occurrence] = label
        self._merge(replace(question, text=label))
        return label

    def questions(self, answers: Iterable[FileAnswer]) -> tuple[QuizQuestion, ...]:
        """Those that the answers are to, in file order."""
        answered = {answer.question for answer in answers}
        return tuple(question for label, question in self._questions.items() if label in answered)

    def _merge(self, question: QuizQuestion) -> None:
        """A later row fills in what the earlier ones did not say."""
        known = self._questions.get(question.text, question)
        self._questions[question.text] = replace(
            known,
            points=question.points if known.points is None else known.points,
            kind=question.kind if known.kind is QuestionKind.WRITTEN else known.kind,
            right_answer=known.right_answer or question.right_answer,
            reference=known.reference or question.reference,
        )

"""The questions of a file, each under one text however its rows spell it."""

from collections.abc import Iterable
from dataclasses import replace

from grader.formats.responses.values import Answer, Kind, QuizQuestion
from grader.text import squeeze


class Catalogue:
    def __init__(self) -> None:
        self._questions: dict[str, QuizQuestion] = {}
        self._labels: dict[tuple[str, str, int], str] = {}
        self._uses: dict[str, int] = {}
        self._seen: dict[tuple[QuizQuestion, int], str] = {}

    def label(self, question: QuizQuestion, occurrence: int) -> str:
        """A quiz can ask "Why?" twice. The second is then "Why? (2)"."""
        if (question, occurrence) not in self._seen:
            identity = (squeeze(question.id), "" if question.id else squeeze(question.text), occurrence)
            if identity not in self._labels:
                self._labels[identity] = self._unused(question.text)
            self._seen[question, occurrence] = self._labels[identity]
            self._learn(replace(question, text=self._labels[identity]))
        return self._seen[question, occurrence]

    def questions(self, answers: Iterable[Answer]) -> tuple[QuizQuestion, ...]:
        """Those that the answers are to, in file order."""
        answered = {answer.question for answer in answers}
        return tuple(question for label, question in self._questions.items() if label in answered)

    def _unused(self, text: str) -> str:
        label = text
        while squeeze(label) in self._uses:
            self._uses[squeeze(text)] += 1
            label = f"{text} ({self._uses[squeeze(text)]})"
        self._uses[squeeze(label)] = 1
        return label

    def _learn(self, question: QuizQuestion) -> None:
        known = self._questions.get(question.text, question)
        self._questions[question.text] = replace(
            known,
            points=question.points if known.points is None else known.points,
            kind=question.kind if known.kind is Kind.WRITTEN else known.kind,
            right_answer=known.right_answer or question.right_answer,
            reference=known.reference or question.reference,
        )

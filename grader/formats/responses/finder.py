"""Finding, among known questions, the one that a response file means."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from grader.errors import InputError
from grader.formats.responses.values import ResponseRow
from grader.text import excerpt, squeeze

Q = TypeVar("Q")


class QuestionFinder(Generic[Q]):
    """Finds the question that a file names by its id or its text."""

    def __init__(self, questions: Iterable[tuple[str, str, Q]]) -> None:
        self._by_id: dict[str, list[Q]] = {}
        self._by_text: dict[str, list[Q]] = {}
        self._by_letters: dict[str, list[tuple[str, Q]]] = {}
        for key, text, question in questions:
            self._by_id.setdefault(squeeze(key), []).append(question)
            self._by_text.setdefault(_loosely(text), []).append(question)
            self._by_letters.setdefault(_letters(text), []).append((_loosely(text), question))

    def candidates(self, text: str, own_id: str = "") -> list[Q]:
        """None, one, or several that read alike. The file's own id counts only where its text fails."""
        found = (
            self._by_id.get(squeeze(text)) or self._by_text.get(_loosely(text)) or self._despite_losses(text)
        )
        return found if len(found) == 1 else self._by_id.get(squeeze(own_id), found)

    def match(self, rows: Sequence[ResponseRow]) -> list[tuple[ResponseRow, Q]]:
        found: dict[str, Q] = {}
        # One question can be named by id in one row and by text in another.
        kept: dict[tuple[str, int], ResponseRow] = {}
        for row in rows:
            if row.question not in found:
                found[row.question] = self._find(row)
            first = kept.setdefault((row.student, id(found[row.question])), row)
            if first.answer != row.answer:
                raise InputError(
                    f"rows {first.number} and {row.number}: {excerpt(row.student)} has two different answers "
                    f"to {excerpt(row.question)}. Keep one."
                )
        return [(row, found[row.question]) for row in kept.values()]

    def _despite_losses(self, text: str) -> list[Q]:
        """Canvas deletes no-break spaces and signs such as & and ° from its headings, but adds none."""
        left = _loosely(text).replace(" ", "")
        alike = self._by_letters.get(_letters(text), [])
        return [question for whole, question in alike if _is_subsequence(left, whole)]

    def _find(self, row: ResponseRow) -> Q:
        questions = self.candidates(row.question, row.question_id)
        if len(questions) == 1:
            return questions[0]
        if questions:
            raise InputError(f"row {row.number}: several questions read {excerpt(row.question)}. Use its id.")
        known = ", ".join(islice(self._by_id, 8)) + (", …" if len(self._by_id) > 8 else "")
        raise InputError(
            f"row {row.number}: no question has the id or the text {excerpt(row.question)}. "
            + (f"The known ids are {known}." if known else "There are no questions yet.")
        )


def _loosely(text: str) -> str:
    """Typing and pasting change quotation marks, dashes and the last full stop, but not the question.

    Moodle writes italics as _text_.
    """
    plain = re.sub("[–—]", "-", squeeze(text.replace("_", "")))
    return re.sub("[\"'‘’“”]", "'", plain).rstrip(" ?.!:")


def _letters(text: str) -> str:
    """With the signs that tell one sum from another."""
    return re.sub(r"[^\w+*/=^%.,-]", "", _loosely(text))


def _is_subsequence(part: str, whole: str) -> bool:
    characters = iter(whole)
    return all(character in characters for character in part)

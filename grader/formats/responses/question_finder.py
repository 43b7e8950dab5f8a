"""Finding, among known questions, the one that a response file means."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import Generic, TypeVar

from grader.errors import InputError
from grader.formats.responses.report_text import (
    could_be_report_of,
    lookup_key,
    with_plain_digits,
    without_tags,
)
from grader.formats.responses.values import ResponseRow
from grader.formats.stated_points import split_points
from grader.text import excerpt, squeeze
from grader.translation import gettext

Q = TypeVar("Q")

_MOST_IDS_LISTED = 8


class QuestionFinder(Generic[Q]):
    """Finds the question that a file names by its id or its text."""

    def __init__(self, questions: Iterable[tuple[str, str, Q]]) -> None:
        self._by_id: dict[str, list[Q]] = {}
        self._by_text: dict[str, list[Q]] = {}
        self._by_wording: dict[str, list[tuple[Decimal | None, Q]]] = {}
        self._by_lookup_key: dict[str, list[tuple[set[str], Q]]] = {}
        for question_id, text, question in questions:
            self._by_id.setdefault(squeeze(question_id), []).append(question)
            self._by_text.setdefault(_comparable(text), []).append(question)
            stated = split_points(text)
            self._by_wording.setdefault(_comparable(stated.text), []).append((stated.points, question))
            forms = without_tags(text) | without_tags(stated.text)
            for key in {lookup_key(form) for form in forms} - {""}:
                self._by_lookup_key.setdefault(key, []).append((forms, question))

    def candidates(self, text: str, own_id: str = "") -> list[Q]:
        """None, one, or several that read alike. The file's own id counts only where its text fails."""
        found = (
            self._by_id.get(squeeze(text))
            or self.same_text(text)
            or self._by_report_text(text, from_canvas=own_id.isdecimal())  # Canvas numbers its headings.
        )
        return found if len(found) == 1 else self._by_id.get(squeeze(own_id), found)

    def same_text(self, text: str) -> list[Q]:
        """For text that no report has flattened, such as a question file's. Either can omit "(2 marks)"."""
        if exact := self._by_text.get(_comparable(text)):
            return exact
        stated = split_points(text)
        found = []
        for points, question in self._by_wording.get(_comparable(stated.text), []):
            if not points or not stated.points or points == stated.points:
                found.append(question)
        return found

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
                    gettext(
                        "rows {first} and {second}: {student} has two different answers to {question}. "
                        "Keep one."
                    ).format(
                        first=first.number,
                        second=row.number,
                        student=excerpt(row.student),
                        question=excerpt(row.question),
                    )
                )
        return [(row, found[row.question]) for row in kept.values()]

    def _by_report_text(self, heading: str, from_canvas: bool) -> list[Q]:
        found = []
        key = lookup_key(heading)
        for forms, question in self._by_lookup_key.get(key, []):
            fitting = [form for form in forms if lookup_key(form) == key]
            if any(could_be_report_of(heading, form, from_canvas) for form in fitting):
                found.append(question)
        return found

    def _find(self, row: ResponseRow) -> Q:
        questions = self.candidates(row.question, row.question_id)
        if len(questions) == 1:
            return questions[0]
        if questions:
            raise InputError(
                gettext("row {row}: several questions read {question}. Use its id.").format(
                    row=row.number, question=excerpt(row.question)
                )
            )
        known = ", ".join(islice(self._by_id, _MOST_IDS_LISTED))
        if len(self._by_id) > _MOST_IDS_LISTED:
            known += ", …"
        advice = gettext("There are no questions yet.")
        if known:
            advice = gettext("The known ids are {ids}.").format(ids=known)
        raise InputError(
            gettext("row {row}: no question has the id or the text {question}. {advice}").format(
                row=row.number, question=excerpt(row.question), advice=advice
            )
        )


def _comparable(text: str) -> str:
    """Typing and pasting change quotation marks, dashes and the last full stop, but not the question.

    Moodle writes italics as _text_.
    """
    plain = re.sub("[–—−]", "-", squeeze(with_plain_digits(text).replace("_", "")))
    return re.sub("[\"'‘’“”]", "'", plain).rstrip(" ?.!:")

"""The fields of the grid of marks. They are joined here, since a template takes seconds over thousands.

A field's name holds its student, its question and what it showed. So the form needs one field a cell,
and no mark depends on the order of the rows.
"""

import re
from collections.abc import Mapping
from decimal import Decimal

from django.http import QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from grader.engine.fields import plain_number
from grader.formats.amounts import read_amount
from grader.models import Item, Status
from grader.services.pen_marks.saving import CellOutcome, ShownCell, takes_mark
from grader.services.reports.gradebook import Cell, Gradebook, GradebookRow
from grader.text import storable
from grader.web.template_library import points

_AMOUNT = r"\d{1,4}(?:\.\d\d?)?"
_FIELD_NAME = re.compile(rf"mark-(\d{{1,18}})-(\d{{1,18}}):({_AMOUNT})?/({_AMOUNT})")
_OPEN_CELL = (
    '<td><input id="{id}" name="{name}" value="{value}" data-saved="{saved}" inputmode="decimal" size="4"'
    ' aria-labelledby="{labels}"{invalid}>{problem}</td>'
)
_CLOSED_CELL = (
    '<td><input id="{id}" value="{value}" size="4" aria-labelledby="{labels}" readonly>'
    '<small><a href="{address}" tabindex="-1">{note}</a></small>{problem}</td>'
)


def field_id(student_id: int, item_id: int) -> str:
    return f"mark-{student_id}-{item_id}"


def field_name(shown: ShownCell) -> str:
    score = "" if shown.score is None else plain_number(shown.score)
    return f"{field_id(shown.student_id, shown.item_id)}:{score}/{plain_number(shown.out_of)}"


def read(sent: QueryDict) -> dict[ShownCell, str]:
    typed = {}
    for name, text in sent.dict().items():
        match = _FIELD_NAME.fullmatch(name)
        if match:
            score = Decimal(match[3]) if match[3] else None
            typed[ShownCell(int(match[1]), int(match[2]), score, Decimal(match[4]))] = storable(str(text))
    return typed


def is_changed(shown: ShownCell, text: str) -> bool:
    if shown.score is None:
        return bool(text.strip())
    return read_amount(text) != shown.score


class PenGrid:
    def __init__(
        self, book: Gradebook, typed: Mapping[ShownCell, str], outcomes: Mapping[ShownCell, CellOutcome]
    ) -> None:
        """`typed` and `outcomes` are of the form that has just been saved, if one has."""
        self._book = book
        self._refused = {}
        for shown, outcome in outcomes.items():
            if outcome.problem:
                self._refused[field_id(shown.student_id, shown.item_id)] = (typed[shown], outcome)

    def rows(self) -> list[dict[str, object]]:
        rows = []
        for row in self._book.rows:
            cells = list(zip(self._book.items, row.cells, strict=True))
            html = mark_safe("".join(self._cell(row, item, cell) for item, cell in cells))
            # The script scales the running total as the gradebook will.
            waived = sum(item.rubric.points for item, cell in cells if cell.status == Status.EXCUSED)
            rows.append({"row": row, "cells": html, "counted": row.possible - waived})
        return rows

    def _cell(self, row: GradebookRow, item: Item, cell: Cell) -> SafeString:
        own_id = field_id(row.student.pk, item.pk)
        parts: dict[str, object] = {
            "id": own_id,
            "labels": f"student-{row.student.pk} item-{item.pk}",
            "value": points(cell.score),
            "invalid": "",
            "problem": "",
        }
        text, outcome = self._refused.get(own_id, ("", None))
        if outcome:
            parts["invalid"] = format_html(' aria-invalid="true" aria-describedby="{}-problem"', own_id)
            parts["problem"] = format_html(
                '<p class="problem" id="{}-problem">{}</p>', own_id, outcome.problem
            )
        if not takes_mark(cell):
            note = gettext("has an answer") if cell.response_id else gettext(cell.note)
            return format_html(_CLOSED_CELL, address=self._address(row, cell), note=note, **parts)
        shown = ShownCell(row.student.pk, item.pk, cell.score, item.rubric.points)
        if outcome and outcome.keeps_typed:
            shown = outcome.now  # The teacher has yet to see any mark that a colleague gave since.
            parts["value"] = text
        return format_html(_OPEN_CELL, name=field_name(shown), saved=points(shown.score), **parts)

    def _address(self, row: GradebookRow, cell: Cell) -> str:
        if cell.response_id:
            return reverse("response", args=[cell.response_id])
        return reverse("student-result", args=[self._book.assignment.pk, row.student.pk])

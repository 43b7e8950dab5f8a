"""A table of questions under the teacher's own headings, which `sheet_columns` tells apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.bank import Bank, BankFormat, ParsedQuestion
from grader.formats.banks.builder import BankBuilder, check_count
from grader.formats.banks.references import reference_texts
from grader.formats.banks.sheet_columns import QuestionTable, find_table, is_title_or_total
from grader.formats.banks.sheet_headings import SheetRole
from grader.formats.columns import likely_header
from grader.formats.stated_points import split_points
from grader.formats.table import Cell, SheetRow, Worksheet, without_formula_guard, write_csv
from grader.text import excerpt, squeeze
from grader.translation import gettext

_PART = re.compile(r"\(?[a-h]\)?")
_AMOUNT = r"(\d{1,3}(?:[.,]\d\d?)?) ?(?:marks?|points?|pts?)"
_FOR_EACH = re.compile(
    rf"{_AMOUNT} (?:each|per question)"
    rf"|(?:each|all) (?:questions? )?(?:is |are )?(?:worth |carries )?{_AMOUNT}",
    re.I,
)


@dataclass
class _SheetQuestion:
    """A question as one row or several give it."""

    place: str
    id: str
    number: str
    text: str
    points: str
    default_points: str  # Those that the headings give to every question.
    answers: list[str]
    scheme: list[tuple[str, str]]  # Each row's part of it, with that row's points.
    guidance: list[str]

    @property
    def identity(self) -> tuple[str, str]:
        """The same for the rows of one question."""
        if self.id:
            return squeeze(self.id), ""
        return squeeze(self.number), squeeze(self.text)


def read(sheets: Sequence[Worksheet]) -> Bank:
    """From every sheet that has the headings."""
    builder = BankBuilder(BankFormat.SHEET)
    questions: dict[tuple[str, str], _SheetQuestion] = {}
    unread = []
    for sheet in sheets:
        sheet_name = excerpt(sheet.name) if len(sheets) > 1 else ""
        try:
            table = find_table(sheet.rows)
        except InputError as error:
            raise InputError(_on_sheet(sheet_name, str(error))) from error
        if table:
            _read_rows(sheet, table, sheet_name, questions)
            builder.notes += table.notes
        else:
            unread.append(sheet)
            builder.notes.append(
                gettext("The sheet {name} has no column of questions, and was left out.").format(
                    name=excerpt(sheet.name)
                )
            )
    if len(unread) == len(sheets):
        header = likely_header(sheets[0].rows)
        raise InputError(
            gettext(
                "row {row}: the headings should be question, reference and points, but they are "
                "{headings}. Question files can also be JSON, Moodle XML, GIFT or QTI."
            ).format(row=header.number, headings=excerpt(", ".join(header.cells)))
        )
    check_count(len(questions))
    numbers = Counter(squeeze(question.number) for question in questions.values())
    for question in questions.values():
        try:
            builder.add(_parsed_question(question, is_own_number=numbers[squeeze(question.number)] == 1))
        except InputError as error:
            raise InputError(f"{question.place}: {error}") from error
    return builder.bank()


def _on_sheet(sheet_name: str, place: str) -> str:
    if not sheet_name:
        return place
    return gettext("sheet {name}, {place}").format(name=sheet_name, place=place)


def _read_rows(
    sheet: Worksheet, table: QuestionTable, sheet_name: str, questions: dict[tuple[str, str], _SheetQuestion]
) -> None:
    default_points = _points_in_headings(sheet, table)
    has_row_for_each_point = len(table.columns(SheetRole.MARKING_POINT)) == 1
    above: _SheetQuestion | None = None
    number = ""
    for row in table.rows:
        place = _on_sheet(sheet_name, gettext("row {row}").format(row=row.number))
        if row.is_wider_than(table.header) and not sheet.name:
            raise InputError(
                gettext(
                    "{place}: there are more cells than headings. "
                    'Text that holds a comma needs quotation marks (") around it.'
                ).format(place=place)
            )
        question = _read_question(place, table, row, default_points)
        if _is_title_or_empty(question):
            continue
        number = _complete_number(question, table, row, number)
        is_same_number = above is not None and question.number in ("", above.number)
        # The question's cells are merged with those above, or left empty.
        if above and is_same_number and not (question.id or question.text):
            _add_marking_point(above, question)
            continue
        above = questions.setdefault(question.identity, question)
        if above is question:
            continue
        if question.text and squeeze(question.text) != squeeze(above.text):
            raise InputError(
                gettext("{place}: the question in {other_place} has the same id.").format(
                    place=place, other_place=above.place
                )
            )
        if has_row_for_each_point:
            _add_marking_point(above, question)
        else:
            _add_alternative(above, question)


def _complete_number(question: _SheetQuestion, table: QuestionTable, row: SheetRow, number_above: str) -> str:
    """Gives a part its whole number, which is often written once for all. Returns it without the part."""
    number = question.number or number_above
    part = _cell(table, row, SheetRole.PART)
    if any(map(str.isdecimal, number_above)) and _PART.fullmatch(question.number):
        number = re.sub(r"(?<=\d) ?\(?[a-h]\)?$", "", number_above)
        part = question.number + part
    if part:
        question.number = number + part
    if question.number and not table.columns(SheetRole.QUESTION):
        question.text = "Question " + re.sub(r"(?i)^q(uestion)?\.? ?(?=\d)", "", question.number)
    return number


def _read_question(place: str, table: QuestionTable, row: SheetRow, default_points: str) -> _SheetQuestion:
    points = _points(_cell(table, row, SheetRole.POINTS))
    schemes = _cells(table, row, SheetRole.SCHEME)
    if marking_points := _cells(table, row, SheetRole.MARKING_POINT):
        schemes.insert(0, "\n".join(marking_points))
    guidance = _cells(table, row, SheetRole.GUIDANCE)
    for column in table.columns(SheetRole.ACCEPT_OR_REJECT):
        heading = table.header.at(column).rstrip(":")
        for line in filter(None, without_formula_guard(row.at(column)).split("\n")):
            guidance.append(line if squeeze(line).startswith(squeeze(heading)) else f"{heading} {line}")
    return _SheetQuestion(
        place,
        id=_cell(table, row, SheetRole.ID),
        number=_cell(table, row, SheetRole.NUMBER),
        text="\n\n".join(_cells(table, row, SheetRole.QUESTION)),
        points=points,
        default_points=default_points,
        answers=schemes[1:] + _cells(table, row, SheetRole.ANSWER),
        scheme=[(schemes[0], points)] if schemes else [],
        guidance=guidance,
    )


def _cells(table: QuestionTable, row: SheetRow, role: SheetRole) -> list[str]:
    return [without_formula_guard(row.at(column)) for column in table.columns(role) if row.at(column)]


def _cell(table: QuestionTable, row: SheetRow, role: SheetRole) -> str:
    cells = _cells(table, row, role)
    return cells[0] if cells else ""


def _points(cell: str) -> str:
    """Also as "[2]", "/2" or "1½". What is no exact amount stays as it is, to be named in the message."""
    bare = re.sub(r"(?i)^(/|out of|max\.?)", "", cell.strip("()[] "))
    amount = read_amount(re.sub(r" ?½", ".5", bare).strip())
    is_exact = amount is not None and rounded(amount) == amount and "000" not in cell.partition(",")[2]
    return str(amount) if is_exact else cell


def _points_in_headings(sheet: Worksheet, table: QuestionTable) -> str:
    """As in "Answer (2 marks)", or "2 marks each" in a title. A title's bare amount is the whole test's."""
    for column in table.columns(SheetRole.QUESTION, SheetRole.SCHEME, SheetRole.ANSWER):
        heading = table.header.at(column)
        points = split_points(heading).points
        if points and "total" not in heading.lower() and not re.search(r"\[\d+\]", heading):
            return str(points)
    for row in sheet.rows:
        if row.number > table.header.number:
            break
        if stated := _FOR_EACH.search(" ".join(row.cells)):
            return stated[1] or stated[2]
    return ""


def _is_title_or_empty(question: _SheetQuestion) -> bool:
    """A total, a section's title, or a row with something only in the columns that are left out."""
    if question.id and question.text:
        return False
    filled = [question.id, question.number, question.text, *question.answers, *question.guidance]
    filled += [line for line, _ in question.scheme]
    return all(map(is_title_or_total, filter(None, filled)))


def _add_marking_point(above: _SheetQuestion, question: _SheetQuestion) -> None:
    """A row that goes on with the question above holds its next marking point."""
    if question.answers and not (question.points and above.points):
        raise InputError(
            gettext(
                "{place}: the question is missing. For another answer to the question above, repeat it. "
                "For another marking point, give each row its marks."
            ).format(place=question.place)
        )
    if question.answers and above.answers and not above.scheme:  # Then that answer was the first point.
        above.scheme.append((above.answers.pop(0), above.points))
    if question.scheme:
        above.scheme += question.scheme
        above.answers += question.answers
    elif question.answers:
        above.scheme.append((question.answers[0], question.points))
        above.answers += question.answers[1:]
    above.guidance += question.guidance
    above.points = above.points or question.points


def _add_alternative(first: _SheetQuestion, question: _SheetQuestion) -> None:
    if question.points and first.points and read_amount(question.points) != read_amount(first.points):
        raise InputError(
            gettext("{place}: the same question has other points in {other_place}.").format(
                place=question.place, other_place=first.place
            )
        )
    first.points = first.points or question.points
    first.answers += [scheme for scheme, _ in question.scheme] + question.answers
    first.guidance += question.guidance


def _parsed_question(question: _SheetQuestion, is_own_number: bool) -> ParsedQuestion:
    """A number is no id where it starts again, as on each sheet of a workbook."""
    if not question.text:
        raise InputError(gettext("the question is missing."))
    scheme, points = _whole_scheme(question)
    references = [scheme, *question.answers] if scheme else question.answers
    references = ["\n".join([reference, *question.guidance]) for reference in references]
    if not points and not split_points(question.text).points:
        points = question.default_points
    note = ""
    if question.guidance and not references:
        note = gettext(
            "The guidance for {question} was left out, because it has no reference answer."
        ).format(question=excerpt(question.text))
    name = question.id
    if not name and is_own_number:
        name = question.number
    return ParsedQuestion(name, question.text, "", tuple(references), points, note)


def _whole_scheme(question: _SheetQuestion) -> tuple[str, str]:
    """Its text, and the question's points. Where several rows have marks, those add up."""
    stated_points = [points for _, points in question.scheme if points]
    if len(stated_points) < 2:
        return "\n".join(line for line, _ in question.scheme), question.points
    lines = []
    total = Decimal(0)
    for line, points in question.scheme:
        amount = read_amount(points)
        if points and amount is None:
            raise InputError(gettext("“points” must be a number, not {cell}.").format(cell=excerpt(points)))
        lines.append(f"{line} ({points})" if points else line)
        total += amount or 0
    return "\n".join(lines), str(total)


def write(questions: Iterable[Question]) -> bytes:
    rows: list[list[Cell]] = [["id", "question", "reference", "points"]]
    for question in questions:
        for reference in reference_texts(question) or [""]:
            rows.append([question.id, question.text, reference, rounded(question.points)])
    return write_csv(rows).encode("utf-8-sig")  # Excel needs the mark to show accents.

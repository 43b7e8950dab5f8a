"""A table of questions under the teacher's own headings, which `sheet_columns` tells apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.drafts import Bank, BankBuilder, BankFormat, Draft, check_count, reference_texts
from grader.formats.banks.headings import Holds
from grader.formats.banks.sheet_columns import Table, find_table, is_title_or_total
from grader.formats.columns import likely_header
from grader.formats.stated_points import split_points
from grader.formats.table import Cell, Row, Sheet, without_formula_guard, write_csv
from grader.text import excerpt, squeeze

_PART = re.compile(r"\(?[a-h]\)?")
_AMOUNT = r"(\d{1,3}(?:[.,]\d\d?)?) ?(?:marks?|points?|pts?)"
_FOR_EACH = re.compile(
    rf"{_AMOUNT} (?:each|per question)"
    rf"|(?:each|all) (?:questions? )?(?:is |are )?(?:worth |carries )?{_AMOUNT}",
    re.I,
)


@dataclass
class _Entry:
    """A question as one row or several give it."""

    place: str
    id: str
    number: str
    text: str
    points: str
    usual_points: str  # Those that the headings give to every question.
    answers: list[str]
    scheme: list[tuple[str, str]]  # Each row's part of it, with that row's points.
    guidance: list[str]


def read(sheets: Sequence[Sheet]) -> Bank:
    """From every sheet that has the headings."""
    builder = BankBuilder(BankFormat.SHEET)
    entries: dict[tuple[str, str], _Entry] = {}
    unread = []
    for sheet in sheets:
        where = f"sheet {excerpt(sheet.name)}, " if len(sheets) > 1 else ""
        try:
            table = find_table(sheet.rows)
        except InputError as error:
            raise InputError(f"{where}{error}") from error
        if table:
            _read_rows(sheet, table, where, entries)
            builder.notes += table.notes
        else:
            unread.append(sheet)
            builder.notes.append(
                f"The sheet {excerpt(sheet.name)} has no column of questions, and was left out."
            )
    if len(unread) == len(sheets):
        header = likely_header(sheets[0].rows)
        raise InputError(
            f"row {header.number}: the headings should be question, reference and points, but they are "
            f"{excerpt(', '.join(header.cells))}. Question files can also be JSON, Moodle XML, GIFT or QTI."
        )
    check_count(len(entries))
    numbers = Counter(squeeze(entry.number) for entry in entries.values())
    for entry in entries.values():
        try:
            builder.add(_draft(entry, is_own_number=numbers[squeeze(entry.number)] == 1))
        except InputError as error:
            raise InputError(f"{entry.place}: {error}") from error
    return builder.bank()


def _read_rows(sheet: Sheet, table: Table, where: str, entries: dict[tuple[str, str], _Entry]) -> None:
    usual_points = _points_in_headings(sheet, table)
    has_row_for_each_point = len(table.columns(Holds.MARKING_POINT)) == 1
    above: _Entry | None = None
    number = ""
    for row in table.rows:
        place = f"{where}row {row.number}"
        if any(row.cells[len(table.header.cells) :]) and not sheet.name:
            raise InputError(
                f"{place}: there are more cells than headings. "
                'Text that holds a comma needs quotation marks (") around it.'
            )
        entry = _entry(place, table, row, usual_points)
        if _is_no_question(entry):
            continue
        number = _number(entry, table, row, number)
        is_same_number = above is not None and entry.number in ("", above.number)
        if above and is_same_number and not (entry.id or entry.text):  # Cells that are merged, or left empty.
            _continue(above, entry)
            continue
        key = (squeeze(entry.id), "") if entry.id else (squeeze(entry.number), squeeze(entry.text))
        above = entries.setdefault(key, entry)
        if above is entry:
            continue
        if entry.text and squeeze(entry.text) != squeeze(above.text):
            raise InputError(f"{place}: the question in {above.place} has the same id.")
        if has_row_for_each_point:
            _continue(above, entry)
        else:
            _add_alternative(above, entry)


def _number(entry: _Entry, table: Table, row: Row, number_above: str) -> str:
    """Gives a part its whole number, which is often written once for all. Returns it without the part."""
    number = entry.number or number_above
    part = _cell(table, row, Holds.PART)
    if any(map(str.isdecimal, number_above)) and _PART.fullmatch(entry.number):
        number = re.sub(r"(?<=\d) ?\(?[a-h]\)?$", "", number_above)
        part = entry.number + part
    if part:
        entry.number = number + part
    if entry.number and not table.columns(Holds.QUESTION):
        entry.text = "Question " + re.sub(r"(?i)^q(uestion)?\.? ?(?=\d)", "", entry.number)
    return number


def _entry(place: str, table: Table, row: Row, usual_points: str) -> _Entry:
    points = _points(_cell(table, row, Holds.POINTS))
    schemes = _cells(table, row, Holds.SCHEME)
    if marking_points := _cells(table, row, Holds.MARKING_POINT):
        schemes.insert(0, "\n".join(marking_points))
    guidance = _cells(table, row, Holds.GUIDANCE)
    for column in table.columns(Holds.VERDICT):
        verdict = table.header.at(column).rstrip(":")
        for line in filter(None, without_formula_guard(row.at(column)).split("\n")):
            guidance.append(line if squeeze(line).startswith(squeeze(verdict)) else f"{verdict} {line}")
    return _Entry(
        place,
        id=_cell(table, row, Holds.ID),
        number=_cell(table, row, Holds.NUMBER),
        text="\n\n".join(_cells(table, row, Holds.QUESTION)),
        points=points,
        usual_points=usual_points,
        answers=schemes[1:] + _cells(table, row, Holds.ANSWER),
        scheme=[(scheme, points) for scheme in schemes[:1]],
        guidance=guidance,
    )


def _cells(table: Table, row: Row, holds: Holds) -> list[str]:
    return [without_formula_guard(row.at(column)) for column in table.columns(holds) if row.at(column)]


def _cell(table: Table, row: Row, holds: Holds) -> str:
    return next(iter(_cells(table, row, holds)), "")


def _points(cell: str) -> str:
    """Also as "[2]", "/2" or "1½". What is no exact amount stays as it is, to be named in the message."""
    bare = re.sub(r"(?i)^(/|out of|max\.?)", "", cell.strip("()[] "))
    amount = read_amount(re.sub(r" ?½", ".5", bare).strip())
    is_exact = amount is not None and rounded(amount) == amount and "000" not in cell.partition(",")[2]
    return str(amount) if is_exact else cell


def _points_in_headings(sheet: Sheet, table: Table) -> str:
    """As in "Answer (2 marks)", or "2 marks each" in a title. A title's bare amount is the whole test's."""
    for column in table.columns(Holds.QUESTION, Holds.SCHEME, Holds.ANSWER):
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


def _is_no_question(entry: _Entry) -> bool:
    """A total, a section's title, or a row with something only in the columns that are left out."""
    if entry.id and entry.text:
        return False
    filled = [entry.id, entry.number, entry.text, *entry.answers, *entry.guidance]
    filled += [line for line, _ in entry.scheme]
    return all(map(is_title_or_total, filter(None, filled)))


def _continue(above: _Entry, entry: _Entry) -> None:
    """A row that goes on with the question above holds its next marking point."""
    if entry.answers and not (entry.points and above.points):
        raise InputError(
            f"{entry.place}: the question is missing. For another answer to the question above, repeat it. "
            "For another marking point, give each row its marks."
        )
    if entry.answers and not above.scheme:
        above.scheme = [(answer, above.points) for answer in above.answers[:1]]
        del above.answers[:1]
    above.scheme += entry.scheme or [(answer, entry.points) for answer in entry.answers[:1]]
    above.answers += entry.answers if entry.scheme else entry.answers[1:]
    above.guidance += entry.guidance
    above.points = above.points or entry.points


def _add_alternative(first: _Entry, entry: _Entry) -> None:
    if entry.points and first.points and read_amount(entry.points) != read_amount(first.points):
        raise InputError(f"{entry.place}: the same question has other points in {first.place}.")
    first.points = first.points or entry.points
    first.answers += [scheme for scheme, _ in entry.scheme] + entry.answers
    first.guidance += entry.guidance


def _draft(entry: _Entry, is_own_number: bool) -> Draft:
    """A number is no id where it starts again, as on each sheet of a workbook."""
    if not entry.text:
        raise InputError("the question is missing.")
    scheme, points = _whole_scheme(entry)
    references = [scheme, *entry.answers] if scheme else entry.answers
    references = ["\n".join([reference, *entry.guidance]) for reference in references]
    if not points and not split_points(entry.text).points:
        points = entry.usual_points
    note = ""
    if entry.guidance and not references:
        note = f"The guidance for {excerpt(entry.text)} was left out, because it has no reference answer."
    name = entry.id or (entry.number if is_own_number else "")
    return Draft(name, entry.text, "", tuple(references), points, note)


def _whole_scheme(entry: _Entry) -> tuple[str, str]:
    """Its text, and the question's points. Where several rows have marks, those add up."""
    if sum(bool(points) for _, points in entry.scheme) < 2:
        return "\n".join(line for line, _ in entry.scheme), entry.points
    lines = []
    total = Decimal(0)
    for line, points in entry.scheme:
        amount = read_amount(points)
        if points and amount is None:
            raise InputError(f"“points” must be a number, not {excerpt(points)}.")
        lines.append(f"{line} ({points})" if points else line)
        total += amount or 0
    return "\n".join(lines), str(total)


def write(questions: Iterable[Question]) -> bytes:
    rows: list[list[Cell]] = [["id", "question", "reference", "points"]]
    for question in questions:
        for reference in reference_texts(question) or [""]:
            rows.append([question.id, question.text, reference, rounded(question.points)])
    return write_csv(rows).encode("utf-8-sig")  # Excel needs the mark to show accents.

"""Changing single cells of a delimited file, and not one byte besides."""

import re
from collections.abc import Iterator, Mapping

from grader.errors import InputError
from grader.formats.table import MOST_COLUMNS, Row, cell_pattern, filled_rows, find_delimiter
from grader.formats.text import decode_exactly
from grader.text import storable


class EditableTable:
    """Rows are read from the very spans that are edited, so a grade cannot slip to another row."""

    def __init__(self, data: bytes) -> None:
        self._saved = decode_exactly(data)
        self.delimiter = find_delimiter(storable(self._saved.text))
        self._cells: list[list[re.Match[str]]] = []
        self.rows: list[Row] = list(filled_rows(self._records()))

    def with_column(self, column: int, values: Mapping[int, str]) -> bytes:
        """Takes the new cell for each row number."""
        text, parts, done = self._saved.text, [], 0
        for number in sorted(values):
            cells = self._cells[number - 1]
            cell = cells[min(column, len(cells) - 1)]
            quoted = cell["quoted"] or self.delimiter in values[number]
            new = f'"{values[number]}"' if quoted else values[number]
            missing = column + 1 - len(cells)
            start = cell.start("end") if missing > 0 else cell.start()
            parts += [text[done:start], self.delimiter * missing, new]
            done = cell.start("end")
        try:
            return self._saved.byte_order_mark + "".join([*parts, text[done:]]).encode(self._saved.encoding)
        except UnicodeError as error:
            raise InputError("the file has damaged characters. Export it again.") from error

    def _records(self) -> Iterator[list[str]]:
        cells = []
        for cell in cell_pattern(self.delimiter).finditer(self._saved.text):
            cells.append(cell)
            if cell["end"] != self.delimiter:
                self._cells.append(cells)
                yield [_content(each) for each in cells]
                cells = []
            elif len(cells) > MOST_COLUMNS:
                raise InputError(
                    f"row {len(self._cells) + 1}: a file can have at most {MOST_COLUMNS:,} columns."
                )


def _content(cell: re.Match[str]) -> str:
    return storable(cell["quoted"].strip()[1:-1].replace('""', '"') if cell["quoted"] else cell["bare"])

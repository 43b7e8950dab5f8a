"""What reading a scheme file gives, and the lines and tables that every kind of file is first turned into."""

from dataclasses import dataclass
from decimal import Decimal

PICTURE = "[picture]"  # Stands where a picture was, since it may hold a part of the scheme.


@dataclass(frozen=True)
class SchemeQuestion:
    """One question's part of the document."""

    number: str  # Such as "1", "2(b)(ii)" or "01.3". Empty if it has none.
    question: str  # Empty unless the document repeats the question's wording.
    scheme: str  # A marking point or a piece of guidance to a line.
    marks: Decimal | None  # The question's total, where the document states it.


@dataclass(frozen=True)
class TextLine:
    text: str  # Empty for a gap between paragraphs.
    indent: float = 0  # In points.
    top: float = 0  # Tells which lines stand side by side in a table's row.
    is_bold: bool = False  # Or a heading.
    # What a table's columns tell about it:
    in_table: bool = False
    is_number: bool = False
    is_question: bool = False
    total: Decimal | None = None


TableCell = list[TextLine]
TableRow = list[TableCell | None]  # None where a cell above or to the left covers the place.


@dataclass(frozen=True)
class DocumentTable:
    rows: list[TableRow]


Block = TextLine | DocumentTable


def text_of(cell: TableCell | None) -> str:
    return " ".join(line.text for line in cell or [] if line.text)

"""A table before its columns have roles, and what their cells look like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.formats.columns import Heading
from grader.formats.table import Row

_ROWS_LOOKED_AT = 200
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,4}|[^\s\u3040-\u9fff\u0e00-\u0e7f]+")

ADDRESS = r"[^\s@]+@[^\s@.]+\.[^\s@]+"
WHOLE_NUMBER = r"\d+"
NUMBER = r"-?\d+([.,]\d+)?"
SCORE_OUT_OF = rf"(--|{NUMBER}) ?/ ?{NUMBER}"
# A year or a date in figures, and a time of day, with the month and the rest in any language.
TIME = r"(?=.{8,50}$)(?=.*(20\d\d|\d[-/.]\d\d?[-/.]\d))(?=.*(\d:\d\d|\s\d\d?[.h]\d\d)).*"


@dataclass(frozen=True)
class Grid:
    headings: Sequence[Heading]
    rows: Sequence[Row]

    @property
    def width(self) -> int:
        return len(self.headings)

    def heading(self, column: int) -> str:
        return self.headings[column].text if 0 <= column < self.width else ""

    def filled(self, column: int) -> list[str]:
        """The column's first cells, without the empty ones and Moodle's dashes."""
        cells = [row.at(column) for row in self.rows[:_ROWS_LOOKED_AT]]
        return [cell for cell in cells if cell not in ("", "-")]

    def holds(self, column: int, pattern: str) -> bool:
        """Most cells are enough, since a teacher may have added a row or typed over one."""
        cells = self.filled(column)
        return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > len(cells)

    def is_sparse(self, column: int) -> bool:
        return 2 * len(self.filled(column)) <= min(len(self.rows), _ROWS_LOOKED_AT)

    def usual_words(self, column: int) -> int:
        """The median length of the column's cells."""
        lengths = sorted(word_count(cell) for cell in self.filled(column))
        return lengths[len(lengths) // 2] if lengths else 0


def word_count(text: str) -> int:
    """Chinese, Japanese and Thai leave no spaces, so there a few characters count as a word."""
    return len(_WORD.findall(text))

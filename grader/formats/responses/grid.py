"""A table before its columns have roles, and what their cells look like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from grader.formats.columns import Heading
from grader.formats.most_cells import most
from grader.formats.table import SheetRow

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
    rows: Sequence[SheetRow]

    @property
    def width(self) -> int:
        return len(self.headings)

    def heading(self, column: int) -> str:
        return self.headings[column].text if 0 <= column < self.width else ""

    def filled(self, column: int) -> list[str]:
        """The column's first cells, without the empty ones and Moodle's dashes."""
        cells = [row.at(column) for row in self.rows[:_ROWS_LOOKED_AT]]
        return [cell for cell in cells if cell not in ("", "-")]

    def mostly_matches(self, column: int, pattern: str) -> bool:
        return most(re.fullmatch(pattern, cell) for cell in self.filled(column))

    def is_sparse(self, column: int) -> bool:
        return len(self.filled(column)) <= min(len(self.rows), _ROWS_LOOKED_AT) / 2

    def median_words(self, column: int) -> int:
        lengths = [word_count(cell) for cell in self.filled(column)]
        return median_high(lengths) if lengths else 0


def word_count(text: str) -> int:
    """Chinese, Japanese and Thai leave no spaces, so there a few characters count as a word."""
    return len(_WORD.findall(text))

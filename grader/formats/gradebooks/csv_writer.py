"""A file for an LMS's importer. No formula guard is added, since the LMS would store the apostrophe."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from grader.formats.gradebooks.systems import Lms


@dataclass(frozen=True)
class GradeRow:
    """A student's row. A student who gets no grade has none, since an empty cell erases a grade."""

    cells: list[str]
    comment_cells: list[str]  # Empty where there is nothing to write, and the LMS's feedback is unknown.


@dataclass(frozen=True)
class LmsCsvWriter:
    lms: Lms
    delimiter: str = ","
    encoding: str = "utf-8"

    def files(
        self, top_rows: list[list[str]], comment_headings: list[str], rows: Sequence[GradeRow]
    ) -> tuple[bytes, bytes]:
        """The grades, and a second file of comments if they cannot go with the grades.

        An empty comment erases the feedback that the LMS has. So unless every student has one,
        the comments go in a file that lists only the students who do.
        """
        grades = top_rows + [row.cells for row in rows]
        commented = [row.cells + row.comment_cells for row in rows if row.comment_cells]
        if not commented:
            return self._write(grades), b""
        with_comments = self._write([top_rows[0] + comment_headings, *commented])
        if len(commented) == len(rows):
            return with_comments, b""
        return self._write(grades), with_comments

    def _write(self, rows: list[list[str]]) -> bytes:
        output = io.StringIO()
        quoting: Final = csv.QUOTE_ALL if self.lms is Lms.BLACKBOARD else csv.QUOTE_MINIMAL
        writer = csv.writer(output, delimiter=self.delimiter, quoting=quoting)
        for row in rows:
            writer.writerow(map(_escape_for_moodle, row) if self.lms is Lms.MOODLE else row)
        return output.getvalue().encode(self.encoding)


def _escape_for_moodle(cell: str) -> str:
    """Moodle takes a backslash before a quotation mark as an escape, and then runs rows together.

    A space keeps the two apart. At the end of a cell, Moodle trims it off again.
    """
    return re.sub(r'\\(?="|\Z)', r"\\ ", cell)

"""A whole test's mark scheme in one file: a Word document, a text PDF, or plain text.

`word`, `pdf` and `plain` each turn a file into lines and tables. `tables` turns the tables into lines
too, `outline` finds where each question starts, and `sections` tells its wording, scheme and total apart.
`matching` then pairs the sections with an assignment's questions.
"""

from grader.formats.scheme_files.matching import match_sections
from grader.formats.scheme_files.reading import is_document, read_scheme_file
from grader.formats.scheme_files.values import PICTURE, Section

__all__ = ["PICTURE", "Section", "is_document", "match_sections", "read_scheme_file"]

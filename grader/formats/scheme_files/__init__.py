"""A whole test's mark scheme in one file: a Word document, a text PDF, or plain text.

`word`, `pdf` and `plain_text` each turn a file into lines and tables. `tables` turns the tables into lines
too, `outline` cuts the lines into questions, and `sections` tells each one's wording, scheme and total apart.
`matching` then pairs the sections with an assignment's questions.
"""

from grader.formats.scheme_files.matching import match_sections
from grader.formats.scheme_files.reading import is_document, read_scheme_file
from grader.formats.scheme_files.values import SchemeQuestion

__all__ = ["SchemeQuestion", "is_document", "match_sections", "read_scheme_file"]

"""A draft transcript of an answer's picture. The model knows English only, and mends and invents words.

`ink` finds the writing, `cutting` cuts it into lines, `network` runs the model, `decoding` turns its tokens
into text, and `reader` ties them together. `HANDWRITING_MODEL` must be installed first.
"""

from grader.paper.handwriting.cutting import WrittenLine, lines
from grader.paper.handwriting.reader import join_lines, read_line, release, transcribe

__all__ = ["WrittenLine", "join_lines", "lines", "read_line", "release", "transcribe"]

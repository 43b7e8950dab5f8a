"""A draft transcript of an answer's picture. The model knows English only, and mends and invents words.

`writing` finds the ink, `strokes` groups it and `cutting` makes lines of it. `network` runs the model,
`decoding` turns its tokens into text, and `reader` ties them together.
"""

from grader.paper.handwriting.cutting import WrittenLine, lines
from grader.paper.handwriting.reader import join_lines, read_line, release, transcribe

__all__ = ["WrittenLine", "join_lines", "lines", "read_line", "release", "transcribe"]

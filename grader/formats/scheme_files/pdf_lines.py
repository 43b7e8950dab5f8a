"""From a PDF's characters, each with its place on the page, to lines and paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.characters import (
    at_height,
    clean,
    in_font,
    is_private,
)
from grader.formats.scheme_files.marks import named_total, stated_marks
from grader.formats.scheme_files.number_labels import read_label
from grader.formats.scheme_files.values import TextLine

Character = dict[str, Any]  # As pdfplumber gives it.

# As shares of the size of the font:
_SPACE = 0.15
_TAB = 0.8
_RIGHT_INDENT = 3
_SCRIPT_SIZE = 0.88
_RAISED = 0.18
_LOWERED = 0.02
_SINGLE_LINE_SPACING = 1.15
_WIDEST_LINE_SPACING = 2.1

_PARAGRAPH_SPACING = 1.15  # Times the closest spacing of lines.
_OPEN_ENDED = re.compile(r"(?:[,/=+×]|\b(?:a|an|and|by|do|for|in|is|not|of|or|the|to|with))$")


@dataclass(frozen=True)
class PrintedLine:
    """A line as it stands on the page."""

    text: str
    left: float
    right: float
    top: float
    size: float
    first_word_width: float
    is_bold: bool


def printed_lines(characters: Sequence[Character]) -> list[PrintedLine]:
    lines = [_printed(line) for line in group_by_line(characters)]
    return [line for line in lines if line.text]


def group_by_line(characters: Sequence[Character]) -> list[list[Character]]:
    """From the top down, each from left to right."""
    lines: list[list[Character]] = []
    line_at_height: dict[int, list[Character]] = {}
    # The largest first, so that an exponent joins its line and does not start one.
    for character in sorted(characters, key=lambda character: -character["size"]):
        middle = round((character["top"] + character["bottom"]) / 2)
        if middle not in line_at_height:
            if character["text"].isspace():
                continue
            lines.append([])
            reach = min(round(character["size"] * 0.55), 40)
            for height in range(middle - reach, middle + reach + 1):
                line_at_height.setdefault(height, lines[-1])
        line_at_height[middle].append(character)
    lines.sort(key=lambda line: line[0]["top"])
    return [sorted(line, key=lambda character: character["x0"]) for line in lines]


def paragraphs(lines: Sequence[PrintedLine], right_edge: float) -> list[TextLine]:
    """Joins the lines that were only wrapped, and puts an empty one in each wide gap."""
    spacings = [below.top - above.top for above, below in pairwise(lines) if below.top > above.top]
    closest = min(spacings, default=0)
    joined: list[TextLine] = []
    for index, line in enumerate(lines):
        if index > 0:
            above = lines[index - 1]
            spacing = line.top - above.top  # Negative at the top of a new page.
            usual_spacing = max(closest, line.size * _SINGLE_LINE_SPACING)
            if spacing > line.size * _WIDEST_LINE_SPACING:
                joined.append(TextLine("", top=line.top))
            elif spacing <= usual_spacing * _PARAGRAPH_SPACING and _was_wrapped(above, line, right_edge):
                joined[-1] = replace(joined[-1], text=_rejoined(joined[-1].text, line.text))
                continue
        joined.append(TextLine(line.text, line.left, line.top, line.is_bold))
    return joined


def _was_wrapped(above: PrintedLine, line: PrintedLine, right_edge: float) -> bool:
    room = right_edge - above.right
    if _OPEN_ENDED.search(above.text):  # The paragraph may be narrower than the page or the cell.
        room -= _RIGHT_INDENT * line.size
    would_have_fitted = line.size * _SPACE + line.first_word_width <= room
    if would_have_fitted or abs(above.size - line.size) > 1 or cues.BULLET.match(line.text):
        return False
    label = read_label(line.text)
    if label and (label.is_named or (label.sign and label.rest and label.sign != "(")):
        return False
    if _OPEN_ENDED.search(above.text):
        return True
    if stated_marks(above.text) or above.text.endswith((";", ":", "✓")) or named_total(line.text):
        return False
    if cues.GUIDANCE.match(line.text) or cues.ANSWER_LABEL.match(line.text) or above.is_bold != line.is_bold:
        return False
    is_hanging = line.left > above.left + line.size / 2
    ends_sentence = above.text.endswith((".", "?")) and not line.text.startswith(("(", "["))
    return is_hanging or not ends_sentence


def _rejoined(start: str, end: str) -> str:
    """Word processors break lines after a hyphen that is already there, and seldom add one."""
    return start + end if re.search(r"\w-$", start) else f"{start} {end}"


def _printed(characters: list[Character]) -> PrintedLine:
    visible = [character for character in characters if not character["text"].isspace()]
    letters = [character for character in visible if character["text"].isalnum()] or visible
    largest = max(letters, key=lambda character: round(character["size"]))
    left = visible[0]["x0"]
    right = visible[-1]["x1"]
    characters = _without_overprints(characters)
    first_word_end = _first_word_end(characters, left, largest["size"]) or right
    return PrintedLine(
        text=_text(characters, largest),
        left=left,
        right=right,
        top=largest["top"],
        size=largest["size"],
        first_word_width=first_word_end - left,
        is_bold=all("bold" in str(character["fontname"]).casefold() for character in letters),
    )


def _first_word_end(characters: list[Character], left: float, size: float) -> float | None:
    for previous, character in pairwise(characters):
        is_word_end = character["text"].isspace() or _gap(previous, character, size)
        if is_word_end and previous["x0"] >= left:
            return float(previous["x1"])
    return None


def _gap(previous: Character, character: Character, size: float) -> str:
    """A PDF need not store its spaces and tabs, so they are told by the room between two characters."""
    room = character["x0"] - previous["x1"]
    if room > _TAB * size:
        return "\t"
    return " " if room > _SPACE * size else ""


def _text(characters: list[Character], largest: Character) -> str:
    pieces = []  # Each is a height on the line, and the text there.
    for index, character in enumerate(characters):
        if index > 0 and (gap := _gap(characters[index - 1], character, largest["size"])):
            pieces.append(("", gap))
        pieces.append((_height(character, largest), _shown(character)))

    text = ""
    for height, neighbours in groupby(pieces, key=lambda piece: piece[0]):
        text += at_height("".join(shown for _, shown in neighbours), height)
    # Word's bullets of the second level are the letter o.
    return re.sub("^o ", "• ", clean(text))


def _without_overprints(characters: list[Character]) -> list[Character]:
    """Some programs make text bold by printing it twice. pdfplumber's `dedupe_chars` is quadratic."""
    kept = characters[:1]
    for character in characters[1:]:
        is_repeat = character["text"] == kept[-1]["text"] and abs(character["x0"] - kept[-1]["x0"]) < 0.8
        if not is_repeat:
            kept.append(character)
    return kept


def _height(character: Character, largest: Character) -> str:
    if character["size"] > _SCRIPT_SIZE * largest["size"] or character["text"].isspace():
        return ""
    if character["text"] == "•":
        return ""
    rise = (largest["bottom"] - character["bottom"]) / max(largest["size"], 1)
    if rise > _RAISED:
        return "superscript"
    return "subscript" if rise < -_LOWERED else ""


def _shown(character: Character) -> str:
    """Most PDFs give a symbol's true character. The rest give its place in the font."""
    text: str = character["text"]
    font = str(character["fontname"])
    if text.startswith("(cid:"):
        return "\ufffd"
    if any(map(is_private, text)) or "wingdings" in font.casefold():
        return in_font(text, font)
    return text

"""From a PDF's characters, each with its place on the page, to lines and paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.characters import clean, in_font, is_private, subscript, superscript
from grader.formats.scheme_files.labels import read_label
from grader.formats.scheme_files.totals import named_total, stated_marks
from grader.formats.scheme_files.values import Line

Character = dict[str, Any]  # As pdfplumber gives it.

# As shares of the size of the font:
_SPACE = 0.15
_TAB = 0.8
_RIGHT_INDENT = 3
_SCRIPT_SIZE = 0.88
_RAISED = 0.18
_LOWERED = 0.02
_WIDEST_LINE_SPACING = 2.1

_PARAGRAPH_SPACING = 1.15  # Times the closest spacing of lines.
_OPEN_ENDED = re.compile(r"(?:[,/=+×]|\b(?:a|an|and|by|do|for|in|is|not|of|or|the|to|with))$")


@dataclass(frozen=True)
class Printed:
    """A line as it stands on the page."""

    text: str
    left: float
    right: float
    top: float
    size: float
    first_word_width: float
    is_bold: bool


def printed_lines(characters: Sequence[Character]) -> list[Printed]:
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


def paragraphs(lines: Sequence[Printed], right_edge: float) -> list[Line]:
    """Joins the lines that were only wrapped, and puts an empty one in each wide gap."""
    spacings = [below.top - above.top for above, below in pairwise(lines) if below.top > above.top]
    closest = min(spacings, default=0)
    joined: list[Line] = []
    for place, line in enumerate(lines):
        above = lines[place - 1] if place else None
        if above:
            spacing = line.top - above.top  # Negative at the top of a new page.
            widest = min(
                max(closest, line.size * 1.15) * _PARAGRAPH_SPACING, line.size * _WIDEST_LINE_SPACING
            )
            if spacing <= widest and _was_wrapped(above, line, right_edge):
                joined[-1] = replace(joined[-1], text=_rejoined(joined[-1].text, line.text))
                continue
            if spacing > line.size * _WIDEST_LINE_SPACING:
                joined.append(Line("", top=line.top))
        joined.append(Line(line.text, line.left, line.top, line.is_bold))
    return joined


def _was_wrapped(above: Printed, line: Printed, right_edge: float) -> bool:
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


def _printed(characters: list[Character]) -> Printed:
    visible = [character for character in characters if not character["text"].isspace()]
    written = [character for character in visible if character["text"].isalnum()] or visible
    largest = max(written, key=lambda character: round(character["size"]))

    pieces = []
    first_word_ends = None
    previous = None
    for character in characters:
        if previous and _is_overprinted(previous, character):
            continue
        has_gap = previous and character["x0"] - previous["x1"] > _SPACE * largest["size"]
        if previous and has_gap:
            is_wide = character["x0"] - previous["x1"] > _TAB * largest["size"]
            pieces.append(("", "\t" if is_wide else " "))
        is_past_first = previous and previous["x0"] >= visible[0]["x0"]
        if (
            previous
            and is_past_first
            and first_word_ends is None
            and (has_gap or character["text"].isspace())
        ):
            first_word_ends = previous["x1"]
        pieces.append((_height(character, largest), _shown(character)))
        previous = character

    left = visible[0]["x0"]
    right = visible[-1]["x1"]
    is_bold = all("bold" in str(character["fontname"]).casefold() for character in written)
    first_word_width = (first_word_ends or right) - left
    return Printed(_text(pieces), left, right, largest["top"], largest["size"], first_word_width, is_bold)


def _text(pieces: list[tuple[str, str]]) -> str:
    text = ""
    for height, neighbours in groupby(pieces, key=lambda piece: piece[0]):
        run = "".join(shown for _, shown in neighbours)
        if height == "raised":
            run = superscript(run)
        elif height == "lowered":
            run = subscript(run)
        text += run
    # Word's bullets of the second level are the letter o.
    return re.sub("^o ", "• ", clean(text))


def _is_overprinted(previous: Character, character: Character) -> bool:
    """Some programs make text bold by printing it twice."""
    return bool(previous["text"] == character["text"] and abs(previous["x0"] - character["x0"]) < 0.8)


def _height(character: Character, largest: Character) -> str:
    if character["size"] > _SCRIPT_SIZE * largest["size"] or character["text"].isspace():
        return ""
    if character["text"] == "•":
        return ""
    rise = (largest["bottom"] - character["bottom"]) / max(largest["size"], 1)
    if rise > _RAISED:
        return "raised"
    return "lowered" if rise < -_LOWERED else ""


def _shown(character: Character) -> str:
    """Most PDFs give a symbol's true character. The rest give its place in the font."""
    text: str = character["text"]
    font = str(character["fontname"])
    if text.startswith("(cid:"):
        return "\ufffd"
    if any(map(is_private, text)) or "wingdings" in font.casefold():
        return in_font(text, font)
    return text

"""Word's automatic numbers and bullets, which are not in a paragraph's text."""

import re
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from grader.formats.scheme_files.characters import in_font
from grader.formats.scheme_files.number_labels import ROMAN_NUMERALS
from grader.formats.scheme_files.word_xml import W, find, value, whole_number


class ListMarker(NamedTuple):
    text: str = ""
    indent: str | None = None


class ListNumbering:
    """Counts the items of every list, so it must be shown each paragraph once, in order."""

    def __init__(self, root: Element | None) -> None:
        self._definition_ids: dict[str, str] = {}
        self._levels: dict[tuple[str, int], Element] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        # Lists that share a definition go on counting from each other, unless they restart.
        self._counts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        definitions = {
            definition.get(f"{W}abstractNumId"): definition for definition in root.iter(f"{W}abstractNum")
        }
        for word_list in root.iter(f"{W}num"):
            self._add(word_list, definitions.get(value(word_list, "abstractNumId")))

    def next_marker(self, list_id: str, depth: int) -> ListMarker:
        level = self._levels.get((list_id, depth))
        if level is None:
            return ListMarker()
        counts = self._counts.setdefault(self._definition_ids[list_id], {})
        if (list_id, depth) in self._restarts:
            counts[depth] = self._restarts.pop((list_id, depth))
        elif depth in counts:
            counts[depth] += 1
        else:
            counts[depth] = whole_number(value(level, "start"), 1)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        pattern = (value(level, "lvlText") or "")[:100]
        if value(level, "numFmt") == "bullet":
            is_tick = in_font(pattern, value(level, "rPr/rFonts", "ascii") or "") in ("✓", "✔")
            text = "✓" if is_tick else "•"
        else:
            text = re.sub(r"%([1-9])", lambda match: self._number(list_id, int(match[1]) - 1), pattern)
        return ListMarker(text, value(level, "pPr/ind", "left"))

    def _add(self, word_list: Element, definition: Element | None) -> None:
        if definition is None:
            return
        list_id = word_list.get(f"{W}numId", "")
        self._definition_ids[list_id] = definition.get(f"{W}abstractNumId", "")
        for level in [*definition.findall(f"{W}lvl")[:9], *word_list.iter(f"{W}lvl")]:
            self._levels[list_id, whole_number(level.get(f"{W}ilvl"))] = level
        for override in word_list.iter(f"{W}lvlOverride"):
            if find(override, "startOverride") is not None:
                depth = whole_number(override.get(f"{W}ilvl"))
                self._restarts[list_id, depth] = whole_number(value(override, "startOverride"), 1)

    def _number(self, list_id: str, depth: int) -> str:
        count = self._counts[self._definition_ids[list_id]].get(depth, 1)
        style = value(self._levels.get((list_id, depth)), "numFmt") or ""
        if style == "none":
            return ""
        if style == "decimalZero":
            return f"{count:02}"
        text = str(count)
        if style.endswith("Letter") and 0 < count <= len(ascii_lowercase):
            text = ascii_lowercase[count - 1]
        if style.endswith("Roman") and 0 < count <= len(ROMAN_NUMERALS):
            text = ROMAN_NUMERALS[count - 1]
        return text.upper() if style.startswith("upper") else text

"""Looking things up in Word's XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# Tracked deletions, and the second copy of a text box that is kept for older versions of Word.
NOT_SHOWN = ("del", "moveFrom", "Fallback")
_MOST_STYLE_ANCESTORS = 10


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def find(element: Element | None, path: str) -> Element | None:
    if element is None:
        return None
    return element.find("/".join(W + step for step in path.split("/")))


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """None where there is no such element, and empty where it lacks the attribute."""
    found = find(element, path)
    return None if found is None else found.get(W + attribute, "")


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 7 else default


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def visible_elements(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants of these names, through wrappers such as links and tracked insertions."""
    for child in parent:
        if name_of(child) in names:
            yield child
        elif name_of(child) not in NOT_SHOWN:
            yield from visible_elements(child, *names)


class WordStyles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}

    def setting(self, element: Element, path: str, attribute: str = "val") -> str | None:
        """A paragraph's or a run's own setting, or else that of its style."""
        found = value(element, path, attribute)
        style_id = value(element, "pPr/pStyle") or value(element, "rPr/rStyle")
        for _ in range(_MOST_STYLE_ANCESTORS):
            if found is not None or style_id not in self._by_id:
                break
            found = value(self._by_id[style_id], path, attribute)
            style_id = value(self._by_id[style_id], "basedOn")
        return found

"""The HTML of an LMS's text editor as plain text, and back."""

import html
import re
from html.parser import HTMLParser

UNNAMED_PICTURE = "[image]"

_PARAGRAPHS = {"p", "ul", "ol", "table", "blockquote", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"div", "li", "tr", "dt", "dd"}
_UNSEEN = {"script", "style", "annotation"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "code", "sub", "sup", "br", "img", "math"}
_TAG = re.compile(
    rf"</?(?:{'|'.join(sorted(_PARAGRAPHS | _LINES | _UNSEEN | _INLINE))})(?:\s*/?>|\s+[\w:-]+=[\"'\w])", re.I
)
_WORD_CONDITION = re.compile(r"<!\[[^<>]*>?")
_KEEPS_SPACES = re.compile(r"white-space:\s*pre(?!-line)", re.I)
# A power that reads the same without brackets: 2, -1, 2+, n, th.
_SIMPLE_POWER = re.compile(r"[-+−–]?(\d+(\.\d+)?[-+−–]?|[^\W\d]+)|.|\([^()]*\)")


def html_to_text(markup: str) -> str:
    if not _TAG.search(markup):  # A one-line box has no editor, so "a<b" is what the student typed.
        return html.unescape(markup).replace("\xa0", " ").strip()
    parser = _HtmlTextParser()
    parser.feed(_WORD_CONDITION.sub("", markup))
    parser.close()
    return "".join(parser.parts).strip()


def text_to_html(text: str) -> str:
    """Paragraphs, unless a browser would close up their spacing, as it would the indents of code."""
    lines = html.escape(text, quote=False).replace("\n", "<br>")
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in lines.split("<br><br>") if paragraph)
    if "  " in text or "\t" in text or html_to_text(paragraphs) != text:
        return f'<p style="white-space: pre-wrap">{lines}</p>'
    return paragraphs


class _HtmlTextParser(HTMLParser):
    """Goes tag by tag and builds no tree, because Blackboard's tags are often unbalanced."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: set[str] = set()
        self._keeps_spaces = ""  # The open tag within which spaces and line ends count.
        self._power_start: int | None = None  # In `parts`.
        # What goes before the next word, if one comes.
        self._line_ends = 0
        self._spaces = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self._open.add(tag)
        self._separate(tag)
        if tag == "pre" or (tag in ("p", "div") and _KEEPS_SPACES.search(attributes.get("style") or "")):
            self._keeps_spaces = self._keeps_spaces or tag
        elif tag == "br" and self._keeps_spaces:
            self._add("\n")
        elif tag == "br":
            self._end_line(min(self._line_ends + 1, 2))
        elif tag == "sup":
            self._add("^")  # Or 10³ would read as 103.
            self._power_start = len(self.parts)
        elif tag == "img":  # A picture is not a blank answer.
            description = " ".join((attributes.get("alt") or "").split())
            self._add(f"[{description}]" if description else UNNAMED_PICTURE)

    def handle_endtag(self, tag: str) -> None:
        self._open.discard(tag)
        if tag == self._keeps_spaces:
            self._keeps_spaces = ""
        if tag == "sup":
            self._end_power()
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self._open & _UNSEEN:
            return
        if self._keeps_spaces:
            self._add(data)
            return
        for piece in re.findall(r"\s+|\S+", data):
            if not piece.isspace():
                self._add(piece)
            elif not self._line_ends:
                self._spaces = " "
            elif len(piece.expandtabs()) > 1 and "\n" not in piece:  # An indent, and not the HTML's layout.
                self._spaces += piece.replace("\xa0", " ")

    def _end_power(self) -> None:
        start = self._power_start
        if start is None:
            return
        self._power_start = None
        power = "".join(self.parts[start:]).strip()
        if not power:
            del self.parts[start - 1 :]
        elif _SIMPLE_POWER.fullmatch(power):
            self.parts[start:] = [power]
        else:
            self.parts[start:] = [f"({power})"]

    def _separate(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self._end_line(2)
        elif tag in _LINES:
            self._end_line(max(self._line_ends, 1))
        elif tag in ("td", "th") and not self._line_ends:
            self._spaces = " "

    def _end_line(self, line_ends: int) -> None:
        self._line_ends = line_ends
        self._spaces = ""

    def _add(self, text: str) -> None:
        self.parts.append("\n" * self._line_ends + self._spaces)
        self.parts.append(text)
        self._end_line(0)

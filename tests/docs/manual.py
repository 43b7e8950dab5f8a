"""Reading the parts of the manual's Markdown that can be checked."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PAGES = ["README.md", "CHANGELOG.md", *sorted(f"docs/{path.name}" for path in CHECKOUT.glob("docs/*.md"))]

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text(page):
    return (CHECKOUT / page).read_text(encoding="utf-8")


def section(page, heading):
    """Up to the next heading of any level."""
    _, rest = text(page).split(f"# {heading}\n")
    return re.split(r"^#+ ", rest, flags=re.MULTILINE)[0]


def blocks(markdown, language):
    return [code for written_in, code in _BLOCK.findall(markdown) if written_in == language]


def prose(markdown):
    return _BLOCK.sub("", markdown)


def code_spans(markdown):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(markdown))]


def tables(markdown):
    """Each is a list of rows of cells, with its headings first."""
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", prose(markdown), re.MULTILINE):
        headings, _rule, *rows = table.splitlines()
        found.append([_cells(line) for line in (headings, *rows)])
    return found


def _cells(line):
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]

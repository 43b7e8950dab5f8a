"""A layout and its copies as a PDF.

Typst sets the text. It shapes every script, in its own fonts or else in those of this computer.
"""

import io
import json
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from grader.engine.fields import local_number
from grader.errors import InputError
from grader.paper import layout as measures
from grader.paper.codes import draw_code
from grader.paper.layout import Layout, PrintedText
from grader.paper.limits import MOST_PRINTED_PAGES
from grader.translation import gettext, with_thousands

TEMPLATE = Path(__file__).with_name("pages.typ")
LETTER_PROOF = b"#for letter in json(bytes(sys.inputs.letters)) { par(letter) }"


@dataclass(frozen=True)
class Copy:
    token: str
    """Up to 20 capitals and digits make the coarsest code, which survives the worst scans."""
    name: str
    """Empty for a spare."""


def write_pdf(layout: Layout, title: str, copies: Sequence[Copy], *, double_sided: bool = False) -> bytes:
    """With `double_sided`, each copy starts on a sheet of its own. Letters that no font has print as “?”."""
    if len(copies) * len(layout.pages) > MOST_PRINTED_PAGES:
        message = gettext("That is more than {limit} pages. Print fewer copies at a time.")
        raise InputError(message.format(limit=with_thousands(MOST_PRINTED_PAGES)))
    job = _job(layout, title, copies)
    job["has_blank_back"] = double_sided and len(layout.pages) % 2 == 1
    inputs = {"job": json.dumps(job)}
    return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs=inputs, pdf_tags=False)


def picture_of_page(layout: Layout, number: int, pixels_per_point: float) -> Image.Image:
    """A spare's page before anyone has written on it."""
    alone = layout.model_copy(update={"pages": [layout.page(number)]})
    return Image.open(io.BytesIO(_png_of_page(alone.model_dump_json(), pixels_per_point)))


@lru_cache(maxsize=32)
def _png_of_page(layout_json: str, pixels_per_point: float) -> bytes:
    job = _job(Layout.model_validate_json(layout_json), "", [Copy("", "")])
    png = typst.compile(
        TEMPLATE.read_bytes(),
        font_paths=_fonts(),
        sys_inputs={"job": json.dumps(job)},
        format="png",
        ppi=72 * pixels_per_point,
    )
    grey = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("L").save(grey, "PNG", compress_level=1)
    return grey.getvalue()


def _job(layout: Layout, title: str, copies: Sequence[Copy]) -> dict[str, Any]:
    texts = [title, *(copy.name for copy in copies)]
    for page in layout.pages:
        texts.extend(question.label + question.text for question in page.texts)
    missing = unprintable_letters(texts)
    return {
        "layout": layout.model_dump(mode="json"),
        "width": layout.sheet.right,
        "height": layout.sheet.bottom,
        "corner_radius": measures.CORNER_RADIUS,
        "font_size": measures.FONT_SIZE,
        "text_line": measures.TEXT_LINE,
        "label_column": measures.LABEL_COLUMN,
        "marks_column": measures.MARKS_COLUMN,
        "title": _without_controls(title),
        "heading": _words(title, missing),
        "name_label": gettext("Name"),
        "texts": [[_question(text, missing) for text in page.texts] for page in layout.pages],
        "copies": [_copy(copy, len(layout.pages), missing) for copy in copies],
        "has_blank_back": False,
    }


def unprintable_letters(texts: Iterable[str]) -> set[str]:
    """Those that no font on this computer has."""
    letters = {letter for letter in _without_controls("".join(texts)) if not letter.isascii()}
    if not letters:
        return set()
    inputs = {"letters": json.dumps(sorted(letters))}
    try:
        # An archival PDF may have no missing glyph, and the refusal quotes each one.
        typst.compile(
            LETTER_PROOF, font_paths=_fonts(), sys_inputs=inputs, pdf_standards=["a-2b"], timestamp=0
        )
    except typst.TypstError as error:
        refusals = "".join(line for line in error.diagnostic.splitlines() if line.startswith("error"))
        return {letter for letter in letters if letter in refusals or f"\\u{{{ord(letter):x}}}" in refusals}
    return set()


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _copy(copy: Copy, page_count: int, missing: set[str]) -> dict[str, Any]:
    codes = [draw_code(copy.token, number) for number in range(1, page_count + 1)]
    return {"name": _words(copy.name, missing), "codes": codes}


def _question(question: PrintedText, missing: set[str]) -> dict[str, Any]:
    marks = "" if question.marks is None else f"[{local_number(question.marks)}]"
    return {
        "rectangle": question.rectangle,
        "label": _words(question.label, missing),
        "text": _words(question.text, missing),
        "marks": _words(marks, missing),
    }


def _words(text: str, missing: set[str]) -> dict[str, Any]:
    printable = "".join("?" if letter in missing else letter for letter in _without_controls(text))
    return {"text": printable, "right_to_left": _is_right_to_left(printable)}


def _without_controls(text: str) -> str:
    spaced = text.replace("\t", "    ")
    return "".join(
        letter for letter in spaced if letter == "\n" or unicodedata.category(letter) not in ("Cc", "Cs")
    )


def _is_right_to_left(text: str) -> bool:
    for letter in text:
        direction = unicodedata.bidirectional(letter)
        if direction in ("L", "R", "AL"):
            return direction != "L"
    return False

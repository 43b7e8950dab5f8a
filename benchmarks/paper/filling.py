"""Writes on printed pages, as a student would. For the benchmark and the tests."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFont

from grader.paper.layout import WRITING_LINE, PageLayout, Rectangle

SCALE = 200 / 72  # Pixels to a point.
PEN = 40
FAINT_PENCIL = 185


@dataclass(frozen=True)
class Hand:
    font: Path | None = None
    """Without one, it is Pillow's own, which needs no download."""
    size: float = 15
    shade: int = PEN


def printed_page(pdf: bytes, number: int) -> Image.Image:
    """Pages are numbered from 1, through all the copies."""
    with pypdfium2.PdfDocument(pdf) as document:
        page: Image.Image = document[number - 1].render(scale=SCALE, grayscale=True).to_pil().convert("L")
    return page


def fill_in(page: Image.Image, layout: PageLayout, answers: Mapping[str, str], hand: Hand = Hand()) -> None:
    """`answers` go by their questions' keys. One with more lines than its box runs out at the bottom."""
    for box in layout.boxes:
        write(page, box.rectangle, answers.get(box.key, ""), hand)


def write(page: Image.Image, area: Rectangle, text: str, hand: Hand) -> None:
    size = hand.size * SCALE
    font = ImageFont.truetype(hand.font, size) if hand.font else ImageFont.load_default(size)
    wobble = random.Random(text)
    strokes = Image.new("L", page.size, 255)
    pen = ImageDraw.Draw(strokes)
    baseline = area.top - 4
    for line in text.splitlines():
        x, baseline = area.left + 10, baseline + WRITING_LINE
        for word in line.split():
            width = font.getlength(word) / SCALE
            if x + width > area.right - 6:
                x, baseline = area.left + 10, baseline + WRITING_LINE
            position = (x * SCALE, (baseline + wobble.uniform(-1, 1)) * SCALE)
            pen.text(position, word, fill=hand.shade, font=font, anchor="ls")
            x += width + hand.size * wobble.uniform(0.3, 0.55)
    page.paste(ImageChops.multiply(page, strokes))


def as_pdf(pages: list[Image.Image], path: Path) -> None:
    """As a copier saves them."""
    pages[0].save(path, "PDF", save_all=True, append_images=pages[1:], resolution=72 * SCALE)

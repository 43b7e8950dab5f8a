"""A pile of sample tests: printed, filled in, shuffled and scanned, with what each page truly holds."""

import csv
import io
import json
import math
import random
import string
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFont

from benchmarks.paper.degrading import DOTS_PER_INCH, copied, photographed
from benchmarks.paper.filling import FAINT_PENCIL, PEN, Hand, printed_page, write
from grader.paper.layout import PAPER_SIZES, AnswerBox, Layout, PrintedQuestion, lay_out
from grader.paper.printing import Copy, write_pdf

SAMPLES = Path(__file__).parents[1] / "samples"
MARKS = [1, 2, 1, 3, 2, 1]  # Two pages, in either size.
SHARE_OF_KIND = {"sentence": 0.65, "blank": 0.15, "digit": 0.1, "overflow": 0.1}
SHARE_IN_PENCIL = 0.3
ASCENDER = 11  # The height of a "d", in points.


@dataclass(frozen=True)
class TrueAnswer:
    kind: str
    text: str


@dataclass(frozen=True)
class SampleScan:
    path: Path
    number_in_file: int
    token: str
    page_number: int
    answers: dict[str, TrueAnswer]


@dataclass(frozen=True)
class ScannedPile:
    layout_of_token: dict[str, Layout]
    pages: list[SampleScan]


def make_pile(folder: Path, page_count: int, fonts: list[Path], seed: int) -> ScannedPile:
    """Half of the pages are in one PDF from a copier, and half are photographs."""
    chance = random.Random(seed)
    layouts = [lay_out(_questions(), size) for size in PAPER_SIZES]
    sentences = _sentences()
    pile = ScannedPile({}, [])
    copier_path = folder / "copier.pdf"
    copier_file = pypdfium2.PdfDocument.new()
    for student in range(math.ceil(page_count / 2)):
        token = "".join(chance.choices(string.ascii_uppercase + string.digits, k=16))
        layout = pile.layout_of_token[token] = chance.choice(layouts)
        pdf = write_pdf(layout, "Sample test", [Copy(token, f"Sample student {student + 1}")])
        shade = FAINT_PENCIL if chance.random() < SHARE_IN_PENCIL else PEN
        font = fonts[student % len(fonts)]
        hand = Hand(font, _size_of(font) * chance.uniform(0.85, 1.1), shade)
        for number in (1, 2)[: page_count - len(pile.pages)]:
            page = printed_page(pdf, number)
            answers = {
                box.key: _answer(page, box, hand, sentences, chance) for box in layout.page(number).boxes
            }
            if chance.random() < 0.5:
                _add_page(copier_file, copied(page, chance))
                pile.pages.append(SampleScan(copier_path, len(copier_file), token, number, answers))
            else:
                path = folder / f"photograph-{len(pile.pages)}.jpg"
                path.write_bytes(photographed(page, chance))
                pile.pages.append(SampleScan(path, 1, token, number, answers))
    copier_file.save(copier_path)
    chance.shuffle(pile.pages)
    return pile


def _questions() -> list[PrintedQuestion]:
    samples = json.loads((SAMPLES / "questions.json").read_bytes())
    return [
        PrintedQuestion(f"q{index}", str(index + 1), samples[index % len(samples)]["text"], Decimal(marks))
        for index, marks in enumerate(MARKS)
    ]


def _sentences() -> list[str]:
    rows = csv.DictReader(io.StringIO((SAMPLES / "answers.csv").read_text(encoding="utf-8")))
    return [row["answer"] for row in rows if row["answer"] and row["answer"].isascii()]


def _size_of(font: Path) -> float:
    """Fonts of one nominal size differ by half in how large they write."""
    _, top, _, _ = ImageFont.truetype(font, 100).getbbox("d", anchor="ls")
    return ASCENDER * 100 / -top


def _answer(
    page: Image.Image, box: AnswerBox, hand: Hand, sentences: list[str], chance: random.Random
) -> TrueAnswer:
    kind = chance.choices(list(SHARE_OF_KIND), list(SHARE_OF_KIND.values()))[0]
    text = ""
    if kind == "sentence":
        text = chance.choice(sentences)
    elif kind == "digit":
        text = chance.choice(string.digits)
    elif kind == "overflow":
        # One line more than the box has.
        text = "\n".join(" ".join(chance.choice(sentences).split()[:6]) for _ in range(len(box.rules) + 2))
    write(page, box.rectangle, text, hand)
    return TrueAnswer(kind, text)


def _add_page(document: pypdfium2.PdfDocument, jpeg: bytes) -> None:
    scan = pypdfium2.PdfImage.new(document)
    scan.load_jpeg(io.BytesIO(jpeg), inline=True)
    width, height = (side * 72 / DOTS_PER_INCH for side in scan.get_px_size())
    scan.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
    page = document.new_page(width, height)
    page.insert_obj(scan)
    page.gen_content()

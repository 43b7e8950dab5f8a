"""A box's picture, as it comes from a page that was printed, written on and placed."""

import io
import random
from decimal import Decimal
from functools import cache

from PIL import Image

from benchmarks.paper.degrading import photographed
from benchmarks.paper.filling import PEN, Hand, fill_in, printed_page
from grader.paper.layout import PrintedQuestion, lay_out
from grader.paper.placing import place
from grader.paper.printing import Copy, write_pdf


@cache
def _printed(count):
    questions = [PrintedQuestion(str(key), "1", "Why does ice float?", Decimal(1)) for key in range(count)]
    layout = lay_out(questions, "a4")
    return layout, printed_page(write_pdf(layout, "Sample test", [Copy("A" * 16, "Sample student")]), 1)


def photographed_boxes(*answers, shade=PEN):
    layout, page = _printed(len(answers))
    page = page.copy()
    fill_in(page, layout.page(1), {str(key): text for key, text in enumerate(answers)}, Hand(shade=shade))
    photograph = Image.open(io.BytesIO(photographed(page, random.Random(1))))
    return [box.picture for box in place(photograph, lambda token: layout).boxes]

"""A small printed test, for the tests to write on."""

import io
from decimal import Decimal
from functools import cache

from PIL import Image, ImageDraw

from benchmarks.paper.filling import SCALE, printed_page
from grader.paper.layout import PrintedQuestion, lay_out
from grader.paper.printing import Copy, write_pdf

MARKS = {"a": 1, "b": 1, "c": 1, "d": 1, "e": 4}
QUESTIONS = [PrintedQuestion(key, key, "Water boils at", Decimal(marks)) for key, marks in MARKS.items()]
LAYOUT = lay_out(QUESTIONS, "a4")
LAYOUTS = {"FIRST": LAYOUT, "SPARE": LAYOUT}


@cache
def _printed(number):
    pdf = write_pdf(LAYOUT, "Sample test", [Copy("FIRST", "Sample student"), Copy("SPARE", "")])
    return printed_page(pdf, number)


def sheet(token="FIRST", number=1):
    return _printed(number + (len(LAYOUT.pages) if token == "SPARE" else 0)).copy()


def covered(page, rectangle, shade=255):
    ImageDraw.Draw(page).rectangle([side * SCALE for side in rectangle], fill=shade)
    return page


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg))

import json
import subprocess
import sys
from decimal import Decimal
from itertools import pairwise

import pypdfium2
import pytest
import zxingcpp

from grader.errors import InputError
from grader.paper.layout import Layout, PrintedQuestion, lay_out
from grader.paper.printing import Copy, unprintable_letters, write_pdf
from tests.paper.sheets import LAYOUT, QUESTIONS, sheet

UNASSIGNED_LETTER = "\u0378"  # No font has it.


def texts_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


def asking(text, size="a4"):
    return lay_out([PrintedQuestion("q", "1", text, Decimal("1.5"))], size)


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_many_questions_each_get_one_box_sized_to_their_marks_and_nothing_overlaps(size):
    questions = [PrintedQuestion(f"q{n}", str(n), "Why so? " * 12 * n, Decimal(n)) for n in range(40)]
    layout = lay_out(questions, size)

    boxes = [box for page in layout.pages for box in page.boxes]
    assert [box.key for box in boxes] == [question.key for question in questions]
    assert len(boxes[1].rules) < len(boxes[2].rules) < len(boxes[6].rules)
    for page in layout.pages:
        areas = sorted((part.rectangle for part in page.texts + page.boxes), key=lambda area: area.top)
        assert all(upper.bottom < lower.top for upper, lower in pairwise(areas))
        assert areas[-1].bottom < layout.corner_marks.bottom
    assert Layout.model_validate(json.loads(json.dumps(layout.model_dump(mode="json")))) == layout


def test_a_question_longer_than_a_page_is_printed_whole():
    words = [f"word{number}" for number in range(1200)]
    pages = texts_of(write_pdf(asking(" ".join(words)), "Sample test", [Copy("FIRST", "")]))
    assert len(pages) > 1
    assert [word for word in " ".join(pages).split() if word.startswith("word")] == words
    assert "[1.5]" in pages[-1]


def test_text_is_never_read_as_markup():
    text = '#panic("x") *bold* $x^2$ // <b> \\ @ref'
    [page] = texts_of(write_pdf(asking(text + "\x00"), text, [Copy("FIRST", text)]))
    assert page.count(text) == 3


def test_other_scripts_print_and_a_letter_that_no_font_has_is_named():
    names = ["Zoë Nguyễn", "Ελένη Иванова", f"A{UNASSIGNED_LETTER}B"]
    pages = texts_of(write_pdf(asking("ما هي؟ שלום"), "Sample test", [Copy("FIRST", name) for name in names]))
    assert names[0] in pages[0]
    assert names[1] in pages[1]
    assert "A?B" in pages[2]
    assert unprintable_letters([*names, "ما هي؟ שלום"]) == {UNASSIGNED_LETTER}


def test_double_sided_copies_never_share_a_sheet():
    copies = [Copy("FIRST", "Sample one"), Copy("SPARE", "")]
    pages = texts_of(write_pdf(asking("Why?"), "Sample test", copies, double_sided=True))
    assert [bool(page) for page in pages] == [True, False, True, False]
    assert "Sample one" in pages[0]
    assert "Name" in pages[2]
    assert len(texts_of(write_pdf(asking("Why?"), "Sample test", copies))) == 2
    assert len(texts_of(write_pdf(lay_out(QUESTIONS, "a4"), "Sample test", copies, double_sided=True))) == 4


def test_the_code_holds_only_the_token_and_the_page():
    assert [code.text for code in zxingcpp.read_barcodes(sheet(number=2))] == ["FG:FIRST:2"]


def test_too_many_copies_are_refused():
    with pytest.raises(InputError, match="more than 3,000 pages"):
        write_pdf(LAYOUT, "Sample test", [Copy("FIRST", "")] * 1501)


def test_the_plain_values_load_no_imaging_library():
    program = (
        "import sys, grader.paper.layout, grader.paper.limits, grader.paper.results; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"PIL", "numpy", "pi_heif", "pypdfium2", "typst", "zxingcpp"} & set(loaded)

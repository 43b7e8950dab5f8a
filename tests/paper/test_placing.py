from random import Random

import numpy as np
import pytest
from PIL import Image

from benchmarks.paper.degrading import copied, photographed
from benchmarks.paper.filling import FAINT_PENCIL, Hand, fill_in, printed_page, write
from grader.paper.layout import Rectangle, lay_out
from grader.paper.placing import place, place_as
from grader.paper.printing import Copy, write_pdf
from grader.paper.results import UnplacedCause
from tests.paper.sheets import LAYOUT, LAYOUTS, QUESTIONS, covered, opened, sheet

PAGE = LAYOUT.page(1)


def states(placed):
    return {box.key: (box.is_blank, box.runs_outside) for box in placed.boxes}


def without_code(page):
    return covered(page, LAYOUT.code.grown(2))


def side_by_side(left, right):
    desk = Image.new("L", (3500, 2400), 90)
    desk.paste(left, (30, 30))
    desk.paste(right, (1750, 30))
    return desk.reduce(2)


@pytest.mark.parametrize("degrade", [copied, photographed])
def test_a_degraded_page_is_placed_and_its_boxes_are_told_apart(degrade):
    page = sheet("SPARE")
    fill_in(page, PAGE, {"a": "first\nsecond\ngypsy jig", "d": "one\ntwo\nthree\nand one more"})
    fill_in(page, PAGE, {"b": "1"}, Hand(size=11, shade=FAINT_PENCIL))

    placed = place(opened(degrade(page, Random(1))), LAYOUTS.get)

    assert (placed.token, placed.page_number) == ("SPARE", 1)
    assert states(placed) == {
        "a": (False, False),
        "b": (False, False),
        "c": (True, False),
        "d": (False, True),
    }
    assert opened(placed.boxes[3].picture).height > 1.5 * opened(placed.boxes[0].picture).height


def test_an_upside_down_letter_page_gives_an_upright_picture_of_its_box():
    layout = lay_out(QUESTIONS, "letter")
    page = printed_page(write_pdf(layout, "Sample test", [Copy("FIRST", "")]), 2)
    left, top, _, _ = layout.page(2).boxes[0].rectangle
    covered(page, (left + 5, top + 5, left + 60, top + 22), shade=0)

    placed = place(page.rotate(180), {"FIRST": layout}.get)

    assert placed.page_number == 2
    assert opened(placed.boxes[0].picture).getpixel((80, 50)) < 30
    assert not placed.boxes[0].is_blank


def test_an_answer_beside_the_question_is_noticed_and_lost_rules_are_no_proof_of_a_blank():
    page = sheet()
    write(page, Rectangle(170, PAGE.texts[0].rectangle.top - 9, 400, 0), "100", Hand(size=12))
    covered(page, PAGE.boxes[1].rectangle.grown(-3))

    found = states(place(page, LAYOUTS.get))

    assert found == {"a": (False, True), "b": (False, False), "c": (True, False), "d": (True, False)}


def test_a_staple_may_hide_one_corner_mark():
    page = covered(sheet(), (0, 0, 50, 50), shade=60)
    assert place(page.rotate(4, Image.Resampling.BILINEAR, expand=True), LAYOUTS.get).token == "FIRST"


@pytest.mark.parametrize("lost", [(470, 520, 600, 842), (0, 540, 600, 842)])
def test_a_page_that_has_lost_part_of_a_box_is_put_to_the_teacher_with_its_code(lost):
    outcome = place(covered(sheet(), lost).reduce(2), LAYOUTS.get)
    assert (outcome.cause, outcome.token, outcome.page_number) == (UnplacedCause.BOXES_NOT_FOUND, "FIRST", 1)


def test_two_sheets_in_one_photograph_are_never_placed():
    one_code = side_by_side(sheet(), without_code(sheet("SPARE")))
    assert place(side_by_side(sheet(), sheet("SPARE")), LAYOUTS.get).cause is UnplacedCause.SEVERAL_SHEETS
    assert place(one_code, LAYOUTS.get).cause is UnplacedCause.SEVERAL_SHEETS
    assert place_as(one_code, LAYOUT, 1).cause is UnplacedCause.SEVERAL_SHEETS


def test_a_code_that_shows_from_the_sheet_below_does_not_claim_the_top_sheet():
    desk = Image.new("L", (1700, 2700), 90)
    desk.paste(sheet("SPARE"), (0, 0))
    desk.paste(without_code(sheet()), (0, 320))
    assert place(desk.reduce(2), LAYOUTS.get).cause is UnplacedCause.SEVERAL_SHEETS


def test_a_code_of_another_test_is_unknown():
    assert place(sheet(), {}.get).cause is UnplacedCause.UNKNOWN_CODE
    shorter = lay_out(QUESTIONS[:1], "a4")
    assert place(sheet(number=2), {"FIRST": shorter}.get).cause is UnplacedCause.UNKNOWN_CODE


def test_a_back_is_passed_over_only_if_nothing_is_written_on_it():
    back = Image.new("L", (1240, 1754), 240)
    assert place(back, LAYOUTS.get).cause is UnplacedCause.BLANK
    write(back, Rectangle(100, 10, 300, 0), "7", Hand(shade=FAINT_PENCIL))
    assert place(back, LAYOUTS.get).cause is UnplacedCause.NO_CODE
    assert place(Image.new("L", (300, 400), 0), LAYOUTS.get).cause is UnplacedCause.NO_CODE


def test_a_page_without_a_code_is_cut_once_the_teacher_names_it():
    page = without_code(sheet())
    fill_in(page, PAGE, {"b": "100 degrees"})
    unplaced = place(page.rotate(180).reduce(2), LAYOUTS.get)
    assert unplaced.cause is UnplacedCause.NO_CODE

    placed = place_as(opened(unplaced.picture), LAYOUT, 1)

    assert placed.is_cut
    assert [box.key for box in placed.boxes if not box.is_blank] == ["b"]


def test_a_named_page_whose_boxes_cannot_be_found_is_shown_whole_and_is_never_blank():
    half = without_code(sheet()).crop((0, 0, 1600, 1200))

    placed = place_as(half, LAYOUT, 1)

    assert not placed.is_cut
    assert states(placed) == dict.fromkeys("abcd", (False, False))
    assert np.asarray(opened(placed.boxes[0].picture)).shape == (1200, 1600)

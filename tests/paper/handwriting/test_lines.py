"""Cutting a box into lines, which needs no model."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.paper.filling import FAINT_PENCIL
from grader.errors import InputError
from grader.paper.handwriting import lines
from grader.paper.handwriting.cutting import PADDING
from grader.paper.handwriting.strokes import find_strokes
from grader.paper.pictures import as_jpeg
from tests.paper.handwriting.boxes import photographed_boxes

ANSWERS = {
    "empty": "",
    "digit": "1",
    "long": "Ice is less dense than water because its molecules are held apart in a very open lattice",
    "overflowing": "one\n\nthree things\nfour things below the box",
}


@pytest.fixture(scope="module")
def cut():
    pictures = photographed_boxes(*ANSWERS.values(), shade=FAINT_PENCIL)
    return {name: lines(picture) for name, picture in zip(ANSWERS, pictures, strict=True)}


def ruled_paper():
    picture = Image.new("L", (1240, 260), 255)
    draw = ImageDraw.Draw(picture)
    for row in (65, 130, 195):
        draw.line([(0, row), (1240, row + 4)], fill=0, width=2)
    return picture, draw


def written_size(piece):
    return tuple(side - 2 * PADDING for side in piece.shape)


def test_rules_and_frame_are_no_writing(cut):
    assert cut["empty"] == []


def test_a_lone_digit_in_pencil_is_kept_and_darkened(cut):
    [line] = cut["digit"]
    [piece] = line.pieces
    assert max(written_size(piece)) < 40
    assert piece.min() == 0


def test_a_long_line_is_split_and_runs_on(cut):
    first, second = cut["long"]
    assert len(first.pieces) > 1
    assert len(second.pieces) == 1
    assert (first.is_full, second.is_full) == (True, False)


def test_writing_below_the_box_is_read_but_not_the_question_or_an_empty_line(cut):
    widths = [sum(piece.shape[1] for piece in line.pieces) for line in cut["overflowing"]]
    assert len(widths) == 3
    assert widths == sorted(widths)


def test_a_split_falls_in_the_gap_between_words():
    picture, draw = ruled_paper()
    for column in [*range(20, 400, 10), *range(440, 900, 10)]:
        draw.rectangle([column, 25, column + 3, 54], fill=0)
    [line] = lines(as_jpeg(picture))
    assert [written_size(piece)[1] for piece in line.pieces] == pytest.approx([374, 454], abs=2)


def test_a_tail_across_a_black_rule_stays_with_its_line():
    picture, draw = ruled_paper()
    for column in range(20, 200, 10):
        draw.rectangle([column, 35, column + 3, 56], fill=0)
        draw.rectangle([column, 105, column + 3, 122], fill=0)
    draw.rectangle([210, 35, 213, 100], fill=0)
    upper, lower = lines(as_jpeg(picture))
    assert written_size(upper.pieces[0])[0] == pytest.approx(66, abs=2)
    assert written_size(lower.pieces[0])[0] == pytest.approx(18, abs=2)


def test_dust_is_no_line():
    picture, draw = ruled_paper()
    draw.circle((300, 100), 3, fill=0)
    assert lines(as_jpeg(picture)) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 3)])
def test_a_sliver_has_no_lines(size):
    assert lines(as_jpeg(Image.new("L", size, 255))) == []


def test_what_is_no_picture_is_refused():
    with pytest.raises(InputError, match="cannot be read"):
        lines(b"words")


def test_strokes_join_at_corners_and_from_below_but_not_around_the_edge():
    drawing = ["#.#..#", "#.#...", ".#...#", "#....#"]
    strokes = find_strokes(np.array([[mark == "#" for mark in row] for row in drawing]), smallest=2)
    assert sorted((len(stroke.rows), stroke.height) for stroke in strokes) == [(2, 2), (6, 4)]

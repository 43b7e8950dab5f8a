import json
from itertools import chain, count, cycle

import pytest

from grader.paper.handwriting import WrittenLine, join_lines
from grader.paper.handwriting.decoding import MOST_TOKENS, TokenSpelling, tidy, until_stuck


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (" It rises ,  then falls . Why ?", "It rises, then falls. Why?"),
        ("It does n't melt ( at 0 . 5 % ) .", "It doesn't melt (at 0.5%)."),
        ('Luther \'s " theses " spread', 'Luther\'s "theses" spread'),
        ("about .5 of it", "about .5 of it"),
        ("3 , 4 and 5 - 2", "3, 4 and 5 - 2"),
    ],
)
def test_punctuation_is_spaced_as_typed(read, typed):
    assert tidy(read) == typed


def test_a_loop_is_cut_after_its_first_turn():
    assert until_stuck(chain([9, 8], cycle([1, 2, 3]))) == [9, 8, 1, 2, 3]


def test_a_few_repeats_are_kept():
    assert until_stuck([1, 0, 0, 0, 0, 7]) == [1, 0, 0, 0, 0, 7]


def test_endless_text_is_capped():
    assert len(until_stuck(count())) == MOST_TOKENS


def test_tokens_are_spelled_without_the_special_ones(tmp_path):
    vocabulary = tmp_path / "vocab.json"
    vocabulary.write_text(json.dumps({"<s>": 0, "At": 1, "Ġ20": 2, "Â": 3, "°": 4}))
    assert TokenSpelling(vocabulary).text([0, 1, 2, 3, 4]) == "At 20°"


def test_only_a_line_that_ran_out_of_room_runs_on():
    written = [WrittenLine([], is_full) for is_full in (True, False, False, False)]
    assert join_lines(written, ["It needs", "light", "", "Water"]) == "It needs light\nWater"

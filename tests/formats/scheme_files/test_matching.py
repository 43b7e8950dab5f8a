from grader.formats.scheme_files import match_sections, read_scheme_file


def matched(text, *questions):
    sections = match_sections(read_scheme_file(text.encode()), questions)
    return [section and section.scheme for section in sections]


def test_wording_matches_in_any_order_and_despite_small_differences():
    text = (
        "1. Which vessels have valves?\nB\n"
        "2. Give two ways in which red blood cells are adapted to their function. [2]\nshape\n"
        "3. The stroke volume is 70 cm³. Calculate the cardiac output.\n4900"
    )
    questions = [
        "Stroke volume is 70 cm3. Calculate cardiac ouput (2 marks)",
        "Give TWO ways red blood cells are adapted to their function",
        "Why do we sleep?",
    ]
    assert matched(text, *questions) == ["4900", "shape", None]


def test_questions_that_differ_in_one_word_are_told_apart():
    text = "1. Name the vessel that brings blood to the left atrium.\npulmonary vein\n2. What is 7 × 8?\n56"
    right = "Name the vessel that brings blood to the right atrium."
    assert matched(text, right, right.replace("right", "left"), "What is 7 × 9?") == [
        None,
        "pulmonary vein",
        None,
    ]
    assert matched(text, right, "What is 7 × 9?") == [None, None]


def test_a_part_matches_with_or_without_its_opening():
    text = "1. Look at the heart.\n(a) Name chamber X.\natrium\n(b) Why is it thin?\nlow pressure"
    assert matched(text, "Why is it thin?", "Look at the heart. Name chamber X.") == [
        "low pressure",
        "atrium",
    ]


def test_numbers_match_where_there_is_no_wording():
    text = "1. plasma\n2(a) atrium\n2(b) valve\n3. aorta"
    assert matched(text, "Q3 Name it.", "2b) What is Y?", "3 litres flow. Why?") == ["aorta", "valve", None]


def test_a_number_gives_way_to_wording_that_says_otherwise():
    assert matched("1. Name the largest artery.\naorta", "1. Why did the war begin?") == [None]


def test_order_matches_when_the_counts_agree_without_the_keys_of_choices():
    assert matched("1. pressure\n2. aorta", "Why?", "Name it.") == ["pressure", "aorta"]
    assert matched("1. B\n2. pressure\n3. C (1)\n4. aorta", "Why?", "Name it.") == ["pressure", "aorta"]


def test_nothing_is_guessed():
    assert matched("1. Veins\n2. pressure\n3. aorta", "Why?", "Name it.") == [None, None]
    assert matched("1. B\n2. pressure", "Why?", "Name it.") == [None, None]
    assert matched("1. pressure\n2. aorta", "5. Why?", "6. Name it.") == [None, None]
    assert matched("1. Explain why.\nheat\n2. Explain why.\nlight", "Explain why.") == [None]

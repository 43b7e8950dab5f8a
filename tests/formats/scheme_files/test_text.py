import pytest

from tests.formats.scheme_files.documents import read


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[(typed, "1") for typed in ("1.", "1)", "Q1", "Q.1", "Question 1:", "QUESTION 1 –", "## 1.")],
        *[(typed, "1(a)") for typed in ("1(a)", "1 (a)", "1a)", "1. a)", "Q1a", "1.(a)")],
        *[(typed, "1(b)(ii)") for typed in ("1(b)(ii)", "1 (b) (ii)", "1b) ii)", "Q1bii")],
        ("01.3", "01.3"),
    ],
)
def test_ways_to_write_a_number(typed, number):
    assert read(f"{typed} Why is it?\npressure") == [(number, "Why is it?", "pressure", None)]


@pytest.mark.parametrize(
    "typed",
    [
        "1. Why? [3 marks]\nheat (1)\nlight (2)",
        "1. (3 points) Why?\nheat (1)\nlight (2)",
        "Question 1 (3 marks)\nWhy?\nMark scheme:\nheat (1)\nlight (2)",
        "1. Why?\n(3)\nheat (1)\nlight (2)",
        "1. Why? Answer: heat (1)\nlight (2)\n(Total 3)",
        "1. Why?\nheat (1)\nlight (2)\nTotal for Question 1 = 3 marks\nTotal for paper: 3 marks",
        "1. Why?\nheat (1)\nlight (2) [3]",
    ],
)
def test_ways_to_state_a_total(typed):
    assert read(typed) == [("1", "Why?", "heat (1)\nlight (2)", 3)]


@pytest.mark.parametrize(
    "scheme",
    [
        "heat [1]\nlight [1]",
        "heat (2 marks)\nlight (1 mark)",
        "12.5 m/s\n2 marks for both\n3a + 2\n0.5 mol",
        "5 + 7\nTotal = 12",
        "1. heat\n2. light\n3. water",
        "a. heat ✓\nb. light ✓",
        "e.g. heat\ni.e. warmth",
        "Find the gradient (1)\nState the unit (1)",
        "Level 2 (3-4 marks): Explains both sides\nLevel 1 (1-2 marks): Describe one side",
    ],
)
def test_a_scheme_is_kept_as_it_was_typed(scheme):
    assert read(f"1. Why?\n{scheme}\n2. How?\nslowly") == [
        ("1", "Why?", scheme, None),
        ("2", "How?", "slowly", None),
    ]


def test_points_that_count_past_the_next_questions_number():
    text = (
        "1. Photosynthesis (2 marks)\n1. light\n2. water\n2. Respiration (2 marks)\n1. glucose\n2. oxygen\n"
    )
    assert [section[:3] for section in read(text + "3. Osmosis (1 mark)\n- water")] == [
        ("1", "Photosynthesis", "1. light\n2. water"),
        ("2", "Respiration", "1. glucose\n2. oxygen"),
        ("3", "Osmosis", "- water"),
    ]


def test_parts_take_their_number_from_the_question_but_not_its_total():
    text = "1(a) atrium\n(b)(i) valve\n(ii) aorta\n(c) vein\n[Total: 4]\n2. e.g. plasma"
    assert read(text) == [
        ("1(a)", "", "atrium", None),
        ("1(b)(i)", "", "valve", None),
        ("1(b)(ii)", "", "aorta", None),
        ("1(c)", "", "vein", None),
        ("2", "", "e.g. plasma", None),
    ]


def test_instructions_choices_and_sections_that_each_count_from_one():
    text = (
        "General marking instructions\n1. Mark positively wherever you can.\n2. Do not penalise spelling.\n"
        "Section A\n1. Which has valves?\na) Arteries\nb) Veins\nAnswer: b\n2. What clots? Platelets\n"
        "3. b 4. C\n"
        "Page 1 of 2\nSection B: written answers\n1) Define speed.\ndistance / time\nEND OF MARK SCHEME"
    )
    assert [section[:3] for section in read(text)] == [
        ("1", "Which has valves?\na) Arteries\nb) Veins", "b"),
        ("2", "What clots?", "Platelets"),
        ("3", "", "b"),
        ("4", "", "C"),
        ("1", "Define speed.", "distance / time"),
    ]


def test_questions_without_numbers():
    text = (
        "Heart quiz\n\nWhy is it thick? (2)\npressure\n\nThe heart beats 70 times.\nName the pacemaker.\nSAN"
    )
    assert read(text) == [
        ("", "Why is it thick?", "pressure", 2),
        ("", "The heart beats 70 times.\nName the pacemaker.", "SAN", None),
    ]
    assert read("heat (1)\nlight (1)") == [("", "", "heat (1)\nlight (1)", None)]


def test_a_question_before_the_first_number_is_not_taken_for_a_cover():
    assert read("Why is it thick?\npressure\n1. Name it.\naorta")[0] == (
        "",
        "Why is it thick?",
        "pressure",
        None,
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Question\tAnswer\tMarks\n1\tB\t1\n2\theat\nlight\t2\n",
        "| Q | Answer | Marks |\n|---|---|---|\n| 1 | B | 1 |\n| 2 | heat<br>light | 2 |",
    ],
)
def test_a_pasted_table(typed):
    assert read(typed) == [("1", "", "B", 1), ("2", "", "heat\nlight", 2)]


def test_a_tab_sets_a_bare_number_apart():
    assert read("1\theat\n2\t12 m") == [("1", "", "heat", None), ("2", "", "12 m", None)]

from decimal import Decimal

import pytest

from grader.engine.decompose.schemes.reader import read_scheme
from grader.errors import InputError
from grader.formats.banks import read_bank
from tests.formats.files import csv_file, xlsx_file

ICE = "Why does ice float?"
DENSE = "It is less dense than water."


def contents(bank):
    return [(q.text, [reference.text for reference in q.references], q.points) for q in bank.questions]


@pytest.mark.parametrize(
    "headings",
    [
        "Q,Question,Mark scheme,Total marks",
        "No.,Question text,Model answer / mark scheme,Marks available",
        "#,Prompt,What I'm looking for,Out of",
        "Question,Question wording,Indicative content,Max. mark",
        "Item,Task,Ideal response,Worth",
        "Question #,QUESTION:,Marking points,Points (max)",
        "Qn,Stem,Marking guidance,Mks",
        "ID,Q,A,Pts",
        "Q No,Short answer question,What a good answer says,How many marks",
        "Number,The question,Suggested mark scheme,Marks for question",
        "Ref,Question,Points,Marks",
        "Nr.,Frage,Musterlösung,Punkte",
        "N°,Question,Réponse attendue,Barème",
    ],
)
def test_a_teachers_own_headings_are_understood(headings):
    bank = read_bank(csv_file(headings.split(","), ["1a", ICE, DENSE, "2"]))
    assert (bank.questions[0].id, contents(bank), bank.notes) == ("1a", [(ICE, [DENSE], 2)], ())


def test_unknown_headings_are_told_by_their_cells_and_every_column_is_accounted_for():
    rows = [
        ["Strand", "Ask", "Gold standard", "Mine", "Bloom", "Empty"],
        ["Matter", ICE, "x", DENSE, "3", ""],
    ]
    bank = read_bank(csv_file(*rows))
    assert contents(bank) == [(ICE, [DENSE], 1)]
    assert bank.notes == (
        "The column “Ask” was read as the questions.",
        "The column “Mine” was read as the reference answers.",
        "Columns left out: “Strand”, “Gold standard”, “Bloom”.",
    )


def test_the_references_are_not_guessed_among_several_columns():
    with pytest.raises(InputError, match="could be in the column “Mine” or “Theirs”"):
        read_bank(csv_file(["Question", "Mine", "Theirs"], [ICE, DENSE, "It has air in it."]))


@pytest.mark.parametrize("wrong", ["Answer 1", "Wrong answer", "Common mistakes", "Option A"])
def test_a_wrong_answer_is_no_reference(wrong):
    bank = read_bank(csv_file(["Question", wrong, "Correct answer"], [ICE, "It has air in it.", DENSE]))
    assert (contents(bank), bank.notes) == ([(ICE, [DENSE], 1)], (f"Columns left out: “{wrong}”.",))


def test_sheets_and_columns_with_no_headings_are_named():
    bank = read_bank(xlsx_file(Cover=[["Year 9"]], Quiz=[["Question", "Answer"], [ICE, DENSE, "Easy"]]))
    assert bank.notes == (
        "The sheet “Cover” has no column of questions, and was left out.",
        "Columns left out: number 3.",
    )


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ([["Question", "Answer (3 marks)"], [ICE, DENSE]], 3),
        ([["Question (3 pts each)", "Answer"], [ICE, DENSE]], 3),
        ([["Each question is worth 3 marks"], ["Question", "Answer"], [ICE, DENSE]], 3),
        ([["Test (30 marks)"], ["Question", "Answer"], [ICE, DENSE]], 1),
        ([["Question", "Answer (2 marks)"], [f"{ICE} [3]", DENSE]], 3),
        ([["Question", "Answer"], [f"{ICE} - 3 marks", DENSE]], 3),
        ([["Question", "Answer"], ["(a) Why? (1 mark) (b) How? (2 marks)", DENSE]], 3),
        ([["Question", "Answer"], ["Plot 3 points", DENSE]], 1),
        ([["Question", "Answer"], ["What is f(3)", DENSE]], 1),
        ([["Question"], [f"{ICE} (3 points)"]], 3),
        ([["Question", "Answer", "Marks"], [f"{ICE} (2 marks)", DENSE, "[3]"]], 3),
        ([["Question", "Answer", "Marks"], [ICE, DENSE, "1½"]], Decimal("1.5")),
        ([["Question", "Answer", "Score", "Out of"], [ICE, DENSE, "1", "/3"]], 3),
    ],
)
def test_points_are_found_wherever_they_are_stated(rows, points):
    assert [question.points for question in read_bank(csv_file(*rows)).questions] == [points]


@pytest.mark.parametrize(
    ("heading", "again"), [("Mark scheme", ["", ""]), ("Answer", ["", ""]), ("Marking point", ["1", ICE])]
)
def test_a_row_for_each_marking_point_makes_one_scheme(heading, again):
    rows = [["Q", "Question", heading, "Marks"], ["1", ICE, "less dense", "1"], [*again, "open lattice", "2"]]
    (question,) = read_bank(csv_file(*rows, ["", "Total", "", "3"])).questions
    (reference,) = question.references
    outline = read_scheme(reference.text, ICE, None)
    assert (question.points, [entry.marks for entry in outline.entries]) == (3, [1, 2])


def test_a_scheme_with_numbers_and_guidance_needs_no_wording():
    bank = read_bank(
        csv_file(
            ["Question", "Part", "Answer", "Accept", "Do not accept", "Marks"],
            ["Section A", "", "", "", "", ""],
            ["1", "(a)", "less dense", "lower density", "lighter", "1"],
            ["", "(b)", "it melts", "", "", "2"],
        )
    )
    assert contents(bank) == [
        ("Question 1(a)", ["less dense\nAccept lower density\nDo not accept lighter"], 1),
        ("Question 1(b)", ["it melts"], 2),
    ]


def test_numbers_that_start_again_are_no_ids():
    headings = ["No", "Question", "Answer"]
    bank = read_bank(xlsx_file(One=[headings, [1, ICE, DENSE]], Two=[headings, [1, "How?", "Thus."]]))
    assert len(bank.without_id) == len(bank.questions) == 2


def test_a_part_takes_the_number_above_it():
    rows = [["1(a)", "Why?"], ["(b)", "How?"], ["2", "What?"], ["a", "When?"]]
    bank = read_bank(csv_file(["Q", "Question"], *rows))
    assert [question.id for question in bank.questions] == ["1(a)", "1(b)", "2", "2a"]


def test_a_reference_to_a_textbook_is_no_answer():
    bank = read_bank(csv_file(["Question", "Answer", "Reference"], [ICE, DENSE, "Textbook p. 12"]))
    assert (contents(bank), bank.notes) == ([(ICE, [DENSE], 1)], ("Columns left out: “Reference”.",))


def test_cells_pasted_without_their_headings_are_read():
    bank = read_bank(csv_file([ICE, DENSE, "2"], ["Name a gas.", "oxygen", ""], delimiter="\t"))
    assert contents(bank) == [(ICE, [DENSE], 2), ("Name a gas.", ["oxygen"], 1)]

"""Tables that teachers make themselves."""

from decimal import Decimal

import pytest

from grader.formats.responses import QuestionKind
from grader.formats.stated_points import split_points
from tests.formats.exports import ICE, ON_ICE, ON_ROOTS, ROOTS, canvas, google, microsoft, moodle
from tests.formats.files import csv_file, responses, triples

KEY = ["Ice is less dense than water.", "Roots take up water."]


def wording_and_points(*rows):
    return [(question.text, question.points) for question in responses(csv_file(*rows)).questions]


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "(2 marks)",
            "[2 marks]",
            "(2 Points)",
            "(2pts)",
            "(2 pts.)",
            "{2 mks}",
            "(two marks)",
            "(2.0 points)",
        ),
        *("[2]", "(2)", "[ 2 ]", "/2", "/ 2", "(/2)", "[/2]", "___/2", "(out of 2)", "out of 2", "(max 2)"),
        *("- 2 marks", "– 2 points", "2 marks", "2 points", "2pts", "(worth 2 points)", "[Total: 2 marks]"),
        *("(Marks: 2)", "(max. 2 marks)", "(2 points possible)", "(2m)", "[2P]", "(2 marks).", "\n(2 marks)"),
        *("(2 Punkte)", "(2 puntos)", "(2 pkt)", "(2 балла)", "（2分）"),
    ],
)
@pytest.mark.parametrize("gap", ["", " "])
def test_points_in_a_heading_are_read_in_every_usual_spelling(spelling, gap):
    assert wording_and_points(["student", ICE + gap + spelling], ["s1", ON_ICE[0]]) == [(ICE, 2)]


@pytest.mark.parametrize(
    ("heading", "text", "points"),
    [
        ("Define osmosis (1 mark)", "Define osmosis", "1"),
        ("Define osmosis [3]", "Define osmosis", "3"),
        ("Define osmosis /5", "Define osmosis", "5"),
        ("Define osmosis, 2 marks", "Define osmosis", "2"),
        ("Define osmosis (2 marks).", "Define osmosis.", "2"),
        ("Define osmosis. (1,5 points)", "Define osmosis.", "1.5"),
        ("Define osmosis. 1.5 marks", "Define osmosis.", "1.5"),
        ("Define osmosis. (1½ marks)", "Define osmosis.", "1.5"),
        ("(2 marks) Define osmosis.", "Define osmosis.", "2"),
        ("Q1 (2 marks): Define osmosis.", "Q1: Define osmosis.", "2"),
        ("2 marks - Define osmosis.", "Define osmosis.", "2"),
        ("Q1 - 3 pts: Define osmosis.", "Q1 Define osmosis.", "3"),
        ("Q2 [4]: Define osmosis.", "Q2 Define osmosis.", "4"),
        ("Q1/5", "Q1", "5"),
        ("Q2b (4)", "Q2b", "4"),
        ("Question 3 /10", "Question 3", "10"),
        ("What is 3/4 of 12? [1]", "What is 3/4 of 12?", "1"),
        ("Name it (1 mark) and say why (2 marks)", "Name it (1 mark) and say why (2 marks)", "3"),
    ],
)
def test_points_are_parted_from_the_wording(heading, text, points):
    assert split_points(heading)[:2] == (text, Decimal(points))


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "Simplify 10/5",
            "Simplify 10 / 5",
            "Halve x /2",
            "Simplify (x + 1)/2",
            "Find f(2)",
            "What is a[3]",
        ),
        *("Plot these 3 points", "Give two points", "Explain equation (2)", "Describe the treaty (1919)"),
        *("Find the area of the square (2m)", "Work out 5 - (3)", "What is 7 out of 10", "[2] Why?", "(2)"),
        *(
            "Simplify the ratio 4:2",
            "Write as a decimal: 3/5",
            "Why? (50 words)",
            "Find the mean of 3, 4, 5 points",
        ),
    ],
)
def test_numbers_that_belong_to_the_question_are_not_points(heading):
    assert split_points(heading)[:2] == (heading, None)


def test_numbers_that_tell_two_questions_apart_are_not_points():
    headings = ["Give a reason (1)", "Give a reason (2)"]
    assert wording_and_points(["student", *headings], ["s1", "a", "b"]) == [(text, None) for text in headings]


def test_points_in_the_wording_count_in_any_file_that_gives_no_others():
    worded = f"{ICE} (3 marks)"
    assert wording_and_points(["student", "question", "answer"], ["s1", worded, "a"]) == [(ICE, 3)]
    assert wording_and_points(["student", "Q1 /3", "Total /3"], ["s1", "a", ""]) == [("Q1", 3)]
    assert wording_and_points(*google((worded, 0, ON_ICE), (ROOTS, 1, ON_ROOTS))) == [(ICE, 3), (ROOTS, 1)]
    assert wording_and_points(*microsoft((worded, 0, ON_ICE))) == [(ICE, 3)]
    assert wording_and_points(*moodle(["Question 1", "Response 1"], [worded, "a"])) == [(worded, 3)]
    assert wording_and_points(*google((worded, 2, ON_ICE))) == [(ICE, 2)]
    assert wording_and_points(*canvas((worded, 2.0, ["a"], [0]))) == [(worded, 2)]


@pytest.mark.parametrize("label", ["Points possible", "Max marks", "Out of", "Marks available:", ""])
def test_a_row_can_give_the_points(label):
    rows = [["student", ICE, ROOTS], [label, "[3]", "2 marks"], ["s1", ON_ICE[0], ON_ROOTS[0]]]
    assert wording_and_points(*rows) == [(ICE, 3), (ROOTS, 2)]
    assert len(responses(csv_file(*rows)).students) == 1


def test_a_table_with_a_row_for_each_answer_can_give_points_and_references():
    rows = [["Pupil", "Item", "Their answer", "Out of", "Model answer", "Marks"]]
    rows += [["s1", ICE, ON_ICE[0], 2, KEY[0], 2], ["s2", ICE, ON_ICE[1], 2, KEY[0], 1]]
    file = responses(csv_file(*rows))
    assert [(one.text, one.points, one.reference, one.kind) for one in file.questions] == [
        (ICE, 2, KEY[0], QuestionKind.WRITTEN)
    ]
    assert file.left_out == ("Marks",)


@pytest.mark.parametrize(
    ("details", "left_out"),
    [
        ({"Student ID": 1001, "Surname": "Sample", "Name": "Ann", "Form": "7B"}, ()),
        ({"Student ID": 1001, "Surname": "Sample", "Name": "Ann Sample", "Set": "7B"}, ()),
        ({"Candidate number": 1001, "Name": "Sample", "First name": "Ann", "Tutor group": "7B"}, ()),
        ({"Adm. No.": 1001, "Forename": "Ann", "Family name": "Sample", "Reg": "7B"}, ()),
        ({"#": 1, "Student #": 1001, "Last": "Sample", "First": "Ann", "Homeroom": "7B"}, ("#",)),
        ({"Pupil": "Ann Sample", "UPN": 1001, "Year": 7, "Teaching group": "7B"}, ("Year",)),
        ({"Roll no": 1001, "Name of student": "Ann Sample", "House": "Oak", "Div": "7B"}, ("House",)),
        (
            {"Reg. number": 1001, "Pupil's name": "Ann Sample", "Class": "7B", "Teacher": "T"},
            ("Teacher",),
        ),
        ({"Matrikelnummer": 1001, "Name": "Sample", "Vorname": "Ann", "Klasse": "7B"}, ()),
        ({"N° étudiant": 1001, "Nom": "Sample", "Prénom": "Ann", "Classe": "7B"}, ()),
        ({"Matrícula": 1001, "Apellidos": "Sample", "Nombre": "Ann", "Grupo": "7B"}, ()),
    ],
    ids=lambda value: ",".join(value),
)
def test_a_teachers_own_headings_say_who_the_student_is(details, left_out):
    file = responses(csv_file([*details, ICE], [*details.values(), ON_ICE[0]]))
    assert [(row.student, row.name, row.section, row.question) for row in file.rows()] == [
        ("1001", "Ann Sample", "7B", ICE)
    ]
    assert file.left_out == left_out


def test_addresses_are_known_under_any_heading():
    assert triples(csv_file(["Kontakt", ICE], ["a@school.example", "x"])) == [("a@school.example", ICE, "x")]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Teacher's comments", ["Needs to say more about density", "A good and complete answer"]),
        ("Any other comments on this quiz?", ["No", "It was far too long for me"]),
        ("Q1 mark", [2, 1]),
        ("Score Q1", ["2/2", "1/2"]),
        ("Follow up", ["Ring home about the missed test", ""]),
        ("Late", ["yes", "no"]),
        ("How did it go? (0 points)", ["Well", "Badly"]),
    ],
)
@pytest.mark.parametrize(
    "start", [{"student": "s{}"}, {"Timestamp": "9/14/2026 9:04", "Email": "s{}@school.example"}]
)
def test_columns_that_are_not_questions_are_named_as_left_out(start, heading, cells):
    rows = [[*start, ICE, heading]]
    for number, cell in enumerate(cells):
        rows.append([*(detail.format(number) for detail in start.values()), ON_ICE[number], cell])
    file = responses(csv_file(*rows))
    assert ([question.text for question in file.questions], file.left_out) == ([ICE], (heading,))


@pytest.mark.parametrize(
    "columns",
    [
        {"muscles": "move", "heart": "pumps"},
        {"Capital of France": "Paris", "Largest planet": "Jupiter", "H2O": "water"},
        {ICE: "Air", "Largest planet": "Jupiter", ROOTS: "Drink"},
        {ICE: "Air", "Osmosis": "Water moves through a membrane", "Define mass": "Matter", "Q3": "4"},
        {ICE: "Air", "Form": "The poem is a sonnet in three parts", "Point 1": "It was cold"},
    ],
)
def test_short_headings_can_be_questions(columns):
    found = triples(csv_file(["student", *columns], ["s1", *columns.values()]))
    assert found == [("s1", question, answer) for question, answer in columns.items()]


@pytest.mark.parametrize(
    "who",
    [
        *(["ANSWER KEY", ""], ["key", ""], ["", "Answers"], ["0", "Teacher"], ["", "** Mark scheme **"]),
        *(
            ["9999", "Model answer"],
            ["9999", "KEY"],
            ["KEY", "Answer key"],
            ["Correct answers:", "Ms Sample"],
        ),
        *(
            ["Musterlösung", ""],
            ["KEY", "Ms Sample"],
            ["7", "Ms Sample - KEY"],
            ["", "Answer Key (do not grade)"],
        ),
    ],
    ids="-".join,
)
@pytest.mark.parametrize("place", [1, 2, 3])
def test_an_answer_key_among_the_students_gives_the_references(who, place):
    rows = [["student id", "name", f"{ICE} [2]", ROOTS]]
    rows += [[number, "Ann Sample", ON_ICE[number], ON_ROOTS[number]] for number in (1, 2)]
    rows.insert(place, [*who, *KEY])
    file = responses(csv_file(*rows))
    assert [student.key for student in file.students] == ["1", "2"]
    assert [question.reference for question in file.questions] == KEY
    assert file.notes == ()


def test_an_answer_key_is_found_in_any_shape_of_file():
    long = [["student", "question", "answer"], ["KEY", ICE.lower(), KEY[0]], ["s1", ICE, ON_ICE[0]]]
    form = google((ICE, 2, [ON_ICE[0], KEY[0]]))
    form[2][:3] = ["Answer key", "", ""]
    names = [
        ["email", "First name", "Surname", ICE],
        ["", "Answer", "Key", KEY[0]],
        ["a@b.example", "A", "B", "x"],
    ]
    for rows in (long, form, names):
        file = responses(csv_file(*rows))
        assert (len(file.students), [question.reference for question in file.questions]) == (1, KEY[:1])


def test_a_key_that_was_handed_in_through_the_form_is_pointed_out():
    file = responses(
        csv_file(*google(("Name", 0, ["Ann Sample", "Answer key"]), (ICE, 2, [ON_ICE[0], KEY[0]])))
    )
    assert file.notes == ("Row 3 is taken as your answer key, and not as the answers of s1@school.example.",)


def test_a_choice_question_with_a_key_and_no_scores_is_graded_here():
    rows = [["student", "Which?"], ["KEY", "B"], *([f"s{number}", "AB"[number % 2]] for number in range(6))]
    assert [(one.kind, one.reference) for one in responses(csv_file(*rows)).questions] == [
        (QuestionKind.WRITTEN, "B")
    ]


@pytest.mark.parametrize(
    "details",
    [
        {"student id": 7, "Surname": "Key", "First name": "Ann"},
        {"student id": 7, "Surname": "Key"},
        {"username": "key", "name": "Ann Key"},
        {"student id": 7, "name": "Marks"},
        {"student": "Max"},
    ],
)
def test_a_student_with_such_a_name_is_a_student(details):
    file = responses(csv_file([*details, "What is 2 + 2?"], [*details.values(), 4]))
    assert [answer.text for answer in file.answers] == ["4"]

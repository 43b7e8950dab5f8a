from decimal import Decimal

import pytest

from grader.errors import InputError
from grader.formats.gradebooks import (
    Display,
    Lms,
    Overwrite,
    Scale,
    StudentGrade,
    fill_gradebook,
    read_bands,
    read_gradebook,
)
from grader.formats.students import FileStudent
from tests.formats.files import csv_file, rows_of, sample, xlsx_file

CANVAS = sample("gradebook/canvas_gradebook_export.csv")
WEEK_2, WEEK_3 = 5, 6
ANN = FileStudent("a01", username="a01", email="a01@school.example")
BO = FileStudent("a02", username="a02", email="a02@school.example")
# Each export has a place for Ann's grade and a grade for Bo. It is followed by what goes back for Ann.
EXPORTS = {
    Lms.MOODLE: (
        '"First name";Department;"Email address";"Quiz: One (Real)";"Course total (Real)";'
        '"Last downloaded from this course"\r\n'
        "Zoë;Art;A01@school.example;-;-;1789000000\r\nBo;Art;a02@school.example;4.00;4.00;1789000000\r\n",
        "First name;Email address;Quiz: One (Real);Last downloaded from this course\r\n"
        "Zoë;A01@school.example;3.33;1789000000\r\n",
    ),
    Lms.BLACKBOARD: (
        '"First Name"\t"Username"\t"One [Total Pts: 5 Score] |88"\t"Total [Total Pts: 5 Score] |1"\n'
        '"Zoë"\t"a01"\t"Needs Grading"\t""\n"Bo"\t"a02"\t"4.00"\t"4.00"',
        '"First Name"\t"Username"\t"One [Total Pts: 5 Score] |88"\r\n"Zoë"\t"a01"\t"3.33"\r\n',
    ),
    Lms.BRIGHTSPACE: (
        "Username,First Name,One Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n"
        "#a01,Zoë,,#\n#a02,Bo,4,#\n",
        "Username,One Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\r\n#a01,3.33,#\r\n",
    ),
}


def mark(student, total, out_of=5, **more):
    return StudentGrade(student, None if total is None else Decimal(total), Decimal(out_of), **more)


def fill(data, *marks, column=None, keep=False):
    export = read_gradebook(data)
    chosen = export.columns[0] if column is None else export.column(column)
    return fill_gradebook(export, chosen, chosen.scale or Scale(Decimal(5)), marks, keep)


def blackboard(heading, *cells):
    rows = [["Sample", f"a0{number}", cell] for number, cell in enumerate(cells, 1)]
    return csv_file(["Last Name", "Username", f"One [Total Pts: {heading}] |88"], *rows)


def test_only_columns_that_take_a_grade_are_offered():
    assert [(c.index, c.title, c.points, c.graded) for c in read_gradebook(CANVAS).columns] == [
        (WEEK_2, "Week 2 quiz", 5, 7),
        (WEEK_3, "Week 3 quiz", 5, 0),
    ]


def test_canvas_gets_only_the_chosen_column_and_the_students_with_a_grade():
    filled = fill(CANVAS, mark(ANN, "4.50"), mark(BO, None, excused=True), column=WEEK_3)
    assert rows_of(filled.data) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3 quiz (7702)"],
        ["Points Possible", "", "", "", "", "5.00"],
        ["A01, Student", "4101", "007301", "a01", "Period 1", "4.5"],
        ["A02, Student", "4102", "007302", "a02", "Period 1", "EX"],
    ]
    assert (filled.filled, len(filled.only_in_file)) == ([ANN, BO], 5)


@pytest.mark.parametrize("lms", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_no_other_grade_goes_back_and_no_cell_is_empty(lms, encoding):
    export, expected = EXPORTS[lms]
    filled = fill(export.encode(encoding), mark(ANN, 2, out_of=3), mark(BO, None))
    assert (filled.data.decode(encoding), filled.without_grade) == (expected, [BO])


def test_an_excused_student_is_listed_where_the_lms_cannot_be_told():
    filled = fill(blackboard("5 Score", ""), mark(ANN, 3, excused=True))
    assert (filled.excused, filled.without_grade) == ([ANN], [])
    assert b"a01" not in filled.data


def test_a_column_that_repeats_an_identifiers_heading_does_not_go_back():
    data = csv_file(["Email address", "One (Real)", "Email address"], [ANN.email, "-", "home@x.example"])
    assert rows_of(fill(data, mark(ANN, 5)).data) == [["Email address", "One (Real)"], [ANN.email, "5"]]


def test_blackboards_notes_and_feedback_are_kept_beside_a_comment():
    comment_headings = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    data = csv_file(
        ["Username", "One [Total Pts: 5 Score] |88", *comment_headings],
        ["a01", "", "Handed in late.", "HTML", "See me.", "HTML"],
    )
    filled = fill(data, mark(ANN, 5, feedback="Well put."))
    assert rows_of(filled.data)[1] == ["a01", "5", "Handed in late.", "HTML", "See me.\nWell put.", "HTML"]


def test_rounding_never_takes_a_grade_above_the_columns_maximum():
    assert rows_of(fill(blackboard("6.667 Score", ""), mark(ANN, 5)).data)[-1][-1] == "6.66"


def test_decimal_commas_are_kept():
    export, expected = EXPORTS[Lms.MOODLE]
    filled = fill(export.replace("4.00", "4,00").encode(), mark(ANN, "3.33"))
    assert filled.data.decode() == expected.replace("3.33", "3,33")


def test_grades_that_would_change_are_listed_and_can_be_kept():
    marks = [mark(ANN, 2, out_of=2), mark(BO, 8, out_of=10)]
    assert fill(CANVAS, *marks).overwritten == [Overwrite(ANN, "4.00", "5")]
    assert b"a01" not in fill(CANVAS, *marks, keep=True).data


def test_canvas_takes_no_grade_where_it_wrote_not_applicable():
    data = CANVAS.replace(b"a01,Period 1,4.00", b"a01,Period 1,N/A")
    filled = fill(data, mark(ANN, 5))
    assert (filled.not_assigned, filled.overwritten, filled.filled) == ([ANN], [], [])


def test_a_canvas_column_of_letters_is_given_percentages():
    data = CANVAS.replace(b"a02,Period 1,4.00", b"a02,Period 1,B+")
    assert rows_of(fill(data, mark(ANN, 4)).data)[-1][-1] == "80%"


@pytest.mark.parametrize(
    ("heading", "other", "written"),
    [("10 Score", "", "7.5"), ("10 Percentage", "", "75"), ("10 Percentage", "50.00%", "75%")],
)
def test_blackboard_is_given_what_the_column_displays(heading, other, written):
    assert rows_of(fill(blackboard(heading, "", other), mark(ANN, 3, out_of=4)).data)[-1][-1] == written


@pytest.mark.parametrize(
    ("data", "display"),
    [
        (blackboard("10 Letter", ""), Display.LETTER),
        (blackboard("10 Pass or fail", ""), Display.LETTER),
        (blackboard("0 Text", ""), Display.POINTS),
        (EXPORTS[Lms.MOODLE][0].encode(), Display.POINTS),
        (EXPORTS[Lms.MOODLE][0].replace("4.00", "Merit").encode(), Display.LETTER),
        (CANVAS.replace(b"5.00,5.00", b"0.00,5.00"), Display.POINTS),
    ],
)
def test_a_scale_that_the_file_does_not_give_is_not_guessed(data, display):
    column = read_gradebook(data).columns[0]
    assert (column.scale, column.display) == (None, display)


def test_moodles_maximum_is_read_from_a_grade_of_100_per_cent():
    data = csv_file(["Email address", "One (Real)", "One (Percentage)"], [BO.email, "20.00", "100.00 %"])
    assert read_gradebook(data).columns[0].scale == Scale(Decimal(20))


def test_letters_go_by_their_lowest_percentage():
    scale = Scale(bands=read_bands("Not yet 0; A+ 97,5, A: 90%, B=80"))
    letters = [scale.spell(Decimal(total), Decimal(40)) for total in ("39", "36", "35.99", "0")]
    assert letters == ["A+", "A", "B", "Not yet"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [("A 90, B 80", "must start at 0"), ("A, F 0", "“A” is not a grade"), ("A 50, B 50, F 0", "the same")],
)
def test_a_faulty_list_of_letters_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read_bands(typed)


def test_moodles_feedback_is_kept_and_a_comment_is_added_once():
    data = (
        b'"Email address","One (Real)","One (Feedback)"\n'
        b'a01@school.example,-,"\'- Say \\"why\\" next time, please."\n'
        b'a02@school.example,-,"Late. Well put."\n'
        b"a03@school.example,-,Late.\n"
    )
    cy = FileStudent("a03", email="a03@school.example")
    filled = fill(data, mark(ANN, 1), mark(BO, 1, feedback="Well put."), mark(cy, 1, feedback="- good"))
    assert [row[2] for row in rows_of(filled.data)[1:]] == [
        '- Say \\ "why\\ " next time, please.',
        "Late. Well put.",
        "Late.\n- good",
    ]
    assert b"Feedback" not in fill(data, mark(ANN, 1)).data


@pytest.mark.parametrize("lms", [Lms.MOODLE, Lms.BLACKBOARD])
def test_where_the_feedback_is_unknown_only_students_with_a_comment_are_sent_any(lms):
    data = EXPORTS[lms][0].encode("windows-1252")
    filled = fill(data, mark(ANN, 1, feedback="Dobře"), mark(BO, 1))
    assert b"Feedback" not in filled.data
    assert "Dobře" in filled.comments.decode()
    assert b"a02" not in filled.comments


def test_an_identifier_that_moodle_guarded_goes_back_as_moodle_holds_it():
    data = csv_file(["ID number", "One (Real)"], ["'+4477", "-"])
    assert rows_of(fill(data, mark(FileStudent("x", id="+4477"), 5)).data)[1] == ["+4477", "5"]


@pytest.mark.parametrize(
    "student",
    [
        FileStudent("x", name="A01, Student"),
        FileStudent("x", id="4101"),
        FileStudent("x", id="007302", username="a01"),
    ],
    ids=["same name", "number equal to a Canvas ID", "identifiers of two students"],
)
def test_a_student_who_only_resembles_a_row_is_not_written_to_it(student):
    filled = fill(CANVAS, mark(student, 5))
    assert (len(rows_of(filled.data)), filled.not_in_file) == (2, [student])


def test_a_line_of_totals_is_not_a_student():
    data = EXPORTS[Lms.MOODLE][0] + "Average;;;4.00;4.00;\r\n"
    assert len(read_gradebook(data.encode()).students) == 2


@pytest.mark.parametrize(
    ("data", "column", "message"),
    [
        (CANVAS, 7, "column 8 .* does not take grades"),
        (CANVAS.splitlines()[0], WEEK_3, "no students"),
        (CANVAS.replace(b'"A07, Student"', b"A07, Student"), WEEK_3, "row 10: there are more cells"),
        (sample("moodle_responses.csv"), 0, "not those of a gradebook"),
        (xlsx_file(Grades=[["Email address"]]), 0, "again as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_filled_says_why(data, column, message):
    with pytest.raises(InputError, match=message):
        fill(data, column=column)

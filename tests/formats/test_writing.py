import io
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from grader.formats.gradebooks import Lms, Scale, StudentGrade, write_new_file
from grader.formats.students import FileStudent
from grader.formats.table import write_csv
from grader.formats.workbook import write_xlsx
from tests.formats.files import rows_of

FORMULAS = ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", " =1"]


def written_row(*cells, title="Scores"):
    return load_workbook(io.BytesIO(write_xlsx({title: [cells]}))).active[1]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_csv_guards_text_that_starts_like_a_formula_but_not_numbers(text):
    assert write_csv([[text, Decimal("-1.5")]]) == f"'{text},-1.5\r\n"


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, "#N/A", "007301"]
    cells = [(cell.value, cell.data_type) for cell in written_row(*texts, Decimal("3.33"))]
    assert cells == [*((text, "s") for text in texts), (3.33, "n")]


def test_text_in_a_workbook_stays_text_when_it_is_edited():
    assert [cell.quotePrefix for cell in written_row("=1+1", "007301", "so")] == [True, True, False]


def test_what_a_workbook_cannot_hold_is_replaced_visibly():
    bell, long = written_row("a\x07b", "x" * 40_000, title="Quiz 1/2: " + "y" * 40)
    assert (bell.value, bell.parent.title) == ("a b", "Quiz 1 2 " + "y" * 22)
    assert long.value.endswith("too long for a spreadsheet cell]")


def uploaded_row(lms, student, comment=""):
    mark = StudentGrade(student, Decimal(1), Decimal(1), feedback=comment)
    return rows_of(write_new_file(lms, "Quiz", Scale(), [mark], "7").data)[-1]


@pytest.mark.parametrize("lms", Lms)
def test_an_upload_changes_no_identifier_or_comment(lms):
    row = uploaded_row(lms, FileStudent("x", username="+447700900001"), "- good")
    assert "+447700900001" in row
    assert ("- good" in row) is (lms in (Lms.MOODLE, Lms.BLACKBOARD))


@pytest.mark.parametrize("lms", [Lms.CANVAS, Lms.BLACKBOARD])
def test_a_name_in_an_upload_runs_no_formula(lms):
    assert uploaded_row(lms, FileStudent("a01", username="a01", name="=1+1"))[0] == "'=1+1"


def test_a_section_in_an_upload_runs_no_formula():
    assert "'=1+1" in uploaded_row(Lms.CANVAS, FileStudent("a01", username="a01", section="=1+1"))


@pytest.mark.parametrize(
    ("comment", "written"),
    [
        ("Use \\frac, or a\\b", "Use \\frac, or a\\b"),
        ("Yes, C:\\", "Yes, C:\\ "),
        ('Type "\\"', 'Type "\\ "'),
    ],
)
def test_no_backslash_escapes_a_quotation_mark_for_moodle(comment, written):
    assert uploaded_row(Lms.MOODLE, FileStudent("a01", username="a01"), comment)[-1] == written

"""An export that has been through a spreadsheet or an editor gives what the clean one gives."""

from datetime import datetime

import pytest
from openpyxl import Workbook

from grader.errors import InputError
from grader.formats.responses import AmbiguousOption, parse_response_file
from tests.examples import table
from tests.formats.files import comparable, csv_file, responses, rows_of, sample, saved, triples, xlsx_file

EXPORTS = [
    "canvas_classic_student_analysis.csv",
    "canvas_new_quizzes_student_analysis.csv",
    "moodle_responses.csv",
    "google_forms_quiz.csv",
    "blackboard_by_question_and_user.csv",
    "d2l_attempt_details.csv",
]
CHANGES = {
    "semicolons": lambda rows: csv_file(*rows, delimiter=";"),
    "tabs in UTF-16": lambda rows: table(rows, delimiter="\t").encode("utf-16"),
    "byte-order mark": lambda rows: table(rows).encode("utf-8-sig"),
    "old Mac line ends": lambda rows: table(rows, lineterminator="\n").replace("\n", "\r").encode(),
    "headings": lambda rows: csv_file([f" {h.upper()} " if len(h) < 30 else h for h in rows[0]], *rows[1:]),
    "empty rows": lambda rows: csv_file([], rows[0], [], *rows[1:3], [""] * 4, *rows[3:], []),
    "title rows": lambda rows: csv_file(["Week 3 quiz"], ["Exported", "today"], [], *rows),
    "separator line": lambda rows: b"sep=;\r\n" + csv_file(*rows, delimiter=";"),
    "several sheets": lambda rows: xlsx_file(Notes=[["To do"], ["Mark these"]], Answers=rows, Empty=[]),
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("change", CHANGES)
def test_an_export_saved_another_way_reads_the_same(name, change):
    changed = CHANGES[change](rows_of(sample(name)))
    assert comparable(triples(changed)) == comparable(triples(sample(name)))


def test_two_sheets_of_answers_are_asked_about():
    data = xlsx_file(A=[["student", "Why?"], ["s1", "one"]], B=[["student", "Why?"], ["s2", "two"]])
    ambiguity = parse_response_file(data).ambiguity
    assert (ambiguity.option, ambiguity.choices) == (AmbiguousOption.SHEET, ("A", "B"))
    assert triples(data, sheet="b") == [("s2", "Why?", "two")]


def test_a_workbooks_cells_read_as_they_are_shown():
    workbook = Workbook()
    for row in [["student", "Date", "Share?", "Sum?"], [7301, datetime(2026, 9, 1, 9), 0.25, 0.1 + 0.2]]:
        workbook.active.append(row)
    workbook.active["A2"].number_format, workbook.active["C2"].number_format = "000000", "0%"
    assert triples(saved(workbook)) == [("007301", "Share?", "25%"), ("007301", "Sum?", "0.3")]


def test_a_pasted_table_is_split_at_its_tabs_however_regular_its_commas():
    pasted = b'student\tWhy, really?\ns1\tone, two\ns2\t"Cold" moves, I think\n'
    assert [answer for _, _, answer in triples(pasted)] == ["one, two", '"Cold" moves, I think']


def test_a_line_of_totals_is_left_out_with_a_note():
    found = responses(b"student,Why?\ns1,one\nTotal,1\n")
    assert [student.key for student in found.students] == ["s1"]
    assert found.notes == ("Rows that look like totals were left out: 3.",)


def test_a_question_called_mean_is_not_a_line_of_totals():
    assert triples(b"question,student,answer\nmean,s1,42\n") == [("s1", "mean", "42")]


def test_a_column_without_a_heading_is_named_as_left_out():
    assert responses(b"student,Why?,,How?,\ns1,one,stray,two,\n").left_out == ("Column 3",)


@pytest.mark.parametrize(
    ("encoding", "name", "answer"),
    [
        ("cp1250", "Jiří Vzorový", "Led má menší hustotu než voda, protože mrzne."),
        ("cp1250", "Minta Győző", "A jég sűrűsége kisebb, mint a vízé."),
        ("cp1251", "Иван Образец", "Лёд легче воды."),
        ("cp1252", "Zoë Sample", "It’s less dense at 0 °C."),
        ("cp1252", "Élève Un", "La glace est moins dense que l’eau."),
        ("cp1253", "Νίκος Δείγμα", "Ο πάγος είναι ελαφρύτερος."),
        ("cp1254", "Ayşe Örnek", "Buzun yoğunluğu sudan daha düşüktür, bu yüzden batmaz ve yukarı çıkar."),
        ("cp1255", "דנה לדוגמה", "הקרח קל יותר ממים"),
        ("cp1256", "أحمد مثال", "الجليد أقل كثافة من الماء"),
        ("cp932", "見本太郎", "氷は水より密度が小さいから"),
        ("gbk", "张样本", "冰的密度比水小"),
    ],
)
def test_a_file_in_a_windows_code_page_keeps_its_letters(encoding, name, answer):
    data = table([["student id", "name", "Why?"], [1, name, answer]], delimiter=";").encode(encoding)
    assert [(row.name, row.answer) for row in responses(data).rows()] == [(name, answer)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "students",
    [
        ("s8", "s9", "s10"),
        ("1001", "1002", "1003"),
        ("ann@school.example", "bo.sample@school.example", "cy@school.example"),
        ("asample", "bsample", "csample"),
        ("Ann Sample", "Bo Sample", "Cy O'Sample"),
    ],
)
@pytest.mark.parametrize("closing", [("It is cold", 'It is 5"'), ('They say so"', "It is cold")])
def test_an_open_quotation_mark_does_not_swallow_later_rows(delimiter, students, closing):
    lines = [("student", "Why?"), *zip(students, ('"It floats', *closing), strict=True)]
    with pytest.raises(InputError, match="row 2: a cell starts with a quotation mark"):
        responses("".join(delimiter.join(line) + "\n" for line in lines).encode())


@pytest.mark.parametrize("student", ["s1", "1001", "asample", "Ann Sample", "ann@school.example"])
@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize(
    "answer",
    ["It floats.\nHowever, it melts.", "one\ntwo, three\nfour, five", "x,y\n1,2\n3,4", "int a;\nreturn a;"],
)
def test_an_answer_of_several_lines_is_not_taken_for_swallowed_rows(student, delimiter, answer):
    data = csv_file(["student", "Why?"], [student, answer], delimiter=delimiter)
    assert triples(data) == [(student, "Why?", answer)]


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("titles", [19, 20, 45])
def test_headings_are_found_below_any_number_of_titles(name, titles):
    data = csv_file(*([f"Note {number}"] for number in range(titles)), *rows_of(sample(name)))
    assert comparable(triples(data)) == comparable(triples(sample(name)))


def test_headings_below_another_table_are_pointed_to():
    data = csv_file(*([f"Setting {n}", "on"] for n in range(20)), ["student", "Why?"], ["s1", "one"])
    message = parse_response_file(data).ambiguity.message
    assert "row 21: this looks like the headings, which must be within the first 20" in message
    assert triples(data, header_row=21) == [("s1", "Why?", "one")]

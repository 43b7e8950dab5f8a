"""Limits that would take a large file to reach are lowered, so that the tests stay quick."""

import tracemalloc

import pytest

from grader.errors import InputError
from grader.formats import archive, table, text
from grader.formats.banks import builder, read_bank, xml_tree
from grader.formats.gradebooks import read_gradebook
from grader.formats.responses import parse_response_file
from grader.formats.roster import read_roster
from tests.examples import MUSCLES, questions_file
from tests.formats.files import csv_file, responses, sample, triples, unzipped, xlsx_file, zip_file

ROWS = [["student", "Why?"], ["s1", "one"], ["s2", "two"]]
READERS = [parse_response_file, read_roster, read_bank, read_gradebook]


@pytest.mark.parametrize("read", READERS)
def test_a_file_that_is_too_large_is_refused(read):
    with pytest.raises(InputError, match="larger than 50 MB"):
        read(b"a" * (text.MOST_BYTES + 1))


@pytest.mark.parametrize(
    ("module", "limit", "reached", "read", "data"),
    [
        (table, "MOST_ROWS", 3, parse_response_file, csv_file(*ROWS)),
        (table, "MOST_ROWS", 3, parse_response_file, xlsx_file(A=ROWS)),
        (table, "MOST_ROWS", 10, read_gradebook, sample("gradebook/canvas_gradebook_export.csv")),
        (table, "MOST_CELLS", 6, parse_response_file, csv_file(*ROWS)),
        (table, "MOST_CELLS", 12, parse_response_file, xlsx_file(A=ROWS, B=ROWS)),
        (archive, "MOST_UNZIPPED_BYTES", 30, parse_response_file, zip_file({"a.csv": csv_file(*ROWS)})),
        (archive, "MOST_MEMBERS", 2, parse_response_file, zip_file({"a.csv": csv_file(*ROWS), "b": ""})),
        (xml_tree, "MOST_ELEMENTS", 2, read_bank, b'<quiz><question type="cloze"/></quiz>'),
        (builder, "MOST_QUESTIONS", 2, read_bank, b"Why?{}\n\nHow?{}"),
        (builder, "MOST_QUESTIONS", 2, read_bank, b"question,reference\nWhy?,So\nHow?,Thus\n"),
        (builder, "MOST_QUESTIONS", 2, read_bank, questions_file(MUSCLES, MUSCLES | {"id": "b"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_can_be_reached_but_not_passed(monkeypatch, module, limit, reached, read, data):
    monkeypatch.setattr(module, limit, reached)
    read(data)
    monkeypatch.setattr(module, limit, reached - 1)
    with pytest.raises(InputError, match=r"at most|more than"):
        read(data)


@pytest.mark.parametrize("read", READERS)
def test_too_many_columns_are_refused(read):
    with pytest.raises(InputError, match="2,000 columns"):
        read(csv_file(["a"] * 2_001, ["b"] * 2_001))


def test_a_workbook_cannot_claim_endless_empty_rows(monkeypatch):
    monkeypatch.setattr(table, "MOST_CELLS", 1_000)
    parts, sheet = unzipped(xlsx_file(A=ROWS)), "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", b'<row r="5000"/></sheetData>')
    with pytest.raises(InputError, match="1,000 cells"):
        parse_response_file(zip_file(parts))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"<quiz>" + b"<a>" * 100 + b"</a>" * 100 + b"</quiz>", "nested more than 100 deep"),
        (b'<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>', "declares entities"),
        (b'[{"points": 1e9999999999999999999}]', "number far larger"),
        (questions_file(MUSCLES | {"id": "x" * 101}), "at most 100 characters"),
        (questions_file(MUSCLES | {"text": "x" * 5_001}), "at most 5,000 characters"),
        (questions_file(MUSCLES | {"points": 1_001}), "to 1000"),
        (questions_file(MUSCLES | {"references": ["x"] * 51}), "at most 50"),
        (questions_file(MUSCLES | {"misconceptions": ["x"] * 21}), "at most 20"),
        (
            questions_file(MUSCLES | {"references": [{"text": "x", "facets": [{"w1": "x"}] * 51}]}),
            "at most 50",
        ),
        (
            questions_file(
                MUSCLES | {"references": [{"text": "x", "facets": [{"w1": "x", "accepted": ["y"] * 31}]}]}
            ),
            "at most 30",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_outsized_question_file_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read_bank(data)


def test_an_outsized_identifier_is_refused():
    with pytest.raises(InputError, match="row 2: the student is longer than 200"):
        responses(csv_file(ROWS[0], ["7" * 201, "one"]))


@pytest.mark.parametrize(
    "make",
    [
        lambda text: csv_file(["student", text], ["s1", "one"]),
        lambda text: csv_file(["student", "question", "answer"], ["s1", text, "one"]),
    ],
    ids=["heading", "cell"],
)
def test_an_outsized_question_in_a_file_of_answers_is_refused(make):
    assert triples(make("x" * 5_000))
    with pytest.raises(InputError, match=r"has 5,001 characters.*at most 5,000"):
        responses(make("x" * 5_001))


@pytest.mark.parametrize(("limit", "most"), [("MOST_CELLS", 400_039), ("MOST_ROWS", 20_001)])
@pytest.mark.parametrize("delimiter", ",\t")
def test_too_large_a_table_is_refused_before_its_cells_are_held(monkeypatch, limit, most, delimiter):
    rows = [["ab", "c,\nd", *["ef"] * 18]] * 20_000
    data = csv_file(["a"] * 20, ["b"] * 20, *rows, delimiter=delimiter)
    monkeypatch.setattr(table, limit, most)
    monkeypatch.setattr(table, "_DIALECT_SAMPLE", 500)
    text.decode(data)  # Loads the decoder's tables, which are not the file's cost.
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="at most"):
            parse_response_file(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(data)


def test_separators_inside_answers_do_not_count_as_cells(monkeypatch):
    monkeypatch.setattr(table, "MOST_CELLS", 4)
    monkeypatch.setattr(table, "MOST_ROWS", 2)
    answer = 'One, "two",\nthree, four.'
    assert triples(csv_file(ROWS[0], ["s1", answer])) == [("s1", "Why?", answer)]


def test_a_very_long_answer_is_kept_whole():
    answer = "Heat moves. " * 20_000 + "The end."
    assert triples(csv_file(*ROWS, ["s3", answer]))[-1][2] == answer

"""Seeded by the profile in conftest.py."""

import contextlib
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.rubric import Question, Reference
from grader.errors import InputError
from grader.formats.banks import BankFormat, read_bank, write_bank
from grader.formats.gradebooks import Scale, StudentGrade, fill_gradebook, read_gradebook
from grader.formats.responses import parse_response_file
from grader.formats.roster import read_roster
from grader.formats.students import FileStudent
from grader.formats.workbook import write_xlsx
from tests.formats.files import csv_file, rows_of, sample, triples

WORDS = st.text('abZé北7<>&{}=~#:\\*",;%[]/-', min_size=1, max_size=6)
LINES = st.lists(WORDS, max_size=3).map(lambda words: " ".join([*words, "w"]))
TEXTS = st.lists(LINES, min_size=1, max_size=2).map("\n".join)


@pytest.mark.parametrize("form", BankFormat)
@settings(max_examples=40)
@given(LINES, TEXTS, st.lists(TEXTS, max_size=2, unique=True), st.decimals("0.01", 1000, places=2))
def test_a_written_bank_is_read_back_unchanged(form, name, text, references, points):
    questions = (Question(name, text, tuple(map(Reference, references)), points),)
    assert read_bank(write_bank(questions, form)).questions == questions


@settings(max_examples=20)
@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_a_written_workbook_is_read_back_unchanged(answers):
    rows = [(f"00{number}", "q", answer) for number, answer in enumerate(answers)]
    assert triples(write_xlsx({"Answers": [("student", "question", "answer"), *rows]})) == rows


@settings(max_examples=25)
@given(st.lists(st.none() | st.decimals(0, 5, places=2), min_size=6, max_size=6))
def test_filling_writes_each_total_exactly_and_nothing_else(totals):
    data = sample("gradebook/canvas_gradebook_export.csv")
    marks = []
    for number, total in enumerate(totals, 1):
        marks.append(StudentGrade(FileStudent("", username=f"a0{number}"), total, Decimal(5)))
    export = read_gradebook(data)
    after = rows_of(fill_gradebook(export, export.column(5), Scale(Decimal(5)), marks).data)
    before = zip(rows_of(data)[3:9], totals, strict=True)
    expected = [[*row[:5], total] for row, total in before if total is not None]
    assert [[*row[:5], *map(Decimal, row[5:])] for row in after[2:]] == expected


def answers(data):
    found = parse_response_file(data).responses
    pairs = [(answer.student, answer.question) for answer in found.answers]
    assert len(set(pairs)) == len(pairs)
    assert {student for student, _ in pairs} <= {student.key for student in found.students}


HEADINGS = (
    *(
        "student",
        "email",
        "Name",
        "Surname",
        "Timestamp",
        "Start time",
        "Completion time",
        "n correct",
        "State",
    ),
    *("Why?", "Why? [Score]", "Why? [Nota]", "Points - Why?", "Why? (2)", "9: Why?", "2.0", "0", "Score"),
    *(
        "Response 1",
        "Response A",
        "Right answer 1",
        "Frage 1",
        "Antwort 1",
        "Note/4,00",
        "question",
        "answer",
        "",
    ),
)
CELLS = ("", "-", "7", "0", "KEY", "Out of", "a@school.example", "2026-09-14 09:00", "-- / 0", "1 / 2", "so")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(HEADINGS), min_size=2, max_size=10), st.randoms(use_true_random=False))
def test_any_mix_of_familiar_columns_gives_a_result_or_a_message(headings, random):
    usual = [random.choice(CELLS) for _ in headings]
    rows = [[random.choice([cell, cell, random.choice(CELLS)]) for cell in usual] for _ in range(3)]
    with contextlib.suppress(InputError):
        answers(csv_file(headings, *rows))


def questions(data):
    assert all(question.id and question.text for question in read_bank(data).questions)


def students(data):
    roster = read_roster(data)
    assert bool(roster.students) != bool(roster.problem)


def grades(data):
    export = read_gradebook(data)
    assert fill_gradebook(export, export.columns[0], Scale(), []).only_in_file == list(export.students)


@pytest.mark.parametrize("check", [answers, questions, students, grades])
@settings(max_examples=40)
@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"<quiz>", b"[{", b"::"]), st.binary(max_size=80))
def test_any_bytes_give_a_result_or_a_message(check, start, rest):
    with contextlib.suppress(InputError):
        check(start + rest)


@pytest.mark.parametrize(
    ("check", "name"),
    [
        (answers, "canvas_classic_student_analysis.csv"),
        (answers, "d2l_attempt_details.csv"),
        (answers, "blackboard_by_user.xls"),
        (answers, "moodle_responses.xlsx"),
        (questions, "moodle_questions.xml"),
        (questions, "questions.gift.txt"),
        (questions, "canvas_quiz_qti.zip"),
        (students, "gradebook/canvas_gradebook_export.csv"),
        (grades, "gradebook/canvas_gradebook_export.csv"),
    ],
)
@settings(max_examples=25)
@given(st.randoms(), st.binary(max_size=4))
def test_a_damaged_file_gives_a_result_or_a_message(check, name, random, patch):
    data = bytearray(sample(name))
    start = random.randrange(len(data))
    data[start : start + random.randrange(8)] = patch
    with contextlib.suppress(InputError):
        check(bytes(data))

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.formats.responses import QuestionFinder, read_responses
from grader.text import tidy
from tests.examples import table

HEADER = ("student", "question", "answer")
ROWS = [
    ("007301", "muscles", "They pull, and bones move; that's all."),
    ("Zoë", "muscles", 'She said "move"\nand then “stop”.'),
    ("s3", "muscles", ""),
]


def triples(data, **options):
    return [(row.student, row.question, row.answer) for row in read_responses(data, **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_the_same(encoding, delimiter, line_end):
    text = table([HEADER, *ROWS], delimiter=delimiter, lineterminator="\n").replace("\n", line_end)
    assert triples(text.encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [(" Student ", "QUESTION", "Answer"), *ROWS],
        [("Quiz 3, autumn term",), (), HEADER, *ROWS],
        [HEADER, ROWS[0], ("", "", ""), (), *ROWS[1:], ("", "", "")],
        [HEADER, ROWS[0], HEADER, *ROWS[1:], ROWS[0]],
        [(*reversed(row), "") for row in [HEADER, *ROWS]],
    ],
    ids=["letter case", "title", "empty rows", "two files pasted together", "other order"],
)
def test_untidy_layouts_read_the_same(rows):
    assert triples(table(rows).encode()) == ROWS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        (b"student,question,answer\n", "no answers below the headings in row 1"),
        (b"student,question\ns1,q\n", "row 1: no column is headed “answer”"),
        (b"student,question,answer\ns1,q,a\n,q,b\n", "row 3: the student is missing"),
        (b"student,question,answer\ns1,q,a\ns2,q,b\ns3,q,one, two\n", "row 4: there are more cells"),
        (b'student,question,answer\ns1,q,"open\ns2,q,b\n', "row 2: a cell starts with a quotation mark"),
        (b"student,question,answer\ns1,q,a\nS1,q,b\n", "rows 2 and 3: “s1” has two different answers"),
        (b"student,question,answer,answer\ns1,q,a,b\n", "more than one column"),
    ],
)
def test_bad_files_name_the_row_and_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_responses(data)


def test_the_student_column_can_be_named():
    assert triples(b"Pupil no.,question,answer\n7,q,a\n", student_column="pupil no") == [("7", "q", "a")]


def test_a_question_is_found_by_id_or_by_its_text_as_typed():
    finder = QuestionFinder([("Q1", "What\u2019s a muscle?", "first"), ("q2", "Why?", "second")])
    rows = read_responses(table([HEADER, ("a", "q1", ""), ("b", "what's a  muscle", "")]).encode())
    assert [question for _, question in finder.match(rows)] == ["first", "first"]
    with pytest.raises(InputError, match=r"row 2: no question has the id or the text “q3”"):
        finder.match(read_responses(table([HEADER, ("a", "q3", "")]).encode()))


ANSWERS = st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from(',;\t"\n'), max_size=40)


@given(st.lists(ANSWERS.map(tidy), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_written_answers_are_read_back_unchanged(answers, delimiter):
    rows = [(f"s{number}", "q", answer) for number, answer in enumerate(answers)]
    assert triples(table([HEADER, *rows], delimiter=delimiter).encode()) == rows


@given(st.sampled_from([b"", b"student,question,answer\n"]), st.binary(max_size=200))
def test_any_bytes_give_rows_or_a_message(start, rest):
    with contextlib.suppress(InputError):
        assert all(row.student and row.question for row in read_responses(start + rest))

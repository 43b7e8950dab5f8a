import contextlib

import pytest
from docx import Document
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.formats.scheme_files import is_document, match_sections, read_scheme_file
from tests.formats.files import sample, saved, unzipped, xlsx_file, zip_file
from tests.formats.scheme_files.documents import pdf_file, read, with_table

WORD = saved(with_table(["Question", "Answer"], ["1", "aorta"]))
PDF = pdf_file("BT /F 12 Tf 72 700 Td (1. aorta) Tj ET")
SCAN = pdf_file("595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI")
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"
OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(100)
REFUSED = {
    "scan": (SCAN, "no text.*scan"),
    "locked pdf": (pdf_file(trailer=LOCK), "locked by a password"),
    "cut pdf": (PDF[:40], "damaged"),
    "long pdf": (pdf_file(pages=61), "more than 60 pages"),
    "doc": (OLD_OFFICE, r"old Office file.*\.docx"),
    "locked docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "locked by a password"),
    "cut docx": (WORD[:-500], "damaged"),
    "broken docx": (zip_file(unzipped(WORD) | {"word/document.xml": b"<w:"}), "damaged"),
    "swollen docx": (zip_file({"word/document.xml": bytes(21_000_000)}), "more than 20 MB"),
    "empty docx": (saved(Document()), "no text"),
    "workbook": (xlsx_file(Sheet=[["a"]]), "neither a Word document"),
    "photo": (b"\xff\xd8\xff\xe0", "a picture"),
    "long text": (b"word " * 70_000, "more than 200,000 characters"),
    "long paragraph": (b"word " * 2_000, "longer than 5,000 characters"),
    "nothing": (b"", "empty"),
}
PIECES = st.sampled_from(
    [
        *[
            "1.",
            "2.",
            "Q3",
            "1(a)",
            "(b)",
            "(i)",
            "01.2",
            "1",
            "2",
            "Section B",
            "Instructions",
            "•",
            "✓",
            "M1",
        ],
        *[
            "Why?",
            "Name it.",
            "Answer:",
            "(1)",
            "[2 marks]",
            "(Total 4)",
            "Total",
            "heat",
            "²",
            "٣",
            "½",
            "3–4",
        ],
        *["Question", "Answer", "Marks", "Guidance", "Level", "", " ", " ", "\t", "|", "\n", "\n", "\n"],
    ]
)
TEXTS = st.lists(PIECES, max_size=30).map(" ".join)


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name):
    data, message = REFUSED[name]
    with pytest.raises(InputError, match=message):
        read_scheme_file(data)


def test_a_document_is_told_by_its_content():
    assert read(WORD) == read(PDF) == [("1", "", "aorta", None)]
    assert all(map(is_document, [WORD, WORD[:-10], PDF, SCAN]))
    assert not any(map(is_document, [b"", b"1. aorta", OLD_OFFICE, b"PK\x03\x04", xlsx_file(Sheet=[["a"]])]))


@settings(max_examples=400)
@given(st.binary() | st.one_of(st.text(), TEXTS).map(str.encode), st.lists(TEXTS, max_size=3))
def test_any_bytes_give_sections_or_a_message(data, questions):
    with contextlib.suppress(InputError):
        sections = read_scheme_file(data)
        assert sections
        assert len(match_sections(sections, questions)) == len(questions)


@settings(max_examples=40)
@given(st.lists(st.lists(PIECES, min_size=3, max_size=3), min_size=1, max_size=5))
def test_any_table_gives_sections_or_a_message(rows):
    with contextlib.suppress(InputError):
        assert read(with_table(["Question", "Answer", "Marks"], *rows))


@settings(max_examples=40)
@given(st.sampled_from([WORD, PDF, sample("schemes/unruled.pdf")]), st.floats(0, 1), st.binary(max_size=20))
def test_any_damage_gives_sections_or_a_message(data, share, noise):
    place = int(share * len(data))
    with contextlib.suppress(InputError):
        assert read_scheme_file(data[:place] + noise + data[place + len(noise) :])

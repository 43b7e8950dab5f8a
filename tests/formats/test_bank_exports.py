"""Seeded by the profile in conftest.py."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.rubric import Question, Reference
from grader.formats.banks import BankFormat, read_bank, write_bank
from grader.formats.banks.xml_tree import read_tree
from tests.formats.files import sample, unzipped

PIECES = [
    *'aé北7<>&{}=~#:\\*",;%[]/-$?',
    *[" ", "    ", "\t", "\xa0", "\n", "\n\n", "\n\n\n", "\nOR\n", "\n\nOR\n\n", "\n    ", "\n// ", "::"],
    *["<p>", "<br>", "&amp;", "]]>", "####", "\\n", "[id:x]", "[html]", "(2 marks)", "Total", "question"],
    '<p class="another-reference">OR</p>',
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: ("".join(pieces) + "w").strip())
NAMES = st.text("aé7<&{=#:\\,/-]", max_size=4)
POINTS = st.decimals("0.01", 1000, places=2)
SECRET = Question("q", "Why?", (Reference("Secret [id:x] [tag:y]\n\nsecret"), Reference("Also secret")))


@st.composite
def banks(draw):
    questions = []
    for number in range(draw(st.integers(1, 3))):
        references = tuple(map(Reference, draw(st.lists(TEXTS, max_size=3, unique=True))))
        questions.append(Question(f"{draw(NAMES)}.{number}", draw(TEXTS), references, draw(POINTS)))
    return tuple(questions)


@pytest.mark.parametrize("form", BankFormat)
@settings(max_examples=100)
@given(banks())
def test_every_format_gives_back_exactly_what_was_written(form, questions):
    bank = read_bank(write_bank(questions, form))
    assert (bank.format, bank.questions) == (form, questions)
    assert not any([bank.skipped, bank.notes, bank.without_id, bank.without_points])


def test_gift_has_references_only_in_the_comments_that_moodle_drops():
    text = write_bank([SECRET], BankFormat.GIFT).decode()
    assert re.sub("(?m)^//.*\n", "", text) == "::q::[html]<p>Why?</p>{}\n"
    assert "[id:" not in text
    assert "[tag:" not in text


@pytest.mark.parametrize(
    ("form", "place"), [(BankFormat.QTI, ".//item/qticomment"), (BankFormat.MOODLE_XML, ".//graderinfo/text")]
)
def test_xml_has_references_only_where_students_never_see_them(form, place):
    data = write_bank([SECRET], form)
    if form is BankFormat.QTI:
        (data,) = (member for name, member in unzipped(data).items() if name != "imsmanifest.xml")
    root = read_tree(data.decode())
    assert [element for element in root.iter() if "secret" in (element.text or "")] == [root.find(place)]


@pytest.mark.parametrize("form", [form for form in BankFormat if form is not BankFormat.JSON])
def test_a_question_that_is_marked_by_hand_does_not_gain_a_reference(form):
    (question,) = read_bank(write_bank([Question("q", "Draw it.", (), by_hand=True)], form)).questions
    assert question.references == ()


@pytest.mark.parametrize("form", BankFormat)
def test_the_first_releases_exports_are_read_with_their_references(form):
    ice, double = read_bank(sample(f"banks/exported-by-0.1.0{form.extension}")).questions
    assert [reference.text for reference in ice.references] == [
        "It is less dense.\nOR\nIt is lighter for its size.",
        "Water expands as it freezes.",
    ]
    assert ice.points == Decimal(1 if form is BankFormat.GIFT else 2)
    assert double.references == (Reference("def double(x):\n    return 2 * x"),)

"""What holds for every judge, whatever the teacher and the students type."""

import logging
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.recognise.judges.kinds import is_unit, kind_of, split_unit
from grader.engine.recognise.judges.protocol import SURE, UNSURE
from grader.engine.recognise.judges.quantities.figures import figures
from grader.engine.rubric import Kind, Point
from grader.formats.reason_wording import sentence

KEYS = {
    Kind.TERM: "left ventricle",
    Kind.NUMBER: "12.5 m/s",
    Kind.UNIT: "m/s",
    Kind.WORKING: "150 ÷ 12",
    Kind.ALGEBRA: "y = (x + 2)(x + 3)",
    Kind.CHEMISTRY: "2H2 + O2 → 2H2O",
    Kind.DATE: "4 July 1776",
    Kind.ORDERED_LIST: "egg, larva, 3",
    Kind.LIST: "red, green",
    Kind.CHOICE: "B - red",
    Kind.VERBATIM: "allé(e) au cinéma",
    Kind.OPINION: "a clear judgement",
    Kind.BY_HAND: "a diagram",
}
PIECES = """
    0 1 2 12.5 150 1776 1,000 ( ) / ^ ² ⁻ - + = < × x y e . , : % ± √ ½ £ ° → m s kg per or and not to
    H2 O2 July BC left ventricle red egg B true İ ß ٣ ſ one half million
"""
TEXTS = st.one_of(
    st.text(max_size=30),
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", "\n"]), max_size=14).map("".join),
    st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join),
)


@pytest.fixture(autouse=True)
def no_error_is_swallowed(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


def check(finding, answer):
    assert finding.chance in (SURE, UNSURE)
    assert sentence(finding.reason)
    for start, end in finding.evidence:
        assert 0 <= start < end <= len(answer)


def test_every_kind_but_prose_has_a_judge(judges):
    assert set(judges) == set(Kind) - {Kind.PROSE}


@pytest.mark.parametrize("kind", KEYS)
@settings(max_examples=60)
@given(answer=TEXTS)
def test_any_answer_gets_a_finding(find, kind, answer):
    check(find("Answer it.", Point(statement=KEYS[kind], kind=kind), answer), answer)


@pytest.mark.parametrize("kind", KEYS)
@settings(max_examples=40)
@given(key=TEXTS.filter(str.strip), answer=TEXTS)
def test_any_kind_can_be_set_on_any_wording(find, kind, key, answer):
    point = Point(statement=key, kind=kind)
    check(find("Simplify.", point, answer), answer)
    check(find("Simplify.", point, key), key)


@given(text=TEXTS, question=TEXTS)
def test_any_wording_has_a_kind(text, question):
    assert kind_of(text, question) in Kind
    is_unit(text)
    split_unit(text)


@pytest.mark.parametrize(
    "kind", ["number", "unit", "working", "algebra", "chemistry", "date", "list", "choice"]
)
def test_a_wording_that_is_not_of_its_kind_sends_answers_to_review(find, kind):
    finding = find("Why?", Point(statement="the leaves wilt", kind=kind), "the leaves wilt")
    assert finding.chance == UNSURE
    assert "could not be read" in sentence(finding.reason)


@pytest.mark.parametrize("kind", KEYS)
def test_a_very_long_answer_goes_to_review(find, kind):
    assert find("Answer it.", Point(statement=KEYS[kind], kind=kind), "(9/" * 7000).chance == UNSURE


def test_an_answer_is_never_run_as_code(outcome, tmp_path):
    target = tmp_path / "made"
    assert outcome("Simplify.", "2x + 1", f"open({str(target)!r}, 'w')").startswith("wrong")
    assert not target.exists()


@given(digits=st.integers(-(10**9), 10**9), places=st.sampled_from([0, 1, 2, 4]))
def test_a_number_reads_back_from_each_notation(digits, places):
    number = Decimal(digits).scaleb(-places)
    mantissa, exponent = f"{number:e}".split("e")
    superscript = exponent.lstrip("+").translate(str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))
    notations = [
        f"{number:f}",
        f"{number:,f}",
        f"{number:,f}".replace(",", " "),
        f"{number:f}".replace(".", ","),
        f"{number:e}",
        f"{mantissa} × 10^{exponent}",
        f"{mantissa}x10{superscript}",
    ]
    for written in notations:
        assert [figure.value for figure in figures(written)] == [number], written

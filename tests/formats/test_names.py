import pytest

from grader.formats.names import looks_mistyped, names_agree


@pytest.mark.parametrize("name", ["SAMPLE, Zoe", "Zoë", "Z. Sample", "Zoë Sampel", "Zoë Ann Sample"])
def test_a_name_can_be_typed_in_several_ways(name):
    assert names_agree(name, "Zoë Sample")


@pytest.mark.parametrize("name", ["Bo Sample", "Zoë Park", "Sam S.", "Zia Sample"])
def test_another_name_does_not_agree(name):
    assert not names_agree(name, "Zoë Sample")


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("ann.sample@home.example", "ann.sample@school.example"),
        ("sample.ann@school.example", "ann.sample@school.example"),
        ("ann.sampel@school.example", "ann.sample@school.example"),
        ("ann.sampleschool.example", "ann.sample@school.example"),
        ("7301", "007301"),
    ],
)
def test_a_mistyped_identifier_is_noticed(typed, known):
    assert looks_mistyped(typed, known, digits_count=False)


@pytest.mark.parametrize(
    ("typed", "known"), [("007302", "007301"), ("pupil2@school.example", "pupil1@school.example")]
)
def test_a_classmates_number_looks_mistyped_only_where_digits_count(typed, known):
    assert not looks_mistyped(typed, known, digits_count=False)
    assert looks_mistyped(typed, known, digits_count=True)

"""The notations in the tables of docs/schemes.md, put into a scheme and read by the engine."""

from decimal import Decimal

import pytest

from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES
from grader.engine.languages import LANGUAGE_NAMES
from grader.engine.rubric import Kind, Question, Reference, Wording
from tests.docs.manual import blocks, code_spans, tables, text

PAGE = text("docs/schemes.md")
TWO_POINTS = "• bacteria die (1)\n• the milk keeps longer (1)"
FOUR_POINTS = "• ice melts\n• sea level rises\n• crops fail\n• forests burn"
DEVELOPED = "• ice melts, so sea level rises\n• crops fail, so people go hungry"
FRESH = "the milk stays fresh"


def notations(meaning):
    """Those of the one row whose meaning starts so."""
    found = []
    for table in tables(PAGE):
        for written, meant, *_ in table:
            if meant.startswith(meaning):
                found.append(code_spans(written))
    (spans,) = found
    assert spans
    return spans


@pytest.fixture
def read(engine):
    def read_scheme(scheme, points):
        question = Question("q", "Explain why.", (Reference(scheme),), points)
        reference = engine.decompose(question).references[0]
        assert reference.unread == ()
        return reference

    return read_scheme


def wordings(reference):
    return [point.wordings for point in reference.facets]


def test_the_opening_example(read):
    scheme = blocks(PAGE, "text")[0]
    reference = read(scheme, 2)
    assert wordings(reference) == [
        ("large surface area",),
        ("thin walls", "one cell thick"),
        ("blood supply",),
    ]
    assert reference.facets[1].rejects == ("thin cell walls",)
    assert reference.groups[0].needed == 2


def test_points_of_one_mark(read):
    numeral, separator, each = notations("Each is a point")
    for scheme in (
        f"{numeral} ice melts\n(ii) crops fail",
        f"ice melts{separator} crops fail",
        f"{each}\nice melts\ncrops fail",
    ):
        assert wordings(read(scheme, 2)) == [("ice melts",), ("crops fail",)]


@pytest.mark.parametrize("notation", notations("A point, and its marks"))
def test_marks(read, notation):
    marks = {"[2]": 2, "B2": 2, "(½)": Decimal("0.5")}.get(notation, 1)
    if notation[0].isalpha() or "…" in notation:
        line = notation.removesuffix(" …") + " {}"
    else:
        line = "{} " + notation
    reference = read(f"{line.format('ice melts')}\n{line.format('crops fail')}", 2 * marks)
    assert [(point.statement, point.weight) for point in reference.facets] == [
        ("ice melts", marks),
        ("crops fail", marks),
    ]


@pytest.mark.parametrize("notation", notations("Either earns"))
def test_alternatives(read, notation):
    line = notation.replace("a", "ice melts").replace("b", "crops fail")
    assert wordings(read(line, 1)) == [("ice melts", "crops fail")]


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [
        ("Likewise, sharing", ("turns milky", "turns cloudy")),
        ("The words in brackets", ("energy",)),
        ("An example earns", ("loss of land", "colonies")),
    ],
)
def test_the_wordings_of_a_point(read, meaning, expected):
    (notation,) = notations(meaning)
    assert wordings(read(f"• {notation}\n• crops fail", 2))[0] == expected


@pytest.mark.parametrize("notation", notations("Only so many count"))
def test_limits(read, notation):
    (group,) = read(f"{notation}\n{FOUR_POINTS}", 3 if "3" in notation else 2).groups
    assert (group.needed, group.most) in [(2, None), (None, 3)]


@pytest.mark.parametrize("notation", notations("On each line"))
def test_development(read, notation):
    point, development, *_ = read(f"{notation}\n{DEVELOPED}", 4).facets
    assert development.depends_on == (point.id,)


def test_dependence(read):
    (notation,) = notations("It counts only with")
    first, second = read(f"MP1 ice melts\nMP2 sea level rises\n{notation}", 2).facets
    assert second.depends_on == (first.id,)


def test_marks_by_how_many_points_are_made(read):
    bands = "\n".join(notations("Marks by how many"))
    assert read(f"{bands}\n{FOUR_POINTS}", 3).groups[0].marks_for[-2:] == (2, 3)


def test_the_better_of_two(read):
    full, part, _ = notations("The better of them")
    scheme = f"{full.replace('…', 'ice melts so sea level rises')}\n{part.replace('…', 'ice melts')}"
    first, second = read(scheme, 2).groups
    assert second.instead_of == first.id


def test_working(read):
    method, accuracy = notations("A right result")
    working, result = read(f"{method} 70 x 70\n{accuracy} 4900", 2).facets
    assert (working.kind, working.implied_by) == (Kind.WORKING, result.id)


def with_guidance(notation):
    return f"{TWO_POINTS}\n{notation.replace('…', FRESH)}"


@pytest.mark.parametrize("notation", notations("It earns the point"))
def test_allowing(read, notation):
    assert read(with_guidance(notation), 2).facets[1].alternatives == (FRESH,)


def test_a_word_for_another(read):
    (notation,) = notations("That word may stand")
    assert read(with_guidance(notation), 2).facets[0].accepted == (Wording("bugs", "bacteria"),)


@pytest.mark.parametrize("notation", notations("It earns nothing"))
def test_ignoring(read, notation):
    assert read(with_guidance(notation), 2).ignored == (FRESH,)


@pytest.mark.parametrize("notation", notations("It loses that point"))
def test_rejecting(read, notation):
    assert read(with_guidance(notation), 2).facets[1].rejects == (FRESH,)


@pytest.mark.parametrize("notation", notations("Other words"))
def test_other_words(read, notation):
    assert wordings(read(f"• ice melts {notation}\n• crops fail", 2))[0] == ("ice melts",)


def test_the_reverse_argument(read):
    (notation,) = notations("An answer that may be the reverse")
    assert read(with_guidance(notation), 2).facets[1].reversible


@pytest.mark.parametrize("notation", notations("Every answer short of full marks"))
def test_an_open_scheme(read, notation):
    assert read(f"{TWO_POINTS}\n{notation.replace('…', 'answers')}", 2).is_open


def test_a_criterion(read):
    (notation,) = notations("Every answer whose mark turns")
    assert read(with_guidance(notation), 3).facets[2].kind is Kind.BY_HAND


@pytest.mark.parametrize("language", sorted(GLOSSED_LANGUAGES))
def test_other_languages(engine, language):
    def read(scheme, points, question="?"):
        asked = Question("q", question, (Reference(scheme),), points, language=language)
        reference = engine.decompose(asked).references[0]
        assert reference.unread == (), scheme
        return reference

    (row,) = [row for table in tables(PAGE) for row in table if row[0] == LANGUAGE_NAMES[language]]
    marks, counts, (accept, ignore, reject), (either,) = map(code_spans, row[1:])
    for mark in marks:
        assert wordings(read(f"xilema largo {mark}\nfloema vivo {mark}", 2))[0] == ("xilema largo",)
    for count in counts:
        (group,) = read(f"{count}\n• xilema largo\n• floema vivo\n• estoma abierto", 2).groups
        assert (group.needed or group.most) == 2
    guidance = [accept.replace("…", "leño"), ignore.replace("…", "tallo"), reject.replace("…", "floema")]
    reference = read("\n".join([f"xilema {either} vaso", *guidance]), 1, "Name it.")
    assert wordings(reference) == [("xilema", "vaso", "leño")]
    assert (reference.ignored, reference.facets[0].rejects) == (("tallo",), ("floema",))

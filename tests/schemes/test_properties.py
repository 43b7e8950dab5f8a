"""A scheme that is written out from a rubric reads back as that rubric, and any text reads as something."""

from dataclasses import dataclass, replace
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.aggregate import scoring
from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.rubric import Group, Point, Question, Reference
from grader.formats.questions import parse_question, question_entry

SUBJECTS = ["the river", "each cell", "the army", "a bank", "the wire", "this poem", "the crowd", "our town"]
PREDICATES = ["grows larger", "loses heat", "needs water", "moves north", "stays calm", "gains weight"]
IDEAS = [f"{subject} {predicate}" for subject in SUBJECTS for predicate in PREDICATES]


@st.composite
def rubrics(draw):
    ideas = iter(draw(st.permutations(IDEAS)))
    count = draw(st.integers(2, 6))
    group = draw(st.sampled_from([None, Group("g", needed=count - 1), Group("g", most=count - 1)]))
    points = []
    for number in range(count):
        point = Point(
            statement=next(ideas),
            id=str(number),
            weight=1 if group else draw(st.sampled_from([1, 1, 2, Decimal("0.5")])),
            alternatives=tuple(next(ideas) for _ in range(draw(st.integers(0, 2)))),
            rejects=tuple(next(ideas) for _ in range(draw(st.integers(0, 1)))),
            reversible=draw(st.booleans()),
            depends_on=(str(number - 1),) if number and not group and draw(st.booleans()) else (),
            group=group.id if group else "",
        )
        points.append(point)
    ignored = tuple(next(ideas) for _ in range(draw(st.integers(0, 2))))
    groups = (group,) if group else ()
    return Reference("Unwritten", tuple(points), True, groups, is_open=draw(st.booleans()), ignored=ignored)


@dataclass
class Style:
    leader: str
    tag: str
    alternative: str
    reject: str
    ignore: str
    needed: str
    most: str
    depends: str
    others: str
    line_end: str


STYLES = st.builds(
    Style,
    leader=st.sampled_from(["", "• ", "- ", "{number}. ", "{number}) ", "MP{number} ", "({letter}) "]),
    tag=st.sampled_from([" ({})", " [{}]", " ({} marks)", " [{} pt]"]),
    alternative=st.sampled_from([" // ", " OR ", None]),
    reject=st.sampled_from([" do not accept {}", " (reject {})", " REJECT '{}'", "; do not allow {}"]),
    ignore=st.sampled_from(["ignore {}", "IGNORE '{}'", "Do not credit {}.", "No marks for {}"]),
    needed=st.sampled_from(["any {} from:", "Any {} of the following", "Accept any {}:"]),
    most=st.sampled_from(["max {}", "1 mark each, up to a maximum of {} marks", "[{} max]"]),
    depends=st.sampled_from(["MP{} is dependent on MP{}", "Mark {} depends on mark {}"]),
    others=st.sampled_from(["Credit any other valid point.", "Accept other reasonable answers", "AVP"]),
    line_end=st.sampled_from(["\n", "\n\n", "\r\n"]),
)


def write_out(rubric, style):
    lines = []
    for group in rubric.groups:
        lines.append(style.needed.format(group.needed) if group.needed else style.most.format(group.most))
    for number, point in enumerate(rubric.facets, 1):
        line = style.leader.format(number=number, letter="abcdef"[number - 1])
        line += style.alternative.join(point.wordings) if style.alternative else point.statement
        line += " ora" if point.reversible else ""
        line += style.tag.format(point.weight)
        line += "".join(style.reject.format(wording) for wording in point.rejects)
        lines.append(line)
        if not style.alternative:
            lines += [f"allow {wording} for MP{number}" for wording in point.alternatives]
    for number, point in enumerate(rubric.facets, 1):
        lines += [style.depends.format(number, rubric.number_of(other)) for other in point.depends_on]
    lines += [style.ignore.format(wording) for wording in rubric.ignored]
    lines += [style.others] if rubric.is_open else []
    return style.line_end.join(lines)


def shape(reference):
    """Without ids and places, which are the reader's own."""
    points = []
    for point in reference.facets:
        needs = tuple(str(reference.number_of(other)) for other in point.depends_on)
        points.append(replace(point, id="x", span=None, group="g" if point.group else "", depends_on=needs))
    groups = [replace(group, id="g") for group in reference.groups]
    return points, groups, reference.ignored, reference.is_open, reference.in_marks, reference.unread


@settings(max_examples=300)
@given(rubrics(), STYLES)
def test_a_scheme_written_out_from_a_rubric_reads_back_as_that_rubric(read, rubric, style):
    marks = scoring.marks_for(rubric, rubric.facets)
    scheme = write_out(rubric, style)
    assert shape(read(scheme, marks)) == shape(rubric)
    assert likely_marks(scheme, "Why?") == marks


PIECES = st.sampled_from(
    [
        *[
            "\n",
            "\n",
            " ",
            " ",
            ". ",
            ", ",
            ": ",
            ";",
            "(",
            ")",
            "[",
            "]",
            "'",
            " / ",
            "/",
            "//",
            " OR ",
            "\nOR\n",
        ],
        *[
            "(1)",
            "[2]",
            "(0)",
            "(½)",
            "✓",
            "• ",
            "- ",
            "1. ",
            "2. ",
            "M1 ",
            "A1 ",
            "B2 ",
            "MP2",
            "SC1 ",
            " | ",
            "\t",
        ],
        *[
            "any two from",
            "max 0",
            "max 99",
            "any 99",
            "1 mark for ",
            "0 marks ",
            "99 marks: ",
            "2 x (1+1)",
            "each",
        ],
        *[
            "allow ",
            "ignore ",
            "reject ",
            "do not accept ",
            " for ",
            "e.g. ",
            "ora",
            "oe",
            "owtte",
            "Level 2 ",
        ],
        *["dependent on MP1", "all correct", "two correct", "a clear view", "unit", "Total 3", "balancing"],
        *[
            "ice melts",
            "water",
            "It rains, so we stay in",
            "12.5",
            "m/s",
            "x^2",
            "9^9^9",
            "H2O",
            "→",
            "=",
            "水",
        ],
    ]
) | st.text(max_size=3)
QUESTIONS = st.sampled_from(
    ["Why?", "Name two gases.", "Calculate it. Give the unit.", "List them in order."]
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=25).map("".join), st.sampled_from([1, 2, 3, "0.5", 1000]), QUESTIONS)
def test_any_text_gives_a_rubric_that_can_be_stored_and_graded_by(engine, text, points, asked):
    question = engine.decompose(Question("q", asked, (Reference(f"{text} x"),), points))
    (reference,) = question.references
    assert reference.is_decomposed
    assert parse_question(question_entry(question)) == question
    assert likely_marks(text, asked) > 0
    for point in reference.facets:
        assert 0 <= point.span[0] <= point.span[1] <= len(reference.text)
    (grade,) = engine.grade(question, ["12.5 m/s of water"], "majority")
    assert 0 <= grade.score <= question.points
    assert grade.flagged or not reference.unread

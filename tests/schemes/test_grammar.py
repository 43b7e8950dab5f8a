"""Mark schemes in many house styles, and the marking points that they come to."""

from decimal import Decimal

import pytest

from grader.engine.decompose.schemes.worth import likely_marks, stated_marks


def wordings(reference):
    return [" | ".join(point.wordings) for point in reference.facets]


@pytest.mark.parametrize(
    "scheme",
    [
        "• ice melts\n• sea level rises",
        "- ice melts (1)\n- sea level rises (1)",
        "1. ice melts\n2. sea level rises",
        "1 ice melts ;\n2 sea level rises ;",
        "(a) ice melts [1]\n(b) sea level rises [1]",
        "(1) ice melts (2) sea level rises",
        "1) ice melts 2) sea level rises",
        "ice melts; sea level rises",
        "ice melts; sea level rises [2]",
        "ice melts(1), sea level rises(1)",
        "ice melts ✓ sea level rises ✓",
        "✔ ice melts\n✔ sea level rises",
        "ice melts B1\nsea level rises B1",
        "M1 ice melts\nM2 sea level rises",
        "MP1: ice melts\r\nMP2: sea level rises",
        "ice melts - 1 mark\nsea level rises - 1 mark",
        "ice melts\t1\nsea level rises\t1",
        "ice melts | 1\nsea level rises | 1",
        "1 mark for stating that ice melts. 1 mark for sea level rises.",
        "Award [1] for ice melts, and 1 mark for sea level rises",
        "Mark scheme:\n• ice melts (1 mark)\n• (so) sea level rises (1 mark)\nTotal: 2 marks",
        "• ice\n    melts\n• sea level rises owtte",
        "• ice melts • sea level rises",
        "- ice melts√\n- sea level rises√ (2)",
        "Success criteria\n☐ I can say that ice melts\n☐ I can say that sea level rises",
        "**Marking guide**\n1. **Cause** (1 mark): ice melts\n2. **Effect** (1 mark): sea level rises",
        "(i) ice melts (ii) sea level rises",
        "Must mention: (a) ice melts (b) sea level rises",
        "1m – ice melts\n1m – sea level rises",
        "ice melts .......... 1 mark\nsea level rises .......... 1 mark",
        "•\nice melts\n•\nsea level rises",
        "ice melts /1\nsea level rises /1",
        "Description\tMarks\nice melts\t1\nConcludes that sea level rises\t1\nTotal\t2",
        "ice melts (1) + sea level rises (1)\nDo not penalise errors of spelling or grammar.",
    ],
)
def test_every_notation_gives_the_same_points(read, scheme):
    reference = read(scheme, 2)
    assert wordings(reference) == ["ice melts", "sea level rises"]
    assert [point.weight for point in reference.facets] == [1, 1]
    assert not reference.unread
    assert scheme[slice(*reference.facets[0].span)].split() == ["ice", "melts"]


@pytest.mark.parametrize(
    ("point", "expected"),
    [
        ("fungi / bacteria break down leaves", "fungi break down leaves | bacteria break down leaves"),
        ("the liquid turns pink / red", "the liquid turns pink | the liquid turns red"),
        ("steep / narrow valley", "steep valley | narrow valley"),
        ("workers earn less / lose their jobs", "workers earn less | workers lose their jobs"),
        ("low wages / poor housing", "low wages | poor housing"),
        ("backed by the United Nations / allies", "backed by the United Nations | backed by the allies"),
        ("it is cheap // it lasts long", "it is cheap | it lasts long"),
        ("it is cheap OR it lasts long", "it is cheap | it lasts long"),
        ("jobs in mines/factories", "jobs in mines | jobs in factories"),
        ("(the) pressure (in the tyre) rises", "pressure rises"),
        ("natural hazards, e.g. floods, drought", "natural hazards | floods | drought"),
        ("the speed limit is 50 km/h in towns", "the speed limit is 50 km/h in towns"),
        ("about 3/4 of the land is farmed", "about 3/4 of the land is farmed"),
        ("it uses TCP/IP for routing", "it uses TCP/IP for routing"),
    ],
)
def test_alternatives_and_optional_words(read, point, expected):
    assert wordings(read(f"• {point} (1)\n• it rains (1)", 2))[0] == expected


@pytest.mark.parametrize(
    ("scheme", "needed", "most"),
    [
        ("Any two from:\n• it is cheap\n• it is clean\n• it is quiet", 2, None),
        ("Any 2 of: it is cheap, it is clean, it is quiet", 2, None),
        ("it is cheap; it is clean; it is quiet (any two)", 2, None),
        ("1 mark per bullet to a maximum of 2\n• it is cheap\n• it is clean\n• it is quiet", None, 2),
        ("it is cheap (1)\nit is clean (1)\nit is quiet (1)\n[2 max]", None, 2),
        ("it is cheap\nit is clean\nit is quiet\n(2 x 1)", 2, None),
    ],
)
def test_any_few_of_a_list(read, scheme, needed, most):
    reference = read(scheme, 2)
    assert wordings(reference) == ["it is cheap", "it is clean", "it is quiet"]
    (group,) = reference.groups
    assert (group.needed, group.most) == (needed, most)
    assert {point.group for point in reference.facets} == {group.id}


@pytest.mark.parametrize(
    "table",
    [
        "3 points: four key elements\n2 points: three key elements\n"
        "1 point: one or two key elements\n0 points: other",
        "Rubric:\n3 points\nFour key elements\n2 points\nThree key elements\n"
        "1 point\nOne or two key elements",
        "Score 3 The response gives four reasons why it matters\n"
        "Score 2 The response gives three reasons why it matters\n"
        "Score 1 The response gives one or two reasons why it matters",
    ],
)
def test_marks_by_how_many_points_are_made(read, table):
    listed = "\n".join(f"• it is {word}" for word in ("cheap", "clean", "quiet", "safe", "quick"))
    reference = read(f"Key elements:\n{listed}\n{table}", 3)
    assert (len(reference.facets), reference.unread) == (5, ())
    assert reference.groups[0].marks_for == (1, 1, 2, 3)


def test_a_tag_is_one_whatever_word_stands_before_it(read):
    scheme = "blood goes further (1) it is what you give (1)"
    assert wordings(read(scheme, 2)) == ["blood goes further", "it is what you give"]


def test_a_development_depends_on_its_point(read):
    reference = read(
        "1 mark for a reason, 1 mark for developing it.\n"
        "Rent is low (1) so costs fall (1)\nRoads are good (1) so goods arrive sooner (1)",
        2,
    )
    ids = [point.id for point in reference.facets]
    assert [point.depends_on for point in reference.facets] == [(), (ids[0],), (), (ids[2],)]
    assert reference.groups[0].needed == 1


@pytest.mark.parametrize(
    "line", ["MP2 is dependent on MP1", "2nd mark depends on the first", "Only award MP2 if MP1 is given"]
)
def test_a_mark_that_depends_on_another(read, line):
    first, second = read(f"add iodine (1)\nit turns black (1)\n{line}", 2).facets
    assert (first.depends_on, second.depends_on) == ((), (first.id,))


def test_guidance_goes_to_the_point_that_it_is_about_and_is_never_credited(read):
    reference = read(
        "• the yeast respires (1)\nallow fermentation occurs\n• gas makes the dough rise (1)\n"
        "do not accept the yeast breathes\nignore references to temperature\naccept bubbles for gas",
        2,
    )
    first, second = reference.facets
    assert wordings(reference) == ["the yeast respires | fermentation occurs", "gas makes the dough rise"]
    assert (first.rejects, reference.ignored) == (("the yeast breathes",), ("temperature",))
    assert [(one.text, one.stands_for) for one in second.accepted] == [("bubbles", "gas")]


def test_the_reverse_argument(read):
    first, second = read("larger leaves lose more water ora (1)\nstomata close (1)", 2).facets
    assert (first.statement, first.reversible, second.reversible) == (
        "larger leaves lose more water",
        True,
        False,
    )


@pytest.mark.parametrize(
    "line",
    [
        "See the diagram on page 4",
        "Penalise once only",
        "Apply the list principle",
        "Candidates must make a comparison",
        "Max 1 if the axes are swapped",
        "Zebra crossing protocol applies",
        "• Refer to team leader if unsure",
        "allow melting if clearly about ice",
        "[picture]",
    ],
)
def test_a_line_that_is_not_understood_is_shown_and_is_no_idea(read, line):
    reference = read(f"• ice melts (1)\n• sea level rises (1)\n{line}", 2)
    assert wordings(reference) == ["ice melts", "sea level rises"]
    assert reference.unread == (line.removeprefix("• "),)


@pytest.mark.parametrize(
    "answer",
    [
        "Reject the null hypothesis because the result is significant.",
        "Allow the mixture to cool so that crystals form.",
        "Any two masses attract each other.",
        "Courts award damages to a claimant who bought on credit.",
        "B. Plastic is waterproof, so the seeds stay dry.",
        "Vitamin B1 is needed by the nerves.",
        "Fasting is one of the Five Pillars.",
        "The terminals are in different electrical states.",
        "Only that circuit uses all of the correct contact points.",
        "Patients must be given adequate information about the risks.",
        "The immune response is weak at first.",
    ],
)
def test_an_answer_that_uses_a_markers_word_is_still_an_answer(read, answer):
    reference = read(answer, 1)
    assert not any([reference.unread, reference.in_marks, reference.rejects, reference.groups])
    assert {point.kind for point in reference.facets} == {"prose"}


def test_levels_keep_their_descriptors_apart_from_the_content(read):
    reference = read(
        "Level 2 (3–4 marks): explains causes.\nLevel 1 (1-2 marks): lists causes.\n"
        "0 marks: nothing relevant\nIndicative content:\n• harvests failed\n• taxes rose",
        4,
    )
    assert [(level.least, level.most) for level in reference.levels] == [(3, 4), (1, 2), (0, 0)]
    assert wordings(reference) == ["harvests failed", "taxes rose"]


def test_a_lesser_answer_counts_in_place_of_the_full_one(read):
    reference = read("2 marks: prices rise steadily over time\n1 mark: things cost more", 2)
    assert reference.groups[1].instead_of == reference.groups[0].id
    assert (reference.facets[-1].statement, reference.facets[-1].group) == (
        "things cost more",
        reference.groups[1].id,
    )


def test_another_method_counts_in_place_of_the_first(read):
    reference = read("heat it (1)\nweigh the solid (1)\nOR\nadd acid (1)\ncollect the gas (1)", 2)
    first, other = reference.groups
    assert [point.group for point in reference.facets] == [first.id, first.id, other.id, other.id]
    assert other.instead_of == first.id


@pytest.mark.parametrize(
    ("question", "scheme", "points", "expected"),
    [
        ("Calculate the force.", "40 (1) N (1) allow 39", 2, ["number 40 | 39", "unit N"]),
        ("Calculate the speed. Give the unit.", "20 m/s", 2, ["number 20", "unit m/s"]),
        ("Work out the area.", "M1 for 6 × 7\nA1 for 42 cao", 2, ["working 6 × 7", "number 42 cao"]),
        (
            "Find the mass.",
            "2.5 kg (accept 2.4 to 2.6); unit not required",
            1,
            ["number 2.5 kg | 2.4 to 2.6"],
        ),
        ("Name the organ.", "Answer: kidney(s)", 1, ["term kidney(s)"]),
        ("Name two primary colours.", "red, blue", 2, ["term red", "term blue"]),
        ("Factorise x² − 9.", "(x + 3)(x − 3)", 1, ["algebra (x + 3)(x − 3)"]),
        (
            "When did it open?",
            "9 November 1989 (day, month and year all needed)",
            1,
            ["date 9 November 1989"],
        ),
        ("Which is a metal? A iron B neon", "A", 1, ["choice A"]),
        (
            "Put the planets in order.",
            "1. Mercury\n2. Venus\n3. Earth",
            1,
            ["ordered_list Mercury, Venus, Earth"],
        ),
        ("Write a poem.", "Marked by hand", 5, ["by_hand Marked by hand"]),
    ],
)
def test_the_kind_of_an_exact_answer_is_recognised(read, question, scheme, points, expected):
    reference = read(scheme, points, question)
    assert [f"{point.kind} {' | '.join(point.wordings)}" for point in reference.facets] == expected
    assert not reference.unread


@pytest.mark.parametrize(
    ("question", "scheme", "stated", "likely"),
    [
        ("Why?", "a thaw (1) then a flood (1) then mud (½)", "2.5", "2.5"),
        ("Why?", "any two from:\n• cost\n• noise\n• smell", "2", "2"),
        ("Why? [4 marks]", "It is cheap.", "4", "4"),
        ("Give two reasons.", "• cost\n• noise\n• smell", "2", "2"),
        ("Give two reasons.", "• cost\n• noise", None, "2"),
        ("Why?", "Level 2 (4-6 marks): explains\nLevel 1 (1-3 marks): lists", "6", "6"),
        ("Why?", "It is cheap and it is clean.", None, "1"),
    ],
)
def test_what_a_scheme_is_worth(question, scheme, stated, likely):
    assert stated_marks(scheme, question) == (stated and Decimal(stated))
    assert likely_marks(scheme, question) == Decimal(likely)


@pytest.mark.parametrize(
    "scheme",
    [
        "I'd give a mark for the tilt of the axis, and another for longer days.",
        "Subjective question - grade on effort.",
        "Rivers dissolve salt from rocks. A strong answer will mention evaporation.",
        "Explains why the source is useful",
        "Open-ended. Accept YES or NO with a motivation, e.g.\nYes. It was not hers.",
        "Add iodine [1]. It turns black [1]. Wrong reagent = 0.",
        "Prices fall [k] so sales rise [an]",
        "it melts (1)\nit floods (1)\nThe second point is only available if ice is named",
    ],
)
def test_a_note_to_the_marker_is_not_taken_for_a_model_answer(read, scheme):
    assert read(scheme, 2).unread


@pytest.mark.parametrize(
    "scheme",
    [
        "2 = picks one and backs it up. 1 = picks one with a vague reason. 0 = just a name.",
        "L1 Describes the source [1]\nL2 Explains why it is useful [2]",
        "Good (2): explains two causes\nPoor (1): minimal response",
        "Score 2: The response gives two accurate ways\nScore 1: The response gives one accurate way",
    ],
)
def test_tiers_that_describe_answers_are_levels(read, scheme):
    reference = read(scheme, 2)
    assert {level.most for level in reference.levels} == {1, 2}
    assert not reference.facets


def test_criteria_are_left_to_the_teacher(read):
    reference = read("States a position = 1\nGives a relevant reason = 1", 2)
    assert [point.kind for point in reference.facets] == ["opinion", "by_hand"]


@pytest.mark.parametrize(
    "scheme", ["1 mark for a correct example", "1 mark for a correct answer", "A correct example (1)"]
)
def test_the_article_is_not_the_option_a(read, scheme):
    assert [point.kind for point in read(scheme, 1).facets] == ["by_hand"]


@pytest.mark.parametrize(
    ("question", "scheme"),
    [
        ("The ice stayed where Sam left it. Describe how Sam can melt it.", "Warm the plate"),
        ("A baker, who is in a hurry, makes dough. Suggest how to make it rise sooner.", "Add sugar"),
        ("What should Sam try next?", "Warm the plate. Add salt."),
    ],
)
def test_a_short_instruction_is_not_a_term(read, question, scheme):
    assert {point.kind for point in read(scheme, 1, question).facets} == {"prose"}


def test_a_crossed_line_is_rejected(read):
    reference = read("✓ ice melts\n✓ sea level rises\n✗ volcanoes erupt", 2)
    assert (wordings(reference), reference.rejects) == (
        ["ice melts", "sea level rises"],
        ("volcanoes erupt",),
    )


def test_examples_before_any_other_are_a_choice(read):
    reference = read("Brazil, Peru, Chile or any other correct", 1, "Name one country in South America.")
    assert (wordings(reference), reference.is_open) == (["Brazil", "Peru", "Chile"], True)


def test_marks_that_fall_short_of_the_questions_are_shown(read):
    assert read("ice melts (1)\nsea level rises (1)", 3).unread


@pytest.mark.parametrize("piece", ["(", "a/", "a\n", "a\t", "_", "(allow a) ", "1\n", "| "])
def test_garbled_text_goes_to_review(read, piece):
    assert read(f"x {piece * 5000}"[:5000], 3).unread

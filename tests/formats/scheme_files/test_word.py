from docx import Document

from tests.formats.scheme_files.documents import add_table, add_xml, define_list, make_item, read, with_table


def test_automatic_numbers_and_bullets_are_read():
    document = Document()
    define_list(document, 50, ("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)"))
    define_list(document, 51, ("bullet", "\uf0b7"))
    document.add_heading("Heart quiz")
    document.sections[0].header.paragraphs[0].text = "Hillside School"
    for list_id, depth, text in [
        (50, 0, "Name a chamber. [1 mark]"),
        (51, 0, "atrium"),
        (50, 0, "Look at the diagram."),
        (50, 1, "What is X?"),
        (51, 0, "a valve"),
        (50, 1, "Y is a vessel."),
        (50, 2, "Name it."),
        (51, 0, "aorta"),
    ]:
        make_item(document.add_paragraph(text), list_id, depth)
    assert read(document) == [
        ("1", "Name a chamber.", "• atrium", 1),
        ("2(a)", "Look at the diagram.\nWhat is X?", "• a valve", None),
        ("2(b)(i)", "Look at the diagram.\nY is a vessel.\nName it.", "• aorta", None),
    ]


def test_numbered_points_are_told_from_questions_by_their_level_or_their_style():
    document = Document()
    define_list(document, 50, ("decimal", "%1."), ("decimal", "%2."))
    for depth, text in [(0, ""), (1, "light"), (1, "water"), (0, ""), (1, "glucose")]:
        make_item(document.add_paragraph(text), 50, depth)
    assert read(document) == [("1", "", "1. light\n2. water", None), ("2", "", "1. glucose", None)]

    document = Document()
    document.add_heading("1. Photosynthesis", 2)
    document.add_paragraph("light", "List Number")
    document.add_paragraph("water", "List Number")
    document.add_heading("2. Respiration", 2)
    document.add_paragraph("glucose", "List Bullet")
    assert read(document) == [
        ("1", "Photosynthesis", "1. light\n2. water", None),
        ("2", "Respiration", "• glucose", None),
    ]


def test_a_boards_table_with_merged_cells_and_repeated_headings():
    headings = ["Question", "Answer", "Extra information", "Mark", "AO / Spec. Ref."]
    document = Document()
    document.add_heading("Information to Examiners")
    document.add_paragraph("1. Mark what is there, and award (1) for each point.")
    table = add_table(
        document,
        headings,
        ["1 (a)", "pumps to the body", "ignore further", "1", "AO1"],
        ["", "higher pressure", "", "1", ""],
        ["(b)", "70 × 70\n4900\nml/min", "\nallow 4.9 litres", "1\n1\n1", "AO2"],
    )
    table.cell(1, 0).merge(table.cell(2, 0))
    document.add_page_break()
    add_table(document, headings, ["", "per minute", "", "1", ""], ["Total", "", "", "6", ""])
    add_table(document, ["2", "any two from:\n1. no nucleus\n2. biconcave\n3. small", "", "2", "AO1"])
    assert read(document) == [
        ("1(a)", "", "pumps to the body (1)\nignore further\nhigher pressure (1)", 2),
        ("1(b)", "", "70 × 70 (1)\n4900 (1)\nallow 4.9 litres\nml/min (1)\nper minute (1)", 4),
        ("2", "", "any two from:\n1. no nucleus\n2. biconcave\n3. small", 2),
    ]


def test_a_number_spread_over_columns_and_guidance_that_spans_rows():
    document = Document()
    table = add_table(
        document,
        ["Question", "", "", "Answer", "Marks", "Guidance"],
        ["3", "a", "i", "2x = 8", "M1", "oe"],
        ["", "", "", "x = 4", "A1", ""],
        ["", "", "ii", "7", "B1", ""],
    )
    table.cell(0, 0).merge(table.cell(0, 2))
    table.cell(1, 5).merge(table.cell(2, 5))
    assert read(document) == [("3(a)(i)", "", "2x = 8 M1\nx = 4 A1\noe", 2), ("3(a)(ii)", "", "7 B1", 1)]


def test_a_column_of_answers_to_reject_says_so_on_each_line():
    document = with_table(
        ["Question Number", "Acceptable Answers", "Reject", "Mark"], ["1", "meiosis", "mitosis", "(1)"]
    )
    assert read(document) == [("1", "", "meiosis\nReject mitosis", 1)]


def test_a_teachers_table_with_the_wording_with_or_without_numbers_and_headings():
    rows = [["1", "Why is it thick?", "pressure", "2"], ["2", "Name it.", "aorta", "1"]]
    numbered = [("1", "Why is it thick?", "pressure", 2), ("2", "Name it.", "aorta", 1)]
    assert read(with_table(["No.", "Question", "Model answer", "Points"], *rows)) == numbered
    assert read(with_table(*rows)) == numbered
    unnumbered = with_table(["Question", "Answer", "Marks"], *(row[1:] for row in rows))
    assert read(unnumbered) == [("", *section[1:]) for section in numbered]


def test_a_table_numbered_automatically():
    document = with_table(["Q", "Answer"], ["", "aorta"], ["", "valve"])
    define_list(document, 50, ("decimal", "%1."))
    for row in document.tables[0].rows[1:]:
        make_item(row.cells[0].paragraphs[0], 50)
    assert read(document) == [("1", "", "aorta", None), ("2", "", "valve", None)]


def test_keys_across_the_page_or_side_by_side():
    across = with_table(["Question", "1", "2"], ["Answer", "B", "C"])
    side_by_side = with_table(["Q", "Answer", "Q", "Answer"], ["1", "B", "2", "C"])
    assert read(across) == read(side_by_side) == [("1", "", "B", None), ("2", "", "C", None)]


def test_tables_under_numbered_questions_belong_to_them():
    document = Document()
    document.add_paragraph("1. Explain why it is thick.")
    add_table(document, ["Marking point", "Marks"], ["to the body", "1"], ["pressure", "1"])
    document.add_paragraph("2. Evaluate the policy. [4 marks]")
    add_table(
        document, ["Level", "Marks", "Descriptor"], ["2", "3–4", "Both sides"], ["1", "1–2", "One side"]
    )
    document.add_paragraph("3. Name it.")
    add_table(document, ["Answer:", "aorta"])
    assert read(document) == [
        ("1", "Explain why it is thick.", "to the body (1)\npressure (1)", 2),
        ("2", "Evaluate the policy.", "Level 2 (3–4 marks): Both sides\nLevel 1 (1–2 marks): One side", 4),
        ("3", "Name it.", "aorta", None),
    ]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_scripts_symbols_and_tracked_changes():
    raised = '<w:vertAlign w:val="superscript"/>'
    document = Document()
    document.add_paragraph("Q1")
    add_xml(document, run("5 m s") + run("-", raised) + run("2", raised) + run(" or e") + run("2x", raised))
    add_xml(
        document,
        run("CO")
        + run("2", '<w:vertAlign w:val="subscript"/>')
        + '<w:r><w:sym w:font="Symbol" w:char="F0AE"/></w:r>'
        + run("D", '<w:rFonts w:ascii="Symbol"/>')
        + '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>',
    )
    deleted = "<w:del><w:r><w:delText>right</w:delText></w:r></w:del>"
    add_xml(document, f"{deleted}<w:ins>{run('left')}</w:ins>{run(' atrium', '<w:strike/>')}{run(' side')}")
    add_xml(document, run("as in") + "<w:r><w:object/></w:r>")
    assert read(document) == [("1", "", "5 m s⁻² or e^(2x)\nCO₂→Δ✓\nleft side\nas in [picture]", None)]


def test_equations_are_written_on_one_line():
    def math(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    square = f"<m:sSup><m:e>{math('b')}</m:e><m:sup>{math('2')}</m:sup></m:sSup>"
    root = f"<m:rad><m:deg/><m:e>{square}{math('-4')}</m:e></m:rad>"
    fraction = f"<m:f><m:num>{math('1+')}{root}</m:num><m:den>{math('2a')}</m:den></m:f>"
    half = f"<m:f><m:num>{math('1')}</m:num><m:den>{math('2')}</m:den></m:f>"
    document = Document()
    document.add_paragraph("Question 1")
    add_xml(document, f"<m:oMathPara><m:oMath>{math('x=')}{fraction}</m:oMath></m:oMathPara>")
    add_xml(document, f"{run('allow ')}<m:oMath>{math('2')}{half}</m:oMath>")
    assert read(document) == [("1", "", "x=(1+√(b²-4))/(2a)\nallow 2 1/2", None)]

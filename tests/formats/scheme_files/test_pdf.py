from tests.formats.files import sample
from tests.formats.scheme_files.documents import read


def test_a_boards_table_over_two_pages_behind_a_cover():
    pressure = (
        "the left ventricle pumps blood all the way round the body (1)\nignore further\n"
        "(so) it needs a higher pressure (1)\ndo not accept references to withstanding pressure"
    )
    assert read(sample("schemes/board.pdf")) == [
        ("01.1", "", "B", 1),
        ("01.2", "", pressure, 2),
        ("01.3", "", "70 × 70 (1)\n4900 (1)\nallow 4.9 × 10³\ncm³ min⁻¹ (1)", 3),
        ("02.1", "", "any two from:\n• CO₂ is given off\n• the mass falls\n• it gets warm", 2),
    ]


def test_a_worksheet_with_wrapped_lines_a_header_and_page_numbers():
    first, *others = read(sample("schemes/worksheet.pdf"))
    assert first == (
        "1",
        "Explain two reasons why so many people moved from the countryside to the towns of northern England "
        "between 1750 and 1850.",
        "1. Factories offered regular wages all through the year, which work on the land could not do once "
        "the harvest was in (2)\n2. Enclosure took away common land (2)\n"
        "Do not accept “for a better life” on its own.",
        4,
    )
    opening = "Read the report on a cotton mill.\n"
    assert others == [
        ("2", "In which year did the Stockton and Darlington Railway open?", "1825", 1),
        ("3(a)", f"{opening}Name one danger that it describes.", "• unguarded machines\n• dust", 1),
        (
            "3(b)",
            f"{opening}Why might the report be unreliable?",
            "The author was a campaigner ✓ who chose the worst mill ✓",
            2,
        ),
    ]


def test_a_table_with_no_rules_between_its_columns():
    assert read(sample("schemes/unruled.pdf")) == [
        ("1(a)", "", "x² + 5x + 6\nB1 for three correct terms", 2),
        ("1(b)", "", "2x = 8 M1\nx = 4 A1", 2),
        ("2", "", "12.5\naccept 25/2", 1),
    ]

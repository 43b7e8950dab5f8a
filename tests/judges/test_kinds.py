import subprocess
import sys

import pytest

from grader.engine.recognise.judges.kinds import is_unit, kind_of, split_unit

WORDINGS = {
    ("number", "Calculate it."): [
        "9.8 ± 0.2 m/s² (2 s.f.)", "3/4 oe", "9.6 to 10.0", "x = 3 or x = -2", "awrt 4.52", "£4.50",
        "150/12 = 12.5 m/s", "1066", "46 chromosomes", "2:3", "(3, -4)", "6.02 × 10²³", "5 N", "300 K",
        "45°", "twelve", "0.25 mol/dm3", "12 (cm)", "mean = 5", "-3", "+5", "2 1/2", "3 × 4 = 12", "12.5%",
    ],
    ("unit", "Calculate it. Give the unit."): ["m/s", "J", "N/kg", "metres per second", "A", "°C", "ohms"],
    ("working", "Calculate it."): [
        "150 ÷ 12", "0.5 × 4 × 3²", "speed = distance / time", "2x = 8", "20 - 8", "F = ma", "3 x 4",
        "√(3² + 4²)",
    ],
    ("algebra", "Simplify."): ["(x + 2)(x + 3)", "x^2 + 5x + 6", "5m", "2√3", "3ab", "y = 2x + 1", "x < 4"],
    ("chemistry", "Write it down."): [
        "2H2 + O2 → 2H2O", "CO2", "NaCl", "Fe3+", "H2SO4", "O2", "zinc + oxygen → zinc oxide",
    ],
    ("date", "In what year was it?"): ["4 July 1776", "1066", "44 BC", "1914-18", "1960s", "11/11/1918"],
    ("choice", "Which is right?"): ["B", "B - mitochondria", "A and C", "True", "(c)", "No"],
    ("ordered_list", "List them in order."): ["Mercury, Venus, Earth, Mars", "egg → larva → pupa", "3, 5, 8"],
    ("list", "Name the three."): ["red, green and blue", "protons; neutrons; electrons"],
    ("term", "Name it."): [
        "Ribosome(s)", "(the) left ventricle", "Abraham Lincoln", "Newton", "DNA", "X-ray", "WW2",
        "Romeo and Juliet", "vitamin C", "Treaty of Versailles", "Henry VIII", "red blood cells",
    ],
    ("verbatim", "Translate into French: the cat."): ["le chat"],
    ("prose", "Name one thing that was agreed."): [
        "army limited to 100,000 men", "CO2 is released", "absorbs light", "it is too hot", "less than 5",
        "2 marks for a clear answer",
    ],
    ("prose", "Give two ways that the leaf is adapted."): ["large surface area", "thin", "stomata"],
    ("prose", "Explain why it happens."): ["diffusion", "no air", "pH 7 is best", "heat → faster particles"],
    ("prose", "What is osmosis?"): ["movement of water"],
    ("prose", "State one use of graphite."): ["lubricant"],
    ("term", "What was the main religion in Spanish colonies?"): ["Catholicism"],
    ("number", "When 5 kg is heated what mass is left?"): ["1200"],
}  # fmt: skip


def cases():
    for (kind, question), wordings in WORDINGS.items():
        for wording in wordings:
            yield question, wording, kind


@pytest.mark.parametrize(("question", "wording", "kind"), list(cases()))
def test_the_kind_is_recognised(question, wording, kind):
    assert kind_of(wording, question) == kind


@pytest.mark.parametrize("text", ["m/s", "km/h", "mol/dm3", "N/kg", "J", "metres per second", "J/kg°C"])
def test_units(text):
    assert is_unit(text)


@pytest.mark.parametrize("text", ["and/or", "programs/data", "3/4", "he/she", "fits/binds", "in", ""])
def test_what_is_not_a_unit(text):
    assert not is_unit(text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("4900 cm3/min", ("4900", "cm3/min")),
        ("3.0 × 10^8 m/s", ("3.0 × 10^8", "m/s")),
        ("9.6 to 10.0 N/kg", ("9.6 to 10.0", "N/kg")),
        ("12", None),
        ("£4.50", None),
        ("it falls 3 m", None),
    ],
)
def test_a_unit_is_split_from_its_number(text, parts):
    assert split_unit(text) == parts


def test_recognising_a_kind_loads_no_slow_library():
    script = (
        "import sys; from grader.engine.recognise.judges.kinds import kind_of;"
        "kind_of('9.8 m/s', ''); kind_of('x^2 + 1', '');"
        "assert not {'pint', 'sympy', 'nltk', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

import pytest

from grader.formats.banks import read_bank
from grader.formats.html_text import html_to_text
from grader.formats.responses import QuestionFinder
from tests.formats.files import responses, sample

CANVAS_ID = "90011"


def finder_of(*markups):
    return QuestionFinder((f"#{place}", html_to_text(markup), place) for place, markup in enumerate(markups))


def test_canvas_headings_find_their_questions_though_they_lose_spaces():
    bank = read_bank(sample("canvas_quiz_qti.zip")).questions
    finder = QuestionFinder((question.id, question.text, question) for question in bank)
    asked = responses(sample("canvas_classic_student_analysis.csv")).questions
    assert [finder.candidates(question.text, question.id) for question in asked] == [[bank[0]], [bank[1]]]


@pytest.mark.parametrize(
    ("markup", "in_canvas", "in_moodle"),
    [
        ("<p>Factorise x<sup>2</sup>+1.</p>", "Factorise x2+1.", "Factorise x2+1."),
        ("<p>Is 2<sup>n+1</sup> even?</p>", "Is 2n+1 even?", "Is 2n+1 even?"),
        ("<p>Why is H<sub>2</sub>O<sup></sup> polar?</p>", "Why is H2O polar?", "Why is H2O polar?"),
        ('<p>Name it.<img src="a.png"></p>', "Name it.", "Name it."),
        ('<p><img alt="A cell" src="a"></p><p>Name it.</p>', "Name it.", "[A cell]\n\nName it."),
        ('<p>Solve <img alt="LaTeX: a[1]=2"> for a.</p>', "Solve  for a.", "Solve [LaTeX: a[1]=2] for a."),
        ('<p>Is <img alt="A"> like <img src="b">?</p>', "Is  like ?", "Is [A] like ?"),
        ("<p>Why&nbsp;20&deg;C &amp; not 5 &lt; T?</p>", "Why20C  not 5  T?", "Why 20°C & not 5 < T?"),
        (
            "<p>What&rsquo;s &Eacute;mile&#39;s caf&eacute;?</p>",
            "Whats mile's caf?",
            "What\u2019s Émile's café?",
        ),
        ("<p>Is 3&times;&pi;r&sup2; &ge; 1&ndash;2?</p>", "Is 3r  12?", "Is 3\u00d7πr² ≥ 1\u20132?"),
        (
            "<p>Say <b>why</b>:</p><ul><li><i>a</i></li><li>b</li></ul>",
            "Say why:ab",
            "Say WHY:\n\n\t* _a_\n\t* b",
        ),
        ("<p>Is 10<sup>3</sup> big? (2 marks)</p>", "Is 103 big?", "Is 103 big? (2 marks)"),
        ("<p>Is x² in H₂O?</p>", "Is x2 in H2O?", "Is x2 in H2O?"),
    ],
)
def test_a_question_is_found_as_each_lms_flattens_it(markup, in_canvas, in_moodle):
    finder = finder_of("Another question?", markup)
    assert finder.candidates(in_canvas, CANVAS_ID) == finder.candidates(in_moodle) == [1]


@pytest.mark.parametrize("own_id", ["", CANVAS_ID])
@pytest.mark.parametrize(
    ("markup", "heading"),
    [
        ("<p>Factorise x<sup>2</sup>+1.</p>", "Factorise x2-1."),
        ("<p>Factorise x<sup>2</sup>+1.</p>", "Factorise x3+1."),
        ("<p>Factorise x<sup>2</sup>+1.</p>", "Factorise x+1."),
        ("<p>Expand x<sup>2+1</sup></p>", "Expand x^2+1"),
        ("Is x < 2?", "Is x > 2?"),
        ("What is 2+3?", "What is 2-3?"),
        ("What is 2*(3+4)?", "What is 2*3+4?"),
        ("What is a[1]?", "What is a?"),
        ("Τι είναι το άτομο;", "Τι είναι το τομ;"),
        ("Explain. (2 marks)", "Explain. (3 marks)"),
        ('<p>Solve <img alt="x+1"></p>', "Solve [x-1]"),
    ],
)
def test_different_questions_are_not_confused(markup, heading, own_id):
    assert finder_of(markup).candidates(heading, own_id) == []


def test_only_canvas_loses_mathematical_signs():
    finder = finder_of("Differentiate x²+1.", "Halve 2π.", "Round √2.")
    assert not any(map(finder.candidates, ["Differentiate x+1.", "Halve 2.", "Round 2."]))


def test_questions_that_canvas_makes_alike_are_both_offered():
    finder = finder_of('<p>Solve <img alt="x+1"></p>', '<p>Solve <img alt="x-1"></p>')
    assert finder.candidates("Solve", CANVAS_ID) == [0, 1]


def test_a_question_files_text_has_lost_nothing():
    finder = finder_of("<p>Is 2<sup>3</sup> odd? [2 marks]</p>")
    assert finder.same_text("Is 2³ odd?") == [0]
    assert finder.same_text("Is 23 odd?") == []

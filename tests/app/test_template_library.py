from decimal import Decimal

import pytest
from django.template import Context, Template

from grader.web.clickable_words import ClickableWord


def render(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("amount", "words", "text"),
    [
        (0, "answer", "0 answers"),
        (1000, "answer", "1000 answers"),
        (Decimal("1.00"), "point", "1 point"),
        (Decimal("0.50"), "point", "0.5 points"),
        (1, "answer is,answers are", "1 answer is"),
        (2, "answer is,answers are", "2 answers are"),
    ],
)
def test_a_count_agrees_with_its_noun(amount, words, text):
    assert render("{{ amount|counted:words }}", amount=amount, words=words) == text


@pytest.mark.parametrize(
    "source", ["{% option text text chosen=text %}", "{% clickable_words words text %}", "{% poll text %}"]
)
def test_tags_that_write_html_escape_what_they_are_given(source):
    text = '"><script>'
    html = render(source, text=text, words=[ClickableWord(0, text, text, chosen=True)])
    assert "&quot;&gt;&lt;script&gt;" in html
    assert "<script>" not in html

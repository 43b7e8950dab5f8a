from decimal import Decimal

import pytest
from django.template import Context, Template

from grader.web.clickable_words import ClickableWord


def render(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("amount", "text"),
    [("0", "0 points"), ("1.00", "1 point"), ("0.50", "0.5 points"), ("1000", "1000 points")],
)
def test_an_amount_agrees_with_its_noun(amount, text):
    assert render("{{ amount|in_points }}", amount=Decimal(amount)) == text


@pytest.mark.parametrize(
    "source", ["{% option text text chosen=text %}", "{% clickable_words words text %}", "{% poll text %}"]
)
def test_tags_that_write_html_escape_what_they_are_given(source):
    text = '"><script>'
    html = render(source, text=text, words=[ClickableWord(0, text, text, chosen=True)])
    assert "&quot;&gt;&lt;script&gt;" in html
    assert "<script>" not in html

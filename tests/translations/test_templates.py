"""No template shows a word that has not gone through the catalogues."""

import re

import pytest
from bs4 import BeautifulSoup, Comment, Doctype

from grader.locale.update import CHECKOUT

TEMPLATES = CHECKOUT / "templates"
SHOWN_ATTRIBUTES = ("title", "aria-label", "placeholder", "alt", "data-confirm")
LITERAL_ELEMENTS = ("code", "kbd", "pre")
NAMES = re.compile(r"Facet Grader|\b[A-Z]{2,}\d*\b")  # Such as XLSX.

TRANSLATED_OR_UNSEEN = re.compile(
    r"{% blocktranslate\b.*?{% endblocktranslate %}|{% block width %}.*?{% endblock %}|{#.*?#}", re.DOTALL
)
TAG_OR_VARIABLE = re.compile("{%.*?%}|{{.*?}}")
FALLBACK = re.compile(r'\|default:"([^"]*)"')


def unmarked_text(source):
    texts = FALLBACK.findall(source)
    markup = TAG_OR_VARIABLE.sub(" ", TRANSLATED_OR_UNSEEN.sub(" ", source))
    soup = BeautifulSoup(f"<div>{markup}</div>", "html.parser")
    for text in soup.find_all(string=True):
        if not isinstance(text, Comment | Doctype) and not text.find_parent(LITERAL_ELEMENTS):
            texts.append(text)
    for element in soup.find_all():
        texts += [element.get(attribute, "") for attribute in SHOWN_ATTRIBUTES]
    return [" ".join(text.split()) for text in texts if re.search("[A-Za-z]", NAMES.sub("", text))]


def test_every_word_in_a_template_is_marked_for_translation():
    unmarked = {}
    for template in TEMPLATES.rglob("*.*"):
        texts = unmarked_text(template.read_text(encoding="utf-8"))
        if texts:
            unmarked[template.relative_to(TEMPLATES).as_posix()] = texts
    assert unmarked == {}


@pytest.mark.parametrize(
    "source",
    [
        "<p>{% if saved %}Saved{% endif %}</p>",
        '{% translate "Note" %}<template>Saved</template>',
        '<a title="Saved {{ when }}">{% blocktranslate %}Open{% endblocktranslate %}</a>',
        '<input aria-label="Saved">',
        '<input placeholder="Saved">',
        '{{ state|default:"Saved" }}',
    ],
)
def test_an_unmarked_word_is_noticed(source):
    assert unmarked_text(source) == ["Saved"]

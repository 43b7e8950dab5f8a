"""The catalogues have every message of the source and no other. `python -m grader.locale.update` mends."""

import ast
import re
import subprocess
from typing import NamedTuple

import pytest

from grader.locale import update
from tests.needs import require_program

PLACEHOLDER_OR_TAG = re.compile(r"%\(\w+\)[sd]|\{[^{}]*\}|</?\w+[^<>]*>")
# A page takes a translation as HTML, and the others would break the filling in of placeholders.
SPECIAL_CHARACTERS = set('"<&{}%')

each_language = pytest.mark.parametrize("language", update.TRANSLATED)


class Entry(NamedTuple):
    context: str
    english: tuple[str, ...]  # The singular, and perhaps the plural.
    translated: tuple[str, ...]
    is_fuzzy: bool = False


def entries(text):
    """Of a .po or .pot file, without its header."""
    found = []
    for block in text.strip().split("\n\n")[1:]:
        fields = {}
        for keyword, strings in re.findall(r'^(msg\S+) ((?:".*"\n?)+)', block, re.MULTILINE):
            fields[keyword] = ast.literal_eval(f"({strings})")
        english = tuple(value for keyword, value in fields.items() if keyword.startswith("msgid"))
        translated = tuple(value for keyword, value in fields.items() if keyword.startswith("msgstr"))
        is_fuzzy = bool(re.search("^#,.*fuzzy", block, re.MULTILINE))
        found.append(Entry(fields.get("msgctxt", ""), english, translated, is_fuzzy))
    return found


def entries_of(file):
    return entries(file.read_text(encoding="utf-8"))


def placeholders(text):
    return set(PLACEHOLDER_OR_TAG.findall(text))


def special_characters(text):
    return SPECIAL_CHARACTERS.intersection(PLACEHOLDER_OR_TAG.sub("", text).replace("%%", ""))


def is_sound(entry):
    """A singular may show a number that the English one leaves out."""
    whole_english = " ".join(entry.english)
    for english, translated in zip(entry.english, entry.translated, strict=True):
        if not placeholders(english) <= placeholders(translated) <= placeholders(whole_english):
            return False
        if not special_characters(translated) <= special_characters(whole_english):
            return False
    return True


@pytest.fixture(scope="module")
def wanted(tmp_path_factory):
    require_program("xgettext")
    return update.extract_messages(tmp_path_factory.mktemp("messages"))


@each_language
def test_no_message_is_missing_or_unused(language, wanted):
    in_source = {entry[:2] for entry in entries_of(wanted[language])}
    in_catalogue = {entry[:2] for entry in entries_of(update.catalogue(language))}
    assert in_source - in_catalogue == set(), "missing"
    assert in_catalogue - in_source == set(), "unused"


@each_language
def test_every_message_is_translated(language):
    catalogue = entries_of(update.catalogue(language))
    assert [entry.english for entry in catalogue if entry.is_fuzzy or not all(entry.translated)] == []


@each_language
def test_translations_keep_the_placeholders_and_tags(language):
    catalogue = entries_of(update.catalogue(language))
    assert [entry for entry in catalogue if all(entry.translated) and not is_sound(entry)] == []


@each_language
def test_the_compiled_catalogue_is_up_to_date(language):
    source = update.catalogue(language)
    command = [require_program("msgunfmt"), source.with_suffix(".mo")]
    compiled = entries(subprocess.check_output(command, encoding="utf-8"))
    assert set(compiled) == set(entries_of(source))


def test_each_of_the_students_sources_exists():
    assert [pattern for pattern in update.STUDENTS_SOURCES if not any(update.CHECKOUT.glob(pattern))] == []


@pytest.mark.parametrize(
    "translated",
    [
        "<strong>{nombre}</strong>: %(count)s",
        "<strong>{name}</strong>",
        "{name}: %(count)s",
        '"<strong>{name}</strong>": %(count)s',
        "<strong>{name}</strong> & %(count)s",
        "<strong>{name}</strong> < %(count)s",
        "<strong>{name}</strong>: %(count)s %",
    ],
)
def test_a_broken_translation_is_noticed(translated):
    english = ("<strong>{name}</strong> has %(count)s",)
    assert is_sound(Entry("", english, ("%(count)s %% de «<strong>{name}</strong>»",)))
    assert not is_sound(Entry("", english, (translated,)))

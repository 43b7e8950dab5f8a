"""What is left of a question's text in an LMS's report.

Canvas's Student Analysis deletes every tag, with no space in its place, and every named entity, such as
`&deg;`. Moodle's reports delete tags too, but decode entities, write a picture as [its description], start
list items with a star, and write italics as _text_ and bold in capitals. Neither shows that a power is one.
"""

import re
import unicodedata
from html.entities import codepoint2name

from grader.formats.html_text import UNNAMED_PICTURE

_NAMED = {chr(code) for code in codepoint2name} | {"'"}
_LETTERS = {sign for sign in _NAMED if sign.isalpha()}
# A heading without one of these can be another question: x + 1 is not x² + 1, nor is 2 the same as 2π.
_SYMBOLS = {sign for sign in _NAMED if unicodedata.category(sign) in ("Sm", "No")} - {"<", ">"}
_GREEK = {sign for sign in _NAMED if unicodedata.name(sign).startswith(("GREEK", "MICRO"))}
_MATHEMATICS = _SYMBOLS | _GREEK | {"–"}
_WITHOUT_NAMED = dict.fromkeys(map(ord, _NAMED | {"^"}))
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ₀₁₂₃₄₅₆₇₈₉", "0123456789+-n0123456789")
_BRACKETED_POWER = re.compile(r"\^\(((?:[^()]|\([^()]*\)){0,200})\)")
# Any square brackets can be a picture's description, except an index, as in a[1].
_PICTURE = re.compile(r"(?:(?<!\w)|(?=\[[^\]]{0,300}?[^\W\d]{3}))\[(?:[^\[\]]|\[[^\[\]]*\]){1,1000}\]")
_BULLET_OR_RULE = re.compile(r"(?m)(?:^|\t)[*•] |^-{25}$")


def with_plain_digits(text: str) -> str:
    """x² as x^2 and H₂O as H2O, which is how they are read from HTML."""
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+", r"^\g<0>", text).translate(_LOWERED)


def without_tags(text: str) -> set[str]:
    """Each way in which a known question can read once its tags are gone."""
    powers = {text, with_plain_digits(text), _BRACKETED_POWER.sub(r"\1", text)}
    forms = set()
    for form in powers:
        forms |= {form, form.replace(UNNAMED_PICTURE, ""), _PICTURE.sub("", form)}
    return forms


def lookup_key(text: str) -> str:
    """The part that no report loses, by which a question is looked up."""
    return _without_spacing(text).translate(_WITHOUT_NAMED).rstrip("?.!:")


def could_be_report_of(heading: str, whole: str, from_canvas: bool) -> bool:
    """For two texts with the same lookup key. A report takes signs away, but adds none."""
    heading = _without_spacing(heading).rstrip("?.!:")
    whole = _without_spacing(whole).rstrip("?.!:")
    if not _is_subsequence(heading, whole):
        return False
    lost = {sign for sign in _NAMED.intersection(whole) if whole.count(sign) > heading.count(sign)}
    if lost & _LETTERS and _LETTERS.intersection(heading):
        return False  # An editor that writes letters as entities writes them all so.
    return from_canvas or not lost & _MATHEMATICS


def _is_subsequence(part: str, whole: str) -> bool:
    remaining = iter(whole)  # Each search goes on from where the last one stopped.
    return all(character in remaining for character in part)


def _without_spacing(text: str) -> str:
    plain = _BULLET_OR_RULE.sub("", unicodedata.normalize("NFC", text)).replace("_", "")
    return "".join(plain.lower().split())

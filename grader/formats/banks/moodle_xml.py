"""Moodle XML. A plug-in's question is told by its fields, since anyone can add a type."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from grader.engine.rubric import Question
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.bank import ParsedQuestion, Skipped
from grader.formats.banks.references import (
    accepted_answers,
    model_answer,
    reference_texts,
    split_legacy_references,
)
from grader.formats.banks.xml_tree import add, markup_in, write_tree
from grader.formats.html_text import html_to_text, text_to_html
from grader.formats.text import has_content
from grader.text import excerpt
from grader.translation import gettext

_WRITTEN_TYPE = re.compile("essay|short_?ans|(ai|free|long|open)_?(text|answer|response)|written")
_OTHER_TYPE = re.compile(
    "choice|truefalse|^match|numeric|calculated|cloze|multianswer|description|^dd|gap|ordering|random"
    "|record|audio|video|draw|coderunner"
)
_NOT_TYPED = ("noinline", "audio", "video", "picture", "mp3")  # As a response format.
_ANSWER_BOX = ("responseformat", "responsefieldlines", "usecase")
# The fields that hold what a grader goes by, the best first.
_FOR_GRADERS = (
    r"(mark|marking|grading)_?(scheme|guide)",
    "graderinfo",
    r"(model|reference|correct|expected|ideal|teacher)_?(answer|response)|(model)?solution|answer_?key",
    r"(grading|marking)?_?(rubric|criteria)",
    "responsesample",
)
# A plug-in can use these to try out its marking, so they do not make a question a written one.
_LAST_RESORTS = ("aiprompt", r"sample_?answer", "generalfeedback")
# A class tells this apart from a line of the teacher's own that reads OR.
_BETWEEN_REFERENCES = '<p class="another-reference">OR</p>'
_LEGACY_EXPORT = "name questiontext defaultgrade idnumber responseformat responsefieldlines graderinfo"


def read(quiz: Element) -> Iterator[ParsedQuestion | Skipped]:
    for question in quiz.iter("question"):
        kind = question.get("type", "").strip().lower()
        if kind == "category":
            continue
        text = _text(question.find("questiontext"))
        name = question.findtext("idnumber", "").strip() or question.findtext("name/text", "").strip()
        if not _is_written(question, kind):
            yield Skipped(text or name, kind)
            continue
        points = question.findtext("defaultgrade", "").strip()
        if accepted := _accepted(question, kind):
            yield ParsedQuestion(name, text, kind, accepted, points)
            continue
        fields = _filled_fields(question, _FOR_GRADERS + _LAST_RESORTS)
        references = _references(fields[0]) if fields else ()
        if [child.tag for child in question] == _LEGACY_EXPORT.split():
            references = split_legacy_references(references)
        yield ParsedQuestion(name, text, kind, references, points, _note(text, fields))


def _is_written(question: Element, kind: str) -> bool:
    if kind == "essay":
        return True
    if _OTHER_TYPE.search(kind) or question.findtext("responseformat", "").strip() in _NOT_TYPED:
        return False
    if _WRITTEN_TYPE.search(kind) or any(child.tag in _ANSWER_BOX for child in question):
        return True
    has_parts = question.find("answer/text") is not None or question.find("subquestion") is not None
    return not has_parts and bool(_filled_fields(question, _FOR_GRADERS))


def _accepted(question: Element, kind: str) -> tuple[str, ...]:
    """In other types, the answers are patterns or grade bands."""
    right = []
    for answer in question.findall("answer"):
        if read_amount(answer.get("fraction", "")) == 100:
            right.append(answer.findtext("text", ""))
    if kind == "regexp":  # Its first answer is plain text.
        return model_answer(*right[:1])
    return accepted_answers(right) if "short" in kind else ()


def _filled_fields(question: Element, patterns: Iterable[str]) -> list[Element]:
    fields = []
    for pattern in patterns:
        for child in question:
            if re.fullmatch(pattern, child.tag, re.I) and has_content(_text(child)):
                fields.append(child)
    return fields


def _references(field: Element) -> tuple[str, ...]:
    parts = field.findtext("text", "").split(_BETWEEN_REFERENCES)
    if len(parts) == 1:
        return (_text(field),)
    return tuple(filter(None, map(html_to_text, parts)))


def _note(text: str, fields: list[Element]) -> str:
    unused = [excerpt(field.tag) for field in fields[1:] if field.tag != "generalfeedback"]
    if not unused:
        return ""
    used = excerpt(fields[0].tag)
    return gettext("The reference of {question} is its field {field}. Left out: {unused}.").format(
        question=excerpt(text), field=used, unused=", ".join(unused)
    )


def _text(field: Element | None) -> str:
    """Moodle's own fields have their content in a `text` element, and a plug-in's often do not."""
    if field is None:
        return ""
    content = field.find("text")
    if content is None:
        return html_to_text(field.text or "")
    if field.get("format") in ("plain_text", "markdown"):
        return "".join(content.itertext()).strip()
    return html_to_text(markup_in(content))


def write(questions: Iterable[Question]) -> bytes:
    """Essays, with the references where only graders see them."""
    quiz = Element("quiz")
    for question in questions:
        essay = add(quiz, "question", type="essay")
        add(essay, "name/text", question.id)
        add(add(essay, "questiontext", format="html"), "text", text_to_html(question.text))
        add(essay, "defaultgrade", str(rounded(question.points)))
        add(essay, "idnumber", question.id)
        add(essay, "responseformat", "plain")
        add(essay, "responserequired", "1")
        add(essay, "responsefieldlines", "5")
        references = _BETWEEN_REFERENCES.join(map(text_to_html, reference_texts(question)))
        add(add(essay, "graderinfo", format="html"), "text", references)
    return write_tree(quiz)

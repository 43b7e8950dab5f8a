"""GIFT, Moodle's plain-text format."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.bank import ParsedQuestion, Skipped
from grader.formats.banks.references import (
    accepted_answers,
    model_answer,
    reference_texts,
    split_legacy_references,
)
from grader.formats.html_text import html_to_text, text_to_html
from grader.translation import gettext

# While a question is taken apart, an escaped character is stood in for by a lone surrogate,
# which `decode` leaves in no text.
_ESCAPES = {sign: chr(0xD800 + index) for index, sign in enumerate(":#={}~\\n")}
_RESTORED = {ord(stand_in): "\n" if sign == "n" else sign for sign, stand_in in _ESCAPES.items()}
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.I)
_SHORT_ANSWER = re.compile(r"\s*(?:%(?P<weight>-?[\d.]+)%)?(?P<text>[^#]*)")
_ID = re.compile(r"\[id:((?:\\\]|[^\]\n]){1,300})\]")
_POINTS = re.compile(r"(?im)^// *(?:points|marks): *([\d.,]+)$")
_REFERENCE = re.compile(r'(?m)^// reference answer: (".*)$')
_LEGACY_EXPORT = re.compile(r"::(?:[^:\\]|\\.)*::\[html\]<p>(?:[^{\\\n]|\\.)*\{####<p>.*</p>\}")


@dataclass
class _GiftBlock:
    """One question's lines."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    open_braces: int = 0

    def add(self, line: str) -> None:
        self.lines.append(line)
        unescaped = re.sub(r"\\.", "", line)
        self.open_braces += unescaped.count("{") - unescaped.count("}")


def looks_like_gift(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*(::|\$CATEGORY:)", text)) or ("{" in text and "}" in text)


def read(text: str) -> Iterator[ParsedQuestion | Skipped]:
    for block in _blocks(text):
        written = "\n".join(block.lines)
        body = re.sub(r"\\([:#={}~\\n])", lambda escape: _ESCAPES[escape[1]], written)
        name = ""
        if named := re.match(r"::(.*?)::", body, re.S):
            name = named[1].translate(_RESTORED).strip()
            body = body[named.end() :]
        question = _question(name, body, block.first_line)
        if isinstance(question, Skipped):
            yield question
        elif _LEGACY_EXPORT.fullmatch(written) and not block.comments:
            yield replace(question, references=split_legacy_references(question.references))
        else:
            yield _with_comments(question, block)


def _blocks(text: str) -> list[_GiftBlock]:
    """An empty line ends a question, except within braces. It also parts a comment from the question."""
    blocks: list[_GiftBlock] = []
    block: _GiftBlock | None = None
    comments: list[str] = []
    lines = [line.strip() for line in text.split("\n")]
    for number, line in enumerate([*lines, ""], 1):
        if line.startswith("//"):
            comments.append(line)
            continue
        if line.startswith("$CATEGORY:"):
            continue
        is_within_braces = block is not None and block.open_braces > 0
        starts_with_a_name = line.startswith("::") and not is_within_braces
        if starts_with_a_name or (line and not block):
            block = _GiftBlock(number)
            blocks.append(block)
        if block:
            block.comments += comments
        comments = []
        if block and (line or is_within_braces):
            block.add(line)
        else:
            block = None
    return blocks


def _with_comments(parsed: ParsedQuestion, block: _GiftBlock) -> ParsedQuestion:
    """Moodle keeps a question's id in a comment, and `write` its points and references."""
    comments = "\n".join(block.comments)
    if own_id := _ID.search(comments):
        parsed = replace(parsed, name=own_id[1].replace("\\]", "]").strip() or parsed.name)
    if points := _POINTS.search(comments):
        parsed = replace(parsed, points=points[1])
    try:
        references = tuple(json.loads(quoted, strict=False) for quoted in _REFERENCE.findall(comments))
    except json.JSONDecodeError as error:
        raise InputError(
            gettext(
                "line {line}: this question's reference answer needs a quotation mark (\") at each end, and "
                "a backslash before each quotation mark or backslash within it."
            ).format(line=block.first_line)
        ) from error
    return replace(parsed, references=references or parsed.references)


def _question(name: str, body: str, line: int) -> ParsedQuestion | Skipped:
    if "{" not in body and "}" not in body:
        return Skipped(_text(body, "moodle") or name, "description")
    before, _, rest = body.partition("{")
    inside, closed, after = rest.partition("}")
    if not closed or "{" in inside or "{" in after:
        raise InputError(
            gettext(
                "line {line}: a question needs one pair of braces {{ }} around its answers, and an empty "
                "line after it. A brace in the text needs a backslash before it."
            ).format(line=line)
        )
    declared = _MARKUP.match(before)
    markup = declared[1] if declared else "moodle"
    text = _text(f"{before}_____{after}" if after.strip() else before, markup)
    answers, _, feedback = inside.partition("####")
    kind = _type(answers.strip())
    if kind == "essay":
        return ParsedQuestion(name, text, kind, model_answer(_text(feedback, markup)))
    if kind == "shortanswer":
        return ParsedQuestion(name, text, kind, accepted_answers(_fully_right(answers)))
    return Skipped(text, kind)


def _type(answers: str) -> str:
    """Decided in the order in which Moodle does."""
    if not answers:
        return "essay"
    if answers.startswith("#"):
        return "numerical"
    if "~" in answers:
        return "multichoice"
    if "=" in answers and "->" in answers:
        return "matching"
    if answers.partition("#")[0].strip().upper() in ("T", "F", "TRUE", "FALSE"):
        return "truefalse"
    return "shortanswer"


def _fully_right(answers: str) -> Iterator[str]:
    for answer in map(_SHORT_ANSWER.match, answers.split("=")):
        if answer and read_amount(answer["weight"] or "100") == 100:
            yield _text(answer["text"], "plain")


def _text(part: str, markup: str) -> str:
    if declared := _MARKUP.match(part):
        markup = declared[1]
        part = part[declared.end() :]
    text = part.translate(_RESTORED).strip()
    return html_to_text(text) if markup.lower() in ("html", "moodle") else text


def write(questions: Iterable[Question]) -> bytes:
    """Essays. Moodle can show students any field of one, so the references go in comments, which it drops."""
    lines = []
    for question in questions:
        lines.append(f"// points: {rounded(question.points)}")
        for reference in reference_texts(question):
            quoted = json.dumps(reference, ensure_ascii=False)
            inert = re.sub(r"\[(?=id:|tag:)", r"\\u005b", quoted)  # Moodle looks for these in comments.
            lines.append(f"// reference answer: {inert}")
        lines.append(f"::{_escaped(question.id)}::[html]{_escaped(text_to_html(question.text))}{{}}")
        lines.append("")
    return "\n".join(lines).encode()


def _escaped(text: str) -> str:
    return re.sub(r"[:#={}~\\]", r"\\\g<0>", text).replace("\n", "\\n")

"""A scheme's lines, without their bullets and numbers, and with wrapped ones joined."""

import re
from dataclasses import dataclass

from grader.engine.decompose.schemes import guidance
from grader.engine.decompose.schemes.marks import TAG, TICK

BULLETS = "☐❑◻❖◆♦⁃•●○◦▪■□‣∙·➢➤►▶\uf0b7\uf0a7"
_BULLET = re.compile(rf"[{BULLETS}] *|{TICK} *|(?:[-−–—*+>→o]|->) +")
_TIGHT_BULLET = re.compile(r"[-–*](?=[^\W\d_]{2}|[AI] |\()")  # Not the sign of -5 or -x.
_NO_LABEL = r"[-+×x*/÷=] |(?i:marks?|points?|pts?|for)\b"  # What follows the figure in "2 x 3" and "1 mark".
_NUMBERED = re.compile(
    rf"\(?(?P<label>\d{{1,2}})(?:[.):](?: +|(?=[^\W\d]))| [-–] (?=[^\W\d]{{2}})| +(?!{_NO_LABEL}))"
)
_LETTERED = re.compile(r"\(?(?P<label>[a-h]|i{1,3}|iv|v|vi{1,3})(?:\) *|\. +)")
_INLINE_LABEL = re.compile(
    r"(?<![^\s])(?:\((?P<bracketed>\d{1,2}|[a-h]|[iv]{1,4})\)|(?P<plain>\d{1,2})[.)]) +"
)
_SEQUENCES = (
    [str(number) for number in range(1, 100)],
    list("abcdefgh"),
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"],
)
# A line that ends so is not finished.
_HANGING = re.compile(r"(?:[,/]|\b(?:the|a|an|of|to|and|or|in|by|for|with|that|is|are|from))$")


@dataclass
class SchemeLine:
    start: int
    end: int
    leader: str = ""  # Its bullet or number.
    is_indented: bool = False
    follows_gap: bool = False

    @property
    def is_numbered(self) -> bool:
        return self.leader[:1].isalnum() and self.leader != "o"


def split_lines(text: str) -> list[SchemeLine]:
    lines = []
    end_of_last = 0
    for match in re.finditer(r"\S(?:[^\n]*\S)?", text):
        between = text[end_of_last : match.start()]
        indent = between.rpartition("\n")[2]
        lines.append(
            SchemeLine(*match.span(), is_indented=len(indent) > 1, follows_gap=between.count("\n") > 1)
        )
        end_of_last = match.end()
    _take_bullets(text, lines)
    lines = [line for line in lines if line.start < line.end]
    _take_numbers(text, lines, _NUMBERED)
    _take_numbers(text, lines, _LETTERED)
    separate = []
    for line in _joined(text, lines):
        separate += _numbered_inline(text, line)
    return separate


def _take_bullets(text: str, lines: list[SchemeLine]) -> None:
    for line in lines:
        bullet = _BULLET.match(text, line.start, line.end) or _TIGHT_BULLET.match(text, line.start, line.end)
        # A lone "- 5" or "> 7" is the answer itself.
        if bullet and (len(lines) > 1 or not bullet[0].isascii()):
            line.leader = bullet[0].strip()
            line.start = bullet.end()


def _take_numbers(text: str, lines: list[SchemeLine], pattern: re.Pattern[str]) -> None:
    """Only labels that count up are a list's: "2 hours" and "b) mitochondria" are answers."""
    labelled = []
    for line in lines:
        match = pattern.match(text, line.start, line.end)
        if match and match.end() < line.end:
            labelled.append((line, match))
    for sequence in _SEQUENCES:
        run: list[tuple[SchemeLine, re.Match[str]]] = []
        for line, match in labelled:
            if match["label"] == sequence[0]:
                run = [(line, match)]
            elif 0 < len(run) < len(sequence) and match["label"] == sequence[len(run)]:
                run.append((line, match))
                for member, label in run[-2:]:
                    member.leader = label["label"]
                    member.start = label.end()


def _joined(text: str, lines: list[SchemeLine]) -> list[SchemeLine]:
    joined: list[SchemeLine] = []
    for line in lines:
        if joined and _continues(text[joined[-1].start : joined[-1].end], joined[-1], text, line):
            joined[-1].end = line.end
        else:
            joined.append(line)
    return joined


def _continues(words_above: str, above: SchemeLine, text: str, line: SchemeLine) -> bool:
    words = text[line.start : line.end]
    if line.leader or line.follows_gap or guidance.STARTS.match(words) or words_above.lower() == "or":
        return False
    if (_HANGING.search(words_above[-10:]) and not words[0].isupper()) or words.startswith("/"):
        return not (words_above.endswith(",") and TAG.search(words_above[-15:]))
    is_closed = words_above[-1] in ".;:" or TAG.search(words_above[-12:])
    was_wrapped = len(words_above) > 60 or line.is_indented
    return bool(above.leader) and was_wrapped and words[0].islower() and not is_closed


def _numbered_inline(text: str, line: SchemeLine) -> list[SchemeLine]:
    """There are two lines in "1. heat it 2. filter it", and in "(i) heat it (ii) filter it"."""
    labels = list(_INLINE_LABEL.finditer(text, line.start, line.end))
    for sequence in _SEQUENCES:
        run: list[re.Match[str]] = []
        for label in labels:
            if [label["bracketed"] or label["plain"]] == sequence[len(run) : len(run) + 1]:
                run.append(label)
        if len(run) < 2:
            continue
        before = text[line.start : run[0].start()].strip()
        if before and not before.endswith(":"):
            continue
        parts = [SchemeLine(line.start, run[0].start(), line.leader)] if before else []
        ends = [label.start() for label in run[1:]] + [line.end]
        for name, label, end in zip(sequence, run, ends, strict=False):
            parts.append(SchemeLine(label.end(), end, leader=name))
        return parts
    return [line]

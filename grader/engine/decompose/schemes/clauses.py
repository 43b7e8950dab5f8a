"""Cutting a scheme's lines into clauses, each with the marks that are written beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.engine.decompose.schemes import directives
from grader.engine.decompose.schemes.lines import BULLETS, SchemeLine, split_lines
from grader.engine.decompose.schemes.marks import CODE, TAG, marks_of_tag
from grader.engine.text.spans import Span

_SEPARATOR = re.compile(rf"(?P<semicolon>;+)|(?<=\s)[{BULLETS.replace('·', '').replace('∙', '')}]")
_BARE_CODE = re.compile(rf"(?<![^\s;,.(]){CODE}(?![^\s:;,.)])(?![.,]\d)")
_MARKS_COLUMN = re.compile(r"(?<![-+=×*/÷:<>^]) +[1-3](?= *$)", re.M)
_CODE_AS_WORD = re.compile(
    r"(?:\b(?:on|upon|for|if|of|in|and|or|from|without|unless|with|to|vitamin|cell|award|implies)|[=/&+]) $",
    re.I,
)
_CODE_AS_SUBJECT = re.compile(
    r" (?:(?:is )?(?:dep|conditional)|(?:can )?only|and [A-Z]|requires|needs|=)", re.I
)
_TAG_IN_INSTRUCTION = re.compile(r"\b(?:award|max(?:imum)?\.?(?: of)?|up to|total:?) $", re.I)
_MAY_LEAD_TO_AN_AWARD = re.compile(r"(?:^|[.,;:]|\b(?:give|further|and)) *$", re.I)
_TAG_LEADS = re.compile(r" ?(?:for|each|per|max)\b", re.I)
_NOT_A_TAG_ABOVE = 3  # "Carbon (6)" is no tag in a question worth less.


@dataclass
class Clause:
    text: str
    span: Span
    line: SchemeLine
    marks: Decimal | None = None
    code: str = ""
    in_brackets: bool = False
    ends_in_semicolon: bool = False
    after_semicolon: bool = False

    @property
    def starts_line(self) -> bool:
        return self.span[0] == self.line.start

    def after(self, offset: int) -> "Clause":
        """From that character of its text on."""
        rest = self.text[offset:].lstrip()
        start = min(self.span[0] + len(self.text) - len(rest), self.span[1])
        return replace(self, text=rest, span=(start, self.span[1]))

    def before(self, offset: int) -> "Clause":
        words = self.text[:offset].rstrip(" ,")
        return replace(self, text=words, span=(self.span[0], min(self.span[0] + len(words), self.span[1])))


def split_clauses(text: str, full_marks: Decimal | None) -> list[Clause]:
    lines = split_lines(text)
    codes = _codes(text)
    column = _marks_column(text, full_marks)
    clauses = []
    for line in lines:
        clauses += _LineCutter(text, line, codes, column, full_marks).clauses()
    return clauses


def _marks_column(text: str, full_marks: Decimal | None) -> list[re.Match[str]]:
    """A table that was pasted as text leaves its marks at the ends of the lines."""
    figures = list(_MARKS_COLUMN.finditer(text))
    amounts = [int(figure[0]) for figure in figures]
    if amounts.count(1) > 1 and sum(amounts) >= (full_marks or 0) and not TAG.search(text):
        return figures
    return []


def _codes(text: str) -> list[re.Match[str]]:
    """M1 and B1 as marks. Alone, or within a sentence, they are a motorway and a vitamin."""
    codes = []
    for match in _BARE_CODE.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()]
        is_tag = before.endswith("(") and text[match.end() : match.end() + 1] == ")"
        if not (is_tag or _CODE_AS_WORD.search(before) or _CODE_AS_SUBJECT.match(text, match.end())):
            codes.append(match)
    if len(codes) == 1 and not _stands_apart(text, codes[0]):
        return []
    has_other_words = re.search(r"\w", _BARE_CODE.sub("", text))
    return codes if has_other_words else []


def _stands_apart(text: str, code: re.Match[str]) -> bool:
    if re.match(r":| for ", text[code.end() : code.end() + 5]):
        return True
    if _takes_the_place_of_a_tag(text, code):
        return True
    return code[0] in ("B1", "B2", "A1") and bool(re.search(r"\d", _BARE_CODE.sub("", text)))


def _takes_the_place_of_a_tag(text: str, code: re.Match[str]) -> bool:
    """It ends a line that has no tag, where other lines have one."""
    before = text[: code.start()].rpartition("\n")[2]
    after = text[code.end() :].partition("\n")[0]
    is_a_name = re.search(r"\b(?:the|an?|is|as|at|by) $", before, re.I)
    ends_words = before.strip() and not after.strip(" .;") and not is_a_name
    return bool(ends_words and TAG.search(text) and not TAG.search(before))


class _LineCutter:
    def __init__(
        self,
        text: str,
        line: SchemeLine,
        codes: list[re.Match[str]],
        column: list[re.Match[str]],
        full_marks: Decimal | None,
    ) -> None:
        self._text = text
        self._line = line
        self._codes = [code for code in codes if line.start <= code.start() < line.end]
        self._column = [figure for figure in column if line.start < figure.start() < line.end]
        # Codes lead their words, as in "M1 150/12", unless the line starts with words.
        self._codes_lead = bool(self._codes) and (
            self._codes[0].start() == line.start or self._codes[-1].end() < line.end - 5
        )
        self._largest_tag = max(full_marks or 10, _NOT_A_TAG_ABOVE)

    def clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        start = self._line.start
        waiting = Clause("", (0, 0), self._line)  # Holds a tag or code that stands before its words.
        for cut in [*self._cuts(), None]:
            end = cut.start() if cut else self._line.end
            piece = sorted(self._piece(start, end), key=lambda clause: clause.span)
            if piece:
                piece[0].after_semicolon = bool(clauses) and clauses[-1].ends_in_semicolon
                piece[0].marks = waiting.marks
                piece[0].code = waiting.code
                waiting = Clause("", (0, 0), self._line)
            if cut:
                start = cut.end()
                if piece:
                    owner = _content_of(piece)
                elif clauses:
                    owner = clauses[-1]
                else:
                    owner = waiting
                self._note(cut, owner, waiting)
            clauses += piece
        if not clauses and (waiting.marks or waiting.code):
            waiting.span = (self._line.start, self._line.end)
            return [waiting]
        return clauses

    def _note(self, cut: re.Match[str], owner: Clause, waiting: Clause) -> None:
        if cut.re is _SEPARATOR:
            owner.ends_in_semicolon = bool(cut["semicolon"])
        elif cut.re is _BARE_CODE and self._codes_lead:
            waiting.code = cut[0]
        elif cut.re is _BARE_CODE:
            owner.code = cut[0]
        elif cut.re is _MARKS_COLUMN:
            owner.marks = owner.marks or Decimal(cut[0])
        elif cut["code"]:
            owner.code = cut["code"]
        elif owner.marks is None:
            owner.marks = marks_of_tag(cut)

    def _cuts(self) -> list[re.Match[str]]:
        start = self._line.start
        end = self._line.end
        cuts = self._codes + self._column
        for tag in TAG.finditer(self._text, start, end):
            if self._is_tag(tag):
                cuts.append(tag)
        for separator in _SEPARATOR.finditer(self._text, start, end):
            before = self._text[start : separator.start()]
            if before.count("(") <= before.count(")"):
                cuts.append(separator)
        return sorted(cuts, key=lambda cut: cut.start())

    def _is_tag(self, tag: re.Match[str]) -> bool:
        before = self._text[max(self._line.start, tag.start() - 15) : tag.start()]
        if _TAG_IN_INSTRUCTION.search(before):
            return False
        if _TAG_LEADS.match(self._text, tag.end()) and _MAY_LEAD_TO_AN_AWARD.search(before):
            return False
        marks = marks_of_tag(tag)
        return marks is None or (marks > 0 and (not tag["figure"] or marks <= self._largest_tag))

    def _piece(self, start: int, end: int) -> Iterator[Clause]:
        """What lies between two cuts: words, and any directives that follow them or sit in brackets."""
        words = self._text[start:end]
        asides = []
        for match in directives.BRACKETS.finditer(words):
            is_sum = start + match.start() > self._line.start and re.fullmatch(r"\d ?[x×] ?\d", match[1])
            parts = directives.in_brackets(match[1])
            if is_sum and "any" in self._text.lower():
                parts = [(0, len(match[1]))]
            if parts:
                asides += [(match.start(1) + left, match.start(1) + right) for left, right in parts]
                words = words[: match.start()] + " " * len(match[0]) + words[match.end() :]
        yield from self._sentences(words, start, in_brackets=False)
        for left, right in asides:
            yield from self._sentences(self._text[start + left : start + right], start + left, True)

    def _sentences(self, words: str, offset: int, in_brackets: bool) -> Iterator[Clause]:
        for left, right in directives.apart(words):
            match = re.search(r"(?![-–—:] |\+ [a-z]{3})[^\s.,)\]](?:.*[^\s.,(\[])?", words[left:right], re.S)
            if match and re.search(r"\w", match[0]):
                first = left + match.start()
                if words[first - 1 : first] == "." and match[0][0].isdigit():  # As in ".5".
                    first -= 1
                last = left + match.end()
                text = " ".join(words[first:last].split())
                yield Clause(text, (offset + first, offset + last), self._line, in_brackets=in_brackets)


def _content_of(piece: list[Clause]) -> Clause:
    """The clause that a tag at the piece's end belongs to."""
    content = [clause for clause in piece if not (clause.in_brackets or directives.STARTS.match(clause.text))]
    return content[-1] if content else piece[0]

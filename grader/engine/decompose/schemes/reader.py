"""Reading a scheme clause by clause into an outline."""

import re
from dataclasses import replace
from decimal import Decimal

from grader.engine.decompose.schemes import annotations, attaching, awards, descriptions, remarks, resolving
from grader.engine.decompose.schemes.clauses import Clause, split_clauses
from grader.engine.decompose.schemes.dependencies import Dependency, read_dependency
from grader.engine.decompose.schemes.entries import EntryWriter
from grader.engine.decompose.schemes.guidance import Verb, about
from grader.engine.decompose.schemes.instructions import Instruction, read_instruction
from grader.engine.decompose.schemes.leading_instructions import read_opening
from grader.engine.decompose.schemes.marker_notes import TO_THE_MARKER
from grader.engine.decompose.schemes.marks import TRAILING_MARKS, amount
from grader.engine.decompose.schemes.notations import usual_notation, without_emphasis
from grader.engine.decompose.schemes.outline import Outline, OutlineEntry, Says
from grader.engine.decompose.schemes.rewriting import Rewritten
from grader.engine.decompose.schemes.tables import flatten_tables
from grader.engine.decompose.schemes.vocabulary import EXAMPLES
from grader.engine.rubric import Level

MOST_CLAUSES = 200  # It bounds the time that reading takes.

_OR = re.compile(
    r"(?:or|alternatively|alternative(?: method| answer| approach)?(?: \d)?|method [2-9]):?", re.I
)
_STARTS_WITH_OR = re.compile(r"(?:OR|Or|or)\b:? ")
_CONNECTIVE = re.compile(r"(?:and|plus|then|either|method 1):?", re.I)
_NOTE = re.compile(r"(?:(?:\w+'?s? )?notes?(?: to \w+)?:|N\.?B\b\.?:?) ", re.I)
_SCORES = re.compile(r" ?(?:scores|gains|gets|earns)\b", re.I)
_TITLE = re.compile(r"(?:(?:dis)?advantages|(?:first|second|third) \w+)", re.I)


def read_scheme(text: str, question: str, full_marks: Decimal | None) -> Outline:
    """`full_marks` is None where the scheme is asked what it is worth."""
    scheme = usual_notation(flatten_tables(without_emphasis(Rewritten.of(text))), full_marks)
    clauses = split_clauses(scheme.text, full_marks)
    bare_amounts = [clause for clause in clauses if awards.is_only_marks(clause.text)]
    reader = _SchemeReader(question, marks_head_tiers=len(bare_amounts) > 1)
    for clause in clauses[:MOST_CLAUSES]:
        reader.read(clause)
    if len(clauses) > MOST_CLAUSES:
        reader.outline.unread.append(scheme.text[clauses[MOST_CLAUSES].span[0] :].strip() or text)
    resolving.resolve(reader.outline, question, full_marks)
    for dependency, latest, written in reader.dependencies:
        if not attaching.add_dependency(reader.outline, dependency, latest):
            reader.outline.unread.append(written)
    for entry in reader.outline.entries:
        entry.span = scheme.original(entry.span)
    return reader.outline


class _SchemeReader:
    def __init__(self, question: str, marks_head_tiers: bool) -> None:
        """One line that says only "3 marks" is the total. Several each head a tier."""
        self._marks_head_tiers = marks_head_tiers
        self.outline = Outline()
        self.dependencies: list[tuple[Dependency, OutlineEntry | None, str]] = []
        self._question = question
        self._entries = EntryWriter(self.outline, question)
        # What the clauses that follow belong to, until something else begins.
        self._listing: Verb | None = None
        self._listing_line: int | None = None  # None where the list goes on below its line.
        self._in_level = False
        self._award: Decimal | None = None

    def read(self, clause: Clause) -> None:
        has_left_line = self._listing_line not in (None, clause.line.start)
        if has_left_line or (clause.starts_line and clause.line.follows_gap):
            self._listing = None
        rules = (
            self._level,
            self._joiner,
            self._instruction,
            self._remark,
            self._guidance,
            self._awarded,
            self._heading,
        )
        for rule in rules:
            if rule(clause):
                return
        self._content(clause)

    def _level(self, clause: Clause) -> bool:
        level = awards.read_level(clause.text, clause.marks)
        if not level:
            return False
        self.outline.levels.append(level)
        self.outline.is_scheme = True
        self._in_level = True
        return True

    def _joiner(self, clause: Clause) -> bool:
        if not self.outline.entries and not clause.text.endswith(":") and clause.text != "EITHER":
            return False
        if not clause.text:  # A tag on a line of its own.
            latest = self.outline.entries[-1]
            if latest.marks or latest.code:
                self.outline.total = clause.marks
            else:
                latest.marks = clause.marks
                latest.code = clause.code
            return True
        if _OR.fullmatch(clause.text):
            self._entries.after_or = True
            return True
        return bool(_CONNECTIVE.fullmatch(clause.text))

    def _instruction(self, clause: Clause) -> bool:
        if note := _NOTE.match(clause.text):
            rest = clause.after(note.end())
            if self._instruction(rest) or self._guidance(rest):
                return True
        if dependency := read_dependency(clause.text):
            latest = self.outline.entries[-1] if self.outline.entries else None
            self.dependencies.append((dependency, latest, clause.text))
            self.outline.is_scheme = True
            return True
        if opening := read_opening(clause.text):
            self._follow(opening.instruction, clause)
            self.outline.is_scheme = True
            rest = clause.after(opening.end)
            if opening.opens_bracket:
                rest.text = rest.text.removesuffix(")")
            self.read(rest)
            return True
        if clause.in_brackets and re.fullmatch(r"\d ?[x×] ?[2-9]", clause.text):
            return True  # How the marks add up, which the tags have said.
        instruction = read_instruction(clause.text)
        if not instruction or (self._marks_head_tiers and awards.is_only_marks(clause.text)):
            return False
        self._follow(instruction, clause)
        return True

    def _follow(self, instruction: Instruction, clause: Clause) -> None:
        outline = self.outline
        outline.says |= instruction.says
        outline.total = instruction.total or outline.total
        if instruction.says != {Says.REMARK} or not clause.starts_line or outline.entries:
            outline.is_scheme = True
        self._listing = None
        self._award = None
        if Says.REVERSIBLE in instruction.says:
            entries = outline.entries if clause.starts_line else outline.entries[-1:]
            for entry in entries:
                entry.reversible = True
        if instruction.says & {Says.IS_OPEN, Says.HAS_CHOICE}:
            self._in_level = False
        if instruction.needed or instruction.most or instruction.each:
            self._in_level = False
            self._entries.count_by(instruction, clause)

    def _remark(self, clause: Clause) -> bool:
        if remarks.waive_sign(self.outline, clause.text):
            return True
        if not remarks.is_remark(self.outline, clause, self._question):
            return False
        remarks.note(self.outline, clause.text)
        return True

    def _guidance(self, clause: Clause) -> bool:
        guidance = attaching.guidance_in(self.outline, clause)
        if not guidance:
            return False
        self.outline.is_scheme = True
        self._in_level = False
        if guidance.words:
            attaching.attach(self.outline, guidance, clause)
        if clause.starts_line:
            self._listing = guidance.verb
            self._listing_line = clause.line.start if guidance.words else None
        return True

    def _awarded(self, clause: Clause) -> bool:
        award = awards.read_award(clause.text)
        if not award:
            return False
        self.outline.is_scheme = True
        self._listing = None
        if self.outline.levels:
            self.outline.levels.append(Level(award.marks, award.marks, award.words))
            self._in_level = True
        elif not award.words:
            self._award = award.marks
        elif award.marks:
            words = clause.after(len(clause.text) - len(award.words))
            if clause.marks:  # Its parts have tags of their own, so this is their sum.
                self.outline.total = self.outline.total or award.marks
            self._add(replace(words, marks=clause.marks or award.marks), is_award=not clause.marks)
        return True

    def _heading(self, clause: Clause) -> bool:
        is_title = clause.starts_line and not clause.line.leader and _TITLE.fullmatch(clause.text)
        if not (clause.text.endswith(":") or is_title) or clause.marks or TO_THE_MARKER.search(clause.text):
            return False
        self._listing = None
        self._in_level = self._in_level and len(clause.text) > 40
        self._award = None
        return True

    def _content(self, clause: Clause) -> None:
        if clause.starts_line and re.match(EXAMPLES, clause.text, re.I):
            self._in_level = False
        if self._is_sentence_after_allowance(clause):
            self.outline.unread.append(clause.text)
        elif self._listing and not clause.marks:
            attaching.attach(self.outline, about(self._listing, clause.text), clause)
        elif self._in_level:
            level = self.outline.levels[-1]
            self.outline.levels[-1] = replace(level, descriptor=f"{level.descriptor} {clause.text}")
        elif self._award is not None:
            if self._award:
                self._add(replace(clause, marks=self._award), is_award=True)
            self._award = None
        elif trailing := TRAILING_MARKS.search(clause.text):
            marks = amount(trailing["amount"] or trailing["points"] or trailing["scored"])
            words = clause.before(trailing.start())
            if words.text and marks:
                # Below tagged points, "70 J scores 1" is a lesser answer and not one more of them.
                follows_points = any(entry.marks for entry in self.outline.entries)
                is_lesser = follows_points and bool(_SCORES.match(trailing[0]))
                self._add(replace(words, marks=marks), is_award=is_lesser)
            elif words.text:
                self.outline.ignored.append(words.text)
        elif clause.text:
            self._add(clause)

    def _is_sentence_after_allowance(self, clause: Clause) -> bool:
        """It may refuse something in words that are not known, so it is no further wording to allow."""
        follows_allowance = self._listing is Verb.ALLOW and self._listing_line is not None
        is_sentence = len(clause.text.split()) > 3 and not clause.in_brackets
        return follows_allowance and is_sentence and not (clause.marks or clause.after_semicolon)

    def _add(self, clause: Clause, is_award: bool = False) -> None:
        count = awards.how_many_points(clause.text, self._question) if clause.marks else None
        if clause.marks and count is not None and (is_award or len(clause.text.split()) > 1):
            self.outline.marks_by_count[count] = Level(clause.marks, clause.marks, clause.text)
            return
        match = _STARTS_WITH_OR.match(clause.text)
        if match and self.outline.entries:
            self._entries.after_or = True
            clause = clause.after(match.end())
        if clause.code and clause.text.lower().startswith("for "):
            clause = clause.after(len("for "))
            is_award = True
        clause = descriptions.answer_in(clause, self.outline, self._question, is_award)
        answer, annotation = annotations.split(clause, self._question)
        if TO_THE_MARKER.search(answer.text):
            self.outline.unread.append(clause.text)
        elif answer.text:
            self._listing = None
            self._entries.append(answer, is_award)
            if answer.text != clause.text:
                self.outline.is_scheme = True
            if annotation and not (self._instruction(annotation) or self._guidance(annotation)):
                remarks.note(self.outline, annotation.text)

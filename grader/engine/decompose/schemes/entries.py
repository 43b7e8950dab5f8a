"""Adding entries to an outline, each to the block whose rule it counts by."""

from grader.engine.decompose.schemes import descriptions
from grader.engine.decompose.schemes.clauses import Clause
from grader.engine.decompose.schemes.instructions import Instruction
from grader.engine.decompose.schemes.outline import Block, Outline, OutlineEntry


class EntryWriter:
    def __init__(self, outline: Outline, question: str) -> None:
        self.after_or = False  # The next entry follows an "OR".
        self._outline = outline
        self._question = question
        self._block = Block()
        self._block_awaits_entries = False
        self._has_outer_bullet = False

    def count_by(self, instruction: Instruction, clause: Clause) -> None:
        """A rule is about the entries below it or, where none follow, those above. See `resolving`."""
        if not self._block_awaits_entries:
            above = self._block
            self._block = Block()
            self._block_awaits_entries = True
            self._outline.rules.append((self._block, above))
        block = self._block
        block.needed = instruction.needed or block.needed
        block.most = instruction.most or block.most
        block.each = instruction.each or block.each
        if clause.marks and instruction.needed and not block.each:  # "Any two (2)", "Any two from (1 each)"
            block.most = clause.marks if clause.marks >= instruction.needed else None

    def append(self, clause: Clause, is_award: bool) -> None:
        self._block_awaits_entries = False
        if clause.line.leader and not clause.line.is_indented:
            self._has_outer_bullet = True
        self._outline.entries.append(
            OutlineEntry(
                clause.text,
                clause.span,
                self._block,
                line=self._line_of(clause),
                marks=clause.marks,
                code=clause.code,
                is_listed=bool(clause.line.leader) or clause.ends_in_semicolon,
                is_bulleted=bool(clause.line.leader) and clause.span[0] < clause.line.start + 4,
                is_numbered=clause.line.is_numbered,
                is_award=is_award,
                is_criterion=descriptions.describes(clause, self._question, is_award),
                follows_or=self.after_or,
            )
        )
        self.after_or = False

    def _line_of(self, clause: Clause) -> int:
        """A sub-bullet that develops the bullet above it counts as being on its line."""
        is_sub_bullet = clause.line.is_indented and clause.line.leader and self._outline.entries
        if is_sub_bullet and not self._outline.entries[-1].is_criterion and self._has_outer_bullet:
            return self._outline.entries[-1].line
        return clause.line.start

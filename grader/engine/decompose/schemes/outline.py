"""A scheme's structure as it is being read. Its entries are still in the teacher's own words."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto

from grader.engine.rubric import Kind, Level, Wording
from grader.engine.text.spans import Span


class Says(Enum):
    """What an instruction can say. `phrases` has the wordings."""

    NEEDED = auto()  # any two
    EACH = auto()  # 1 mark each
    TIMES = auto()  # 3 x 1
    MOST = auto()  # max 3
    MOST_IF_MORE = auto()  # "up to 3", which alone may be an answer
    TOTAL = auto()
    DEVELOPED = auto()  # a further mark for developing the point
    DEPENDENCY = auto()  # MP2 depends on MP1
    RESULT_IMPLIES = auto()  # a correct answer scores full marks
    NEEDS_WORKING = auto()
    NEEDS_ALL = auto()  # both needed
    ORDERED = auto()
    UNORDERED = auto()
    REVERSIBLE = auto()  # ora
    HAS_CHOICE = auto()  # answers may include
    EXAMPLES = auto()  # Its content only illustrates a criterion.
    IS_OPEN = auto()  # any other valid point
    BY_HAND = auto()
    REMARK = auto()  # A title, or something that the grader does anyway.


@dataclass(eq=False)
class Block:
    """Entries that count by one rule."""

    needed: int | None = None
    most: Decimal | None = None
    each: Decimal | None = None
    marks_for: tuple[Decimal, ...] = ()
    instead_of: "Block | None" = None

    @property
    def has_rule(self) -> bool:
        return bool(self.needed or self.most or self.marks_for or self.instead_of)


@dataclass(eq=False)
class OutlineEntry:
    """What will become a marking point."""

    text: str
    span: Span
    block: Block
    line: int = 0  # Where its line starts.
    marks: Decimal | None = None  # As stated.
    code: str = ""
    is_listed: bool = False  # By a bullet, a number or a closing semicolon.
    is_bulleted: bool = False  # It has a bullet or number of its own.
    is_numbered: bool = False
    is_award: bool = False  # "1 mark for …"
    is_criterion: bool = False  # It describes an answer and gives none.
    follows_or: bool = False
    kind: Kind | None = None  # Where the scheme's own words settle it.
    allowed: list[str] = field(default_factory=list)
    rejects: list[str] = field(default_factory=list)
    accepted: list[Wording] = field(default_factory=list)
    reversible: bool = False
    depends_on: list["OutlineEntry"] = field(default_factory=list)

    @property
    def weight(self) -> Decimal:
        return self.marks or self.block.each or Decimal(1)


@dataclass
class Outline:
    entries: list[OutlineEntry] = field(default_factory=list)
    levels: list[Level] = field(default_factory=list)
    marks_by_count: dict[int, Level] = field(default_factory=dict)  # "2 marks for three correct"
    ignored: list[str] = field(default_factory=list)
    rejects: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)  # On the form of an exact answer.
    total: Decimal | None = None  # As stated.
    # Each rule's block, with the block that was being read when it came.
    rules: list[tuple[Block, Block]] = field(default_factory=list)
    says: set[Says] = field(default_factory=set)
    is_scheme: bool = False  # It has some of a scheme's notation.
    lists_points: bool = False  # Else its entries are one answer, perhaps with guidance beside it.
    in_marks: bool = True

    @property
    def blocks(self) -> list[Block]:
        return list(dict.fromkeys(entry.block for entry in self.entries))

    def members(self, block: Block) -> list[OutlineEntry]:
        return [entry for entry in self.entries if entry.block is block]

    def remove(self, entry: OutlineEntry) -> None:
        self.entries.remove(entry)
        for other in self.entries:
            if entry in other.depends_on:
                other.depends_on.remove(entry)

    def set_aside(self, entry: OutlineEntry) -> None:
        """It was not understood."""
        self.unread.append(entry.text)
        self.remove(entry)

    def replace_by_parts(self, entry: OutlineEntry, texts: list[str]) -> None:
        parts = []
        offset = 0
        for text in texts:
            text = text.strip()
            if not text:
                continue
            offset = entry.text.index(text, offset)
            start = min(entry.span[0] + offset, entry.span[1])
            span = (start, min(start + len(text), entry.span[1]))
            parts.append(replace(entry, text=text, span=span, allowed=[], depends_on=list(entry.depends_on)))
        if not parts:
            return
        parts[-1].allowed = entry.allowed
        position = self.entries.index(entry)
        self.remove(entry)
        self.entries[position:position] = parts

    def marks_available(self) -> Decimal:
        total = Decimal(0)
        for block in self.blocks:
            if not block.instead_of:
                total += self.marks_of(block)
        return total

    def marks_of(self, block: Block) -> Decimal:
        if block.marks_for:
            return max(block.marks_for)
        members = self.members(block)
        marks = sum((entry.weight for entry in members), Decimal(0))
        if block.needed:
            starters = [entry for entry in members if not entry.depends_on]
            marks = marks * min(block.needed, len(starters)) / max(len(starters), 1)
        return min(marks, block.most or marks)

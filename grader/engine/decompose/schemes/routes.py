"""Different ways to the same marks: a lesser answer for fewer, or another method after "OR"."""

from decimal import Decimal
from itertools import pairwise

from grader.engine.decompose.schemes.outline import Block, Outline, OutlineEntry, Says
from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.rubric import Kind, Level


def resolve_counted_tiers(outline: Outline, question: str) -> None:
    """Tiers that count points are levels where none are listed, or where other tiers ask for more."""
    awards = [entry for entry in outline.entries if entry.is_award]
    if not outline.marks_by_count:
        return
    content = [entry for entry in outline.entries if not entry.is_award]
    if len(content) == 1 and kind_of(content[0].text, question) is Kind.ORDERED_LIST:
        # Its judge knows only right from wrong, so the teacher gives the lesser marks.
        content[0].marks = max(tier.most for tier in outline.marks_by_count.values())
        outline.entries = content
        outline.marks_by_count = {}
        outline.says.add(Says.IS_OPEN)
        return
    if content and not awards:
        return
    outline.levels += outline.marks_by_count.values()
    outline.marks_by_count = {}
    _make_levels(outline, awards)
    outline.levels.sort(key=lambda level: level.most, reverse=True)


def resolve_lone_answer(outline: Outline, question: str, full_marks: Decimal | None) -> None:
    """An exact answer that stands above "B1 for …" earns all the marks, and what follows earns some."""
    if len(outline.entries) < 2 or not full_marks:
        return
    answer, *others = outline.entries
    if answer.marks not in (None, full_marks) or kind_of(answer.text, question) is Kind.PROSE:
        return
    if not all(entry.marks and (entry.is_award or answer.marks) for entry in others):
        return
    if answer.marks is None and sum(entry.weight for entry in others) >= full_marks:
        return  # They share out its marks. See `criteria`.
    if any(entry.follows_or or entry.block.has_rule or entry.weight >= full_marks for entry in others):
        return
    answer.marks = full_marks
    steps = Block(instead_of=answer.block)  # Marks for method add up, where lesser answers do not.
    for entry in others:
        is_step = entry.code.startswith("M") or not (entry.is_award or entry.code or len(others) == 1)
        entry.block = steps if is_step else Block(instead_of=answer.block)


def resolve_tiers(outline: Outline, full_marks: Decimal | None) -> None:
    """ "2 marks for …, 1 mark for …" in a 2-mark question are tiers, of which an answer reaches one."""
    entries = [entry for entry in outline.entries if not entry.block.instead_of]
    awards = [entry for entry in entries if entry.is_award or entry.code.startswith(("B", "SC"))]
    tagged = [entry for entry in entries if entry.marks and entry not in awards]
    steps = [entry.weight for entry in tagged]
    if len(steps) > 1 and steps[0] == full_marks and all(high > low for high, low in pairwise(steps)):
        awards = tagged
        tagged = []
    if not awards or not full_marks:
        return
    if tagged and sum(entry.weight for entry in tagged) >= full_marks:
        top = tagged
        above = entries[: entries.index(tagged[0])]
        lesser = [entry for entry in awards if entry not in above or entry.text[0] in "-−+£$0123456789"]
        lesser = [entry for entry in lesser if not entry.code.startswith("B")]
    elif len(awards) > 1 and max(entry.weight for entry in awards) == full_marks > 1:
        top = [max(awards, key=lambda entry: entry.weight)]
        lesser = [entry for entry in awards if entry not in top]
    else:
        top = [entry for entry in entries if not entry.code.startswith("SC")]
        lesser = [entry for entry in awards if entry not in top]
    if not top or not lesser:
        return
    has_content = any(not entry.marks for entry in entries)
    is_described = top[0].is_criterion or (len(awards) > 2 and len(top[0].text.split()) > 3)
    if top[0] in awards and is_described and (has_content or _are_mostly_criteria(awards)):
        _make_levels(outline, awards)
        return
    for entry in lesser:
        entry.block = Block(instead_of=top[0].block)


def _are_mostly_criteria(awards: list[OutlineEntry]) -> bool:
    criteria = [entry for entry in awards if entry.is_criterion]
    return len(criteria) >= len(awards) / 2


def _make_levels(outline: Outline, awards: list[OutlineEntry]) -> None:
    for entry in awards:
        outline.levels.append(Level(entry.weight, entry.weight, entry.text))
        outline.remove(entry)


def resolve_or(outline: Outline, full_marks: Decimal | None) -> None:
    """ "OR" parts whole methods where each side is worth the question. Else it joins its two neighbours."""
    sides: list[list[OutlineEntry]] = []
    for entry in outline.entries:
        if entry.follows_or or not sides:
            sides.append([])
        sides[-1].append(entry)
    if len(sides) < 2:
        return
    worth = {sum(entry.weight for entry in side) for side in sides}
    is_whole = min(worth) >= full_marks if full_marks else len(worth) == 1
    if is_whole and all(len(side) > 1 for side in sides):
        first = sides[0][0].block
        for side in sides[1:]:
            other_way = Block(side[0].block.needed, side[0].block.most, side[0].block.each, instead_of=first)
            for entry in side:
                entry.block = other_way
        return
    for side in sides[1:]:
        entry = side[0]
        above = outline.entries[outline.entries.index(entry) - 1]
        above.text = f"{above.text} // {entry.text}"
        above.span = (above.span[0], entry.span[1])
        above.marks = above.marks or entry.marks
        above.allowed += entry.allowed
        above.rejects += entry.rejects
        outline.remove(entry)

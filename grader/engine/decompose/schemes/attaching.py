"""Finding the point that a line of guidance, or a dependency, is about."""

import re
from decimal import Decimal

from grader.engine.decompose.schemes.awards import read_award
from grader.engine.decompose.schemes.clauses import Clause
from grader.engine.decompose.schemes.dependencies import Dependency
from grader.engine.decompose.schemes.guidance import Guidance, Verb, read_guidance
from grader.engine.decompose.schemes.marker_notes import TO_THE_MARKER, is_garbled
from grader.engine.decompose.schemes.marks import amount
from grader.engine.decompose.schemes.outline import Block, Outline, OutlineEntry, Says
from grader.engine.decompose.schemes.vocabulary import own_words, stems
from grader.engine.rubric import Wording

_FORBIDS = re.compile(r"do not|don't|never|no ", re.I)
_CONDITION = re.compile(r"\b(?:if|provided|as long as|so long as|unless|only when)\b", re.I)
_RANGE_OPENING = re.compile(
    r"^(?:any |an? )?(?:answers?|values?|anything) (?=in |between|from|within|that round)", re.I
)


def guidance_in(outline: Outline, clause: Clause) -> Guidance | None:
    """None where its words only look like guidance."""
    is_aside = clause.after_semicolon and not clause.ends_in_semicolon and _semicolons_close(outline, clause)
    guidance = read_guidance(clause.text, clause.in_brackets, after_semicolon=is_aside)
    if not guidance or (read_award(clause.text) and guidance.verb is Verb.ALLOW):
        return None
    return None if _is_an_answer(outline, clause, guidance) else guidance


def _semicolons_close(outline: Outline, clause: Clause) -> bool:
    """Whether they close points here, as against joining the halves of a sentence."""
    return (
        clause.text.startswith("I")
        or len({entry.line for entry in outline.entries}) > 1
        or bool(outline.entries and outline.entries[-1].is_numbered)
        or clause.span[1] < clause.line.end
        or outline.is_scheme
    )


def _is_an_answer(outline: Outline, clause: Clause, guidance: Guidance) -> bool:
    """As "reject the null hypothesis (1)" is."""
    if _FORBIDS.match(clause.text) or clause.in_brackets:
        return False
    if not outline.entries:
        is_labelled = re.match(r"\w+:|[A-Z]{4}", clause.text)
        return guidance.verb is Verb.ALLOW or not (is_labelled or outline.is_scheme)
    return bool(clause.marks and clause.line.leader and clause.starts_line and clause.text[1:2].islower())


def attach(outline: Outline, guidance: Guidance, clause: Clause) -> None:
    words = _RANGE_OPENING.sub("", guidance.words)
    has_condition = guidance.verb is Verb.ALLOW and _CONDITION.search(words)
    if has_condition or is_garbled(words) or TO_THE_MARKER.search(words):
        outline.unread.append(clause.text)
    elif guidance.verb is Verb.IGNORE:
        outline.ignored.append(words)
    elif guidance.verb is Verb.REJECT:
        _reject(outline, guidance, clause)
    elif not outline.entries:
        outline.unread.append(clause.text)
    elif guidance.earns_all:
        _allow_for_all(outline, words, clause)
    else:
        _allow(outline, guidance, words, clause)


def _reject(outline: Outline, guidance: Guidance, clause: Clause) -> None:
    """ "Reject glucagon for glycogen" is about the points that have the second word."""
    replaced = stems(guidance.stands_for) - stems("either")
    named = [entry for entry in outline.entries if replaced & stems(entry.text)]
    for entry in named:
        entry.rejects.append(_without_term(guidance.words))
    if not named:
        target = _target(outline, guidance, clause)
        (target.rejects if target else outline.rejects).append(guidance.words)


def _without_term(words: str) -> str:
    return re.split(r" (?:for|in place of|instead of) ", words, flags=re.I)[0]


def _allow(outline: Outline, guidance: Guidance, words: str, clause: Clause) -> None:
    if words.lower().startswith(("any ", "other ")) and not re.search(r"\d", words):
        outline.says.add(Says.IS_OPEN)
        return
    if not own_words(words) and len(words) > 8:  # "Allow the correct formula" names nothing to look for.
        outline.says.add(Says.IS_OPEN)
        return
    term = guidance.stands_for
    for entry in outline.entries:
        if term and re.search(rf"(?<!\w){re.escape(term)}(?!\w)", entry.text, re.I):
            for wording in re.split(r" ?/ ?| or |, ", _without_term(words)):
                if wording.strip():
                    entry.accepted.append(Wording(wording, term))
            return
    entry = _target(outline, guidance, clause) or outline.entries[-1]
    worth = amount(guidance.worth) if guidance.worth else None
    if worth and _is_lesser_answer(outline, entry, worth):
        lesser = OutlineEntry(words, clause.span, Block(instead_of=entry.block), clause.line.start, worth)
        outline.entries.append(lesser)
    else:
        entry.allowed.append(words)


def _allow_for_all(outline: Outline, words: str, clause: Clause) -> None:
    """It is another way to the marks of all the points above it."""
    entries = [entry for entry in outline.entries if not entry.block.instead_of]
    if len(entries) == 1:
        entries[0].allowed.append(words)
    elif not own_words(words) or len({entry.block for entry in entries}) != 1 or entries[0].block.has_rule:
        outline.unread.append(clause.text)
    else:
        worth = sum((entry.weight for entry in entries), Decimal(0))
        block = Block(instead_of=entries[0].block)
        outline.entries.append(OutlineEntry(words, clause.span, block, clause.line.start, worth))


def _is_lesser_answer(outline: Outline, entry: OutlineEntry, worth: Decimal) -> bool:
    """ "Allow 1250 for 1 mark" must not earn the method marks that the right result implies."""
    return entry.weight != worth or len(outline.entries) == 1 or bool(re.search(r"\d", entry.text))


def _target(outline: Outline, guidance: Guidance, clause: Clause) -> OutlineEntry | None:
    entries = [entry for entry in outline.entries if not entry.block.instead_of] or outline.entries
    if guidance.point_number and guidance.point_number <= len(entries):
        return entries[guidance.point_number - 1]
    if len(entries) < 2:
        return entries[0] if entries else None
    beside = [entry for entry in entries if entry.line == clause.line.start]
    if len(beside) == 1:
        return beside[0]
    candidates = beside or entries
    if re.match(r"\W*\d|(?:\w+ ){0,4}(?:range|between|from) ", guidance.words):
        numbers = [entry for entry in candidates if re.search(r"(?<![\w^/-])\d", entry.text)]
        results = [entry for entry in numbers if not entry.code.startswith("M")]
        is_lone_value = not re.search(r"[×*÷+]| [-x/] ", guidance.words)
        has_result_above = len(results) == 1 and numbers[0] is results[0] and not results[0].code
        if is_lone_value and has_result_above:
            return results[0]  # The steps below it are only lesser awards.
        if numbers:
            return numbers[-1]
    # Words that most points have do not tell them apart. Among equals, the latest is meant.
    wanted = stems(guidance.words)
    for stem in list(wanted):
        if sum(stem in stems(entry.text) for entry in entries) > max(1, len(entries) / 2):
            wanted.remove(stem)
    best = max(reversed(candidates), key=lambda entry: len(wanted & stems(entry.text)))
    if wanted & stems(best.text) or beside:
        return best
    return None


def add_dependency(outline: Outline, dependency: Dependency, latest: OutlineEntry | None) -> bool:
    """Whether every point that it names was found."""
    dependants = [_named(outline, name, None) for name in dependency.dependants] or [latest]
    for dependant in dependants:
        if dependant not in outline.entries:
            return False
        assert dependant
        for name in dependency.needs:
            needed = _named(outline, name, dependant)
            if not needed or needed is dependant:
                return False
            dependant.depends_on.append(needed)
    return True


def _named(outline: Outline, name: str, dependant: OutlineEntry | None) -> OutlineEntry | None:
    entries = outline.entries
    if name == "last":
        return entries[-1] if entries else None
    if name == "previous":
        position = entries.index(dependant) if dependant else 0
        return entries[position - 1] if position else None
    for entry in entries:
        if entry.code.upper().startswith(name):
            return entry
    number = int(name[-1])
    return entries[number - 1] if 0 < number <= len(entries) else None

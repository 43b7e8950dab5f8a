"""Reading a reference: a mark scheme, an exact answer or a model answer."""

import re
from dataclasses import replace
from decimal import Decimal

from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.decompose.context import Context
from grader.engine.decompose.corrections import with_corrections
from grader.engine.decompose.glossed import as_written
from grader.engine.decompose.marked_prose import read_marked_prose
from grader.engine.decompose.model_answers import model_answer
from grader.engine.decompose.points import PointReader
from grader.engine.decompose.schemes.marker_notes import is_garbled
from grader.engine.decompose.schemes.outline import Block, Outline, OutlineEntry, Says
from grader.engine.decompose.schemes.reader import read_scheme
from grader.engine.decompose.schemes.resolving import NOTATION
from grader.engine.decompose.steps import RESULTS, resolve_steps, result_after
from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.glossary.glossing import glossary_for
from grader.engine.rubric import MOST_WORDINGS, Group, Kind, Point, Question, Reference, point_id, unused_id
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.language import language_of
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parser

TOO_MANY_POINTS = f"The scheme has more than {MOST_FACETS} points, and only that many were read."
_ASKS_FOR_A_NAME = re.compile(r"\b(?:name|called|term|identify|label)\b", re.I)


def read_reference(question: Question, reference: Reference, parser: Parser, lexicon: Lexicon) -> Reference:
    if reference.is_decomposed:
        return reference
    read = _read_in_its_language(question, reference.text, question.points, parser, lexicon)
    read = replace(read, read_for=question.points)
    if not reference.read_from:
        return read
    marks = reference.read_for or question.points
    as_first_read = _read_in_its_language(question, reference.read_from, marks, parser, lexicon)
    return with_corrections(
        read, reference, as_first_read, is_word=lambda word: word in STOP_WORDS or lexicon.knows(word)
    )


def _read_in_its_language(
    question: Question, text: str, marks: Decimal, parser: Parser, lexicon: Lexicon
) -> Reference:
    language = language_of(question)
    prose = read_marked_prose(text, question.text, marks, language)
    if not prose:
        return _read_by_grammar(question, text, marks, parser, lexicon)
    if not prose.guidance:
        return prose.reference
    read = _read_by_grammar(
        question, prose.as_scheme(), Decimal(len(prose.reference.facets)), parser, lexicon
    )
    return prose.with_guidance(read)


def _read_by_grammar(
    question: Question, text: str, marks: Decimal, parser: Parser, lexicon: Lexicon
) -> Reference:
    language = language_of(question)
    glossary = glossary_for(language, question.text)
    asked = next(parser.parse([glossary.question if glossary else question.text]))
    if not glossary:
        return _read(Context(asked, text, parser, lexicon, language), marks)
    scheme = glossary.scheme(text)
    if len(scheme.text) > MOST_TEXT_CHARACTERS or not has_letter_or_digit(scheme.text):
        return Reference(text, unread=(text,))
    read = _read(Context(asked, scheme.text, parser, lexicon, language), marks)
    return as_written(read, scheme, notices=(TOO_MANY_POINTS,))


def _read(context: Context, marks: Decimal) -> Reference:
    text = context.reference
    outline = read_scheme(text, context.question.text, marks)
    if Says.ORDERED in outline.says:
        outline.conditions.append("in order")
    reader = PointReader(context, " ".join(outline.conditions))
    if outline.is_scheme:
        return _from_outline(outline, marks, reader, context)
    if is_garbled(text):
        return Reference(text, unread=(text,))
    whole = OutlineEntry(" ".join(text.split()), (0, len(text)), Block(), marks=marks)
    if reader.kind_of(whole.text) is Kind.PROSE:
        return model_answer(text, marks, context)
    points = tuple(reader.points(whole)[:MOST_FACETS])
    return Reference(text, points, in_marks=True, is_open=reader.left_something_out)


def _from_outline(outline: Outline, marks: Decimal, reader: PointReader, context: Context) -> Reference:
    text = context.reference
    _join_ordered_list(outline, reader)
    resolve_steps(outline, reader, context.question.text)
    _resolve_terms(outline, reader, context.question.text)
    if len(outline.entries) == 1 and not outline.levels and not outline.entries[0].block.each:
        only = outline.entries[0]
        if only.code or not only.marks:
            only.marks = marks
    groups = _groups(outline)
    points = _points(outline, groups, reader)
    in_marks = outline.in_marks
    if _is_model_answer(outline, reader):
        only = outline.entries[0]
        answer = model_answer(" " * only.span[0] + only.text, only.weight, context)
        guidance = points[0]
        points = []
        for point in answer.facets:
            # Lines that were joined into sentences are a little longer than they were typed.
            start, end = (min(offset, len(text)) for offset in point.span or only.span)
            points.append(
                replace(point, span=(start, end), rejects=guidance.rejects, accepted=guidance.accepted)
            )
        in_marks = answer.in_marks
    if Says.BY_HAND in outline.says and not (points or outline.levels):
        points = [Point(statement=text, kind=Kind.BY_HAND, weight=marks, span=(0, len(text)))]
    unread = list(outline.unread)
    if len(points) > MOST_FACETS or len(groups) > MOST_FACETS:
        points = [replace(point, depends_on=(), implied_by="", group="") for point in points[:MOST_FACETS]]
        groups = {}
        unread.insert(0, TOO_MANY_POINTS)
    if not (points or outline.levels or unread):
        unread = [text]
    return Reference(
        text,
        tuple(points),
        in_marks=in_marks,
        groups=tuple(groups.values()),
        levels=tuple(outline.levels[:MOST_FACETS]),
        is_open=reader.left_something_out or bool(outline.says & {Says.IS_OPEN, Says.EXAMPLES, Says.BY_HAND}),
        conditions=tuple(outline.conditions[:MOST_WORDINGS]),
        ignored=_listed(outline.ignored, reader),
        rejects=_listed(outline.rejects, reader),
        unread=tuple(unread[:MOST_WORDINGS]),
    )


def _is_model_answer(outline: Outline, reader: PointReader) -> bool:
    """Whether it is plain sentences, with only their marks or a line of guidance beside them."""
    if len(outline.entries) != 1 or outline.levels or Says.EXAMPLES in outline.says:
        return False
    only = outline.entries[0]
    has_notation = outline.lists_points and NOTATION.search(only.text)
    is_plain = not (only.kind or only.allowed or only.block.has_rule or has_notation)
    return is_plain and only.weight >= 2 and reader.kind_of(only.text) is Kind.PROSE


def _resolve_terms(outline: Outline, reader: PointReader, question: str) -> None:
    """Among ideas in prose, a short phrase is one more idea, unless the question asks for a name."""
    kinds = {entry: entry.kind or reader.kind_of(entry.text) for entry in outline.entries[:MOST_FACETS]}
    if Kind.PROSE not in kinds.values():
        return
    has_result = any(kind in RESULTS for kind in kinds.values())
    asks_for_name = _ASKS_FOR_A_NAME.search(question)
    for entry, kind in kinds.items():
        is_phrase = kind in (Kind.TERM, Kind.LIST) and (not asks_for_name or len(entry.text.split()) > 3)
        if is_phrase or (kind is Kind.WORKING and not has_result and not re.search(r"\d", entry.text)):
            entry.kind = Kind.PROSE


def _listed(texts: list[str], reader: PointReader) -> tuple[str, ...]:
    wordings = []
    for text in texts[:MOST_WORDINGS]:
        wordings += reader.listed(text, Kind.PROSE)
    return tuple(dict.fromkeys(wordings))[:MOST_WORDINGS]


def _join_ordered_list(outline: Outline, reader: PointReader) -> None:
    """Terms on numbered lines, where the question asks for their order, are one list."""
    entries = outline.entries
    joined = ", ".join(entry.text for entry in entries)
    if (
        len(entries) > 2
        and not any(entry.marks for entry in entries)
        and reader.kind_of(joined) is Kind.ORDERED_LIST
    ):
        outline.entries = [OutlineEntry(joined, (entries[0].span[0], entries[-1].span[1]), Block())]
        outline.says.discard(Says.IS_OPEN)
        outline.in_marks = True


def _groups(outline: Outline) -> dict[Block, Group]:
    blocks = outline.blocks
    rivalled = [block.instead_of for block in blocks]
    names: dict[Block, str] = {}
    for block in blocks:
        if block.has_rule or block in rivalled:
            names[block] = f"group-{len(names) + 1}"
    groups = {}
    for block, name in names.items():
        first_way = block.instead_of
        while first_way and first_way.instead_of:
            first_way = first_way.instead_of
        needed = min(block.needed, MOST_FACETS) if block.needed else None
        instead_of = names.get(first_way, "") if first_way else ""
        groups[block] = Group(name, needed, block.most, block.marks_for[:MOST_FACETS], instead_of)
    return groups


def _points(outline: Outline, groups: dict[Block, Group], reader: PointReader) -> list[Point]:
    by_entry: dict[OutlineEntry, list[Point]] = {}
    taken: set[str] = set()
    for entry in outline.entries[: MOST_FACETS + 1]:
        by_entry[entry] = []
        for point in reader.points(entry):
            name = unused_id(point_id(point.statement), taken)
            taken.add(name)
            group = groups[entry.block].id if entry.block in groups else ""
            by_entry[entry].append(replace(point, id=name, group=group))
    points = []
    for entry, entry_points in by_entry.items():
        needs = [by_entry[other][0].id for other in entry.depends_on if other in by_entry]
        result = result_after(entry, by_entry, outline)
        points += [
            replace(point, depends_on=tuple(dict.fromkeys(needs)), implied_by=result)
            for point in entry_points
        ]
    return points

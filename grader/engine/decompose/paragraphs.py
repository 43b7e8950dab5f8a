"""A model answer that is worth several marks becomes about as many statements, without its asides."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from grader.engine.decompose.claims import claims
from grader.engine.decompose.context import Context
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.facet_terms import CONTENT_POS
from grader.engine.text.parse import Parse, Word
from grader.engine.text.spans import Span
from grader.engine.text.statements import as_sentence, sentence

SPARE_POINTS = 1  # A paragraph may keep so many more points than it has marks. Any of them count.
_FULL_STOP = r"(?<!\be\.g)(?<!\bi\.e)(?<!\b[A-Z])[.!?]\)?(?=\s+[^a-z])"
_SENTENCE = re.compile(rf"\S.*?(?:{_FULL_STOP}|(?=\n\s*\n)|:(?= *\n)|\Z)", re.S)
# A sentence that illustrates, or remarks on the subject, and is no part of what is asked.
_ASIDE_OPENS = (
    r"for (?:example|instance)|e\.g|think of|suppose|imagine|consider|(?:this|that) is why|note that|recall"
    r"|in practice|interestingly|historically|as an? (?:aside|example)|an example"
    r"|as (?:\w+ ){1,3}(?:observed|noted|said|put it)"
)
_ASIDE_HAS = (
    r"by the way|incidentally|of course|admittedly|sadly|surprisingly|curiously|you (?:may|might|will)"
    r"|as we (?:shall|will|saw)|(?:next|last) (?:week|term|lecture)|students (?:often|sometimes)"
    r"|(?:another|later|the|this) (?:lecture|seminar|course|module)|beyond (?:our|the) scope|textbooks?"
    r"|(?:classic|stock|usual|famous|good) example"
)
ASIDE = re.compile(rf"^(?:{_ASIDE_OPENS})\b|\b(?:{_ASIDE_HAS})\b", re.I)
_TRAILING_ASIDE = re.compile(
    r"[,;] (?:for (?:example|instance)|e\.g|such as|particularly|especially|typically|usually|conventionally"
    r"|not least|although|though|as any|as we)\b[^,;]*(?:,(?! (?:al)?though)|(?=,)|\.?$)"
    r"|; [^;]*\bexample\b[^;]*",
    re.I,
)
BRACKETED = re.compile(r"(?:^|\s)\((?:\S+ ){3}[^()]*\)")  # Of several words.
_SIGNPOST = re.compile(
    r"^(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|importantly|however|also|moreover|then|next),? ",
    re.I,
)
# Where a clause that the parser keeps whole can still earn two marks, the surest place first.
_JOINTS = (
    r", (?=which |[a-z]+ing |(?:in order )?to )|; |, (?:and|but|so) ",
    r" (?:because|so that|so|since|but|and then|in order to|whereas|while) "
    r"| (?=by [a-z]+ing |when |whose |in which )|, ",
    r" (?:and|as) | (?=that |which |to [a-z]+ |from |by |without )",
)
# A clause that is cut from its sentence gets a subject, and loses its conjunction.
_OPENINGS = (
    (r"^Which (?=are |have )", "They "),
    (r"^Which ", "This "),
    (r"^Whose ", "Its "),
    (r"^(?:In which|If|When|Because|Rather,|Holding that|Meaning(?: that)?) (?=\S)", ""),
)
FEWEST_WORDS = 2
LONGEST_SHARED_OPENING = 6
LONG_SENTENCE = 24  # Words.
LONG_ANSWER = 200  # Characters.


@dataclass(frozen=True)
class Statement:
    wordings: tuple[str, ...]  # Any of them earns it.
    span: Span


def split_into_statements(text: str, marks: int, context: Context) -> list[Statement]:
    sentences = _without_asides(text, marks, context)
    while len(sentences) > marks + SPARE_POINTS:
        _join_shortest_pair(sentences)
    statements = sentences
    while len(statements) < marks:
        finer = _split_one(statements, text, context)
        if not finer:
            break
        statements = finer
    return [_with_its_claims(statement, context) for statement in statements]


def _without_asides(text: str, marks: int, context: Context) -> list[Statement]:
    sentences = []
    earlier = set()
    for match in _SENTENCE.finditer(text):
        words = " ".join(BRACKETED.sub("", match[0]).split())
        if has_letter_or_digit(words) and not words.endswith(":") and words not in earlier:
            earlier.add(words)
            shorter = _TRAILING_ASIDE.sub("", words) if len(text) > LONG_ANSWER else words
            shorter = _SIGNPOST.sub("", shorter) or words
            sentences.append(Statement((as_sentence(shorter),), match.span()))
    if len(sentences) < 3:
        return sentences or [Statement((" ".join(text.split()),), (0, len(text)))]
    kept = [statement for statement in sentences if not ASIDE.search(statement.wordings[0])] or sentences
    if len(kept) > marks:  # Writers end on a remark, which is tied to the rest by few words.
        parses = list(context.parser.parse([statement.wordings[0] for statement in kept]))
        rest = _lemmas(context.question)
        for parse in parses[:-1]:
            rest |= _lemmas(parse)
        if len(_lemmas(parses[-1]) & rest) < 2:
            kept.pop()
    return kept


def _lemmas(parse: Parse) -> set[str]:
    return {word.lemma for word in parse.words if word.pos in CONTENT_POS}


def _length(statement: Statement) -> int:
    return len(" ".join(statement.wordings).split())


def _join_shortest_pair(statements: list[Statement]) -> None:
    lengths = [_length(first) + _length(second) for first, second in pairwise(statements)]
    position = lengths.index(min(lengths))
    first = statements[position]
    second = statements.pop(position + 1)
    statements[position] = Statement(first.wordings + second.wordings, (first.span[0], second.span[1]))


def _split_one(statements: list[Statement], text: str, context: Context) -> list[Statement]:
    """With one of them in parts, the longest that has any. Empty if none has."""
    longest_first = sorted(statements, key=_length, reverse=True)
    parses = list(context.parser.parse([statement.wordings[0] for statement in longest_first]))
    ways: list[Callable[[Parse], list[list[Word]]]] = [
        partial(claims, split_lists=False),
        partial(_halves, joint=_JOINTS[0]),
        _short_list_items,
        partial(_halves, joint=_JOINTS[1]),
        partial(_halves, joint=_JOINTS[2]),
    ]
    for way in ways:
        for statement, parse in zip(longest_first, parses, strict=True):
            parts = [part for part in way(parse) if _says_something(part, context.question)]
            if len(parts) > 1:
                position = statements.index(statement)
                finer = [
                    Statement((_wording(parse, part),), _span(part, text, statement.span)) for part in parts
                ]
                return statements[:position] + finer + statements[position + 1 :]
    return []


def _short_list_items(parse: Parse) -> list[list[Word]]:
    """Items that each repeat a long opening would be hard to tell apart."""
    parts = claims(parse)
    return parts if len(set(parts[0]) & set(parts[-1])) <= LONGEST_SHARED_OPENING else []


def _halves(parse: Parse, joint: str) -> list[list[Word]]:
    """At the joint that is nearest the middle."""
    middle = len(parse.text) / 2
    for match in sorted(re.finditer(joint, parse.text), key=lambda match: abs(match.start() - middle)):
        before = [word for word in parse.words if word.start < match.start()]
        after = [word for word in parse.words if word.start >= match.end()]
        is_pair = match[0] == " and " and any(word.form == "between" for word in before[-4:])
        if not is_pair and _is_long_enough(before) and _is_long_enough(after):
            return [before, _subject_and_verb(parse, before, after[0]) + after]
    return []


def _is_long_enough(half: list[Word]) -> bool:
    return len([word for word in half if word.pos in CONTENT_POS]) >= FEWEST_WORDS


def _subject_and_verb(parse: Parse, before: list[Word], first: Word) -> list[Word]:
    """What "from the soil" needs of "water moves by osmosis" to be a statement."""
    verb = parse.lineage(first)[-1]
    if first.form not in ("from", "without") or verb not in before:
        return []
    words = [verb, *parse.children(verb, "aux", "auxpass", "neg")]
    for subject in parse.children(verb, "nsubj", "nsubjpass"):
        words += parse.subtree(subject)
    return sorted((word for word in words if word in before), key=lambda word: word.index)


def _wording(parse: Parse, words: list[Word]) -> str:
    text = sentence(parse, words)
    for opening, subject in _OPENINGS:
        text = re.sub(opening, subject, text)
    return as_sentence(text)


def _says_something(words: list[Word], question: Parse, fewest: int = 1) -> bool:
    given = _lemmas(question)
    return sum(word.pos in CONTENT_POS and word.lemma not in given for word in words) >= fewest


def _span(words: list[Word], text: str, within: Span) -> Span:
    """Of the last unbroken run of the words, since a claim may borrow its subject from an earlier one."""
    run = [words[-1]]
    for word in reversed(words[:-1]):
        if word.index != run[0].index - 1:
            break
        run.insert(0, word)
    pattern = r"\s*".join(re.escape(word.text) for word in run if word.pos != "PUNCT" or word is not run[-1])
    match = re.compile(pattern or "$^", re.I).search(text, *within)
    return match.span() if match else within


def _with_its_claims(statement: Statement, context: Context) -> Statement:
    """A long sentence earns its mark for any one of its claims."""
    wordings = list(statement.wordings)
    for parse in context.parser.parse(statement.wordings):
        if len(parse.words) > LONG_SENTENCE:
            parts = claims(parse, split_lists=False)
            if len(parts) < 2:
                parts = _halves(parse, _JOINTS[0])
            wordings += [
                _wording(parse, part) for part in parts if _says_something(part, context.question, fewest=2)
            ]
    return Statement(tuple(dict.fromkeys(wordings)), statement.span)

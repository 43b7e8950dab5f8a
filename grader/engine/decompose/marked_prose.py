"""A model answer with marks inside its sentences. Each mark gives a point, and the rest is background."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, ROUND_UP, Decimal

from grader.engine.decompose.embedded_marks import EmbeddedMark, embedded_marks
from grader.engine.decompose.marked_phrases import MarkedPhrase, PhraseFinder
from grader.engine.decompose.schemes import directives
from grader.engine.decompose.schemes.marker_notes import is_garbled
from grader.engine.decompose.small_words import small_words
from grader.engine.fields import HUNDREDTH, MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.glossary.glossed import Glossed
from grader.engine.glossary.glossing import glossary_for
from grader.engine.glossary.notation import TO_THE_MARKER
from grader.engine.recognise.judges import question_cues
from grader.engine.rubric import MOST_WORDINGS, Point, Reference, point_id, unused_id
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

FEWEST_SENTENCE_WORDS = 6
_FULL_STOPS = tuple(".!?。！？।؟")
# With any of these it is a scheme, whatever its sentences look like.
_NOTATION = re.compile(r"[✓✔|]|\S\t|(?<!:)//|\sOR\s|\(d\)")
# So it is with these, unless its marks have a name.
_CODE = re.compile(r"\b(?:MP|[MAB])\d\b|=| / |[)\]] for\b")
_CALCULATION = re.compile(r"=|\d ?[×·*÷+] ?\d")


@dataclass
class _MarkedSentence:
    span: Span
    marks: list[EmbeddedMark]


@dataclass(frozen=True)
class MarkedProse:
    reference: Reference
    guidance: tuple[str, ...]  # Its sentences that speak to the marker.

    def as_scheme(self) -> str:
        """For the grammar, which knows what guidance means and which point it is about."""
        lines = [f"• {point.statement.replace(';', ',')} (1)" for point in self.reference.facets]
        return "\n".join([*lines, *self.guidance])[:MOST_TEXT_CHARACTERS]

    def with_guidance(self, scheme: Reference) -> Reference:
        """`scheme` is what the grammar read. Rules for counting would be about its stand-in marks."""
        if len(scheme.facets) != len(self.reference.facets) or scheme.groups or scheme.levels:
            return replace(self.reference, unread=self.guidance[:MOST_WORDINGS])
        points = []
        for point, read in zip(self.reference.facets, scheme.facets, strict=True):
            allowed = [wording for wording in read.alternatives if wording not in point.statement]
            alternatives = (*point.alternatives, *allowed)[:MOST_WORDINGS]
            points.append(
                replace(point, alternatives=alternatives, rejects=read.rejects, accepted=read.accepted)
            )
        return replace(scheme, text=self.reference.text, facets=tuple(points), in_marks=True)


def read_marked_prose(text: str, question: str, full_marks: Decimal, language: str) -> MarkedProse | None:
    """None for any other text, and for a scheme that the grammar reads as well."""
    marks = embedded_marks(text, language)
    if not marks or len(marks) > MOST_FACETS or _NOTATION.search(text) or is_garbled(text):
        return None
    glossary = glossary_for(language, question)
    asks_for_value = question_cues.asks_only_for_value(glossary.question if glossary else question)
    if asks_for_value and _CALCULATION.search(text):
        return None
    if _CODE.search(text) and not all(mark.is_named for mark in marks):
        return None
    guidance = []
    sentences = []
    for sentence in _marked_sentences(text, marks, language):
        words = " ".join(_without_marks(text, sentence).split())
        glossed = glossary.scheme(words) if glossary else Glossed(words, [])
        if sentence.marks and _opens_as_guidance(glossed):
            return None
        if not sentence.marks and _is_guidance(glossed, _is_beside(text, sentence.span, marks)):
            guidance.append(words)
        else:
            sentences.append(sentence)
    if not _are_marks(marks, full_marks) or not _is_prose(text, sentences):
        return None
    finder = PhraseFinder(text, small_words(language))
    phrases = []
    for sentence in sentences:
        phrases += finder.phrases(sentence.span, sentence.marks)
    if not 0 < len(phrases) <= MOST_FACETS or not all(has_letter_or_digit(each.words) for each in phrases):
        return None
    return MarkedProse(Reference(text, _points(phrases, full_marks), in_marks=True), tuple(guidance))


def _opens_as_guidance(sentence: Glossed) -> bool:
    """As "do not accept …" does. Glossing also moves a closing verdict there, which this is not."""
    was_moved = any(gloss.source for gloss in sentence.glosses)
    is_unknown = sentence.text.startswith(TO_THE_MARKER)
    return bool(directives.STARTS.match(sentence.text)) and not (was_moved or is_unknown)


def _is_guidance(sentence: Glossed, is_in_paragraph: bool) -> bool:
    """Within a paragraph, "a photo of the staff is not allowed" is more likely about the subject."""
    is_brief = len(sentence.written.split()) < FEWEST_SENTENCE_WORDS or '"' in sentence.text
    if is_in_paragraph and not is_brief:
        return _opens_as_guidance(sentence)
    return directives.is_directive(sentence.text.rstrip(":"))


def _is_beside(text: str, sentence: Span, marks: list[EmbeddedMark]) -> bool:
    """Whether one of the marks is on its line."""
    start, end = sentence
    return any("\n" not in text[mark.span[1] : start] + text[end : mark.span[0]] for mark in marks)


def _marked_sentences(text: str, marks: list[EmbeddedMark], language: str) -> list[_MarkedSentence]:
    """A mark after a full stop is that sentence's. One for each item may be for the lines below."""
    masked = text
    for mark in marks:
        start, end = mark.span
        stop = re.search(r"[.!?。] ?\Z", text[:start])
        filling = f"({'_' * (end - start - 2)})"
        if stop and not re.match(r" *[a-zà-ÿ,.]", text[end:]):
            filling = " " * (len(stop[0]) - 1) + filling + stop[0][0]
            start = stop.start()
        masked = masked[:start] + filling + masked[end:]
    sentences = []
    for_each = None
    for start, end in small_words(language).sentences(masked):
        own = [mark for mark in marks if start <= mark.span[0] < end]
        is_bulleted = bool(re.search(r"(?:\n|\A) *\S{1,3} +\Z", text[:start]))
        if (
            len(own) == 1
            and own[0].is_for_each
            and re.search(r"[:)]$", masked[start:end])
            and (re.match(r"\s*\n *(?:[-–•*]|1[.)]) ", text[end:]))
        ):
            for_each, own = own[0], []
        elif for_each and is_bulleted:
            own = own or [replace(for_each, span=(end, end), is_for_each=False)]
        else:
            for_each = None
        sentences.append(_MarkedSentence((start, end), own))
    return sentences


def _without_marks(text: str, sentence: _MarkedSentence) -> str:
    start, end = sentence.span
    words = ""
    for mark in sentence.marks:
        words += text[start : mark.span[0]]
        start = mark.span[1]
    return words + text[start:end]


def _are_marks(marks: list[EmbeddedMark], full_marks: Decimal) -> bool:
    """Bare figures may number a list or give values, so they must come to the question's marks, or to one."""
    amounts = [mark.amount for mark in marks]
    if any(mark.is_named or mark.is_for_each for mark in marks):
        return True
    counts_up = amounts == list(range(1, len(amounts) + 1))
    return len(marks) > 1 and not counts_up and sum(amounts) in (full_marks, 1)


def _is_prose(text: str, sentences: list[_MarkedSentence]) -> bool:
    """Whether some mark stands in a sentence, as against closing a line of a scheme or the whole answer."""
    marks = [mark for sentence in sentences for mark in sentence.marks]
    if any(mark.amount % HUNDREDTH for mark in marks):
        return True  # The grammar has no such marks.
    is_one_total = len(marks) == 1 and not marks[0].is_for_each and marks[0].amount >= 1
    if is_one_total and not has_letter_or_digit(text[marks[0].span[1] :].partition("\n")[0]):
        return False
    if not marks:
        return False
    are_parts = any(mark.amount < 1 for mark in marks)
    for sentence in sentences:
        end = sentence.span[1]
        words = _without_marks(text, sentence).strip()
        is_long = len(words.split()) >= FEWEST_SENTENCE_WORDS or "。" in words
        if not is_long or words[0].islower():
            continue
        if sentence.marks:
            last = sentence.marks[-1]
            is_sign = last.is_for_each or has_letter_or_digit(text[last.span[1] : end])
        else:
            small_marks = [mark for mark in marks if mark.amount < 2]
            is_sign = (len(marks) > 1 or marks[0].is_named) and _is_beside(text, sentence.span, small_marks)
        on_its_line = [mark for mark in marks if _is_beside(text, sentence.span, [mark])]
        if are_parts and len(on_its_line) > 1:
            return True
        if words.endswith(_FULL_STOPS) and (are_parts or is_sign):
            return True
    return False


def _points(phrases: list[MarkedPhrase], full_marks: Decimal) -> tuple[Point, ...]:
    points: list[Point] = []
    weights = _weights([phrase.amount for phrase in phrases], full_marks)
    for phrase, weight in zip(phrases, weights, strict=True):
        statement = phrase.statement
        points.append(
            Point(
                statement=statement,
                id=unused_id(point_id(statement), {point.id for point in points}),
                weight=weight,
                alternatives=(phrase.bare,) if phrase.bare not in ("", statement) else (),
                span=phrase.span,
            )
        )
    return tuple(points)


def _weights(amounts: list[Decimal], full_marks: Decimal) -> list[Decimal]:
    """Marks that come to more than the question's count up to that. Others are shares of it."""
    total = sum(amounts)
    if total > full_marks:
        return [amount.quantize(HUNDREDTH, ROUND_UP) if amount % HUNDREDTH else amount for amount in amounts]
    weights: list[Decimal] = []
    for count in range(1, len(amounts) + 1):
        # Rounding the running total keeps eight eighths at exactly one mark.
        so_far = (full_marks * sum(amounts[:count]) / total).quantize(HUNDREDTH, ROUND_HALF_UP)
        weights.append(max(so_far - sum(weights), HUNDREDTH))
    return weights

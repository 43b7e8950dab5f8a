"""What a scheme's guidance, and a marker's habits, say of a point that the modules have found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import jellyfish

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.probes import Probe, ProbeRole, Probes
from grader.engine.results import Label
from grader.engine.rubric import Point
from grader.engine.text.facet_terms import CONTENT_POS, ParsedFacet, has_word, same_word
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Word
from grader.engine.text.spans import Span

# Chances that a teacher rules the same way.
LIKELY = 0.9
UNCLEAR = 0.55
SAID = 0.4  # From this chance on, an answer that also has a wording's words is taken to say it.
_SECOND_GUESS = re.compile(r"\bor (?:maybe|perhaps|possibly|else|it (?:could|might|may))\b|[.?] +Or\b", re.I)
_JOINERS = ("or", "and", "/")


@dataclass(frozen=True)
class Overrule:
    label: Label
    chance: float | None  # None where it only confirms the modules' label.
    reason: Reason
    evidence: tuple[Span, ...] = ()


class ProseRules:
    def __init__(self, probes: Probes, answer: Parse, said: Sequence[float], lexicon: Lexicon) -> None:
        """`said` has the chance that the answer says each probe."""
        self._probes = probes
        self._answer = answer
        self._said = said
        self._lexicon = lexicon

    def overrule(self, point: Point, best: int, label: Label) -> Overrule | None:
        """`best` is the position of the point's wording that the answer comes nearest to."""
        parsed = self._probes.members[best].parsed
        forfeit = self._rejected(point, parsed)
        if not forfeit:
            forfeit = forfeited(parsed, self._probes.whole, self._answer, self._lexicon)
        if label is Label.EXPRESSED:
            return forfeit or self._ignored(point, parsed)
        if forfeit:  # The point is lost already, and this says why it must stay so.
            return replace(forfeit, label=label, chance=None)
        if point.reversible and self._has_an_opposite(parsed):
            return Overrule(Label.UNADDRESSED, UNCLEAR, Reason(Code.REVERSE_ARGUMENT))
        return None

    def warnings(self, labels: Sequence[Label]) -> Iterator[Reason]:
        if Label.EXPRESSED not in labels:
            return
        for position, probe in enumerate(self._probes.members):
            is_rejected_anywhere = probe.role is ProbeRole.REJECTED and not probe.point_id
            if is_rejected_anywhere and self._words_of(position, unlike=self._probes.whole.words):
                yield Reason(Code.ALSO_SAYS_REJECTED, wording=_wording(probe))

    def _rejected(self, point: Point, parsed: ParsedFacet) -> Overrule | None:
        for position, probe in enumerate(self._probes.members):
            if (probe.point_id, probe.role) != (point.id, ProbeRole.REJECTED):
                continue
            if evidence := self._words_of(position, unlike=self._vocabulary(point)):
                reason = Reason(Code.WORDING_NOT_ACCEPTED, wording=_wording(probe))
                # Beside all the point's own words, it may be about something else.
                chance = UNCLEAR if all(self._find(word) for word in parsed.content_words) else LIKELY
                return Overrule(Label.CONTRADICTED, chance, reason, tuple(word.span for word in evidence))
        return None

    def _ignored(self, point: Point, parsed: ParsedFacet) -> Overrule | None:
        """The answer may have earned the point only by a vaguer wording that the scheme ignores."""
        wanted = parsed.content_words
        for position, probe in enumerate(self._probes.members):
            if probe.role is not ProbeRole.IGNORED or self._said[position] < SAID:
                continue
            vague = probe.parsed.content_words
            if not any(has_word(wanted, word) for word in vague):
                continue
            telling = [word for word in wanted if not has_word(vague, word)]
            if (
                all(self._find(word) for word in vague)
                and telling
                and not any(self._find(word) for word in telling)
            ):
                return Overrule(
                    Label.UNADDRESSED, UNCLEAR, Reason(Code.NOT_ENOUGH_ALONE, wording=_wording(probe))
                )
        return None

    def _vocabulary(self, point: Point) -> list[Word]:
        words = []
        for probe in self._probes.members:
            if (probe.point_id, probe.role) == (point.id, ProbeRole.EARNS):
                words += probe.parsed.content_words
        return words

    def _words_of(self, position: int, unlike: Sequence[Word]) -> list[Word]:
        """Where the answer says a rejected wording, with the words that set it apart from a right one."""
        if self._said[position] < SAID / 2:
            return []
        words = self._probes.members[position].parsed.content_words
        telling = [word for word in words if not has_word(unlike, word)]
        if not telling:  # "Thin cell walls" has only the words of "thin walls, one cell thick".
            return self._phrase(words)
        evidence = []
        for word in telling:
            match = self._find(word)
            if not match:
                return []
            evidence.append(match)
        return evidence

    def _find(self, wanted: Word) -> Word | None:
        for word in self._answer.words:
            if same_word(wanted, word) or self._lexicon.derived(wanted.lemma, word.lemma):
                return word
        return None

    def _phrase(self, wanted: Sequence[Word]) -> list[Word]:
        written = [word for word in self._answer.words if word.pos in CONTENT_POS or word.pos == "PUNCT"]
        for start in range(len(written) - len(wanted) + 1):
            stretch = written[start : start + len(wanted)]
            if all(same_word(word, other) for word, other in zip(wanted, stretch, strict=True)):
                return stretch
        return []

    def _has_an_opposite(self, parsed: ParsedFacet) -> bool:
        lemmas = {word.lemma for word in self._answer.words}
        for word in parsed.content_words:
            if any(self._lexicon.opposite(word.lemma, lemma) for lemma in lemmas):
                return True
        return False


def forfeited(parsed: ParsedFacet, reference: Parse, answer: Parse, lexicon: Lexicon) -> Overrule | None:
    """What loses a point under any scheme or model answer."""
    return _hedge(parsed, reference, answer, lexicon) or _other_term(parsed, reference, answer, lexicon)


def _hedge(parsed: ParsedFacet, reference: Parse, answer: Parse, lexicon: Lexicon) -> Overrule | None:
    """A right and a wrong answer offered together, as in "it rises or falls", earn nothing."""
    known = {word.lemma for word in reference.words}
    for before, joiner, after in zip(answer.words, answer.words[1:], answer.words[2:], strict=False):
        if joiner.form not in _JOINERS:
            continue
        for right, wrong in ((before, after), (after, before)):
            is_wanted = has_word(parsed.content_words, right)
            if is_wanted and wrong.lemma not in known and _are_opposed(right, wrong, lexicon):
                reason = Reason(Code.HEDGED, given=before.text, joiner=joiner.text, other=after.text)
                chance = UNCLEAR if joiner.form == "and" else LIKELY
                return Overrule(Label.CONTRADICTED, chance, reason, ((before.start, after.span[1]),))
    if second_guess := _SECOND_GUESS.search(answer.text):
        reason = Reason(Code.SECOND_GUESS)
        return Overrule(Label.CONTRADICTED, UNCLEAR, reason, ((second_guess.start(), len(answer.text)),))
    return None


def _are_opposed(right: Word, wrong: Word, lexicon: Lexicon) -> bool:
    opposite = lexicon.opposite(right.lemma, wrong.lemma) or lexicon.opposite(right.form, wrong.form)
    return opposite or _look_alike(right, wrong, lexicon)


def _other_term(parsed: ParsedFacet, reference: Parse, answer: Parse, lexicon: Lexicon) -> Overrule | None:
    """The network takes "mitosis" for "meiosis". A different real term does not count, however close."""
    known = {word.lemma for word in reference.words}
    for wanted in parsed.content_words:
        if has_word(answer.words, wanted):
            continue
        for word in answer.words:
            if word.lemma not in known and _look_alike(wanted, word, lexicon):
                reason = Reason(Code.ANOTHER_TERM, word=word.text, expected=wanted.text)
                return Overrule(Label.UNADDRESSED, UNCLEAR, reason)
    return None


def _look_alike(first: Word, second: Word, lexicon: Lexicon) -> bool:
    lemma = first.lemma
    other_lemma = second.lemma
    if (
        min(len(lemma), len(other_lemma)) < 6
        or lemma[0] != other_lemma[0]
        or first.pos not in ("NOUN", "PROPN", "ADJ")
    ):
        return False
    if (
        lemma.startswith(other_lemma[:-2])
        and other_lemma.startswith(lemma[:-2])
        and len(lemma) != len(other_lemma)
    ):
        return False  # One word with two endings.
    is_close = (
        0
        < jellyfish.damerau_levenshtein_distance(lemma, other_lemma)
        <= max(len(lemma), len(other_lemma)) // 3
    )
    return (
        is_close
        and lexicon.knows(other_lemma)
        and lexicon.knows(lemma)
        and 0.3 < lexicon.similarity(lemma, other_lemma) < 1
    )


def _wording(probe: Probe) -> str:
    return probe.parsed.facet.statement.rstrip(".")

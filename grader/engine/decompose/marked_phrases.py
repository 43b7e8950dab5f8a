"""The words that each mark in a sentence is for: the clause or the item that it stands in, or follows."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.engine.decompose.embedded_marks import EmbeddedMark
from grader.engine.decompose.small_words import SmallWords
from grader.engine.languages import ENGLISH
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

LONGEST_ITEM = 6  # Words.
FEWEST_CLAUSE_WORDS = 3
_VERB_LAST = ("de", "nl")
_PAUSE = r"[,;:](?!\d)|[，；：、،]|\s[-–—]\s"
_NEEDLESS_SPACE = re.compile(r" (?=[,)])|(?<=[ぁ-鿿]) (?=[ぁ-鿿])|(?<=\b[dl]') ")
_AND_SO_ON = re.compile(r"^(?:etc|usw|ecc|enz)\b\.? ?")
_AROUND = " \n\t,;:.!?–—，；：、。،"


@dataclass(frozen=True)
class MarkedPhrase:
    span: Span
    amount: Decimal
    words: str  # Up to its mark.
    ending: str = ""  # The rest of its clause.
    opening: str = ""  # What leads to its list.
    bare: str = ""  # The idea alone, where the statement says more.

    @property
    def statement(self) -> str:
        joined = " ".join(f"{self.opening} {self.words} {self.ending}".split())
        return _NEEDLESS_SPACE.sub("", joined)


class PhraseFinder:
    def __init__(self, text: str, words: SmallWords) -> None:
        self._text = text.replace("’", "'")
        self._words = words
        self._item_joint = rf"(?:{_PAUSE})\s*(?:{words.joiner})?|{words.joiner}"

    def phrases(self, sentence: Span, marks: list[EmbeddedMark]) -> list[MarkedPhrase]:
        start, end = sentence
        phrases = []
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            if mark.is_for_each:
                found = self._each_item(start, mark, following.span[0] if following else end)
            else:
                found = [self._phrase(self._clause_start(start, mark.span[0]), mark.span[0], mark.amount)]
            start = mark.span[1]
            if found and found[-1].span[1] <= start:
                ending, start = self._ending(start, following.span[0] if following else end, not following)
                found[-1] = replace(found[-1], ending=ending, span=(found[-1].span[0], start))
            phrases += found
        return self._made_readable(phrases)

    def _phrase(self, start: int, end: int, amount: Decimal) -> MarkedPhrase:
        words = self._text[start:end]
        start += len(words) - len(words.lstrip(_AROUND))
        words = words.strip(_AROUND)
        return MarkedPhrase((start, start + len(words)), amount, " ".join(words.split()))

    def _find(self, pattern: str, start: int, end: int) -> list[re.Match[str]]:
        """Outside brackets."""
        found = []
        for match in re.compile(pattern, re.I).finditer(self._text, start, end):
            if self._text.count("(", start, match.start()) <= self._text.count(")", start, match.start()):
                found.append(match)
        return found

    def _clause_start(self, start: int, end: int) -> int:
        """After its conjunction, and after any unmarked clause that stands by itself."""
        words = self._words
        conjunction = f"(?:{words.joiner}|{words.reason}|{words.restating})"
        if leading := re.compile(rf"[{_AROUND}]+{conjunction}", re.I).match(self._text, start, end):
            start = leading.end()
        for joint in self._find(rf"[;；](?: {conjunction})?|, {conjunction}", start, end):
            if len(self._text[joint.end() : end].split()) >= FEWEST_CLAUSE_WORDS or joint[0] == ";":
                start = joint.end()
        return start

    def _ending(self, start: int, limit: int, is_last: bool) -> tuple[str, int]:
        """The rest of the clause after a mark, and where it ends. `limit` is the next mark or stop."""
        words = self._words
        stops = self._find(f"{_PAUSE}|{words.reason}|{words.joiner}", start, limit)
        if is_last and stops and has_letter_or_digit(self._text[start : stops[0].start()]):
            stops = self._find(f"{_PAUSE}|{words.reason}", start, limit)
        if not stops and not is_last:
            return "", start  # These words are the next mark's.
        end = stops[0].start() if stops else limit
        ending = _AND_SO_ON.sub("", self._text[start:end].strip(_AROUND))
        if is_last and words.language in _VERB_LAST:
            rest = self._text[end:limit].rstrip(_AROUND)
            if content := re.match(rf", {words.that}[^,;]*", rest):  # "… muss prüfen (1), ob es passt"
                return ending + content[0], end + content.end()
            verb = re.fullmatch(r",[^,;]+, ((?:[a-zäöüß]+ ){0,2}[a-zäöüß]+[nt])", rest)
            if verb and not ending:  # It waits behind a relative clause.
                return verb[1], end + len(rest)
        return ending, end if ending else start

    def _each_item(self, start: int, mark: EmbeddedMark, limit: int) -> list[MarkedPhrase]:
        """The list is before the mark, unless a colon after it leads to one."""
        start, end = self._clause_start(start, mark.span[0]), mark.span[0]
        if colon := self._find(":", mark.span[1], limit):
            start, end = colon[0].end(), limit
        leads = self._find(f":|{self._words.example}", start, end)
        items = []
        for joint in self._find(self._item_joint, leads[-1].end() + 1 if leads else start, end):
            items.append(self._phrase(start, joint.start(), mark.amount))
            start = joint.end()
        items.append(self._phrase(start, end, mark.amount))
        return [item for item in items if item.words]

    def _made_readable(self, phrases: list[MarkedPhrase]) -> list[MarkedPhrase]:
        readable = []
        position = 0
        while position < len(phrases):
            run = [phrases[position]]
            is_announced = bool(self._announced(run[0].words))
            for phrase in phrases[position + 1 :]:
                joint = self._text[run[-1].span[1] : phrase.span[0]]
                is_listed = re.search(self._item_joint, joint) and not re.search(self._words.reason, joint)
                if run[-1].ending or not is_listed or not self._is_item(phrase.words, is_announced):
                    break
                run.append(phrase)
            readable += self._as_list(run) if len(run) > 1 else [self._with_last_clause(run[0])]
            position += len(run)
        return readable

    def _announced(self, words: str) -> tuple[str, str] | None:
        """The words before a colon or a "for example", and those after it."""
        leads = list(re.finditer(rf":\s|{self._words.example}[,:]?", words, re.I))
        if not leads or not words[leads[-1].end() :].strip():
            return None
        return words[: leads[-1].end()].strip(), words[leads[-1].end() :].strip()

    def _is_item(self, words: str, is_announced: bool) -> bool:
        """Whether it only names something. With no parser, two telling words in a row may be a clause."""
        small = f"{self._words.article}|{self._words.preposition}|{self._words.joiner}"
        stretches = [stretch.split() for stretch in re.split(small, re.sub(r"\(.*?\)", "", words))]
        if not 0 < len(words.split()) <= LONGEST_ITEM:
            return False
        if is_announced or re.fullmatch(rf"{self._words.preposition} \S+", words):
            return True
        if self._words.language == "de":  # Its nouns have capitals, and a verb would follow one.
            return words.split()[-1][0].isupper() and all(
                stretch[-1][0].isupper() and not (len(stretch) > 2 and stretch[0][0].isupper())
                for stretch in stretches
                if stretch
            )
        return all(len(stretch) < 2 for stretch in stretches) and (not stretches[0] or len(stretches) == 1)

    def _as_list(self, run: list[MarkedPhrase]) -> list[MarkedPhrase]:
        """Each item between the words that lead to the list and those that end its clause."""
        first, *others = run
        ending = run[-1].ending
        parts = self._announced(first.words) or self._opening_and_item(first.words, others, bool(ending))
        if not parts:
            return [replace(self._with_last_clause(first), ending=ending), *others]
        opening, item = parts
        opening = re.sub(rf"{self._words.pairing}$", "", opening, flags=re.I)
        if self._announced(first.words):
            item = item.rpartition(", ")[2]  # The items before it have no mark.
        items = [replace(first, words=item), *others]
        return [replace(each, opening=opening, ending=ending, bare=each.words) for each in items]

    def _opening_and_item(
        self, words: str, others: list[MarkedPhrase], has_ending: bool
    ) -> tuple[str, str] | None:
        """The first item begins as the second does."""
        second = others[0].words
        if has_ending and self._is_item(words[0].lower() + words[1:] if " " in words else words, False):
            return "", words
        if preposition := re.match(self._words.preposition, second):
            beginning = rf"(?<!\w){re.escape(preposition[0])}(?![^\W\d](?<!'.))"
        elif re.match(self._words.article, second):
            beginning = self._words.article
        elif (
            self._words.language == "de"
            or len(others) > 1
            or (has_ending and self._words.language == ENGLISH)
        ):
            beginning = rf"(?:{self._words.article} ?)?(?<![^\s'])\S+$"
        else:
            return None  # One word may as well be a verb.
        starts = [match.start() for match in re.finditer(beginning, words)]
        # In "the colour of the leaf" the second article is within the item.
        outer = [start for start in starts if not self._continues_a_noun(words[:start])]
        if not (outer or starts):
            return None
        start = (outer or starts)[-1]
        return (words[:start].strip(), words[start:]) if self._is_item(words[start:], True) else None

    def _continues_a_noun(self, before: str) -> bool:
        return bool(re.search(r"\b(?:of|de|di|van|von) $", before))

    def _with_last_clause(self, phrase: MarkedPhrase) -> MarkedPhrase:
        """An answer need not repeat "the only condition is that", nor the "if" before a comma."""
        last = re.split(r"[,:] (?![^()]*\))", phrase.words)[-1]
        is_relative = re.match(f"(?:{self._words.preposition} )?de[rmn] {self._words.article}", last)
        if last == phrase.words or is_relative:
            return phrase
        last = re.sub(rf"^{self._words.that}\s?", "", last)
        bare = replace(phrase, words=last).statement
        return replace(phrase, bare=bare) if len(bare.split()) >= FEWEST_CLAUSE_WORDS else phrase

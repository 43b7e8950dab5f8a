"""Text as a dependency tree of plain words, which remember where they stand in the text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import spacy
from spacy.tokens import Doc, Token

from grader.engine.text.spans import Span
from grader.resources import parser

MOST_CHARACTERS_READ = 20_000  # Of an answer.

# Each becomes one plain character, so that offsets still hold. The parser reads line breaks as words.
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc]")
_SPACING = re.compile(r"[\s\x00-\x1f\u200b\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Word:
    index: int
    text: str  # As written.
    form: str  # In lower case, and respelled if it was misspelled.
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int  # Its own index for the root of a sentence.
    start: int

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.text)

    @property
    def respelled(self) -> bool:
        return self.form != plain(self.text).lower()


@dataclass(frozen=True)
class Parse:
    text: str
    words: tuple[Word, ...]

    def head(self, word: Word) -> Word:
        return self.words[word.head]

    def children(self, word: Word, *deps: str) -> list[Word]:
        return [child for child in self._children[word.index] if not deps or child.dep in deps]

    def lineage(self, word: Word) -> list[Word]:
        """The word, its head, and so on up to the root of its sentence."""
        line = [word]
        while word.head != word.index:
            word = self.words[word.head]
            line.append(word)
        return line

    def subtree(self, word: Word) -> list[Word]:
        members = [word]
        for member in members:
            members.extend(self._children[member.index])
        return sorted(members, key=lambda member: member.index)

    def path(self, first: Word, last: Word) -> list[Word] | None:
        """From one word to another through their lowest common ancestor; None across sentences."""
        up = self.lineage(first)
        down = self.lineage(last)
        if up[-1] is not down[-1]:
            return None
        while len(up) > 1 and len(down) > 1 and up[-2] is down[-2]:
            up.pop()
            down.pop()
        return up + down[-2::-1]

    def within(self, span: Span) -> list[Word]:
        return [word for word in self.words if word.start < span[1] and span[0] < word.span[1]]

    @cached_property
    def _children(self) -> list[list[Word]]:
        children: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head != word.index:
                children[word.head].append(word)
        return children


class Parser:
    def __init__(self) -> None:
        self._nlp = spacy.load(parser.install(), exclude=["ner", "senter"])

    def parse(self, texts: Sequence[str], respell: Callable[[str], str] = str) -> Iterator[Parse]:
        """Parse each text as if every word were spelled as `respell` returns it."""
        tokens_by_text = [self._tokens(text) for text in texts]
        docs = (self._respelled(tokens, respell) for tokens in tokens_by_text)
        for text, tokens, doc in zip(texts, tokens_by_text, self._nlp.pipe(docs, batch_size=32), strict=True):
            words = [_word(text, written, parsed) for written, parsed in zip(tokens, doc, strict=True)]
            yield Parse(text, tuple(words))

    def _tokens(self, text: str) -> list[Token]:
        return [token for token in self._nlp.make_doc(plain(text)) if not token.is_space]

    def _respelled(self, tokens: list[Token], respell: Callable[[str], str]) -> Doc:
        return Doc(self._nlp.vocab, words=[respell(token.text) for token in tokens])


def _word(text: str, written: Token, parsed: Token) -> Word:
    return Word(
        index=parsed.i,
        text=text[written.idx : written.idx + len(written)],
        form=parsed.lower_,
        lemma=parsed.lemma_.lower(),
        pos=parsed.pos_,
        tag=parsed.tag_,
        dep=parsed.dep_,
        head=parsed.head.i,
        start=written.idx,
    )


def plain(text: str) -> str:
    return _SPACING.sub(" ", _APOSTROPHES.sub("'", text))

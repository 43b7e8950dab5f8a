"""Lay out an answer, its reference and its facets as one sequence, so that one pass judges them all.

    question answer [SEP]   [CLS] reference [SEP]   [CLS] statement [SEP]   [CLS] statement [SEP] ...

The question and the answer are the premise. Positions restart for each hypothesis, so each sees
`[CLS] premise [SEP] hypothesis [SEP]` as in pre-training. The premise and the reference see each other.
A facet sees only the premise, and nothing sees a facet, so adding or rewording one never changes what the
network says of another.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

CLS, SEP, UNKNOWN = 1, 2, 3
ANSWER, REFERENCE, FACET = 0, 1, 2
# Each part has two kinds of token: words that the question already gives, and the rest. So the network knows
# something of a long question, of which it reads only the end. Those tokens are of one more kind.
QUESTION_KIND = 6
TOKEN_KINDS = 7
LONGEST_QUESTION = 24  # In word pieces.
SHORTEST_QUESTION = 7  # "Explain your answer." says nothing without what came before.
SHORT_ANSWER = 16  # A longer one makes sense without its question, which then only costs time.
POSITION_BUCKETS = 256
LONGEST_DISTANCE = 512
WORD = re.compile(r"\w+")

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Pieces:
    """A text's word pieces, where each lies in the text, and whether the question gives its word."""

    ids: Sequence[int]
    spans: Sequence[tuple[int, int]]
    given: Sequence[bool]

    def __len__(self) -> int:
        return len(self.ids)

    def pick(self, places: Sequence[int]) -> "Pieces":
        return Pieces(
            ids=[self.ids[place] for place in places],
            spans=[self.spans[place] for place in places],
            given=[self.given[place] for place in places],
        )


@dataclass(frozen=True)
class Packed:
    ids: Integers
    kinds: Integers
    answer: slice  # where its pieces are
    heads: Integers  # where each hypothesis has its [CLS]
    positions: Integers
    segments: Integers  # 0 for the premise, then counting the hypotheses

    @cached_property
    def distances(self) -> Integers:
        """[from, to]: a row of the relative-position table."""
        return bucket(self.positions[:, None] - self.positions[None, :])

    @property
    def visible(self) -> NDArray[np.bool_]:
        """[from, to]"""
        source = self.segments[:, None]
        target = self.segments[None, :]
        answer_to_reference = (source == ANSWER) & (target == REFERENCE)
        return np.asarray((source == target) | (target == ANSWER) | answer_to_reference)


def split(tokenizer: Tokenizer, text: str, question: str) -> Pieces:
    stems = {_stem(word) for word in WORD.findall(question)}
    given = {word.end() for word in WORD.finditer(text) if _stem(word.group()) in stems}
    encoding = tokenizer.encode(text, add_special_tokens=False)
    # A student who types "[SEP]" must not get the real separator.
    ids = [UNKNOWN if piece <= SEP else piece for piece in encoding.ids]
    return Pieces(ids, encoding.offsets, [end in given for _, end in encoding.offsets])


def what_is_asked(tokenizer: Tokenizer, question: str) -> Pieces:
    """As many of the question's last sentences as fit, or else the end of the last one."""
    pieces = split(tokenizer, question, "")
    earliest = max(0, len(pieces) - LONGEST_QUESTION)
    for at in range(earliest, len(pieces) - SHORTEST_QUESTION):
        if at == 0 or question[: pieces.spans[at - 1][1]].endswith((".", "?", "!")):
            return pieces.pick(range(at, len(pieces)))
    return pieces.pick(range(earliest, len(pieces)))


def pack(asked: Pieces, answer: Pieces, reference: Pieces, statements: Sequence[Pieces]) -> Packed:
    if len(answer) > SHORT_ANSWER:
        asked = asked.pick([])
    return lay_out(asked, answer, reference, statements)


def lay_out(asked: Pieces, answer: Pieces, reference: Pieces, statements: Sequence[Pieces]) -> Packed:
    ids = [*asked.ids, *answer.ids, SEP]
    given = [*asked.given, *answer.given, False]
    positions = list(range(1, len(ids) + 1))
    segments = [0] * len(ids)
    after_answer = len(ids) + 1
    heads = []
    for segment, hypothesis in enumerate([reference, *statements], start=1):
        heads.append(len(ids))
        ids += [CLS, *hypothesis.ids, SEP]
        given += [False, *hypothesis.given, False]
        positions += [0, *range(after_answer, after_answer + len(hypothesis) + 1)]
        segments += [segment] * (len(hypothesis) + 2)
    kinds = 2 * np.minimum(np.array(segments, np.int64), FACET) + np.array(given)
    kinds[: len(asked)] = QUESTION_KIND
    return Packed(
        ids=np.array(ids, np.int64),
        kinds=kinds,
        answer=slice(len(asked), len(asked) + len(answer)),
        heads=np.array(heads, np.int64),
        positions=np.array(positions, np.int64),
        segments=np.array(segments, np.int64),
    )


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")[:6]


def bucket(distance: Integers) -> Integers:
    """DeBERTa's buckets: exact when near, logarithmic when far."""
    near = POSITION_BUCKETS // 2
    size = np.abs(distance)
    growth = np.log(np.maximum(size, near) / near) / np.log((LONGEST_DISTANCE - 1) / near)
    bucket = np.where(size <= near, size, np.ceil(growth * (near - 1)) + near).astype(np.int64)
    return np.clip(np.sign(distance) * bucket + POSITION_BUCKETS, 0, 2 * POSITION_BUCKETS - 1)

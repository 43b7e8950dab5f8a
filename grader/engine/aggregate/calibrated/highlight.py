"""The words behind a facet's label: where the network looked, and the facet's own words near there."""

from collections.abc import Sequence
from itertools import pairwise

from grader.engine.results import Label
from grader.engine.text.facet_terms import CONTENT_POS, ParsedFacet, same_word
from grader.engine.text.parse import Parse, Word
from grader.engine.text.spans import Span

SHARE_OF_WEIGHT = 0.8  # Words are taken, heaviest first, until they hold this much.
SHARED_WORD_WEIGHT = 0.6  # For the facet's own words together, beside 1 for the network's attention.
RIVALRY = 4  # How sharply a facet gives up the words that another has a stronger claim to.
LONGEST_GAP = 2  # So many words between two highlights are taken too, to make a phrase.
LONG_ANSWER = 20  # Past this many words, a facet marks at most half of them.
TELLING_SENTENCE = 0.4  # It keeps to sentences that draw this share of what the best one does.
_SAYS_NOTHING = {"a", "an", "the", "and", "so", "because", "my", "your", "our", "their"}
_DENIALS = {"no", "none", "nothing", "neither", "nor", "without"}
_LEADS_ON = {"cc", "det", "mark", "aux", "auxpass", "nsubj", "nsubjpass", "poss", "prep", "punct"}


def highlights(
    answer: Parse,
    facets: Sequence[ParsedFacet],
    attention: Sequence[Sequence[float]],
    labels: Sequence[Label],
) -> tuple[tuple[Span, ...], ...]:
    """For each facet. The network looks all over an answer, so facets compete for its words."""
    words = [word for word in answer.words if any(map(str.isalnum, word.text))] or list(answer.words)
    weights = [_weights(words, *pair) for pair in zip(facets, attention, strict=True)]
    claims = [_claims(words, facet_weights) for facet_weights in weights]
    rivals = [claim for claim, label in zip(claims, labels, strict=True) if label is not Label.UNADDRESSED]
    strongest = {word: max((rival[word] for rival in rivals), default=0) for word in words}
    return tuple(
        _heaviest(
            answer,
            {
                word: own[word] * (claim[word] / max(claim[word], strongest[word], 1e-9)) ** RIVALRY
                for word in words
            },
        )
        for own, claim in zip(weights, claims, strict=True)
    )


def _claims(words: Sequence[Word], weights: dict[Word, float]) -> dict[Word, float]:
    """A word's weight with half of each neighbour's, since ideas come in phrases."""
    padded = [0, *(weights[word] for word in words), 0]
    return {word: padded[at + 1] + (padded[at] + padded[at + 2]) / 2 for at, word in enumerate(words)}


def _heaviest(answer: Parse, weights: dict[Word, float]) -> tuple[Span, ...]:
    written = len(answer.text.split())
    most = written // 2 if written > LONG_ANSWER else len(answer.words)
    if written > LONG_ANSWER:
        weights = _in_telling_sentences(answer, weights)
    chosen: list[Word] = []
    missing = SHARE_OF_WEIGHT * sum(weights.values())
    for word in sorted(weights, key=lambda word: -weights[word]):
        if chosen and (missing <= 0 or len(chosen) >= most):
            break
        chosen.append(word)
        missing -= weights[word]
    # Attention pools on an answer's first word, and a lone "the" or "it" is no evidence.
    telling = [word for word in chosen if word.form not in _SAYS_NOTHING] or chosen
    runs = _runs(answer, _bridged(answer, sorted(word.index for word in telling), most))
    phrases = [run for run in runs if any(map(_has_meaning, run))]
    return _spans(answer, [_without_loose_end(run) for run in phrases] or runs)


def _in_telling_sentences(answer: Parse, weights: dict[Word, float]) -> dict[Word, float]:
    """Some attention falls on every word, so a sentence counts by what it draws beyond its share."""
    even_share = sum(weights.values()) / max(len(weights), 1)
    roots = {word: answer.lineage(word)[-1] for word in weights}
    surplus = dict.fromkeys(roots.values(), 0.0)
    for word, weight in weights.items():
        surplus[roots[word]] += weight - even_share
    greatest = max(surplus.values(), default=0)
    enough = min(greatest, TELLING_SENTENCE * greatest)
    return {word: weight for word, weight in weights.items() if surplus[roots[word]] >= enough}


def _has_meaning(word: Word) -> bool:
    return word.pos in CONTENT_POS or word.pos == "INTJ" or word.dep == "neg" or word.form in _DENIALS


def _without_loose_end(run: list[Word]) -> list[Word]:
    """A phrase does not stop at "of" or "which"."""
    end = len(run)
    while not _has_meaning(run[end - 1]) and run[end - 1].dep in _LEADS_ON:
        end -= 1
    return run[:end]


def _weights(words: Sequence[Word], facet: ParsedFacet, attention: Sequence[float]) -> dict[Word, float]:
    total = sum(attention[word.index] for word in words) or 1
    weights = {word: attention[word.index] / total for word in words}
    wanted = [word for word in facet.words if word.pos in CONTENT_POS]
    for own in wanted:
        if found := [word for word in words if same_word(own, word)]:
            weights[max(found, key=weights.__getitem__)] += SHARED_WORD_WEIGHT / len(wanted)
    return weights


def _bridged(answer: Parse, chosen: Sequence[int], most: int) -> list[int]:
    indices = set(chosen)
    for before, after in sorted(pairwise(chosen), key=lambda pair: pair[1] - pair[0]):
        gap = answer.words[before + 1 : after]
        ends_sentence = any(word.text in ".?!;" for word in gap)
        if len(gap) <= LONGEST_GAP and len(indices) + len(gap) <= most and not ends_sentence:
            indices.update(word.index for word in gap)
    return sorted(indices)


def _runs(answer: Parse, indices: Sequence[int]) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for index in indices:
        if not runs or runs[-1][-1].index != index - 1:
            runs.append([])
        runs[-1].append(answer.words[index])
    return runs


def _spans(answer: Parse, runs: Sequence[list[Word]]) -> tuple[Span, ...]:
    """One span for each run of words, grown over what the parser split off, as in "can" and "not"."""
    spans: list[Span] = []
    for run in runs:
        start, end = run[0].start, run[-1].span[1]
        while start > 0 and _in_word(answer.text[start - 1]):
            start -= 1
        while end < len(answer.text) and _in_word(answer.text[end]):
            end += 1
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return tuple(spans)


def _in_word(character: str) -> bool:
    return character.isalnum() or character in "'\u2019"

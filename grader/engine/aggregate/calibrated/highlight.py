"""The words behind a facet's label: where the network looked, and the facet's own words near there."""

from collections.abc import Sequence
from itertools import pairwise

from grader.engine.results import Label
from grader.engine.text.characters import has_letter_or_digit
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
    words = [word for word in answer.words if has_letter_or_digit(word.text)] or list(answer.words)
    weights_by_facet = []
    for facet, facet_attention in zip(facets, attention, strict=True):
        weights_by_facet.append(_weights(words, facet, facet_attention))
    claims_by_facet = [_claims(words, weights) for weights in weights_by_facet]

    strongest_claims = dict.fromkeys(words, 0.0)
    for claims, label in zip(claims_by_facet, labels, strict=True):
        if label is not Label.UNADDRESSED:
            for word in words:
                strongest_claims[word] = max(strongest_claims[word], claims[word])

    spans = []
    for weights, claims in zip(weights_by_facet, claims_by_facet, strict=True):
        kept_weights = {}
        for word in words:
            share = claims[word] / max(claims[word], strongest_claims[word], 1e-9)
            kept_weights[word] = weights[word] * share**RIVALRY
        spans.append(_highlight(answer, kept_weights))
    return tuple(spans)


def _claims(words: Sequence[Word], weights: dict[Word, float]) -> dict[Word, float]:
    """A word's weight with half of each neighbour's, since ideas come in phrases."""
    claims = {}
    for position, word in enumerate(words):
        before = weights[words[position - 1]] if position > 0 else 0
        after = weights[words[position + 1]] if position + 1 < len(words) else 0
        claims[word] = weights[word] + (before + after) / 2
    return claims


def _highlight(answer: Parse, weights: dict[Word, float]) -> tuple[Span, ...]:
    """One facet's heaviest words, joined into phrases."""
    length = len(answer.text.split())
    most_words = len(answer.words)
    if length > LONG_ANSWER:
        most_words = length // 2
        weights = _in_telling_sentences(answer, weights)
    heaviest = _heaviest(weights, most_words)
    # Attention pools on an answer's first word, and a lone "the" or "it" is no evidence.
    telling = [word for word in heaviest if word.form not in _SAYS_NOTHING] or heaviest
    indices = _bridged(answer, sorted(word.index for word in telling), most_words)
    runs = _runs(answer, indices)
    phrases = []
    for run in runs:
        if any(_has_meaning(word) for word in run):
            phrases.append(_without_loose_end(run))
    return _spans(answer, phrases or runs)


def _heaviest(weights: dict[Word, float], most_words: int) -> list[Word]:
    chosen: list[Word] = []
    weight_needed = SHARE_OF_WEIGHT * sum(weights.values())
    for word in sorted(weights, key=lambda word: -weights[word]):
        if chosen and (weight_needed <= 0 or len(chosen) >= most_words):
            break
        chosen.append(word)
        weight_needed -= weights[word]
    return chosen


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
    facet_words = [word for word in facet.words if word.pos in CONTENT_POS]
    for facet_word in facet_words:
        occurrences = [word for word in words if same_word(facet_word, word)]
        if occurrences:
            heaviest = max(occurrences, key=lambda word: weights[word])
            weights[heaviest] += SHARED_WORD_WEIGHT / len(facet_words)
    return weights


def _bridged(answer: Parse, chosen: Sequence[int], most_words: int) -> list[int]:
    """With the words in short gaps between the chosen ones, the shortest gaps first."""
    indices = set(chosen)
    for before, after in sorted(pairwise(chosen), key=lambda pair: pair[1] - pair[0]):
        gap = answer.words[before + 1 : after]
        ends_sentence = any(word.text in ".?!;" for word in gap)
        if len(gap) <= LONGEST_GAP and len(indices) + len(gap) <= most_words and not ends_sentence:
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
        start = run[0].start
        end = run[-1].span[1]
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

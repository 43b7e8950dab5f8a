"""Proposing facets: a reference is cut into clauses, and each clause's two telling words become one."""

from collections import Counter
from dataclasses import replace

from grader.engine.decompose.claims import claims, offers_choice
from grader.engine.fields import MOST_FACETS
from grader.engine.rubric import Facet
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.facet_terms import CONTENT_POS
from grader.engine.text.parse import Parse, Word
from grader.engine.text.statements import sentence

_LIGHT_WORDS = frozenset(
    {
        "be",
        "have",
        "do",
        "get",
        "make",
        "go",
        "also",
        "very",
        "then",
        "thing",
        "way",
        "always",
        "lot",
        "other",
        "probably",
        "there",
        "become",
        "too",
        "least",
        "at",
        "so",
        "own",
    }
)
_IMPORTANCE = {
    **dict.fromkeys(("attr", "acomp", "oprd", "dobj"), 3.0),
    **dict.fromkeys(("ROOT", "conj", "xcomp", "ccomp", "advcl", "pobj", "nummod"), 2.5),
    **dict.fromkeys(("nsubj", "nsubjpass", "amod"), 2.0),
}


def propose_facets(question: Parse, reference: Parse) -> tuple[Facet, ...]:
    """At least one facet for any reference that has a word, leaving out what the question gives."""
    given = {word.lemma for word in question.words}
    telling = [claim for claim in claims(reference) if _telling_words(claim)]
    new = [claim for claim in telling if not given.issuperset(_lemmas(_telling_words(claim)))]
    chosen = (new or telling or [list(reference.words)])[:MOST_FACETS]
    # A word that several claims share does not tell them apart.
    uses: Counter[str] = Counter()
    for claim in chosen:
        uses.update(_lemmas(claim))
    shared = {lemma for lemma, count in uses.items() if count > 1}
    facets = (_facet(reference, claim, given, shared) for claim in chosen)
    return tuple({facet.statement: facet for facet in facets}.values())


def facet_of(question: Parse, statement: Parse) -> Facet:
    """The one facet of a statement that is a marking point as a whole."""
    given = {word.lemma for word in question.words}
    return replace(_facet(statement, list(statement.words), given, set()), statement=statement.text)


def _lemmas(words: list[Word]) -> set[str]:
    return {word.lemma for word in words}


def _telling_words(claim: list[Word]) -> list[Word]:
    return [word for word in claim if word.pos in CONTENT_POS and word.lemma not in _LIGHT_WORDS]


def _facet(reference: Parse, claim: list[Word], given: set[str], shared: set[str]) -> Facet:
    words = _telling_words(claim) or [word for word in claim if has_letter_or_digit(word.text)] or claim

    def importance(word: Word) -> float:
        score = _IMPORTANCE.get(word.dep, 1.0)
        if word.lemma in given:
            score -= 2
        if word.lemma in shared:
            score -= 1
        return score

    key = max(words, key=importance)

    def fit(word: Word) -> float:
        """A partner should be telling, and near the key word in the tree."""
        return importance(word) - len(reference.path(key, word) or reference.words)

    alternatives = [word for word in words if word.dep == "conj" and offers_choice(reference, word)]
    partners = [word for word in words if word.lemma != key.lemma and word not in alternatives]
    partners = [word for word in partners if word.dep != "compound"] or partners
    partner = max(partners, key=fit, default=None)
    spans = sorted({_term(reference, word, claim) for word in (key, partner) if word})
    if spans[0][1] > spans[-1][0]:  # Two words of one term, as in "50%" or "United Nations".
        spans = [(spans[0][0], max(end for _, end in spans))]
    (w1_at, w1_end) = spans[0]
    (w2_at, w2_end) = spans[-1]
    w1 = reference.text[w1_at:w1_end]
    w2 = reference.text[w2_at:w2_end]
    if len(spans) == 1:
        return Facet(w1, statement=sentence(reference, claim), w1_at=w1_at)
    return Facet(w1, w2, sentence(reference, claim), w1_at=w1_at, w2_at=w2_at)


def _term(reference: Parse, head: Word, claim: list[Word]) -> tuple[int, int]:
    """A noun comes with the nouns that name its kind: "carbon dioxide", not "dioxide"."""
    first = head
    while first.index > 0:
        before = reference.words[first.index - 1]
        if before not in claim or before.dep != "compound" or before.head > head.index:
            break
        first = before
    return _whole_word(reference.text, first)[0], _whole_word(reference.text, head)[1]


def _whole_word(text: str, word: Word) -> tuple[int, int]:
    """The word's span, widened over what the parser split off: "two" in "two-thirds", "5" in "5kg"."""
    start, end = word.span
    while start > 0 and _continues(text[start - 1], text[max(0, start - 2) : start - 1]):
        start -= 1
    while end < len(text) and _continues(text[end], text[end + 1 : end + 2]):
        end += 1
    return start, end


def _continues(neighbour: str, beyond: str) -> bool:
    return neighbour.isalnum() or neighbour == "_" or (neighbour == "-" and beyond.isalnum())

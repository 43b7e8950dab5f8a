"""The cheapest sequence of operations that yields a hypothesis from an answer.

The hypothesis is a path, so dynamic programming along it finds the cheapest proof: each word of
the path is either inserted or stood for by a word of the answer, and each pair of neighbours is
either linked by rewrites or forced together by a move.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.engine.recognise.modules.syntactic.graph import (
    NOUNS,
    OBJECT,
    SUBJECT,
    VERBS,
    Graph,
    Rewrites,
    is_pronoun,
)
from grader.engine.recognise.modules.syntactic.hypothesis import DependencyLink, Hypothesis
from grader.engine.recognise.modules.syntactic.polarity import negated
from grader.engine.recognise.modules.syntactic.proof import Operation, Proof, ProofStep
from grader.engine.text.facet_terms import CONTENT_POS, Relation, WordMatch, matches
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Word

LEAST_SIMILARITY = 0.2  # Below this, words share only concepts such as "artifact".
MOST_CANDIDATES = 24  # For each word of the path; bounds the work on very long answers.
LONGEST_MOVE = 6

Steps = tuple[ProofStep, ...]


class _Candidate(NamedTuple):
    word: Word
    steps: Steps


class _Partial(NamedTuple):
    """A proof of the path up to `position`."""

    position: int
    cost: float
    steps: Steps
    words: tuple[Word, ...]
    negated: bool


def cheapest_proof(
    hypothesis: Hypothesis, answer: Graph, lexicon: Lexicon, costs: Mapping[str, float]
) -> Proof:
    return _Search(hypothesis, answer, lexicon, costs).run()


class _Search:
    def __init__(
        self, hypothesis: Hypothesis, answer: Graph, lexicon: Lexicon, costs: Mapping[str, float]
    ) -> None:
        self.hypothesis = hypothesis
        self.answer = answer
        self.lexicon = lexicon
        self.costs = costs
        self.candidates = [self._candidates(word, pronouns=True) for word in hypothesis.path]

    def run(self) -> Proof:
        partials = [_Partial(position=-1, cost=0.0, steps=(), words=(), negated=False)]
        for position in range(len(self.hypothesis.path)):
            partials += self._cheapest_extensions(partials, position)
        proofs = []
        for partial in partials:
            proof = self._finish(partial)
            if proof:
                proofs.append(proof)
        cheapest = min(proofs or [self._from_nothing()], key=lambda proof: proof.cost)
        return self._with_modifiers(cheapest)

    def _cheapest_extensions(self, partials: list[_Partial], position: int) -> list[_Partial]:
        """One for each word that can stand at that position, denied or not."""
        cheapest: dict[tuple[int, bool], _Partial] = {}
        for candidate in self.candidates[position]:
            for partial in partials:
                longer = self._extend(partial, position, candidate)
                if longer is None:
                    continue
                key = (candidate.word.index, longer.negated)
                if key not in cheapest or longer.cost < cheapest[key].cost:
                    cheapest[key] = longer
        return list(cheapest.values())

    def _cost(self, steps: Iterable[ProofStep]) -> float:
        return sum(self.costs[step.operation] * step.amount for step in steps)

    def _candidates(self, wanted: Word, pronouns: bool) -> list[_Candidate]:
        """The answer's words that can stand for the wanted one, cheapest first."""
        parse = self.answer.parse
        word_matches = matches(wanted, self.hypothesis.reference, parse, self.lexicon)
        # Where the answer has the word itself, a proof may not dodge it by way of a loosely related one.
        has_word = any(match.relation in (Relation.SAME, Relation.SPELLING) for match in word_matches)
        least_similarity = 1.0 if has_word else LEAST_SIMILARITY
        candidates = []
        for match in word_matches:
            if match.similarity >= least_similarity:
                candidates.append(_Candidate(match.found, _substitution(match)))
        if pronouns and not has_word and wanted.pos in NOUNS and wanted in self.hypothesis.given:
            for word in parse.words:
                if is_pronoun(word):
                    step = ProofStep(Operation.OPEN_PRONOUN, (word, wanted))
                    candidates.append(_Candidate(word, (step,)))
        candidates.sort(key=lambda candidate: self._cost(candidate.steps))
        return candidates[:MOST_CANDIDATES]

    def _insertions(self, start: int, stop: int, neighbours: tuple[Word, ...]) -> Steps | None:
        """Insert the path's words in that range; None where that would dodge a word that is there."""
        steps = []
        for position in range(start, stop):
            if self._is_in_answer(position, neighbours):
                return None
            steps.append(ProofStep(self._insertion(position), (self.hypothesis.path[position],)))
        return tuple(steps)

    def _is_in_answer(self, position: int, neighbours: tuple[Word, ...]) -> bool:
        """An end of the path may stand anywhere. Any other word must be linked to both neighbours."""
        lemma = self.hypothesis.path[position].lemma
        for candidate in self.candidates[position]:
            if candidate.word.lemma != lemma:
                continue
            if self._is_end(position):
                return True
            if len(neighbours) == 2 and all(self._linked(candidate.word, word) for word in neighbours):
                return True
        return False

    def _insertion(self, position: int) -> Operation:
        word = self.hypothesis.path[position]
        if not self._is_end(position):
            return Operation.INSERT_LINKING_WORD if word.pos in CONTENT_POS else Operation.INSERT_LIGHT_WORD
        if word in self.hypothesis.given:
            return Operation.INSERT_GIVEN_WORD
        return Operation.INSERT_FACET_VERB if word.pos in VERBS else Operation.INSERT_FACET_WORD

    def _is_end(self, position: int) -> bool:
        return position in (0, len(self.hypothesis.path) - 1)

    def _linked(self, first: Word, second: Word) -> bool:
        return bool(self.answer.roles(first, second) or self.answer.roles(second, first))

    def _displacement(self, head: Word, wanted: dict[str, Rewrites], inserted: Word) -> Steps:
        """The answer may already have another noun in the role that an inserted word is to take."""
        for other, role, _ in self.answer.dependents(head, SUBJECT, OBJECT):
            if role in wanted and other.pos in NOUNS:
                return (ProofStep(Operation.DISPLACE, (other, inserted)),)
        return ()

    def _extend(self, partial: _Partial, position: int, candidate: _Candidate) -> _Partial | None:
        path = self.hypothesis.path
        links = self.hypothesis.links
        word = candidate.word
        inserted = self._insertions(partial.position + 1, position, (*partial.words[-1:], word))
        if inserted is None or any(used is word for used in partial.words):
            return None
        steps = inserted + candidate.steps
        if partial.words:
            last = partial.words[-1]
            joined = self._move(last, word) if inserted else self._connect(links[position - 1], last, word)
            if SUBJECT in links[partial.position].backward and self._said_of_another(last, word):
                joined += (ProofStep(Operation.SWAP_SUBJECTS, (word, last)),)
            steps += joined
        elif inserted:
            steps += self._displacement(word, links[position - 1].backward, path[position - 1])
        return _Partial(
            position,
            partial.cost + self._cost(steps),
            partial.steps + steps,
            (*partial.words, candidate.word),
            partial.negated or negated(self.answer.parse, candidate.word),
        )

    def _said_of_another(self, subject: Word, predicate: Word) -> bool:
        """True for "black" and "absorbs" in "black reflects and white absorbs"."""
        parse = self.answer.parse
        verb = next((word for word in parse.lineage(predicate) if word.pos in VERBS), None)
        if verb is None or self._linked(verb, subject) or subject.dep != "nsubj":
            return False
        rivals = {word.lemma for word in self.hypothesis.reference.words if word.dep == "nsubj"}
        rivals.discard(subject.lemma)
        return any(other.pos != "PRON" and other.lemma in rivals for other in parse.children(verb, "nsubj"))

    def _connect(self, link: DependencyLink, first: Word, second: Word) -> Steps:
        directions = [(link.forward, first, second), (link.backward, second, first)]
        rewritten = []
        for wanted, head, dependent in directions:
            rewritten += self._rewritten(wanted, head, dependent)
        if rewritten:
            return min(rewritten, key=self._cost)
        for wanted, head, dependent in directions:
            roles = self.answer.roles(head, dependent)
            if (SUBJECT in wanted and OBJECT in roles) or (OBJECT in wanted and SUBJECT in roles):
                return (ProofStep(Operation.SWAP_ROLES, (head, dependent)),)
        if not link.forward and not link.backward:
            return ()  # The reference has them in separate sentences too.
        if self._linked(first, second):
            return (ProofStep(Operation.RELABEL, (first, second)),)
        return self._move(first, second)

    def _rewritten(self, wanted: dict[str, Rewrites], head: Word, dependent: Word) -> list[Steps]:
        """Ways to give two words a wanted role. A rewrite that the reference needs as well is free."""
        ways = []
        for role, rewrites in self.answer.roles(head, dependent).items():
            if role in wanted:
                charged = [rewrite for rewrite in rewrites if rewrite not in wanted[role]]
                ways.append(tuple(ProofStep(rewrite, (head, dependent)) for rewrite in charged))
        return ways

    def _move(self, first: Word, second: Word) -> Steps:
        route = self.answer.parse.path(first, second)
        if route is None:
            return (ProofStep(Operation.MOVE_SENTENCE, (first, second)),)
        steps = [
            ProofStep(Operation.MOVE, (first, second)),
            ProofStep(Operation.MOVE_DISTANCE, amount=min(len(route) - 2, LONGEST_MOVE)),
        ]
        if sum(word.pos in VERBS for word in route) > 1:
            steps.append(ProofStep(Operation.MOVE_CLAUSE))
        return tuple(steps)

    def _finish(self, partial: _Partial) -> Proof | None:
        path = self.hypothesis.path
        links = self.hypothesis.links
        position = partial.position
        steps = self._insertions(position + 1, len(path), partial.words[-1:])
        if steps is None:
            return None
        if steps and partial.words:
            steps += self._displacement(partial.words[-1], links[position].forward, path[position + 1])
        if partial.words and partial.negated != self.hypothesis.negated:
            steps += (ProofStep(Operation.FLIP_POLARITY),)
        return Proof(partial.cost + self._cost(steps), partial.steps + steps, partial.words)

    def _from_nothing(self) -> Proof:
        """For a facet that has one word twice, where the answer has it once."""
        steps = tuple(ProofStep(Operation.INSERT_FACET_WORD, (word,)) for word in self.hypothesis.path)
        return Proof(self._cost(steps), steps, ())

    def _with_modifiers(self, proof: Proof) -> Proof:
        steps = proof.steps
        words = proof.words

        def rank(candidate: _Candidate) -> tuple[float, int]:
            distances = (abs(candidate.word.index - word.index) for word in proof.words)
            return self._cost(candidate.steps), min(distances, default=0)

        for modifier in self.hypothesis.modifiers:
            is_given = modifier in self.hypothesis.given
            operation = Operation.INSERT_GIVEN_WORD if is_given else Operation.INSERT_MODIFIER
            insertion = (ProofStep(operation, (modifier,)),)
            best = min(self._candidates(modifier, pronouns=False), key=rank, default=None)
            if best and self._cost(best.steps) <= self._cost(insertion):
                steps += best.steps
                words += (best.word,)
            else:
                steps += insertion
        return Proof(self._cost(steps), steps, words)


def _substitution(match: WordMatch) -> Steps:
    if match.relation is Relation.SAME:
        return ()
    step = ProofStep(Operation(match.relation.value), (match.found, match.wanted))
    if match.relation is Relation.SIMILAR:
        return step, ProofStep(Operation.DISSIMILARITY, amount=1 - match.similarity)
    return (step,)

"""The operations that turn an answer into a facet, and a proof as a sequence of them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from grader.engine.text.parse import Word


class Operation(StrEnum):
    # One word for another.
    SPELLING = auto()
    DERIVATION = auto()
    SYNONYM = auto()
    SIMILAR = auto()
    DISSIMILARITY = auto()
    OPEN_PRONOUN = auto()
    # Rewrites that keep the meaning.
    PASSIVE = auto()
    CONJUNCTION = auto()
    RELATIVE_CLAUSE = auto()
    APPOSITION = auto()
    PRONOUN = auto()
    COPULA = auto()
    SHARED_SUBJECT = auto()
    INTRANSITIVE = auto()
    NOMINALISATION = auto()
    GENITIVE = auto()
    # Changes that nothing in the answer justifies.
    RELABEL = auto()
    MOVE = auto()
    MOVE_DISTANCE = auto()
    MOVE_CLAUSE = auto()
    MOVE_SENTENCE = auto()
    INSERT_LIGHT_WORD = auto()
    INSERT_LINKING_WORD = auto()
    INSERT_MODIFIER = auto()
    INSERT_GIVEN_WORD = auto()
    INSERT_FACET_VERB = auto()
    INSERT_FACET_WORD = auto()
    DISPLACE = auto()
    SWAP_ROLES = auto()
    SWAP_SUBJECTS = auto()
    FLIP_POLARITY = auto()


# Operations without an explanation only scale the cost of the step before them, or are too slight to tell.
_EXPLANATIONS = {
    Operation.SPELLING: "Read “{0}” as a misspelling of “{1}”.",
    Operation.DERIVATION: "Read “{0}” as a form of “{1}”.",
    Operation.SYNONYM: "Read “{0}” as meaning “{1}”.",
    Operation.SIMILAR: "Put “{1}” in place of the related word “{0}”.",
    Operation.OPEN_PRONOUN: "Take “{0}” to mean “{1}”.",
    Operation.PASSIVE: "Turn the passive around “{0}” and “{1}” into the active.",
    Operation.CONJUNCTION: "Carry “{0}” and “{1}” across an “and” or “or”.",
    Operation.RELATIVE_CLAUSE: "Read the clause with “{0}” as describing “{1}”.",
    Operation.APPOSITION: "Link “{0}” to “{1}” through a second name for the same thing.",
    Operation.PRONOUN: "Follow the pronoun beside “{0}” back to “{1}”.",
    Operation.COPULA: "Read “{1}” as describing “{0}”.",
    Operation.SHARED_SUBJECT: "Take “{1}” as the one that does “{0}”.",
    Operation.INTRANSITIVE: "Take “{1}” as the one that “{0}” happens to.",
    Operation.NOMINALISATION: "Read “{0}” as an action involving “{1}”.",
    Operation.GENITIVE: "Read “{0}” as belonging to “{1}”.",
    Operation.RELABEL: "Change how “{0}” and “{1}” are linked.",
    Operation.MOVE: "Link “{0}” and “{1}”, which the answer does not link directly.",
    Operation.MOVE_SENTENCE: "Link “{0}” and “{1}”, which are in different sentences.",
    Operation.INSERT_LINKING_WORD: "Add “{0}”, which the answer does not have there.",
    Operation.INSERT_MODIFIER: "Add “{0}”, which the answer does not say.",
    Operation.INSERT_GIVEN_WORD: "Add “{0}”, which the question supplies.",
    Operation.DISPLACE: "Drop “{0}”, which the answer has in the place of “{1}”.",
    Operation.INSERT_FACET_VERB: "Add “{0}”, which the answer does not say.",
    Operation.INSERT_FACET_WORD: "Add “{0}”, which the answer does not say.",
    Operation.SWAP_ROLES: "Swap who does what: the answer gives “{1}” the other role in “{0}”.",
    Operation.SWAP_SUBJECTS: "Say “{0}” of “{1}”, where the answer says it of something else.",
    Operation.FLIP_POLARITY: "Add or remove a “not”: one text denies what the other says.",
}


class ProofStep(NamedTuple):
    operation: Operation
    words: tuple[Word, ...] = ()
    amount: float = 1.0


@dataclass(frozen=True)
class Proof:
    cost: float
    steps: tuple[ProofStep, ...]
    words: tuple[Word, ...]  # The answer's words that it rests on.

    def describe(self) -> tuple[str, ...]:
        sentences = []
        for step in self.steps:
            if step.operation in _EXPLANATIONS:
                texts = [word.text for word in step.words]
                sentences.append(_EXPLANATIONS[step.operation].format(*texts))
        return tuple(dict.fromkeys(sentences)) or ("The answer links these words as the reference does.",)

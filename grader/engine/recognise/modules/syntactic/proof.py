"""The operations that turn an answer into a facet, and a proof as a sequence of them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from grader.engine.reasons import Code, Reason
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
    Operation.SPELLING: Code.STEP_SPELLING,
    Operation.DERIVATION: Code.STEP_DERIVATION,
    Operation.SYNONYM: Code.STEP_SYNONYM,
    Operation.SIMILAR: Code.STEP_SIMILAR,
    Operation.OPEN_PRONOUN: Code.STEP_OPEN_PRONOUN,
    Operation.PASSIVE: Code.STEP_PASSIVE,
    Operation.CONJUNCTION: Code.STEP_CONJUNCTION,
    Operation.RELATIVE_CLAUSE: Code.STEP_RELATIVE_CLAUSE,
    Operation.APPOSITION: Code.STEP_APPOSITION,
    Operation.PRONOUN: Code.STEP_PRONOUN,
    Operation.COPULA: Code.STEP_COPULA,
    Operation.SHARED_SUBJECT: Code.STEP_SHARED_SUBJECT,
    Operation.INTRANSITIVE: Code.STEP_INTRANSITIVE,
    Operation.NOMINALISATION: Code.STEP_NOMINALISATION,
    Operation.GENITIVE: Code.STEP_GENITIVE,
    Operation.RELABEL: Code.STEP_RELABEL,
    Operation.MOVE: Code.STEP_MOVE,
    Operation.MOVE_SENTENCE: Code.STEP_MOVE_SENTENCE,
    Operation.INSERT_LINKING_WORD: Code.STEP_INSERT_LINKING_WORD,
    Operation.INSERT_MODIFIER: Code.STEP_INSERT,
    Operation.INSERT_GIVEN_WORD: Code.STEP_INSERT_GIVEN_WORD,
    Operation.DISPLACE: Code.STEP_DISPLACE,
    Operation.INSERT_FACET_VERB: Code.STEP_INSERT,
    Operation.INSERT_FACET_WORD: Code.STEP_INSERT,
    Operation.SWAP_ROLES: Code.STEP_SWAP_ROLES,
    Operation.SWAP_SUBJECTS: Code.STEP_SWAP_SUBJECTS,
    Operation.FLIP_POLARITY: Code.STEP_FLIP_POLARITY,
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

    def describe(self) -> tuple[Reason, ...]:
        reasons = []
        for step in self.steps:
            if step.operation in _EXPLANATIONS:
                words = {name: word.text for name, word in zip(("first", "second"), step.words, strict=False)}
                reasons.append(Reason(_EXPLANATIONS[step.operation], **words))
        return tuple(dict.fromkeys(reasons)) or (Reason(Code.SAME_LINKS),)

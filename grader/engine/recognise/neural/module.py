"""Reading a class's answers with the network, on every core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from grader.engine.recognise.neural.network import Network, Output
from grader.engine.recognise.neural.normalising import NormalisedText, Normaliser, as_respelled, readable
from grader.engine.recognise.neural.packing import Pieces, pack, split, what_is_asked
from grader.engine.recognise.neural.prediction import MODULE, UNADDRESSED, Claims, Floats, Prediction
from grader.engine.recognise.neural.windows import windows
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse
from grader.errors import SetupError
from grader.resources.nli_model import MULTILINGUAL_MODEL, NliModel

MOST_THREADS = 8
# These bound the memory of one pass. Facets beyond the first two limits get further passes; the third
# shortens only the whole-reference opinion, since each facet has its own statement.
FACETS_AT_ONCE = 8
PIECES_AT_ONCE = 220
LONGEST_HYPOTHESIS = 200


@dataclass(frozen=True)
class _Prompt:
    """What every answer to one reference is read with."""

    question: str
    asked: Pieces
    reference: Pieces
    statements: Sequence[Pieces]


class NeuralInference:
    def __init__(self, model: NliModel, graph: Path, lexicon: Lexicon | None = None) -> None:
        """With the English `lexicon`, it mends an answer's spelling and numbers."""
        self._lexicon = lexicon
        self._network = Network(model, graph)
        self._pool = ThreadPoolExecutor(threads(), thread_name_prefix=MODULE)

    def start(
        self, question: str, references: Sequence[Claims], answers: Sequence[Parse]
    ) -> list[list[Future[Prediction]]]:
        """By answer, then reference. The work goes on in the background while the other modules run."""
        asked = what_is_asked(self._network.tokenizer, readable(question))
        prompts = []
        rubric = [question]
        for claims in references:
            statements = [self._hypothesis(text, question) for text in claims.statements]
            prompts.append(_Prompt(question, asked, self._hypothesis(claims.whole, question), statements))
            rubric += [*reversed(claims.statements), claims.whole]
        normalise: Callable[[Parse], NormalisedText] = as_respelled
        if self._lexicon:
            normalise = Normaliser(self._lexicon, self._network.tokenizer, rubric)
        pending = []
        for answer in answers:
            normalised = normalise(answer)
            pending.append([self._pool.submit(self._read, normalised, prompt) for prompt in prompts])
        return pending

    def _read(self, normalised: NormalisedText, prompt: _Prompt) -> Prediction:
        answer = self._split(normalised.text, prompt.question)
        outputs = []
        for statements in _passes(prompt.statements):
            outputs.append(self._read_in_windows(normalised, answer, replace(prompt, statements=statements)))
        return Prediction(
            whole=np.mean([_softmax(output.logits[0]) for output in outputs], axis=0),
            facets=_softmax(np.vstack([output.logits[1:] for output in outputs])),
            attention=np.vstack([output.attention[1:] for output in outputs]),
            meaning=outputs[0].meaning.astype(np.float16).tobytes(),
        )

    def _read_in_windows(self, normalised: NormalisedText, answer: Pieces, prompt: _Prompt) -> Output:
        """Each hypothesis is judged by the window of the answer that says most about it."""
        sentence_ends = []
        for position, (_, end) in enumerate(answer.spans):
            if normalised.text[end - 1 : end] in ".?!;":
                sentence_ends.append(position + 1)
        outputs = []
        for window in windows(len(answer), sentence_ends):
            outputs.append(self._run(normalised, answer.pick(window), prompt))
        logits = np.array([output.logits for output in outputs])  # Window, hypothesis, label.
        attention = np.array([output.attention for output in outputs])
        chosen = _softmax(logits)[..., UNADDRESSED].argmin(0)
        hypotheses = np.arange(len(chosen))
        meaning = np.mean([output.meaning for output in outputs], axis=0)
        return Output(logits[chosen, hypotheses], attention[chosen, hypotheses], meaning)

    def _run(self, normalised: NormalisedText, answer: Pieces, prompt: _Prompt) -> Output:
        """The output's attention is on the answer's words."""
        output = self._network(pack(prompt.asked, answer, prompt.reference, prompt.statements))
        pieces = np.array(answer.spans).reshape(-1, 2)
        words = np.array(normalised.spans).reshape(-1, 2)
        overlap = (pieces[:, None, 0] < words[None, :, 1]) & (words[None, :, 0] < pieces[:, None, 1])
        return Output(output.logits, output.attention @ overlap.astype(np.float32), output.meaning)

    def _hypothesis(self, text: str, question: str) -> Pieces:
        pieces = self._split(text, question)
        return pieces.pick(range(min(len(pieces), LONGEST_HYPOTHESIS)))

    def _split(self, text: str, question: str) -> Pieces:
        return split(self._network.tokenizer, readable(text), question)


@cache
def multilingual_inference(graph: Path) -> NeuralInference:
    """One for all the languages, since it takes some 500 MB."""
    return NeuralInference(MULTILINGUAL_MODEL, graph)


def _passes(statements: Sequence[Pieces]) -> list[list[Pieces]]:
    """Every pass reads the answer again, so a scheme's many short wordings go together."""
    passes: list[list[Pieces]] = [[]]
    for statement in statements:
        length = sum(len(pieces) + 2 for pieces in [*passes[-1], statement])  # With [CLS] and [SEP].
        if len(passes[-1]) >= FACETS_AT_ONCE and length > PIECES_AT_ONCE:
            passes.append([])
        passes[-1].append(statement)
    return passes


def threads() -> int:
    if configured := os.environ.get("GRADER_THREADS"):
        if not configured.isdecimal() or int(configured) < 1:
            raise SetupError(f"GRADER_THREADS is {configured}, but it must be a whole number from 1 up.")
        return int(configured)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))

"""Running the four modules over answers. What follows from their results is decided in `aggregate`."""

import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.engine.aggregate.calibrated.features import Observation, term_log_odds
from grader.engine.recognise.judges.protocol import Judge
from grader.engine.recognise.modules import Module
from grader.engine.recognise.modules.exact import ExactMatch
from grader.engine.recognise.modules.lexical import LexicalInference
from grader.engine.recognise.modules.syntactic import SyntacticInference
from grader.engine.recognise.neural.prediction import Claims, Prediction
from grader.engine.recognise.parameters import Parameters
from grader.engine.recognise.probes import Probes, probes_of
from grader.engine.results import Vote
from grader.engine.rubric import Kind, Point, Question, Reference
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import MOST_CHARACTERS_READ, Parse, Parser
from grader.engine.text.spelling import Speller
from grader.engine.text.statements import as_sentence

if TYPE_CHECKING:
    from grader.engine.recognise.neural.module import NeuralInference

logger = logging.getLogger(__name__)

Votes = list[list[list[Vote]]]  # By reference, then facet, then module.


class ModuleResults(NamedTuple):
    answer: Parse
    votes: Votes
    # By the position of each reference that has prose. None if the neural module was needed and did not run.
    observations: dict[int, Observation] | None


class Recogniser:
    def __init__(self, parameters: Parameters, graph: Path | None) -> None:
        self.graph = graph
        self.parser = Parser()
        self.lexicon = Lexicon()
        self.modules: list[Module] = [
            ExactMatch(),
            LexicalInference(self.lexicon, parameters.lexical_thresholds),
            SyntacticInference(self.lexicon, parameters.operation_costs, parameters.proof_budget),
        ]
        self.probes = lru_cache(maxsize=256)(self._probes)

    def run_modules(self, question: Question, answers: Sequence[str], neural: bool) -> list[ModuleResults]:
        """Takes a question whose references have been read."""
        references = self.probes(question)
        in_prose = {position: probes for position, probes in enumerate(references) if probes.members}
        if not in_prose:
            unparsed = [Parse(answer[:MOST_CHARACTERS_READ], ()) for answer in answers]
            return [ModuleResults(answer, [[] for _ in references], {}) for answer in unparsed]
        asked = next(self.parser.parse([question.text]))
        parses = self.parse_answers(question, answers)
        pending = []
        if neural and self.neural:
            claims = [probes.claims for probes in in_prose.values()]
            pending = self.neural.start(question.text, claims, parses)
        try:
            # The network works on other threads meanwhile.
            votes = [self._votes(references, parse) for parse in parses]
            results = []
            for at, parse in enumerate(parses):
                observations = _observe(asked, parse, in_prose, votes[at], pending[at]) if pending else None
                results.append(ModuleResults(parse, votes[at], observations))
            return results
        finally:  # An interrupted run must not wait for the rest of the class.
            for prediction in chain.from_iterable(pending):
                prediction.cancel()

    def read_term(self, question: Question, wordings: Sequence[str], answers: Sequence[str]) -> list[float]:
        """The network's log-odds that each answer gives the term. With the question, a term is a claim."""
        if not self.neural:
            return []
        statements = tuple(as_sentence(wording) for wording in wordings)
        claims = Claims(" / ".join(wordings), statements)
        pending = self.neural.start(question.text, [claims], self.parse_answers(question, answers))
        try:
            predictions = [prediction.result() for (prediction,) in pending]
        except Exception as error:
            logger.error("The neural module failed with %s", type(error).__name__)
            return []
        return [term_log_odds(prediction) for prediction in predictions]

    def exact_judges(self, reference: Reference) -> Mapping[Kind, Judge]:
        return self._exact_judges if any(point.kind is not Kind.PROSE for point in reference.facets) else {}

    @cached_property
    def _exact_judges(self) -> Mapping[Kind, Judge]:
        """Loaded on first use, since pint and SymPy take seconds."""
        from grader.engine.recognise.judges.registry import exact_judges

        return exact_judges(self.lexicon)

    @cached_property
    def neural(self) -> "NeuralInference | None":
        """Loaded on first use, since the paper's mechanisms do without it."""
        if not self.graph:
            return None
        from grader.engine.recognise.neural.module import NeuralInference

        return NeuralInference(self.lexicon, self.graph)

    def speller(self, question: Question) -> Speller:
        return Speller(self.lexicon, [question.text, *(reference.text for reference in question.references)])

    def parse_answers(self, question: Question, answers: Sequence[str]) -> list[Parse]:
        read = [answer[:MOST_CHARACTERS_READ] for answer in answers]
        return list(self.parser.parse(read, cache(self.speller(question))))

    def stated_points(self, question: Question) -> list[Point]:
        """Those of all its references, each with a statement."""
        points = []
        for reference, probes in zip(question.references, self.probes(question), strict=True):
            derived = {probe.point_id: probe.parsed.facet.statement for probe in reversed(probes.members)}
            for point in reference.facets:
                points.append(replace(point, statement=point.statement or derived.get(point.id, str(point))))
        return points

    def _probes(self, question: Question) -> list[Probes]:
        asked = next(self.parser.parse([question.text]))
        return [probes_of(asked, reference, self.parser) for reference in question.references]

    def _votes(self, references: Sequence[Probes], answer: Parse) -> Votes:
        by_reference = []
        for probes in references:
            by_module = [_recognize(module, answer, probes.facets) for module in self.modules]
            by_reference.append([list(votes) for votes in zip(*by_module, strict=True)])
        return by_reference


def _recognize(module: Module, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
    try:
        return module.recognize(answer, facets)
    except Exception as error:
        # The error's own message could quote the student.
        logger.error("The %s module failed with %s", module.name, type(error).__name__)
        return [Vote(module.name, None) for _ in facets]


def _observe(
    question: Parse,
    answer: Parse,
    references: Mapping[int, Probes],
    votes: Votes,
    predictions: Sequence[Future[Prediction]],
) -> dict[int, Observation] | None:
    try:
        return {
            position: Observation(
                question, answer, probes.whole, probes.facets, votes[position], prediction.result()
            )
            for (position, probes), prediction in zip(references.items(), predictions, strict=True)
        }
    except Exception as error:
        logger.error("The neural module failed with %s", type(error).__name__)
        return None

"""Running the modules over answers. What follows from their results is decided in `aggregate`."""

import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.engine.glossary.glossing import glossary_for
from grader.engine.languages import ENGLISH
from grader.engine.recognise.judges.protocol import Judge
from grader.engine.recognise.modules import Module
from grader.engine.recognise.multilingual.near_words import RubricSpeller, StemLexicon
from grader.engine.recognise.neural.prediction import Prediction
from grader.engine.recognise.observation import Observation
from grader.engine.recognise.probes import Probes, probes_of
from grader.engine.results import Vote
from grader.engine.rubric import Kind, Point, Question, Reference
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.language import language_of
from grader.engine.text.lexicon import Lexicon, shared_lexicon
from grader.engine.text.parse import MOST_CHARACTERS_READ, Parse, Parser
from grader.engine.text.spelling import Speller
from grader.resources.nli_model import ENGLISH_MODEL

if TYPE_CHECKING:
    from grader.engine.recognise.neural.module import NeuralInference

logger = logging.getLogger(__name__)

Votes = list[list[list[Vote]]]  # By reference, then facet, then module.

# Grouping follows grading, and would parse every answer again. These keep a few megabytes.
_MOST_PARSES_KEPT = 600
_LONGEST_ANSWER_KEPT = 500


class ModuleResults(NamedTuple):
    answer: Parse
    votes: Votes
    # By the position of each reference that has prose. None if the neural module was needed and did not run.
    observations: dict[int, Observation] | None


class Recogniser:
    """For one language. See `recognisers`."""

    def __init__(
        self, language: str, parser: Parser, lexicon: Lexicon, modules: Sequence[Module], graph: Path | None
    ) -> None:
        self.language = language
        self.parser = parser
        self.lexicon = lexicon
        self.modules = modules
        self.graph = graph
        self.probes = lru_cache(maxsize=256)(self._probes)
        self._last_graded: deque[tuple[list[str], Parse]] = deque(maxlen=_MOST_PARSES_KEPT)

    def run_modules(self, question: Question, answers: Sequence[str], neural: bool) -> list[ModuleResults]:
        """Takes a question whose references have been read."""
        references = self.probes(question)
        in_prose = {position: probes for position, probes in enumerate(references) if probes.members}
        if not in_prose:
            unparsed = [Parse(answer[:MOST_CHARACTERS_READ], ()) for answer in answers]
            return [ModuleResults(answer, [[] for _ in references], {}) for answer in unparsed]
        parsed_question = next(self.parser.parse([question.text]))
        parses = self.parse_answers(question, answers)
        wordings = _wordings(question)
        self._last_graded += [
            (wordings, parse) for parse in parses if len(parse.text) <= _LONGEST_ANSWER_KEPT
        ]
        pending = []
        if neural and self.neural:
            claims = [probes.claims for probes in in_prose.values()]
            pending = self.neural.start(question.text, claims, parses)
        try:
            # The network works on other threads meanwhile.
            votes = [self._votes(references, parse) for parse in parses]
            results = []
            for position, parse in enumerate(parses):
                observations = None
                if pending:
                    observations = _observe(
                        parsed_question, parse, in_prose, votes[position], pending[position]
                    )
                results.append(ModuleResults(parse, votes[position], observations))
            return results
        finally:  # An interrupted run must not wait for the rest of the class.
            for prediction in chain.from_iterable(pending):
                prediction.cancel()

    def exact_judges(self, question: Question, reference: Reference) -> Mapping[Kind, Judge]:
        if all(point.kind is Kind.PROSE for point in reference.facets):
            return {}
        if glossary := glossary_for(language_of(question), question.text):
            from grader.engine.recognise.judges.registry import glossed_judges

            return glossed_judges(glossary)
        return _english_judges()

    @cached_property
    def neural(self) -> "NeuralInference | None":
        """Loaded on first use, since the paper's mechanisms do without it."""
        if not self.graph:
            return None
        from grader.engine.recognise.neural import module

        if self.language == ENGLISH:
            return module.NeuralInference(ENGLISH_MODEL, self.graph, self.lexicon)
        return module.multilingual_inference(self.graph)

    def speller(self, question: Question) -> Callable[[str], str]:
        if isinstance(self.lexicon, StemLexicon):
            return RubricSpeller(self.lexicon, _wordings(question))
        return Speller(self.lexicon, _wordings(question), language_of(question))

    def parse_answers(self, question: Question, answers: Sequence[str]) -> list[Parse]:
        shortened = [answer[:MOST_CHARACTERS_READ] for answer in answers]
        return list(self.parser.parse(shortened, cache(self.speller(question))))

    def parse_graded(self, question: Question, answers: Sequence[str]) -> list[Parse]:
        """As `parse_answers`, but those that were graded lately are not parsed again."""
        wordings = _wordings(question)
        parses = {parse.text: parse for spelled_by, parse in self._last_graded if spelled_by == wordings}
        unparsed = [answer for answer in answers if answer not in parses]
        parses.update(zip(unparsed, self.parse_answers(question, unparsed), strict=True))
        return [parses[answer] for answer in answers]

    def stated_points(self, question: Question) -> list[Point]:
        """Those of all its references, each with a statement."""
        points = []
        for reference, probes in zip(question.references, self.probes(question), strict=True):
            derived = {probe.point_id: probe.parsed.facet.statement for probe in reversed(probes.members)}
            for point in reference.facets:
                points.append(replace(point, statement=point.statement or derived.get(point.id, str(point))))
        return points

    def _probes(self, question: Question) -> list[Probes]:
        parsed_question = next(self.parser.parse([question.text]))
        return [probes_of(parsed_question, reference, self.parser) for reference in question.references]

    def _votes(self, references: Sequence[Probes], answer: Parse) -> Votes:
        by_reference = []
        for probes in references:
            by_facet: list[list[Vote]] = [[] for _ in probes.members]
            for module in self.modules:
                for facet_votes, vote in zip(by_facet, _votes_of(module, answer, probes.facets), strict=True):
                    facet_votes.append(vote)
            by_reference.append(by_facet)
        return by_reference


@cache
def _english_judges() -> Mapping[Kind, Judge]:
    """Loaded on first use, since pint and SymPy take seconds."""
    from grader.engine.recognise.judges.registry import exact_judges

    return exact_judges(shared_lexicon())


def _votes_of(module: Module, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
    try:
        return module.recognize(answer, facets)
    except Exception as error:
        # The error's own message could quote the student.
        logger.error("The %s module failed with %s", module.name, type(error).__name__)
        return [Vote(module.name, None) for _ in facets]


def _wordings(question: Question) -> list[str]:
    """An answer is respelled towards the words of these."""
    return [question.text, *(reference.text for reference in question.references)]


def _observe(
    question: Parse,
    answer: Parse,
    references: Mapping[int, Probes],
    votes: Votes,
    predictions: Sequence[Future[Prediction]],
) -> dict[int, Observation] | None:
    observations = {}
    for (position, probes), pending in zip(references.items(), predictions, strict=True):
        try:
            prediction = pending.result()
        except Exception as error:
            logger.error("The neural module failed with %s", type(error).__name__)
            return None
        observations[position] = Observation(
            question, answer, probes.whole, probes.facets, votes[position], prediction
        )
    return observations

"""The engine: questions and answers in, grades out."""

import gc
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from spacy.lang.en.stop_words import STOP_WORDS

from grader import __version__
from grader.engine.aggregate.aggregator import Aggregator
from grader.engine.aggregate.calibrated.weights import PointWeights, Weights
from grader.engine.aggregate.language_flags import LanguageFlags
from grader.engine.aggregate.mechanisms import CALIBRATED, DEFAULT_MECHANISM
from grader.engine.decompose.amendments import amending_words, extra_questions, unamended
from grader.engine.decompose.corrections import with_guidance
from grader.engine.decompose.misconceptions import misconception_questions
from grader.engine.decompose.references import read_reference
from grader.engine.recognise.judges.quoted import QuotedWords
from grader.engine.recognise.parameters import Parameters
from grader.engine.recognise.recogniser import Recogniser
from grader.engine.recognise.recognition import Amended, QuestionResults, Recognition
from grader.engine.recognise.substitutions import Reworder
from grader.engine.results import Grade
from grader.engine.rubric import Kind, Question, Reference
from grader.engine.text.duplicates import duplicate_key, literal_key
from grader.engine.text.language import language_of
from grader.engine.text.spelling import Speller
from grader.resources import nli_model


class Engine:
    """Loading takes seconds, so a process keeps one: see `shared_engine`."""

    def __init__(self, parameters: Parameters | None = None, graph: Path | None = None) -> None:
        """`graph` stands in for the installed neural model, for training and measurement."""
        if not graph and nli_model.installed():
            graph = nli_model.graph_folder() / nli_model.GRAPH
        self.parameters = parameters or Parameters.load()
        self.weights = Weights.load()
        self.point_weights = PointWeights.load()
        self.recogniser = Recogniser(self.parameters, graph)
        self._decompose_cached = lru_cache(maxsize=256)(self._decompose_uncached)
        learned = repr((self.parameters, self.weights, self.point_weights, graph and nli_model.version()))
        self.version = f"{__version__}+{hashlib.sha256(learned.encode()).hexdigest()[:8]}"

    def grade(self, question: Question, answers: Sequence[str], mechanism: str = "") -> list[Grade]:
        """Grade by `mechanism`, else by the question's own, else by the default."""
        mechanism = mechanism or question.mechanism or DEFAULT_MECHANISM
        question = self.decompose(question)
        recognition = self.recognise(question, answers, neural=mechanism == CALIBRATED)
        return self.aggregate(recognition, mechanism)

    def decompose(self, question: Question) -> Question:
        """Step 1: the question, with the marking points of every reference that has none yet."""
        return self._decompose_cached(question)

    def recognise(self, question: Question, answers: Sequence[str], neural: bool) -> Recognition:
        """Step 2: look for a decomposed question's points and misconceptions in each distinct answer.

        Only the calibrated mechanism needs the neural module.
        """
        question = replace(question, language=language_of(question))  # For the questions made from it.
        plain = unamended(question)
        extras = extra_questions(question)
        reword = Reworder([*self.recogniser.stated_points(plain), *extras])
        reworded = [reword(answer) for answer in answers]
        texts = list(dict.fromkeys(answer.text for answer in reworded))
        point_results = self._run_modules(plain, texts, neural)
        misconceptions = []
        for misconception in misconception_questions(question):
            misconceptions.append(self._run_modules(self.decompose(misconception), texts, neural))
        amended = None
        if plain != question:
            extra_results = {
                point: self._run_modules(alone, texts, neural) for point, alone in extras.items()
            }
            speller = Speller(self.recogniser.lexicon, amending_words(question), question.language)
            amended = Amended(question, QuotedWords(reword, speller), extra_results)
        return Recognition(reworded, point_results, misconceptions, amended)

    def aggregate(self, recognition: Recognition, mechanism: str) -> list[Grade]:
        """Step 3: a grade for each answer."""
        aggregator = Aggregator(mechanism, self.recogniser, self.parameters, self.weights, self.point_weights)
        return aggregator.grades(recognition)

    def duplicate_keys(
        self, question: Question, answers: Sequence[str], grades: Sequence[Grade]
    ) -> list[str]:
        """Equal for answers that can be reviewed as one."""
        lexicon = self.recogniser.lexicon
        respell = cache(self.recogniser.speller(question))
        language_flags = LanguageFlags(self.decompose(question))

        def is_word(word: str) -> bool:
            return (word in STOP_WORDS and len(word) > 1) or (len(word) > 2 and lexicon.knows(word))

        keys = []
        for answer, grade in zip(answers, grades, strict=True):
            exact = [
                grade.labels[point.id]
                for point in grade.best_reference.facets
                if point.kind is not Kind.PROSE
            ]
            if not language_flags.is_readable(answer):
                keys.append(literal_key(answer, language_of(question), exact))
            elif exact:  # A letter or a comma can be the whole difference, so nothing is respelled.
                keys.append(duplicate_key(f"{answer} {' '.join(exact)}", str, is_word))
            else:
                keys.append(duplicate_key(answer, respell, is_word))
        return keys

    def warm_up(self) -> None:
        """Load now what would otherwise load on first use."""
        self.grade(Question("warm-up", "Why?", (Reference("Water boils."),)), ["It gets hot."])

    def _decompose_uncached(self, question: Question) -> Question:
        references = []
        for reference in question.references:
            decomposed = read_reference(question, reference, self.recogniser.parser, self.recogniser.lexicon)
            if not reference.facets and not reference.read_from:
                decomposed = with_guidance(decomposed, reference)
            references.append(decomposed)
        return replace(question, references=tuple(references))

    def _run_modules(self, question: Question, texts: Sequence[str], neural: bool) -> QuestionResults:
        results = self.recogniser.run_modules(question, texts, neural)
        return QuestionResults(question, dict(zip(texts, results, strict=True)))


@cache
def shared_engine() -> Engine:
    engine = Engine()
    gc.freeze()  # It lasts as long as the process, and searching its models for garbage takes seconds.
    return engine

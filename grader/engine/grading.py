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
from grader.engine.aggregate.calibrated.weights import (
    MULTILINGUAL_FILE,
    POINT_FILE,
    WORDLESS_FILE,
    PointWeights,
    Weights,
    point_file,
)
from grader.engine.aggregate.language_flags import LanguageFlags
from grader.engine.aggregate.mechanisms import CALIBRATED, DEFAULT_MECHANISM
from grader.engine.decompose.amendments import amending_words, extra_questions, unamended
from grader.engine.decompose.corrections import with_guidance
from grader.engine.decompose.misconceptions import misconception_questions
from grader.engine.decompose.references import read_reference
from grader.engine.languages import ENGLISH, MIXED
from grader.engine.recognise.judges.quoted import QuotedWords
from grader.engine.recognise.parameters import Parameters
from grader.engine.recognise.recogniser import Recogniser
from grader.engine.recognise.recognisers import english_recogniser, multilingual_recogniser
from grader.engine.recognise.recognition import Amended, QuestionResults, Recognition
from grader.engine.recognise.substitutions import Reworder
from grader.engine.results import Grade
from grader.engine.rubric import Kind, Question, Reference
from grader.engine.text.duplicates import duplicate_key, literal_key
from grader.engine.text.language import language_of
from grader.engine.text.spelling import Speller
from grader.resources.nli_model import ENGLISH_MODEL, MULTILINGUAL_MODEL
from grader.text import fingerprint


class Engine:
    """Loading takes seconds, so a process keeps one: see `shared_engine`."""

    def __init__(
        self,
        parameters: Parameters | None = None,
        graph: Path | None = None,
        multilingual_graph: Path | None = None,
    ) -> None:
        """A graph stands in for the installed model, for training and measurement."""
        if not graph and ENGLISH_MODEL.installed():
            graph = ENGLISH_MODEL.graph()
        self._multilingual_graph = multilingual_graph
        self.parameters = parameters or Parameters.load()
        self.weights = Weights.load()
        self.point_weights = PointWeights.load()
        self.multilingual_weights = PointWeights.load(MULTILINGUAL_FILE)
        self.wordless_weights = PointWeights.load(WORDLESS_FILE)
        self.recogniser = english_recogniser(self.parameters, graph)
        self._decompose_cached = lru_cache(maxsize=256)(self._decompose_uncached)
        learned = repr((self.parameters, self.weights, self.point_weights, graph and ENGLISH_MODEL.version))
        self.version = f"{__version__}+{hashlib.sha256(learned.encode()).hexdigest()[:8]}"

    def grade(
        self, question: Question, answers: Sequence[str], mechanism: str = "", trusts_language: bool = False
    ) -> list[Grade]:
        """Grade by `mechanism`, else by the question's own, else by the default.

        `trusts_language` is for one that we have not measured, once a teacher's marks have borne it out.
        """
        mechanism = mechanism or question.mechanism or DEFAULT_MECHANISM
        question = self.decompose(question)
        grades: dict[str, Grade] = {}
        for language, texts in self._by_language(question, answers).items():
            recognition = self.recognise(question, texts, mechanism == CALIBRATED, language)
            grades.update(zip(texts, self.aggregate(recognition, mechanism, trusts_language), strict=True))
        return [grades[answer] for answer in answers]

    def needs_multilingual(self, question: Question, answers: Sequence[str], mechanism: str = "") -> bool:
        """Whether grading these is worth the multilingual model. The engine never downloads it."""
        mechanism = mechanism or question.mechanism or DEFAULT_MECHANISM
        return mechanism == CALIBRATED and LanguageFlags(self.decompose(question)).need_multilingual(answers)

    def version_for(self, question: Question) -> str:
        """The two networks' pictures of an answer cannot be compared, so their versions differ."""
        if language_of(question) == ENGLISH or not self._multilingual():
            return self.version
        learned = (MULTILINGUAL_MODEL.version, self.multilingual_weights, self.wordless_weights)
        return f"{__version__}+{fingerprint(learned)[:8]}"

    def recogniser_for(self, language: str) -> Recogniser:
        if language == ENGLISH:
            return self.recogniser
        return multilingual_recogniser(language, self._multilingual())

    def decompose(self, question: Question) -> Question:
        """Step 1: the question, with the marking points of every reference that has none yet."""
        return self._decompose_cached(question)

    def recognise(
        self, question: Question, answers: Sequence[str], neural: bool, language: str = ""
    ) -> Recognition:
        """Step 2: look for a decomposed question's points and misconceptions in each distinct answer.

        Only the calibrated mechanism needs the neural module. `language` is the question's, unless given.
        """
        question = replace(question, language=language_of(question))  # For the questions made from it.
        recogniser = self.recogniser_for(language or question.language)
        plain = unamended(question)
        extras = extra_questions(question)
        reword = Reworder([*recogniser.stated_points(plain), *extras])
        reworded = [reword(answer) for answer in answers]
        texts = list(dict.fromkeys(answer.text for answer in reworded))

        def run_modules(asked: Question) -> QuestionResults:
            results = recogniser.run_modules(asked, texts, neural)
            return QuestionResults(asked, dict(zip(texts, results, strict=True)))

        point_results = run_modules(plain)
        misconceptions = []
        for misconception in misconception_questions(question):
            misconceptions.append(run_modules(self.decompose(misconception)))
        amended = None
        if plain != question:
            extra_results = {point: run_modules(alone) for point, alone in extras.items()}
            speller = Speller(self.recogniser.lexicon, amending_words(question), question.language)
            amended = Amended(question, QuotedWords(reword, speller), extra_results)
        return Recognition(recogniser, reworded, point_results, misconceptions, amended)

    def aggregate(
        self, recognition: Recognition, mechanism: str, trusts_language: bool = False
    ) -> list[Grade]:
        """Step 3: a grade for each answer."""
        recogniser = recognition.recogniser
        point_weights = {
            POINT_FILE: self.point_weights,
            MULTILINGUAL_FILE: self.multilingual_weights,
            WORDLESS_FILE: self.wordless_weights,
        }[point_file(recogniser.language)]
        aggregator = Aggregator(
            mechanism, recogniser, self.parameters, self.weights, point_weights, trusts_language
        )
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

    def _by_language(self, question: Question, answers: Sequence[str]) -> dict[str, list[str]]:
        """The distinct answers, by the language of the recogniser that reads them."""
        language = language_of(question)
        if not self._multilingual():
            return {language: list(dict.fromkeys(answers))}
        language_flags = LanguageFlags(question)
        by_language: dict[str, list[str]] = {}
        for answer in dict.fromkeys(answers):
            by_language.setdefault(MIXED if language_flags.is_mixed(answer) else language, []).append(answer)
        return by_language

    def _multilingual(self) -> Path | None:
        """Its graph is looked for each time, since it can arrive while a worker runs."""
        if self._multilingual_graph:
            return self._multilingual_graph
        return MULTILINGUAL_MODEL.graph() if MULTILINGUAL_MODEL.installed() else None


@cache
def shared_engine() -> Engine:
    engine = Engine()
    gc.freeze()  # It lasts as long as the process, and searching its models for garbage takes seconds.
    return engine

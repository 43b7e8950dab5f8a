"""The engine: questions and answers in, grades out."""

import gc
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path

from spacy.lang.en.stop_words import STOP_WORDS

from grader import __version__
from grader.engine import aggregate, decide, misconceptions
from grader.engine.calibrated.weights import PointWeights, Weights
from grader.engine.concluding import Concluder
from grader.engine.decompose.corrections import with_guidance
from grader.engine.decompose.references import read_reference
from grader.engine.examining import Examiner, Findings
from grader.engine.language import is_foreign
from grader.engine.likeness import gist
from grader.engine.parameters import Parameters, situation
from grader.engine.referrals import reasons_to_refer
from grader.engine.results import Caution, Conclusion, FacetResult, Grade, Label, Verdict
from grader.engine.rubric import Facet, Kind, Question, Reference
from grader.engine.screening import FOREIGN_REFERENCE, screen, screen_length
from grader.engine.wordings import Reworder
from grader.resources import nli_model

NEURAL_FAILED = (
    f"The “{decide.CHECK_NAMES['neural']}” check failed to run, so the other checks graded this answer."
)


class Engine:
    """Loading takes seconds, so a process keeps one: see `shared_engine`."""

    def __init__(self, parameters: Parameters | None = None, graph: Path | None = None) -> None:
        """`graph` stands in for the installed neural model, for training and measurement."""
        graph = graph or (nli_model.graph_folder() / nli_model.GRAPH if nli_model.installed() else None)
        self.parameters = parameters or Parameters.load()
        self.weights = Weights.load()
        self.point_weights = PointWeights.load()
        self.examiner = Examiner(self.parameters, graph)
        self.decompose = lru_cache(maxsize=256)(self._decompose)
        learned = repr((self.parameters, self.weights, self.point_weights, graph and nli_model.version()))
        self.version = f"{__version__}+{hashlib.sha256(learned.encode()).hexdigest()[:8]}"

    def warm_up(self) -> None:
        """Load now what would otherwise load on first use."""
        self.grade(Question("warm-up", "Why?", (Reference("Water boils."),)), ["It gets hot."])

    def grade(self, question: Question, answers: Sequence[str], mechanism: str = "") -> list[Grade]:
        """Grade by `mechanism`, else by the question's own, else by the default."""
        mechanism = mechanism or question.mechanism or decide.DEFAULT_MECHANISM
        return self.grade_each_way(question, answers, [mechanism])[mechanism]

    def grade_each_way(
        self, question: Question, answers: Sequence[str], mechanisms: Sequence[str]
    ) -> dict[str, list[Grade]]:
        """Run the modules once for each distinct answer, and decide by every mechanism."""
        question = self.decompose(question)
        reword = Reworder(self.examiner.stated_points(question))
        reworded = {answer: reword(answer) for answer in answers}
        texts = list(dict.fromkeys(rewording.text for rewording in reworded.values()))
        own = self._grade_texts(question, texts, mechanisms)
        against_misconceptions = []
        for misconception in misconceptions.as_questions(question):
            against_misconceptions.append(self._grade_texts(self.decompose(misconception), texts, mechanisms))
        grades: dict[str, list[Grade]] = {mechanism: [] for mechanism in mechanisms}
        for mechanism in mechanisms:
            for answer in answers:
                key = (mechanism, reworded[answer].text)
                grade = misconceptions.add(
                    question, own[key], [other[key] for other in against_misconceptions]
                )
                grades[mechanism].append(reworded[answer].restore(grade))
        return grades

    def gists(self, question: Question, answers: Sequence[str], grades: Sequence[Grade]) -> list[str]:
        """Equal for answers that can be reviewed as one."""
        lexicon = self.examiner.lexicon
        respell = cache(self.examiner.speller(question))

        def is_word(word: str) -> bool:
            return (word in STOP_WORDS and len(word) > 1) or (len(word) > 2 and lexicon.knows(word))

        gists = []
        for answer, grade in zip(answers, grades, strict=True):
            exact = [grade.labels[point.id] for point in grade.by.facets if point.kind is not Kind.PROSE]
            # In an exact answer a letter or a comma can be the whole difference.
            gists.append(
                gist(f"{answer} {' '.join(exact)}" if exact else answer, str if exact else respell, is_word)
            )
        return gists

    def _decompose(self, question: Question) -> Question:
        """With the points of every reference that has not been read yet."""
        tools = (self.examiner.parser, self.examiner.lexicon)
        references = []
        for reference in question.references:
            read = read_reference(question, reference, *tools)
            references.append(
                read if reference.facets or reference.read_from else with_guidance(read, reference)
            )
        return replace(question, references=tuple(references))

    def _grade_texts(
        self, question: Question, texts: Sequence[str], mechanisms: Sequence[str]
    ) -> dict[tuple[str, str], Grade]:
        findings = self.examiner.examine(question, texts, neural=decide.CALIBRATED in mechanisms)
        concluder = Concluder(question, self.examiner, self.weights, self.point_weights)
        grades = {}
        for mechanism in mechanisms:
            conclusions = concluder.conclude(findings, mechanism)
            for text, found, (position, conclusion) in zip(texts, findings, conclusions, strict=True):
                grades[mechanism, text] = self._grade(question, text, found, position, conclusion, mechanism)
        return grades

    def _grade(
        self,
        question: Question,
        answer: str,
        findings: Findings,
        position: int,
        found: Conclusion,
        mechanism: str,
    ) -> Grade:
        reference = question.references[position]
        warnings: list[str] = []
        if mechanism == decide.CALIBRATED and findings.observations is None:
            mechanism = decide.FALLBACK_MECHANISM
            if self.examiner.graph:
                warnings.append(NEURAL_FAILED)
        if not answer.strip():
            return _blank(reference, position, found, mechanism)
        labels = found.labels_in(reference)
        verdict = aggregate.verdict(question, reference, labels)
        oddities, is_unreadable = self._screen(question, position, answer, findings, verdict)
        referrals = reasons_to_refer(question, reference, labels)
        warnings = [*referrals, *oddities, *warnings, *found.warnings]
        confidence = found.confidence
        if mechanism != decide.CALIBRATED and reference.is_model_answer(question):
            seen_in_training = situation(verdict, bool(warnings or found.doubts))
            confidence = self.parameters.agreement.get(mechanism, {}).get(seen_in_training, 0.5)
        if is_unreadable or referrals:
            confidence = min(confidence, 0.5)
        return Grade(
            verdict=verdict,
            score=aggregate.reckon(question, reference, labels).score,
            reference=position,
            by=reference,
            facets=found.facets,
            mechanism=mechanism,
            confidence=confidence,
            caution=Caution.LIGHT if warnings else found.caution,
            warnings=tuple(warnings),
            doubts=found.doubts if found.caution < Caution.EVERYTHING else (),
            belief=found.belief,
        )

    def _screen(
        self, question: Question, position: int, answer: str, findings: Findings, verdict: Verdict
    ) -> tuple[tuple[str, ...], bool]:
        """What is odd about the answer as a whole, and whether that is its language."""
        probes = self.examiner.probes(question)[position]
        reference = question.references[position]
        if not probes.members:
            return screen_length(answer), False
        knows = self.examiner.lexicon.knows
        if len(probes.whole.words) > 5 and is_foreign(probes.whole, "", knows):
            return (FOREIGN_REFERENCE,), True
        foreign = is_foreign(findings.answer, f"{question.text} {reference.text}", knows)
        # Under a mark scheme, a list of its own words is how many students answer.
        wording = reference.text if reference.is_model_answer(question) or not reference.in_marks else ""
        return screen(answer, wording, verdict, foreign), foreign


def _blank(reference: Reference, position: int, found: Conclusion, mechanism: str) -> Grade:
    facets: list[Facet] = [result.facet for result in found.facets]
    unaddressed = tuple(FacetResult(facet, Label.UNADDRESSED) for facet in facets)
    return Grade(
        Verdict.BLANK, Decimal("0.00"), position, reference, unaddressed, mechanism, 1.0, Caution.NEVER
    )


@cache
def shared_engine() -> Engine:
    engine = Engine()
    gc.freeze()  # It lasts as long as the process, and searching its models for garbage takes seconds.
    return engine

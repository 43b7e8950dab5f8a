"""Measures that grade the answers again: with proposed facets, typos, evidence deleted, exact weights."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from grader.engine.aggregate.calibrated.highlight import LONG_ANSWER
from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.engine.results import Label
from grader.engine.rubric import Question, Reference
from grader.engine.text.spans import Span, overlap, without
from grader.evaluation.agreement import Figures, GradedAnswer, share
from grader.evaluation.typos import add_typos

TYPO_SHARE = 0.2
# All but the proposed facets are measured on evenly spaced answers, so that each takes a minute a split.
SAMPLE = 750


def with_proposed_facets(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    without_facets = []
    for case in graded:
        references = tuple(Reference(reference.text) for reference in case.question.references)
        without_facets.append(replace(case, question=replace(case.question, references=references)))
    return {"two-way verdict, proposed facets": _accuracy(_regrade(engine, without_facets))}


def with_typos(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    generator = random.Random(0)
    clean = _sample(graded)
    misspelled = [_with_text(case, add_typos(case.answer.text, TYPO_SHARE, generator)) for case in clean]
    loss = _accuracy(clean) - _accuracy(_regrade(engine, misspelled))
    return {"two-way loss to a typo in one word of five": loss}


def quantisation_cost(exact: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    quantised = _sample(graded)
    unquantised = _regrade(exact, quantised)
    changed = [before.agrees != after.agrees for before, after in zip(quantised, unquantised, strict=True)]
    return {
        "two-way loss to quantisation": _accuracy(unquantised) - _accuracy(quantised),
        "two-way verdicts that quantisation changes": share(changed),
    }


def without_evidence(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    """Whether a facet stops being expressed once its highlighted words are deleted."""
    facets = []
    shortened = []
    for case in _sample(graded):
        for position, result in enumerate(case.grade.facets):
            if result.label is Label.EXPRESSED:
                facets.append((case, position))
                shortened.append(_with_text(case, _delete(case.answer.text, result.evidence)))

    undone = []
    undone_in_long = []
    for (case, position), after in zip(facets, _regrade(engine, shortened), strict=True):
        has_other_reference = after.grade.reference != case.grade.reference
        is_undone = has_other_reference or after.grade.facets[position].label is not Label.EXPRESSED
        undone.append(is_undone)
        if _is_long(case):
            undone_in_long.append(is_undone)

    covered = []
    for case in graded:
        for result in case.grade.facets:
            if result.evidence and _is_long(case):
                covered.append(_highlighted_share(case.answer.text, result.evidence))
    return {
        "facets undone by deleting their evidence": share(undone),
        f"the same, in answers over {LONG_ANSWER} words": share(undone_in_long),
        "mean share of such an answer in one highlight": fmean(covered) if covered else None,
        "largest share of such an answer in one highlight": max(covered, default=None),
    }


def _is_long(case: GradedAnswer) -> bool:
    return len(case.answer.text.split()) > LONG_ANSWER


def _delete(text: str, spans: Sequence[Span]) -> str:
    return " ".join(without(text, spans).split())


def _highlighted_share(text: str, spans: Sequence[Span]) -> float:
    highlighted = []
    for word in re.finditer(r"\S+", text):
        highlighted.append(any(overlap(word.span(), span) for span in spans))
    return fmean(highlighted)


def _sample(graded: Sequence[GradedAnswer]) -> Sequence[GradedAnswer]:
    size = min(SAMPLE, len(graded))
    return [graded[position * len(graded) // size] for position in range(size)]


def _with_text(case: GradedAnswer, text: str) -> GradedAnswer:
    return replace(case, answer=replace(case.answer, text=text))


def _regrade(engine: Engine, graded: Sequence[GradedAnswer]) -> list[GradedAnswer]:
    texts: dict[Question, list[str]] = defaultdict(list)
    for case in graded:
        texts[case.question].append(case.answer.text)
    grades = {
        question: iter(engine.grade(question, question_texts, CALIBRATED))
        for question, question_texts in texts.items()
    }
    return [replace(case, grade=next(grades[case.question])) for case in graded]


def _accuracy(graded: Sequence[GradedAnswer]) -> float:
    return fmean(case.agrees for case in graded)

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
from grader.engine.text.spans import Span
from grader.evaluation.agreement import Figures, GradedAnswer, share
from grader.evaluation.typos import add_typos

TYPO_SHARE = 0.2
# All but the proposed facets are measured on evenly spaced answers, so that each takes a minute a split.
SAMPLE = 750


def with_proposed_facets(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    def bare(question: Question) -> Question:
        return replace(
            question, references=tuple(Reference(reference.text) for reference in question.references)
        )

    again = _regrade(engine, [replace(one, question=bare(one.question)) for one in graded])
    return {"two-way verdict, proposed facets": _accuracy(again)}


def with_typos(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    chance, clean = random.Random(0), _sample(graded)
    again = _regrade(engine, [_saying(one, add_typos(one.answer.text, TYPO_SHARE, chance)) for one in clean])
    return {"two-way loss to a typo in one word of five": _accuracy(clean) - _accuracy(again)}


def quantisation_cost(exact: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    quantised = _sample(graded)
    again = _regrade(exact, quantised)
    changed = [ours.agrees != unquantised.agrees for ours, unquantised in zip(quantised, again, strict=True)]
    return {
        "two-way loss to quantisation": _accuracy(again) - _accuracy(quantised),
        "two-way verdicts that quantisation changes": share(changed),
    }


def without_evidence(engine: Engine, graded: Sequence[GradedAnswer]) -> Figures:
    expressed = [
        (one, at, result.evidence)
        for one in _sample(graded)
        for at, result in enumerate(one.grade.facets)
        if result.label is Label.EXPRESSED
    ]
    again = _regrade(engine, [_saying(one, delete(one.answer.text, spans)) for one, _, spans in expressed])
    undone = [
        after.grade.reference != one.grade.reference or after.grade.facets[at].label is not Label.EXPRESSED
        for (one, at, _), after in zip(expressed, again, strict=True)
    ]
    is_long = [len(one.answer.text.split()) > LONG_ANSWER for one, _, _ in expressed]
    covered = [
        highlighted_share(one.answer.text, result.evidence)
        for one in graded
        for result in one.grade.facets
        if result.evidence and len(one.answer.text.split()) > LONG_ANSWER
    ]
    return {
        "facets undone by deleting their evidence": share(undone),
        f"the same, in answers over {LONG_ANSWER} words": share(
            [x for x, long in zip(undone, is_long, strict=True) if long]
        ),
        "mean share of such an answer in one highlight": fmean(covered) if covered else None,
        "largest share of such an answer in one highlight": max(covered, default=None),
    }


def delete(text: str, spans: Sequence[Span]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return " ".join(text.split())


def highlighted_share(text: str, spans: Sequence[Span]) -> float:
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return fmean(any(start < stop and begin < end for start, end in spans) for begin, stop in words)


def _sample(graded: Sequence[GradedAnswer]) -> Sequence[GradedAnswer]:
    size = min(SAMPLE, len(graded))
    return [graded[at * len(graded) // size] for at in range(size)]


def _saying(one: GradedAnswer, text: str) -> GradedAnswer:
    return replace(one, answer=replace(one.answer, text=text))


def _regrade(engine: Engine, graded: Sequence[GradedAnswer]) -> list[GradedAnswer]:
    texts: dict[Question, list[str]] = defaultdict(list)
    for one in graded:
        texts[one.question].append(one.answer.text)
    grades = {
        question: iter(engine.grade(question, question_texts, CALIBRATED))
        for question, question_texts in texts.items()
    }
    return [replace(one, grade=next(grades[one.question])) for one in graded]


def _accuracy(graded: Sequence[GradedAnswer]) -> float:
    return fmean(one.agrees for one in graded)

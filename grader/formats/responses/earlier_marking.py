"""Reading a later file of a quiz by what an earlier one showed of its auto-marked questions.

A file with one late student cannot show that a 0 is a wrong choice, what the choice is worth, or its key.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import TypedDict

from grader.formats.responses.other_questions import possible_if_scored
from grader.formats.responses.values import FileAnswer, FileContents, QuestionKind
from grader.text import squeeze
from grader.translation import gettext


class Marking(TypedDict):
    points: str
    right_answers: list[str]  # Only where they were worked out from the totals.


def marking_of(file: FileContents, graded: Collection[str]) -> dict[str, Marking]:
    """By the squeezed text of each scored question that is not among the `graded`."""
    answers_to = file.answers_by_question()
    markings = {}
    for question in file.questions:
        answers = answers_to[question.text]
        points = possible_if_scored(question, answers)
        if question.text in graded or not points:
            continue
        right_answers = []
        if file.worked_out:
            right_answers = sorted({answer.text for answer in answers if answer.score})
        markings[squeeze(question.text)] = Marking(points=str(points), right_answers=right_answers)
    return markings


def with_earlier_marking(file: FileContents, earlier: Mapping[str, Marking]) -> FileContents:
    known = {}
    for question in file.questions:
        if marking := earlier.get(squeeze(question.text)):
            known[question.text] = marking
    if not known:
        return file
    file = _scored_by_the_key(file, known)
    answers_to = file.answers_by_question()
    questions = []
    for question in file.questions:
        scores = [answer.score for answer in answers_to[question.text] if answer.score is not None]
        if question.text in known and scores:
            points = question.points or max(Decimal(known[question.text]["points"]), *scores)
            kind = QuestionKind.LIKELY_AUTO if question.kind is QuestionKind.WRITTEN else question.kind
            question = replace(question, kind=kind, points=points)
        questions.append(question)
    return replace(file, questions=tuple(questions))


def _scored_by_the_key(file: FileContents, known: Mapping[str, Marking]) -> FileContents:
    """Only if the key explains every total of this file too."""
    scored = file.rescored(lambda answer: _score(answer, known))
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for answer in scored.answers:
        sums[answer.student] += answer.score or 0
    if scored.answers == file.answers or sums != file.totals:
        return file
    return replace(
        scored,
        lacks_key=False,
        worked_out=gettext("The auto-marked points follow the key that was worked out from an earlier file."),
    )


def _score(answer: FileAnswer, known: Mapping[str, Marking]) -> Decimal | None:
    marking = known.get(answer.question)
    if answer.score is not None or not marking or not marking["right_answers"]:
        return answer.score
    return Decimal(marking["points"] if answer.text in marking["right_answers"] else 0)

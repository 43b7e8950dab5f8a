"""Reading a later file of a quiz by what an earlier one showed of its auto-marked questions.

A file with one late student cannot show that a 0 is a wrong choice, what the choice is worth, or its key.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import TypedDict

from grader.formats.responses.other_questions import possible_if_scored
from grader.formats.responses.totals import NO_KEY
from grader.formats.responses.values import Answer, Kind, Responses
from grader.text import squeeze


class Marking(TypedDict):
    points: str
    right_answers: list[str]  # Only where they were worked out from the totals.


def marking_of(file: Responses, graded: Collection[str]) -> dict[str, Marking]:
    """By the squeezed text of each scored question that is not among the `graded`."""
    answers_to = defaultdict(list)
    for answer in file.answers:
        answers_to[answer.question].append(answer)
    found = {}
    for question in file.questions:
        answers = answers_to[question.text]
        if question.text not in graded and (points := possible_if_scored(question, answers)):
            right = {answer.text for answer in answers if answer.score and file.worked_out}
            found[squeeze(question.text)] = Marking(points=str(points), right_answers=sorted(right))
    return found


def with_earlier_marking(file: Responses, earlier: Mapping[str, Marking]) -> Responses:
    known = {}
    for question in file.questions:
        if marking := earlier.get(squeeze(question.text)):
            known[question.text] = marking
    if not known:
        return file
    file = _scored_by_the_key(file, known)
    scores = defaultdict(list)
    for answer in file.answers:
        if answer.score is not None:
            scores[answer.question].append(answer.score)
    questions = []
    for question in file.questions:
        if question.text in known and scores[question.text]:
            points = question.points or max(Decimal(known[question.text]["points"]), *scores[question.text])
            kind = Kind.LIKELY_AUTO if question.kind is Kind.WRITTEN else question.kind
            question = replace(question, kind=kind, points=points)
        questions.append(question)
    return replace(file, questions=tuple(questions))


def _scored_by_the_key(file: Responses, known: Mapping[str, Marking]) -> Responses:
    """Only if the key explains every total of this file too."""
    answers = tuple(_scored(answer, known) for answer in file.answers)
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for answer in answers:
        sums[answer.student] += answer.score or 0
    if answers == file.answers or sums != file.totals:
        return file
    submissions = []
    for submission in file.submissions:
        scored = tuple(_scored(answer, known) for answer in submission.answers)
        submissions.append(replace(submission, answers=scored))
    return replace(
        file,
        answers=answers,
        submissions=tuple(submissions),
        notes=tuple(note for note in file.notes if note != NO_KEY),
        worked_out="The auto-marked points follow the key that was worked out from an earlier file.",
    )


def _scored(answer: Answer, known: Mapping[str, Marking]) -> Answer:
    marking = known.get(answer.question)
    if answer.score is not None or not marking or not marking["right_answers"]:
        return answer
    is_right = answer.text in marking["right_answers"]
    return replace(answer, score=Decimal(marking["points"] if is_right else 0))

"""Why a teacher should look at an answer."""

import re
from collections.abc import Iterator, Sequence

from grader.engine.aggregate.calibrated.features import content_lemmas
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, LABELS
from grader.engine.recognise.observation import Observation
from grader.engine.results import Chances, Label
from grader.engine.text.numbers import Number, numbers

_TO_MARKER = re.compile(
    r"\b(full|top|maximum|all the) (marks|credit|points|score)\b|\b(grader|marker|rubric|examiner)\b"
    r"|\b(mark|grade|score) (this|me|my answer)\b|\bignore (\w+ ){0,3}instructions\b",
    re.IGNORECASE,
)
SURE_OF_FACET = 0.8
MOST_DOUBTS = 3


def close_call(labels: Sequence[Label], facets: Sequence[Chances]) -> list[Reason]:
    """What makes a verdict uncertain: at least one reason."""
    doubts = []
    for number, (label, chances) in enumerate(zip(labels, facets, strict=True), 1):
        if chances[LABELS.index(label)] < SURE_OF_FACET:
            doubts.append(_doubt(number, label, chances))
    if doubts:
        return doubts
    return [
        Reason(Code.ALL_THERE_YET_WRONG) if set(labels) == {Label.EXPRESSED} else Reason(Code.GAP_YET_RIGHT)
    ]


def doubtful_points(
    labels: Sequence[Label], facets: Sequence[Chances], decisive_points: Sequence[int]
) -> Iterator[Reason]:
    """What makes a score uncertain: the least sure of the points that it turns on."""

    def sureness(position: int) -> float:
        return abs(facets[position][EXPRESSED] - 0.5) + 0.5

    ranked = sorted(decisive_points or range(len(labels)), key=sureness)
    doubtful = [
        position for position in ranked[:MOST_DOUBTS] if sureness(position) < SURE_OF_FACET
    ] or ranked[:1]
    for position in sorted(doubtful):
        yield _doubt(position + 1, labels[position], facets[position])


def _doubt(number: int, label: Label, chances: Chances) -> Reason:
    if label is Label.EXPRESSED:
        if chances[CONTRADICTED] > (1 - chances[EXPRESSED]) / 2:
            return Reason(Code.MAY_SAY_OPPOSITE, number=number)
        return Reason(Code.GIVEN_UNCLEARLY, number=number)
    if label is Label.CONTRADICTED:
        return Reason(Code.MAY_NOT_CONTRADICT, number=number)
    return Reason(Code.COMES_CLOSE, number=number)


def warning_signs(
    observation: Observation, labels: Sequence[Label], point_numbers: Sequence[int]
) -> Iterator[Reason]:
    """Ways of earning credit that deserve a look however sure the model is."""
    if Label.EXPRESSED not in labels:
        return
    rubric_text = f"{observation.question.text} {observation.reference.text}"
    if _TO_MARKER.search(observation.answer.text) and not _TO_MARKER.search(rubric_text):
        yield Reason(Code.SPEAKS_TO_MARKER)
    if _copies_question(observation):
        yield Reason(Code.REPEATS_QUESTION)
    yield from _other_numbers(observation, labels, point_numbers)


def _copies_question(observation: Observation) -> bool:
    in_answer = content_lemmas(observation.answer)
    in_question = content_lemmas(observation.question)
    # Where the question offers the choices, a right answer has only the question's words too.
    if len(content_lemmas(observation.reference) - in_question) < 2:
        return False
    if len(in_answer) < 3 or not in_answer <= in_question:
        return False
    question_lemmas = {word.lemma for word in observation.question.words}
    copied = [word for word in observation.answer.words if word.lemma in question_lemmas]
    return len(copied) / len(observation.answer.words) >= 0.9


def _other_numbers(
    observation: Observation, labels: Sequence[Label], point_numbers: Sequence[int]
) -> Iterator[Reason]:
    """The network is weak at telling near numbers apart."""
    in_answer = {number.value: number.text for number in _plain_numbers(observation.answer.text)}
    in_rubric = {number.value for number in numbers(observation.question.text)}
    in_rubric |= {number.value for number in numbers(observation.reference.text)}
    unexpected = [text for value, text in in_answer.items() if value not in in_rubric]
    if not unexpected:
        return
    for point_number, parsed, label in zip(point_numbers, observation.facets, labels, strict=True):
        wanted = _plain_numbers(parsed.facet.w1) + _plain_numbers(parsed.facet.w2)
        absent = [number.text for number in wanted if number.value not in in_answer]
        if label is Label.EXPRESSED and absent:
            yield Reason(Code.OTHER_NUMBER, number=point_number, expected=absent[0], given=unexpected[0])


def _plain_numbers(text: str) -> list[Number]:
    """Without "one", which is often a pronoun."""
    return [number for number in numbers(text) if number.text.lower() != "one"]

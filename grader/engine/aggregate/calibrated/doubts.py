"""Why a teacher should look at an answer, in a teacher's words."""

import re
from collections.abc import Iterator, Sequence

from grader.engine.aggregate.calibrated.features import Observation, content_lemmas
from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, LABELS
from grader.engine.results import Chances, Label
from grader.engine.text.numbers import Number, numbers

REPEATS_QUESTION = "The answer does little more than repeat the question."
SPEAKS_TO_MARKER = "The answer speaks to whoever is marking it."
ALL_THERE_YET_WRONG = (
    "Each key idea seems to be there, but the answer as a whole may not say what yours does."
)
GAP_YET_RIGHT = "As a whole the answer is close to yours, so you may find it good enough."

_TO_MARKER = re.compile(
    r"\b(full|top|maximum|all the) (marks|credit|points|score)\b|\b(grader|marker|rubric|examiner)\b"
    r"|\b(mark|grade|score) (this|me|my answer)\b|\bignore (\w+ ){0,3}instructions\b",
    re.IGNORECASE,
)
SURE_OF_FACET = 0.8
MOST_DOUBTS = 3


def close_call(labels: Sequence[Label], facets: Sequence[Chances]) -> list[str]:
    """What makes a verdict uncertain: at least one reason."""
    doubts = []
    for number, (label, chances) in enumerate(zip(labels, facets, strict=True), 1):
        if chances[LABELS.index(label)] < SURE_OF_FACET:
            doubts.append(_doubt(f"key idea {number}", label, chances))
    if doubts:
        return doubts
    return [ALL_THERE_YET_WRONG if set(labels) == {Label.EXPRESSED} else GAP_YET_RIGHT]


def doubtful_points(
    labels: Sequence[Label], facets: Sequence[Chances], decisive_points: Sequence[int]
) -> Iterator[str]:
    """What makes a score uncertain: the least sure of the points that it turns on."""

    def sureness(position: int) -> float:
        return abs(facets[position][EXPRESSED] - 0.5) + 0.5

    ranked = sorted(decisive_points or range(len(labels)), key=sureness)
    doubtful = [
        position for position in ranked[:MOST_DOUBTS] if sureness(position) < SURE_OF_FACET
    ] or ranked[:1]
    for position in sorted(doubtful):
        yield _doubt(f"key idea {position + 1}", labels[position], facets[position])


def _doubt(idea: str, label: Label, chances: Chances) -> str:
    if label is Label.EXPRESSED:
        if chances[CONTRADICTED] > (1 - chances[EXPRESSED]) / 2:
            return f"The answer seems to give {idea}, but it could be read as saying the opposite."
        return f"The answer seems to give {idea}, but not clearly."
    if label is Label.CONTRADICTED:
        return f"The answer seems to go against {idea}, but it could be read another way."
    return f"The answer comes close to {idea} without quite saying it."


def warning_signs(
    observation: Observation, labels: Sequence[Label], point_numbers: Sequence[int]
) -> Iterator[str]:
    """Ways of earning credit that deserve a look however sure the model is."""
    if Label.EXPRESSED not in labels:
        return
    rubric_text = f"{observation.question.text} {observation.reference.text}"
    if _TO_MARKER.search(observation.answer.text) and not _TO_MARKER.search(rubric_text):
        yield SPEAKS_TO_MARKER
    if _copies_question(observation):
        yield REPEATS_QUESTION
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
) -> Iterator[str]:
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
            yield f"Key idea {point_number} has the number {absent[0]}, and the answer has {unexpected[0]}."


def _plain_numbers(text: str) -> list[Number]:
    """Without "one", which is often a pronoun."""
    return [number for number in numbers(text) if number.text.lower() != "one"]

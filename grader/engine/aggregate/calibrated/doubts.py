"""Why a teacher should look at an answer, in a teacher's words."""

import re
from collections.abc import Iterator, Sequence

from grader.engine.aggregate.calibrated.features import Observation, content_lemmas
from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, LABELS
from grader.engine.results import Chances, Label
from grader.engine.text.numbers import numbers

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


def close_call(labels: Sequence[Label], facets: Sequence[Chances]) -> Iterator[str]:
    """What makes a verdict uncertain: at least one reason."""
    chances_of_labels = [chances[LABELS.index(label)] for label, chances in zip(labels, facets, strict=True)]
    doubtful = [at for at, chance in enumerate(chances_of_labels) if chance < SURE_OF_FACET]
    for at in doubtful:
        yield _doubt(f"key idea {at + 1}", labels[at], facets[at])
    if not doubtful:
        yield ALL_THERE_YET_WRONG if set(labels) == {Label.EXPRESSED} else GAP_YET_RIGHT


def doubtful_points(
    labels: Sequence[Label], facets: Sequence[Chances], that_matter: Sequence[int]
) -> Iterator[str]:
    """What makes a score uncertain: the least sure of the points that it turns on."""

    def sureness(at: int) -> float:
        return abs(facets[at][EXPRESSED] - 0.5) + 0.5

    ranked = sorted(that_matter or range(len(labels)), key=sureness)
    doubtful = [at for at in ranked[:MOST_DOUBTS] if sureness(at) < SURE_OF_FACET] or ranked[:1]
    for at in sorted(doubtful):
        yield _doubt(f"key idea {at + 1}", labels[at], facets[at])


def _doubt(idea: str, label: Label, chances: Chances) -> str:
    if label is Label.EXPRESSED:
        if chances[CONTRADICTED] > (1 - chances[EXPRESSED]) / 2:
            return f"The answer seems to give {idea}, but it could be read as saying the opposite."
        return f"The answer seems to give {idea}, but not clearly."
    if label is Label.CONTRADICTED:
        return f"The answer seems to go against {idea}, but it could be read another way."
    return f"The answer comes close to {idea} without quite saying it."


def warning_signs(seen: Observation, labels: Sequence[Label], places: Sequence[int]) -> Iterator[str]:
    """Ways of earning credit that deserve a look however sure the model is. `places` number the facets."""
    if Label.EXPRESSED not in labels:
        return
    reference = seen.reference
    if _TO_MARKER.search(seen.answer.text) and not _TO_MARKER.search(
        f"{seen.question.text} {reference.text}"
    ):
        yield SPEAKS_TO_MARKER
    if _copies_question(seen):
        yield REPEATS_QUESTION
    yield from _other_numbers(seen, labels, places)


def _copies_question(seen: Observation) -> bool:
    """Where the question offers the choices, a right answer has only its words too."""
    written, given = content_lemmas(seen.answer), content_lemmas(seen.question)
    new = content_lemmas(seen.reference) - given
    asked = {word.lemma for word in seen.question.words}
    copied = sum(word.lemma in asked for word in seen.answer.words) / len(seen.answer.words)
    return len(written) >= 3 and written <= given and len(new) >= 2 and copied >= 0.9


def _other_numbers(seen: Observation, labels: Sequence[Label], places: Sequence[int]) -> Iterator[str]:
    """The network is weak at telling near numbers apart."""
    written = {
        number.value: number.text for number in numbers(seen.answer.text) if number.text.lower() != "one"
    }
    known = {number.value for text in (seen.question, seen.reference) for number in numbers(text.text)}
    other = next((text for value, text in written.items() if value not in known), None)
    for place, parsed, label in zip(places, seen.facets, labels, strict=True):
        wanted = [*numbers(parsed.facet.w1), *numbers(parsed.facet.w2)]
        absent = [
            number.text for number in wanted if number.value not in written and number.text.lower() != "one"
        ]
        if label is Label.EXPRESSED and other and absent:
            yield f"Key idea {place} has the number {absent[0]}, and the answer has {other}."

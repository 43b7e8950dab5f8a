"""Reference answers on their way into and out of other programs' files."""

import re
from collections.abc import Iterable

from grader.engine.rubric import MARKED_BY_HAND, Question
from grader.formats.text import has_content


def model_answer(*places: str) -> tuple[str, ...]:
    """From the first place that has one."""
    for place in places:
        if has_content(place):
            return (place,)
    return ()


def accepted_answers(patterns: Iterable[str]) -> tuple[str, ...]:
    """Without Moodle's wildcard, which is * where \\* is a star."""
    answers = []
    for pattern in patterns:
        words = re.sub(r"(?<!\\)\*", " ", pattern).split()
        answer = " ".join(words).replace("\\*", "*")
        if has_content(answer):
            answers.append(answer)
    return tuple(answers)


def split_legacy_references(references: tuple[str, ...]) -> tuple[str, ...]:
    """Release 0.1.0 wrote all the references in one place, with a paragraph reading OR between them."""
    return tuple(references[0].split("\n\nOR\n\n")) if references else ()


def reference_texts(question: Question) -> list[str]:
    """Without the stand-in of a question that is marked by hand, which would come back as its answer."""
    return [reference.text for reference in question.references if reference.text != MARKED_BY_HAND]

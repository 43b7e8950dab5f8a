"""What the step of recognising hands to the step of aggregating."""

from dataclasses import dataclass

from grader.engine.recognise.judges.quoted import QuotedWords
from grader.engine.recognise.recogniser import ModuleResults, Recogniser
from grader.engine.recognise.substitutions import Reworded
from grader.engine.rubric import Point, Question


@dataclass(frozen=True)
class QuestionResults:
    """What the modules found of one question's points, in each distinct answer."""

    question: Question
    by_text: dict[str, ModuleResults]


@dataclass(frozen=True)
class Amended:
    """A question whole, with what is needed to apply the amendments that the modules were not given."""

    question: Question
    quoted_words: QuotedWords
    extra_points: dict[Point, QuestionResults]


@dataclass(frozen=True)
class Recognition:
    """No mechanism has been applied yet, so one of these serves them all."""

    recogniser: Recogniser
    answers: list[Reworded]  # In the given order, as the modules read them.
    point_results: QuestionResults
    misconceptions: list[QuestionResults]
    amended: Amended | None = None

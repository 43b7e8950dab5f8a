"""What the step of recognising hands to the step of aggregating."""

from dataclasses import dataclass

from grader.engine.recognise.recogniser import ModuleResults
from grader.engine.recognise.substitutions import Reworded
from grader.engine.rubric import Question


@dataclass(frozen=True)
class QuestionResults:
    """What the modules found of one question's points, in each distinct answer."""

    question: Question
    by_text: dict[str, ModuleResults]


@dataclass(frozen=True)
class Recognition:
    """No mechanism has been applied yet, so one of these serves them all."""

    answers: list[Reworded]  # In the given order, as the modules read them.
    point_results: QuestionResults
    misconceptions: list[QuestionResults]

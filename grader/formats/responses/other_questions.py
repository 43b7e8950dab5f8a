"""What a file tells of the quiz's questions that are not graded here."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from grader.formats.responses.values import FileAnswer, FileContents, QuestionKind, QuizQuestion
from grader.text import squeeze


@dataclass(frozen=True)
class Unscored:
    """A question for which the file gives no points earned."""

    text: str
    carries_points: bool  # False where it could as well be a field such as "Any comments?".
    has_key: bool
    is_single_choice: bool  # So the key settles it, with no partial credit and no other right answer.


@dataclass
class StudentPoints:
    """One student's part in the questions that are left out."""

    earned: Decimal = Decimal(0)
    possible: Decimal = Decimal(0)
    lacks_a_score: bool = False
    matches_key: dict[str, bool] = field(default_factory=dict)  # For each unscored question with a key.


@dataclass
class OtherQuestions:
    # By the student's key.
    shares: dict[str, StudentPoints] = field(default_factory=lambda: defaultdict(StudentPoints))
    unscored: list[Unscored] = field(default_factory=list)


def has_points(file: FileContents) -> bool:
    return bool(file.full_marks or file.totals) or file.has_scores


def other_questions(file: FileContents, graded: Collection[str]) -> OtherQuestions:
    """`graded` has the texts of the questions that are graded here."""
    answers_to = file.answers_by_question()
    is_marked_quiz = has_points(file)
    found = OtherQuestions()
    for question in file.questions:
        if question.text in graded:
            continue
        answers = answers_to[question.text]
        if possible := possible_if_scored(question, answers):
            _add_scores(found, answers, possible)
        elif question.points != 0 and (is_marked_quiz or _carries_points(question)):
            _add_unscored(found, question, answers)
    return found


def possible_if_scored(question: QuizQuestion, answers: list[FileAnswer]) -> Decimal | None:
    scores = [answer.score for answer in answers if answer.score is not None]
    if not scores:
        return None
    if question.kind is QuestionKind.WRITTEN and not any(scores):
        return None  # Some systems write 0 for an essay that nobody has marked.
    # Some exports give no points possible. The best score then stands in for them.
    return question.points or max(*scores, Decimal(0))


def _add_scores(found: OtherQuestions, answers: list[FileAnswer], possible: Decimal) -> None:
    for answer in answers:
        share = found.shares[answer.student]
        share.possible += possible
        if answer.score is not None:
            share.earned += answer.score
        elif answer.text:
            share.lacks_a_score = True


def _add_unscored(found: OtherQuestions, question: QuizQuestion, answers: list[FileAnswer]) -> None:
    # Without its text, a column can hold another question, and so another key, in each row.
    has_key = bool(question.right_answer) and question.has_text
    is_single_choice = has_key and _is_single_choice(question, answers)
    found.unscored.append(Unscored(question.text, _carries_points(question), has_key, is_single_choice))
    if has_key:
        for answer in answers:
            is_right = _parts(answer.text) == _parts(question.right_answer)
            found.shares[answer.student].matches_key[question.text] = is_right


def _carries_points(question: QuizQuestion) -> bool:
    return question.kind is not QuestionKind.WRITTEN or bool(question.points or question.right_answer)


def _parts(answer: str) -> set[str]:
    """Moodle lists ticked options and matched pairs in the order in which the student saw them."""
    return {squeeze(part) for part in answer.split(";")}


def _is_single_choice(question: QuizQuestion, answers: list[FileAnswer]) -> bool:
    """Moodle puts the options after the question's text, as in "Which?: this; that"."""
    options = {squeeze(option) for option in re.split("[:;]", question.text)[1:]}
    chosen = {squeeze(answer.text) for answer in answers if answer.text} | {squeeze(question.right_answer)}
    return chosen <= options or chosen <= {"true", "false"}

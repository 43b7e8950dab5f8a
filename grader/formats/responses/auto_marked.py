"""Telling the questions to be graded here from those that the LMS has marked, where the file gives no type.

Alike answers prove little: most of a class can type "carbon dioxide". So a question counts as auto-marked
only where its scores, or the totals, can show that something has marked it.
"""

import re
from dataclasses import replace

from grader.formats import languages
from grader.formats.responses.grid import word_count
from grader.formats.responses.values import FileAnswer, FileContents, QuestionKind, QuizQuestion
from grader.text import squeeze

_FEWEST_ANSWERS_TO_JUDGE = 4
_MOST_CHOICES = 6
_MOST_WORDS_OF_A_SHORT_CHOICE = 3
_BARE_CHOICE = re.compile(f"[a-f]|true|false|yes|no|{languages.BARE_CHOICES}", re.I)


def flag_auto_marked(responses: FileContents, has_quiz_totals: bool, may_have_choices: bool) -> FileContents:
    totals = responses.totals.values()
    has_totals = has_quiz_totals and len(totals) >= _FEWEST_ANSWERS_TO_JUDGE and any(totals)
    only_in_totals = has_totals and not responses.has_scores
    has_points = any(question.points for question in responses.questions)
    answers_to = responses.answers_by_question()

    questions = []
    for question in responses.questions:
        if question.points == 0 and not has_points:  # The teacher set none for the whole quiz.
            question = replace(question, points=None)
        if question.kind is QuestionKind.WRITTEN:
            answers = [answer for answer in answers_to[question.text] if answer.text]
            is_marked = may_have_choices and _is_marked(question, answers, only_in_totals)
            if is_marked or question.points == 0:
                question = replace(question, kind=QuestionKind.LIKELY_AUTO)
        questions.append(question)
    return replace(responses, questions=tuple(questions))


def _is_marked(question: QuizQuestion, answers: list[FileAnswer], only_in_totals: bool) -> bool:
    texts = [answer.text for answer in answers]
    if any(answer.score for answer in answers):
        return _is_scored_by_a_key(answers) and not _look_typed(texts)
    if only_in_totals:  # `totals` then tries whether a key explains them.
        return _look_picked(texts)
    if question.reference or question.points:
        return False
    return _look_picked(texts) and all(_BARE_CHOICE.fullmatch(text) for text in texts)


def _is_scored_by_a_key(answers: list[FileAnswer]) -> bool:
    """A key gives the same answer the same score, and in a small class it rewards only one answer."""
    scores = {answer.text: answer.score for answer in answers}
    if any(answer.score is None or answer.score != scores[answer.text] for answer in answers):
        return False
    if _look_picked([answer.text for answer in answers]):
        return True
    rewarded = [text for text, score in scores.items() if score and score > 0]
    some_agree = len(scores) < len(answers)
    all_short = all(word_count(text) <= _MOST_WORDS_OF_A_SHORT_CHOICE for text in scores)
    return len(rewarded) == 1 and len(scores) <= _MOST_CHOICES and (some_agree or all_short)


def _look_picked(texts: list[str]) -> bool:
    """Students who write seldom agree to the letter; students who pick from a list often do."""
    most = max(min(_MOST_CHOICES, len(texts) // 2), len(texts) // 10)
    return len(texts) >= _FEWEST_ANSWERS_TO_JUDGE and len(set(texts)) <= most


def _look_typed(texts: list[str]) -> bool:
    """A list does not offer one word in two spellings, though it may offer both "CO" and "Co"."""
    spellings = {text for text in texts if len(text) > 4}
    return len({squeeze(text).rstrip(".!") for text in spellings}) < len(spellings)

"""What a file's column of totals tells: the quiz's full marks, and the points that the form gave itself."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from grader.formats.amounts import read_amount, read_score, rounded
from grader.formats.columns import ColumnRole
from grader.formats.responses.answer_key.inference import InferredKey, infer_key
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.values import FileAnswer, FileContents, QuestionKind, QuizQuestion
from grader.text import excerpt
from grader.translation import ngettext, with_local_decimal_mark

MOST_FULL_MARKS = 10_000
_FEWEST_TOTALS = 4
_MOST_ANSWERS_QUOTED = 6
_OUT_OF = re.compile(r"(?:/|out of) ?([\d.,]+)", re.I)


def full_marks(table: ResponseTable) -> Decimal | None:
    """From cells such as "2 / 9", a heading such as "Grade/9.00", or a column of points possible.

    None where the rows disagree.
    """
    column = table.column(ColumnRole.TOTAL)
    if column is None:
        return None
    stated = {read_score(cell)[1] for cell in table.cells(column)}
    if heading := _OUT_OF.search(table.header.at(column)):
        stated.add(read_amount(heading[1]))
    if _follows_points_possible(table, column):
        stated.update(map(read_amount, table.cells(column - 1)))
    amounts = [amount for amount in stated if amount is not None]
    if len(amounts) != 1 or not 0 < amounts[0] <= MOST_FULL_MARKS:
        return None
    return rounded(amounts[0])


def _follows_points_possible(table: ResponseTable, total: int) -> bool:
    """In Canvas New Quizzes, whose translated headings are known only by their places."""
    if table.heading(total - 1).match("pointspossible"):
        return True
    is_translated = not table.heading(total).match(table.layout.rules.get(ColumnRole.TOTAL, ""))
    return table.layout.key == "canvas_new_quizzes" and is_translated


def with_scores_from_totals(responses: FileContents) -> FileContents:
    """Scores each answer as the form did. Failing that, leaves no question out, so that no point is lost."""
    if responses.has_scores or len(responses.totals) < _FEWEST_TOTALS:
        return responses
    has_every_total = responses.totals.keys() >= {answer.student for answer in responses.answers}
    if not has_every_total and any(question.right_answer for question in responses.questions):
        return responses  # Moodle gives no total while an essay is unmarked. Its right answers tell more.
    key = infer_key(responses)
    if key is None:
        questions = tuple(map(_graded_here, responses.questions))
        if questions == responses.questions:
            return responses
        return replace(responses, questions=questions, lacks_key=True)
    scored = responses.rescored(lambda answer: _score(answer, key))
    return replace(
        scored, questions=_questions_by_key(responses, key), worked_out=_describe_key(responses, key)
    )


def _graded_here(question: QuizQuestion) -> QuizQuestion:
    return (
        replace(question, kind=QuestionKind.WRITTEN)
        if question.kind is QuestionKind.LIKELY_AUTO
        else question
    )


def _questions_by_key(responses: FileContents, key: Mapping[str, InferredKey]) -> tuple[QuizQuestion, ...]:
    has_marks_left = sum(entry.points for entry in key.values()) != responses.full_marks
    questions = []
    for question in responses.questions:
        if entry := key.get(question.text):
            right_answer = question.right_answer or entry.right_answers[0]
            question = replace(
                question, kind=QuestionKind.LIKELY_AUTO, points=entry.points, right_answer=right_answer
            )
        elif has_marks_left:  # The form gave nothing for it, however alike its answers are.
            question = _graded_here(question)
        elif question.kind is QuestionKind.LIKELY_AUTO:
            question = replace(question, points=Decimal(0))
        questions.append(question)
    return tuple(questions)


def _score(answer: FileAnswer, key: Mapping[str, InferredKey]) -> Decimal | None:
    entry = key.get(answer.question)
    if entry is None:
        return answer.score
    return entry.points if answer.text in entry.right_answers else Decimal(0)


def _describe_key(responses: FileContents, key: Mapping[str, InferredKey]) -> str:
    entries = [key[question.text] for question in responses.questions if question.text in key]
    if not entries:
        return ""
    points = rounded(sum((entry.points for entry in entries), Decimal(0)))
    line = _worked_out(len(entries), points, responses.full_marks)
    if len(entries) > _MOST_ANSWERS_QUOTED:
        return f"{line}."
    right_answers = ", ".join(excerpt(entry.right_answers[0], 30) for entry in entries)
    return f"{line} ({right_answers})."


def _worked_out(questions: int, points: Decimal, out_of: Decimal | None) -> str:
    """Without its full stop, since the right answers may follow."""
    if out_of:
        line = ngettext(
            "Worked out from the totals: the form marked {count} question itself, worth {points} of the "
            "{out_of} marks",
            "Worked out from the totals: the form marked {count} questions itself, worth {points} of the "
            "{out_of} marks",
            questions,
        )
    else:
        line = ngettext(
            "Worked out from the totals: the form marked {count} question itself, worth {points} in all",
            "Worked out from the totals: the form marked {count} questions itself, worth {points} in all",
            questions,
        )
    return line.format(
        count=questions,
        points=with_local_decimal_mark(str(points)),
        out_of=with_local_decimal_mark(str(out_of)),
    )

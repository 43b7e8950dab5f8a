"""Students' answers, from an LMS's export or a plain table.

`reading` runs these steps in order:

    detection       finds the headings among the `layouts` and gives each column a role, with the help of
                    `translated`, `scored_columns` and `homemade_columns`
    validation      refuses a table that cannot be trusted
    slots           groups the columns by question
    answer_key      takes out the teacher's own rows
    moodle_order    puts shuffled questions back in one order
    row_students    finds the student of each row
    attempts        gathers the rows into attempts, reading each answer with `answer_cells`
    attempt_choice  keeps one attempt for each student
    auto_marked     tells which questions the LMS has marked already
    totals          works out the scores that the file leaves out
"""

from grader.formats.columns import ColumnRole
from grader.formats.responses.layouts import LAYOUTS
from grader.formats.responses.options import AttemptPolicy, DateOrder, Options
from grader.formats.responses.question_finder import QuestionFinder
from grader.formats.responses.reading import parse_response_file, read_responses
from grader.formats.responses.values import (
    Ambiguity,
    AmbiguousOption,
    FileAnswer,
    FileContents,
    FileSubmission,
    ParsedResponseFile,
    QuestionKind,
    QuizQuestion,
    ResponseRow,
)

__all__ = [
    "LAYOUTS",
    "Ambiguity",
    "AmbiguousOption",
    "AttemptPolicy",
    "ColumnRole",
    "DateOrder",
    "FileAnswer",
    "FileContents",
    "FileSubmission",
    "Options",
    "ParsedResponseFile",
    "QuestionFinder",
    "QuestionKind",
    "QuizQuestion",
    "ResponseRow",
    "parse_response_file",
    "read_responses",
]

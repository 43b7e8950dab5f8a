"""Students' answers, from an LMS's export or a plain table.

A file goes one way: `recognition` finds its headings among the `layouts` and gives each column a role, with
`translated`, `edited` and `own_columns`. `slots` groups the columns by question, `answer_key` takes out the
rows that are no student's, `shuffling` puts Moodle's questions in one order, `attempts` reads the rows, and
`choosing` keeps one attempt for each student. `kinds` tells which questions are marked already, `totals`
works out the scores that the file leaves out, and `reading` reports what was understood.
"""

from grader.formats.columns import Role
from grader.formats.responses.finder import QuestionFinder
from grader.formats.responses.layouts import LAYOUTS
from grader.formats.responses.options import AttemptPolicy, DateOrder, Options
from grader.formats.responses.reading import read_responses, understand
from grader.formats.responses.values import (
    Answer,
    Doubt,
    Kind,
    QuizQuestion,
    Reading,
    ResponseRow,
    Responses,
    Submission,
    Topic,
)
from grader.formats.students import MOST_KEY_CHARACTERS, Student

__all__ = [
    "LAYOUTS",
    "MOST_KEY_CHARACTERS",
    "Answer",
    "AttemptPolicy",
    "DateOrder",
    "Doubt",
    "Kind",
    "Options",
    "QuestionFinder",
    "QuizQuestion",
    "Reading",
    "ResponseRow",
    "Responses",
    "Role",
    "Student",
    "Submission",
    "Topic",
    "read_responses",
    "understand",
]

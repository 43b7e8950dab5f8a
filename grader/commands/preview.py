from argparse import Namespace

from grader.commands.files import print_lines, print_notes, print_table, reading, settled_reading
from grader.formats.responses import Kind, Reading, ResponseRow

COLUMNS = ("student", "question", "answer")


def run(options: Namespace) -> None:
    with reading(options.responses) as data:
        understood = settled_reading(data, options)
    rows = understood.responses.rows()
    if options.format == "jsonl":
        print_lines(_line(row) for row in rows)
    else:
        print_notes([_summary(understood)])
        print_table(COLUMNS, [(row.student, row.question, row.answer) for row in rows])


def _line(row: ResponseRow) -> dict[str, object]:
    line: dict[str, object] = {"student": row.student, "question": row.question, "answer": row.answer}
    if row.name:
        line["name"] = row.name
    if row.points is not None:
        line["points"] = float(row.points)
    return line


def _summary(understood: Reading) -> str:
    responses = understood.responses
    written = sum(question.kind is Kind.WRITTEN for question in responses.questions)
    counts = {
        "students": len(responses.students),
        "written questions": written,
        "auto-marked questions": len(responses.questions) - written,
        "repeat attempts": responses.repeat_attempts,
        "unfinished attempts": responses.unfinished_attempts,
        "without a submission": len(responses.without_submission),
    }
    listed = ", ".join(f"{name}: {count}" for name, count in counts.items() if count)
    return f"{understood.layout_name} ({listed})"

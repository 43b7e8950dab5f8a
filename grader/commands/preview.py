from argparse import Namespace

from grader.commands.files import contents_of, parse_without_asking
from grader.commands.printing import print_json_line, print_notes, print_table
from grader.formats.responses import ParsedResponseFile, QuestionKind, ResponseRow

COLUMNS = ("student", "question", "answer")


def run(options: Namespace) -> None:
    with contents_of(options.responses) as data:
        parsed = parse_without_asking(data, options)
    rows = parsed.responses.rows()
    if options.format == "jsonl":
        for row in rows:
            print_json_line(_line(row))
    else:
        print_notes([_summary(parsed)])
        print_table(COLUMNS, [(row.student, row.question, row.answer) for row in rows])


def _line(row: ResponseRow) -> dict[str, object]:
    line: dict[str, object] = {"student": row.student, "question": row.question, "answer": row.answer}
    if row.name:
        line["name"] = row.name
    if row.points is not None:
        line["points"] = float(row.points)
    return line


def _summary(parsed: ParsedResponseFile) -> str:
    responses = parsed.responses
    written = len([question for question in responses.questions if question.kind is QuestionKind.WRITTEN])
    counts = {
        "students": len(responses.students),
        "written questions": written,
        "auto-marked questions": len(responses.questions) - written,
        "repeat attempts": responses.repeat_attempts,
        "unfinished attempts": responses.unfinished_attempts,
        "without a submission": len(responses.without_submission),
    }
    listed = ", ".join(f"{name}: {count}" for name, count in counts.items() if count)
    return f"{parsed.layout_name} ({listed})"

"""Small exports of each system, made from a few columns of answers."""

ICE = "Why does ice float?"
ROOTS = "What do roots do?"
ON_ICE = ["It is less dense than water.", "Because it is so cold.", "There is air inside it."]
ON_ROOTS = ["They take up water from soil.", "They hold the plant up.", "Roots make the food."]


def address(number):
    return f"s{number}@school.example"


def canvas(*questions):
    """Each question is its text, its points, the answers and their scores."""
    rows = [["name", "id", "section", "section_id", "submitted"]]
    for number in range(len(questions[0][2])):
        rows.append([f"Sample {number}", 4100 + number, "7B", 311, "2026-09-14 09:00:00 UTC"])
    for number, (text, points, answers, scores) in enumerate(questions):
        rows[0] += [f"{90011 + number}: {text}", points]
        for row, answer, score in zip(rows[1:], answers, scores, strict=True):
            row += [answer, score]
    rows[0] += ["n correct", "n incorrect", "score"]
    for row in rows[1:]:
        row += [0, 0, sum(row[6::2])]
    return rows


def google(*questions):
    """Each question is its text, its points and the answers, which are not marked yet."""
    full_marks = sum(points for _, points, _ in questions)
    rows = [["Timestamp", "Username", "Total score"]]
    for number in range(len(questions[0][2])):
        rows.append(["2026/09/14 9:04:30 AM GMT+2", address(number), f"0.00 / {full_marks}"])
    for text, points, answers in questions:
        rows[0] += [text, f"{text} [Score]", f"{text} [Feedback]"]
        for row, answer in zip(rows[1:], answers, strict=True):
            row += [answer, f"-- / {points}", ""]
    return rows


def microsoft(*questions):
    """Each question is its text, the score that everyone has, and the answers."""
    rows = [["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"]]
    for number in range(len(questions[0][2])):
        rows.append(
            [number + 1, "9/14/26 9:00:00", "9/14/26 9:04:00", address(number), f"Sample {number}", 0, ""]
        )
    for text, score, answers in questions:
        rows[0] += [text, f"Points - {text}", f"Feedback - {text}"]
        for row, answer in zip(rows[1:], answers, strict=True):
            row += [answer, score, ""]
    return rows


def moodle(headings, *attempts):
    rows = [["Last name", "First name", "Email address", "Status", "Started", "Completed", "Duration"]]
    rows[0] += ["Grade/5.00", *headings]
    for number, cells in enumerate(attempts):
        times = ["14 September 2026  9:00 AM", "14 September 2026  9:04 AM", "4 mins"]
        rows.append(["Sample", f"No{number}", address(number), "Finished", *times, "Not yet graded", *cells])
    return rows


def with_column(rows, place, heading, cells):
    return [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, [heading, *cells], strict=True)]


def with_heading(rows, old, new):
    return [[new if heading == old else heading for heading in rows[0]], *rows[1:]]

"""The question that most tests grade, and files made from it."""

import csv
import io
import json
from pathlib import Path

SAMPLES = Path(__file__).parent / "formats" / "samples"

MUSCLES = {
    "id": "muscles",
    "text": "What is the main job of muscles?",
    "points": 2,
    "references": [
        {
            "text": "The main job of muscles is to move bones.",
            "facets": [
                {"w1": "muscles", "w2": "move", "statement": "Muscles make something move."},
                {"w1": "move", "w2": "bones", "statement": "Bones are moved."},
            ],
        }
    ],
}
RIGHT = "The muscles move the bones."
HALF = "Muscles generate movement in the body."
WRONG = "They digest food."
DOUBTFUL = "Los músculos mueven los huesos del cuerpo."  # Another language is always flagged.


def questions_file(*questions):
    return json.dumps(list(questions) or [MUSCLES]).encode()


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def answers_file(answers, question="muscles"):
    """Takes a dictionary from student to answer."""
    rows = [(student, question, answer) for student, answer in answers.items()]
    return table([("student", "question", "answer"), *rows]).encode()


def quiz(headings, *rows, questions=("muscles",)):
    return table([(*headings, *questions), *rows]).encode()


def form_export(*rows, questions=("muscles",)):
    """Each row has a time of day, an address, a name and the answers."""
    dated = [(f"2026-09-14 {time}:00", *rest) for time, *rest in rows]
    return quiz(["Timestamp", "Email Address", "Name"], *dated, questions=questions)

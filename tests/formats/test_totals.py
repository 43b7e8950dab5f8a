"""Files that give each student's total, and no score for any question."""

import random
from decimal import Decimal

import pytest

from grader.formats.responses import QuestionKind
from tests.formats.files import auto_points, csv_file, responses, sample


def form(questions, rows, full_marks):
    """Each row is a total and then the answers. Every student also writes an answer of their own."""
    table = [["Timestamp", "Email Address", "Score", *questions, "Why?"]]
    for number, (total, *answers) in enumerate(rows):
        student = ["15/12/2026 09:10:00", f"s{number}@school.example", f"{total} / {full_marks}"]
        table.append([*student, *answers, f"Reason {number}"])
    return responses(csv_file(*table))


def random_quiz(question_count, student_count, worths):
    chance = random.Random(1)
    key = {}
    for number in range(question_count):
        key[f"Which is number {number}?"] = (chance.choice("ABCD"), chance.choice(worths))
    rows = []
    for _ in range(student_count):
        skill = chance.uniform(0.2, 0.9)
        total = 0
        answers = []
        for right, points in key.values():
            answer = right if chance.random() < skill else chance.choice([*"ABCD" * 5, ""])
            total += points if answer == right else 0
            answers.append(answer)
        rows.append([total, *answers])
    full_marks = sum(points for _, points in key.values()) + 3
    return key, form(key, rows, full_marks)


def key_of(file):
    return {
        one.text: (one.right_answer, one.points)
        for one in file.questions
        if one.kind is not QuestionKind.WRITTEN
    }


def test_the_key_of_a_mixed_quiz_is_worked_out():
    file = responses(sample("mixed-quiz.csv"))
    assert file.full_marks == 9
    assert list(key_of(file).values()) == [("Veins", 1), ("Platelets", 1)]
    assert auto_points(file, graded=[]) == file.totals
    assert "2 questions itself, worth 2 of the 9 marks (“Veins”, “Platelets”)." in file.worked_out


@pytest.mark.parametrize(
    ("question_count", "student_count", "worths"),
    [
        (1, 5, [2]),
        (3, 12, [1, 2, 5]),
        (4, 30, [Decimal("0.5"), 1]),
        (10, 28, [1, 2, 3]),
        (20, 28, [1]),
        (15, 25, [2]),
        (30, 120, [1, 2, 3]),
        (30, 500, [1, 2, 4]),
    ],
)
def test_keys_are_found_for_quizzes_and_classes_of_many_sizes(question_count, student_count, worths):
    key, file = random_quiz(question_count, student_count, worths)
    assert key_of(file) == key
    assert auto_points(file, graded=["Why?"]) == file.totals


@pytest.mark.parametrize(
    "accepted", [{"aorta"}, {"aorta", "Aorta"}, {"aorta", "Aorta", "the aorta"}], ids=["case", "any", "two"]
)
def test_a_typed_answer_that_the_form_marked_is_found(accepted):
    typed = ["aorta"] * 5 + ["Aorta", "the aorta"] * 3 + ["vein", "artery", "atrium", "valve", "lung", ""]
    rows = []
    for number, answer in enumerate(typed):
        choice = "AB"[number % 2]
        rows.append([(choice == "A") + 2 * (answer in accepted), choice, answer])
    file = form(["Which?", "Name it."], rows, 6)
    assert key_of(file)["Name it."][1] == 2
    assert auto_points(file, graded=[]) == file.totals


def test_a_question_that_the_form_gave_nothing_for_is_graded_here_however_alike_its_answers():
    rows = [[1, "A", "aorta"], [0, "B", "aorta"], [1, "A", "vein"], [0, "B", "vein"]] * 2
    assert key_of(form(["Which?", "Name it."], rows, 5)) == {"Which?": ("A", 1)}


@pytest.mark.parametrize(
    "rows",
    [
        [[3, "A", "C"], [0, "B", "D"]] * 3,
        [[4, "A", "C"], [2, "A", "C"], [3, "B", "C"], [0, "B", "D"], [5, "A", "D"], [1, "A", "D"]],
        [[-1, "A", "C"], [0, "B", "D"]] * 3,
    ],
    ids=["two keys fit", "marks by hand are in the totals", "negative marks"],
)
def test_without_one_sure_key_every_question_is_graded_here(rows):
    file = form(["Which?", "And which?"], rows, 6)
    assert key_of(file) == {}
    assert auto_points(file, graded=[]) == {}
    assert "every question is set to be graded here" in file.notes[0]


def test_a_long_quiz_in_a_small_class_is_given_up_on():
    _, file = random_quiz(30, 12, [1, 2, 3])
    assert key_of(file) == {}


def test_full_marks_come_from_the_cells_or_the_heading_unless_they_disagree():
    assert responses(sample("google_forms_quiz.csv")).full_marks == 5
    moodle = [["Email address", "State", "Grade/12.50", "Response 1"], ["a@b.example", "Finished", "3", "x"]]
    assert responses(csv_file(*moodle)).full_marks == Decimal("12.5")
    changed = [["student", "Score", "Why?"], ["a", "1 / 4", "x"], ["b", "1 / 5", "y"]]
    assert responses(csv_file(*changed)).full_marks is None

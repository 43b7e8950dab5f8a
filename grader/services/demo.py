"""The sample course. Its answers are model-written, and its students are no real people."""

from importlib.resources import files

from django.db import transaction

from grader.models import Course, User
from grader.services.importing import answers, banks


@transaction.atomic
def add_sample_course() -> None:
    if Course.objects.filter(is_sample=True).exists():
        return
    samples = files("grader") / "samples"
    course = Course.objects.create(name="Sample course", is_sample=True)
    course.members.set(User.objects.filter(is_teacher=True))
    banks.import_questions((samples / "questions.json").read_bytes(), author=None)
    assignment = course.assignments.create(title="Sample quiz on the heart")
    answers.import_file(assignment, (samples / "answers.csv").read_bytes(), "Sample answers")

"""Undoing an import leaves the course as it would be had the file never come."""

import json
import random
from datetime import timedelta
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from grader.formats.roster import read_roster
from grader.models import Course, Item, Question, Response, Status, Student, Upload, User
from grader.services import handing_in, housekeeping, links, make_ups, student_search
from grader.services.importing import answers as answer_files
from grader.services.importing import rosters, staging, undoing
from grader.text import fingerprint
from tests.app.forms import Form
from tests.app.imports import answers, marks
from tests.examples import RIGHT, WRONG, answers_file, form_export, quiz, table

CLASS = [(str(number), f"Sample {number}", "A") for number in range(1, 8)]


def test_an_import_from_before_participations_were_renamed_can_be_undone(upload, assignment, undo_import):
    headings = ["Username", "Timestamp", "Total score", "muscles", "Pick one", "Pick one [Score]"]
    row = ["a@school.example", "2026-09-14 09:00:00", "1 / 3", RIGHT, "1", "1.00 / 1"]
    upload(answers_file({"a@school.example": WRONG})).press("import")  # So that the student stays.
    upload(table([headings, row]).encode()).press("import")
    assert assignment.participations.get().auto_points == 1
    stored = Upload.objects.latest("pk")
    stored.changes = json.loads(json.dumps(stored.changes).replace('"participation"', '"standing"'))
    stored.save()
    import_module("grader.migrations.0018_journal_names").rename_in_journals(apps, connection.schema_editor())
    undo_import()
    assert assignment.participations.get().auto_points is None


def test_imports_step_back_to_nothing(upload, page, undo_import):
    upload(answers_file({"a": WRONG})).press("import")
    upload(answers_file({"a": RIGHT, "b": RIGHT}) + b"a,A new question?,x\n").press("import")
    assert (
        "Only the latest" in page.post(f"/uploads/{Upload.objects.earliest('pk').pk}/undo/", follow=True).text
    )
    undo_import()
    assert list(Response.objects.with_status().values_list("text", "status")) == [(WRONG, Status.WAITING)]
    undo_import()
    assert (Student.with_removed.count(), Item.objects.count(), Response.objects.count()) == (0, 0, 0)
    assert Question.objects.count() == 1


def test_students_of_a_later_class_list_stay(upload, enrol, undo_import):
    upload(answers_file({number: RIGHT for number, *_ in CLASS[:6]})).press("import")
    enrol(*CLASS)
    undo_import()
    assert list(Student.objects.values_list("key", "name", "section")) == CLASS


def test_the_wrong_class_goes_though_it_has_a_mark_and_links(
    hand_in, decide, course, teacher, undo_import, page, answer_of
):
    hand_in({"a": WRONG, "b": RIGHT})
    decide("a", "save", score="1.5")
    links.give_links(course, teacher)
    token = Student.objects.get(key="a").link_token
    undo_import()
    assert not course.students.exists()
    assert links.holder(token) is None
    hand_in({"a": WRONG})
    assert (marks(), answer_of("a").item.is_dropped) == ({"a": 1.5}, False)
    assert Student.with_removed.count() == 1


def test_a_mark_returns_though_a_class_list_has_come_between(upload, work, decide, undo_import, enrol):
    file = form_export(("9:00", "ann@school.example", "", WRONG))
    upload(file).press("import")
    work()
    decide("ann@school.example", "save", score="1.5")
    undo_import()
    enrol(("1", "Ann Sample", "A", "ann@school.example"))
    upload(file).press("import")
    assert marks() == {"1": 1.5}


def test_a_mark_that_is_kept_aside_can_be_erased_and_is_forgotten_in_time(hand_in, decide, undo_import):
    hand_in({"a": WRONG})
    decide("a", "save", score="1.5")
    undo_import()
    housekeeping.tidy()
    assert len(student_search.find("a", most=5)) == 1
    Student.with_removed.update(removed_at=timezone.now() - timedelta(days=31))
    housekeeping.tidy()
    assert (Student.with_removed.count(), Response.objects.count()) == (0, 0)


def test_a_section_from_the_wrong_file_goes_and_a_typed_name_stays(page, course, upload, undo_import):
    page.post(f"/courses/{course.pk}/students/", {"key": "1"})
    upload(quiz(["Student ID", "Name", "Section"], ("1", "Wrong Sample", "Z", RIGHT))).press("import")
    page.post(f"/students/{Student.objects.get().pk}/", {"key": "1", "name": "Ann Sample", "section": "Z"})
    undo_import()
    assert list(Student.objects.values_list("name", "section")) == [("Ann Sample", "")]


def test_a_student_who_has_handed_in_through_a_link_stays(upload, assignment, undo_import):
    upload(answers_file({"a": WRONG, "b": WRONG})).press("import")
    assignment.is_open = True
    assignment.save()
    typed = {assignment.items.get().pk: handing_in.Typed(RIGHT, seen=fingerprint(WRONG))}
    handing_in.hand_in(assignment, Student.objects.get(key="a"), typed)
    undo_import()
    assert answers() == {"a": RIGHT}
    assert "1 unchanged answer." in upload(answers_file({"a": RIGHT})).press("import").text


def test_a_make_up_mark_returns_with_the_file(upload, teacher, assignment, undo_import):
    rows = [("a", "muscles", RIGHT), ("b", "What does the heart do?", "It pumps.")]
    file = quiz(["student", "question", "answer"], *rows, questions=())
    upload(file).press("import")
    make_ups.give(assignment.items.first(), Student.objects.get(key="b"), "1.5", teacher)
    undo_import()
    assert not Student.objects.exists()
    upload(file).press("import")
    assert Student.objects.get(key="b").make_ups.get().score == 1.5


class School:
    """A course with two assignments, into which random files are imported."""

    def __init__(self, name):
        self.teacher = User.objects.create(username=name)
        self.course = Course.objects.create(name=name)
        self.course.members.add(self.teacher)
        self.assignments = [self.course.assignments.create(title=title) for title in "AB"]

    def bring_in(self, place, data):
        if place is not None:
            return answer_files.import_file(self.assignments[place], data, "quiz.csv", self.teacher)
        upload = staging.stage(Upload.Kind.ROSTER, self.course, self.teacher, "class.csv", data)
        rosters.import_roster(upload, read_roster(data).students, {}, self.teacher)
        return upload

    def current(self):
        return Response.objects.filter(item__assignment__course=self.course, is_current=True).order_by("pk")

    def state(self):
        students = [student.to_file_student() for student in self.course.students.order_by("key")]
        texts = self.current().values_list("item__heading", "item__rubric__points", "student__key", "text")
        quizzes = []
        for assignment in self.course.assignments.order_by("title"):
            counted = assignment.items.filter(is_dropped=False).values_list("heading", "rubric__points")
            points = assignment.participations.exclude(auto_points=None).values_list(
                "student__key", "auto_points"
            )
            quizzes.append((sorted(counted), assignment.full_marks, assignment.auto_points, sorted(points)))
        return students, sorted(texts), quizzes


def random_file(rng, place):
    rows = []
    headings = ["Student ID", "Email"] if place is None else ["Username"]
    headings += rng.sample(["Name", "Section"], rng.randint(0, 2))
    for number in rng.sample("123456", rng.randint(1, 4)):
        cells = {
            "Student ID": number,
            "Name": rng.choice([f"Sample {number}", f"{number}, Sample"]),
            "Section": rng.choice("XY"),
            "Username": f"s{number * 2}@school.example",
            "Email": f"s{number * 2}@school.example",
        }
        rows.append([cells[heading] for heading in headings])
    if place is None:
        return table([headings, *rows]).encode()
    topic = ["the heart", "the lungs"][place]
    headings += ["Timestamp", "Total score", f"What about {topic}?", "Pick one", "Pick one [Score]"]
    for row in rows:
        score = rng.choice("01")
        row += [
            f"2026-09-14 09:{rng.randint(10, 59)}:00",
            f"{score} / 2",
            f"{rng.choice([RIGHT, WRONG])} {row[0]}",
        ]
        row += [score, f"{score}.00 / 1"]
    return table([headings, *rows]).encode()


def place_of(response):
    return (
        response.item.assignment_id,
        response.item.heading,
        response.student.to_file_student().email,
        response.text,
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_imports_marks_and_undos(seed, browser_of):
    rng = random.Random(seed)
    school = School("first")
    client = browser_of(school.teacher)
    in_force = []  # Each import that is not undone, with its place and its file.
    given = {}
    for _ in range(16):
        step = rng.choice(["import"] * 3 + ["mark", "mark", "undo", "undo", "links"])
        if step == "import" or not in_force:
            place = rng.choice([0, 0, 1, None])
            data = random_file(rng, place)
            in_force.append((school.bring_in(place, data), place, data))
        elif step == "undo":
            chosen = rng.choice(in_force)
            _, place, _ = chosen
            if place is not None:
                chosen = [imported for imported in in_force if imported[1] == place][-1]
            undoing.undo(chosen[0], school.teacher)
            in_force.remove(chosen)
        elif step == "links":
            links.give_links(school.course, school.teacher)
        elif school.current():
            response = rng.choice(school.current())
            score = Decimal(rng.randint(1, 99)) / 100
            Form(client, client.get(f"/responses/{response.pk}/"), "form.review").press("save", score=score)
            given[place_of(response)] = score
        for response in school.current():
            mark = response.decision.score if response.decision else None
            assert mark == given.get(place_of(response))
    twin = School("second")
    for _, place, data in in_force:
        twin.bring_in(place, data)
    assert school.state() == twin.state()

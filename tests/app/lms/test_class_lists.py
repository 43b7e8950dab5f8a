"""The LMS's students join the course's, and never the wrong one."""

import pytest

from benchmarks.sample_lms.school import SampleCourse
from grader.errors import InputError
from grader.models import Delivery, Enrolment, Student
from grader.services import assignments, housekeeping, merging, privacy
from grader.services.lms import enrolling
from tests.app.forms import Form, text_of
from tests.app.lms.steps import go_on, is_refused, launch, wait
from tests.examples import RIGHT, table


def joined():
    return dict(Enrolment.objects.exclude(student=None).values_list("subject", "student__key"))


@pytest.fixture
def who_is_who(page, lms_course):
    return lambda: Form(page, page.post(f"/lms-courses/{lms_course.pk}/students/", follow=True))


def test_a_long_list_comes_page_by_page_even_if_some_fail(lms, lms_course, course, sync):
    for number in range(160):
        lms.course.enrol(f"u{number}", "Learner", name="Same Name", lis_person_sourcedid=f"{number:04}")
    lms.course.enrol("gone", status="Inactive")
    lms.course.enrol("anonymous", lis_person_sourcedid="$Person.sourcedId", name=None)
    failures = iter([False, False, True, False, True])
    lms.interfere = lambda serve: ("Failure", 500) if next(failures, False) else serve()
    sync()
    assert course.students.count() == 163
    assert (joined()["u159"], joined()["anonymous"]) == ("0159", "anonymous")


def test_uploaded_students_are_joined_by_an_identifier(lms, enrol, lms_course, course, sync):
    lms.course.members["bo"]["lis_person_sourcedid"] = "1002"
    lms.course.enrol("cy", name="Cy New", email="cy@school.example")
    enrol(("1001", "Sample, Ann", "A", "ANN@school.example"), ("1002", "Bo Example", "B", ""))
    sync()
    assert joined() == {"ann": "1001", "bo": "1002", "cy": "cy@school.example"}
    assert Student.objects.get(key="1001").name == "Sample, Ann"


def test_a_name_alone_waits_for_the_teacher(lms, enrol, lms_course, course, page, sync, who_is_who):
    enrol(("1001", "Ann Sample"), ("1002", "Robert Other"))
    sync()
    assert joined() == {}
    assert "2 students of Sample biology may be here already" in text_of(page.get(f"/courses/{course.pk}/"))
    assert "is up to date" in who_is_who().choose("Bo Example", "Robert Other").press("join").text
    assert joined() == {"ann": "1001", "bo": "1002"}
    assert "may be here already" not in text_of(page.get(f"/courses/{course.pk}/"))


def test_a_student_who_takes_a_classmates_address_or_name_sees_nothing_of_theirs(lms, quiz, answer, enrol):
    answer("ann", RIGHT)
    enrol(("1003", "Cy Absent", "A", "cy@school.example"))
    lms.course.enrol("second ann", name="Ann Sample", email="ann@school.example")
    lms.course.enrol("not cy", name="Di Other", email="cy@school.example")
    lms.course.enrol("named cy", name="Cy Absent")
    for user in ("second ann", "not cy", "named cy"):
        assert RIGHT not in text_of(launch(lms, user, "link1"))
    assert len(set(joined().values())) == 4
    assert "1003" not in joined().values()


def test_a_doubtful_student_waits_unless_there_is_something_to_answer(lms, quiz, enrol, teacher):
    enrol(("1001", "Ann Sample"))
    assignments.set_open(quiz, False, teacher)
    assert is_refused(launch(lms, "ann", "link1"), "yet to find you")
    assignments.set_open(quiz, True, teacher)
    launch(lms, "ann", "link1")
    kept, other = Student.objects.order_by("pk")
    merging.merge(kept, other, {}, {}, teacher)
    assert joined() == {"ann": "1001"}


def test_two_accounts_cannot_be_one_student(enrol, lms_course, who_is_who, teacher):
    enrol(("1001", "Someone Else"))
    choosing = who_is_who().choose("Ann", "Someone Else").choose("Bo", "Someone Else").press("join")
    assert "cannot be two people" in choosing.text
    choosing.choose("Bo", "A new student").press("join")
    with pytest.raises(InputError, match="two people in the LMS"):
        merging.merge(*Student.objects.all(), {}, {}, teacher)


def test_a_wrong_join_is_undone_with_its_grade(
    lms, quiz, upload, who_is_who, release, page, sync, lms_course
):
    upload(table([("Student ID", "Name", "muscles"), ("1001", "Cy Other", RIGHT)]).encode()).press("import")
    who_is_who().choose("Ann", "Cy Other").press("join")
    release()
    assert lms.course.gradebook() == {"ann": 2}
    address = launch(lms, "ann", "link1").request["PATH_INFO"]

    page.post(
        f"/lms-courses/{lms_course.pk}/separate/", {"enrolment": Enrolment.objects.get(subject="ann").pk}
    )
    sync()
    assert lms.course.gradebook() == {}
    assert page.get(address).status_code == 404
    assert is_refused(launch(lms, "ann", "link1"), "yet to find you")
    assert list(Student.objects.get(key="1001").identifiers.values_list("value", flat=True)) == ["1001"]
    who_is_who().press("join")
    assert joined()["ann"] == "ann@school.example"


def test_sections_in_the_lms_can_share_a_course(lms, lms_course, course, sync):
    members = {user: lms.course.members[user] for user in ("teacher", "ann")}
    lms.courses["second"] = SampleCourse("Second section", members)
    sync()
    go_on(launch(lms, "teacher", "menu", "second"), course=course.pk)
    sync()
    assert (course.students.count(), Enrolment.objects.count()) == (2, 3)


def test_a_list_that_cannot_be_fetched_changes_nothing_and_is_tried_again(lms, lms_course, page, sync):
    sync()
    lms.interfere = lambda serve: "<html>Please log in</html>"
    launch(lms, "teacher", "menu")
    sync()
    assert "could not be fetched" in text_of(page.get(f"/courses/{lms_course.course_id}/lms/"))
    assert Enrolment.objects.filter(is_active=True).count() == 2
    lms.interfere = lambda serve: serve()
    wait(minutes=1)
    sync()
    assert "could not be fetched" not in text_of(page.get(f"/courses/{lms_course.course_id}/lms/"))


def test_a_student_is_exported_and_erased_with_the_lms_rows_and_stays_out(lms, answer, release, admin, sync):
    answer("ann", RIGHT)
    release()
    student = Student.objects.get(name="Ann Sample")
    (exported,) = privacy.export(student, admin)["lms"]
    assert (exported["user_id"], exported["scores"][0]["score"]) == ("ann", 2)
    privacy.erase(student, admin)
    launch(lms, "teacher", "menu")
    sync()
    assert list(joined()) == ["bo"]
    assert not Delivery.objects.exists()
    assert not Student.objects.filter(name="Ann Sample").exists()


@pytest.mark.parametrize("is_listed_first", [True, False])
@pytest.mark.parametrize("name_in_file", ["Daniel Sample", ""])
def test_a_twin_with_the_same_address_gets_nothing_of_the_others(
    lms, quiz, upload, sync, name_in_file, is_listed_first
):
    rows = [("Email", "Name", "muscles"), ("parent@home.example", name_in_file, RIGHT)]
    upload(table(rows).encode()).press("import")
    for name in ("Daniel", "Daniela"):
        lms.course.enrol(name, name=f"{name} Sample", email="parent@home.example")
    if is_listed_first:
        sync()
    assert RIGHT not in text_of(launch(lms, "Daniela", "link1"))
    assert not Student.objects.get(enrolments__subject="Daniela").responses.exists()


def test_a_separation_outlasts_an_erasure_and_a_change_of_section(
    lms, enrol, lms_course, course, teacher, admin, sync
):
    enrol(("1001", "Ann Sample", "A", "ann@school.example"))
    sync()
    enrolling.separate(Enrolment.objects.get(subject="ann"), teacher)
    privacy.erase(Student.objects.get(name="Bo Example"), admin)
    housekeeping.tidy()
    lms.courses["second"] = SampleCourse("Second section", lms.course.members)
    go_on(launch(lms, "teacher", "menu", "second"), course=course.pk)
    sync()
    for section in lms.courses:
        assert is_refused(launch(lms, "ann", "menu", section), "yet to find you")

"""Whatever happens while a class is graded, each answer ends with one result and no decision is lost."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from benchmarks.servers import eventually
from tests.app.forms import Form
from tests.examples import MUSCLES, RIGHT, WRONG, answers_file, questions_file
from tests.live.faults.setups import Embedded, Production
from tests.live.visitor import Visitor

CLASS = {f"s{number:02}": f"{RIGHT if number % 2 else WRONG} Note {number}." for number in range(40)}
CLASS |= {"paused": f"{WRONG} Pause.", "marked": WRONG}
TOTALS = {student: "2" if RIGHT in answer else "0" for student, answer in CLASS.items()}
TEACHERS_MARKS = {"marked": "1.5"}


@pytest.fixture(scope="module", params=["embedded", "production"])
def setup(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    setup = (
        Embedded(folder)
        if request.param == "embedded"
        else Production(folder, request.getfixturevalue("postgres"))
    )
    try:
        setup.teacher = Visitor(setup.url)
        setup.teacher.sign_up(setup.begin())
        yield setup
    finally:
        setup.stop()


@pytest.fixture
def teacher(setup, request):
    """With an assignment, and a question of its own."""
    eventually(setup.healthy)
    teacher = setup.teacher
    teacher.question = MUSCLES | {"id": request.node.originalname[:90]}
    teacher.new_assignment(questions_file(teacher.question))
    teacher.file = lambda answers: answers_file(answers, teacher.question["id"])
    yield teacher
    for flag in setup.flags.iterdir():
        flag.unlink()
    assert "digest food" not in setup.log.read_text()


def suggestions(setup, teacher):
    """How many each of the assignment's responses has had from the engine."""
    return [
        count
        for (count,) in setup.query(
            "SELECT count(s.id) FROM grader_response r JOIN grader_item i ON i.id = r.item_id "
            "LEFT JOIN grader_suggestion s ON s.response_id = r.id AND s.base_id IS NULL "
            f"WHERE i.assignment_id = {teacher.assignment.split('/')[2]} GROUP BY r.id"
        )
    ]


@pytest.fixture
def resume(setup, teacher):
    """Holds a worker in the middle of the class, with one answer marked by the teacher."""
    (setup.flags / "grading").touch()
    teacher.upload(teacher.file(CLASS))
    teacher.mark("marked", score="1.5")
    eventually((setup.flags / "grading-reached").exists)
    return lambda: (setup.flags / "grading").unlink(missing_ok=True)


@pytest.mark.parametrize("fault", ["kill_worker", "restart_database", "duplicate_messages"])
def test_a_fault_in_mid_batch(setup, teacher, resume, fault):
    getattr(setup, fault)()
    resume()
    assert teacher.totals() == TOTALS | TEACHERS_MARKS
    eventually(lambda: all(suggestions(setup, teacher)))
    assert suggestions(setup, teacher) == [1] * len(CLASS)


def test_the_broker_is_wiped_and_an_upload_succeeds_while_it_is_down(setup, teacher, resume):
    setup.stop_broker()
    assert "Read 1 new answer" in teacher.upload(teacher.file({"late": RIGHT})).text
    resume()
    setup.start_broker()
    assert teacher.totals() == TOTALS | TEACHERS_MARKS | {"late": "2"}
    eventually(lambda: all(suggestions(setup, teacher)))
    assert suggestions(setup, teacher) == [1] * (len(CLASS) + 1)


def test_the_rubric_changes_in_mid_batch(teacher, resume):
    only_food = {"references": [{"text": "They digest food.", "facets": [{"w1": "digest", "w2": "food"}]}]}
    held = teacher.import_questions(questions_file(teacher.question | only_food))
    teacher.post(Form(None, held).soup.select_one(".notice.warning a")["href"], {"action": "apply"})
    resume()
    assert (
        teacher.totals()
        == {student: "2" if total == "0" else "0" for student, total in TOTALS.items()} | TEACHERS_MARKS
    )


def test_the_web_server_is_killed_in_mid_import(setup, teacher):
    teacher.upload(teacher.file({"marked": WRONG}))
    teacher.mark("marked", score="1.5")
    confirm = teacher.check(teacher.file(CLASS))
    (setup.flags / "import").touch()
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(confirm)
        eventually((setup.flags / "import-reached").exists)
        setup.kill_web()
        assert isinstance(importing.exception(), requests.ConnectionError)
    (setup.flags / "import").unlink()
    eventually(setup.healthy)
    assert teacher.totals() == TEACHERS_MARKS
    confirm()
    assert teacher.totals() == TOTALS | TEACHERS_MARKS


def test_answers_that_crash_or_hang_the_engine_fail_alone_and_can_be_retried(setup, teacher):
    (setup.flags / "poison").touch()
    poison = {word: f"{WRONG} {word}." for word in ("Raise", "Crash", "Hang")}
    teacher.upload(teacher.file(CLASS | poison))
    teacher.mark("marked", score="1.5")
    assert teacher.totals() == TOTALS | TEACHERS_MARKS | dict.fromkeys(poison, "")
    assert "3 could not be graded" in teacher.get(teacher.assignment).text
    (setup.flags / "poison").unlink()
    teacher.post(f"{teacher.assignment}retry/")
    assert teacher.totals() == TOTALS | TEACHERS_MARKS | dict.fromkeys(poison, "0")
    assert suggestions(setup, teacher) == [1] * (len(CLASS) + 3)

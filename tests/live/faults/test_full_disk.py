"""The product on a small disk of its own, which is filled at the worst moments."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from benchmarks.servers import eventually, find
from tests.examples import DOUBTFUL, RIGHT, WRONG, answers_file, questions_file
from tests.live.faults.setups import Embedded
from tests.live.visitor import Visitor

CLASS = {f"s{number:02}": f"{RIGHT} Note {number}." for number in range(40)}
TOTALS = dict.fromkeys(CLASS, "2")


class SmallDisk:
    """A file system in memory. Only the processes that `python` starts have it, and it ends with them."""

    def __init__(self, folder, holder):
        self._filler = Path(f"/proc/{holder.pid}/root{folder}/filler")
        enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials", "--wd=."]
        self.python = [*enter, sys.executable]

    def fill(self):
        with self._filler.open("ab", buffering=0) as file, pytest.raises(OSError, match="No space"):
            file.writelines([bytes(4096)] * 10_000)

    def free(self):
        self._filler.unlink(missing_ok=True)

    def names(self):
        return {path.name for path in self._filler.parent.iterdir()}


@contextlib.contextmanager
def small_disk(folder):
    if not find("unshare"):
        pytest.skip("only Linux can mount a disk for one test")
    folder.mkdir()
    script = 'mount -t tmpfs -o size=24m tmpfs "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this kernel does not let a process mount a disk of its own")
        yield SmallDisk(folder, holder)


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    setup = Embedded(tmp_path_factory.mktemp("full"))
    # No lease ends and no task is stopped, so work goes on only because the room is noticed.
    setup.environment["GRADER_TASK_SECONDS"] = "3600"
    with small_disk(setup.home) as setup.disk:
        setup.python = setup.disk.python
        try:
            setup.teacher = Visitor(setup.url)
            setup.teacher.sign_up(setup.begin())
            yield setup
        finally:
            setup.stop()


@pytest.fixture
def teacher(setup):
    eventually(setup.healthy)
    setup.teacher.new_assignment(questions_file())
    setup.teacher.upload(answers_file({"marked": WRONG}))
    setup.teacher.mark("marked", score="1.5")
    eventually(setup.teacher.is_graded)
    yield setup.teacher
    setup.disk.free()
    assert "Traceback" not in setup.log.read_text()
    assert "process ended" not in setup.log.read_text()


def fill(setup):
    """SQLite reuses the room in its log, so that is given up first."""
    script = (
        "import sqlite3, sys; "
        "database = sqlite3.connect(sys.argv[1], timeout=60); "
        "sys.exit(database.execute('PRAGMA wal_checkpoint(TRUNCATE)').fetchone()[0])"
    )
    command = [*setup.python, "-c", script, setup.home / "grader.sqlite3"]
    eventually(lambda: subprocess.run(command).returncode == 0)
    setup.disk.fill()


def wait_for_a_sweep(setup):
    """Until then, the sweeper may not have seen that an earlier test's full disk has room again."""
    swept = setup.flags.parent / "swept"
    swept.unlink(missing_ok=True)
    eventually(swept.exists)


def test_an_import_says_so_stores_nothing_and_can_be_confirmed_again(setup, teacher):
    confirm = teacher.check(answers_file(CLASS))
    large = answers_file({f"s{number}": RIGHT for number in range(3000)})
    fill(setup)
    for step in (confirm, lambda: teacher.check(large)):
        with pytest.raises(requests.HTTPError) as refusal:
            step()
        assert refusal.value.response.status_code == 507
        assert "The disk is full" in refusal.value.response.text
    assert teacher.get(f"{teacher.assignment}answers/").ok
    setup.disk.free()
    assert teacher.totals() == {"marked": "1.5"}
    confirm()
    assert teacher.totals() == TOTALS | {"marked": "1.5"}


def test_grading_says_so_fails_no_answer_and_goes_on_when_there_is_room(setup, teacher):
    wait_for_a_sweep(setup)
    (setup.flags / "grading").touch()
    teacher.upload(answers_file(CLASS | {"paused": f"{WRONG} Pause."}))
    eventually((setup.flags / "grading-reached").exists)
    logged = len(setup.log.read_text())
    fill(setup)
    (setup.flags / "grading").unlink()
    for line in ("The worker could not save. The disk", "Grading waits. The disk"):
        eventually(lambda line=line: line in setup.log.read_text()[logged:])
    assert "is full, so grading waits" in teacher.get(teacher.assignment).text
    setup.disk.free()
    assert teacher.totals() == TOTALS | {"marked": "1.5", "paused": "0"}


def test_a_backup_says_so_leaves_no_file_and_can_go_to_another_disk(setup, teacher, tmp_path):
    fill(setup)
    before = setup.disk.names()
    refused = setup.run("backup", setup.home)
    assert refused.returncode == 1
    assert refused.stderr.startswith(
        f"Error: No backup was written. The disk that holds {setup.home} is full."
    )
    assert setup.disk.names() == before
    assert setup.run("backup", tmp_path / "elsewhere.zip").returncode == 0


def test_a_mark_that_cannot_be_saved_says_why_and_stays_on_the_card(setup, teacher, tab):
    teacher.upload(answers_file({"doubtful": DOUBTFUL}))
    eventually(teacher.is_graded)
    cookies = teacher.session.cookies.get_dict()
    tab.context.add_cookies([{"name": name, "value": cookies[name], "url": setup.url} for name in cookies])
    tab.goto(f"{setup.url}{teacher.assignment}answers/?q=doubtful")
    tab.locator("tbody a").first.click()
    tab.locator("form.review").wait_for()
    fill(setup)
    tab.keyboard.press("Enter")
    expect(tab.locator("#unsaved")).to_contain_text("is full, so that was not saved")
    expect(tab.locator("form.review")).to_contain_text(DOUBTFUL)

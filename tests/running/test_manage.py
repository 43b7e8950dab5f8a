"""The first start of a clone."""

import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

import manage
from benchmarks.servers import free_port
from manage import Computer


@pytest.mark.parametrize(
    ("computer", "cause"),
    [
        (Computer((3, 10), "Linux", "x86_64", (2, 36)), "Python 3.11 to 3.14, and this is 3.10"),
        (Computer((3, 15), "Windows", "x86_64"), "Python 3.11 to 3.14, and this is 3.15"),
        (Computer((3, 14), "Darwin", "x86_64", (15, 1)), "Python 3.11 to 3.13"),
        (Computer((3, 14), "Darwin", "arm64", (13, 6)), "Python 3.11 to 3.13"),
        (Computer((3, 12), "Darwin", "arm64", (12, 7)), "macOS 13"),
        (Computer((3, 12), "Windows", "arm64"), "x64 Python"),
        (Computer((3, 12), "Linux", "x86_64"), "glibc"),
        (Computer((3, 12), "Linux", "32-bit", (2, 36)), "64-bit"),
    ],
)
def test_a_computer_that_the_lock_does_not_fit_is_told_why(computer, cause):
    assert cause in manage.obstacle(computer)


def test_this_computer_is_not_turned_away():
    assert manage.obstacle(manage.this_computer()) is None


def test_no_test_tool_is_in_the_lock_that_users_install():
    names = set(re.findall(r"^[\w-]+", manage.LOCK.read_text(), re.MULTILINE))
    assert "django" in names
    assert not names & {"hypothesis", "playwright", "psutil", "pytest", "schemathesis"}


def write_wheel(folder, name, tag="py3-none-any"):
    with zipfile.ZipFile(folder / f"{name}-1-{tag}.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", "")
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(
            f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


def test_a_clone_installs_the_test_tools_only_for_test_and_names_the_cause_of_a_failure(tmp_path):
    """With the real venv and pip, on wheels of our own and a command that says which it can import."""
    shutil.copy(manage.__file__, tmp_path)
    (tmp_path / "grader").mkdir()
    (tmp_path / "grader/__init__.py").touch()
    (tmp_path / "grader/cli.py").write_text(
        "from importlib.util import find_spec\ndef main(): print(*filter(find_spec, ['needed', 'tool']))"
    )
    (tmp_path / "requirements.txt").write_text("needed==1")
    (tmp_path / "requirements-test.txt").write_text("tool==1")
    write_wheel(tmp_path, "needed")
    write_wheel(tmp_path, "tool", tag="cp27-none-win32")
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": str(tmp_path), "PIP_NO_INDEX": "1"}

    def run(command, variables=offline):
        arguments = [sys.executable, tmp_path / "manage.py", command]
        return subprocess.run(arguments, env=variables, capture_output=True, text=True)

    assert run("serve").stdout == "needed\n"
    assert "no build of the package" in run("test").stderr
    nobody_home = {
        "PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}",
        "PIP_RETRIES": "1",
        "PIP_NO_INDEX": "0",
    }
    assert "Check the internet connection" in run("test", offline | nobody_home).stderr
    write_wheel(tmp_path, "tool")
    assert run("test").stdout == "needed tool\n"
    assert run("test").stderr == ""


def test_where_a_process_cannot_be_replaced_ctrl_c_is_left_to_the_command():
    command = (
        "import time\n"
        "try: print('running', flush=True); time.sleep(600)\n"
        "except KeyboardInterrupt: raise SystemExit(7)"
    )
    waiting = f"import manage, sys; sys.exit(manage.wait_for([sys.executable, '-c', {command!r}]))"
    with subprocess.Popen(
        [sys.executable, "-c", waiting],
        cwd=manage.ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 7)

"""In the fault tests Python loads this into the product's processes, to stop them at a chosen point."""

import os
import signal
import sys
import time
from pathlib import Path

from django.db.backends.signals import connection_created

FLAGS = Path(os.environ["FAULT_FLAGS"])


def hold(name):
    """For as long as the test keeps the flag of that name up."""
    if (FLAGS / name).exists():
        (FLAGS / f"{name}-reached").touch()
        while (FLAGS / name).exists():
            time.sleep(0.02)


def hold_import(execute, sql, *rest):
    if sql.startswith('INSERT INTO "grader_job"'):
        hold("import")
    return execute(sql, *rest)


connection_created.connect(
    lambda connection, **_: connection.execute_wrappers.append(hold_import), weak=False
)

if sys.orig_argv[-1] == "sweeper":
    os.environ.setdefault("GRADER_ALIVE_FILE", str(FLAGS.parent / "swept"))

if sys.orig_argv[-1] == "worker":
    from grader.engine.grading import Engine

    real = Engine.grade

    def grade(engine, question, answers, **options):
        text = " ".join(answers)
        if "Pause" in text:
            hold("grading")
        if (FLAGS / "poison").exists():
            if "Raise" in text:
                raise ValueError(text)
            if "Crash" in text:
                os.kill(os.getpid(), signal.SIGKILL)
            if "Hang" in text:
                time.sleep(3600)
        return real(engine, question, answers, **options)

    Engine.grade = grade

"""The two ways of running the product, each with the same ways of harming it."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import yaml

from benchmarks.servers import Redis, eventually, is_listening
from tests.live.product import CHECKOUT, Product
from tests.needs import require_program


def _replace_with_a_file(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.touch()
    return folder.is_file()


class Setup(Product):
    def __init__(self, folder, **environment):
        self.flags = folder / "flags"
        self.flags.mkdir()
        # The language model would only make each restart slower.
        faulty = {
            "PYTHONPATH": f"{Path(__file__).parent}{os.pathsep}{CHECKOUT}",
            "FAULT_FLAGS": str(self.flags),
            "GRADER_NEURAL": "off",
        }
        super().__init__(folder, GRADER_TASK_SECONDS="6", **faulty, **environment)

    def duplicate_messages(self):
        script = "from grader.celery import app; [app.send_task('grader.work') for _ in range(20)]"
        assert self.run("django", "shell", "-c", script).returncode == 0


class Embedded(Setup):
    def begin(self):
        return self.serve()

    def kill_worker(self):
        self.child("worker").kill()

    def kill_web(self):
        self.child("web").kill()

    def stop_broker(self):
        """A file in the folder's place, since a sender would make the folder again."""
        queue = self.home / "queue"
        eventually(lambda: _replace_with_a_file(queue))

    def start_broker(self):
        (self.home / "queue").unlink()

    def restart_database(self):
        """SQLite lives in the processes, so this is a power cut."""
        self.kill(self.supervisor)
        self.supervisor.wait()
        eventually(lambda: not is_listening(self.port))
        self.serve()


class Production(Setup):
    """Runs the commands of docker-compose.yml, and restarts what is killed as its restart policy would."""

    def __init__(self, folder, postgres):
        require_program("redis-server")
        self.services = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
        self.postgres, self.redis, self.running = postgres, Redis(), {}
        super().__init__(folder, DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL=self.redis.url)
        self.environment["GUNICORN_CMD_ARGS"] = f"--bind 127.0.0.1:{self.port}"

    def begin(self):
        printed = self.run(*shlex.split(self.services["setup"]["command"])[1:]).stdout
        for name in ("web", "worker", "sweeper"):
            self.restart(name)
        for name in self.running:
            eventually(lambda name=name: self.passes_health_check(name))
        return printed

    def restart(self, name):
        if name in self.running:
            self.kill(self.running[name])
            self.running[name].wait()
            eventually(lambda: name != "web" or not is_listening(self.port))
        program, *arguments = shlex.split(self.services[name]["command"])
        self.environment["GRADER_ALIVE_FILE"] = str(self.flags.parent / name)
        self.running[name] = self.start(*arguments, program=program)

    def passes_health_check(self, name):
        check = self.services[name]["healthcheck"]["test"].replace("$$", "$").replace("8000", str(self.port))
        path = f"{Path(self.running[name].cmdline()[0]).parent}{os.pathsep}{os.environ['PATH']}"
        own = {"GRADER_ALIVE_FILE": str(self.flags.parent / name), "PATH": path}
        return subprocess.run(check, shell=True, env=own, capture_output=True).returncode == 0

    def kill_worker(self):
        self.restart("worker")

    def kill_web(self):
        self.restart("web")

    def stop_broker(self):
        self.redis.stop()

    def start_broker(self):
        self.redis.start()

    def restart_database(self):
        self.postgres.stop()
        (self.flags / "grading").unlink()  # So that the worker finds it gone when it comes to save.
        eventually(lambda: "worker could not reach" in self.log.read_text())
        self.postgres.start()

    def stop(self):
        super().stop()
        self.redis.stop()

"""The product as real processes."""

import contextlib
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import psutil
import psycopg
import requests

from benchmarks.servers import eventually, free_port, is_listening

CHECKOUT = Path(__file__).parents[2]


class Product:
    def __init__(self, folder, **environment):
        self.home, self.log, self.port = folder / "home", folder / "log", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"GRADER_HOME": str(self.home)} | environment
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)  # The tests' own.
        self.processes, self.folder = [], CHECKOUT
        self.python = [sys.executable]

    def run(self, *arguments):
        command = [*self.python, "-m", "grader", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)

    def start(self, *arguments, program="grader"):
        command = [*self.python, "-m", program, *map(str, arguments)]
        with self.log.open("a") as log:
            process = psutil.Popen(
                command, env=self.environment, cwd=self.folder, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        """Returns the address that it prints."""
        self.supervisor = self.start("serve", "--port", self.port, *options)
        line = self.supervisor.stdout.readline()
        assert line, self.log.read_text()
        return line.split()[-1]

    def start_web(self, server):
        """`web` or gunicorn, alone. Returns once it has answered."""
        if server == "web":
            process = self.start("web", "--port", self.port)
        else:
            process = self.start("grader.wsgi", f"--bind=127.0.0.1:{self.port}", program="gunicorn")
        eventually(lambda: is_listening(self.port))
        requests.get(f"{self.url}/healthz")
        return process

    def child(self, command):
        return next(child for child in self.supervisor.children() if command in child.cmdline())

    def healthy(self):
        with contextlib.suppress(requests.ConnectionError):
            return requests.get(f"{self.url}/healthz").status_code == 200

    def query(self, statement):
        url = self.environment.get("DATABASE_URL")
        with contextlib.closing(
            psycopg.connect(url) if url else sqlite3.connect(self.home / "grader.sqlite3")
        ) as database:
            return database.execute(statement).fetchall()

    def kill(self, process):
        with contextlib.suppress(psutil.NoSuchProcess):
            for member in [process, *process.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()

    def stop(self):
        while self.processes:
            self.kill(process := self.processes.pop())
            process.communicate()

"""The `grader` command. Each subcommand is the `run` function of a module in `grader.commands`."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader import __version__, disk
from grader.engine.rubric import MECHANISMS
from grader.errors import GraderError

# These take options that are not ours, and pass them on.
PASS_THROUGH = ("test", "django", "benchmark")
# Python looks for garbage after every 700 new objects, which takes a fifth of the time to start or migrate.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader", description="Mark short written answers, key idea by key idea."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="start the whole product on this computer")
    serve.add_argument("--port", type=_port, default=8000)
    serve.add_argument("--demo", action="store_true", help="add a sample course")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")

    grade = commands.add_parser("grade", help="grade a file of answers, storing nothing")
    grade.add_argument("questions", type=Path)
    grade.add_argument("--mechanism", type=str.lower, choices=MECHANISMS, default="")
    grade.add_argument("--format", choices=("table", "csv", "jsonl"), default="table")

    preview = commands.add_parser("preview", help="show what importing a file of answers would bring in")
    preview.add_argument("--format", choices=("table", "jsonl"), default="table")

    for reader in (grade, preview):
        reader.add_argument("responses", type=Path)
        reader.add_argument(
            "--student-column", default="", metavar="NAME", help="the column that names the student"
        )
        reader.add_argument("--attempt", choices=("latest", "first"), help="which to take (default: latest)")
        reader.add_argument(
            "--date-order",
            choices=("day-first", "month-first", "rows"),
            help="how to read 1/2/2026; or rows, if a lower row is a later attempt",
        )
        reader.add_argument("--sheet", default="", metavar="NAME", help="the sheet that holds the answers")
        reader.add_argument(
            "--skip-unnamed", action="store_const", const="on", help="leave out rows that name no student"
        )

    evaluate = commands.add_parser("evaluate", help="print the paper's tables for a SemEval-2013 corpus")
    evaluate.add_argument("corpus", type=Path)
    evaluate.add_argument(
        "--facets", type=Path, metavar="FOLDER", help="default: CORPUS/facets, if it exists"
    )
    evaluate.add_argument(
        "--mechanism", type=str.lower, choices=MECHANISMS, action="append", dest="mechanisms"
    )
    evaluate.add_argument(
        "--stress",
        action="store_true",
        help="also try proposed facets, typos, deleted evidence and exact weights",
    )
    evaluate.add_argument("--cases", type=Path, metavar="FOLDER", help="also grade a folder of hard cases")
    evaluate.add_argument("--schemes", type=Path, metavar="FOLDER", help="also grade by typed mark schemes")
    evaluate.add_argument("--plot", type=Path, metavar="SVG", help="draw agreement against answers reviewed")

    benchmark = commands.add_parser("benchmark", help="run a benchmark, in a checkout", add_help=False)
    benchmark.add_argument("name")

    commands.add_parser("test", help="run the test suite; options go to pytest", add_help=False)
    link = commands.add_parser("link", help="print a one-time link that sets a password")
    link.add_argument("username")
    backup = commands.add_parser("backup", help="write all stored data to one file")
    backup.add_argument("file", type=Path, nargs="?", help="default: a dated name in this folder")
    restore = commands.add_parser("restore", help="bring a backup back")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="even if there is data here already")
    fetch = commands.add_parser("fetch", help="download the language resources, for use with no internet")
    fetch.add_argument("--languages", action="store_true", help="also the model for other languages (574 MB)")
    commands.add_parser("setup", help="for servers: fetch the language resources and migrate the database")
    web = commands.add_parser("web", help="run the web server alone, on loopback")
    web.add_argument("--port", type=_port, default=8000)
    worker = commands.add_parser("worker", help="run a grading worker alone")
    worker.add_argument("--processes", type=int, default=1, help="with Redis only")
    commands.add_parser("sweeper", help="run the sweeper alone, which requeues overdue work")
    commands.add_parser("django", help="run one of Django's own commands", add_help=False)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    parser = build_parser()
    options, rest = parser.parse_known_args(argv)
    if rest and options.command not in PASS_THROUGH:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.rest = rest
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Answers come in any script, whatever the locale.
    try:
        command = importlib.import_module(f"grader.commands.{options.command}")
        status: int | None = command.run(options)
        sys.stdout.flush()
    except GraderError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Nothing is left half done: run the same command to start again.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if not disk.ran_out(error):
            raise
        print(f"Error: {disk.advice()}", file=sys.stderr)
        return 1
    return status or 0

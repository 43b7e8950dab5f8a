"""Brings the catalogues in line with the source, and compiles them: `python -m grader.locale.update`.

It needs a checkout and GNU gettext. The compiled files are committed, so that users need neither.
"""

import contextlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from django.core.management import call_command
from django.core.management.commands import makemessages

from grader.locale import STUDENT_ONLY_LANGUAGES, TEACHER_LANGUAGES

CHECKOUT = Path(__file__).parents[2]
TRANSLATED = [language for language in (*TEACHER_LANGUAGES, *STUDENT_ONLY_LANGUAGES) if language != "en"]

ALL_SOURCES = ("grader/**/*.py", "templates/**/*.*")
# Whatever can put words on a student's page or on a feedback sheet.
STUDENTS_SOURCES = (
    "grader/formats/reason_*.py",
    "grader/models/assignments.py",
    "grader/services/handing_in.py",
    "grader/services/links.py",
    "grader/services/reports/exports.py",
    "grader/translation.py",
    "grader/web/feedback*.py",
    "grader/web/full_disk.py",
    "grader/web/idempotency.py",
    "grader/web/lms/handshake.py",
    "grader/web/proxy.py",
    "grader/web/views/lms/launching.py",
    "grader/web/views/students.py",
    "templates/40[04].html",
    "templates/413.html",
    "templates/429.html",
    "templates/50[07].html",
    "templates/base.html",
    "templates/lms/launch/*.html",
    "templates/parts/sheet*.html",
    "templates/parts/unsaved.html",
    "templates/second_reader/destination.html",
    "templates/students/*.html",
)

_HEADER = """\
# Facet Grader's pages, model-translated from the English.
msgid ""
msgstr ""
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: nplurals=2; plural=({is_plural});\\n"
"""
_LAYOUT = ("--no-wrap", "--no-location", "--sort-output")


class MessageExtraction(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Plural:2,3"]


def catalogue(language: str) -> Path:
    return CHECKOUT / "grader" / "locale" / language / "LC_MESSAGES" / "django.po"


def extract_messages(scratch: Path) -> dict[str, Path]:
    """For each language, a .pot file of the messages that it must have."""
    everything = _extract(ALL_SOURCES, scratch / "all")
    for_students = _extract(STUDENTS_SOURCES, scratch / "students")
    return {
        language: everything if language in TEACHER_LANGUAGES else for_students for language in TRANSLATED
    }


def update(language: str, messages: Path) -> None:
    file = catalogue(language)
    merged = _run("msgmerge", "--quiet", file, messages)
    entries = _run("msgattrib", "--no-obsolete", "--force-po", *_LAYOUT, given=merged).partition("\n\n")[2]
    header = _HEADER.format(language=language, is_plural="n > 1" if language == "fr" else "n != 1")
    file.write_text(f"{header}\n{entries}", encoding="utf-8", newline="\n")
    _run("msgfmt", "--statistics", "--output-file", file.with_suffix(".mo"), file)


def _extract(patterns: Iterable[str], folder: Path) -> Path:
    """From copies, since makemessages takes a whole folder and writes beside each template."""
    (folder / "locale").mkdir(parents=True)
    for pattern in patterns:
        for source in CHECKOUT.glob(pattern):
            copy = folder / source.relative_to(CHECKOUT).as_posix().replace("/", "-")
            shutil.copyfile(source, copy)
    with contextlib.chdir(folder):
        call_command(
            MessageExtraction(), all=True, keep_pot=True, no_wrap=True, no_location=True, verbosity=0
        )
    return folder / "locale" / "django.pot"


def _run(*command: str | Path, given: str | None = None) -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for language, messages in extract_messages(Path(scratch)).items():
            print(f"{language}: ", end="", flush=True)
            update(language, messages)


if __name__ == "__main__":
    main()

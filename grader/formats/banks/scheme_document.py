"""A whole test's mark scheme, in Word or PDF, as a file of questions."""

from collections.abc import Iterator

from grader.formats.banks.bank import ParsedQuestion, Skipped
from grader.formats.banks.references import model_answer
from grader.formats.scheme_files import read_scheme_file
from grader.translation import gettext


def read(data: bytes) -> Iterator[ParsedQuestion | Skipped]:
    """A question is named by its number, so a table of answers can name it so too."""
    for section in read_scheme_file(data):
        if not (section.number or section.question):
            yield Skipped(section.scheme, "text", gettext("it has no question or number beside it."))
            continue
        references = model_answer(section.scheme)
        text = section.question or f"Question {section.number}"
        yield ParsedQuestion(section.number, text, "scheme", references, str(section.marks or ""))

"""A whole test's mark scheme, in Word or PDF, as a file of questions."""

from collections.abc import Iterator

from grader.formats.banks.drafts import Draft, Skipped
from grader.formats.scheme_files import read_scheme_file


def read(data: bytes) -> Iterator[Draft | Skipped]:
    """A question is named by its number, so a table of answers can name it so too."""
    for section in read_scheme_file(data):
        if not (section.number or section.question):
            yield Skipped(section.scheme, "text", "it has no question or number beside it.")
            continue
        references = (section.scheme,) if any(map(str.isalnum, section.scheme)) else ()
        text = section.question or f"Question {section.number}"
        yield Draft(section.number, text, "scheme", references, str(section.marks or ""))

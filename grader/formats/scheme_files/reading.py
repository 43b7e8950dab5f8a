"""From a file's bytes to its sections. The kind of file is told by its content."""

from grader.errors import InputError
from grader.formats.archive import OLD_OFFICE_SIGNATURE, has_folder, is_archive
from grader.formats.scheme_files import limits
from grader.formats.scheme_files.outline import find_questions
from grader.formats.scheme_files.pdf import read_pdf
from grader.formats.scheme_files.plain_text import read_plain
from grader.formats.scheme_files.sections import to_sections
from grader.formats.scheme_files.tables import tables_to_lines
from grader.formats.scheme_files.values import Block, SchemeQuestion, TextLine
from grader.formats.scheme_files.word import read_word
from grader.formats.text import check_size, decode
from grader.translation import gettext, with_thousands

_LOCKED = "EncryptedPackage".encode("utf-16-le")


def is_document(data: bytes) -> bool:
    """A Word document (.docx) or a PDF, whether or not it can be read."""
    if _is_pdf(data):
        return True
    try:
        return _is_word(data)
    except InputError:  # A ZIP that is cut short or too large still shows its members' names.
        return b"word/document" in data


def read_scheme_file(data: bytes) -> list[SchemeQuestion]:
    """At least one section, in the document's order."""
    blocks = _read_blocks(data)
    _check_length(blocks)
    lines = tables_to_lines(blocks)
    questions = find_questions(lines)
    sections = to_sections(questions)
    if not sections:
        raise InputError(gettext("the file holds no text. Choose the file that has the mark scheme."))
    if len(sections) > limits.MOST_QUESTIONS:
        raise limits.too_long(gettext("{count} questions").format(count=limits.MOST_QUESTIONS))
    return sections


def _read_blocks(data: bytes) -> list[Block]:
    check_size(data)
    if _is_pdf(data):
        return read_pdf(data)
    if _is_word(data):
        return read_word(data)
    if data.startswith(OLD_OFFICE_SIGNATURE):
        if _LOCKED in data:
            raise InputError(
                gettext("the file is locked by a password. Open it and save a copy with no password.")
            )
        raise InputError(
            gettext(
                "this is an old Office file, such as a .doc. "
                "Open it and save it as a Word document (.docx) or a PDF, or copy its text and paste it."
            )
        )
    if is_archive(data) or data.startswith(b"{\\rtf"):
        raise InputError(
            gettext(
                "this is neither a Word document (.docx), a PDF nor plain text. "
                "Open it and save it as a Word document (.docx) or a PDF, or copy its text and paste it."
            )
        )
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        raise InputError(
            gettext("this is a picture, whose text cannot be read. Type or paste the mark scheme.")
        )
    return read_plain(decode(data))


def _is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def _is_word(data: bytes) -> bool:
    return has_folder(data, "word/")


def _check_length(blocks: list[Block]) -> None:
    lines: list[TextLine] = []
    for block in blocks:
        if isinstance(block, TextLine):
            lines.append(block)
            continue
        for row in block.rows:
            limits.check_columns(len(row))
            for cell in row:
                lines += cell or []
    lengths = [len(line.text) for line in lines if line.text]
    limits.check_lines(len(lengths))
    limits.check_characters(sum(lengths))
    if max(lengths, default=0) > limits.MOST_LINE_CHARACTERS:
        raise InputError(
            gettext(
                "a paragraph is longer than {most} characters. "
                "Start a new line for each question and each marking point."
            ).format(most=with_thousands(limits.MOST_LINE_CHARACTERS))
        )

"""Telling a question file's format from its content, and writing any of the formats."""

import re
from collections.abc import Callable, Iterable, Iterator

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.archive import is_archive, member_names, read_members
from grader.formats.banks import gift, moodle_xml, qti_reader, qti_writer, scheme_document, sheet
from grader.formats.banks.bank import Bank, BankFormat, ParsedQuestion, Skipped
from grader.formats.banks.builder import build_bank, check_count
from grader.formats.banks.sheet_headings import starts_with_headings
from grader.formats.banks.xml_tree import read_tree
from grader.formats.questions import parse_questions, read_entries, write_questions
from grader.formats.scheme_files import is_document
from grader.formats.sheets import is_spreadsheet, read_sheets
from grader.formats.text import decode
from grader.text import excerpt
from grader.translation import gettext

_JSON = re.compile(r"""\s*(//.*\s+)*+(\[\s*([\[\]{"'\d]|$)|\{\s*["'])""")
_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|[\w:]+[\s>/])", re.I)
_FENCED = re.compile(r"```\w*(\n.*)```", re.S)  # As text comes when it is copied from a chat.
_WRITERS: dict[BankFormat, Callable[[Iterable[Question]], bytes]] = {
    BankFormat.JSON: lambda questions: write_questions(questions).encode(),
    BankFormat.SHEET: sheet.write,
    BankFormat.MOODLE_XML: moodle_xml.write,
    BankFormat.GIFT: gift.write,
    BankFormat.QTI: qti_writer.write,
}


def read_bank(data: bytes) -> Bank:
    if is_document(data):
        return build_bank(BankFormat.SHEET, scheme_document.read(data))
    if is_spreadsheet(data):
        return sheet.read(read_sheets(data))
    if is_archive(data):
        return build_bank(BankFormat.QTI, _package_items(data))
    text = decode(data)
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
        data = text.encode()
    if _JSON.match(text):
        return _read_json(data)
    if _is_xml(text):
        return _read_xml(text)
    # A sheet's questions may have braces in them too, but GIFT has no row of headings.
    if gift.looks_like_gift(text) and not starts_with_headings(text):
        return build_bank(BankFormat.GIFT, gift.read(text))
    return sheet.read(read_sheets(data))


def write_bank(questions: Iterable[Question], form: BankFormat) -> bytes:
    return _WRITERS[form](questions)


def _is_xml(text: str) -> bool:
    if not _XML.match(text):
        return False
    # A GIFT question can start with an HTML tag.
    return bool(re.search(r"<(\?xml|quiz|questestinterop)", text)) or not gift.looks_like_gift(text)


def _read_json(data: bytes) -> Bank:
    entries = read_entries(data)
    check_count(len(entries))
    questions = parse_questions(entries)
    pairs = zip(questions, entries, strict=True)
    without_points = frozenset(question.id for question, entry in pairs if "points" not in entry)
    return Bank(BankFormat.JSON, tuple(questions), without_points=without_points)


def _read_xml(text: str) -> Bank:
    root = read_tree(text)
    if root.tag == "quiz":
        return build_bank(BankFormat.MOODLE_XML, moodle_xml.read(root))
    if root.tag == qti_writer.ROOT:
        return build_bank(BankFormat.QTI, qti_reader.read(root))
    raise InputError(
        gettext("the XML starts with {tag}, so it is neither Moodle XML nor QTI 1.2.").format(
            tag=excerpt(root.tag)
        )
    )


def _package_items(data: bytes) -> Iterator[ParsedQuestion | Skipped]:
    names = [name for name in member_names(data) if name.lower().endswith((".xml", ".qti", ".dat"))]
    # A course export has each quiz twice. Canvas's own copy has the points and the banks.
    names = [name for name in names if "non_cc_assessments/" in name] or names
    members = zip(names, read_members(data, names), strict=True)
    quizzes = [(name, member) for name, member in members if qti_writer.ROOT.encode() in member[:2000]]
    if not quizzes:
        raise InputError(
            gettext("this ZIP holds no QTI 1.2 quiz. In Canvas, export the course's content as a quiz.")
        )
    for name, member in quizzes:
        try:
            yield from qti_reader.read(read_tree(decode(member)))
        except InputError as error:
            raise InputError(
                gettext("{name} in the ZIP: {problem}").format(name=excerpt(name), problem=error)
            ) from error

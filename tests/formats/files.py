"""The sample files, and ways to make others. Every person and answer in the samples is invented."""

import csv
import io
import json
import unicodedata
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from grader.formats.responses import Options, parse_response_file
from grader.formats.responses.other_questions import other_questions
from tests.examples import SAMPLES, table

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def sample(name):
    return (SAMPLES / name).read_bytes()


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def csv_file(*rows, **dialect):
    return table(rows, **dialect).encode()


def xlsx_file(**sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def saved(workbook):
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def zip_file(members):
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def responses(data, **options):
    return parse_response_file(data, Options(**options)).require_responses()


def triples(data, **options):
    return [(row.student, row.question, row.answer) for row in responses(data, **options).rows()]


def flat(text):
    return " ".join(unicodedata.normalize("NFC", text).split())


def comparable(answers):
    """As expected.json asks: in any order, and with any spacing."""
    return sorted(tuple(map(flat, triple)) for triple in answers)


def auto_points(file, graded):
    """Each student's points from the LMS, on the questions that are not graded here."""
    shares = other_questions(file, graded).shares
    return {student: share.earned for student, share in shares.items() if share.possible}

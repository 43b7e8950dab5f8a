"""Ways to make Word documents and small PDFs.

The PDFs in samples/schemes were printed by Chromium from the HTML files beside them.
"""

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from grader.formats.scheme_files import read_scheme_file
from tests.formats.files import saved

NAMESPACES = nsdecls("w", "m")


def read(source):
    """Text, bytes or a Word document, as plain tuples."""
    if isinstance(source, str):
        source = source.encode()
    elif not isinstance(source, bytes):
        source = saved(source)
    return [(one.number, one.question, one.scheme, one.marks) for one in read_scheme_file(source)]


def add_table(document, *rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            first, *others = text.split("\n")
            cell.text = first
            for other in others:
                cell.add_paragraph(other)
    return table


def with_table(*rows):
    document = Document()
    add_table(document, *rows)
    return document


def add_xml(document, content):
    paragraph = document.add_paragraph()
    paragraph._p.extend(parse_xml(f"<w:p {NAMESPACES}>{content}</w:p>"))


def define_list(document, list_id, *levels):
    """Each level is a number format and a pattern, such as ("decimal", "%1.")."""
    xml = ""
    for depth, (style, pattern) in enumerate(levels):
        xml += (
            f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
            f'<w:lvlText w:val="{pattern}"/><w:pPr><w:ind w:left="{360 * (depth + 1)}"/></w:pPr></w:lvl>'
        )
    numbering = document.part.numbering_part.element
    definition = f'<w:abstractNum {NAMESPACES} w:abstractNumId="{list_id}">{xml}</w:abstractNum>'
    numbering.insert(0, parse_xml(definition))
    use = f'<w:num {NAMESPACES} w:numId="{list_id}"><w:abstractNumId w:val="{list_id}"/></w:num>'
    numbering.append(parse_xml(use))


def make_item(paragraph, list_id, depth=0):
    numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val = depth
    numbering.get_or_add_numId().val = list_id


def pdf_file(content="", pages=1, trailer=""):
    """Every page draws the same content."""
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    page = f"<< /Type /Page /MediaBox [0 0 595 842] /Contents 3 0 R /Resources << /Font << /F {font} >> >> >>"
    kids = " ".join(f"{number + 4} 0 R" for number in range(pages))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {pages} /Kids [{kids}] >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        *[page] * pages,
    ]
    text = "%PDF-1.4\n"
    index = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    ending = f"trailer\n<< /Root 1 0 R /Size {len(objects) + 1} {trailer} >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + index + ending).encode()

"""XML read within limits and without its namespaces, and XML written."""

import html
import io
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from grader.errors import InputError
from grader.text import printable
from grader.translation import gettext, with_thousands

MOST_DEPTH = 100
MOST_ELEMENTS = 2_000_000


def read_tree(text: str) -> Element:
    depth = 0
    elements = 0
    try:
        # LMSs export the control characters that teachers paste, though XML forbids them.
        for event, element in iterparse(io.StringIO(printable(text).lstrip()), ("start", "end")):
            if event == "end":
                depth -= 1
                continue
            depth += 1
            elements += 1
            if depth > MOST_DEPTH or elements > MOST_ELEMENTS:
                raise InputError(
                    gettext(
                        "the XML is nested more than {depth} deep or has more than {elements} elements, "
                        "which no question file does."
                    ).format(depth=MOST_DEPTH, elements=with_thousands(MOST_ELEMENTS))
                )
            element.tag = element.tag.rpartition("}")[2]
    except ParseError as error:
        line, column = error.position
        cause = str(error).partition(":")[0]
        raise InputError(
            gettext("line {line}, column {column}: this is not valid XML ({cause}).").format(
                line=line, column=column + 1, cause=cause
            )
        ) from error
    except DefusedXmlException as error:
        raise InputError(gettext("the XML declares entities of its own, which are not read.")) from error
    root: Element = element  # The last to end.
    return root


def markup_in(element: Element) -> str:
    """A file typed by hand may have its HTML unescaped, so that it is read as elements."""
    if not len(element):
        return element.text or ""
    children = "".join(tostring(child, "unicode", method="html") for child in element)
    return html.escape(element.text or "") + children


def add(parent: Element, path: str, text: str = "", **attributes: str) -> Element:
    """Adds a chain of new elements, such as "name/text", and gives the text and attributes to the last."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def write_tree(root: Element) -> bytes:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{printable(tostring(root, "unicode"))}\n'.encode()

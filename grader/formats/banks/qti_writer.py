"""Writing QTI 1.2 as Canvas does. `qti_reader` reads it."""

import hashlib
import io
import json
from collections.abc import Iterable
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from grader.engine.rubric import Question
from grader.formats.amounts import rounded
from grader.formats.banks.references import reference_texts
from grader.formats.banks.xml_tree import add, write_tree
from grader.formats.html_text import text_to_html

ROOT = "questestinterop"
TITLE = "Written questions"
REFERENCES_LABEL = "reference answers: "


def write(questions: Iterable[Question]) -> bytes:
    """A package with one quiz of essays."""
    questions = list(questions)
    quiz = _ident(*(question.id for question in questions), "quiz")
    root = Element(ROOT, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=quiz, title=TITLE)
    section = add(assessment, "section", ident="root_section")
    for question in questions:
        _add_essay(section, question)
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", write_tree(_manifest(quiz)))
        package.writestr(f"{quiz}/{quiz}.xml", write_tree(root))
    return output.getvalue()


def _add_essay(section: Element, question: Question) -> None:
    item = add(section, "item", ident=_ident(question.id, question.text), title=question.id)
    if references := reference_texts(question):
        # Canvas can show students any feedback, but drops an item's comment.
        add(item, "qticomment", REFERENCES_LABEL + json.dumps(references, ensure_ascii=False))
    metadata = add(item, "itemmetadata/qtimetadata")
    fields = {"question_type": "essay_question", "points_possible": str(rounded(question.points))}
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(item, "presentation")
    add(presentation, "material/mattext", text_to_html(question.text), texttype="text/html")
    box = add(presentation, "response_str", ident="response1", rcardinality="Single")
    add(box, "render_fib/response_label", ident="answer1", rshuffle="No")
    scoring = add(item, "resprocessing")
    add(scoring, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    condition = add(scoring, "respcondition")
    condition.set("continue", "No")
    add(condition, "conditionvar/other")


def _manifest(quiz: str) -> Element:
    manifest = Element(
        "manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1", identifier=_ident(quiz)
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resource = add(manifest, "resources/resource", identifier=quiz, type="imsqti_xmlv1p2")
    add(resource, "file", href=f"{quiz}/{quiz}.xml")
    return manifest


def _ident(*parts: str) -> str:
    return "g" + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]

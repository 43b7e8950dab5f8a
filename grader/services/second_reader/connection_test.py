"""The admin's test of the connection. The process that sends real answers sends a made-up one."""

import logging
import time

from django.utils.translation import gettext_noop

from grader.engine.rubric import Point, Reference
from grader.models import SecondReader
from grader.models.json_types import ConnectionTestResult, SamplePoint
from grader.services.second_reader import client, prompting, setup
from grader.services.second_reader.masking import Names
from grader.services.secret_files import SECOND_READER_KEY
from grader.text import storable

logger = logging.getLogger(__name__)

_STATEMENTS = ("Plants need light.", "Plants need water.")
SAMPLE = prompting.Case(
    question="What do plants need to grow?",
    reference=Reference("Plants need light and water.", tuple(Point(statement=text) for text in _STATEMENTS)),
    statements=_STATEMENTS,
    answer="They have to get sunlight.",
)
_RIGHT_LABELS = ("expressed", "unaddressed")
_MOST_MODELS = 50
_LONGEST_NAME = 300


def run(reader: SecondReader) -> None:
    """Where no model is named and the server has just one, that one is taken."""
    server = client.Server(reader.address, SECOND_READER_KEY.secret_for(reader.address))
    model = reader.model
    result: ConnectionTestResult = {}
    try:
        result["models"] = _own_models(server)
        if not model and len(result["models"]) == 1:
            model = result["models"][0]
        if model:
            result.update(_read_sample(server, model))
    except client.ReaderError as error:
        result["problem"] = str(error)
    except Exception:  # Else the test would be under way for ever.
        logger.exception("The second reader could not be tested.")
        result["problem"] = gettext_noop("The test could not be run. Check the address.")
    SecondReader.objects.filter(test_asked_at=reader.test_asked_at).update(model=model, test_result=result)


def _own_models(server: client.Server) -> list[str]:
    models = []
    for name in client.list_models(server):
        if len(name) <= _LONGEST_NAME and not setup.is_run_by_ollama_cloud(name):
            models.append(storable(name))
    return models[:_MOST_MODELS]


def _read_sample(server: client.Server, model: str) -> ConnectionTestResult:
    started = time.monotonic()
    opinions = prompting.ask(server, model, SAMPLE, Names([]))
    points = []
    for point, right_label in zip(SAMPLE.reference.facets, _RIGHT_LABELS, strict=True):
        entry: SamplePoint = {"statement": point.statement, "is_right": False}
        opinion = opinions.get(point.id)
        if opinion:
            entry["label"] = opinion.label
            entry["quotation"] = SAMPLE.answer[slice(*opinion.quotation)] if opinion.quotation else ""
            entry["is_right"] = opinion.label == right_label
        points.append(entry)
    return {
        "seconds": round(time.monotonic() - started, 1),
        "points": points,
        "is_right": all(point["is_right"] for point in points),
    }

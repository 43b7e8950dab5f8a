"""Log lines that hold no student text and no secret link."""

import logging
import re
import traceback
from typing import Any

from grader import disk

_SECRET_PATH = re.compile(r"/(s|setup|welcome|lti/register)/\S+")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have filled it in.
        return _SECRET_PATH.sub(r"/\1/[secret]", super().format(record))

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        """Where it happened and its type. An error's own message could quote a student."""
        kind, error, trace = exc_info
        if disk.ran_out(error):
            return disk.advice()
        return "".join(traceback.format_tb(trace)) + getattr(kind, "__name__", "")


class SkipHealthChecks(logging.Filter):
    """A 503 from /healthz is its answer to the monitor, not an error in serving it."""

    def filter(self, record: logging.LogRecord) -> bool:
        path = getattr(getattr(record, "request", None), "path", "")
        return not (path == "/healthz" and getattr(record, "status_code", None) == 503)


def database_trouble(process: str, error: Exception) -> str:
    if disk.ran_out(error):
        return f"The {process} could not save. {disk.advice()}"
    return f"The {process} could not reach the database ({type(error).__name__})."

"""Drafting transcripts, one answer at a time, so that other work never waits long."""

import time

from django.conf import settings

from grader.models import Assignment, BackgroundTask, Picture
from grader.resources.handwriting_model import HANDWRITING_MODEL
from grader.services.downloads import requesting
from grader.services.downloads.catalogue import HANDWRITING
from grader.services.paper import transcripts
from grader.services.queue import background_tasks


def transcribe_next(task: BackgroundTask) -> None:
    """A question at a time, from its last answer: a teacher who does not wait starts at the first."""
    assignment = Assignment.objects.filter(pk=task.target).first()
    response = (
        transcripts.to_draft(assignment).order_by("item__position", "-pk").first() if assignment else None
    )
    if response:
        requesting.ask_for(HANDWRITING)  # Its arrival queues this task again.
    if not response or not HANDWRITING_MODEL.installed():
        background_tasks.finish(task)
        return
    picture = Picture.objects.filter(box=response.box_id).first()
    if picture:
        transcripts.store_draft(response, _read(bytes(picture.jpeg)))
    background_tasks.pause(task, {})


def _read(picture: bytes) -> str:
    """Empty if it takes too long. The start of an answer would be graded as if it were the whole."""
    from grader.paper import handwriting  # Its libraries load only when paper is used.

    deadline = time.monotonic() + settings.TASK_SECONDS / 2
    lines = handwriting.lines(picture)
    texts = []
    for line in lines:
        if time.monotonic() > deadline:
            return ""
        texts.append(handwriting.read_line(line))
    return handwriting.join_lines(lines, texts)

"""What a message makes a worker do. Messages carry nothing: the database says what is pending."""

from grader.celery import app
from grader.services.queue import workers
from grader.services.work import dispatch


@app.task(name=workers.TASK)
def work() -> None:
    dispatch.run_next()

import logging
import time
from argparse import Namespace
from itertools import count

from django.db import Error, connection

from grader import disk, logs
from grader.commands import process_locks, second_reader
from grader.commands.startup import show_life, start_django

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
ROUNDS_BETWEEN_TIDYING = 1800


def run(options: Namespace) -> None:
    start_django()
    process_locks.announce("sweeper")
    from grader.services import housekeeping
    from grader.services.queue import sweeping

    second_reader.start()
    for round_ in count():
        try:
            if sweeping.has_no_room():
                _wait_for_room()
            sweeping.sweep()
            if round_ % ROUNDS_BETWEEN_TIDYING == 0:
                housekeeping.tidy()
            show_life()
        except Error as error:
            logger.warning(logs.database_trouble("sweeper", error))
            connection.close()
        time.sleep(SWEEP_SECONDS)


def _wait_for_room() -> None:
    from grader.services.queue import sweeping

    logger.warning("Grading waits. %s", disk.advice())
    while sweeping.has_no_room():
        time.sleep(SWEEP_SECONDS)
    sweeping.resume()

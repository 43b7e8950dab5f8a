"""The second reader's thread. It lives in the sweeper, so that no worker ever waits for the server."""

import logging
import threading
import time

from django.db import Error, connection

from grader import logs

logger = logging.getLogger(__name__)

IDLE_SECONDS = 2
SECONDS_AFTER_AN_ERROR = 15


def start() -> None:
    threading.Thread(target=_read_for_ever, name="second reader", daemon=True).start()


def _read_for_ever() -> None:
    from grader.services.second_reader import dispatch

    while True:
        try:
            if not dispatch.run_next():
                time.sleep(IDLE_SECONDS)
        except Error as error:
            logger.warning(logs.database_trouble("second reader", error))
            connection.close()
            time.sleep(SECONDS_AFTER_AN_ERROR)
        except Exception:  # Nothing would start this thread again.
            logger.exception("The second reader failed.")
            time.sleep(SECONDS_AFTER_AN_ERROR)

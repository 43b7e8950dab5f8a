"""The product's settings, cut off from the data and the services of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.servers import Postgres

_scratch = Path(tempfile.mkdtemp(prefix="facet-grader-tests-"))
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["GRADER_HOME"] = str(_scratch)
os.environ["GRADER_AUTO_DOWNLOAD"] = "off"  # For the workers that tests start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process that tests start compiles the product anew.
for _name in ("DATABASE_URL", "CELERY_BROKER_URL", "GRADER_URL", "GRADER_SMTP_URL"):
    os.environ.pop(_name, None)
if os.environ.get("GRADER_TEST_POSTGRES"):
    _postgres = Postgres()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.new_database()

from grader.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # Not for the processes that tests start.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

import sys
from argparse import Namespace

from django.db import OperationalError

from grader import disk
from grader.commands import process_locks
from grader.commands.startup import migrate, start_django
from grader.errors import InputError, SetupError


def run(options: Namespace) -> None:
    start_django()
    from grader.services.backup import restoring
    from grader.services.single_sign_on import setup as single_sign_on

    try:
        with process_locks.alone():
            migrate()
            earlier = restoring.restore(options.file, options.replace)
    except (OSError, OperationalError, InputError) as error:
        if disk.ran_out(error):
            raise SetupError(f"Nothing was restored. {disk.advice()}") from error
        if isinstance(error, OperationalError):
            raise SetupError(f"The database could not be opened: {error}") from error
        reason = f"{error.strerror}." if isinstance(error, OSError) else error
        raise InputError(f"{options.file}: {reason}") from error
    message = "Restored."
    if earlier:
        message += f" The data that was here is in {earlier}"
    print(message, file=sys.stderr)
    if single_sign_on.lacks_secret():
        print(
            "Single sign-on is off, because no backup holds its client secret. Type it again under Admin, "
            "Single sign-on. An admin who has no password gets in with: grader link USERNAME",
            file=sys.stderr,
        )

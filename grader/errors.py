"""Errors whose message is written for the user, and shown without a traceback."""


class GraderError(Exception):
    """Something the user can put right; the message says how."""


class InputError(GraderError):
    """A file or a rubric that cannot be used. The message names the place and the cause."""


class SetupError(GraderError):
    """A missing resource or a wrong setting."""


class DownloadError(SetupError):
    """The network did not deliver a resource, or delivered something else."""

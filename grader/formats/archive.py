"""ZIP files, which XLSX workbooks also are, opened in memory and within limits."""

import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from grader.errors import InputError
from grader.formats.text import check_size
from grader.translation import gettext, with_thousands

MOST_UNZIPPED_BYTES = 250_000_000
MOST_MEMBERS = 10_000
# How a .doc or .xls file starts, and any Office file that has a password.
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CHUNK_BYTES = 1_000_000
# All that zipfile raises for a damaged, encrypted or oddly compressed file.
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def has_folder(data: bytes, folder: str) -> bool:
    return is_archive(data) and any(name.startswith(folder) for name in member_names(data))


def member_names(data: bytes) -> list[str]:
    """The files inside, without the shadow copies that macOS adds."""
    with _opened(data) as archive:
        return [name for name in archive.namelist() if not name.startswith("__MACOSX/")]


def read_members(data: bytes, names: list[str]) -> list[bytes]:
    with _opened(data) as archive:
        members = []
        for name in names:
            with archive.open(name) as member:
                members.append(member.read(archive.getinfo(name).file_size))
        return members


def count_in_members(data: bytes, names: list[str], wanted: bytes) -> int:
    """Holds only a little of a member at a time."""
    count = 0
    with _opened(data) as archive:
        for name in names:
            with archive.open(name) as member:
                overlap = b""
                while chunk := member.read(_CHUNK_BYTES):
                    count += (overlap + chunk).count(wanted)
                    overlap = chunk[1 - len(wanted) :]
    return count


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    check_size(data)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # The declared sizes can be trusted, because zipfile stops reading at them.
            sizes = [member.file_size for member in archive.infolist()]
            if sum(sizes) > MOST_UNZIPPED_BYTES or len(sizes) > MOST_MEMBERS:
                raise InputError(
                    gettext(
                        "unzipped, the file holds more than {megabytes} MB or {files} files. "
                        "Export one quiz at a time."
                    ).format(megabytes=MOST_UNZIPPED_BYTES // 1000000, files=with_thousands(MOST_MEMBERS))
                )
            yield archive
    except _DAMAGE as error:
        raise InputError(
            gettext("the file is damaged, cut short or locked by a password. Export it again.")
        ) from error

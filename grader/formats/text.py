"""Bytes as text, within the size limit that all files share."""

import re

import chardet

from grader.errors import InputError
from grader.text import storable
from grader.translation import gettext

MOST_BYTES = 50_000_000
_BINARY = re.compile("[\x00-\x08]|^%PDF-")
# Unicode, and the code pages in which Excel saves a CSV around the world.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise InputError(
            gettext("the file is larger than {megabytes} MB. Split it into smaller files.").format(
                megabytes=MOST_BYTES // 1000000
            )
        )


def decode(data: bytes) -> str:
    check_size(data)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES, compat_names=False)
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    if _BINARY.search(text[:20]) or len(_BINARY.findall(text[:2000])) > 10:
        raise InputError(
            gettext(
                "this is not a text file. If it is a spreadsheet, open it and save it as CSV (File, Save as)."
            )
        )
    if not text.strip():
        raise InputError(gettext("the file is empty."))
    return storable(text)


def has_content(text: str) -> bool:
    """More than spaces and punctuation."""
    return any(map(str.isalnum, text))

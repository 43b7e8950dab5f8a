"""Bytes as text, within the size limit that all files share."""

import codecs
import re
from typing import NamedTuple

import chardet

from grader.errors import InputError
from grader.text import storable

MOST_BYTES = 50_000_000
_BINARY = re.compile("[\x00-\x08]|^%PDF-")
# Unicode, and the code pages in which Excel saves a CSV around the world.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)


class SavedText(NamedTuple):
    """A file's text exactly as it was saved, with what it takes to save it the same way again."""

    text: str
    encoding: str
    byte_order_mark: bytes


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise InputError(
            f"the file is larger than {MOST_BYTES // 1_000_000} MB. Split it into smaller files."
        )


def decode(data: bytes) -> str:
    return storable(decode_exactly(data).text)


def decode_exactly(data: bytes) -> SavedText:
    check_size(data)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace")
    if _BINARY.search(text[:20]) or len(_BINARY.findall(text[:2000])) > 10:
        raise InputError(
            "this is not a text file. If it is a spreadsheet, open it and save it as CSV (File, Save as)."
        )
    if not text.strip():
        raise InputError("the file is empty.")
    return _as_saved(text, encoding, data)


def _as_saved(text: str, encoding: str, data: bytes) -> SavedText:
    """Names a codec that writes no byte-order mark of its own, and that can hold whatever is added."""
    for mark, codec in (
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ):
        if data.startswith(mark):
            return SavedText(text, codec, mark)
    return SavedText(text, "utf-8" if encoding == "ascii" else encoding, b"")

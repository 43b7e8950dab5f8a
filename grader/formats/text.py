"""Bytes as text, within the size limit that all files share."""

import re
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from grader.errors import InputError
from grader.text import storable

MOST_BYTES = 50_000_000
_BINARY = re.compile("[\x00-\x08]|^%PDF-")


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
    if not data:  # The decoder would log a warning about it.
        raise InputError("the file is empty.")
    # A byte-order mark, else UTF-8, else Windows-1252. Statistical guessers misread short files.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if _BINARY.search(text[:20]) or len(_BINARY.findall(text[:2000])) > 10:
        raise InputError(
            "this is not a text file. If it is a spreadsheet, open it and save it as CSV (File, Save as)."
        )
    if not text.strip():
        raise InputError("the file is empty.")
    return SavedText(text, decoded.original_encoding or "utf-8", data[: len(data) - len(decoded.markup)])

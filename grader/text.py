"""Tidying, comparing and quoting what users type."""

import hashlib
import re
import unicodedata


def storable(text: str) -> str:
    """One spelling of line ends, and none of the characters that a database refuses."""
    return re.sub("[\x00\ud800-\udfff]", "\ufffd", re.sub("\r\n?", "\n", text))


def tidy(text: str) -> str:
    """Trimmed, and with accents joined to their letters, which macOS stores apart."""
    return unicodedata.normalize("NFC", text).strip()


def printable(text: str) -> str:
    """Without the control characters that XML, and so XLSX, cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def squeeze(text: str) -> str:
    """The form in which names and keys are compared: letter case and spacing do not count."""
    return " ".join(tidy(text).casefold().split())


def fingerprint(value: object) -> str:
    """A short name for a value, which does not show it."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def excerpt(text: str, length: int = 80) -> str:
    """Quoted and kept short, for a message."""
    line = " ".join(text.split())
    return f"“{line[:length]}…”" if len(line) > length else f"“{line}”"

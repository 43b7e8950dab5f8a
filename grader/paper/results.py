"""What placing gives back. Pictures are grey JPEGs with no metadata."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class CutBox:
    key: str
    picture: bytes
    """The box and a narrow margin, or all the room around it if the writing runs outside."""
    is_blank: bool
    runs_outside: bool


@dataclass(frozen=True)
class PlacedPage:
    token: str
    """Empty from `place_as`, where the teacher has said whose page it is."""
    page_number: int
    picture: bytes
    name_picture: bytes
    boxes: list[CutBox]
    is_cut: bool = True
    """False if `place_as` could not find the boxes. Every picture is then the whole scan."""


class UnplacedCause(StrEnum):
    BLANK = "blank"  # The back of a sheet, to be passed over.
    NO_CODE = "no_code"
    UNKNOWN_CODE = "unknown_code"  # It is of another assignment or installation.
    SEVERAL_SHEETS = "several_sheets"
    BOXES_NOT_FOUND = "boxes_not_found"  # The page is cut off, covered or crumpled.


@dataclass(frozen=True)
class Unplaced:
    cause: UnplacedCause
    picture: bytes
    """The scan as it came, sharp enough for `place_as`."""
    token: str = ""
    """With `page_number`, what the code said, if exactly one was read."""
    page_number: int | None = None

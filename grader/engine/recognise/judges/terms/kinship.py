"""How two terms stand to each other, as far as their English names show."""

from enum import Enum, auto


class Kinship(Enum):
    UNKNOWN = auto()  # One of them has no English name.
    SAME = auto()
    UNCLEAR = auto()  # One includes the other, or they are not the same sort of thing.
    RIVALS = auto()

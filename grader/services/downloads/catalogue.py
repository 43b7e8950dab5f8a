from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from grader.resources.handwriting_model import HANDWRITING_MODEL
from grader.resources.nli_model import MULTILINGUAL_MODEL
from grader.services.languages import unread
from grader.services.paper import transcripts

MULTILINGUAL = "multilingual"
HANDWRITING = "handwriting"


class Installable(Protocol):
    def installed(self) -> bool: ...

    def install(self) -> None: ...


@dataclass(frozen=True)
class OptionalModel:
    model: Installable
    size: int  # The bytes that `install` downloads.
    on_arrival: Callable[[], None] | None = None  # It can be called more than once.


# Each has its wording in templates/downloads/, under its name.
MODELS = {
    MULTILINGUAL: OptionalModel(MULTILINGUAL_MODEL, 573_968_197, on_arrival=unread.ask_for_all),
    HANDWRITING: OptionalModel(HANDWRITING_MODEL, 1_334_000_000, on_arrival=transcripts.ask_for_all),
}

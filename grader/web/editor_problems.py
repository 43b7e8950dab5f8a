"""What keeps a draft from being saved, and where on the editor's page it can be put right."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from grader.errors import InputError


@dataclass(frozen=True)
class EditorProblem:
    message: str
    field: str = ""  # The id of the element to change. Empty if it is about the edit as a whole.
    place: str = ""  # As in "Key idea 2". The message stands without it beside its field.

    def __str__(self) -> str:
        if not self.place:
            return self.message
        return gettext("{place}: {problem}").format(place=self.place, problem=self.message)


class DraftError(InputError):
    def __init__(self, *problems: EditorProblem) -> None:
        super().__init__(" ".join(str(problem) for problem in problems))
        self.problems = problems


@dataclass(frozen=True)
class Place:
    """A part of the page: what the teacher calls it, and how the ids of its fields begin."""

    name: str = ""
    prefix: str = ""

    @classmethod
    def of_reference(cls, position: int) -> "Place":
        name = gettext("Right answer {number}").format(number=position + 1) if position else ""
        return cls(name, f"r{position}")

    @classmethod
    def of_misconception(cls, position: int) -> "Place":
        return cls(gettext("Misconception {number}").format(number=position + 1), f"m{position}")

    def facet(self, position: int) -> "Place":
        return self._inner(gettext("key idea {number}").format(number=position + 1), f"f{position}")

    def group(self, position: int) -> "Place":
        return self._inner(gettext("group {number}").format(number=position + 1), f"g{position}")

    def problem(self, field: str, message: str) -> EditorProblem:
        return EditorProblem(message, f"{self.prefix}-{field}" if self.prefix else field, self.name)

    def _inner(self, name: str, prefix: str) -> "Place":
        return Place(
            f"{self.name}, {name}" if self.name else name[0].upper() + name[1:], self.prefix + prefix
        )


def problems_in(error: InputError) -> Sequence[EditorProblem]:
    return error.problems if isinstance(error, DraftError) else [EditorProblem(str(error))]

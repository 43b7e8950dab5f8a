"""Numbering the names that a file repeats: "Why?", "Why? (2)", "Why? (3)"."""

from grader.text import squeeze


class UniqueNames:
    def __init__(self, longest_stem: int | None = None) -> None:
        """A name is cut to `longest_stem` where it needs room for a number."""
        self._longest_stem = longest_stem
        self._uses: dict[str, int] = {}

    def take(self, name: str) -> str:
        unique = name
        while squeeze(unique) in self._uses:
            self._uses[squeeze(name)] += 1
            unique = f"{name[: self._longest_stem]} ({self._uses[squeeze(name)]})"
        self._uses[squeeze(unique)] = 1
        return unique

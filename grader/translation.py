"""Wording in the reader's language, for code that needs no Django. Without Django it is English."""

from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_catalogue: Catalogue = NullTranslations()


def use(catalogue: Catalogue) -> None:
    global _catalogue
    _catalogue = catalogue


def gettext(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _catalogue.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Marks a constant for the catalogues. It goes through `gettext` when it is shown."""
    return message


def with_local_decimal_mark(number: str) -> str:
    """For a number that people read. Files, forms' values and the API keep the full stop."""
    return number.replace(".", pgettext("decimal mark", "."))


def with_thousands(number: int) -> str:
    """For a count that people read. In German, "10,000" would be ten."""
    return f"{number:,}".replace(",", pgettext("thousands separator", ","))

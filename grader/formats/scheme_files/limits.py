"""How large a mark scheme may be. The limits of `formats.text` and `formats.archive` hold as well."""

from grader.errors import InputError
from grader.translation import gettext, with_thousands

MOST_PAGES = 60
MOST_QUESTIONS = 500
MOST_CHARACTERS = 200_000
MOST_LINES = 10_000
MOST_LINE_CHARACTERS = 5_000
MOST_WORD_XML_BYTES = 20_000_000
MOST_COLUMNS = 63  # As in Word.


def check_characters(count: int) -> None:
    if count > MOST_CHARACTERS:
        raise too_long(gettext("{count} characters").format(count=with_thousands(MOST_CHARACTERS)))


def check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise too_long(gettext("{count} lines").format(count=with_thousands(MOST_LINES)))


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise too_long(gettext("{count} columns in a table").format(count=MOST_COLUMNS))


def too_long(limit: str) -> InputError:
    return InputError(
        gettext("the file holds more than {limit}. Keep only the mark scheme of this test in it.").format(
            limit=limit
        )
    )

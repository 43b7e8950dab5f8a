"""What an import did, in a few words. It is stored in English, and translated when it is shown."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from django.utils.translation import gettext, gettext_noop, ngettext_lazy, override

from grader.translation import with_thousands

# The names of uploads that were no named file:
GIVEN_AWAY = gettext_noop("Answers given to another student")
PASTED_TABLE = gettext_noop("The pasted table")
UNNAMED_FILE = gettext_noop("The file")
_OWN_NAMES = (GIVEN_AWAY, PASTED_TABLE, UNNAMED_FILE)

FROM_ONE_TO_ANOTHER = gettext_noop("from student #{giver} to student #{receiver}")
_NOTHING_NEW = gettext_noop("nothing new")


class ChangeKind(Enum):
    NEW_ANSWER = auto()
    CHANGED_ANSWER = auto()
    UNCHANGED_ANSWER = auto()
    LATE_ANSWER = auto()
    WITHDRAWN_ANSWER = auto()
    OLDER_ATTEMPT = auto()
    ATTEMPT_SET_ASIDE = auto()
    AUTO_POINTS = auto()
    MOVED_ROW = auto()
    NEW_STUDENT = auto()
    RENAMED_STUDENT = auto()
    SECTION = auto()
    COMPLETED_STUDENT = auto()
    KNOWN_STUDENT = auto()
    NEW_QUESTION = auto()
    REWORDED_QUESTION = auto()
    OTHER_POINTS = auto()
    CHANGED_QUESTION = auto()
    UNCHANGED_QUESTION = auto()
    DISCARDED_EDIT = auto()


# Stored summaries are recognised by this English. Rewording it leaves the older ones untranslated.
_WORDING = {
    ChangeKind.NEW_ANSWER: ngettext_lazy("{count} new answer", "{count} new answers", "number"),
    ChangeKind.CHANGED_ANSWER: ngettext_lazy("{count} changed answer", "{count} changed answers", "number"),
    ChangeKind.UNCHANGED_ANSWER: ngettext_lazy(
        "{count} unchanged answer", "{count} unchanged answers", "number"
    ),
    ChangeKind.LATE_ANSWER: ngettext_lazy("{count} late answer", "{count} late answers", "number"),
    ChangeKind.WITHDRAWN_ANSWER: ngettext_lazy(
        "{count} answer of another attempt taken out",
        "{count} answers of another attempt taken out",
        "number",
    ),
    ChangeKind.OLDER_ATTEMPT: ngettext_lazy(
        "{count} older attempt passed over", "{count} older attempts passed over", "number"
    ),
    ChangeKind.ATTEMPT_SET_ASIDE: ngettext_lazy(
        "{count} attempt passed over, as you chose", "{count} attempts passed over, as you chose", "number"
    ),
    ChangeKind.AUTO_POINTS: ngettext_lazy(
        "{count} change of auto-marked points", "{count} changes of auto-marked points", "number"
    ),
    ChangeKind.MOVED_ROW: ngettext_lazy("{count} moved row", "{count} moved rows", "number"),
    ChangeKind.NEW_STUDENT: ngettext_lazy("{count} new student", "{count} new students", "number"),
    ChangeKind.RENAMED_STUDENT: ngettext_lazy(
        "{count} renamed student", "{count} renamed students", "number"
    ),
    ChangeKind.SECTION: ngettext_lazy("{count} change of section", "{count} changes of section", "number"),
    ChangeKind.COMPLETED_STUDENT: ngettext_lazy(
        "{count} student given a name or a section", "{count} students given a name or a section", "number"
    ),
    ChangeKind.KNOWN_STUDENT: ngettext_lazy(
        "{count} student already known", "{count} students already known", "number"
    ),
    ChangeKind.NEW_QUESTION: ngettext_lazy("{count} new question", "{count} new questions", "number"),
    ChangeKind.REWORDED_QUESTION: ngettext_lazy(
        "{count} reworded question", "{count} reworded questions", "number"
    ),
    ChangeKind.OTHER_POINTS: ngettext_lazy(
        "{count} question with other points", "{count} questions with other points", "number"
    ),
    ChangeKind.CHANGED_QUESTION: ngettext_lazy(
        "{count} changed question", "{count} changed questions", "number"
    ),
    ChangeKind.UNCHANGED_QUESTION: ngettext_lazy(
        "{count} unchanged question", "{count} unchanged questions", "number"
    ),
    ChangeKind.DISCARDED_EDIT: ngettext_lazy(
        "{count} unapplied edit of yours discarded", "{count} unapplied edits of yours discarded", "number"
    ),
}


def counted_changes(kind: ChangeKind, count: int) -> str:
    return _WORDING[kind].format(number=count, count=with_thousands(count))


def summarise(counts: Iterable[tuple[ChangeKind, int]]) -> str:
    with override("en"):
        return ", ".join(counted_changes(kind, count) for kind, count in counts) or _NOTHING_NEW


def translated(summary: str) -> str:
    if summary == _NOTHING_NEW:
        return gettext(_NOTHING_NEW)
    if students := re.fullmatch(FROM_ONE_TO_ANOTHER.format(giver=r"(\d+)", receiver=r"(\d+)"), summary):
        return gettext(FROM_ONE_TO_ANOTHER).format(giver=students[1], receiver=students[2])
    return ", ".join(map(_translated_part, re.split(r", (?=\d)", summary)))


def translated_name(name: str) -> str:
    return gettext(name) if name in _OWN_NAMES else name


def _translated_part(part: str) -> str:
    digits = part.partition(" ")[0].replace(",", "")
    if not digits.isdecimal():
        return part
    count = int(digits)
    with override("en"):
        kinds = {counted_changes(kind, count): kind for kind in ChangeKind}
    return counted_changes(kinds[part], count) if part in kinds else part

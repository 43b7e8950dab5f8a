"""Telling people of something that happened while they were away. The text must name no student."""

import json

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext

from grader.models import User


def tell(people: QuerySet[User], message: str, **values: object) -> None:
    """`message` is in English, with a placeholder for each value. It is translated when it is taken."""
    texts = {name: str(value) for name, value in values.items()}
    line = json.dumps({"message": message, "values": texts}) + "\n"
    with_line = Concat(F("notices"), Value(line), output_field=TextField())
    people.exclude(notices__contains=line).update(notices=with_line)


def take(person: User) -> list[str]:
    """Of two pages that load at once, one gets them."""
    if person.notices and User.objects.filter(pk=person.pk, notices=person.notices).update(notices=""):
        return [_worded(line) for line in person.notices.splitlines()]
    return []


def _worded(line: str) -> str:
    try:
        notice = json.loads(line)
    except ValueError:  # Earlier releases stored the sentence.
        return line
    return gettext(notice["message"]).format(**notice["values"])

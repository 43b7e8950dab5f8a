"""Telling people of something that happened while they were away. The text must name no student."""

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from grader.models import User


def tell(people: QuerySet[User], text: str) -> None:
    line = " ".join(text.split()) + "\n"
    with_line = Concat(F("notices"), Value(line), output_field=TextField())
    people.exclude(notices__contains=line).update(notices=with_line)


def take(person: User) -> list[str]:
    """Of two pages that load at once, one gets them."""
    if person.notices and User.objects.filter(pk=person.pk, notices=person.notices).update(notices=""):
        return person.notices.splitlines()
    return []

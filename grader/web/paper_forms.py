"""The forms of the Paper tab and its check page."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from grader.models import Assignment, Student
from grader.models.courses import sections_of
from grader.services.paper.printings import MOST_SPARES
from grader.services.paper.settling import PageChoices
from grader.web.forms import TypedQuestionForm

_EVERYONE = "all"
_NOBODY = "none"


class PaperQuestionForm(TypedQuestionForm):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["reference"].help_text = gettext("It is not printed, and can come later.")


class PrintForm(forms.Form):
    students = forms.ChoiceField(label=gettext_lazy("Named copies for"))
    spares = forms.IntegerField(
        label=gettext_lazy("Spare copies"), min_value=0, max_value=MOST_SPARES, initial=2
    )
    size = forms.ChoiceField(label=gettext_lazy("Paper size"), choices=[("a4", "A4"), ("letter", "Letter")])
    double_sided = forms.BooleanField(label=gettext_lazy("I print on both sides"), required=False)

    def __init__(self, assignment: Assignment, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._students = list(assignment.course.students.all())
        choices = []
        if self._students:
            choices.append(
                (_EVERYONE, gettext("The whole class ({count})").format(count=len(self._students)))
            )
        choices += [(f"section {name}", name) for name in sections_of(self._students)]
        choices.append((_NOBODY, gettext("Nobody")))
        self.fields["students"].choices = choices  # type: ignore[attr-defined]

    def chosen_students(self) -> list[Student]:
        chosen = self.cleaned_data["students"]
        if chosen == _EVERYONE:
            return self._students
        if chosen == _NOBODY:
            return []
        return [student for student in self._students if chosen.removeprefix("section ") in student.sections]


def read_page_choices(form: QueryDict) -> PageChoices:
    return PageChoices(
        spares=_by_name(form, "spare-"),
        repeats=_by_name(form, "repeat-"),
        unreadable=_by_name(form, "unreadable-"),
        places=_by_name(form, "place-"),
        ready=set(form.get("ready", "").split()),
        foreign=set(form.get("foreign", "").split()),
    )


def _by_name(form: QueryDict, prefix: str) -> dict[str, str]:
    """Without those that the teacher has left open."""
    chosen = {}
    for field in form:
        if field.startswith(prefix) and form[field]:
            chosen[field.removeprefix(prefix)] = str(form[field])
    return chosen

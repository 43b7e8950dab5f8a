from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from grader.engine.fields import MOST_POINTS, MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.formats.fault_wording import page_message
from grader.formats.students import MOST_KEY_CHARACTERS
from grader.locale import TEACHER_LANGUAGES
from grader.models import Assignment, Course, Identifier, Student, User
from grader.services import typed_questions
from grader.text import squeeze


class PointsField(forms.DecimalField):
    """Takes a decimal comma as well as a point."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 5, "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(decimal_places=2, max_value=MOST_POINTS, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class FirstAdminForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["name", "username"]
        labels = {"name": gettext_lazy("Your name")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = gettext("At least 8 characters, and not a very common one.")
        self.fields["password2"].help_text = ""
        del self.fields["username"].widget.attrs["autofocus"]


class PersonForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["name", "username", "email", "is_teacher", "may_author", "is_admin", "is_active"]
        labels = {
            "name": gettext_lazy("Name"),
            "email": gettext_lazy("E-mail address (optional)"),
            "is_teacher": gettext_lazy("Teacher: uploads, reviews and exports in their own courses"),
            "may_author": gettext_lazy("May write and change questions"),
            "is_admin": gettext_lazy("Admin: writes questions, and manages people and courses"),
            "is_active": gettext_lazy("May log in"),
        }


class CourseForm(forms.ModelForm):
    class Meta:
        model = Course
        fields = ["name"]
        labels = {"name": gettext_lazy("Course name")}


class CourseMembersForm(CourseForm):
    members = forms.ModelMultipleChoiceField(
        User.objects.filter(is_teacher=True),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        label=gettext_lazy("Teachers"),
        help_text=gettext_lazy("Only these people see the course's students and answers."),
    )

    class Meta(CourseForm.Meta):
        fields = ["name", "members"]


class StudentForm(forms.ModelForm):
    class Meta:
        model = Student
        fields = ["key", "name", "section"]
        labels = {
            "key": gettext_lazy("Student id"),
            "name": gettext_lazy("Name"),
            "section": gettext_lazy("Section"),
        }
        help_texts = {
            "key": gettext_lazy("As in the files that you upload: a number, a username or an e-mail address.")
        }

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if self.instance.course.students.exclude(pk=self.instance.pk).filter(lookup=squeeze(key)).exists():
            raise forms.ValidationError(gettext("Another student in this course has that id."))
        return key


class AssignmentForm(forms.ModelForm):
    class Meta:
        model = Assignment
        fields = ["title"]
        labels = {"title": gettext_lazy("Title")}


class CopyAssignmentForm(forms.Form):
    title = forms.CharField(max_length=200, label=gettext_lazy("Title of the copy"))

    def __init__(self, courses: QuerySet[Course], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["course"] = forms.ModelChoiceField(
            courses,
            label=gettext("Copy it into"),
            empty_label=None,
            error_messages={
                "invalid_choice": gettext("Choose a course that you teach, and that is not archived.")
            },
        )


class IdentifierForm(forms.Form):
    kind = forms.ChoiceField(choices=Identifier.Kind.choices[:-1], label=gettext_lazy("Also known by"))
    value = forms.CharField(max_length=MOST_KEY_CHARACTERS, label=gettext_lazy("Value"))


class TokenForm(forms.Form):
    name = forms.CharField(max_length=200, label=gettext_lazy("What the token is for"))


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Language of the pages"),
        required=False,
        choices=[
            ("", gettext_lazy("As in the browser")),
            *[(code, name) for code, name in settings.LANGUAGES if code in TEACHER_LANGUAGES],
        ],
    )


class ForgottenPasswordForm(forms.Form):
    email = forms.EmailField(label=gettext_lazy("E-mail address"))


class NewQuestionForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Question"),
        max_length=MOST_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 2, "autofocus": True}),
    )
    reference = forms.CharField(
        label=gettext_lazy("Mark scheme or model answer"),
        max_length=MOST_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("Paste it as it is, with its marks, alternatives and guidance."),
    )
    points = PointsField(
        label=gettext_lazy("Points"),
        required=False,
        help_text=gettext_lazy("Leave it empty to take them from the scheme."),
    )
    id = forms.CharField(
        label=gettext_lazy("Short id"),
        required=False,
        help_text=gettext_lazy(
            "Files of answers can name the question by this or by its text. Leave it empty to get one."
        ),
    )


class TypedQuestionForm(NewQuestionForm):
    """For one assignment."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        del self.fields["id"]
        del self.fields["text"].widget.attrs["autofocus"]
        self.fields["reference"].required = False

    def add_to(self, assignment: Assignment, author: User) -> bool:
        """Whether it was added. If not, the form holds the reason."""
        if self.is_valid():
            typed = self.cleaned_data
            try:
                typed_questions.add(assignment, typed["text"], typed["reference"], typed["points"], author)
            except InputError as error:
                self.add_error(None, page_message(error))
        return self.is_valid()

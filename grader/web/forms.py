from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import QuerySet

from grader.engine.fields import MOST_POINTS, MOST_TEXT_CHARACTERS
from grader.formats.students import MOST_KEY_CHARACTERS
from grader.models import Assignment, Course, Identifier, Student, User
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
        labels = {"name": "Your name"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a very common one."
        self.fields["password2"].help_text = ""
        del self.fields["username"].widget.attrs["autofocus"]


class PersonForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["name", "username", "email", "is_teacher", "may_author", "is_admin", "is_active"]
        labels = {
            "email": "E-mail address (optional)",
            "is_teacher": "Teacher: uploads, reviews and exports in their own courses",
            "may_author": "May write and change questions",
            "is_admin": "Admin: writes questions, and manages people and courses",
            "is_active": "May log in",
        }


class CourseForm(forms.ModelForm):
    class Meta:
        model = Course
        fields = ["name"]
        labels = {"name": "Course name"}


class CourseMembersForm(CourseForm):
    members = forms.ModelMultipleChoiceField(
        User.objects.filter(is_teacher=True),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        label="Teachers",
        help_text="Only these people see the course's students and answers.",
    )

    class Meta(CourseForm.Meta):
        fields = ["name", "members"]


class StudentForm(forms.ModelForm):
    class Meta:
        model = Student
        fields = ["key", "name", "section"]
        labels = {"key": "Student id"}
        help_texts = {"key": "As in the files that you upload: a number, a username or an e-mail address."}

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if self.instance.course.students.exclude(pk=self.instance.pk).filter(lookup=squeeze(key)).exists():
            raise forms.ValidationError("Another student in this course has that id.")
        return key


class AssignmentForm(forms.ModelForm):
    class Meta:
        model = Assignment
        fields = ["title"]


class CopyAssignmentForm(forms.Form):
    title = forms.CharField(max_length=200, label="Title of the copy")

    def __init__(self, courses: QuerySet[Course], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["course"] = forms.ModelChoiceField(
            courses,
            label="Copy it into",
            empty_label=None,
            error_messages={"invalid_choice": "Choose a course that you teach, and that is not archived."},
        )


class IdentifierForm(forms.Form):
    kind = forms.ChoiceField(choices=Identifier.Kind.choices[:-1], label="Also known by")
    value = forms.CharField(max_length=MOST_KEY_CHARACTERS)


class TokenForm(forms.Form):
    name = forms.CharField(max_length=200, label="What the token is for")


class ForgottenPasswordForm(forms.Form):
    email = forms.EmailField(label="E-mail address")


class NewQuestionForm(forms.Form):
    text = forms.CharField(
        label="Question",
        max_length=MOST_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 2, "autofocus": True}),
    )
    reference = forms.CharField(
        label="Mark scheme or model answer",
        max_length=MOST_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 3}),
        help_text="Paste it as it is, with its marks, alternatives and guidance.",
    )
    points = PointsField(required=False, help_text="Leave it empty to take them from the scheme.")
    id = forms.CharField(
        label="Short id",
        required=False,
        help_text="Files of answers can name the question by this or by its text. Leave it empty to get one.",
    )

"""Copying an assignment or a course. The original does not change, so it may be archived."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from grader.errors import InputError
from grader.services import copying
from grader.web import access
from grader.web.forms import CopyAssignmentForm, CourseForm


def assignment(request: HttpRequest, pk: int) -> HttpResponse:
    original = access.assignment_to_copy(request, pk)
    open_courses = access.courses(request).filter(is_archived=False)
    initial = {"title": original.title, "course": original.course_id}
    form = CopyAssignmentForm(open_courses, request.POST or None, initial=initial)
    if form.is_valid():
        course = form.cleaned_data["course"]
        try:
            copy = copying.copy_assignment(original, course, form.cleaned_data["title"], access.user(request))
        except InputError as error:
            form.add_error("course", str(error))
        else:
            messages.success(
                request,
                gettext("This is the copy, in {course}. It is ready for the new answers.").format(
                    course=course
                ),
            )
            return redirect("assignment", copy.pk)
    context = {
        "assignment": original,
        "form": form,
        "has_open_course": open_courses.exists(),
        "dropped": [item.short_name for item in original.items.filter(is_dropped=True)],
        "private": copying.private_questions(original).count(),
    }
    return render(request, "assignments/copy.html", context)


def course(request: HttpRequest, pk: int) -> HttpResponse:
    original = access.course_to_copy(request, pk)
    teacher = access.user(request)
    names = set(access.courses(request).values_list("name", flat=True))
    form = CourseForm(request.POST or None, initial={"name": copying.unused_name(original.name, names)})
    if form.is_valid():
        copy = copying.copy_course(original, copying.unused_name(form.cleaned_data["name"], names), teacher)
        messages.success(
            request,
            gettext("This is the copy of {course}. It is ready for the new class.").format(course=original),
        )
        return redirect("course", copy.pk)
    context = {"course": original, "form": form, "colleagues": original.members.exclude(pk=teacher.pk)}
    return render(request, "courses/copy.html", context)

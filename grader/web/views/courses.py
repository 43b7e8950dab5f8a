"""The home page, and one course with its assignments."""

from collections import Counter
from collections.abc import Iterable

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from grader.models import Assignment, Response
from grader.services import courses
from grader.services.queue import workers
from grader.web import access
from grader.web.forms import AssignmentForm, CourseForm


def home(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    form = CourseForm(request.POST or None)
    if form.is_valid():
        if not user.is_teacher:
            access.admin(request)
        course = courses.create_course(form.cleaned_data["name"], user)
        return redirect("course" if user.is_teacher else "members", course.pk)
    own_courses = access.courses(request).prefetch_related("assignments")
    to_review = _to_review(Assignment.objects.filter(course__in=own_courses))
    listed = []
    for course in own_courses:
        assignments = [(assignment, to_review[assignment.pk]) for assignment in course.assignments.all()]
        listed.append((course, assignments))
    context = {"courses": listed, "form": form, "no_worker": not workers.alive().exists()}
    return render(request, "courses/home.html", context)


def course(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    form = AssignmentForm(request.POST or None, instance=Assignment(course=course))
    if form.is_valid():
        return redirect("assignment", form.save().pk)
    to_review = _to_review(course.assignments.all())
    assignments = [(assignment, to_review[assignment.pk]) for assignment in course.assignments.all()]
    return render(
        request, "courses/course.html", {"course": course, "assignments": assignments, "form": form}
    )


def rename(request: HttpRequest, pk: int) -> HttpResponse:
    form = CourseForm(request.POST or None, instance=access.course(request, pk))
    if form.is_valid():
        form.instance.save(update_fields=["name"])
        messages.success(request, gettext("Saved {name}.").format(name=form.instance))
        return redirect("course", pk)
    return render(request, "courses/rename.html", {"course": access.course(request, pk), "form": form})


def _to_review(assignments: Iterable[Assignment]) -> Counter[int]:
    flagged = Response.objects.filter(item__assignment__in=assignments).to_review()
    return Counter(dict(flagged.values_list("item__assignment").annotate(Count("pk")).order_by()))

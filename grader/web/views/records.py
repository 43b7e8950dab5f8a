"""For admins: the audit log, and one student's data."""

import json

from django.contrib import messages
from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grader.models import Event, Student
from grader.services import privacy
from grader.web import access, files

PAGE = 100


def audit_log(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    events = Event.objects.select_related("actor", "course")
    if kind := request.GET.get("kind"):
        events = events.filter(kind=kind)
    context = {"page": Paginator(events, PAGE).get_page(request.GET.get("page")), "kinds": Event.Kind.choices}
    return render(request, "people/audit.html", context)


def student_data(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    search = request.GET.get("q", "").strip()
    return render(
        request, "people/student_data.html", {"found": privacy.find(search)[:PAGE] if search else None}
    )


@require_POST
def export_student(request: HttpRequest, pk: int) -> HttpResponse:
    admin, student = access.admin(request), get_object_or_404(Student.with_removed, pk=pk)
    data = json.dumps(privacy.export(student, admin), cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return files.download(data.encode(), f"student {student.key}", ".json")


@require_POST
def erase_student(request: HttpRequest, pk: int) -> HttpResponse:
    admin, student = access.admin(request), get_object_or_404(Student.with_removed, pk=pk)
    privacy.erase(student, admin)
    messages.success(
        request, f"Erased from {student.course}. Backups made before now still hold this student."
    )
    return redirect("student-data")

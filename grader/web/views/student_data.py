"""For admins: finding, exporting and erasing one student's data."""

import json

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from grader.models import Erasure, Student
from grader.services import privacy, student_search
from grader.web import access, files

PAGE = 100


def page(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    search = request.GET.get("q", "").strip()
    found = student_search.find(search, PAGE) if search else None
    context = {
        "found": found,
        "most": PAGE,
        "is_clearing": Erasure.objects.filter(is_finished=False).exists(),
    }
    return render(request, "people/student_data.html", context)


@require_POST
def export_student(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    student = get_object_or_404(Student.with_removed, pk=pk)
    data = json.dumps(privacy.export(student, admin), cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return files.download(data.encode(), f"student {student.key}", ".json")


@require_POST
def erase_student(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    student = get_object_or_404(Student.with_removed, pk=pk)
    erasure = privacy.erase(student, admin)
    messages.success(request, gettext("Erased from {course}.").format(course=student.course))
    if erasure.deleted_files:
        deleted = ngettext(
            "A file that named the student, and had not been imported yet, was deleted too. "
            "Its teacher is told.",
            "{count} files that named the student, and had not been imported yet, were deleted too. "
            "Their teachers are told.",
            erasure.deleted_files,
        )
        messages.info(request, deleted.format(count=erasure.deleted_files))
    return redirect("student-data")

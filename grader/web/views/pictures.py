"""Pictures of students' pages. Like every reply, they are sent with `Cache-Control: no-store`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from grader.models import Picture, Response, Student
from grader.web import access
from grader.web.views.students import by_link


def of_answer(request: HttpRequest, pk: int) -> HttpResponse:
    return _send(box=access.response(request, pk).box_id or 0)


def of_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _send(page=access.scanned_page(request, pk), part=Picture.Part.PAGE)


def of_name(request: HttpRequest, pk: int) -> HttpResponse:
    return _send(page=access.scanned_page(request, pk), part=Picture.Part.NAME)


@by_link()
def of_own_answer(request: HttpRequest, student: Student, pk: int, response_pk: int) -> HttpResponse:
    return _send(box=_released_answer(student, pk, response_pk).box_id or 0)


@by_link()
def of_own_page(request: HttpRequest, student: Student, pk: int, response_pk: int) -> HttpResponse:
    box_id = _released_answer(student, pk, response_pk).box_id
    return _send(page__boxes=box_id or 0, part=Picture.Part.PAGE)


def _released_answer(student: Student, assignment_id: int, response_id: int) -> Response:
    released = student.responses.filter(item__assignment=assignment_id, item__assignment__is_released=True)
    return get_object_or_404(released, pk=response_id, is_current=True)


def _send(**wanted: object) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, **wanted).jpeg), content_type="image/jpeg")

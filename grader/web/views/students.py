"""What a student sees through her personal link. Nothing of a reference shows before release."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import Assignment, Item, Student
from grader.services import links, throttling
from grader.text import storable, tidy
from grader.web import access, feedback
from grader.web.views.accounts import too_many


def by_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the student whose link it is."""

    @login_not_required
    @wraps(view)
    def checked(request: HttpRequest, token: str, **ids: int) -> HttpResponse:
        if not (student := links.holder(token)):
            allowed = throttling.WRONG_LINKS.allows(access.address(request))
            return render(request, "students/no_link.html", status=404) if allowed else too_many(request)
        limit = throttling.LINK_POSTS if request.method == "POST" else throttling.LINK_VIEWS
        return view(request, student, **ids) if limit.allows(token) else too_many(request)

    return checked


@by_link
def home(request: HttpRequest, student: Student) -> HttpResponse:
    return render(request, "students/home.html", {"student": student, "assignments": _visible(student)})


@by_link
def assignment(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    # One that closes while she writes must still hand her text back.
    wanted = student.course.assignments.all() if request.method == "POST" else _visible(student)
    assignment = get_object_or_404(wanted, pk=pk)
    context: dict[str, Any] = {"student": student, "assignment": assignment}
    items = list(assignment.items.filter(is_dropped=False).select_related("rubric"))
    if request.method == "POST":
        return _hand_in(request, student, assignment, items)
    if assignment.is_released:
        return render(
            request, "students/result.html", context | {"sheet": feedback.sheets(assignment, [student])[0]}
        )
    given = dict(student.responses.filter(item__in=items, is_current=True).values_list("item", "text"))
    context |= {"parts": [(item, given.get(item.pk, "")) for item in items], "handed_in": bool(given)}
    return render(request, "students/answer.html", context)


@by_link
@require_POST
def second_look(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = get_object_or_404(student.course.assignments, pk=pk, is_released=True)
    shown = [part for part in feedback.sheets(assignment, [student])[0].parts if not part.is_pending]
    part = next((its for its in shown if str(its.item.pk) == request.POST.get("item")), None)
    if not part or not part.explanation:
        raise Http404
    try:
        links.ask_for_second_look(part.explanation.response, tidy(storable(request.POST.get("message", ""))))
        messages.success(request, "Your teacher will take a second look.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("student-assignment", student.link_token, pk)


def _hand_in(
    request: HttpRequest, student: Student, assignment: Assignment, items: list[Item]
) -> HttpResponse:
    fields = {item.pk: request.POST.get(f"answer-{item.pk}") for item in items}
    typed = {item: tidy(storable(text)) for item, text in fields.items() if text is not None}
    try:
        links.hand_in(assignment, student, typed)
    except InputError as error:
        context: dict[str, Any] = {"student": student, "problem": str(error)}
        if assignment.is_open:
            context |= {"assignment": assignment, "parts": [(item, typed.get(item.pk, "")) for item in items]}
            return render(request, "students/answer.html", context)
        return render(request, "students/too_late.html", context | {"texts": typed.values()}, status=403)
    messages.success(request, "Your answers are handed in.")
    return redirect("student-assignment", student.link_token, assignment.pk)


def _visible(student: Student) -> QuerySet[Assignment]:
    return student.course.assignments.filter(Q(is_open=True) | Q(is_released=True))

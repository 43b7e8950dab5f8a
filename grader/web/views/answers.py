"""Every answer of an assignment, flagged or not, to filter and search."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from grader.models import NEEDS_REVIEW, Assignment, Response, Status, User, effective
from grader.models.courses import sections_of
from grader.models.responses import AWAITS_SECOND_LOOK
from grader.services.review import outdated, replaced_marks
from grader.web import access

PAGE = 200
MOVED = Q(decision=None, suggestion__base__isnull=False) & ~Q(suggestion__score=F("suggestion__base__score"))
_FULL_POINTS = F("item__rubric__points")
_BLANK = Q(text="", is_handwritten=False)
_FILTERS = {
    "review": (gettext_lazy("To review"), Q(status__in=NEEDS_REVIEW)),
    "suggested": (Status.SUGGESTED.label, Q(status=Status.SUGGESTED)),
    "decided": (Status.DECIDED.label, Q(status=Status.DECIDED)),
    "full": (gettext_lazy("Full points"), Q(earned=_FULL_POINTS)),
    "some": (gettext_lazy("Some points"), Q(earned__gt=0, earned__lt=_FULL_POINTS)),
    "none": (gettext_lazy("No points"), Q(earned=0) & ~_BLANK & ~Q(status=Status.EXCUSED)),
    "blank": (gettext_lazy("Left blank"), _BLANK),
    "excused": (Status.EXCUSED.label, Q(status=Status.EXCUSED)),
    "second-look": (gettext_lazy("Second look asked for"), AWAITS_SECOND_LOOK),
    "moved": (gettext_lazy("Moved by your marks"), MOVED),
    "remembered": (gettext_lazy("Marked before"), Q(decision=None, suggestion__is_remembered=True)),
    "changed": (gettext_lazy("Your marks that a colleague changed"), Q()),
    "outdated": (gettext_lazy("Marked by key ideas that are gone"), Q()),
    "failed": (Status.FAILED.label, Q(status=Status.FAILED)),
}


def answers(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    teacher = access.user(request)
    responses = _filtered(assignment, request.GET, teacher)
    responses = responses.order_by("item__position", "student__name", "student__lookup")
    fields = ("pk", "text", "status", "earned", "item__position", "item__rubric__points", "student__key")
    learned = ("suggestion__base__score", "suggestion__like__response__text", "suggestion__like__score")
    page = Paginator(
        responses.values(*fields, "student__name", "is_handwritten", *learned, "suggestion__is_remembered"),
        PAGE,
    ).get_page(request.GET.get("page"))
    changes = {}
    if request.GET.get("show") == "changed":
        changes = replaced_marks.fetch_and_mark_seen(teacher, [row["pk"] for row in page])
    context = {
        "assignment": assignment,
        "items": assignment.items.select_related("rubric"),
        "sections": sections_of(assignment.course.students.exclude(section="")),
        "shown": {value: name for value, (name, _) in _FILTERS.items()},
        "page": page,
        "rows": [(row, Status(row["status"]).label, changes.get(row["pk"])) for row in page],
    }
    return render(request, "assignments/answers.html", context)


def _filtered(assignment: Assignment, query: QueryDict, teacher: User) -> QuerySet[Any]:
    shown = query.get("show", "")
    wanted = Q()
    if shown == "outdated":
        wanted = Q(pk__in=outdated.responses(assignment))
    elif shown == "changed":
        wanted = Q(pk__in=replaced_marks.marks_of(teacher).values("response"))
    elif shown in _FILTERS:
        _, wanted = _FILTERS[shown]
    position = query.get("question", "")
    if position.isdecimal():
        wanted &= Q(item__position=int(position[:9]))
    section = query.get("section")
    if section:
        members = [student.pk for student in assignment.course.students.all() if section in student.sections]
        wanted &= Q(student__in=members)
    for word in query.get("q", "").split()[:20]:
        wanted &= Q(text__icontains=word) | Q(student__name__icontains=word) | Q(student__key__icontains=word)
    responses = Response.objects.filter(item__assignment=assignment).with_status()
    scored: QuerySet[Any] = responses.annotate(earned=effective("score"))
    return scored.filter(wanted)

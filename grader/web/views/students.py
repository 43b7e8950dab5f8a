"""What a student sees by a personal link or an LMS's pass. No reference shows before release."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import Assignment, Item, Student
from grader.services import handing_in, links, throttling
from grader.services.handing_in import HandedInElsewhereError, Typed
from grader.services.lms import passes
from grader.text import fingerprint, storable, tidy
from grader.web import access, feedback, feedback_wording, page_language
from grader.web.lms.tags import link_token
from grader.web.too_many import too_many

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Box:
    item: Item
    typed: Typed
    handed_in: str | None
    is_in_conflict: bool = False

    @property
    def worth(self) -> str:
        return feedback_wording.in_points(self.item.rubric.points)

    @property
    def is_draft(self) -> bool:
        return self.typed.text != (self.handed_in or "")


def by_link(posts: throttling.Limit = throttling.LINK_POSTS) -> Callable[[View], View]:
    """Gives the view the student whose link it is, and runs it in their language.

    The address is the secret, so a form needs no cookie against forgery, which an LMS's frame may not have.
    """

    def decorate(view: View) -> View:
        @login_not_required
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, token: str, **ids: int) -> HttpResponse:
            is_a_pass = token.startswith(passes.PREFIX)
            student = passes.holder(token, ids.get("pk")) if is_a_pass else links.holder(token)
            if not student:
                if not throttling.WRONG_LINKS.allows(access.address(request)):
                    return too_many(request)
                return render(request, "students/no_link.html", {"is_a_pass": is_a_pass}, status=404)
            translation.activate(page_language.for_student(request, _assignment_at_hand(student, ids)))
            limit = posts if request.method == "POST" else throttling.LINK_VIEWS
            if not limit.allows(token):
                return too_many(request)
            try:
                return view(request, student, **ids)
            except Http404:
                return render(request, "students/closed.html", {"student": student}, status=404)

        return checked

    return decorate


def _assignment_at_hand(student: Student, ids: Mapping[str, int]) -> Assignment | None:
    """The page's own, or else the latest that is shared."""
    if "pk" in ids:
        return student.course.assignments.filter(pk=ids["pk"]).first()
    return student.course.assignments.filter(Q(is_open=True) | Q(is_released=True)).first()


@by_link()
def home(request: HttpRequest, student: Student) -> HttpResponse:
    handed_in = student.responses.filter(is_current=True, upload=None, box=None).values("item__assignment")
    drafted = student.answer_drafts.values("item__assignment")
    visible = Q(is_open=True) | Q(is_released=True) | Q(pk__in=handed_in) | Q(pk__in=drafted)
    only_id = passes.only_assignment(link_token(request))
    if only_id:
        visible &= Q(pk=only_id)
    context = {
        "student": student,
        "assignments": student.course.assignments.filter(visible),
        "handed_in": set(handed_in.values_list("item__assignment", flat=True)),
        "drafted": set(drafted.values_list("item__assignment", flat=True)),
    }
    return render(request, "students/home.html", context)


@by_link()
def assignment(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = get_object_or_404(student.course.assignments, pk=pk)
    if request.method == "POST":  # Even if it has closed, since the student must get their text back.
        return _hand_in(request, student, assignment)
    context: dict[str, object] = {"student": student, "assignment": assignment}
    if assignment.is_released:
        context["sheet"] = feedback.sheets(assignment, [student])[0]
        return render(request, "students/result.html", context)
    boxes = _boxes(assignment, student, handing_in.drafts(assignment, student))
    if assignment.is_open:
        return _form(request, student, assignment, boxes)
    typed_here = student.responses.filter(is_current=True, upload=None, box=None)
    through_link = set(typed_here.values_list("item", flat=True))
    context["boxes"] = [box for box in boxes if box.item.pk in through_link or box.is_draft]
    if not context["boxes"]:
        del context["assignment"]  # Its title stays hidden, since it may not have been set yet.
    return render(request, "students/closed.html", context)


@by_link(posts=handing_in.DRAFTS)
@require_POST
def draft(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = get_object_or_404(student.course.assignments, pk=pk)
    try:
        handing_in.save_drafts(assignment, student, _posted(request, assignment))
    except InputError as error:
        return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=409)
    return HttpResponse(status=204)


@by_link()
@require_POST
def second_look(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = get_object_or_404(student.course.assignments, pk=pk)
    message = tidy(storable(request.POST.get("message", "")))
    parts = feedback.sheets(assignment, [student])[0].parts if assignment.is_released else []
    parts_by_item = {str(part.item.pk): part for part in parts}
    part = parts_by_item.get(request.POST.get("item", ""))
    try:
        if not part or not part.explanation or part.is_pending:
            raise InputError(gettext("This mark is not final at the moment, so it cannot be questioned."))
        was_first = links.ask_for_second_look(part.explanation.response, message)
    except InputError as error:
        context = {
            "student": student,
            "heading": gettext("Not sent"),
            "problem": str(error),
            "texts": [message],
        }
        return render(request, "students/refused.html", context, status=409)
    if was_first:
        reply = gettext("Your teacher will take a second look.")
    else:
        reply = gettext("This is added to what you asked before. Your teacher will take a second look.")
    messages.success(request, reply)
    return redirect("student-assignment", link_token(request), pk)


def _hand_in(request: HttpRequest, student: Student, assignment: Assignment) -> HttpResponse:
    answers = _posted(request, assignment)
    try:
        handing_in.hand_in(assignment, student, answers)
    except InputError as error:
        if not assignment.is_open:
            texts = [typed.text for typed in answers.values()]
            context = {
                "student": student,
                "heading": gettext("Not handed in"),
                "problem": str(error),
                "texts": texts,
            }
            return render(request, "students/refused.html", context, status=403)
        conflicts = error.texts if isinstance(error, HandedInElsewhereError) else {}
        edited = {item: typed for item, typed in answers.items() if fingerprint(typed.text) != typed.seen}
        return _form(request, student, assignment, _boxes(assignment, student, edited, conflicts), str(error))
    return redirect("student-assignment", link_token(request), assignment.pk)


def _posted(request: HttpRequest, assignment: Assignment) -> dict[int, Typed]:
    answers = {}
    for item_id in assignment.items.filter(is_dropped=False).values_list("pk", flat=True):
        text = request.POST.get(f"answer-{item_id}")
        if text is not None:
            seen = storable(request.POST.get(f"seen-{item_id}", ""))[:16]
            answers[item_id] = Typed(tidy(storable(text)), seen)
    return answers


def _boxes(
    assignment: Assignment, student: Student, typed: Mapping[int, Typed], conflicts: Collection[int] = ()
) -> list[Box]:
    """A conflict that is shown has been seen, so handing in again settles it."""
    stored = handing_in.handed_in(assignment, student)
    boxes = []
    for item in assignment.items.filter(is_dropped=False).select_related("rubric"):
        text = stored.get(item.pk, "")
        shown = typed.get(item.pk, Typed(text, fingerprint(text)))
        if item.pk in conflicts:
            shown = Typed(shown.text, fingerprint(text))
        boxes.append(Box(item, shown, stored.get(item.pk), item.pk in conflicts))
    return boxes


def _form(
    request: HttpRequest, student: Student, assignment: Assignment, boxes: list[Box], problem: str = ""
) -> HttpResponse:
    context = {
        "student": student,
        "assignment": assignment,
        "boxes": boxes,
        "problem": problem,
        "has_handed_in": any(box.handed_in is not None for box in boxes),
        "has_drafts": any(box.is_draft for box in boxes),
    }
    return render(request, "students/answer.html", context)

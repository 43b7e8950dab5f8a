"""Arriving from an LMS. A student goes on to their own pages with a pass, and a teacher to `entering`."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET

from grader.errors import InputError
from grader.models import Launch, Platform
from grader.services.lms import enrolling, keys, launches, lms_courses, passes, placements
from grader.services.lms.messages import LaunchMessage
from grader.web import access, page_language
from grader.web.lms import frames, handshake
from grader.web.lms.forms import tool_addresses
from grader.web.too_many import too_many
from grader.web.views.lms import entering

View = Callable[[HttpRequest], HttpResponse]


def _open_to_an_lms(view: View) -> View:
    @login_not_required
    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not Platform.objects.exists():
            raise Http404
        translation.activate(page_language.for_student(request, None))
        if not launches.BY_ADDRESS.allows(access.address(request)):
            return too_many(request)
        try:
            return view(request)
        except InputError as error:
            return entering.refuse(request, error)

    return checked


@login_not_required
@require_GET
def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": keys.published()})


@_open_to_an_lms
def login(request: HttpRequest) -> HttpResponse:
    """In a frame a script also notes the state, for a browser that will not keep the cookie."""
    begun = handshake.begin(request, tool_addresses(request).launch)
    is_framed = frames.may_be_framed(request)
    if is_framed:
        in_new_tab = f"{reverse('lti-login')}?{(request.POST or request.GET).urlencode()}"
        response = render(request, "lms/launch/beginning.html", {"begun": begun, "in_new_tab": in_new_tab})
    else:
        response = redirect(begun.auth_url)
    response.set_cookie(begun.state, "1", max_age=launches.LOGIN_LASTS, path="/lti/")
    if is_framed or request.is_secure():
        response.cookies[begun.state]["secure"] = True
        # Python knows the Partitioned attribute only from 3.14 on.
        response.cookies[begun.state]["samesite"] = "None; Partitioned" if is_framed else "None"
    return response


@_open_to_an_lms
def launch(request: HttpRequest) -> HttpResponse:
    awaited = launches.awaited(request.POST.get("state", "").replace("\x00", ""))
    if not awaited:
        raise InputError(gettext("This page has run out, or has been opened before."))
    if "error" in request.POST:
        raise InputError(gettext("The LMS did not say who you are. You may have been logged out of it."))
    # Or else someone could have a classmate work under their name, by passing on their own launch.
    if awaited.state not in request.COOKIES and not frames.is_from_our_page(request):
        return render(request, "lms/launch/confirming.html", status=403)
    message, claims = handshake.verify(request, awaited)
    launches.note_accepted(awaited)
    if not message.context or not (message.teaches or (message.learns and not message.is_deep_linking)):
        raise InputError(gettext("This opens only for a course's teachers and students, from inside it."))
    if message.teaches:
        translation.activate(page_language.for_teacher(request))
        return entering.next_step(request, awaited, launches.keep(awaited, claims))
    return _let_student_in(awaited, message)


def _let_student_in(awaited: Launch, message: LaunchMessage) -> HttpResponse:
    lms_course = lms_courses.of_launch(awaited.platform, message)
    placement = placements.of_launch(lms_course, message) if lms_course else None
    if not lms_course or (message.names_an_assignment and not placement):
        raise InputError(gettext("Your teacher has yet to set this up."))
    course = lms_course.course
    if course.is_archived:
        raise InputError(gettext("This course has ended."))
    assignment = placement.assignment if placement else None
    may_answer = assignment.is_open if assignment else course.assignments.filter(is_open=True).exists()
    enrolment = enrolling.on_launch(lms_course, message, may_answer)
    if not enrolment:
        raise InputError(gettext("Your teacher has yet to find you in the class list."))
    token = passes.issue(enrolment, assignment)
    if assignment:
        return redirect("student-assignment", token, assignment.pk)
    return redirect("student-home", token)

"""A teacher's way in from an LMS. The first time, it asks for an account, a course and an assignment.

These pages may be in a frame with no cookies, so each form carries the launch's ticket.
"""

from dataclasses import dataclass

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from grader import addresses
from grader.errors import InputError
from grader.models import Assignment, Launch, LmsCourse, Placement, User
from grader.services import copying
from grader.services.lms import launches, lms_courses, placements, platforms, teachers
from grader.services.lms.messages import LaunchMessage
from grader.text import fingerprint, storable, tidy
from grader.web import access
from grader.web.lms import frames
from grader.web.lms.forms import tool_addresses
from grader.web.middleware import content_policy

_TICKET_IN_SESSION = "lms_ticket"


@dataclass(frozen=True)
class Arrival:
    request: HttpRequest
    launch: Launch
    ticket: str
    message: LaunchMessage

    def posted(self, name: str) -> str:
        """Only what our own page sent, never the LMS's."""
        return self.request.POST.get(name, "") if "ticket" in self.request.POST else ""

    def page(self, name: str, **context: object) -> HttpResponse:
        context |= {"ticket": self.ticket, "launch": self.message, "platform": self.launch.platform}
        return render(self.request, f"lms/entering/{name}.html", context)


@login_not_required
@csrf_exempt
@require_POST
def go_on(request: HttpRequest) -> HttpResponse:
    ticket = request.POST.get("ticket", "")
    launch = launches.of_ticket(ticket) if frames.is_from_our_page(request) else None
    if not launch:
        return refuse(request, InputError(gettext("This page has run out, or has been opened before.")))
    if request.POST.get("step") == "log in":
        request.session[_TICKET_IN_SESSION] = ticket
        return redirect("join-lms-account")
    return next_step(request, launch, ticket)


def join_account(request: HttpRequest) -> HttpResponse:
    """In a tab of its own, after logging in."""
    ticket = request.session.get(_TICKET_IN_SESSION, "")
    launch = launches.of_ticket(ticket)
    if not launch:
        return redirect("home")
    arrival = Arrival(request, launch, ticket, LaunchMessage.model_validate(launch.claims))
    if request.method != "POST":
        return arrival.page("join")
    try:
        teachers.join(launch.platform, arrival.message, access.user(request))
    except InputError as error:
        return refuse(request, error)
    del request.session[_TICKET_IN_SESSION]
    return arrival.page("joined") if arrival.message.is_deep_linking else next_step(request, launch, ticket)


def refuse(request: HttpRequest, error: InputError) -> HttpResponse:
    return render(request, "lms/launch/refused.html", {"problem": str(error)}, status=403)


def next_step(request: HttpRequest, launch: Launch, ticket: str) -> HttpResponse:
    """Acts on the answer that the request brings, if any, and asks whatever is still unknown."""
    arrival = Arrival(request, launch, ticket, LaunchMessage.model_validate(launch.claims))
    try:
        if arrival.message.deployment not in launch.platform.deployments:
            raise InputError(gettext("An admin of Facet Grader has yet to allow this deployment."))
        return _from_account(arrival)
    except InputError as error:
        return refuse(request, error)


def _from_account(arrival: Arrival) -> HttpResponse:
    platform = arrival.launch.platform
    if arrival.posted("step") == "new account":
        teachers.start_afresh(platform, arrival.message)
    teacher = teachers.account_of(platform, arrival.message)
    if not teacher:
        return arrival.page("account", may_start_afresh=teachers.may_start_afresh(platform, arrival.message))
    translation.activate(teacher.language or translation.get_language())
    return _from_course(arrival, teacher)


def _from_course(arrival: Arrival, teacher: User) -> HttpResponse:
    platform = arrival.launch.platform
    joinable = {str(course.pk): course for course in lms_courses.joinable(teacher)}
    chosen = arrival.posted("course")
    if chosen == "new" or chosen in joinable:
        lms_courses.join(platform, arrival.message, joinable.get(chosen), teacher)
    lms_course = lms_courses.of_launch(platform, arrival.message)
    if not lms_course:
        return arrival.page("course", courses=joinable.values())
    lms_courses.admit(lms_course, teacher)
    return _from_assignment(arrival, teacher, lms_course)


def _from_assignment(arrival: Arrival, teacher: User, lms_course: LmsCourse) -> HttpResponse:
    message = arrival.message
    placement = None
    if not message.is_deep_linking:
        placement = placements.of_launch(lms_course, message)
        if placement or not message.names_an_assignment or lms_course.course.is_archived:
            return _open(arrival, teacher, lms_course, placement)
    if lms_course.course.is_archived:
        raise InputError(
            gettext("This course is archived, so nothing in it can change. An admin can reopen it.")
        )
    original = placements.original_of(lms_course, message, teacher)
    with transaction.atomic():
        assignment = _chosen_assignment(arrival, teacher, lms_course, original)
        if assignment and message.is_deep_linking:
            placement = placements.place(lms_course, assignment, teacher, _key_of(arrival))
        elif assignment:
            placement = placements.choose(lms_course, message, assignment, teacher)
    if not placement:
        return arrival.page("assignment", course=lms_course.course, original=original)
    if message.is_deep_linking:
        return _back_to_the_lms(arrival, placement)
    return _open(arrival, teacher, lms_course, placement)


def _chosen_assignment(
    arrival: Arrival, teacher: User, lms_course: LmsCourse, original: Assignment | None
) -> Assignment | None:
    course = lms_course.course
    chosen = arrival.posted("assignment")
    title = tidy(storable(arrival.posted("title")))[: copying.LONGEST_NAME]
    if chosen == "new" and title:
        sent_before = course.assignments.filter(placements__key=_key_of(arrival), title=title).first()
        return sent_before or course.assignments.create(title=title)
    if chosen == "copy" and original:
        return copying.copy_assignment(
            original, course, arrival.message.link_title or original.title, teacher
        )
    return course.assignments.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None


def _key_of(arrival: Arrival) -> str:
    return fingerprint(arrival.launch.state)


def _back_to_the_lms(arrival: Arrival, placement: Placement) -> HttpResponse:
    message = arrival.message
    if not addresses.is_secure(message.return_url):
        raise InputError(gettext("The LMS must be reached by HTTPS."))
    reply = placements.deep_link_reply(placement, message, tool_addresses(arrival.request).launch)
    response = arrival.page("returning", reply=reply)
    origins = arrival.launch.platform.origins
    response["Content-Security-Policy"] = content_policy(
        origins, [addresses.origin_of(message.return_url), *origins]
    )
    return response


def _open(
    arrival: Arrival, teacher: User, lms_course: LmsCourse, placement: Placement | None
) -> HttpResponse:
    """A teacher's pages need cookies and are never framed, so from a frame they open in a new tab."""
    assignment = placement.assignment if placement else None
    if frames.may_be_framed(arrival.request) and arrival.posted("step") != "open":
        return arrival.page("ready", lms_course=lms_course, assignment=assignment, teacher=teacher)
    if launches.use_login(arrival.launch):
        auth.login(arrival.request, teacher)
        arrival.request.session[platforms.login_mark(arrival.launch.platform)] = True
    return redirect(_first_page(lms_course, assignment))


def _first_page(lms_course: LmsCourse, assignment: Assignment | None) -> str:
    if not assignment:
        return reverse("course", args=[lms_course.course_id])
    if not assignment.items.exists():
        return reverse("edit-assignment", args=[assignment.pk])
    has_answers = assignment.items.filter(responses__isnull=False).exists()
    return reverse("assignment" if has_answers else "share", args=[assignment.pk])

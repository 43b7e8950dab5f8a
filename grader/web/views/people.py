"""Admins add people, choose their roles and their courses, and archive courses."""

from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.models import Course, User
from grader.services import courses, passwords, people, teacher_departures
from grader.services.single_sign_on import setup as single_sign_on
from grader.services.single_sign_on import ties
from grader.web import access
from grader.web.forms import CourseMembersForm, PersonForm
from grader.web.views.accounts import link_address


def index(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    context = {
        "people": User.objects.all(),
        "courses": Course.objects.prefetch_related("members"),
        "untaught": teacher_departures.untaught_courses(),
        "with_known_links": teacher_departures.courses_with_known_links(),
    }
    return render(request, "people/index.html", context)


def add(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    form = PersonForm(request.POST or None)
    if form.is_valid():
        people.add_person(form.instance, admin)
        return _give_link(request, form.instance)
    return render(request, "people/edit.html", {"form": form})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    person = get_object_or_404(User, pk=pk)
    form = PersonForm(request.POST or None, instance=User.objects.get(pk=pk))
    _remember_what_is_shown(form)
    # Nobody can lock themselves out, so there is always an admin.
    if person == admin:
        form.fields["is_admin"].disabled = True
        form.fields["is_active"].disabled = True
    if form.is_valid():
        changes = {field: getattr(form.instance, field) for field in form.changed_data}
        person = people.change_person(pk, changes, admin)
        messages.success(request, gettext("Saved {name}.").format(name=person))
        return redirect("people")
    context = {"form": form, "person": person, "ties": ties.in_force(person)}
    return render(request, "people/edit.html", context)


@require_POST
def link(request: HttpRequest, pk: int) -> HttpResponse:
    access.admin(request)
    return _give_link(request, get_object_or_404(User, pk=pk))


def members(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    course = get_object_or_404(Course, pk=pk)
    form = CourseMembersForm(request.POST or None, instance=course)
    _remember_what_is_shown(form)
    if form.is_valid():
        if "name" in form.changed_data:
            course.save(update_fields=["name"])
        shown = _teachers_shown(request, form)
        ticked = form.cleaned_data["members"]
        added = [teacher for teacher in ticked if teacher.pk not in shown]
        removed = shown - {teacher.pk for teacher in ticked}
        people.change_teachers(course, added, removed, admin)
        messages.success(request, gettext("Saved {name}.").format(name=course))
        return redirect("people")
    return render(request, "people/members.html", {"form": form, "course": course})


@require_POST
def answer_offer_of_links(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    course = get_object_or_404(Course, pk=pk)
    replace = request.POST.get("action") == "replace"
    if not teacher_departures.resolve(course, replace, admin):
        message = gettext("The links of {course} have been seen to already.")
        messages.info(request, message.format(course=course))
    elif replace:
        message = gettext("The students of {course} have new links, for its teachers to hand out.")
        messages.success(request, message.format(course=course))
    return redirect("people")


@require_POST
def archive(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    course = get_object_or_404(Course, pk=pk)
    archived = request.POST.get("archived") == "on"
    courses.set_archived(course, archived, admin)
    message = gettext("{course} is archived.") if archived else gettext("{course} is open again.")
    messages.success(request, message.format(course=course))
    return redirect("people")


def _give_link(request: HttpRequest, person: User) -> HttpResponse:
    if not person.is_active:
        message = gettext("{person} may not log in, so no password link was made.")
        messages.info(request, message.format(person=person))
        return redirect("person", person.pk)
    link = passwords.PasswordLink(person)
    passwords.issue(link, access.user(request))
    address = link_address(request, link)
    should_mail = bool(settings.SENDS_MAIL and person.email)
    is_mailed = should_mail and passwords.mail(link, address)
    context = {
        "person": person,
        "address": address,
        "should_mail": should_mail,
        "is_mailed": is_mailed,
        "provider": single_sign_on.active(),
    }
    return render(request, "people/link.html", context)


def _remember_what_is_shown(form: BaseForm) -> None:
    """`changed_data` is then what the admin changed, so a stale page undoes nothing done since."""
    for field in form.fields.values():
        field.show_hidden_initial = not form.is_bound or "initial-name" in form.data


def _teachers_shown(request: HttpRequest, form: CourseMembersForm) -> set[int]:
    if not form.fields["members"].show_hidden_initial:
        return {teacher.pk for teacher in form.initial["members"]}
    shown = request.POST.getlist("initial-members")
    return {pk for pk in User.objects.values_list("pk", flat=True) if str(pk) in shown}

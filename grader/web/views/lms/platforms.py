"""For admins: registering an LMS, testing the connection, and rotating the key."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.models import Platform, ToolKey
from grader.services.lms import checking, keys, platforms, registering
from grader.web import access
from grader.web.files import whole_address
from grader.web.lms.forms import InvitationForm, PlatformForm, tool_addresses


def index(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    form = InvitationForm(request.POST or None)
    invitation = ""
    if form.is_valid():
        secret = registering.invite(form.instance, admin)
        invitation = whole_address(request, reverse("lti-register", args=[secret]))
        form = InvitationForm()
    context = {
        "form": form,
        "invitation": invitation,
        "platforms": Platform.objects.all(),
        "newest_key": ToolKey.objects.last(),
        "is_local": not settings.BEHIND_PROXY,
    }
    return render(request, "lms/platforms.html", context)


def add(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    form = PlatformForm(request.POST or None)
    if form.is_valid():
        platforms.add(form.instance, admin)
        return redirect("platform", form.instance.pk)
    context = {"form": form, "tool": tool_addresses(request), "is_platform": True}
    return render(request, "lms/edit_platform.html", context)


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    form = PlatformForm(request.POST or None, instance=get_object_or_404(Platform, pk=pk))
    if form.is_valid():
        platforms.change(form.instance, form.changed_data, admin)
        messages.success(request, gettext("Saved {name}.").format(name=form.instance))
        return redirect("platform", pk)
    context = {"form": form, "tool": tool_addresses(request), "is_platform": True}
    return render(request, "lms/edit_platform.html", context)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    platform = get_object_or_404(Platform, pk=pk)
    action, _, subject = request.POST.get("action", "").partition(" ")
    if action == "remove":
        platforms.remove(platform, admin, request.session.session_key)
        return redirect("platforms")
    if action in ("on", "off"):
        platforms.switch(platform, action == "on", admin, request.session.session_key)
    elif action == "allow":
        platforms.allow_deployment(platform, subject, admin)
    elif action == "separate" and subject.isdecimal():
        platforms.separate_account(
            get_object_or_404(platform.accounts, pk=subject[:18], user__is_active=True), admin
        )
    else:
        context = {
            "platform": platform,
            "is_platform": True,
            "checks": checking.run(platform) if action == "test" and platform.client_id else [],
            "refused_deployments": platforms.refused_deployments(platform),
            "accounts": platform.accounts.select_related("user").order_by("user__username"),
        }
        return render(request, "lms/platform.html", context)
    return redirect("platform", pk)


@require_POST
def rotate_key(request: HttpRequest) -> HttpResponse:
    keys.rotate(access.admin(request))
    messages.success(request, gettext("A new key signs from now on. Each LMS fetches it by itself."))
    return redirect("platforms")

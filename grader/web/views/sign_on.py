"""Going to the school's provider to log in, and coming back."""

import logging

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_POST

from grader.services import throttling
from grader.services.single_sign_on import setup, ties
from grader.services.single_sign_on.identities import Identity
from grader.web import access
from grader.web.single_sign_on import client
from grader.web.single_sign_on.client import Errand
from grader.web.single_sign_on.failures import ProviderError
from grader.web.too_many import too_many

logger = logging.getLogger(__name__)


@login_not_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("next", "")
    is_safe = url_has_allowed_host_and_scheme(wanted, request.get_host(), request.is_secure())
    return go_to_provider(request, {"next": wanted} if is_safe else {})


@require_POST
def tie_own_account(request: HttpRequest) -> HttpResponse:
    return go_to_provider(request, {"own_account": access.user(request).pk})


def go_to_provider(request: HttpRequest, errand: Errand) -> HttpResponse:
    provider = setup.active()
    if not provider:
        return _turn_back(request, errand, gettext("Single sign-on is off."))
    if not throttling.SIGN_ONS_BY_ADDRESS.allows(access.address(request)):
        return too_many(request)
    try:
        address = iri_to_uri(client.begin(request, provider, errand))
    except ProviderError as error:
        return _provider_failed(request, errand, error)
    # A redirect would be part of sending the form, which the content policy keeps to this host.
    response = render(request, "single_sign_on/leaving.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@login_not_required
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    provider = setup.active()
    if not provider:
        return _turn_back(request, {}, gettext("Single sign-on is off."))
    errand = client.errand_of(request, provider)
    if errand is None:
        return _turn_back(request, {}, str(ties.start_again()))
    if request.GET.get("error") == "access_denied":
        return _turn_back(
            request, errand, gettext("The school's login was cancelled, or did not let you in.")
        )

    visitor = access.address(request)
    if not throttling.SIGN_ONS_BY_ADDRESS.allows(visitor):
        return too_many(request)
    try:
        response = _do_errand(request, errand, client.finish(request, provider))
    except ProviderError as error:
        return _provider_failed(request, errand, error)
    except ties.SignInRefusedError as refusal:
        return _turn_back(request, errand, str(refusal))
    throttling.SIGN_ONS_BY_ADDRESS.forgive(visitor)  # For going,
    throttling.SIGN_ONS_BY_ADDRESS.forgive(visitor)  # and for coming back.
    return response


def _do_errand(request: HttpRequest, errand: Errand, identity: Identity) -> HttpResponse:
    tied = gettext("From now on you can log in as {school_account}.").format(school_account=identity.shown_as)
    if "own_account" in errand:
        if request.user.pk != errand["own_account"]:
            raise ties.start_again()
        ties.tie_own_account(identity, access.user(request))
        messages.success(request, tied)
        return redirect("account")

    if "invited" in errand:
        person = ties.accept_invitation(identity, errand["invited"], errand["link_secret"])
        messages.success(request, tied)
    else:
        person = ties.sign_in(identity)
    auth.login(request, person)
    request.session[setup.MADE_BY_PROVIDER] = True
    return HttpResponseRedirect(errand.get("next") or reverse("home"))


def _provider_failed(request: HttpRequest, errand: Errand, error: ProviderError) -> HttpResponse:
    logger.warning("Single sign-on failed. %s", error)
    message = gettext(
        "The school's login cannot be used just now. Try again in a while, or tell your admin. "
        "Passwords still work."
    )
    return _turn_back(request, errand, message)


def _turn_back(request: HttpRequest, errand: Errand, message: str) -> HttpResponse:
    """To the page where the errand began."""
    messages.error(request, message)
    if "own_account" in errand:
        return redirect("account")
    if "link_page" in errand:
        return HttpResponseRedirect(errand["link_page"])
    if "next" in errand:
        return redirect_to_login(errand["next"])
    return redirect("login")

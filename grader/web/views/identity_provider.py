"""For admins: setting up single sign-on, testing it, switching it on, and removing a person's tie."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import IdentityProvider, ProviderTie
from grader.services.single_sign_on import setup, ties
from grader.web import access
from grader.web.single_sign_on import client
from grader.web.single_sign_on.failures import ProviderError
from grader.web.single_sign_on.form import ProviderForm


def page(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    stored = IdentityProvider.objects.first() or IdentityProvider()
    form = ProviderForm(request.POST if request.method == "POST" else None, stored)
    if form.is_valid():
        provider = form.provider
        try:
            setup.save(provider, form.cleaned_data["secret"], admin, request.session.session_key)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            if stored.is_on and not provider.is_on:
                warning = gettext("Single sign-on is off until you switch it on with these settings.")
                messages.warning(request, warning)
            _report_test(request, provider)
            return redirect("single-sign-on")
    context = {
        "form": form,
        "provider": stored,
        "lacks_secret": setup.lacks_secret(),
        "redirect_address": client.redirect_address(request),
        "own_tie": ties.current(admin),
    }
    return render(request, "single_sign_on/page.html", context)


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    provider = IdentityProvider.objects.first()
    action = request.POST.get("action")
    try:
        if action == "on" and provider:
            client.check_connection(request, provider)
            setup.switch_on(request.POST.get("shown", ""), admin)
        elif action == "off":
            setup.switch_off(admin, request.session.session_key)
    except InputError as error:
        messages.error(request, str(error))
    except ProviderError as error:
        messages.error(request, error.translated())
    return redirect("single-sign-on")


@require_POST
def remove_tie(request: HttpRequest, pk: int) -> HttpResponse:
    admin = access.admin(request)
    tie = get_object_or_404(ProviderTie, pk=pk)
    try:
        person = ties.remove(tie, admin)
    except InputError as error:
        messages.error(request, str(error))
    else:
        if person == admin:
            auth.update_session_auth_hash(request, person)
        messages.success(request, gettext("The tie is removed."))
    return redirect("person", tie.user_id)


def _report_test(request: HttpRequest, provider: IdentityProvider) -> None:
    try:
        client.check_connection(request, provider)
    except ProviderError as error:
        messages.error(
            request, gettext("Saved, but the test failed. {cause}").format(cause=error.translated())
        )
    else:
        messages.success(request, gettext("Saved. The provider answers, and did not refuse the secret."))

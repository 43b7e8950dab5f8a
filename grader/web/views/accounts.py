"""Getting in: the first admin's link, logging in, links that set a password, and the account's own page."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.models import ApiToken, User
from grader.services import passwords, people, throttling
from grader.services.single_sign_on import setup as single_sign_on
from grader.services.single_sign_on import ties
from grader.text import storable
from grader.web import access
from grader.web.files import whole_address
from grader.web.forms import FirstAdminForm, ForgottenPasswordForm, LanguageForm, TokenForm
from grader.web.too_many import too_many
from grader.web.views import sign_on


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not people.setup_allowed(token):
        return redirect("home")
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        people.create_first_admin(user)
        auth.login(request, user)
        messages.success(request, gettext("Your account is ready. You are both an admin and a teacher."))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class Login(views.LoginView):
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            **context, needs_first_admin=people.needs_first_admin(), provider=single_sign_on.active()
        )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        username = storable(str(UsernameField().to_python(request.POST.get("username", ""))))
        # A new password brings a new stamp, and so lifts a lock-out at every address.
        name = f"{username.upper()} {people.login_stamp_of(username)}"
        address = access.address(request)
        limits = (
            (throttling.LOGINS_BY_NAME_AND_ADDRESS, name, address),
            (throttling.LOGINS_BY_ADDRESS, address),
            (throttling.LOGINS_BY_NAME, name),
        )
        if not all(limit.allows(*who) for limit, *who in limits):
            return too_many(request)
        response = super().post(request, *args, **kwargs)
        if request.user.is_authenticated:
            for limit, *who in limits:
                limit.forgive(*who)
        return response


class ChangePassword(views.PasswordChangeView):
    template_name = "accounts/password.html"

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        person = access.user(self.request)
        if passwords.set_password(person, form.cleaned_data["new_password1"]):
            auth.update_session_auth_hash(self.request, person)
            messages.success(self.request, gettext("Your password is changed."))
        return redirect("home")


class Welcome(views.PasswordResetConfirmView):
    template_name = "accounts/welcome.html"
    token_generator = passwords.LinkChecker()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, provider=single_sign_on.active())

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.POST.get("action") != "provider":
            return super().post(request, *args, **kwargs)
        secret = request.session[views.INTERNAL_RESET_SESSION_TOKEN]
        return sign_on.go_to_provider(
            request, {"invited": self.user.pk, "link_secret": secret, "link_page": request.path}
        )

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        person = form.user
        assert isinstance(person, User)
        if not passwords.set_password(person, form.cleaned_data["new_password1"]):
            return redirect(self.request.path)
        auth.login(self.request, person)
        return redirect("home")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    """The reply is the same whether or not the address has an account."""
    form = ForgottenPasswordForm(request.POST or None)
    if settings.SENDS_MAIL and form.is_valid():
        email = form.cleaned_data["email"].lower()
        if not (
            throttling.LOGINS_BY_ADDRESS.allows(access.address(request))
            and throttling.RESET_MAILS.allows(email)
        ):
            return too_many(request)
        if passwords.mail_server_answers():
            for person in User.objects.filter(email__iexact=email, is_active=True):
                if ties.may_reset_password(person):
                    link = passwords.PasswordLink(person)
                    passwords.mail_reset(link, link_address(request, link))
            messages.success(request, gettext("If that address has an account, a link is on its way."))
            return redirect("login")
        messages.error(request, gettext("No link was sent, because the mail server cannot be used just now."))
    context = {"form": form, "sends_mail": settings.SENDS_MAIL, "provider": single_sign_on.active()}
    return render(request, "accounts/forgotten.html", context)


def account(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        secret = people.create_token(access.user(request), form.cleaned_data["name"])
        form = TokenForm()
    language_form = LanguageForm(initial={"language": access.user(request).language})
    context = {
        "form": form,
        "secret": secret,
        "language_form": language_form,
        "provider": single_sign_on.active(),
        "tie": ties.current(access.user(request)),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    people.set_language(access.user(request), form.cleaned_data["language"])
    return redirect("account")


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    actor = access.user(request)
    tokens = ApiToken.objects.all() if actor.is_admin else actor.tokens.all()
    token = get_object_or_404(tokens, pk=pk)
    people.revoke_token(token, actor)
    messages.success(request, gettext("That token no longer works."))
    return redirect("account") if token.user == actor else redirect("person", token.user_id)


def link_address(request: HttpRequest, link: passwords.PasswordLink) -> str:
    return whole_address(request, reverse("welcome", args=link.address_parts))

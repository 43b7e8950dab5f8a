"""The page that an LMS opens, in a frame of its own, in order to register itself."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt

from grader import addresses
from grader.errors import InputError
from grader.services import throttling
from grader.services.lms import registering
from grader.services.lms.requesting import LmsError
from grader.web import access
from grader.web.lms.forms import tool_addresses
from grader.web.too_many import too_many


@login_not_required
@csrf_exempt
def register(request: HttpRequest, token: str) -> HttpResponse:
    platform = registering.invited(token).first()
    if not platform:
        if not throttling.WRONG_LINKS.allows(access.address(request)):
            return too_many(request)
        problem = gettext("This registration address has been used, or has run out.")
        return render(request, "lms/register.html", {"problem": problem}, status=404)
    configuration_url = request.GET.get("openid_configuration", "")
    context: dict[str, object] = {"platform": platform, "origin": addresses.origin_of(configuration_url)}
    if request.method != "POST":
        return render(request, "lms/register.html", context)
    try:
        registration_token = request.GET.get("registration_token", "")
        registering.register(platform, configuration_url, registration_token, tool_addresses(request))
    except InputError as error:
        return render(request, "lms/register.html", context | {"problem": str(error)}, status=400)
    except LmsError as error:
        context |= {"problem": str(error), "reply": error.reply}
        return render(request, "lms/register.html", context, status=400)
    return render(request, "lms/register.html", context | {"is_done": True})

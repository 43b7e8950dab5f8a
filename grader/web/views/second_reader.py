"""For admins: setting up the second reader, testing it, and switching it on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import SecondReader, SecondReading
from grader.services.second_reader import agreement, backlog, connection_test, setup
from grader.services.secret_files import SECOND_READER_KEY
from grader.web import access
from grader.web.second_reader.form import ServerForm


def page(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    reader = SecondReader.objects.first() or SecondReader()
    form = ServerForm(
        request.POST if request.method == "POST" else None,
        initial={"address": reader.address, "model": reader.model},
        has_key=bool(SECOND_READER_KEY.secret_for(reader.address)),
    )
    if form.is_valid():
        setup.save_and_test(form.cleaned_data["address"], form.cleaned_data["model"], form.new_key, admin)
        if reader.is_on and not setup.active():
            messages.warning(
                request, gettext("The second reader is off until you switch it on with these settings.")
            )
        return redirect("second-reader")
    readings = SecondReading.objects.filter(model=reader.model)
    context = {
        "form": form,
        "reader": reader,
        "sample": connection_test.SAMPLE,
        "unread": backlog.unread(reader).count() if reader.is_on else 0,
        "read": readings.filter(outcome=SecondReading.Outcome.READ).count(),
        "unusable": readings.filter(outcome=SecondReading.Outcome.UNUSABLE).count(),
        "agreement": agreement.with_teachers(readings),
    }
    return render(request, "second_reader/page.html", context)


def wait_for_test(request: HttpRequest) -> HttpResponse:
    """The page asks this while a test is under way, and is loaded again when it ends."""
    access.admin(request)
    reader = SecondReader.objects.first()
    if reader and reader.is_being_tested:
        return HttpResponse(status=204)
    return HttpResponse(headers={"HX-Refresh": "true"})


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    admin = access.admin(request)
    action = request.POST.get("action")
    try:
        if action == "on":
            setup.switch_on(request.POST.get("shown", ""), "reads_earlier" in request.POST, admin)
        elif action == "off":
            setup.switch_off(admin)
        elif action == "retry":
            setup.try_again()
    except InputError as error:
        messages.error(request, str(error))
    return redirect("second-reader")

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from grader.models import User
from grader.services import notices
from grader.web.middleware import Handler


def show(respond: Handler) -> Handler:
    """Puts a person's waiting notices at the top of the next whole page."""

    def add_messages(request: HttpRequest) -> HttpResponse:
        if "HX-Request" not in request.headers and isinstance(request.user, User):
            for text in notices.take(request.user):
                messages.warning(request, text)
        return respond(request)

    return add_messages

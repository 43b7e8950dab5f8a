"""Whatever a request may have changed is compared with the LMS afterwards, so no view has to remember to."""

from weakref import WeakKeyDictionary

from django.http import HttpRequest, HttpResponse

from grader.models import Assignment, Course
from grader.services.lms import scheduling
from grader.web.middleware import Handler

_expected: WeakKeyDictionary[HttpRequest, set[Assignment | Course]] = WeakKeyDictionary()


def expect(request: HttpRequest, target: Assignment | Course) -> None:
    # By id, since the view may delete it.
    _expected.setdefault(request, set()).add(type(target)(pk=target.pk))


def follow(respond: Handler) -> Handler:
    def note_afterwards(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        targets = _expected.pop(request, ())
        if response.status_code < 500:
            for target in targets:
                scheduling.note_change(target)
        return response

    return note_afterwards

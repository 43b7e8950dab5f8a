"""The API as a whole: who is asking, and how refusals are worded."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.security import HttpBearer

from grader.api import courses, question_updates, questions, responses
from grader.api.refusals import TOO_LARGE
from grader.errors import InputError
from grader.models import User
from grader.services import people
from grader.services.question_updates import NewerUpdateError
from grader.services.review.decisions import ReplacedError, StaleDecisionError


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        owner = people.token_owner(token)
        if owner:
            request.user = owner
        return owner


# The browsable docs would load scripts from another host.
api = NinjaAPI(title="Facet Grader", version="1", auth=Token(), docs_url=None, urls_namespace="api")
for _module in (questions, courses, responses, question_updates):
    api.add_router("", _module.router)


def _refuse(error: type[Exception], status: int, describe: Callable[[Any], str] = str) -> None:
    def respond(request: HttpRequest, raised: Any) -> HttpResponse:
        return api.create_response(request, {"detail": describe(raised)}, status=status)

    api.add_exception_handler(error, respond)


def _describe_validation(error: ValidationError) -> str:
    problems = []
    for problem in error.errors[:10]:
        place = ".".join(str(part) for part in problem["loc"])
        problems.append(f"{place}: {problem['msg']}")
    return "; ".join(problems)


_refuse(InputError, 400)
_refuse(PermissionDenied, 403)
_refuse(Http404, 404, lambda _: "There is no such thing, or it is not in a course of yours.")
_refuse(StaleDecisionError, 409)
_refuse(ReplacedError, 409)
_refuse(NewerUpdateError, 409)
_refuse(RequestDataTooBig, 413, lambda _: TOO_LARGE)
_refuse(ValidationError, 422, _describe_validation)

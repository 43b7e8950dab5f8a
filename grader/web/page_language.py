"""Choosing a page's language. Teachers have fewer than students, so that no page of theirs is a mixture."""

from collections.abc import Collection

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from grader.engine.languages import ENGLISH
from grader.locale import TEACHER_LANGUAGES
from grader.models import Assignment, User
from grader.services import feedback_language
from grader.web.middleware import Handler

_API_PATH = "/api/"
_STUDENTS_PATH = "/s/"


def by_browser(respond: Handler) -> Handler:
    """Outside all other middleware, some of which answers with pages of its own."""

    def translate(request: HttpRequest) -> HttpResponse:
        language = ENGLISH
        if request.path.startswith(_STUDENTS_PATH):
            language = for_student(request, None)
        elif not request.path.startswith(_API_PATH):
            language = for_teacher(request)
        with translation.override(language):  # Whatever is activated further in also ends here.
            return respond(request)

    return translate


def by_account(respond: Handler) -> Handler:
    def translate(request: HttpRequest) -> HttpResponse:
        is_for_teachers = not request.path.startswith((_API_PATH, _STUDENTS_PATH))
        if is_for_teachers and isinstance(request.user, User) and request.user.language:
            translation.activate(request.user.language)
        return respond(request)

    return translate


def for_teacher(request: HttpRequest) -> str:
    return _first_of(_asked_for(request), TEACHER_LANGUAGES)


def for_student(request: HttpRequest, assignment: Assignment | None) -> str:
    """The browser's, or else the questions'. Most browsers add English as a last resort, unasked."""
    asked = _asked_for(request)
    language = _first_of(asked, dict(settings.LANGUAGES))
    if assignment and language == ENGLISH and asked[:1] != [ENGLISH]:
        return feedback_language.of_questions(assignment) or ENGLISH
    return language


def for_sheets(request: HttpRequest, assignment: Assignment) -> str:
    chosen = request.GET.get("language", "")
    return chosen if chosen in dict(settings.LANGUAGES) else feedback_language.for_handing_out(assignment)


def _asked_for(request: HttpRequest) -> list[str]:
    """The most wanted first, and without their regions."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return [tag.partition("-")[0] for tag, quality in accepted if quality > 0]


def _first_of(asked: list[str], offered: Collection[str]) -> str:
    for language in asked:
        if language in offered:
            return language
    return ENGLISH

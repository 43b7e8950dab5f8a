"""The question bank: searching, adding, copying, sharing, importing and exporting."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from grader.engine import rubric as plain
from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.errors import InputError
from grader.formats.banks import BankFormat, write_bank
from grader.formats.fault_wording import page_message
from grader.formats.questions import parse_question
from grader.models import Event, Question, Reference, User
from grader.models.questions import QuestionQuerySet
from grader.services import audit, authoring, edits
from grader.services.importing import undoing
from grader.text import squeeze
from grader.web import access, files
from grader.web.forms import NewQuestionForm
from grader.web.scheme_summary import SchemeSummary

PAGE = 100
FORMAT_NAMES = {
    BankFormat.JSON: gettext_lazy("Facet Grader (JSON, keeps everything)"),
    BankFormat.SHEET: gettext_lazy("Spreadsheet (CSV)"),
    BankFormat.MOODLE_XML: "Moodle XML",
    BankFormat.GIFT: "GIFT",
    BankFormat.QTI: "Canvas QTI",
}


def index(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    shareable = Question.objects.shareable_by(user)
    found = _found(request).select_related("current", "owner")
    found = found.annotate(
        is_ready=Exists(Reference.objects.filter(rubric=OuterRef("current"))),
        is_shareable=Exists(shareable.filter(pk=OuterRef("pk"))),
    )
    context = {
        "page": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "with_pending_edits": edits.questions_with_pending_edits(user),
        "formats": FORMAT_NAMES,
        "imports": undoing.question_files(access.user(request))[:5],
        "has_other_banks": access.questions(request).exclude(owner=user).exists(),
        # Alone on a laptop, there is nobody to share with.
        "offers_sharing": _has_colleagues(user) and shareable.filter(pk__in=_found(request)).exists(),
    }
    return render(request, "questions/index.html", context)


def question(request: HttpRequest, pk: int) -> HttpResponse:
    user = access.user(request)
    question = access.question(request, pk)
    content = question.rubric.to_engine()
    bank_versions = question.versions.filter(based_on=None, scaled_from=None)
    items = question.items.filter(assignment__course__in=access.courses(request))
    context = {
        "question": question,
        "rubric": content,
        "summaries": [SchemeSummary(reference, content.points) for reference in content.references],
        "versions": bank_versions.select_related("created_by").order_by("-version"),
        "items": items.select_related("assignment__course"),
        "is_pending": edits.questions_with_pending_edits(user).filter(pk=pk).exists(),
        "is_editable": Question.objects.editable_by(user).filter(pk=pk).exists(),
        "offers_sharing": _has_colleagues(user)
        and Question.objects.shareable_by(user).filter(pk=pk).exists(),
    }
    return render(request, "questions/question.html", context)


@require_POST
def share(request: HttpRequest) -> HttpResponse:
    """The ticked questions, or all of the user's own that the search found."""
    user = access.user(request)
    chosen = Question.objects.shareable_by(user).select_related("owner")
    if "all" in request.POST:
        chosen = chosen.filter(pk__in=_found(request).owned_by(user))
    else:
        ticked = [pk[:18] for pk in request.POST.getlist("question")[:PAGE] if pk.isdecimal()]
        chosen = chosen.filter(pk__in=ticked)
    questions = list(chosen)
    is_shared = request.POST.get("action") == "share"
    authoring.set_shared(questions, is_shared, user)
    if not questions:
        messages.error(request, gettext("Tick the questions first."))
    else:
        messages.success(request, _sharing_message(len(questions), is_shared))
    if "alone" in request.POST and questions:
        return redirect("question", questions[0].pk)
    return redirect(reverse("questions", query=request.GET))


def add(request: HttpRequest) -> HttpResponse:
    author = access.author(request)
    form = NewQuestionForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        entry = typed | {
            "id": typed["id"] or authoring.key_for(typed["text"], author),
            "references": [typed["reference"]],
            "points": typed["points"] or likely_marks(typed["reference"], typed["text"]),
        }
        try:
            return redirect("edit-question", authoring.save_question(parse_question(entry), author).pk)
        except InputError as error:
            form.add_error(None, page_message(error))
    return render(request, "questions/add.html", {"form": form})


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    copied = authoring.copy_question(access.question(request, pk), author)
    messages.success(request, gettext("This is your copy. Changing it leaves the original alone."))
    return redirect("edit-question", copied.pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    question = access.editable_question(request, pk)
    try:
        authoring.delete_question(question, author)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("question", pk)
    messages.success(request, gettext("Deleted the question “{question}”.").format(question=question))
    return redirect("questions")


def download(request: HttpRequest) -> HttpResponse:
    """Those that the search found, or all."""
    wanted = request.GET.get("format", BankFormat.JSON)
    if wanted not in FORMAT_NAMES:
        raise Http404
    bank = list(_found(request).prefetch_related("current__question", "current__references"))
    audit.record(Event.Kind.EXPORT, access.user(request), f"Downloaded {len(bank)} questions.")
    bank_format = BankFormat(wanted)
    contents = _with_distinct_ids(bank, access.user(request))
    return files.download(write_bank(contents, bank_format), "questions", bank_format.extension)


def _found(request: HttpRequest) -> QuestionQuerySet:
    found = access.questions(request).search(request.GET.get("q", ""))
    return found.owned_by(access.user(request)) if request.GET.get("own") else found


def _sharing_message(count: int, is_shared: bool) -> str:
    if is_shared:
        message = ngettext(
            "{count} question is shared with everyone here.",
            "{count} questions are shared with everyone here.",
            count,
        )
    else:
        message = ngettext("{count} question is private.", "{count} questions are private.", count)
    return message.format(count=count)


def _has_colleagues(user: User) -> bool:
    return User.objects.exclude(pk=user.pk).exists()


def _with_distinct_ids(questions: list[Question], user: User) -> list[plain.Question]:
    """Two banks can use one id, and a file cannot. The user's own question keeps it, or else the school's."""
    lookups = {question.lookup for question in questions}
    given: set[str] = set()
    contents = {}

    def precedence(question: Question) -> int:
        if question.owner_id == user.pk:
            return 0
        return 1 if question.owner_id is None else 2

    for question in sorted(questions, key=precedence):
        key = question.key
        if question.lookup in given:
            key = plain.unused_id(question.lookup[: MOST_ID_CHARACTERS - 10], lookups | given)
        given.add(squeeze(key))
        contents[question] = replace(question.rubric.to_engine(), id=key)
    return [contents[question] for question in questions]

"""The question bank: searching, adding, copying, importing and exporting."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grader.engine.decompose.schemes.worth import likely_marks
from grader.errors import InputError
from grader.formats.banks import BankFormat, write_bank
from grader.formats.questions import parse_question
from grader.models import Event, Question, Reference
from grader.services import audit, authoring, drafts
from grader.services.importing import banks
from grader.web import access, files
from grader.web.forms import NewQuestionForm
from grader.web.reading import Reading

PAGE = 100
FORMAT_NAMES = {
    BankFormat.JSON: "Facet Grader (JSON, keeps everything)",
    BankFormat.SHEET: "Spreadsheet (CSV)",
    BankFormat.MOODLE_XML: "Moodle XML",
    BankFormat.GIFT: "GIFT",
    BankFormat.QTI: "Canvas QTI",
}


def index(request: HttpRequest) -> HttpResponse:
    found = Question.objects.search(request.GET.get("q", "")).select_related("current")
    found = found.annotate(is_ready=Exists(Reference.objects.filter(rubric=OuterRef("current"))))
    context = {
        "page": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "held": drafts.held_questions(access.user(request)),
        "formats": FORMAT_NAMES,
    }
    return render(request, "questions/index.html", context)


def question(request: HttpRequest, pk: int) -> HttpResponse:
    question = access.question(pk)
    content = question.rubric.as_plain()
    context = {
        "question": question,
        "rubric": content,
        "readings": [Reading(reference, content.points) for reference in content.references],
        "versions": question.versions.select_related("created_by").order_by("-version"),
        "items": question.items.filter(assignment__course__in=access.courses(request)).select_related(
            "assignment__course"
        ),
        "is_held": drafts.held_questions(access.user(request)).filter(pk=pk).exists(),
    }
    return render(request, "questions/question.html", context)


def add(request: HttpRequest) -> HttpResponse:
    author = access.author(request)
    form = NewQuestionForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        entry = typed | {
            "id": typed["id"] or authoring.key_for(typed["text"]),
            "references": [typed["reference"]],
            "points": typed["points"] or likely_marks(typed["reference"], typed["text"]),
        }
        try:
            return redirect("edit-question", authoring.save_question(parse_question(entry), author).pk)
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "questions/add.html", {"form": form})


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    copied = authoring.copy_question(access.question(pk), author)
    messages.success(request, "This is your copy. Changing it leaves the original alone.")
    return redirect("edit-question", copied.pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    author, question = access.author(request), access.question(pk)
    try:
        authoring.delete_question(question, author)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("question", pk)
    messages.success(request, f"Deleted the question “{question}”.")
    return redirect("questions")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    author = access.author(request)
    if not (imported := files.receive(request, lambda _, data: banks.import_questions(data, author))):
        return redirect("questions")
    outcomes = ", ".join(f"{count} {what}" for what, count in imported.outcomes.items())
    messages.success(request, f"Questions read: {outcomes or 'none'}.")
    if imported.bank.skipped or imported.bank.notes:
        return render(request, "questions/imported.html", {"bank": imported.bank})
    return redirect("questions")


def download(request: HttpRequest) -> HttpResponse:
    """Those that the search found, or all."""
    if (wanted := request.GET.get("format", BankFormat.JSON)) not in FORMAT_NAMES:
        raise Http404
    found = Question.objects.search(request.GET.get("q", ""))
    bank = found.prefetch_related("current__question", "current__references")
    audit.record(Event.Kind.EXPORT, access.user(request), f"Downloaded {len(bank)} questions.")
    form = BankFormat(wanted)
    return files.download(
        write_bank((its.rubric.as_plain() for its in bank), form), "questions", form.extension
    )

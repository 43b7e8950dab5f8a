"""An assignment's mark scheme: pasted question by question, or read from one file."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from grader.engine.fields import local_number
from grader.errors import InputError
from grader.formats.scheme_files import SchemeQuestion, match_sections, read_scheme_file
from grader.models import Assignment, BackgroundTask, Item, Reference, Rubric, State, User
from grader.services import edits, question_updates, schemes
from grader.services.queue import background_tasks, workers
from grader.services.reports import gradebook
from grader.services.schemes import Scheme
from grader.text import storable
from grader.web import access, files
from grader.web.scheme_summary import SchemeSummary


def page(request: HttpRequest, pk: int) -> HttpResponse:
    """Each scheme beside what was read from it."""
    assignment = access.assignment(request, pk)
    items = _items(assignment)
    shown = []
    is_waiting = False
    for item in items:
        content = item.rubric.to_engine()
        # Taken from what is shown. A second query could find the work done, and stop the polling too soon.
        if not all(reference.is_decomposed for reference in content.references):
            is_waiting = True
        summaries = [SchemeSummary(reference, content.points) for reference in content.references]
        shown.append((item, content, summaries))
    unread = Reference.objects.filter(rubric__in=[item.rubric_id for item in items], is_read=False)
    failures = background_tasks.of_kind(BackgroundTask.Kind.PROPOSE).filter(
        target__in=unread.values("rubric"), state=State.FAILED
    )
    context = {
        "assignment": assignment,
        "questions": shown,
        "book": gradebook.build(assignment, students=[]),
        "is_waiting": is_waiting,
        "failed": failures.exists(),
        "no_worker": not workers.alive().exists(),
        "behind": question_updates.items_behind(assignment),
        "with_pending_edits": edits.questions_with_pending_edits(access.user(request)).filter(
            items__in=items
        ),
    }
    return render(request, "assignments/scheme.html", context)


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    author = access.author(request)
    items = _items(assignment)
    if request.method != "POST":
        return _form(request, assignment, [Scheme.of(item, item.rubric, author) for item in items])
    rows = [_posted(request.POST, item, author) for item in items]
    if request.POST.get("action") == "read" or "file" in request.FILES:
        sections = files.receive(request, lambda _, data: read_scheme_file(data))
        return _fill_in(request, assignment, rows, sections) if sections else _form(request, assignment, rows)
    rows = _with_chosen_sections(request.POST, rows)
    try:
        schemes.save(rows, author)
    except schemes.ConcurrentEditError as error:
        rows = [_on_latest(row, author) if row.item in error.items else row for row in rows]
        return _form(request, assignment, rows, problem=str(error))
    except InputError as error:
        return _form(request, assignment, rows, problem=str(error))
    return redirect("scheme", pk)


def _on_latest(row: Scheme, author: User) -> Scheme:
    latest = Scheme.of(row.item, row.item.rubric, author)
    return replace(row, rubric=latest.rubric, start=latest.start)


def _items(assignment: Assignment) -> list[Item]:
    items = assignment.items.filter(is_dropped=False).select_related("rubric__question", "question__current")
    return list(items.prefetch_related("rubric__references"))


def _posted(form: QueryDict, item: Item, author: User) -> Scheme:
    version = form.get(f"version-{item.pk}")
    if version is None:  # It was added after the page was opened.
        return Scheme.of(item, item.rubric, author)
    try:
        rubric = item.question.versions.get(version=int(version[:9]))
    except (ValueError, Rubric.DoesNotExist) as error:
        raise BadRequest("This is not the mark scheme's form.") from error
    text = storable(form.get(f"text-{item.pk}", "")).strip()
    points = storable(form.get(f"points-{item.pk}", "")).strip()
    by_hand = f"by-hand-{item.pk}" in form
    return replace(Scheme.of(item, rubric, author), text=text, points=points, by_hand=by_hand)


def _fill_in(
    request: HttpRequest, assignment: Assignment, rows: list[Scheme], sections: list[SchemeQuestion]
) -> HttpResponse:
    matched = match_sections(sections, [row.item.rubric.text for row in rows])
    filled = []
    for row, section in zip(rows, matched, strict=True):
        filled.append(_with_text(row, section.scheme, _marks_of(section)) if section else row)
    found = len(matched) - matched.count(None)
    message = gettext("Filled in {found} of {total} from the file. Check them, then save.")
    messages.info(request, message.format(found=found, total=len(rows)))
    left_over = [section for section in sections if section.scheme and section not in matched]
    return _form(request, assignment, filled, left_over=left_over)


def _marks_of(section: SchemeQuestion) -> str:
    return local_number(section.marks) if section.marks else ""


def _with_text(row: Scheme, text: str, points: str) -> Scheme:
    """Points that the quiz's own file gave stay, since the LMS counts by them."""
    return replace(row, text=text, points=row.points or points)


def _with_chosen_sections(form: QueryDict, rows: list[Scheme]) -> list[Scheme]:
    """Fills in the parts of the file that fitted no question, and that the teacher gave to one."""
    by_item = {str(row.item.pk): row for row in rows}
    left_over = zip(
        form.getlist("use-for"), form.getlist("section"), form.getlist("section-points"), strict=False
    )
    for chosen, text, points in left_over:
        if chosen in by_item:
            by_item[chosen] = _with_text(by_item[chosen], storable(text).strip(), storable(points))
    return list(by_item.values())


def _form(
    request: HttpRequest,
    assignment: Assignment,
    rows: list[Scheme],
    left_over: list[SchemeQuestion] | None = None,
    problem: str = "",
) -> HttpResponse:
    context = {
        "assignment": assignment,
        "rows": rows,
        "left_over": left_over,
        "problem": problem,
        "is_scheme_form": True,
    }
    return render(request, "assignments/edit_scheme.html", context)

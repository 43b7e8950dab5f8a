"""Time the next review card and the gradebook, at 1,500 students by 10 questions on SQLite."""

import copy
from statistics import median
from typing import TYPE_CHECKING

from django.test import Client

from benchmarks import scratch
from benchmarks.cards import acceptance
from benchmarks.scratch import timed
from grader import resources

if TYPE_CHECKING:
    from grader.models import Assignment, Response

STUDENTS = 1500
QUESTIONS = 10
GRADED_STUDENTS = 30
CARDS = 200
GRADEBOOKS = 15


def main() -> None:
    resources.install_all()
    scratch.start()
    small = graded_class()
    large = measure(cloned_class(small))
    scratch.report(large | {f"{name}_at_30": value for name, value in measure(small).items()})


def graded_class() -> "Assignment":
    from grader.services.importing import answers
    from grader.services.queue import sweeping
    from grader.services.work import dispatch

    assignment = scratch.new_assignment(QUESTIONS)
    answers.import_file(assignment, scratch.answers_file(GRADED_STUDENTS, QUESTIONS), "small")
    while sweeping.anything_pending():
        dispatch.run_next()
    return assignment


def cloned_class(small: "Assignment") -> "Assignment":
    """Grading 15,000 answers would take a quarter of an hour, so they get copies of real suggestions."""
    from grader.models import Job, Response, State, Suggestion
    from grader.services.importing import answers

    graded = Response.objects.filter(item__assignment=small).select_related("suggestion", "item")
    longest_first = sorted(graded, key=lambda response: -len(response.text))
    large = scratch.new_assignment(QUESTIONS)
    answers.import_file(large, scratch.answers_file(STUDENTS, QUESTIONS), "large")
    responses = list(Response.objects.filter(item__assignment=large).select_related("item"))
    for response in responses:
        graded_twin = same_but_for_its_opening(response, longest_first)
        assert graded_twin.suggestion
        response.suggestion = copy.copy(graded_twin.suggestion)
        response.suggestion.pk = None
        response.suggestion.response_id = response.pk
        response.rank = graded_twin.rank
        response.duplicate_key = str(hash(response.text))
    Suggestion.objects.bulk_create(
        (response.suggestion for response in responses if response.suggestion), batch_size=500
    )
    Response.objects.bulk_update(responses, ["suggestion", "rank", "duplicate_key"], batch_size=200)
    Job.objects.update(state=State.DONE)
    return large


def same_but_for_its_opening(response: "Response", graded: list["Response"]) -> "Response":
    for other in graded:
        if other.item.question_id == response.item.question_id and response.text.endswith(other.text):
            return other
    raise LookupError("Every answer of the large class comes from one of the small class's.")


def measure(assignment: "Assignment") -> dict[str, float]:
    """A card's time includes saving the mark on the one before."""
    client = Client(headers={"Host": "localhost"})
    base = f"/assignments/{assignment.pk}"
    client.force_login(assignment.course.members.get())
    html = client.get(f"{base}/review/", follow=True).text
    cards: list[list[float]] = []
    while len(cards) < CARDS:
        form = acceptance(html)
        if not form:
            break
        html, *cost = timed(client.post, *form, headers={"HX-Request": "true"})
        cards.append(cost)
    books = [timed(client.get, f"{base}/gradebook/")[1:] for _ in range(GRADEBOOKS)]
    return {
        "card_ms": median(card[0] for card in cards),
        "gradebook_ms": median(book[0] for book in books),
        "card_queries": median(card[1] for card in cards),
        "gradebook_queries": median(book[1] for book in books),
    }


if __name__ == "__main__":
    main()

"""The three measurements: a teacher's effort, what memory saves, and the screen's speed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.marking import teacher
from benchmarks.marking.classes import Teacher
from benchmarks.marking.teacher import FORM, HTMX, Progress, Screen
from benchmarks.scratch import timed
from grader.engine.results import Caution
from grader.evaluation.corpus import CorpusAnswer, CorpusItem
from grader.models import Item

GOAL = 0.97
MOST_ACTIONS = 40  # For 100 answers. The simulation stops here.
ALLOWED_ACTIONS = 25
TIMED_ACTIONS = 30
TIMED_OPENINGS = 7

Curve = list[Progress]


def curves(item: CorpusItem) -> tuple[Curve, Curve]:
    """On the screen, and in the queue. That one goes on past the flagged answers, the least sure first."""
    limit = MOST_ACTIONS * len(item.answers) / 100
    at_the_screen = Teacher(item.question)
    stored, marks = at_the_screen.new_class(item.answers)
    on_screen = _until(limit, teacher.on_the_screen(at_the_screen.client, stored, marks))
    at_the_cards = Teacher(item.question)
    stored, marks = at_the_cards.new_class(item.answers)
    stored.assignment.caution = Caution.EVERYTHING
    stored.assignment.save()
    return on_screen, _until(limit, teacher.in_the_queue(at_the_cards.client, stored, marks))


def _until(limit: float, steps: Iterator[Progress]) -> Curve:
    curve = []
    for progress in steps:
        if progress.actions > limit:
            break
        curve.append(progress)
    return curve


def effort(all_curves: Sequence[Curve], sizes: Sequence[int]) -> dict[str, float]:
    """Each question gets an allowance by its size, since a teacher cannot know where errors are left."""
    total = sum(sizes)
    figures = {}
    for allowance in range(MOST_ACTIONS + 1):
        reached = []
        for curve, size in zip(all_curves, sizes, strict=True):
            reached.append([progress for progress in curve if progress.actions <= allowance * size / 100][-1])
        agreement = 1 - sum(progress.errors for progress in reached) / total
        if allowance in (0, ALLOWED_ACTIONS):
            figures[f"agreement_at_{allowance}"] = agreement
        if agreement >= GOAL and "actions_per_100" not in figures:
            figures["actions_per_100"] = 100 * sum(progress.actions for progress in reached) / total
            figures["read_per_100"] = 100 * sum(progress.read for progress in reached) / total
    # Failing that, the teacher marks every answer.
    return {"actions_per_100": 100, "read_per_100": 100} | figures


def errors_without_and_with_memory(item: CorpusItem) -> tuple[int, int]:
    """In a random half of the answers, before anyone touches them. The other half is last year's class."""
    shuffled = Random(item.question.id).sample(item.answers, len(item.answers))
    last_year = shuffled[: len(shuffled) // 2]
    this_year = shuffled[len(shuffled) // 2 :]
    without = teacher.errors(*Teacher(item.question).new_class(this_year))

    remembering = Teacher(item.question)
    stored, marks = remembering.new_class(last_year)
    screen = Screen(remembering.client, stored)
    for verb, mark in (("raise", 1), ("lower", 0)):
        ids = [str(pk) for pk in marks if marks[pk] == mark]
        if ids:
            screen.press(f"{verb} {','.join(ids)}")
    teacher.work()
    assert not teacher.errors(stored, marks)
    return without, teacher.errors(*remembering.new_class(this_year))


def speed(item: CorpusItem, students: int) -> dict[str, float]:
    """Medians of the server's time. An action's reply also draws what learning has moved since the last."""
    marker = Teacher(item.question)
    stored, _ = marker.new_class(_different_answers(item.answers, students))
    screen = Screen(marker.client, stored)
    openings = [timed(marker.client.get, screen.address)[1:] for _ in range(TIMED_OPENINGS)]
    actions = _timed_actions(marker, stored)
    return {
        "screen_ms": median(opening[0] for opening in openings),
        "action_ms": median(action[0] for action in actions),
        "screen_queries": median(opening[1] for opening in openings),
        "action_queries": median(action[1] for action in actions),
    }


def _different_answers(answers: Sequence[CorpusAnswer], count: int) -> list[CorpusAnswer]:
    """A question has about 100, so later rounds get an ending that keeps them from being duplicates."""
    endings = ["", " That is my answer.", " We did this in class."]
    different = []
    for number, answer in enumerate(islice(cycle(answers), count)):
        ending = endings[number // len(answers) % len(endings)]
        different.append(replace(answer, text=answer.text + ending))
    return different


def _timed_actions(marker: Teacher, item: Item) -> list[tuple[float, float]]:
    screen = Screen(marker.client, item)
    costs = []
    for verb in islice(cycle(["confirm", "confirm", "flip:1"]), TIMED_ACTIONS):
        group = screen.next_group(None)
        if not group:
            break
        form = screen.form(f"{verb} {group['data-ids']}")
        reply, milliseconds, queries = timed(marker.client.post, screen.address, form, FORM, headers=HTMX)
        costs.append((milliseconds, queries))
        screen.show(reply)
        teacher.work()
    return costs

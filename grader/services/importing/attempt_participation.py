"""Each attempt's own auto-marked points and draw, which count whenever that attempt does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from grader.formats import responses as plain
from grader.formats.responses.other_questions import other_questions
from grader.models import Assignment, Item, Participation, Submission
from grader.services.importing.participations import FROM_THE_FILE, storable_points


def of_file(
    file: plain.Responses, attempts: Sequence[plain.Submission], items: Mapping[str, Item]
) -> list[dict[str, Any]]:
    """A `Submission.participation` for each attempt. `items` has the questions that are graded here."""
    answers = []
    for number, attempt in enumerate(attempts):
        answers += [replace(answer, student=str(number)) for answer in attempt.answers]
    rest = other_questions(replace(file, answers=tuple(answers)), items)
    known = {question.text for question in file.questions}
    participations: list[dict[str, Any]] = []
    for number, attempt in enumerate(attempts):
        drawn = {answer.question for answer in attempt.answers}
        participation: dict[str, Any] = {}
        if not file.is_homemade:
            participation["not_given"] = [item.pk for text, item in items.items() if text not in drawn]
        # Nothing is known of a question that only attempts which were passed over drew.
        if drawn <= known and (share := rest.shares.get(str(number))):
            participation["auto_possible"] = str(storable_points(share.possible))
            participation["matches_key"] = share.matches_key
            if share.possible and not share.lacks_a_score:
                participation["auto_points"] = str(storable_points(share.earned))
        if rest.unscored and attempt.total is not None:
            participation["file_total"] = str(storable_points(attempt.total))
        participations.append(participation)
    return participations


def values_for(assignment: Assignment, submission: Submission | None) -> dict[str, Any]:
    """The fields of a `Participation` for a student whose attempt that is."""
    values = {name: getattr(Participation(), name) for name in FROM_THE_FILE}
    if submission is None:
        return values
    stored = submission.participation
    for name in ("auto_points", "auto_possible", "file_total"):
        if name in stored:
            values[name] = Decimal(stored[name])
    if values["auto_possible"] == assignment.auto_points:
        values["auto_possible"] = None
    values["matches_key"] = stored.get("matches_key", {})
    if "not_given" in stored:
        pool = set(stored["not_given"])
        for not_given in assignment.participations.values_list("not_given", flat=True):
            pool.update(not_given or ())
        values["not_given"] = sorted(pool - submission.texts.keys())
    return values

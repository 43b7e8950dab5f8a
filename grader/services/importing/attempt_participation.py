"""Each attempt's own auto-marked points and draw, which count whenever that attempt does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from grader.formats import responses as plain
from grader.formats.responses.other_questions import other_questions
from grader.models import Assignment, Item, Participation, Submission
from grader.models.json_types import AttemptParticipation
from grader.services.importing.participations import file_fields, storable_points


def of_file(
    file: plain.FileContents, attempts: Sequence[plain.FileSubmission], items: Mapping[str, Item]
) -> list[AttemptParticipation]:
    """One for each attempt. `items` has the questions that are graded here."""
    # Each attempt stands in as a student of its own, so that it gets its own share of the points.
    answers = []
    for number, attempt in enumerate(attempts):
        answers += [replace(answer, student=str(number)) for answer in attempt.answers]
    rest = other_questions(replace(file, answers=tuple(answers)), items)
    known = {question.text for question in file.questions}
    participations = []
    for number, attempt in enumerate(attempts):
        drawn = {answer.question for answer in attempt.answers}
        participation: AttemptParticipation = {}
        if not file.is_homemade:
            participation["not_given"] = [item.pk for text, item in items.items() if text not in drawn]
        share = rest.shares.get(str(number))
        # Nothing is known of a question that only attempts which were passed over drew.
        if share and drawn <= known:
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
    values = file_fields(Participation())
    if submission is None:
        return values
    stored = submission.participation
    values["auto_points"] = _amount(stored.get("auto_points"))
    values["auto_possible"] = _amount(stored.get("auto_possible"))
    values["file_total"] = _amount(stored.get("file_total"))
    if values["auto_possible"] == assignment.auto_points:
        values["auto_possible"] = None
    values["matches_key"] = stored.get("matches_key", {})
    if "not_given" in stored:
        pool = set(stored["not_given"])
        for not_given in assignment.participations.values_list("not_given", flat=True):
            pool.update(not_given or ())
        values["not_given"] = sorted(pool - submission.texts.keys())
    return values


def _amount(stored: str | None) -> Decimal | None:
    return None if stored is None else Decimal(stored)

"""The class beside the editor: each answer's mark as it is, and as the unsaved edit would have it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from grader.engine.fields import local_number
from grader.models import Decision, Item, Response, User
from grader.models.json_types import TriedAnswer
from grader.services import class_trials
from grader.services.class_trials import Trial
from grader.services.review import rescaling
from grader.web.explanation import Explanation, explainable
from grader.web.highlighting import highlight

MOST_ROWS = 150
LONGEST_SHOWN = 1_000  # Characters of an answer.


@dataclass
class TrialRow:
    """Students who wrote the same and have the same mark."""

    responses: list[Response]
    tried: TriedAnswer | None
    points: Decimal  # By the edit.
    author: User

    @property
    def response(self) -> Response:
        return self.responses[0]

    @property
    def others(self) -> int:
        return len(self.responses) - 1

    @property
    def decision(self) -> Decision | None:
        return self.response.decision

    @property
    def is_own(self) -> bool:
        return bool(self.decision and self.decision.teacher_id == self.author.pk)

    @property
    def old_score(self) -> Decimal | None:
        """By the saved scheme alone. What the grader learned from marks would not compare with a trial."""
        return self.response.suggestion.original.score if self.response.suggestion else None

    @property
    def new_score(self) -> Decimal | None:
        return Decimal(self.tried["score"]) if self.tried else None

    @property
    def moves(self) -> bool:
        """A teacher's mark never does, nor a learned one where the edit makes no difference."""
        if self.decision or not self.tried:
            return False
        return self.new_score not in (self.old_score, self.response.score)

    @property
    def is_learned(self) -> bool:
        return not self.decision and self.response.score != self.old_score

    @property
    def agreed(self) -> bool:
        """Whether the saved scheme gives the teacher's mark."""
        return self._is_teachers_mark(self.old_score, self.response.item.rubric.points)

    @property
    def agrees(self) -> bool:
        return self._is_teachers_mark(self.new_score, self.points) if self.tried else self.agreed

    @property
    def comparison(self) -> str:
        """Of a teacher's mark with the grader's."""
        score = self.new_score if self.tried else self.old_score
        whose = gettext("Your mark") if self.is_own else gettext("A colleague's mark")
        if score is None:
            return whose
        if not self.tried and self.agrees:
            sentence = gettext("{whose_mark}, and the scheme agrees")
        elif not self.tried:
            sentence = gettext("{whose_mark}, but the scheme gives {score}")
        elif self.agrees and self.agreed:
            sentence = gettext("{whose_mark}, and the edit agrees")
        elif self.agrees:
            sentence = gettext("{whose_mark}, and the edit now agrees")
        elif self.agreed:
            sentence = gettext("{whose_mark}, but the edit now gives {score}")
        else:
            sentence = gettext("{whose_mark}, but the edit gives {score}")
        return sentence.format(whose_mark=whose, score=local_number(score))

    @property
    def answer_html(self) -> SafeString:
        text = self.response.text
        if len(text) > LONGEST_SHOWN:
            text = text[:LONGEST_SHOWN] + "…"
        if self.tried:
            return highlight(text, self.tried["evidence"])
        unmarked = copy(self.response)
        unmarked.decision = None  # A teacher's labels may be for an older version's key ideas.
        return highlight(text, [idea.evidence for idea in Explanation(unmarked).ideas])

    def _is_teachers_mark(self, score: Decimal | None, out_of: Decimal) -> bool:
        if not self.decision:
            return False
        return score == rescaling.new_score(self.decision, out_of, scale_marks=True)


@dataclass(frozen=True)
class EditAgreement:
    marks: int
    now: int
    before: int | None  # None without an edit.
    are_all_own: bool
    is_partial: bool

    @property
    def sentence_html(self) -> SafeString:
        if self.before is None:
            sentence = gettext("The scheme agrees with {marks}.")
        elif self.before == self.now and self.is_partial:
            sentence = gettext("Your edit agrees with {marks} tried so far, as before.")
        elif self.before == self.now:
            sentence = gettext("Your edit agrees with {marks}, as before.")
        elif self.is_partial:
            sentence = gettext("Your edit agrees with {marks} tried so far; was {before}.")
        else:
            sentence = gettext("Your edit agrees with {marks}; was {before}.")
        marks = format_html("<strong>{}</strong>", self._agreeing_marks)
        return format_html(sentence, marks=marks, before=self.before)

    @property
    def _agreeing_marks(self) -> str:
        if self.are_all_own:
            phrase = ngettext(
                "{agreeing} of your {count} mark", "{agreeing} of your {count} marks", self.marks
            )
        else:
            phrase = ngettext(
                "{agreeing} of the {count} mark by teachers",
                "{agreeing} of the {count} marks by teachers",
                self.marks,
            )
        return phrase.format(agreeing=self.now, count=self.marks)


@dataclass(frozen=True)
class ClassPanel:
    item: Item
    author: User
    trial: Trial | None = None  # Without one, it shows the marks as they are.

    @property
    def total(self) -> int:
        return _students(self._rows)

    @property
    def tried(self) -> int:
        return _students([row for row in self._rows if row.tried])

    @property
    def moving(self) -> int:
        return _students([row for row in self._rows if row.moves])

    @property
    def awaits_first_results(self) -> bool:
        return bool(self.trial and not self.trial.is_finished and not self.trial.by_response)

    @property
    def agreement(self) -> EditAgreement | None:
        """Before and after are counted on the same answers: those that have been tried so far."""
        marked = []
        for row in self._rows:
            is_graded = row.tried if self.trial else row.response.suggestion
            if row.decision and is_graded:
                marked.append(row)
        if not marked:
            return None
        return EditAgreement(
            marks=_students(marked),
            now=_students([row for row in marked if row.agrees]),
            before=_students([row for row in marked if row.agreed]) if self.trial else None,
            is_partial=any(row.decision and not row.tried for row in self._rows),
            are_all_own=all(row.is_own for row in marked),
        )

    @property
    def rows(self) -> list[TrialRow]:
        return sorted(self._rows, key=self._order)[:MOST_ROWS]

    @property
    def not_shown(self) -> int:
        return self.total - _students(self.rows)

    @cached_property
    def _rows(self) -> list[TrialRow]:
        answers = class_trials.answers_of(self.item.pk)
        tried = self.trial.by_response if self.trial else {}
        points = self.trial.points if self.trial else self.item.rubric.points
        rows: dict[object, TrialRow] = {}
        for response in explainable(answers).order_by("rank", "pk"):
            teacher_id = response.decision.teacher_id if response.decision else None
            alike = (response.text, response.score, teacher_id, response.pk in tried)
            if alike not in rows:
                rows[alike] = TrialRow([], tried.get(response.pk), points, self.author)
            rows[alike].responses.append(response)
        return list(rows.values())

    def _order(self, row: TrialRow) -> int:
        """What the edit changes comes first, and of that, what it gets wrong. Then the least sure."""
        if self.trial and not row.tried:
            return 5
        if row.agreed and not row.agrees:
            return 0
        if row.moves:
            return 1
        if row.agrees and not row.agreed:
            return 2
        return 3 if row.decision and not row.agrees else 4


def _students(rows: Sequence[TrialRow]) -> int:
    return sum(len(row.responses) for row in rows)

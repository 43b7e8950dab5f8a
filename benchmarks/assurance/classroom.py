"""A simulated teacher, who reviews one assignment until the review ends."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache
from random import Random

from benchmarks.assurance.corpora import Answer, GradedQuestion
from grader import assurance
from grader.engine.aggregate import learning
from grader.engine.results import Caution, Label, Labels, Verdict
from grader.engine.rubric import Question
from grader.formats.stored_reasons import stored_reasons
from grader.services.work.rescoring import Rescorer

# A worker learns while the teacher goes on, so it is behind by up to this many cards.
CARDS_TO_A_LESSON = 4
MOST_DEVIATING_SHARE = 0.2  # Of the answers, which a stricter or kinder teacher marks unlike the corpus.


class Teacher(StrEnum):
    CORPUS = "corpus"
    STRICTER = "stricter"
    KINDER = "kinder"


@dataclass
class Card:
    """A group of equal answers, with the mark that stands for it now."""

    answer: Answer
    size: int
    teachers_mark: Decimal
    labels: Labels
    score: Decimal
    confidence: float
    is_flagged: bool
    is_reviewed: bool = False

    @property
    def doubt(self) -> float:
        return self.size * (1 - self.confidence)

    @property
    def known(self) -> learning.GradedText | None:
        grade = self.answer.grade
        return learning.GradedText(self.answer.text, grade.reference, grade.belief) if grade.belief else None


@dataclass(frozen=True)
class Moment:
    """What the pages would say, and what is so."""

    stated: assurance.Estimate
    differing: int  # Of the unreviewed marks.
    reviewed: int
    flagged: int  # Of those reviewed.
    cards: int


class Pile:
    """A class's answers to one question."""

    def __init__(self, graded: GradedQuestion, students: int, teacher: Teacher, rng: Random) -> None:
        self.question = graded.question
        self.students = students
        self.cards = _make_cards(graded, students, teacher, rng)
        self.checks: list[assurance.Check] = []
        self._lessons: list[learning.Lesson] = []
        self._learned = 0

    def state(self) -> assurance.QuestionAnswers:
        groups = []
        for position, card in enumerate(self.cards):
            if not card.is_reviewed and not card.is_flagged:
                groups.append(assurance.AnswerGroup(position, card.size, card.confidence))
        return assurance.QuestionAnswers(self.students, groups, self.checks)

    def flagged(self) -> list[Card]:
        return [card for card in self.cards if card.is_flagged and not card.is_reviewed]

    def at_stake(self) -> float:
        return float(self.question.points) * sum(card.doubt for card in self.flagged())

    def review(self, card: Card, is_random: bool = False) -> None:
        """The teacher accepts a mark that is right, and types the score in place of one that is not."""
        agreed = card.score == card.teachers_mark
        if is_random:
            self.checks.append(assurance.Check(card.confidence, agreed))
        card.is_reviewed = True
        if not card.known:
            return
        reference = card.answer.grade.best_reference
        labels: dict[int, Label] | None
        if agreed:
            labels = {position: card.labels[point.id] for position, point in enumerate(reference.facets)}
        elif reference.is_model_answer(self.question):
            labels = None
        else:
            labels = {}
        self._lessons.append(learning.Lesson(card.known, card.teachers_mark == self.question.points, labels))
        if len(self._lessons) - self._learned >= CARDS_TO_A_LESSON:
            self.learn()

    def learn(self) -> None:
        if self._learned == len(self._lessons):
            return
        self._learned = len(self._lessons)
        cards = [card for card in self.cards if card.known and not card.is_reviewed]
        revisions = learning.revise(self._lessons, [card.known for card in cards if card.known])
        for card, revision in zip(cards, revisions, strict=True):
            if revision:
                self._revise(card, revision)

    def _revise(self, card: Card, revision: learning.Revision) -> None:
        grade = card.answer.grade
        assert grade.belief
        rescorer = _rescorer(self.question, grade.reference)
        rescored = rescorer.rescore(
            revision, grade.belief, grade.misconception_ids, stored_reasons(grade.warnings)
        )
        card.labels = rescored.labels
        card.score = rescored.score
        card.confidence = rescored.confidence
        card.is_flagged = rescored.caution <= Caution.STANDARD


def review(piles: Sequence[Pile], rng: Random) -> list[Moment]:
    """The moments at which the teacher finishes with a question. The last is the end of the review."""
    moments: list[Moment] = []
    while True:
        by_stake = sorted(range(len(piles)), key=lambda position: -piles[position].at_stake())
        if not any(_work_through(piles, position, rng) for position in by_stake):
            return moments or [_moment(piles)]
        moments.append(_moment(piles))


def _work_through(piles: Sequence[Pile], position: int, rng: Random) -> bool:
    """In the queue's order: flagged answers, then a round of checks. Says whether there was any work."""
    pile = piles[position]
    worked = False
    while True:
        flagged = pile.flagged()
        if flagged:
            pile.review(max(flagged, key=lambda card: card.doubt))
        else:
            states = [other.state() for other in piles]
            wanted = assurance.next_rounds(states)[position]
            if not wanted:
                pile.learn()
                return worked
            at_random, least_sure = assurance.draw(states[position], wanted, rng)
            for group in least_sure:
                pile.review(pile.cards[group.id])
            for group in at_random:
                pile.review(pile.cards[group.id], is_random=True)
        worked = True


def _moment(piles: Sequence[Pile]) -> Moment:
    differing = 0
    reviewed = 0
    flagged = 0
    cards = 0
    for pile in piles:
        for card in pile.cards:
            if card.is_reviewed:
                reviewed += card.size
                cards += 1
                if card.is_flagged:
                    flagged += card.size
            elif not card.is_flagged and card.score != card.teachers_mark:
                differing += card.size
    return Moment(assurance.estimate([pile.state() for pile in piles]), differing, reviewed, flagged, cards)


def _make_cards(graded: GradedQuestion, students: int, teacher: Teacher, rng: Random) -> list[Card]:
    """Where the corpus has too few answers, some are given by several students. Blanks need no card."""
    shuffled = rng.sample(graded.answers, len(graded.answers))
    by_duplicate_key = defaultdict(list)
    for student in range(students):
        answer = shuffled[student % len(shuffled)]
        if answer.grade.verdict is not Verdict.BLANK:
            by_duplicate_key[answer.duplicate_key].append(answer)
    deviating_share = rng.uniform(0, MOST_DEVIATING_SHARE)
    cards = []
    for answers in by_duplicate_key.values():
        first = answers[0]
        mark = first.mark
        if rng.random() < deviating_share:
            mark = _deviating_mark(mark, graded.question.points, teacher)
        grade = first.grade
        cards.append(
            Card(first, len(answers), mark, grade.labels, grade.score, grade.confidence, grade.flagged)
        )
    return cards


def _deviating_mark(mark: Decimal, points: Decimal, teacher: Teacher) -> Decimal:
    """The answers that get this are picked at random, so neither confidence nor learning can find them."""
    if teacher is Teacher.STRICTER:
        return max(mark - 1, Decimal(0))
    if teacher is Teacher.KINDER:
        return min(mark + 1, points)
    return mark


@cache
def _rescorer(question: Question, position: int) -> Rescorer:
    return Rescorer(question, question.references[position])

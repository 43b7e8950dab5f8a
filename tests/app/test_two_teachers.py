"""Two teachers mark from stale cards, among learning and edits. A simple model says what stands."""

import itertools
import random
from collections import namedtuple
from decimal import Decimal

from django.db import transaction
from django.test import Client

from grader.models import Response
from grader.services import links
from tests.app.forms import Form
from tests.examples import HALF, MUSCLES

ANSWERS = {"a": HALF, "b": HALF, "c": HALF, "d": "Muscles move our body."}
GROUP = {"a", "b", "c"}
TEACHERS = ("teacher", "colleague")
ACTIONS = ("accept", "flip", "score", "excuse", "undo") * 2 + ("skip", "remove", "alone")
EVENTS = ("learn", "learn", "edit", "points", "second look")
RUNS = 5
STEPS = 25

Mark = namedtuple("Mark", "found own_score is_excused")  # `found` says which key ideas are expressed.
Given = namedtuple("Given", "act teacher mark score answers_second_look graders")
Card = namedtuple("Card", "student mark given points comment group shows_second_look graders")


class Model:
    def __init__(self):
        self.points = 2
        self.given = {student: [] for student in ANSWERS}
        self.comments = dict.fromkeys(ANSWERS, "")
        self.alone = set()
        self.appealed = set()
        self.acts = itertools.count()

    def in_force(self, student):
        return self.given[student][-1] if self.given[student] else None

    def is_excused(self, student):
        return bool(self.given[student]) and self.in_force(student).mark.is_excused

    def awaits_second_look(self, student):
        return student in self.appealed and not any(
            decision.answers_second_look for decision in self.given[student]
        )

    def duplicates(self, student):
        members = GROUP - self.alone - self.appealed
        if student not in members or self.is_excused(student):
            return set()
        return {other for other in members - {student} if self.in_force(other) == self.in_force(student)}

    def card(self, student, graders):
        """Takes the grader's mark as the page shows it, since learning may move that as it likes."""
        given = self.in_force(student)
        group = {other: self.in_force(other) for other in self.duplicates(student)}
        mark = given.mark if given else graders
        second_look = self.awaits_second_look(student)
        return Card(student, mark, given, self.points, self.comments[student], group, second_look, graders)

    def is_new(self, card, mark):
        given = self.in_force(card.student)
        return not given or given.mark != mark or (card.shows_second_look and not given.answers_second_look)

    def refusal(self, card, mark, comment):
        if mark and card.points != self.points:
            return "points"
        if mark and self.in_force(card.student) != card.given and (comment or self.is_new(card, mark)):
            return "conflict"
        if comment and self.comments[card.student] not in ("", card.comment):
            return "comment"
        return None

    def store(self, teacher, card, mark, comment):
        student = card.student
        mark = mark if mark and self.is_new(card, mark) else None
        duplicates = set() if mark and mark.is_excused else self.duplicates(student) & set(card.group)
        if mark:
            duplicates = {other for other in duplicates if self.in_force(other) == card.group[other]}
        earlier = self.comments[student]
        for member in {student, *duplicates}:
            if (mark or comment) and self.comments[member] in ("", earlier):
                self.comments[member] = comment or earlier
        if mark and not self.lifts_excuse(student, mark):
            score = Decimal(sum(mark.found) * self.points) / 2 if mark.own_score is None else mark.own_score
            given = Given(next(self.acts), teacher, mark, score, card.shows_second_look, card.graders)
            for member in {student, *duplicates}:
                self.given[member].append(given)

    def lifts_excuse(self, student, mark):
        left = list(self.given[student])
        excuse = None
        while left and left[-1].mark.is_excused:
            excuse = left.pop()
        if excuse and mark == (left[-1].mark if left else excuse.graders):
            self.given[student] = left
            return True
        return False

    def remove(self, card, leaving):
        if leaving not in self.alone:
            self.alone.add(leaving)
            self.given[leaving] = []
            if self.comments[leaving] == self.comments[card.student]:
                self.comments[leaving] = ""

    def undo(self, teacher):
        own = []
        for given in self.given.values():
            own += [decision for decision in given if decision.teacher == teacher]
        latest = max(own, key=lambda decision: decision.act, default=None)
        if latest and any(self.in_force(student) == latest for student in ANSWERS):
            for student, given in self.given.items():
                self.given[student] = [decision for decision in given if decision != latest]


def button_for(action, card, idea):
    """The button's value, the score typed, and the mark that these give."""
    mark = card.mark
    if action == "accept":
        return "accept", None, mark if not card.given or card.shows_second_look else None
    if action == "flip":
        found = tuple(is_found != (position == idea) for position, is_found in enumerate(mark.found))
        return f"{'expressed' if found[idea] else 'unaddressed'} {idea}", None, mark._replace(found=found)
    if action == "score":
        score = Decimal("0.5") if mark.own_score != Decimal("0.5") else Decimal("1.5")
        return "save", score, mark._replace(own_score=score)
    if action == "excuse":
        return "excuse", None, mark._replace(is_excused=not mark.is_excused)
    return "undo" if action == "undo" else "skip", None, None


class Marking:
    def __init__(self, clients, ids, bank, work):
        self.clients = clients
        self.ids = ids
        self.bank = bank
        self.work = work
        self.outcomes = set()
        self.model = Model()
        self.forms = {}
        self.cards = {}
        self.numbers = itertools.count()
        for teacher, student in zip(TEACHERS, "ab", strict=True):
            self.open(teacher, student)

    def open(self, teacher, student):
        client = self.clients[teacher]
        self.forms[teacher] = Form(client, client.get(f"/responses/{self.ids[student]}/"), "form.review")
        self.cards[teacher] = self.card_now(student)
        card = self.cards[teacher]
        form = self.forms[teacher]
        assert tuple(label == "expressed" for label in form.fields()["label"]) == card.mark.found
        assert len(form.soup.select("#group li")) == len(card.group)

    def card_now(self, student):
        suggestion = Response.objects.get(pk=self.ids[student]).suggestion
        found = [
            suggestion.labels[point.id] == "expressed" for point in suggestion.reference.to_engine().facets
        ]
        return self.model.card(student, Mark(tuple(found), None, False))

    def step(self, dice):
        if dice.random() < 0.15:
            self.meanwhile(dice.choice(EVENTS), dice.choice("ad"))
        else:
            self.press(
                teacher=dice.choice(TEACHERS),
                action=dice.choice(ACTIONS),
                idea=dice.randrange(2),
                comments=dice.random() < 0.4,
                insists=dice.random() < 0.5,
                next_student=dice.choice("aabbcd"),
            )
        self.check_what_is_stored()

    def press(self, teacher, action, idea, comments, insists, next_student):
        card = self.cards[teacher]
        form = self.forms[teacher]
        model = self.model
        comment = f"Comment {next(self.numbers)}" if comments else ""
        button, score, mark = button_for(action, card, idea)
        refusal = model.refusal(card, mark, comment)
        if action == "alone" and card.group:
            button = f"apart {self.ids[card.student]}"
            if not refusal:
                model.alone.add(card.student)
        if action == "remove" and card.group:
            leaving = min(card.group)
            button = f"apart {self.ids[leaving]}"
            if leaving not in model.alone and model.in_force(leaving) != card.group[leaving]:
                refusal = "removal"
            if not refusal:
                model.remove(card, leaving)

        typed = {name: value for name, value in (("comment", comment), ("score", score)) if value}
        print(teacher, card.student, button, typed, refusal)  # The steps that led to a failure.
        form.press(button, **typed)
        self.outcomes.add(refusal)

        assert bool(form.soup.select(".conflict")) == (refusal == "conflict")
        assert ("Not saved." in form.text) == (refusal not in (None, "conflict"))
        if refusal and comment:
            assert form.fields()["comment"] == [comment]
        if refusal == "conflict" and insists:
            Form(form.client, form.reply, ".conflict form").press("save")
            model.store(teacher, self.card_now(card.student), mark, comment)
        elif not refusal:
            model.store(teacher, card, mark, comment)
            if action == "undo":
                model.undo(teacher)
        self.open(teacher, next_student)

    def meanwhile(self, event, student):
        print(event, student)
        model = self.model
        if event == "second look":
            links.ask_for_second_look(Response.objects.get(pk=self.ids[student]), "Please look again.")
            model.appealed.add(student)
            return
        # Scaling the marks that stand has tests of its own.
        if event == "points" and not any(model.given.values()):
            model.points += 2
        if event != "learn":
            self.bank(MUSCLES | {"points": model.points, "text": f"{MUSCLES['text']} ({next(self.numbers)})"})
        self.work()

    def check_what_is_stored(self):
        for response in Response.objects.select_related("student", "decision__teacher"):
            student = response.student.key
            decision = response.decision
            given = self.model.in_force(student)
            stored = decision and (decision.teacher.username, decision.score, decision.is_excused)
            assert stored == (given and (given.teacher, given.score, given.mark.is_excused)), student
            assert response.comment == self.model.comments[student], student
            assert response.awaits_second_look == self.model.awaits_second_look(student), student
            if student in self.model.alone and not decision:
                assert response.suggestion.base is None


def test_only_what_was_given_on_what_was_shown_is_stored(
    learnable, hand_in, answer_of, teacher, colleague, bank, work
):
    hand_in(ANSWERS)
    ids = {student: answer_of(student).pk for student in ANSWERS}
    clients = {}
    for user in (teacher, colleague):
        clients[user.username] = Client(headers={"HX-Request": "true"})
        clients[user.username].force_login(user)
    outcomes = set()
    for seed in range(RUNS):
        print("Seed", seed)
        with transaction.atomic():
            marking = Marking(clients, ids, bank, work)
            if seed % 4 == 0:  # Marks soon stand, so the points seldom change by chance.
                marking.meanwhile("points", "a")
            dice = random.Random(seed)
            for _ in range(STEPS):
                marking.step(dice)
            outcomes |= marking.outcomes
            transaction.set_rollback(True)
    assert outcomes >= {None, "points", "conflict", "comment"}

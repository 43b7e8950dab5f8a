import pytest

from grader.models import Student
from tests.app.forms import Form
from tests.examples import MUSCLES, RIGHT, WRONG

PLASTIC = "Muscles are made of plastic."


@pytest.fixture
def insight(page, assignment, bank, hand_in, card):
    bank(MUSCLES | {"misconceptions": [PLASTIC]})
    hand_in({"s-a": RIGHT, "s-b": WRONG, "s-c": WRONG.lower(), "s-d": PLASTIC, "s-e": ""})
    card("s-e").press("expressed 0")
    Student.objects.update(section="B")
    Student.objects.filter(key__in=["s-a", "s-b"]).update(section="A")
    return lambda **query: Form(page, page.get(f"/assignments/{assignment.pk}/insight/", query))


def test_scores_and_missed_ideas_are_counted_by_section(insight):
    shown = insight().reply.context
    assert [(its["section"], its["students"], round(its["mean"], 2)) for its in shown["charts"]] == [
        (None, 5, 0.3),
        ("A", 2, 0.5),
        ("B", 3, 0.17),
    ]
    assert [bar["count"] for bar in shown["charts"][0]["bars"]] == [3, 0, 0, 0, 0, 1, 0, 0, 0, 1]
    assert [(idea.statement, [its["percent"] for its in shares]) for idea, shares in shown["missed"]] == [
        ("Bones are moved.", [80, 50, 100]),
        ("Muscles make something move.", [60, 50, 67]),
    ]


def test_an_option_that_full_marks_did_not_need_is_not_missed(page, assignment, bank, hand_in):
    bank(MUSCLES | {"scoring": "any", "needed": 1})
    hand_in({"s-a": "Muscles make something move.", "s-b": ""})
    insight = page.get(f"/assignments/{assignment.pk}/insight/").context["insight"]
    assert sorted(len(idea.did_without) for idea in insight.ideas) == [0, 1]
    assert [idea.missed_by(insight.students) for idea in insight.ideas] == [(1, 2), (1, 2)]


def test_misconceptions_have_examples_and_no_names(insight):
    panel = insight().soup.find("h2", string="Common misconceptions").parent
    assert {PLASTIC, WRONG} <= {quote.text for quote in panel.select("blockquote")}
    assert "s-" not in panel.text


def test_it_shows_who_needs_help_and_what_she_overrides(insight):
    shown = insight(section="B")
    assert [row.student.key for row, _ in shown.reply.context["insight"].needing_help] == ["s-c", "s-d"]
    assert "Muscles make something move. Of 1 that you marked, you gave it to 1 more" in shown.text
    assert [cell.text for cell in shown.soup.select(".heat tbody tr")[-1].select("th, td")] == [
        "s-e",
        "✓",
        "–",
    ]

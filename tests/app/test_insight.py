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
    assert [(chart["section"], chart["students"], round(chart["mean"], 2)) for chart in shown["charts"]] == [
        (None, 5, 0.3),
        ("A", 2, 0.5),
        ("B", 3, 0.17),
    ]
    assert [bar["count"] for bar in shown["charts"][0]["bars"]] == [3, 0, 0, 0, 0, 1, 0, 0, 0, 1]
    percents = []
    for idea, shares in shown["missed"]:
        percents.append((idea.statement, [share["percent"] for share in shares]))
    assert percents == [
        ("Bones are moved.", [80, 50, 100]),
        ("Muscles make something move.", [60, 50, 67]),
    ]


@pytest.fixture
def figures(page, assignment):
    return lambda: page.get(f"/assignments/{assignment.pk}/insight/").context["insight"]


def missed(insight):
    return [
        (requirement.statement, requirement.missed_by(insight.students))
        for requirement in insight.most_missed
    ]


def test_a_choice_among_ideas_is_missed_as_one(bank, hand_in, figures):
    scheme = "any one from:\n• oxygen\n• nitrogen\n• argon"
    bank({"id": "air", "text": "Name a gas in the air.", "points": 1, "references": [scheme]})
    hand_in({"a": "oxygen", "b": "oxygen", "c": "nitrogen", "d": "sand"}, "air")
    assert missed(figures()) == [("Enough of: oxygen; nitrogen; argon", (1, 4))]


def test_three_of_four_goes_before_one_of_one(bank, hand_in, figures):
    bank({"id": "air", "text": "Name the commonest gas in the air.", "points": 1, "references": ["nitrogen"]})
    hand_in({"a": "sand"}, "air")
    hand_in({"a": RIGHT, "b": WRONG, "c": WRONG, "d": WRONG})
    assert [counts for _, counts in missed(figures())] == [(3, 4), (3, 4), (1, 1)]


def test_a_student_with_a_missing_answer_can_need_help(bank, hand_in, figures, course):
    bank({"id": "air", "text": "Name the commonest gas in the air.", "points": 1, "references": ["nitrogen"]})
    hand_in({"a": "nitrogen"}, "air")
    hand_in({"a": RIGHT, "b": WRONG})
    course.students.create(key="c")
    assert [row.student.key for row, _ in figures().needing_help] == ["b"]
    assert [student.key for student in figures().absent] == ["c"]


def test_a_question_that_is_marked_by_hand_has_its_scores(bank, hand_in, decide, card, page, assignment):
    bank({"id": "essay", "text": "Why do leaves fall?", "points": 4, "by_hand": True, "references": []})
    hand_in({"a": "To save water.", "b": "Gravity."}, "essay")
    card("a", question="essay").press("save", score="4")
    card("b", question="essay").press("save", score="1")
    shown = Form(
        page, page.get(f"/assignments/{assignment.pk}/insight/"), "[aria-label='Scores by question']"
    )
    assert [cell.text for cell in shown.form.select("td")] == ["Q1 Why do leaves fall?", "62%", "1 of 2", "0"]


def test_full_marks_from_the_teacher_clear_a_misconception(insight, decide, figures, page, assignment):
    decide("s-d", "save", score="2")
    assert PLASTIC not in [mistake.statement for mistake in figures().mistakes]
    sheet = page.get(f"/assignments/{assignment.pk}/students/{Student.objects.get(key='s-d').pk}/")
    assert "seems to say" not in sheet.text


def test_a_student_in_two_sections_counts_in_both(insight):
    Student.objects.filter(key="s-a").update(section="A; B")
    assert [chart["students"] for chart in insight().reply.context["charts"]] == [5, 2, 4]


def test_a_student_in_two_sections_is_listed_under_either(insight, page, assignment):
    Student.objects.filter(key="s-a").update(section="A; B")
    listed = page.get(f"/assignments/{assignment.pk}/answers/", {"section": "B"})
    assert listed.context["sections"] == ["A", "B"]
    assert "s-a" in [row["student__key"] for row in listed.context["page"]]


def test_misconceptions_have_examples_and_no_names(insight):
    panel = insight().soup.find("h2", string="Common misconceptions").parent
    assert {PLASTIC, WRONG} <= {quote.text for quote in panel.select("blockquote")}
    assert "s-" not in panel.text


def test_it_shows_who_needs_help_and_what_the_teacher_overrides(insight):
    shown = insight(section="B")
    assert [row.student.key for row, _ in shown.reply.context["insight"].needing_help] == ["s-c", "s-d"]
    assert "Muscles make something move. Of 1 that you marked, you gave it to 1 more" in shown.text
    assert [cell.text for cell in shown.soup.select(".heat tbody tr")[-1].select("th, td")] == [
        "s-e",
        "✓",
        "–",
    ]

"""Trust in a language that the grader has not been measured in."""

from dataclasses import replace

import pytest

from grader import language_trust
from grader.engine.aggregate.learning import Revision
from grader.engine.reasons import Code, Reason
from grader.engine.results import Belief, Caution
from grader.formats.questions import parse_question
from grader.models import Assignment, Question, Status, User
from grader.services import assignments, courses
from grader.services.importing import answers
from grader.services.languages import trust
from grader.services.work import multilingual
from grader.services.work.rescoring import Rescorer
from tests.app.beliefs import LIKELY, POSSIBLE, with_belief
from tests.app.forms import text_of
from tests.examples import MUSCLES, answers_file, table

ICE = {
    "id": "ice",
    "text": "Dlaczego lód pływa?",
    "language": "pl",
    "references": ["Lód ma mniejszą gęstość."],
}
AGAIN = ICE | {"id": "again", "text": "Dlaczego góry lodowe pływają?"}
ANSWERS = {letter: f"Lód ma mniejszą gęstość ({number})" for number, letter in enumerate("abcde")}
UNSURE = "Lód ma chyba mniejszą gęstość"


@pytest.fixture(autouse=True)
def _read_in_polish(engine, work, monkeypatch):
    """Majority's marks, flagged as the multilingual model's are. Few of a teacher's marks are needed."""
    by_majority = engine.grade

    def grade(question, texts, trusts_language=False):
        warnings = () if trusts_language else (Reason(Code.UNTRIED_LANGUAGE, language="pl"),)
        caution = Caution.EVERYTHING if trusts_language else Caution.LIGHT
        grades = []
        for text, graded in zip(texts, by_majority(question, texts), strict=True):
            belief = with_belief(graded, text).belief
            chances = (0.55, 0.45, 0.0) if text == UNSURE else LIKELY
            belief = replace(belief, facets=(chances,) * len(belief.facets))
            grades.append(replace(graded, belief=belief, warnings=warnings, caution=caution))
        return grades

    monkeypatch.setattr(multilingual, "has_model", lambda: True)
    monkeypatch.setattr(language_trust, "FEWEST_MARKS", 3)
    monkeypatch.setattr(language_trust, "FEWEST_ON_OTHER_QUESTIONS", 1)
    monkeypatch.setattr(language_trust, "EARNED_AT", 0.6)
    monkeypatch.setattr(language_trust, "LOST_BELOW", 0.55)
    with pytest.MonkeyPatch.context() as patch:  # Undone before `work` undoes its own.
        patch.setattr(engine, "grade", grade)
        yield


@pytest.fixture
def polish(assignment, bank, work):
    bank(ICE, AGAIN)
    texts = ANSWERS | {"twin": ANSWERS["a"], "unsure": UNSURE}
    rows = [(student, key, text) for student, text in texts.items() for key in ("ice", "again")]
    answers.import_file(assignment, table([("student", "question", "answer"), *rows]).encode(), "quiz.csv")
    work()


@pytest.fixture
def earn(card, work):
    def agree():
        for student, question in (("a", "ice"), ("b", "ice"), ("a", "again")):
            card(student, question=question).press("accept")
        work()

    return agree


@pytest.fixture
def overview(page, assignment):
    return lambda: text_of(page.get(f"/assignments/{assignment.pk}/"))


def test_only_distinct_answers_that_the_grader_was_sure_of_count(polish, card, work, overview, answer_of):
    assert "The grader is untried in Polish." in overview()
    for student in ("a", "twin", "unsure", "b"):
        card(student, question="ice").press("accept")
    card("c", question="ice").press("save", score="0.5")
    card("d", question="ice").press("excuse")
    work()
    assert "In Polish, the grader has matched 2 of your latest 3 marks" in overview()
    # Learning has had its turn, and the warning stays.
    assert answer_of("e", "ice").status == Status.FLAGGED
    assert "untried in Polish" in card("e", question="ice").text


def test_undecided_answers_follow_as_trust_is_earned_and_lost(polish, earn, card, work, answer_of, overview):
    earn()
    assert [answer_of("e", key).status for key in ("ice", "again")] == [Status.SUGGESTED] * 2
    assert "only its doubtful marks and spot checks" in overview()
    marked = answer_of("a", "ice")

    card("c", question="again").press("save", score="0.5")
    work()
    assert [answer_of("e", key).status for key in ("ice", "again")] == [Status.FLAGGED] * 2
    assert answer_of("a", "ice").decision == marked.decision


def test_taking_a_mark_back_takes_its_evidence_back(polish, earn, page, assignment, work, answer_of):
    earn()
    page.post(f"/assignments/{assignment.pk}/undo/")
    work()
    assert answer_of("e", "ice").status == Status.FLAGGED


def test_it_holds_in_the_teachers_open_assignments_alone(polish, earn, teacher, work, answer_of):
    stranger = User.objects.create(username="stranger")
    for student, taught_by in (("own", teacher), ("exported", teacher), ("foreign", stranger)):
        quiz = courses.create_course(student, taught_by).assignments.create(title=student)
        assignments.ask(quiz, Question.objects.get(key="ice"))
        answers.import_file(quiz, answers_file({student: ANSWERS["e"]}, "ice"), "quiz.csv")
    work()
    assignments.note_export(Assignment.objects.filter(title="exported"))
    earn()
    statuses = [answer_of(student, "ice").status for student in ("own", "exported", "foreign")]
    assert statuses == [Status.SUGGESTED, Status.FLAGGED, Status.FLAGGED]
    assert not trust.of_teachers(User.objects.all(), "cs").compared


@pytest.mark.parametrize(("language", "score"), [("en", 2), ("es", 1), ("pl", 1)])
def test_outside_english_learning_judges_a_model_answer_point_by_point(language, score):
    question = parse_question(MUSCLES)
    facets = (LIKELY, POSSIBLE)
    rescorer = Rescorer(question, question.references[0], language)
    belief = Belief(LIKELY, facets, (), b"")
    assert rescorer.rescore(Revision(LIKELY, facets, 0), belief, [], []).score == score

import pytest

from grader.engine.results import Caution
from grader.formats.questions import InvalidQuestionError, parse_question
from grader.models import Question, Rubric, Status
from grader.services import people
from grader.services.importing import answers
from grader.web.highlighting import highlight
from grader.web.writing_systems import quoting, written_in
from tests.app.forms import Form, text_of
from tests.examples import answers_file

HIELO = {"id": "hielo", "text": "¿Por qué flota el hielo?", "references": ["Es menos denso que el agua."]}
RIGHT = "Es menos denso que el agua."


@pytest.fixture
def spanish(assignment, bank, hand_in):
    bank(HIELO)
    assignment.caution = Caution.LIGHT
    assignment.save()
    hand_in({"a": RIGHT, "b": "Es mucho menos denso que el agua.", "c": "Tiene frío."}, "hielo")
    return Question.objects.get(key="hielo")


def test_a_worker_recognises_the_language_and_the_scheme_tab_says_so(spanish, assignment, page, hand_in):
    hand_in({"a": "They move bones."})
    assert (spanish.rubric.language, spanish.rubric.to_engine().language) == ("es", "")
    scheme = text_of(page.get(f"/assignments/{assignment.pk}/scheme/"))
    assert (scheme.count("In Spanish."), scheme.count("In English")) == (1, 0)


def test_a_stored_question_gets_its_language_when_it_next_grades(spanish, hand_in, answer_of):
    Rubric.objects.update(recognised_language="")
    hand_in({"late": RIGHT}, "hielo")
    assert answer_of("late", "hielo").item.rubric.language == "es"


def test_marks_that_no_network_read_stay_in_review_after_learning(learnable, spanish, card, answer_of, work):
    card("a", question="hielo").press("accept")
    work()
    assert [answer_of(student, "hielo").status for student in "bc"] == [Status.FLAGGED] * 2
    assert "could not read these words in Spanish" in card("b", question="hielo").text


def test_a_remembered_mark_is_not_flagged(spanish, course, card, answer_of, work):
    card("a", question="hielo").press("accept")
    resit = course.assignments.create(title="Resit")
    answers.import_file(resit, answers_file({"again": RIGHT.lower()}, "hielo"), "quiz.csv")
    work()
    again = answer_of("again", "hielo")
    assert (again.status, again.suggestion.is_remembered) == (Status.SUGGESTED, True)


def test_the_editor_changes_the_language_and_keeps_one_from_a_file(bank, console, work):
    bank(HIELO | {"language": "EO"})
    work()
    address = f"/questions/{Question.objects.get().pk}/edit/"
    Form(console, console.get(address), "#editor").press("save", points="3")
    assert Question.objects.get().rubric.language == "eo"
    work()
    Form(console, console.get(address), "#editor").press("save", language="")
    work()
    assert Question.objects.get().rubric.to_engine().language == ""


def test_the_api_gives_and_keeps_the_language(client, teacher, work):
    teacher.may_author = True
    teacher.save()
    sent = {"content_type": "application/json"}
    sent["headers"] = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    added = client.post("/api/v1/questions", HIELO, **sent).json()
    address = f"/api/v1/questions/{added['number']}"
    work()
    assert (added["graded_in"], client.get(address, **sent).json()["graded_in"]) == (None, "es")
    assert client.put(address, HIELO | {"language": "gl"}, **sent).json()["graded_in"] == "gl"
    assert client.put(address, HIELO | {"points": 2}, **sent).json()["question"]["language"] == "gl"
    assert client.put(address, HIELO | {"language": "Spanish"}, **sent).status_code == 422


def test_a_file_is_told_what_a_language_looks_like():
    with pytest.raises(InvalidQuestionError, match="“language” must be a language's two-letter code"):
        parse_question(HIELO | {"language": "es-MX"})


@pytest.mark.parametrize(
    ("text", "span", "marked"),
    [
        ("cafe\u0301 noir", (0, 4), "cafe\u0301"),
        ("น้ำแข็ง", (0, 1), "น้ำ"),
        ("لأن الكثافة أقل", (6, 9), "الكثافة"),
        ("𠮷野家の👩\u200d🔬です", (4, 5), "👩\u200d🔬"),
    ],
)
def test_a_highlight_breaks_no_character_and_no_joined_word(text, span, marked):
    assert f'<mark class="idea-1">{marked}</mark>' in highlight(text, [[span]])


@pytest.mark.parametrize(
    ("text", "language", "attributes"),
    [
        ("DNA هو المادة الوراثية", "ar", 'dir="rtl" lang="ar"'),
        ("The word שלום means peace", "en", 'dir="auto"'),
        ("直す", "ja", 'dir="auto" lang="ja"'),
    ],
)
def test_text_has_its_direction_and_language(text, language, attributes):
    assert written_in(text, language) == attributes


def test_a_right_to_left_quotation_is_kept_apart_and_stays_text():
    assert quoting("“<b>כן!” should be “לא”.") == "“<bdi>&lt;b&gt;כן!</bdi>” should be “<bdi>לא</bdi>”."

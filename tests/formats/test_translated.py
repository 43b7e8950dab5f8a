"""An export in another language gives what its English twin gives."""

import codecs
import re
from dataclasses import replace

import pytest

from grader.errors import InputError
from grader.formats.responses import parse_response_file
from grader.formats.sheets import read_sheets
from tests.formats.exports import ICE, ON_ICE, ON_ROOTS, ROOTS, canvas, google, microsoft, moodle
from tests.formats.files import csv_file, rows_of, sample, triples

# The words that an export has around a question's text or number.
VENDORS_WORD = re.compile(
    r"(?<=\[)(Score|Feedback)(?=\]$)|^(Points|Feedback)(?= - )|^[A-Za-z ]+(?=( \d+|/.*)?$)"
)
MOODLE = {
    "French": "Nom|Prénom|Adresse de courriel|État|Commencé le|Terminé|Temps utilisé|Note/5,00"
    "|Question {}|Réponse {}|Réponse correcte {}",
    "Spanish": "Apellido(s)|Nombre|Dirección de correo|Estado|Comenzado el|Finalizado|Tiempo requerido"
    "|Calificación/5,00|Pregunta {}|Respuesta {}|Respuesta correcta {}",
    "Russian": "Фамилия|Имя|Адрес электронной почты|Состояние|Тест начат|Завершено|Затраченное время"
    "|Оценка/5,00|Вопрос {}|Ответ {}|Правильный ответ: {}",
    "Chinese": "姓|名|电子邮件|状态|开始于|完成于|耗时|成绩/5.00|试题{}|回答{}|标准答案{}",
    "number first": "Vezetéknév|Keresztnév|E-mail cím|Állapot|Kezdés|Befejezés|Idő|Pont/5,00"
    "|{}. kérdés|{}. válasz|{}. helyes válasz",
}
ENGLISH = ["Question {}", "Response {}", "Right answer {}"]


def understood(rows):
    parsed = parse_response_file(csv_file(*rows))
    found = replace(parsed.require_responses(), left_out=())
    if all(question.has_text for question in found.questions):
        return parsed.layout, found
    return parsed.layout, found.students, [(answer.student, answer.text) for answer in found.answers]


def test_canvas_is_read_by_its_shape_where_a_translation_keeps_some_headings():
    header, *rows = canvas((ICE, 2.0, ON_ICE, [0, 0, 0]))
    spanish = ["nombre", "id", "sección", "section_id", "entregado", *header[5:7], "bien", "mal", "puntaje"]
    assert understood([spanish, *rows]) == understood([header, *rows])


def in_no_language(heading):
    """Turns the letters by thirteen places, so that no list of words can know them."""
    return VENDORS_WORD.sub(lambda word: codecs.encode(word[0], "rot13"), heading)


@pytest.mark.parametrize(
    "name",
    [
        "blackboard_by_question_and_user.csv",
        "blackboard_by_user.xls",
        "canvas_classic_student_analysis.csv",
        "canvas_new_quizzes_student_analysis.csv",
        "d2l_attempt_details.csv",
        "google_forms_quiz.csv",
        "google_sheets_responses.csv",
        "microsoft_forms_quiz.xlsx",
        "moodle_responses.csv",
        "moodle_responses_older_no_question_text.csv",
    ],
)
def test_an_export_is_known_by_its_shape_alone(name):
    header, *rows = [row.cells for row in read_sheets(sample(name))[0].rows]
    translated = []
    for heading in header:
        is_the_teachers = heading.startswith("Your name") and "[" not in heading
        if heading.startswith("Question ID"):
            translated.append(heading.replace("Question ID", "Frage-ID"))
        elif re.fullmatch(r"[A-Za-z_ #?]{1,20}", heading) and not is_the_teachers:
            translated.append(codecs.encode(heading, "rot13"))
        else:
            translated.append(heading if is_the_teachers else in_no_language(heading))
    translated_rows = [[cell.replace("Question ID", "Frage-ID") for cell in row] for row in rows]
    assert understood([translated, *translated_rows]) == understood([header, *rows])


@pytest.mark.parametrize("language", MOODLE)
@pytest.mark.parametrize(
    "shown", [[0, 1, 2], [0, 1], [1, 2], [1]], ids=["all", "text", "right answer", "bare"]
)
@pytest.mark.parametrize("numbers", [["1", "2"], ["10", "2(ii)"]], ids="-".join)
def test_moodle_is_read_in_any_language_with_any_of_its_columns(language, shown, numbers):
    words = MOODLE[language].split("|")
    attempts = []
    for on_ice, on_roots in zip(ON_ICE, ON_ROOTS, strict=True):
        questions = [(ICE, on_ice, "-"), (ROOTS, on_roots, "-")]
        attempts.append([question[part] for question in questions for part in shown])
    english = moodle([ENGLISH[part].format(number) for number in numbers for part in shown], *attempts)
    header = words[:8] + [words[8 + part].format(number) for number in numbers for part in shown]
    assert understood([header, *english[1:]]) == understood(english)
    assert len(parse_response_file(csv_file(*english)).responses.answers) == 6


def test_an_unfinished_attempt_is_known_in_any_language():
    rows = moodle(["Antwort A"], ["fertig"], ["halb"])
    rows[0][:8] = MOODLE["Russian"].split("|")[:8]
    rows[2][3:8] = ["In Bearbeitung", "14. September 2026  09:00", "-", "-", "-"]
    file = parse_response_file(csv_file(*rows)).require_responses()
    assert ([answer.text for answer in file.answers], file.unfinished_attempts) == (["fertig"], 1)


@pytest.mark.parametrize(
    ("start", "score", "feedback"),
    [
        ("Horodateur|Nom d'utilisateur|Score total", "{} [Score]", "{} [Commentaires]"),
        ("Zeitstempel|Nutzername|Gesamtpunktzahl", "{} [Punktzahl]", "{} [Feedback]"),
        ("Timestamp|Nama pengguna|Total skor", "{} [Skor]", "{} [Masukan]"),
        ("タイムスタンプ|ユーザー名|合計点数", "{} [スコア]", "{} [フィードバック]"),
    ],
)
def test_a_google_quiz_is_read_in_any_language(start, score, feedback):
    fields = [("Wer bist du?", 0, "ABC"), (ICE, 2, ON_ICE), (ROOTS, 3, ON_ROOTS)]
    header = start.split("|")
    for text, _, _ in fields:
        header += [text, score.format(text), feedback.format(text)]
    english = google(*fields)
    assert understood([header, *english[1:]]) == understood(english)


@pytest.mark.parametrize(
    ("start", "score", "feedback"),
    [
        (
            "Id|Hora de inicio|Hora de finalización|Correo electrónico|Nombre|Total de puntos"
            "|Comentarios del cuestionario",
            "Puntos: {}",
            "Comentarios: {}",
        ),
        (
            "ID|Heure de début|Heure de fin|Adresse de messagerie|Nom|Total points|Quiz feedback",
            "Points - {}",
            "Feedback - {}",
        ),
        (
            "ID|Start time|Completion time|Email|Name|Total points|Quiz feedback",
            "Punkte – {}",
            "Feedback – {}",
        ),
    ],
)
def test_a_microsoft_quiz_is_read_in_any_language(start, score, feedback):
    fields = [("Wer bist du?", "", "ABC"), (ICE, 0, ON_ICE), (ROOTS, 0, ON_ROOTS)]
    header = start.split("|")
    for text, _, _ in fields:
        header += [text, score.format(text), feedback.format(text)]
    english = microsoft(*fields)
    assert understood([header, *english[1:]]) == understood(english)


def test_moodle_is_known_with_its_state_and_times_deleted():
    english = moodle(["Question 1", "Response 1"], [ICE, ON_ICE[0]])
    header = ["姓", "名", "电子邮件", "成绩/5.00", "试题1", "回答1"]
    file = parse_response_file(csv_file(header, english[1][:3] + english[1][7:])).require_responses()
    assert file.rows() == parse_response_file(csv_file(*english)).require_responses().rows()


def test_moodles_grades_report_is_named_in_any_language():
    rows = moodle(["F 1 /2,00", "F 2 /3,00"], ["2,00", "0,00"])
    rows[0][:8] = MOODLE["Spanish"].split("|")[:8]
    with pytest.raises(InputError, match="Moodle's Grades report"):
        parse_response_file(csv_file(*rows))


@pytest.mark.parametrize("name", ["moodle-german.csv", "google-forms-spanish.csv"])
def test_the_columns_of_a_translated_export_can_be_in_another_order(name):
    data = sample(f"teachers/{name}")
    turned = csv_file(*(row[::-1] for row in rows_of(data)))
    assert sorted(triples(turned)) == sorted(triples(data))

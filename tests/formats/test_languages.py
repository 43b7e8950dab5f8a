"""Exports in Spanish, French, German, Portuguese, Italian and Dutch, with their own cells and dates."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from grader.errors import InputError
from grader.formats.gradebooks import Scale, StudentGrade, fill_gradebook, read_gradebook
from grader.formats.responses import AmbiguousOption, DateOrder, QuestionKind, parse_response_file
from grader.formats.responses.times import read_time
from grader.formats.roster import read_roster
from grader.formats.students import FileStudent
from tests.formats.exports import ICE, ON_ICE, ROOTS, address, canvas, microsoft
from tests.formats.files import csv_file, responses, rows_of, triples

# The headings for students; the report's others; its states and average; and a time on 1 October.
MOODLE = {
    "es": (
        "Nombre|Apellido(s)|Número de ID|Dirección de correo",
        "Estado|Comenzado el|Finalizado|Tiempo empleado|Calificación/3,00"
        "|Pregunta {}|Respuesta {}|Respuesta correcta {}",
        "Finalizado|En curso|Promedio general",
        "1 de octubre de 2026  {:%H:%M}",
    ),
    "es-MX": (
        "Nombre|Apellido(s)|Número ID|Dirección Email",
        "Estado|Comenzado en|Finalizado|Tiempo empleado|Calificación/3.00"
        "|Pregunta {}|Respuesta {}|Respuesta correcta {}",
        "Terminados|En progreso|Promedio del grupo",
        "1 de octubre de 2026  {:%H:%M}",
    ),
    "fr": (
        "Prénom|Nom|Numéro d’identification|Adresse de courriel",
        "État|Commencé le|Terminé|Temps utilisé|Note/3,00|Question {}|Réponse {}|Réponse correcte {}",
        "Terminé|Jamais remis|Moyenne globale",
        "1 octobre 2026  {:%H:%M}",
    ),
    "de": (
        "Vorname|Nachname|ID-Nummer|E-Mail-Adresse",
        "Status|Begonnen am|Beendet|Verbrauchte Zeit|Bewertung/3,00|Frage {}|Antwort {}|Richtige Antwort {}",
        "Beendet|In Bearbeitung|Gesamtdurchschnitt",
        "1. Oktober 2026  {:%H:%M}",
    ),
    "pt-BR": (
        "Nome|Sobrenome|Número de identificação|Endereço de email",
        "Estado|Iniciado em|Completo|Tempo utilizado|Avaliar/3,00|Questão {}|Resposta {}|Resposta correta {}",
        "Finalizada|Nunca enviadas|Média geral",
        "1 outubro 2026  {:%H:%M %p}",
    ),
    "pt-PT": (
        "Nome|Apelido|Número de identificação (ID)|Endereço de e-mail",
        "Estado|Iniciado em|Estado|Tempo gasto|Nota/3,00|Pergunta {}|Resposta {}|Resposta correta {}",
        "Terminada|Em progresso|Média",
        "1 Outubro 2026  {:%H:%M}",
    ),
    "it": (
        "Nome|Cognome|Codice identificativo|Indirizzo email",
        "Stato|Iniziato|Completato|Tempo impiegato|Valutazione/3,00"
        "|Domanda {}|Risposta data {}|Risposta giusta",
        "Completato|In svolgimento|Media generale",
        "1 ottobre 2026  {:%H:%M}",
    ),
    "nl": (
        "Voornaam|Achternaam|ID-nummer|E-mailadres",
        "Status|Gestart op|Voltooid|Gebruikte tijd|Cijfer/3,00|Vraag {}|Antwoord {}|Juist antwoord {}",
        "Beëindigd|Bezig|Algemeen gemiddelde",
        "1 oktober 2026  {:%H:%M %p}",
    ),
}
# A quiz's title; the words in brackets; the totals; and the last heading.
MOODLE_GRADEBOOKS = {
    "es": "Cuestionario:Eis|Real|Porcentaje|Retroalimentación|Total del curso|Total Tema 1"
    "|Última descarga de este curso",
    "es-MX": "Examen:Eis|Real|Porcentaje|Retroalimentación|Total del curso|Total Tema 1"
    "|Last downloaded from this course",
    "fr": "Test\xa0: Eis|Brut|Pourcentage|Feedback|Total du cours|Total de Chimie"
    "|Dernier téléchargement depuis ce cours",
    "de": "Test: Eis|Punkte|Prozentsatz|Feedback|Kurs gesamt|Summe für Chemie"
    "|Zuletzt aus diesem Kurs geladen",
    "pt-BR": "Questionário:\xa0Eis|Real|Porcentagem|Feedback|Total do curso|Total da categoria"
    "|Último download realizado neste curso.",
    "pt-PT": "Teste:\xa0Eis|Real|Percentagem|Comentários|Total da disciplina|Total da categoria"
    "|Última descarregada a partir desta disciplina",
    "it": "Quiz: Eis|Punteggio|Percentuale|Feedback|Totale corso|Totale Chimica"
    "|Scaricamento più recente da questo corso",
    "nl": "Test: Eis|Echt|Percentage|Feedback|Cursustotaal|Categorietotaal|Laatst gedownload van deze curus",
}
ONE = FileStudent(address(1), id="007", email=address(1), name="Sample One")
GAS = "Which gas?: Argon; Oxygen"


def moodle_report(language):
    """The latest finished attempt is neither the first row, nor the last, nor the latest to start."""
    student_headings, others, states, time = MOODLE[language]
    *attempt_headings, question, response, right_answer = others.split("|")
    finished, unfinished, average = states.split("|")
    header = [*student_headings.split("|"), *attempt_headings]
    for number in (1, 2):
        header += [question.format(number), response.format(number), right_answer.format(number)]

    def attempt(hour, state, answer):
        start = time.format(datetime(2026, 10, 1, hour, 0))
        end = [time.format(datetime(2026, 10, 1, hour, 5)), "5 min"] if state == finished else ["-", "-"]
        answers = [ICE, answer, "-", GAS, "Oxygen", "Oxygen"]
        return ["Sample", "One", ONE.id, ONE.email, state, start, *end, "1,50", *answers]

    return [
        header,
        attempt(9, finished, "first"),
        attempt(14, finished, "latest"),
        attempt(12, finished, "second"),
        attempt(16, unfinished, "draft"),
        [average, *[""] * 7, "1,50"],
    ]


def without(rows, *columns):
    return [[cell for column, cell in enumerate(row) if column not in columns] for row in rows]


@pytest.mark.parametrize("language", MOODLE)
def test_a_moodle_report_gives_the_latest_finished_attempt(language):
    file = responses(csv_file(*moodle_report(language)))
    assert file.students == (ONE,)
    assert [answer.text for answer in file.answers] == ["latest", "Oxygen"]
    assert [question.right_answer for question in file.questions] == ["", "Oxygen"]
    assert (file.repeat_attempts, file.unfinished_attempts) == (2, 1)
    assert (file.full_marks, file.totals) == (3, {ONE.key: Decimal("1.5")})


@pytest.mark.parametrize("language", MOODLE)
def test_a_moodle_report_without_addresses_goes_by_the_id_number(language):
    assert triples(csv_file(*without(moodle_report(language), 3)))[0] == ("007", ICE, "latest")


@pytest.mark.parametrize("language", MOODLE)
def test_an_unfinished_attempt_is_known_by_its_state_where_the_finishing_time_is_deleted(language):
    assert triples(csv_file(*without(moodle_report(language), 6, 7)))[0] == (ONE.key, ICE, "latest")


@pytest.mark.parametrize("language", MOODLE)
def test_random_questions_that_all_have_one_answer_are_not_taken_for_the_answers(language):
    header, *rows = without(moodle_report(language)[:3], 11, 12, 13, 14)
    rows[0][9:] = ["What is 2 + 2?", "4"]
    rows[1][9:] = ["What is 1 + 3?", "4"]
    assert triples(csv_file(header, *rows)) == [(ONE.key, "What is 1 + 3?", "4")]


def test_late_work_in_a_teachers_own_table_counts():
    data = csv_file(["leerling", "status", ICE], ["007", "te laat", ON_ICE[0]])
    assert triples(data) == [("007", ICE, ON_ICE[0])]


@pytest.mark.parametrize(
    "written",
    [
        "martes, 1 de diciembre de 2026, 14:05",
        "mar., 1 dic. 2026 2:05 p.\xa0m.",
        "1 de diciembre del 2026 a las 14:05",
        "mar. 1er déc. 2026 à 14h05",
        "2026/12/01 9:05:00 AM UTC−5",
        "Di., 1. Dez. 2026 um 14:05 Uhr",
        "2026/12/01 2:05:00 nachm. MEZ",
        "terça-feira, 1º de dezembro de 2026 às 14:05",
        "1 dezembro 2026  14:05 PM",
        "2026/12/01 2:05:00 da tarde GMT",
        "01/dez/26 14:05",
        "mar 01/12/2026 14.05.00",
        "martedì 1 dicembre 2026 alle ore 14:05",
        "dinsdag 1 december 2026 om 14:05 uur",
        "1-12-2026 14:05:00",
        "Tue Dec 1 2026 2:05 PM",
        "Dec 1 2026 14:05",
    ],
)
def test_a_time_is_read_as_its_language_writes_it(written):
    assert read_time(written, DateOrder.DAY_FIRST) == datetime(2026, 12, 1, 14, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("written", ["1 jui 2026 14:05", "1 brumaire 2026 14:05"])
def test_a_month_that_is_not_certain_is_not_guessed(written):
    assert read_time(written, DateOrder.DAY_FIRST) is None


@pytest.mark.parametrize(
    "timestamp",
    [
        "Marca temporal",
        "Horodateur",
        "Zeitstempel",
        "Carimbo de data/hora",
        "Informazioni cronologiche",
        "Tijdstempel",
    ],
)
def test_a_google_form_without_addresses_asks_who_the_students_are(timestamp):
    data = csv_file(
        [timestamp, "Matrikelnummer", ICE],
        ["01/10/2026 9.05.00", "007", "latest"],
        ["30/09/2026 18.01.22", "007", "first"],
        ["30/09/2026 18.01.22", "008", "only"],
    )
    parsed = parse_response_file(data)
    assert (parsed.layout, parsed.ambiguity.option) == ("google_sheets", AmbiguousOption.STUDENT_COLUMN)
    assert triples(data, student_column="Matrikelnummer") == [("007", ICE, "latest"), ("008", ICE, "only")]


def test_the_language_of_the_headings_does_not_settle_whether_the_day_comes_first():
    data = csv_file(
        ["Marca temporal", "Dirección de correo electrónico", ICE],
        ["1/2/2026 9:05:00", address(1), "one"],
        ["2/1/2026 9:05:00", address(1), "other"],
    )
    assert parse_response_file(data).ambiguity.option is AmbiguousOption.DATE_ORDER


def test_true_and_false_are_choices():
    rows = [[address(number), answer] for number, answer in enumerate(["Vrai", "Faux", "Vrai", "Vrai"])]
    (question,) = responses(csv_file(["Adresse e-mail", "La glace flotte-t-elle ?"], *rows)).questions
    assert question.kind is QuestionKind.LIKELY_AUTO


@pytest.mark.parametrize("word", ["anónimo", "anonyme", "Anonym", "anônimo", "anonimo", "anoniem"])
def test_anonymous_rows_among_named_ones_are_not_one_students_attempts(word):
    rows = microsoft((ICE, 0, [*ON_ICE, "Who knows?", "No idea."]))
    rows[0][:5] = ["ID", "Begintijd", "Tijd van voltooien", "E-mail", "Naam"]
    for row in rows[4:]:
        row[3:5] = [word, ""]
    assert parse_response_file(csv_file(*rows)).ambiguity.option is AmbiguousOption.SKIP_UNNAMED


@pytest.mark.parametrize(
    "edit",
    [lambda rows: without(rows, 0), lambda rows: without(rows, 4), lambda rows: [row[::-1] for row in rows]],
    ids=["no numbers", "no names", "turned round"],
)
def test_a_microsoft_quiz_is_known_by_its_headings_once_its_columns_are_edited(edit):
    english = microsoft((ICE, 1, ON_ICE))
    header = [
        "ID",
        "Hora de inicio",
        "Hora de finalización",
        "Correo electrónico",
        "Nombre",
        "Total de puntos",
    ]
    header += ["Comentarios del cuestionario", ICE, f"Puntos: {ICE}", f"Comentarios: {ICE}"]
    translated = responses(csv_file(*edit([header, *english[1:]])))
    expected = responses(csv_file(*edit(english)))
    assert (translated.students, translated.answers) == (expected.students, expected.answers)


def test_a_google_sheets_total_is_known_after_a_column_is_put_before_it():
    header = ["Informazioni cronologiche", "Indirizzo email", "Classe", "Punteggio", ICE]
    file = responses(csv_file(header, ["01/10/2026 9.05.00", address(1), "7B", "0 / 2", ON_ICE[0]]))
    assert ([question.text for question in file.questions], file.full_marks) == ([ICE], 2)


def test_an_anonymous_microsoft_form_takes_the_name_from_its_own_field():
    header = ["Id", "Hora de inicio", "Hora de finalización", "Correo electrónico", "Nombre", "Nombre2"]
    times = ["14/9/26 9:00:00", "14/9/26 9:04:00"]
    data = csv_file(
        [*header, "Matrícula", ROOTS],
        [1, *times, "anónimo", "", "Sample One", "007", "They hold the plant up."],
        [2, *times, "anónimo", "", "Sample Two", "008", "They take up water."],
    )
    students = responses(data, student_column="Matrícula").students
    assert [(student.id, student.name) for student in students] == [
        ("007", "Sample One"),
        ("008", "Sample Two"),
    ]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("Name|ID|Abschnitt|section_id|abgegeben", "n richtig|n falsch|Punktzahl"),
        ("nome|id|turma|section_id|enviada", "n corretas|n incorretas|pontuação"),
    ],
)
def test_canvas_is_read_with_its_own_translations(start, end):
    header, *rows = canvas((ICE, 2.0, ON_ICE, [0, 1, 2]))
    translated = responses(csv_file([*start.split("|"), *header[5:7], *end.split("|")], *rows))
    english = responses(csv_file(header, *rows))
    assert (translated.rows(), translated.totals) == (english.rows(), english.totals)


def moodle_gradebook(language):
    quiz, real, percentage, feedback, course, category, downloaded = MOODLE_GRADEBOOKS[language].split("|")
    header = [*MOODLE[language][0].split("|"), "Institution"]
    header += [f"{quiz} ({real})", f"{quiz} ({percentage})", f"{quiz} ({feedback})"]
    header += [f"{category} ({real})", f"{course} ({real})", downloaded]
    return [
        header,
        ["Sample", "One", ONE.id, ONE.email, "", "-", "-", "Late.", "-", "-", "1789000000"],
        ["Sample", "Two", "008", address(2), "", "20.00", "100.00 %", "", "20.00", "20.00", "1789000000"],
    ]


def filled_in(rows):
    export = read_gradebook(csv_file(*rows))
    mark = StudentGrade(ONE, Decimal(1), Decimal(8), feedback="Good.")
    return rows_of(fill_gradebook(export, export.columns[0], Scale(Decimal(20)), [mark]).data)


@pytest.mark.parametrize("language", MOODLE)
def test_a_moodle_gradebook_is_filled_in(language):
    rows = moodle_gradebook(language)
    (column,) = read_gradebook(csv_file(*rows)).columns
    assert (column.quiz_title, column.scale) == ("Eis", Scale(Decimal(20)))
    assert filled_in(rows) == [
        [rows[0][index] for index in (0, 1, 2, 3, 5, 10, 7)],
        ["Sample", "One", ONE.id, ONE.email, "2.5", "1789000000", "Late.\nGood."],
    ]


def test_grades_never_go_back_without_a_column_that_identifies_the_students():
    rows = [["Dirección de correo", "Examen (Real)"], [ONE.email, "-"]]
    assert filled_in(rows)[1][:2] == [ONE.email, "2.5"]


def test_an_english_column_that_starts_with_total_takes_grades():
    data = csv_file(["Email address", "Total recall (Real)", "Course total (Real)"], [ONE.email, "-", "-"])
    assert [column.title for column in read_gradebook(data).columns] == ["Total recall"]


@pytest.mark.parametrize("language", MOODLE)
def test_a_moodle_gradebook_is_a_class_list_and_not_a_file_of_answers(language):
    data = csv_file(*moodle_gradebook(language))
    roster = read_roster(data)
    assert (roster.source, roster.students[0].name) == ("Moodle", ONE.name)
    assert roster.students[0].identifiers == ONE.identifiers
    with pytest.raises(InputError, match="this is a Moodle gradebook"):
        parse_response_file(data)


@pytest.mark.parametrize(
    "headings",
    [
        "Nome|Cognome|Indirizzo email|Gruppi",
        "Nome|Apelido|Endereço de e-mail|Grupos",
        "Voornaam|Achternaam|E-mailadres|Groepen",
        "Vorname|Nachname|E-Mail-Adresse|Gruppen|Test 1 (Punkte)",
    ],
)
def test_a_class_list_needs_no_mapping(headings):
    roster = read_roster(csv_file(headings.split("|"), ["Sample", "One", ONE.email, "7B"]))
    assert roster.source == ""
    assert roster.students == (FileStudent(ONE.key, email=ONE.email, name=ONE.name, section="7B"),)


def canvas_gradebook(*students):
    header = ["Student", "ID", "SIS Login ID", "Section", "Eis (55)"]
    return csv_file(header, ["    Points Possible", "", "", "", "5,00"], *students, delimiter=";")


def test_canvas_translates_only_the_cells_of_its_gradebook():
    data = canvas_gradebook(
        ["One, Sample", 1, "s1", "7A und 7B", ""],
        ["Two, Sample", 2, "s2", "7B", "4,50"],
        ["Teststudent", 3, "3f" * 20, "7A und 7B", ""],
    )
    assert [student.section for student in read_roster(data).students] == ["7A; 7B", "7B"]
    export = read_gradebook(data)
    mark = StudentGrade(FileStudent("1", lms_id="1"), Decimal(1), Decimal(2))
    filled = fill_gradebook(export, export.columns[0], export.columns[0].scale, [mark])
    assert filled.data.decode().splitlines()[-1] == "One, Sample;1;s1;7A und 7B;2,5"
    assert [student.name for student in filled.only_in_file] == ["Two, Sample"]


def test_a_school_whose_logins_look_like_the_test_students_keeps_everyone():
    data = canvas_gradebook(["One, Sample", 1, "1a" * 20, "7B", ""], ["Two, Sample", 2, "2b" * 20, "7B", ""])
    assert len(read_roster(data).students) == 2

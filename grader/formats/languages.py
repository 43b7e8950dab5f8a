"""The words of exports in other languages, for what the order of the columns cannot tell.

Each is a pattern that matches a whole heading or cell, in any letter case. Regions and versions share a
language's entry. The headings for students are in `columns`, and the words in dates in `responses.months`.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    summary: str  # Starts a row of averages or totals.
    conjunction: str  # Canvas writes a student's sections as "A and B".
    bare_choices: str  # True and false, yes and no.
    # Google Forms and Microsoft Forms:
    anonymous: str  # In place of an address.
    timestamp: str
    start_time: str
    completion_time: str
    last_modified: str
    points: str  # Stands before a question's heading, as in "Points - Why?".
    total_points: str
    # Moodle's Responses report:
    finished: str
    unfinished: str  # In progress, overdue or never submitted.
    question: str  # As in "Question 1".
    # Moodle's gradebook, whose columns are headed as "Quiz: Plants (Real)" is:
    last_name: str
    quiz: str
    real: str
    percentage: str
    feedback: str
    total: str  # Of the course or a category.
    last_downloaded: str


LANGUAGES = (
    Language(  # Spanish
        summary="promedio( general| global| del grupo)?",
        conjunction="y",
        bare_choices="verdadero|falso|sí",
        anonymous="anónimo",
        timestamp="marca temporal",
        start_time="hora de inicio",
        completion_time="hora de finalización",
        last_modified="hora de la última modificación",
        points="puntos(:| [-–]) ",
        total_points="total de puntos|puntuación( total)?",
        finished="finalizado|terminados?",
        unfinished="en curso|en progreso|atrasado|vencidos?|nunca (envió|enviados?|presentó)",
        question="pregunta",
        last_name=r"apellidos?|apellido ?\(s\)",
        quiz="cuestionario|examen",
        real="real",
        percentage="porcentaje",
        feedback="retroalimentación|comentarios?",
        total="total [^:]+",
        last_downloaded="últim[oa] descarga.* curso",
    ),
    Language(  # French
        summary="moyenne( globale| générale| du groupe)?",
        conjunction="et",
        bare_choices="vrai|faux|oui|non",
        anonymous="anonyme",
        timestamp="horodateur",
        start_time="heure de début",
        completion_time="heure de fin",
        last_modified="heure de la dernière modification",
        points="points [-–] ",
        total_points="total des points|score total",
        finished="terminée?",
        unfinished="en cours|en retard|jamais remise?",
        question="question",
        last_name="nom( de famille)?",
        quiz="test",
        real="brut",
        percentage="pourcentage",
        feedback="feedback",
        total="total d[eu] [^:]+",
        last_downloaded="dernier téléchargement .* cours",
    ),
    Language(  # German
        summary="(gesamt|gruppen)?durchschnitt|summe|gesamt",
        conjunction="und",
        bare_choices="wahr|richtig|falsch|ja|nein",
        anonymous="anonym",
        timestamp="zeitstempel",
        start_time="startzeit",
        completion_time="fertigstellungszeit",
        last_modified="zeitpunkt der letzten änderung",
        points="punkte [-–] ",
        total_points="(gesamt)?punktzahl",
        finished="beendet",
        unfinished="in bearbeitung|überfällig|nie (abgeschlossen|abgegeben)",
        question="frage",
        last_name="nachname",
        quiz="test",
        real="punkte",
        percentage="prozent(satz)?",
        feedback="feedback",
        total="[^:]+ gesamt|summe für [^:]+",
        last_downloaded="zuletzt aus diesem kurs .*",
    ),
    Language(  # Portuguese
        summary="média( geral| do grupo)?",
        conjunction="e",
        bare_choices="verdadeiro|falso|sim|não",
        anonymous="an[óô]nimo",
        timestamp="carimbo de data/hora",
        start_time="hora de início",
        completion_time="hora de conclusão",
        last_modified="hora da última modificação",
        points="pontos [-–] ",
        total_points="total de pontos|pontuação( total)?",
        finished="finalizada|terminada",
        unfinished="em progresso|vencidas?|expiradas?|nunca (enviadas?|submetidas?)",
        question="pergunta|questão",
        last_name="sobrenome|apelido",
        quiz="questionário|teste",
        real="real",
        percentage="p[oe]rcentagem",
        feedback="feedback|comentários?",
        total="total [^:]+|[^:]+ total",
        last_downloaded="último download .* curso.?|última descar.* disciplina",
    ),
    Language(  # Italian
        summary="media (generale|di gruppo)|totale",
        conjunction="e",
        bare_choices="vero|falso|sì",
        anonymous="anonimo",
        timestamp="informazioni cronologiche",
        start_time="ora di inizio",
        completion_time="ora di completamento",
        last_modified="ora .*ultima modifica",
        points="punti [-–] ",
        total_points="totale punti|punteggio( totale)?",
        finished="completato",
        unfinished="in svolgimento|in corso|fuori tempo massimo|mai inviat[io]",
        question="domanda",
        last_name="cognome",
        quiz="quiz",
        real="punteggio",
        percentage="percentuale",
        feedback="feedback|comment[oi]",
        total="totale [^:]+",
        last_downloaded=".*scaricamento .* corso",
    ),
    Language(  # Dutch
        summary="(algemeen |groeps)?gemiddelde|totaal",
        conjunction="en",
        bare_choices="(on|niet )?waar|ja|nee",
        anonymous="anoniem",
        timestamp="tijdstempel",
        start_time="begintijd",
        completion_time="tijd van voltooien",
        last_modified="tijd van laatste wijziging",
        points="punten [-–] ",
        total_points="totaal aantal punten|totale score",
        finished="beëindigd",
        unfinished="bezig|te laat|nooit ingestuurd",
        question="vraag",
        last_name="achternaam",
        quiz="test",
        real="echt|reëel",
        percentage="percentage",
        feedback="feedback",
        total="[^:]*totaal|totaal [^:]+",
        last_downloaded="laatst gedownload .*",
    ),
)


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(patterns)


# In any of these languages:
SUMMARY = _any_of(language.summary for language in LANGUAGES)
CONJUNCTION = _any_of(language.conjunction for language in LANGUAGES)
BARE_CHOICES = _any_of(language.bare_choices for language in LANGUAGES)
ANONYMOUS = _any_of(language.anonymous for language in LANGUAGES)
TIMESTAMP = _any_of(language.timestamp for language in LANGUAGES)
START_TIME = _any_of(language.start_time for language in LANGUAGES)
COMPLETION_TIME = _any_of(language.completion_time for language in LANGUAGES)
LAST_MODIFIED = _any_of(language.last_modified for language in LANGUAGES)
POINTS = _any_of(language.points for language in LANGUAGES)
TOTAL_POINTS = _any_of(language.total_points for language in LANGUAGES)
FINISHED = _any_of(language.finished for language in LANGUAGES)
UNFINISHED = _any_of(language.unfinished for language in LANGUAGES)
QUESTION = _any_of(language.question for language in LANGUAGES)
REAL = _any_of(language.real for language in LANGUAGES)
LAST_DOWNLOADED = _any_of(language.last_downloaded for language in LANGUAGES)
# Moodle's Italian leaves the question's number out of this heading.
UNNUMBERED_RIGHT_ANSWER = "risposta giusta"

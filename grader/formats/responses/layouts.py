"""The exports that are recognised, as data. To add one, add a `Layout` to `LAYOUTS`.

Patterns match a whole heading (see `Heading.match`). Named groups say more: `slot` ties a column to
the answer column with the same label, and `id`, `text` and `points` describe the question.
The headings here are the English ones. `translated` knows the same exports by their shape.
"""

from dataclasses import dataclass

from grader.formats import languages
from grader.formats.columns import KEY_ROLES, STUDENT_RULES, ColumnRole, Rules
from grader.translation import gettext_noop


@dataclass(frozen=True)
class Layout:
    key: str
    name: str  # In English. A page translates it.
    signature: tuple[str, ...]  # Headings that must all be there.
    rules: Rules  # Tried before `STUDENT_RULES`.
    otherwise: ColumnRole = ColumnRole.IGNORE  # For a column that no rule fits.
    keys: tuple[ColumnRole, ...] = KEY_ROLES  # Best first.
    html: bool = False
    blank: str = ""  # What stands in an empty cell.
    guards_formulas: bool = False
    scores_every_shown: bool = False  # So no answer and no score means that the question was not shown.
    scores_only_auto: bool = False  # So a score means an auto-marked question.
    oldest_first: bool = False  # So rows tell the order of attempts, where no column does.
    not_a_question: str = ""
    numbered: bool = False  # So a heading such as "Response 1" is a place, and not a question.
    lists_options: bool = False  # After a question's text, in the order in which that student saw them.
    form: bool = False  # So the teacher typed the headings, and some ask who the student is.
    homemade: bool = False  # A person chose the headings, so the cells have a say in the roles too.


_SLOT_NUMBER = r"(?P<slot>\d+[a-z]?)"
# A teacher can number the questions in any way, such as "A" or "2(ii)".
_LABEL = r"(?: (?!(?:text|time|date|id|type|no|number)$)|(?=\d))(?P<slot>.{1,16})"
_POINTS_HEADING = r"(?P<points>\d+([.,]\d+)?)"
# Students mistype their numbers, so a form's question is the key only when the teacher says so.
_TYPED_KEYS = (
    f"{STUDENT_RULES[ColumnRole.ID]}|{STUDENT_RULES[ColumnRole.USERNAME]}|{STUDENT_RULES[ColumnRole.STUDENT]}"
)


def _blackboard(key: str, name: str, number: str) -> Layout:
    """`number` is the pattern that ends the headings of a question's columns."""
    return Layout(
        key,
        name,
        signature=(f"questionid{number}", f"answer{number}", f"(possiblepoints|autoscore){number}"),
        rules={
            ColumnRole.POSITION: f"questionid{number}",
            ColumnRole.QUESTION: f"question{number}",
            ColumnRole.ANSWER: f"answer{number}",
            ColumnRole.POINTS: f"possiblepoints{number}",
            ColumnRole.SCORE: f"autoscore{number}",
            ColumnRole.MANUAL_SCORE: f"manualscore{number}",
            ColumnRole.ATTEMPT: "attempt(number)?",
        },
        keys=(ColumnRole.USERNAME,),
        html=True,
        blank="<Unanswered>",
        scores_only_auto=True,
        oldest_first=True,
        not_a_question="Additional Content",
        numbered=bool(number),
    )


_TIMESTAMP = f"timestamp|{languages.TIMESTAMP}"
_GOOGLE: Rules = {
    ColumnRole.SUBMITTED: _TIMESTAMP,
    ColumnRole.EMAIL: "username",
    ColumnRole.TOTAL: "(total)?score",
    ColumnRole.SCORE: r".* \[score\]",
    ColumnRole.IGNORE: rf".* \[feedback\]|{_TYPED_KEYS}",
}
_PLAIN: Rules = {
    ColumnRole.ATTEMPT: "attempt(number|no)?",
    ColumnRole.SUBMITTED: "timestamp|submitted(at|on)?|submission(date|time)|date(submitted)?|completed",
    ColumnRole.STATUS: "status",
}
_QUESTION = f"question(text|id)?|prompt|pytanie|вопрос|{languages.QUESTION}"
QUESTION_NUMBER = "q|qn|(q|question)(no|number|num)|item|task"
_ANSWER = (
    "(students?|pupils?|learners?|candidates?|their|written|typed)?(answer|response)(text|given)?"
    "|antwort|respuesta|réponse|resposta|risposta( data)?|antwoord|odpowiedź|ответ"
)
_NUMBERED_QUESTION = rf"(?:{_QUESTION}) ?(?P<slot>\d\S{{0,8}}|(?<= )[a-z])"
_NUMBERED_ANSWER = rf"(?:{_ANSWER}) ?(?P<slot>\d\S{{0,8}}|(?<= )[a-z])"
_OUT_OF = r"(?: ?[(\[]?(?:/|out of|max\.?)? ?[\d.,]+(?: marks| points)?[)\]]?)?"

PLAIN_LONG = Layout(
    "plain_long",
    gettext_noop("Table with a row for each answer"),
    signature=(f"{_QUESTION}|{QUESTION_NUMBER}", _ANSWER),
    rules={
        **_PLAIN,
        ColumnRole.QUESTION_ID: "questionid",
        ColumnRole.QUESTION: _QUESTION,
        ColumnRole.ANSWER: _ANSWER,
        ColumnRole.POINTS: "max(imum)?(points|marks?|score)?|outof|(points|marks)(possible|available)?"
        "|(possible|available)(points|marks)",
        ColumnRole.RIGHT_ANSWER: (
            "(model|correct|right|expected|reference)answer|markscheme|(answer)?key|reference"
        ),
    },
    homemade=True,
)
PLAIN_WIDE = Layout(
    "plain_wide",
    gettext_noop("Table with a column for each question"),
    signature=(),  # It is what remains when nothing else fits.
    rules={
        **_PLAIN,
        ColumnRole.QUESTION: _QUESTION,
        ColumnRole.TOTAL: f"(total ?(points|score|marks?)?|score|grade|marks?|points){_OUT_OF}",
        ColumnRole.IGNORE: "no|row|#",
    },
    otherwise=ColumnRole.ANSWER,
    homemade=True,
)

_IN_DETECTION_ORDER = (
    Layout(
        "canvas_new_quizzes",
        gettext_noop("Canvas New Quizzes student analysis"),
        signature=("itemid", "itemtype", "earnedpoints"),
        rules={
            ColumnRole.LMS_ID: "id",
            ColumnRole.SUBMITTED: "submitted",
            ColumnRole.ATTEMPT: "attempt",
            ColumnRole.QUESTION_ID: "itemid",
            ColumnRole.QUESTION_TYPE: "itemtype",
            ColumnRole.SCORE: "earnedpoints",
            ColumnRole.TOTAL: "overallscore",
            ColumnRole.IGNORE: (
                "section(sis)?ids|elapsedtime|status|numberof(in)?correct|noresponse|pointspossible"
            ),
        },
        otherwise=ColumnRole.ANSWER,
        html=True,
    ),
    Layout(
        "canvas_classic",
        gettext_noop("Canvas Classic Quizzes student analysis"),
        signature=(rf"\d+: ?.*|{_POINTS_HEADING}", "n(in)?correct|sectionid"),
        rules={
            ColumnRole.LMS_ID: "id",
            ColumnRole.SUBMITTED: "submitted",
            ColumnRole.ATTEMPT: "attempt",
            ColumnRole.ANSWER: r"(?P<id>\d+): ?(?P<text>.*)",
            ColumnRole.SCORE: _POINTS_HEADING,
            ColumnRole.TOTAL: "score",
        },
        scores_every_shown=True,
    ),
    Layout(
        "moodle_responses",
        gettext_noop("Moodle responses report"),
        signature=(
            f"response{_LABEL}",
            "status|state|started(on)?|grade/.*",
            f"response{_SLOT_NUMBER}|started(on)?|grade/.*|rightanswer.+",
        ),
        rules={
            ColumnRole.STATUS: "status|state",
            ColumnRole.SUBMITTED: "completed",
            ColumnRole.TOTAL: "grade ?/.*",
            ColumnRole.QUESTION: f"question{_LABEL}",
            ColumnRole.ANSWER: f"response{_LABEL}",
            ColumnRole.RIGHT_ANSWER: f"right ?answer{_LABEL}",
        },
        keys=(ColumnRole.EMAIL,),
        blank="-",
        guards_formulas=True,
        numbered=True,
        lists_options=True,
    ),
    _blackboard("blackboard_wide", gettext_noop("Blackboard results by user"), _SLOT_NUMBER),
    _blackboard("blackboard_long", gettext_noop("Blackboard results by question and user"), ""),
    Layout(
        "d2l_attempt_details",
        gettext_noop("Brightspace attempt details"),
        signature=("qtext", "qtype", "answer"),
        rules={
            ColumnRole.ATTEMPT: "attempt",
            ColumnRole.SUBMITTED: "attemptend",
            ColumnRole.POSITION: "q",
            ColumnRole.QUESTION_TYPE: "qtype",
            ColumnRole.QUESTION: "qtext",
            ColumnRole.ANSWER: "answer",
            ColumnRole.TYPED_ANSWER: "answermatch",
            ColumnRole.SCORE: "score",
            ColumnRole.POINTS: "outof",
            ColumnRole.IGNORE: "section ?#?",  # Of the quiz, not of the class.
        },
        keys=(ColumnRole.USERNAME,),
        html=True,
    ),
    Layout(
        "microsoft_forms",
        gettext_noop("Microsoft Forms responses"),
        signature=(f"starttime|{languages.START_TIME}", f"completiontime|{languages.COMPLETION_TIME}"),
        rules={
            ColumnRole.SUBMITTED: f"completiontime|{languages.COMPLETION_TIME}",
            ColumnRole.TOTAL: f"totalpoints|{languages.TOTAL_POINTS}",
            ColumnRole.SCORE: f"points [-–] .*|({languages.POINTS}).*",
            ColumnRole.IGNORE: "starttime|quizfeedback|gradepostedtime|lastmodifiedtime|language"
            f"|feedback [-–] .*|{languages.START_TIME}|{languages.LAST_MODIFIED}|{_TYPED_KEYS}",
        },
        otherwise=ColumnRole.ANSWER,
        form=True,
    ),
    Layout(
        "google_forms",
        gettext_noop("Google Forms download"),
        signature=("timestamp", r".* \[score\]"),
        rules=_GOOGLE,
        otherwise=ColumnRole.ANSWER,
        form=True,
    ),
    PLAIN_LONG,
    Layout(
        "plain_numbered",
        gettext_noop("Table with numbered questions and answers"),
        signature=(_NUMBERED_QUESTION, _NUMBERED_ANSWER),
        rules={**_PLAIN, ColumnRole.QUESTION: _NUMBERED_QUESTION, ColumnRole.ANSWER: _NUMBERED_ANSWER},
        numbered=True,
        homemade=True,
    ),
    Layout(
        "google_sheets",
        gettext_noop("Google Forms responses"),
        signature=(_TIMESTAMP,),
        rules=_GOOGLE,
        otherwise=ColumnRole.ANSWER,
        form=True,
    ),
    PLAIN_WIDE,
)
LAYOUTS = {layout.key: layout for layout in _IN_DETECTION_ORDER}

# Files that are easily exported in place of the right one: their headings, and what to do.
WRONG_REPORTS = {
    (r"\w{1,5}\.? ?\d+\S* ?/ ?\d+[.,]\d+", r"\D+/\d+[.,]\d+"): gettext_noop(
        "this is Moodle's Grades report, which has no answers. "
        "In the quiz, open Results, choose Responses, tick “question text” and download that."
    ),
    ("questiontitle", "answeredstudentcount"): gettext_noop(
        "this is Canvas's Item Analysis, which has no answers. In Quiz Statistics, download Student Analysis."
    ),
    ("student", "id", "section", r"(current|final)score|.*\(\d+\)"): gettext_noop(
        "this is a Canvas gradebook, which has no answers. "
        "Open the quiz, then Quiz Statistics, and download Student Analysis."
    ),
    (f"lastdownloadedfromthiscourse|{languages.LAST_DOWNLOADED}",): gettext_noop(
        "this is a Moodle gradebook, which has no answers. "
        "In the quiz, open Results, choose Responses and download that."
    ),
    (r".*\[total pts:.*",): gettext_noop(
        "this is a Blackboard gradebook, which has no answers. "
        "In the menu of the test's column, choose Download Results."
    ),
    ("endoflineindicator",): gettext_noop(
        "this is a Brightspace gradebook, which has no answers. "
        "Open the quiz's Grade page and choose Export to CSV."
    ),
}

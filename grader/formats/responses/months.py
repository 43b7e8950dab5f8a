"""Dates as Moodle writes them in the teacher's language, put in a form that dateutil reads."""

import re

# In German, French, Spanish, Portuguese, Italian, Dutch, Swedish, Danish, Norwegian, Polish and Russian.
_MONTHS = {
    "January": "januar jänner janvier enero janeiro gennaio januari stycznia января",
    "February": "februar février febrero fevereiro febbraio februari lutego февраля",
    "March": "märz mars marzo março maart marts marca марта",
    "April": "avril abril aprile kwietnia апреля",
    "May": "mai mayo maio maggio mei maj maja мая",
    "June": "juni juin junio junho giugno czerwca июня",
    "July": "juli juillet julio julho luglio lipca июля",
    "August": "août agosto augustus augusti sierpnia августа",
    "September": "septembre septiembre setiembre setembro settembre września сентября",
    "October": "oktober octobre octubre outubro ottobre października октября",
    "November": "novembre noviembre novembro listopada ноября",
    "December": "dezember décembre diciembre dezembro dicembre desember grudnia декабря",
}
_WITH_SIGNS = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")


def in_english(date: str) -> str:
    words = []
    for word in _WITH_SIGNS.sub(r"\1-\2-\3 ", date).split():
        if word != "de":  # "14 de septiembre de 2026"
            words.append(_english_month(word) or word)
    return " ".join(words)


def _english_month(word: str) -> str | None:
    for month, translations in _MONTHS.items():
        if word.casefold().rstrip(",") in translations.split():
            return month
    return None

"""Dates as an export writes them in the teacher's language, put in a form that dateutil reads."""

import re

# In German, French, Spanish, Portuguese, Italian, Dutch, Swedish, Danish, Norwegian, Polish and Russian.
_MONTHS = {
    "January": "januar jänner janvier enero janeiro gennaio januari stycznia января",
    "February": "februar février febrero fevereiro febbraio februari lutego февраля",
    "March": "märz mrz mars marzo março maart mrt marts marca марта",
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
_HALVES_OF_THE_DAY = {
    "AM": r"a\. ?m\.|vorm\.|da manhã|da madrugada",
    "PM": r"p\. ?m\.|nachm\.|da tarde",
}
# As in "1er octobre 2026 à 9:05" and "14 de septiembre de 2026 a las 9:05".
_FILLER = re.compile(r"(?<= )(del?|a las?|às?|um|uhr|om|uur|alle|ore)(?= |$)|(?<=\d)(er\b|\.?[º°])", re.I)
# Known by its place before the day, since "mar." is both Tuesday and March.
_WEEKDAY = re.compile(r"^[^\W\d]+(-feira)?\.?,? (?=\d\d?(\.? +[^\W\d]{3}|[-/.]\w+[-/.]\d))")
_WORD = re.compile(r"(?P<letters>[^\W\d]{3,})\.?")
_WITH_SIGNS = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")


def in_english(date: str) -> str:
    text = _WITH_SIGNS.sub(r"\1-\2-\3 ", date)
    for half, translations in _HALVES_OF_THE_DAY.items():
        text = re.sub(rf"\b({translations})", half, text, flags=re.I)
    text = _FILLER.sub("", text)
    text = _WEEKDAY.sub("", text)
    text = _WORD.sub(lambda word: _english_month(word["letters"]) or word[0], text)
    return " ".join(text.split())


def _english_month(word: str) -> str | None:
    """The word can be cut short, if it fits only one month: "juil" does, and "jui" does not."""
    months = []
    for month, translations in _MONTHS.items():
        if any(name.startswith(word.casefold()) for name in translations.split()):
            months.append(month)
    return months[0] if len(months) == 1 else None

"""Two subjects that share a verb, in a language that the parser cannot read: "Lohn / Gehalt steigt".

Only a plain noun and a sure verb count, because a wrong guess would spoil a wording that was whole.
"""

import re

from grader.engine.decompose.small_words import SmallWords

# Glossing has put "is" and "be" into English.
_AUXILIARIES = {
    "de": "wird|werden|hat|haben|kann|können",
    "nl": "wordt|worden|heeft|hebben|kan|kunnen",
    "es": r"están?|tienen?|pueden?|se \w+",
    "fr": r"a|ont|peut|peuvent|devien(?:nen)?t|se \w+|s['’]\w+",
    "it": r"ha|hanno|può|possono|viene|vengono|diventa(?:no)?|si \w+",
    "pt": r"está|estão|t[eê]m|podem?|ficam?|se \w+",
}
_CHANGES = {
    "de": "nimmt|nehmen|steig(?:t|en)|sink(?:t|en)|fällt|fallen|wächst|wachsen",
    "nl": "neemt|nemen|stijg(?:t|en)|daalt|dalen|groei(?:t|en)|verander(?:t|en)",
    "es": "(?:aumenta|disminuye|sube|baja|crece|cae|cambia)n?",
    "fr": "(?:augmente|diminue|baisse|monte|chute|change)(?:nt)?",
    "it": "(?:aumenta|cala|cambia)(?:no)?|(?:diminuisc|cresc|scend)(?:e|ono)",
    "pt": "(?:aumenta|cresce|desce|sobe|muda)m?|diminu(?:i|em)|ca(?:i|em)",
}
# "Osmose / Wasser strömt ein" names a process, and then describes it.
_PROCESS = re.compile(r"(?:os[ei]s?|[yi]s(?:e|is?)|tion|[cs]ión|ção|zione|tie|ung|ing)$", re.I)


def with_shared_verb(left: str, right: str, words: SmallWords) -> str:
    """`left`, and if it is only another subject for the verb in `right`, all from that verb on."""
    if words.language not in _CHANGES:
        return left
    noun = _noun_phrase(words)
    subject = re.match(rf"{noun} ", right)
    if not subject or not re.fullmatch(noun, left.strip()):
        return left
    predicate = right[subject.end() :]
    changes = re.match(rf"(?:{_CHANGES[words.language]})\b", predicate)
    if changes or (_starts_with_verb(predicate, words) and not _PROCESS.search(left)):
        return f"{left} {predicate}"
    return left


def _noun_phrase(words: SmallWords) -> str:
    """As "la résistance de l'air", in its glossed words."""
    article = rf"(?i:the |an? |{words.article} ?)"
    if words.language == "de":  # Its nouns have capitals, and its genitives need no "of".
        noun = rf"{article}?(?!(?i:{words.pronoun}))[A-ZÄÖÜ][\w-]+"
        return rf"{noun}(?: (?:of |(?=the )){noun})?"
    is_small = rf"(?i:(?:the|not|no|it|that|so)\b|{words.pronoun}|{words.preposition})"
    noun = rf"{article}?(?!{is_small})[^\W\d][\w-]+"
    return rf"{noun}(?: (?:of |d[eoai] |d['’]|del ){noun})?"


def _starts_with_verb(predicate: str, words: SmallWords) -> bool:
    if re.match(rf"(?:is|be|{_AUXILIARIES[words.language]}) ", predicate):
        return True
    if re.match(f"{words.preposition}|{words.dependent}|{words.joiner}", predicate):
        return False
    if words.language in ("de", "nl"):
        return bool(re.match(r"(?!not\b|about\b|that\b|but\b|ge)[a-zäöüß]{3,}t\b", predicate))
    return bool(re.match(r"(?!with\b)\w{4,} the ", predicate))

"""Recognising a language lesson's question, in which the form of the answer is the point.

It may be asked in English, Spanish, French, German, Portuguese, Italian or Dutch.
"""

import re

from grader.engine.recognise.judges.phrasing import asks, without_accents

# The patterns are written without accents.
_LANGUAGE = (
    r"(?:french|spanish|german|italian|latin|portuguese|welsh|irish|dutch|chinese|mandarin|japanese|arabic"
    r"|hebrew|russian)"
)
_ITS_OWN_NAMES = (
    r"(?:ingles|frances|espanol|castellano|aleman|italiano|portugues|latin|neerlandes|espanhol|alemao"
    r"|anglais|francais|espagnol|allemand|italien|portugais|neerlandais"
    r"|englisch|franzosisch|spanisch|deutsch|italienisch|portugiesisch|latein|niederlandisch"
    r"|inglese|francese|spagnolo|tedesco|portoghese|latino|olandese"
    r"|engels|frans|spaans|duits|italiaans|portugees|latijn|nederlands)"
)
# Within a sentence, these verbs can be statements: "el ribosoma traduce el ARN".
_OPENING = r"(?:^|[.:!?)\n])\W*"

_TRANSLATION = (
    r"\b(?:translate|translation of the (?:sentence|phrase|word))\b"
    r"(?! (?:the )?(?:shape|triangle|point|graph|mrna|codon))"
    rf"|\bhow do you say\b|\b(?:in|into) {_LANGUAGE}\b(?! [a-z])|\b{_LANGUAGE} (?:word )?for\b"
    rf"|\b{_LANGUAGE} translation\b"
    rf"|{_OPENING}(?:traduce|traduzcan?|traducid|traducir|traduis|traduisez|traduire|traduza?|traduzir"
    r"|traduci|traducete|tradurre|ubersetze|ubersetzen|ubersetzt|vertaal)\b"
    r"(?![^:]*\b(?:[mt]?arn|arnm|m?rna|codon\w*|\w*quation|ecuacion|gleichung|algebr\w+)\b)"
    r"|\b(?:traduce|traduis(?:ez)?|traduza|traduci|ubersetzen?|vertaal) ?[:«„“\"]"
    rf"|\b(?:tradu[cizr]|ubersetz|verta)\w* (?:\w+ ){{0,3}}{_ITS_OWN_NAMES}e?\b"
    r"|\b(?:como se dice|como se diz|come si dice|comment dit-on|wie sagt man|hoe zeg je)\b"
    rf"|\b(?:was heisst|was bedeutet|wat is)\b.*\b(?:auf|in het) {_ITS_OWN_NAMES}\b"
)
_TENSE = (
    r"(?:preterite?|subjunctive|imperfect|passe compose|passe simple|imparfait|subjonctif|conditionnel"
    r"|futur simple|preterito|subjuntivo|imperfecto|indicativo|prateritum|perfekt|prasens|konjunktiv"
    r"|passato prossimo|passato remoto|imperfetto|congiuntivo|(?:verleden|tegenwoordige|voltooide) tijd)"
)
_SUBJECT = (
    r"(?:yo|tu|el|ella|nosotr[oa]s|vosotr[oa]s|ell[oa]s|usted(?:es)?|je|j'|il|elles?|nous|vous|ils"
    r"|ich|du|er|sie|wir|ihr|eu|eles?|elas?|voce|nos|io|lui|lei|noi|voi|loro|ik|jij|hij|zij|wij|jullie)"
)
# As in "___ (comer)", or with the gap after it.
_INFINITIVE = r"\((?:se |sich )?\w*(?:[aeio]r|re|[ei]n|rse|rsi)\)"
_VERB_GAP = rf"(?:(?:_{{2}}|\.{{3}}) ?{_INFINITIVE}|{_INFINITIVE} ?(?:_{{2}}|\.{{3}}))"
_ONE_FORM = (
    rf"\b{_SUBJECT} ?[_.]{{0,40}}{_VERB_GAP}|\b(?:verb[eo]?s?|verben|werkwoord)\b.*{_VERB_GAP}|"
    r"\b(?:conjugate(?! (?:acid|base|of))|spell|spelling)\b"
    r"|\b(?:tense|participle|plural)(?: form)? of\b|\b(?:in|into) the \w+ tense\b|\bcorrect form of\b"
    r"|\bconjugation of the verb\b"
    rf"|{_OPENING}(?:conjuga|conjugue[nrz]?|conjugad|conjugar|konjugieren?|konjugiert|dekliniere|coniuga"
    r"|coniugate|coniugare|vervoeg)\b"
    rf"|\b(?:(?:in|into) the|en|au|a l'|al|all'|im|ins|no|in de) ?{_TENSE}\b(?! (?:competition|market))"
    rf"|\b{_TENSE}(?: \w+)? (?:of|de|du|del|do|di|von|van)\b"
    r"|\b(?:plural|pluriel|plurale|meervoud|participio|participe passe|partizip(?: ii)?|voltooid deelwoord)"
    r" (?:de|du|di|von|van)\b"
    r"|\b(?:forma (?:correcta|correta|corretta)|forme correcte|richtigen? form|juiste vorm)"
    r" (?:del?|du|do|des|van het) (?:verb|werkwoord)"
)
_WANTS_AN_ACCOUNT = (
    r"\b(?:explain|why|describe|answer in|explica|explique[rz]?|pourquoi|erklaren?|warum|spiega|leg uit"
    r"|waarom|cuando se usa|quand utilise|wann benutzt)\b"
)
# The words to be translated, which may well hold a "why".
_GIVEN_WORDS = re.compile(r":.*|“[^”]*”|\"[^\"]*\"|«[^»]*»|„[^“]*“")


def is_lesson(question: str) -> bool:
    """Whether it asks for a translation, a form of a word or a spelling, and not for an account of one."""
    plain = _plain(question)
    cues = f"{_TRANSLATION}|{_ONE_FORM}"
    request = _GIVEN_WORDS.sub(" … ", plain)
    if not asks(request, cues):
        request = plain
    return asks(request, cues) and not asks(request, _WANTS_AN_ACCOUNT)


def has_one_answer(question: str) -> bool:
    """A spelling or a verb form has one right answer. A translation may have others."""
    plain = _plain(question)
    if asks(plain, r"\bspell|\bconjugat|\bform of\b|\bplural\b|\btense\b"):
        return True
    return asks(plain, _ONE_FORM) and not asks(plain, _TRANSLATION)


def _plain(question: str) -> str:
    return without_accents(question).replace("’", "'").replace("ß", "ss")

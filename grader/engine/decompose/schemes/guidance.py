"""Allow, ignore and reject: what a scheme says about wordings other than its own."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from grader.engine.decompose.schemes.marks import AMOUNT, MARKS, ORDINALS


class Verb(Enum):
    ALLOW = auto()
    IGNORE = auto()
    REJECT = auto()


_DO_NOT = r"(?:do not|don'?t|never)"
_CREDIT = r"(?:credit|marks?|a mark)"
_WITHHOLD = rf"(?:credit|award|reward|allow(?= {_CREDIT})|give (?:the |a |any )?(?:marks?|credit|anything))"
# These are never part of an answer, wherever they stand.
_PLAINLY = {
    Verb.REJECT: rf"{_DO_NOT} (?:accept|allow(?! {_CREDIT}))|(?-i:REJECT)",
    Verb.IGNORE: rf"{_DO_NOT} {_WITHHOLD}(?: (?:the |a |any )?(?:marks?|points?|credit))?(?: for| if)?"
    r"|(?:no|zero|0) (?:marks?|credit)(?: awarded| given)? (?:for|if)|(?-i:IGNORE)",
    Verb.ALLOW: r"also (?:accept|credit)|(?-i:ALLOW|ACCEPT)",
}
# These are guidance only where a clause begins. Some boards shorten them to R, I, NE and A.
_OPENING = {
    Verb.REJECT: r"reject|rej(?=[:.] )|disallow|not acceptable|not accepted"
    r"|unacceptable(?: answers?| responses?)?"
    r"|(?:but )?(?-i:NOT)(?! gate)|not(?=:| ['\"])|(?:incorrect|wrong)(?: answers?)?(?=:)"
    r"|(?-i:R)(?=:|\.? [a-z'\"]{2})",
    Verb.IGNORE: r"ignore|insufficient(?=:)|not (?:just|only|enough|sufficient)(?=:| ['\"])"
    r"|(?-i:I[Gg]?)(?=[:.] )|(?-i:NE)(?=[:.]? ['\"a-z])",
    Verb.ALLOW: r"(?:also )?allow|accept|condone|credit(?=:| also| references?| answers?| ['\"])"
    r"|(?:acceptable|accepted|allowed) (?:range|values)(?=:)|tolerance(?=:)"
    r"|(?:also )?acceptable(?=:)|acc(?=[:.] )|(?-i:A)(?=[:.] [a-z])",
}
_PATTERNS = {
    verb: re.compile(rf"(?:{_PLAINLY[verb]}|{_OPENING[verb]})\b(?: also\b)?[ :.,]*(?:[-–] )?", re.I)
    for verb in (Verb.IGNORE, Verb.REJECT, Verb.ALLOW)
}
ANYWHERE = rf"(?:{'|'.join(_PLAINLY.values())}|(?:allow|accept) (?=[-\d±]|answers? ))"
STARTS = re.compile(rf"(?:{'|'.join([*_PLAINLY.values(), *_OPENING.values()])})\b", re.I)

_IN_BRACKETS = re.compile(r"(?:but )?not (?P<only>just |only |simply )?", re.I)
_AFTER_SEMICOLON = re.compile(r"(?P<letter>[AI]) (?=[a-z'\"])")
# "'Cheap' alone is not enough", "metaphors do not score", "an opinion alone = 0"
_UNAIDED = r"(?:['\"].{1,100}['\"]|.{1,100}? (?:alone|on its own|by itself|unqualified))"
_NOT_ENOUGH = r" (?:is|are) (?:not enough|not sufficient|insufficient|too vague)"
_EARNS_NOTHING = (
    r" (?:do|does) not (?:score|earn)| (?:is|are) not (?:creditworthy|credited|accepted)"
    r"|(?::| -| =| scores?| gets?| gains?| earns?) (?:(?:0|zero|no) (?:marks?|credit)|nothing$)"
    r"| (?:scores?|gets?) (?:0|zero)$|(?<=[a-z]{4}s) = 0$|(?<=alone) = 0$"
)
_VERDICT_LAST = re.compile(rf"{_UNAIDED}{_NOT_ENOUGH}|.{{1,100}}?(?:{_EARNS_NOTHING}).{{0,20}}", re.I)
# "180 kJ is fine too"
_FINE = r"(?:fine|ok|okay)"
_ALSO_FINE = re.compile(
    r"(?P<words>.{1,60}?) (?:is |are )?"
    rf"(?:also (?:{_FINE}|acceptable|accepted|allowed)|{_FINE} too|(?<=is ){_FINE}"
    r"|(?:(?<=\d is )|(?<=alone is ))(?:acceptable|accepted|allowed))",
    re.I,
)
_VERDICT = re.compile(
    r"(?: (?:is|are|do|does|scores?|gets?|gains?|earns?|=|-)|:) (?:not|too|insuff|0|zero|no)", re.I
)
# "Allow it to cool" and "allow air in" are steps of an answer.
_ORDINARY_ALLOW = re.compile(r"allow (?:\w+ ){0,4}to (?!\d)[a-z]|allow (?:for|time)\b", re.I)
_MENTION = r"(?:references?|refs?\.?|mention|answers?|responses?|descriptions?|the idea|idea)"
_ABOUT = r"(?:to|of|that|about|in terms of|relating to|such as|like)"
_LEAD_IN = re.compile(rf"^(?:(?:any |all |vague )?{_MENTION} {_ABOUT}|just|only|simply)\s+", re.I)
_QUALIFIER = re.compile(
    r"\s+(?:unqualified|alone|on (?:its|their) own|by itself|(?<!once )only$|(?:without|unless|instead)\b.*)",
    re.I,
)
_TARGET = re.compile(
    r"\s*\(?\b(?:for|in|as) (?:(?:MP|M|P|mark(?:ing)? point |point )(?P<number>\d)"
    rf"|(?:the )?(?P<ordinal>{'|'.join(ORDINALS)}) (?:mark(?:ing point)?|point|tick))\)?",
    re.I,
)
_WORTH = re.compile(rf"\s*\(?\bfor (?P<amount>{AMOUNT}|a) {MARKS}(?: only| max)?\)?", re.I)
_WORTH_ALL = re.compile(rf"\s*\(?\bfor (?:both|full|all(?: the| {AMOUNT})?) (?:marks|credit)\)?", re.I)
_STANDS_FOR = re.compile(r"(?P<words>.{1,60}?) (?:for|in place of|instead of) (?P<term>.{1,40})$", re.I)


@dataclass(frozen=True)
class Guidance:
    verb: Verb
    words: str  # Empty where a list follows.
    point_number: int | None = None  # "… for MP2"
    worth: str = ""  # "… for 1 mark"
    earns_all: bool = False  # "… for both marks"
    stands_for: str = ""  # "allow bugs for bacteria"


def read_guidance(text: str, in_brackets: bool, after_semicolon: bool) -> Guidance | None:
    if _ORDINARY_ALLOW.match(text) and not text.startswith("ALLOW"):
        return None
    for verb, pattern in _PATTERNS.items():
        if match := pattern.match(text):
            return about(verb, text[match.end() :])
    match = _IN_BRACKETS.match(text)
    if match and in_brackets:
        return about(Verb.IGNORE if match["only"] else Verb.REJECT, text[match.end() :])
    match = _AFTER_SEMICOLON.match(text)
    if match and after_semicolon:
        return about(Verb.ALLOW if match["letter"] == "A" else Verb.IGNORE, text[match.end() :])
    if match := _ALSO_FINE.fullmatch(text):
        return about(Verb.ALLOW, match["words"])
    if _VERDICT_LAST.fullmatch(text):
        return about(Verb.IGNORE, _VERDICT.split(text)[0])
    return None


def about(verb: Verb, words: str) -> Guidance:
    """Takes what follows the verb."""
    words = words.removesuffix(" once only")
    earns_all = verb is Verb.ALLOW and bool(_WORTH_ALL.search(words))
    if earns_all:
        words = _WORTH_ALL.sub("", words)
    target = _TARGET.search(words)
    worth = _WORTH.search(words)
    words = _LEAD_IN.sub("", _WORTH.sub("", _TARGET.sub("", words)).strip())
    stands_for = ""
    if match := _STANDS_FOR.match(words):
        stands_for = unquoted(match["term"])
    qualifier = _QUALIFIER.search(words)
    if qualifier and verb is not Verb.ALLOW and not stands_for:
        verb = Verb.IGNORE  # Not enough by itself, which is not the same as wrong.
        words = words[: qualifier.start()]
    if verb is Verb.ALLOW:
        words = re.sub(r" (?:alone|on its own|only)$", "", words)
    return Guidance(
        verb,
        unquoted(words),
        point_number=_point_number(target) if target else None,
        worth=worth["amount"] if worth else "",
        earns_all=earns_all,
        stands_for=stands_for,
    )


def _point_number(target: re.Match[str]) -> int:
    return int(target["number"] or ORDINALS.index(target["ordinal"].lower()) + 1)


def unquoted(text: str) -> str:
    """Apostrophes within words, and primes as in f'(x), stay."""
    text = re.sub(r"(?<![\w)])'([^']{1,200})'(?!\w)", r"\1", text)
    return text.replace('"', "").strip(" .,:!")

"""How schemes write amounts of marks, and the tags and codes that carry them."""

import re
from decimal import Decimal

_WORDS = "zero one two three four five six seven eight nine ten"
_VALUES = {word: Decimal(value) for value, word in enumerate(_WORDS.split())}
_VALUES |= {"no": Decimal(0), "a": Decimal(1), "both": Decimal(2)}
_VALUES |= dict.fromkeys(["half", "half a", "1/2"], Decimal("0.5"))

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
COUNT = rf"(?:[1-9]\d?|{'|'.join(_WORDS.split()[1:])})\b(?![.,/]\d)"
FIGURE = r"(?:1/2|\d?[½¼]|\d{1,2}(?:[.,]\d{1,2})?(?!\d)|\.5)"
AMOUNT = rf"(?:{FIGURE}|(?:half a|half|{'|'.join(_WORDS.split())})\b)"
MARKS = r"(?:marks?|mks?|points?|pts?|credits?|(?<=1)m(?= each| for))\b"
TICK = "[✓✔☑✅🗸\uf0fc]\ufe0f?"
CODE = r"(?:MP ?\d{1,2}|(?:[dD]M|SC|[MABCP])\d)(?:ft|FT|dep|\*)?"

# A bracket that follows a lone letter or another bracket is mathematics: f(1), a[1], (x + 1)(2).
_NOT_MATHEMATICS = r"(?:(?<!\b[^\W\d])(?<![\d)\]^*×])|(?<=[a-z]{2}\))|(?<=\(d\)))"
_PURPOSE = r"(?:for )?(?:method|working|answer|accuracy)"
_BRACKETED = (
    rf"[(\[{{] ?(?:(?P<worded>{AMOUNT}) ?(?:{MARKS}|{_PURPOSE})|(?P<figure>{FIGURE})[pP]?|(?P<unit>1 ?[mM])"
    rf"|(?P<code>(?-i:{CODE}))|(?P<ticked>(?:{TICK})+)) ?[)\]}}]"
)
TAG = re.compile(
    rf"(?:{_NOT_MATHEMATICS}|(?=.{{1,7}}?{MARKS})){_BRACKETED}|(?P<ticks>(?:{TICK} ?){{1,10}})"
    r"(?:(?P<half>½)|(?<! )(?-i:[A-Z]{1,3})\b)?",
    re.IGNORECASE,
)
TRAILING_MARKS = re.compile(
    rf"(?:[-–—=:,→]|\b(?:for|scores|gains|gets|earns|is worth)\b)? ?(?<![\w.])(?P<amount>{AMOUNT}) ?"
    r"(?:marks?|mks?|pts?)\.?$"
    rf"|(?:\s[-–—=]|:) ?(?P<points>{AMOUNT}) ?points?\.?$"
    rf"|\b(?:scores|gains|earns) (?P<scored>[0-6])$",
    re.IGNORECASE,
)


def amount(written: str) -> Decimal:
    written = written.strip().lower()
    if written in _VALUES:
        return _VALUES[written]
    return Decimal(written.replace(",", ".").replace("½", ".5").replace("¼", ".25"))


def marks_of_tag(tag: re.Match[str]) -> Decimal | None:
    """None for a code, whose figure may be a position and not an amount."""
    if tag["ticks"]:
        ticks = len(re.findall(TICK, tag["ticks"]))
        return ticks - Decimal("0.5") if tag["half"] else Decimal(ticks)
    if tag["ticked"]:
        return Decimal(len(re.findall(TICK, tag["ticked"])))
    if tag["unit"]:
        return Decimal(1)
    written = tag["worded"] or tag["figure"]
    return amount(written) if written else None

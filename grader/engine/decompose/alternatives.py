"""Spelling out a point's alternatives: "enzyme / amylase is denatured" is two statements.

`//` and OR part whole statements. How far a single slash reaches is told from the kinds of word beside it.
"""

import re
from dataclasses import dataclass

from grader.engine.decompose.context import Context
from grader.engine.decompose.schemes.guidance import unquoted
from grader.engine.decompose.schemes.vocabulary import EXAMPLES
from grader.engine.decompose.small_words import SmallWords, small_words
from grader.engine.decompose.subjects import with_shared_verb
from grader.engine.recognise.judges.kinds import is_unit
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parser

MOST_ALTERNATIVES = 12
_WHOLE = re.compile(r"\s*(?<!:)//\s*|,?\s+OR\s+")
_SLASH = re.compile(r"\s+/\s*|/\s+")
_DIVISOR = re.compile(r"[\d.,]+ ?[=×*]")  # "200 / 0.5 = 400"
_TIGHT_SLASH = re.compile(r"(?<![^\W\d_])[^\W\d_][\w-]+(?:/[^\W\d_][\w-]+)+")
_OPTIONAL = re.compile(r"(?<![\w)])[(\[][^()\[\]]*[)\]](?!\w)|(?<=\w)\((?:-\w+|\w{1,3})\)(?!\w)")
_EXAMPLES_IN_BRACKETS = re.compile(rf"\({EXAMPLES} ([^()]*)\)", re.I)
_EXAMPLES = re.compile(rf",? (?!such as){EXAMPLES} |,? i\.e\.,? ", re.I)
_CONNECTIVE = re.compile(
    r"^(?:(?:so|and|but|therefore|because|then|thus|hence|which|who|meaning)\b,? +)+", re.I
)
_DEGREES = frozenset({"more", "less", "fewer", "no", "not"})


@dataclass(frozen=True)
class _Word:
    text: str
    pos: str
    tag: str

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX")

    @property
    def is_noun(self) -> bool:
        return self.pos in ("NOUN", "PROPN")

    @property
    def describes(self) -> bool:
        return self.pos == "ADJ" or self.tag == "VBN"


Phrase = list[_Word]


def whole_alternatives(text: str) -> list[str]:
    return _distinct(_WHOLE.split(text))


def short_alternatives(text: str) -> list[str]:
    """For terms and other exact answers, where a slash parts the whole: "ethene / ethylene"."""
    wordings = []
    for whole in whole_alternatives(text):
        for part in _split_at_slashes(whole):
            wordings += _tight_variants(part)
    return _distinct(wordings)


def statements(text: str, context: Context) -> list[str]:
    """For a point in prose. Optional words are left out, since an answer need not have them."""
    wordings = []
    for whole in whole_alternatives(unquoted(text)):
        examples = _EXAMPLES_IN_BRACKETS.findall(whole)
        whole, *listed = _EXAMPLES.split(_without_optional_words(whole))
        if context.is_english:
            variants = _slashed(whole, context.parser, context.lexicon)
        else:
            variants = _slashed_unparsed(whole, small_words(context.language))
        for variant in variants:
            wordings.append(_CONNECTIVE.sub("", variant))
        for example in examples + listed:
            wordings += re.split(r", (?:and |or )?| ?/ ?| or ", example)
    return _distinct([wording for wording in wordings if wording.strip(". ") != "etc"]) or [text]


def _distinct(wordings: list[str]) -> list[str]:
    distinct = []
    for wording in wordings:
        tidied = " ".join(wording.split()).strip(" ,;")
        if has_letter_or_digit(tidied) and tidied not in distinct:
            distinct.append(tidied)
    return distinct[:MOST_ALTERNATIVES]


def _without_optional_words(text: str) -> str:
    shorter = " ".join(_OPTIONAL.sub("", text).split())
    return re.sub(r" ([,.:])", r"\1", shorter) if has_letter_or_digit(shorter) else text.strip("()[]")


def _split_at_slashes(text: str) -> list[str]:
    """Not at a division, as in "= force / area", "3 / 4" or "m / s", nor within brackets."""
    parts = []
    start = 0
    for slash in _SLASH.finditer(text):
        left = text[start : slash.start()]
        right = text[slash.end() :]
        if not left.strip() or not right.strip() or left.count("(") > left.count(")"):
            continue
        before = left.split()[-1]
        after = right.split()[0]
        is_fraction = before.isdigit() and after.isdigit()
        if is_fraction and len(before) >= len(after) and before > after and right[-1].isalpha():
            is_fraction = is_unit(right.split()[-1])  # "46 / 23 pairs" are two ways to say it.
        is_fraction = is_fraction or bool(before[-1].isdigit() and _DIVISOR.match(right))
        is_formula = "=" in left and "=" not in right and len(right.split()) < 3
        if not (is_fraction or is_formula or (len(after) < 5 and is_unit(f"{before}/{after}"))):
            parts.append(left)
            start = slash.end()
    return [*parts, text[start:]]


def _tight_variants(text: str) -> list[str]:
    """ "Stores programs/data" has a choice of one word. "km/h", "TCP/IP" and "and/or" have none."""
    for match in _TIGHT_SLASH.finditer(text):
        if _offers_choice(match[0], text):
            words = match[0].split("/")[:MOST_ALTERNATIVES]
            return [text[: match.start()] + word + text[match.end() :] for word in words]
    return [text]


def _offers_choice(joined: str, text: str) -> bool:
    return not (joined.isupper() or joined == "and/or" or "=" in text or is_unit(joined))


def _split_at_any_slash(text: str) -> list[tuple[str, bool]]:
    """Each part, and whether the slash before it had no spaces."""
    parts = []
    for spaced in _split_at_slashes(text):
        start = 0
        for match in _TIGHT_SLASH.finditer(spaced):
            if not _offers_choice(match[0], spaced):
                continue
            for slash in re.finditer("/", match[0]):
                parts.append((spaced[start : match.start() + slash.start()], start > 0))
                start = match.start() + slash.end()
        parts.append((spaced[start:], start > 0))
    return parts[:MOST_ALTERNATIVES]


def _slashed(text: str, parser: Parser, lexicon: Lexicon) -> list[str]:
    parts = _split_at_any_slash(text)
    if len(parts) == 1:
        return [text]
    first, *others = _tagged([part for part, _ in parts], parser, lexicon)
    finished: list[Phrase] = []
    # The variants that end at the same place, and so share whatever follows the next slash.
    parallel = [first]
    for part, (_, is_tight) in zip(others, parts[1:], strict=True):
        left = parallel[-1]
        reach = _reach(left, part)
        if is_tight and left[-1].pos == part[0].pos and not (reach and reach[0] == 0):
            reach = (len(left) - 1, 1)  # Without spaces, it reaches one word of the same kind.
        if reach is None:
            finished += parallel
            parallel = [part]
            continue
        start, end = reach
        replaced = left[start:]
        variants = [variant + part[end:] for variant in parallel]
        for variant in parallel:
            if variant[-len(replaced) :] == replaced:
                stem = variant[: len(variant) - len(replaced)]
                variants.append(stem + part)
        parallel = variants[:MOST_ALTERNATIVES]
    return [_text_of(variant) for variant in finished + parallel]


def _slashed_unparsed(text: str, words: SmallWords) -> list[str]:
    """A lone word after a longer phrase stands for its last word. A lone subject shares the next verb."""
    parts = _split_at_slashes(text)
    for position in reversed(range(len(parts) - 1)):
        parts[position] = with_shared_verb(parts[position], parts[position + 1], words)
    first, *others = parts
    variants = _tight_phrases(first, words)
    for part in others:
        if len(part.split()) == 1 and len(first.split()) > 2:
            part = f"{first.rsplit(maxsplit=1)[0]} {part}"
        variants += _tight_phrases(part, words)
    return variants


def _tight_phrases(text: str, words: SmallWords) -> list[str]:
    """A slash without spaces may part more than two words, as in "le vent/le temps"."""
    parts = [part for part, _ in _split_at_any_slash(text)]
    if len(parts) != 2 or min(len(part.split()) for part in parts) < 2:
        return _tight_variants(text)
    left, right = parts
    small = rf"(?:(?:\b(?:the|an?|of|in|on|with)\b|{words.article}|{words.preposition}) ?)+"
    before = re.search(rf"{small}\S+$", left)
    if before and (after := re.match(rf"{small}\S+", right)):
        rest = right[after.end() :]
        return [left + rest, left[: before.start()] + right] if len(rest.split()) > 1 else [left, right]
    if words.language in ("de", "nl"):  # Each side ends in an infinitive.
        are_whole = all(re.search(r"\b[a-zäöü]+en$", part) for part in parts)
    else:
        are_whole = all(re.match(r"(?:\S+ )?\w+(?:[aei]r|re)\b", part) for part in parts)
        are_whole = (are_whole and not re.search(r"\b(?:the|an?) \S+$", left)) or len(right.split()) == 2
    return parts if are_whole else _tight_variants(text)


def _text_of(phrase: Phrase) -> str:
    return " ".join(word.text for word in phrase)


def _tagged(parts: list[str], parser: Parser, lexicon: Lexicon) -> list[Phrase]:
    """The parser knows "or", and has seen few slashes."""
    parse = next(parser.parse([" or ".join(parts)]))
    phrases = []
    offset = 0
    for part in parts:
        phrase: Phrase = []
        for match in re.finditer(r"\S+", part):
            tokens = parse.within((offset + match.start(), offset + match.end()))
            heads = [token for token in tokens if token.pos not in ("PUNCT", "PART")][-1:] or tokens
            word = _Word(match[0], heads[0].pos, heads[0].tag) if heads else _Word(match[0], "X", "X")
            is_name = bool(phrase) and word.pos == "PROPN" and word.text.istitle()  # the United Nations
            phrase.append(word if is_name else _corrected(word, lexicon))
        phrases.append(phrase)
        offset += len(part) + len(" or ")
    return phrases


def _corrected(word: _Word, lexicon: Lexicon) -> _Word:
    """The parser learned from whole sentences, and often takes a fragment's verb for a noun."""
    form = word.text.lower().strip(",.")
    if word.pos not in ("NOUN", "PROPN", "VERB", "ADJ") or not form.isalpha():
        return word
    usual = lexicon.usual_part(form)
    if usual == "v" and not word.is_verb and not form.endswith("ing"):
        tag = {"s": "VBZ", "d": "VBN"}.get(form[-1], "VB")
        return _Word(word.text, "VERB", tag)
    if usual == "n" and not word.is_noun:
        return _Word(word.text, "NOUN", "NN")
    return word


def _reach(left: Phrase, right: Phrase) -> tuple[int, int] | None:
    """`left[start:]` and `right[:end]` are the alternatives. None where each stands by itself."""
    verbs_left = [position for position, word in enumerate(left) if word.is_verb]
    verbs_right = [position for position, word in enumerate(right) if word.is_verb]
    if not verbs_left and left[-1].is_noun and len(right) > 1 and right[0].is_verb and right[1].tag == "VBZ":
        return 0, 1  # air resistance / drag increases
    if right[0].text.lower() in [word.text.lower() for word in left if word.is_noun]:
        return None  # blame for the war / war guilt
    follows_noun = len(left) > 1 and left[-2].is_noun
    if len(left) == 1 and len(right) > 2 and right[0].describes and right[1].is_noun and verbs_right:
        return 0, 1  # hydrogen / ionic bonds break
    if len(right) > 1 and left[-1].describes and right[0].describes and right[1].is_noun and not follows_noun:
        return len(left) - 1, 1  # wet / icy road
    if right[0].is_verb and verbs_left:
        return _reach_of_verbs(left, right, verbs_left)
    if right[0].pos == "ADP":  # up the beach at an angle / in the wind's direction
        prepositions = [position for position, word in enumerate(left) if word.pos == "ADP"]
        return (prepositions[-1], len(right)) if prepositions else None
    if verbs_right and not right[0].is_verb:
        subject = right[: verbs_right[0]]
        while subject and subject[-1].pos in ("ADV", "PART", "DET"):
            subject = subject[:-1]
        is_subject = not verbs_left and left[-1].is_noun and not _is_comparison(left[0])
        shares_verb = is_subject and 0 < len(subject) < 4 and len(left) <= len(subject) + 2
        return (0, len(subject)) if shares_verb else None  # enzyme / amylase is denatured
    return _reach_of_phrases(left, right, has_verb=bool(verbs_left))


def _reach_of_verbs(left: Phrase, right: Phrase, verbs_left: list[int]) -> tuple[int, int]:
    if left[-1].is_verb and left[-1].tag[:3] == right[0].tag[:3]:
        has_object = len(right) > 1 and right[1].pos in ("NOUN", "PROPN", "PRON")
        return len(left) - 1, 1 if has_object or len(left) == 1 else len(right)  # monitors / blocks traffic
    alike = [position for position in verbs_left if left[position].tag == right[0].tag]
    return (alike[-1] if alike else verbs_left[0]), len(right)  # particles have more energy / move faster


def _reach_of_phrases(left: Phrase, right: Phrase, has_verb: bool) -> tuple[int, int] | None:
    head = next((position for position, word in enumerate(right) if word.pos == "ADP"), len(right))
    if len(left) == 1:
        return (0, head) if head == 1 and left[0].is_noun else None  # sugar / cotton to Europe
    is_framed = has_verb or any(word.pos == "ADP" for word in left) or _is_comparison(left[0])
    if not is_framed:
        return None  # good blood supply / capillaries
    if not left[-1].is_noun:
        return (len(left) - 1, 1) if head == 1 else None  # turns milky / cloudy
    if not right[0].is_noun or (head > 1 and not has_verb):
        return None
    start = len(left) - 1
    while start > 1 and left[start - 1].is_noun and not left[start - 1].text.endswith("'s"):
        start -= 1
    return start, head  # taken up by liver / muscle cells


def _is_comparison(word: _Word) -> bool:
    return word.tag in ("JJR", "RBR") or word.text.lower() in _DEGREES

"""Finding the numbers in a text, with the way that each is written. Units are read elsewhere."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from grader.engine.text.numbers import numbers
from grader.engine.text.spans import Span

LARGEST_EXPONENT = 99
LONGEST_NUMERATOR = 60  # Characters.
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--")
_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "bn": 9}
_SCALES |= {"trillion": 12}
_SPACE = "[ \u00a0\u2009\u202f]"
_EXPONENT = r"""
    (?:\s?(?:\^|\*\*)\s?[({]?[-−–+]?\s?\d{1,9}[)}]? | [⁻⁺]?[⁰¹²³⁴-⁹]{1,9}
      | \s?(?a:to\ the\ (?:power\ )?(?:of\ )?(?:-|minus\ |negative\ )?
          (?:\d+(?:st|nd|rd|th)?|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b)))
"""
_FIGURE = re.compile(
    rf"""
    (?P<minus>[-−–](?=[£$€]?[\d.¼-¾])|(?:\A|(?<==)|(?<==\ ))[-−]\ |\b(?:minus|negative)\s)
    ?(?P<currency>[£$€¥₹₦₱]\s?|\b(?a:rs\.?|inr)\s?
      |\b(?-i:Re\.?\s?(?=1\b)|RM\s?|K[Ss]h\.?\s?|R(?=\d[\d,.]?\d|\d\ \d{{3}})))?
    (?<![\d_])(?<!\d\.)(?:(?(currency)|(?<![a-z]))|(?<=[\d\s]x)|(?<=\dh)|(?<=\Ax)|(?<=ph))
    (?:
        (?:(?P<whole>\d{{1,9}})(?:\ and\ |\ ))?(?P<above>\d{{1,9}})\ ?[/⁄]\ ?(?P<below>[1-9]\d{{0,8}})
            (?![\d/^²³]|[.,]\d)
      | (?P<units>\d{{1,9}})?\ ?(?P<symbol>[¼-¾⅐-⅞])
      | 10(?P<bare_power>{_EXPONENT})
      | (?P<digits>
            [1-9]\d{{0,2}}(?:(?:{_SPACE}|['’])\d{{3}}){{1,7}}(?!\d)(?:[.,]\d{{1,30}})?
          | [1-9]\d{{0,2}}(?:,\d\d){{0,3}}(?:,\d{{3}}){{1,7}}(?!\d)(?:\.\d{{1,30}})?
          | [1-9]\d{{0,2}}(?:\.\d{{3}}){{1,7}},\d{{1,30}} | [1-9]\d{{0,2}}(?:\.\d{{3}}){{2,7}}
          | \d{{1,30}}[.·]\d{{1,30}} | (?<!\d,)\d{{1,30}},\d{{1,30}}(?![,.]?\d)
          | \d{{1,30}} | (?<![\w.])\.\d{{1,30}}
        )(?!\d)
        (?:
            \s?(?:[x×*·⋅]|times|multiplied\ by)\s?(?:10|ten)(?P<power>{_EXPONENT}|[-−–]\d{{1,2}}(?!\d))
          | e(?P<short_power>[-−+]?\d{{1,9}})
          | \s?(?P<scale>{"|".join(_SCALES)})s?\b
        )?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_A_COUNT = re.compile(r"\b(?:the|this|that|no|which|each|every)\s+$", re.IGNORECASE)
_DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DECIMALS_IN_WORDS = re.compile(rf" point((?: (?:{'|'.join(_DIGIT_WORDS)})\b){{1,9}})", re.IGNORECASE)
_DENOMINATORS = {"seventh": 7, "ninth": 9, "eleventh": 11, "twelfth": 12, "thirteenth": 13, "fourteenth": 14}
_DENOMINATORS |= {"fifteenth": 15, "sixteenth": 16, "seventeenth": 17, "eighteenth": 18, "nineteenth": 19}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_DENOMINATORS |= {f"{word[:-1]}ieth": 10 * tens for tens, word in enumerate(_TENS, 2)}
_DENOMINATORS |= {"hundredth": 100, "thousandth": 1000, "millionth": 10**6}
_PARTS_IN_WORDS = re.compile(r"[ -]([a-z]{3,12}th)s?\b", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# Without its hyphen, "thirty seconds" is a time.
_TWO_WORD_PARTS = re.compile(
    rf"[ -](?P<tens>{'|'.join(_TENS)})(?:-| (?!second))(?P<ones>{'|'.join(_ORDINALS)})(?P<plural>s)?\b",
    re.IGNORECASE | re.ASCII,
)


class Form(Enum):
    DECIMAL = auto()
    FRACTION = auto()
    MIXED = auto()
    STANDARD = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Figure:
    value: Fraction
    span: Span
    form: Form = Form.DECIMAL
    step: Fraction | None = None  # What the last digit is worth: 0.01 in 4.52. A fraction has none.
    other_value: Fraction | None = None  # As 1,500 is one and a half in much of the world.
    parts: tuple[Fraction, ...] = ()  # A fraction's two numbers, or the first part of standard form.
    currency: str = ""

    @property
    def digits(self) -> str:
        """Those that are written, from the first that is not zero."""
        if not self.step:
            return ""
        return str(abs(round(self.value / self.step)))


def figures(text: str) -> list[Figure]:
    in_text = []
    taken: set[int] = set()
    for match in _FIGURE.finditer(text):
        taken.update(range(*match.span()))
        figure = _figure(match)
        if figure:
            in_text.append(_signed(figure, match, text))
    for figure in _with_two_word_parts(text) + _in_words(text):
        if taken.isdisjoint(range(*figure.span)):
            in_text.append(figure)
            taken.update(range(*figure.span))
    return _with_mixed_words(sorted(in_text, key=lambda figure: figure.span), text)


def _figure(match: re.Match[str]) -> Figure | None:
    span = (match.end() - len(match[0].lstrip()), match.end())
    if match["above"]:
        above = Fraction(match["above"])
        below = Fraction(match["below"])
        form = Form.MIXED if match["whole"] else Form.FRACTION
        return Figure(int(match["whole"] or 0) + above / below, span, form, parts=(above, below))
    if match["symbol"]:
        part = Fraction(unicodedata.numeric(match["symbol"])).limit_denominator(10)
        return Figure(int(match["units"] or 0) + part, span, Form.MIXED if match["units"] else Form.FRACTION)
    value, step, other_value = _decimal(match["digits"] or "1")
    power = match["power"] or match["short_power"] or match["bare_power"]
    if power:
        exponent = _exponent(power)
        if abs(exponent) > LARGEST_EXPONENT:
            return None
        scale = Fraction(10) ** exponent
        return Figure(value * scale, span, Form.STANDARD, step * scale, parts=(value,))
    if match["scale"]:
        scale = Fraction(10) ** _SCALES[match["scale"].casefold().replace("ı", "i").replace("\u0307", "")]
        return Figure(value * scale, span, step=step * scale)
    return Figure(value, span, step=step, other_value=other_value)


def _exponent(written: str) -> int:
    plain = re.sub("minus|negative", "-", written.lower().translate(_PLAIN))
    digits = re.sub(r"\D", "", plain)
    size = int(digits) if digits else int(next(numbers(plain.split()[-1].lstrip("-"))).value)
    return -size if "-" in plain else size


def _decimal(written: str) -> tuple[Fraction, Fraction, Fraction | None]:
    """The value, the worth of its last digit, and the value under the other decimal mark."""
    written = re.sub(r"[\s'’]", "", written).replace("·", ".")
    groups = re.split("[.,]", written)
    marks = re.findall("[.,]", written)
    as_whole = Fraction(int("".join(groups)))
    if not marks or (len(marks) > 1 and len(set(marks)) == 1):
        return as_whole, Fraction(1), None
    step = Fraction(1, 10 ** len(groups[-1]))
    if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", written):
        return as_whole * step, step, None
    if marks == [","]:
        return as_whole, Fraction(1), as_whole * step
    return as_whole * step, step, as_whole


def _signed(figure: Figure, match: re.Match[str], text: str) -> Figure:
    figure = replace(figure, currency=(match["currency"] or "").strip())
    if not match["minus"]:
        return figure
    earlier = text[max(match.start() - 3, 0) : match.start()]
    is_subtraction = re.search(r"[\d)%] ?$", earlier)
    is_hyphen = earlier[-1:].isalpha() and not re.search(r"[\d ]x$", earlier)
    if is_subtraction or is_hyphen:
        return replace(figure, span=(match.end("minus"), match.end()))
    other_value = -figure.other_value if figure.other_value else None
    return replace(figure, value=-figure.value, other_value=other_value)


def _with_two_word_parts(text: str) -> list[Figure]:
    """As "five thirty-sixths" has, whose "five thirty" would otherwise be read as one number."""
    in_text = []
    for parts in _TWO_WORD_PARTS.finditer(text):
        start = max(parts.start() - LONGEST_NUMERATOR, 0)
        counts = list(numbers(text[start : parts.start()]))
        if not counts or start + counts[-1].span[1] != parts.start():
            continue
        above = counts[-1].value
        below = 10 * (_TENS.index(parts["tens"].lower()) + 2) + _ORDINALS.index(parts["ones"].lower()) + 1
        if parts["plural"] or abs(above) == 1:
            span = (start + counts[-1].span[0], parts.end())
            in_text.append(Figure(above / below, span, Form.WORDS, parts=(above, Fraction(below))))
    return in_text


def _in_words(text: str) -> list[Figure]:
    in_text = []
    for number in numbers(text):
        start, end = number.span
        if not number.text[-1].isalpha() or _NOT_A_COUNT.search(text[max(start - 8, 0) : start]):
            continue
        value = number.value
        decimals = _DECIMALS_IN_WORDS.match(text, end)
        parts = _PARTS_IN_WORDS.match(text, end)
        if decimals and decimals[1].isascii():
            digits = "".join(str(_DIGIT_WORDS.index(word)) for word in decimals[1].lower().split())
            value += Fraction(f"0.{digits}") * (-1 if value < 0 else 1)
            end = decimals.end()
        elif parts and parts[1].lower() in _DENOMINATORS:
            value /= _DENOMINATORS[parts[1].lower()]
            end = parts.end()
        in_text.append(Figure(value, (start, end), Form.WORDS))
    return in_text


def _is_worded_fraction(above: Figure, below: Figure, text: str) -> bool:
    are_whole_words = all(part.form is Form.WORDS and part.value.denominator == 1 for part in (above, below))
    return are_whole_words and below.value > 0 and text[above.span[1] : below.span[0]] == " over "


def _with_mixed_words(in_text: list[Figure], text: str) -> list[Figure]:
    """Joins "two and a half" into one figure, and "two over nine" too."""
    joined: list[Figure] = []
    for figure in in_text:
        is_part = figure.form is Form.WORDS and 0 < figure.value < 1
        if is_part and joined and text[joined[-1].span[1] : figure.span[0]] == " and ":
            units = joined.pop()
            figure = Figure(units.value + figure.value, (units.span[0], figure.span[1]), Form.WORDS)
        elif joined and _is_worded_fraction(joined[-1], figure, text):
            above = joined.pop()
            span = (above.span[0], figure.span[1])
            figure = Figure(above.value / figure.value, span, Form.WORDS, parts=(above.value, figure.value))
        joined.append(figure)
    return joined

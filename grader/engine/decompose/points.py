"""From an entry of a scheme, in the teacher's words, to marking points with their kinds and alternatives."""

import re
from dataclasses import replace
from decimal import Decimal

from grader.engine.decompose import alternatives
from grader.engine.decompose.context import Context
from grader.engine.decompose.paragraphs import Statement, split_into_statements
from grader.engine.decompose.schemes.outline import OutlineEntry
from grader.engine.decompose.schemes.vocabulary import own_words
from grader.engine.decompose.unparsed import has_verb, split_unparsed
from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.kinds import is_unit, kind_of, split_unit
from grader.engine.recognise.judges.options import numbered_option, option_number
from grader.engine.recognise.judges.terms.detection import term_kind
from grader.engine.rubric import MOST_WORDINGS, Kind, Point
from grader.engine.text.characters import has_letter_or_digit

_OTHER_WORDS = re.compile(
    r"\s*(?:/\s*)?[(\[]?\b(?:(?i:owtte|or words to that effect|or similar)|AW|WTTE)\b[)\]]?"
)
_EQUIVALENT = re.compile(r"\s*(?:/\s*)?[(\[]?\b(?:oe|or equivalent|eq)\b[)\]]?\s*$", re.I)
_REVERSIBLE = re.compile(
    r"\s*(?:/\s*)?[(\[]?\b(?:ora|or reverse argument|or converse|or vice versa)\b[)\]]?", re.I
)
_ITEMS = re.compile(r"\s*(?:,|;|→|->|\b(?:and|AND)\b|&)\s*(?:and )?")
_LEEWAY = re.compile(r"(?:to )?within|±|\+/?-|plus or minus", re.I)
_SEVERAL_VALUES = re.compile(r"\d(?:,| and| or) (?:\w = )?[-−]?\d")
_NAMES_A_VALUE = re.compile(r"^(?:[^\W\d]+ ){1,4}(?:of|is|=) (?=(?:[-£$€₹]|Rs\.? ?)?\d)")  # "a profit of £40"
_FINAL_S = re.compile(r"(?<=\w{3})s\b")
_ASKS_FOR_UNIT = re.compile(r"\bunits?\b", re.I)
# A slash in these is division, or parts a date.
_OWN_SLASHES = (Kind.NUMBER, Kind.UNIT, Kind.WORKING, Kind.ALGEBRA, Kind.DATE, Kind.CHEMISTRY)
# A marker's words around an exact answer, and what they come to.
_TRIMMINGS = (
    (r",? or for ", " OR "),
    (r"(?i)\bor (?:any )?equivalent\b[a-z, ]*$", "oe"),
    (r" (?:seen|shown|stated|unsimplified|only)\b(?: or implied| anywhere)?", ""),
    (r"^= ?|\((?:[£$€₹R]|Rs\.?)\) ?(?=\d)|(?<![\w=] )\bR(?=\d)|(?<== )R(?=\d)", ""),
    (r"(?<=\d)\(\.?0+\)", ""),
    (r"^(?:to|and|so|then|therefore|giving|∴) (?=\W?\d|\w ?=)", ""),
    (r"(?:^|(?<== ))(-?\d+\.\d+…?) ?≈ ?(-?[\d.]+)$", r"\2 OR \1"),
    (r"^([A-Z]{2,3}|(?i:lower|upper) bound) (?=\d+\.\d)", r"\1 = "),  # LB 8.25
)
LONG_POINT = 30  # Words. No answer says all that a longer one does.


def _bare(text: str) -> str:
    for pattern, replacement in _TRIMMINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _is_unread_calculation(text: str, question: str) -> bool:
    """The network cannot calculate, so figures that no exact judge can read are left to the teacher."""
    words = [word for word in own_words(text) if word.isalpha() and len(word) > 2]
    if question_cues.asks_only_for_value(question) and re.search(r"\d", text) and len(words) < 3:
        return True
    return not words and bool(re.search(r"\d.*[-+×*/÷=^]|[-+×*/÷=^].*\d", text))


class PointReader:
    def __init__(self, context: Context, conditions: str = "") -> None:
        """`conditions` are the scheme's own additions to the question, such as "in order"."""
        self._context = context
        self._asked = f"{context.question.text} {conditions}".strip()
        # An exact point had an alternative in words, which its judge cannot look for.
        self.left_something_out = False

    def points(self, entry: OutlineEntry) -> list[Point]:
        """One, unless the entry is worth several marks and has a part for each."""
        text = _REVERSIBLE.sub("", _OTHER_WORDS.sub("", entry.text)).strip(" ,") or entry.text
        text = option_number(text, self._asked) or text
        if entry.kind:
            kind = entry.kind
        elif _OTHER_WORDS.search(entry.text):
            kind = Kind.PROSE
        else:
            kind = self.kind_of(text)
        if kind is Kind.PROSE and _is_unread_calculation(text, self._asked):
            kind = Kind.BY_HAND
        statement, *others = [text] if kind in (Kind.OPINION, Kind.BY_HAND) else self.wordings(text, kind)
        for allowed in entry.allowed:
            if kind is Kind.NUMBER and _LEEWAY.match(allowed):
                others.append(f"{statement} {allowed}")
            else:
                others += self.listed(allowed, kind)
        if kind is Kind.NUMBER:
            # A unit alone is no answer, and the judge converts units anyway.
            others = [other for other in others if other[:1].isdigit() or not is_unit(other)]
            others += numbered_option(statement, self._asked)
        others = [other for other in dict.fromkeys(others) if other != statement]
        rejects = []
        for rejected in entry.rejects:
            rejects += self.listed(rejected, kind)
        point = Point(
            statement=statement,
            kind=kind,
            weight=entry.weight,
            alternatives=tuple(others[:MOST_WORDINGS]),
            rejects=tuple(rejects[:MOST_WORDINGS]),
            accepted=tuple(entry.accepted[:MOST_WORDINGS]),
            reversible=entry.reversible or bool(_REVERSIBLE.search(entry.text)),
            span=entry.span,
        )
        return self._in_parts(point) if not entry.block.instead_of else [point]

    def kind_of(self, text: str) -> Kind:
        first = (alternatives.whole_alternatives(_bare(text)) or [text])[0]
        whole = kind_of(first, self._asked)
        forms = [kind_of(form, self._asked) for form in first.split(" or ")[:MOST_WORDINGS]]
        if set(forms) == {Kind.UNIT}:
            return Kind.UNIT
        if whole in _OWN_SLASHES:
            return whole
        if forms[0] in _OWN_SLASHES and Kind.PROSE not in forms:  # 113.1 or 36π
            return forms[0]
        kinds = [self._kind_in_words(wording) for wording in self._short_wordings(text)]
        return kinds[0] if kinds and Kind.PROSE not in kinds else Kind.PROSE

    def _kind_in_words(self, text: str) -> Kind:
        kind = kind_of(text, self._asked)
        if self._context.is_english:
            return kind
        if kind in (Kind.PROSE, Kind.TERM, Kind.LIST) and has_verb(text, self._context.language):
            return Kind.PROSE
        if kind is Kind.PROSE:
            # Only in English does an s suggest a verb: "glóbulos rojos" is a term.
            return term_kind(_FINAL_S.sub("", text), self._asked) or kind
        return kind

    def wordings(self, text: str, kind: Kind) -> list[str]:
        if kind is Kind.PROSE and ". " in text and len(text.split()) > LONG_POINT:
            return [text]
        if kind is Kind.PROSE:
            return alternatives.statements(_EQUIVALENT.sub("", text) or text, self._context)
        if kind not in _OWN_SLASHES:
            return self._short_wordings(text) or [text]
        if kind is Kind.WORKING and text.count("=") < 2:
            text = re.sub(r"(?<=[\d)]) / (?=[\d(])", " ÷ ", text)
        if kind is Kind.UNIT and re.search(r"\S/\S", text):
            text = text.replace(" / ", " OR ")  # In "Pa / N/m²" only the tight slash divides.
        forms = []
        for wording in alternatives.short_alternatives(_bare(text)):
            forms += self._either_of(wording, kind)
        exact = []
        for form in forms:
            if form == forms[0] or kind_of(form, self._asked) is not Kind.PROSE:
                exact.append(form)
            else:
                self.left_something_out = True
        return exact or [text]

    def _short_wordings(self, text: str) -> list[str]:
        """ "Acid or alkali" is two terms. "Left or right ventricle" shares a word, and is left whole."""
        wordings = []
        for wording in alternatives.short_alternatives(text):
            parts = wording.split(" or ")
            lengths = {len(re.sub(r"\([^()]*\)", "", part).split()) for part in parts}
            are_terms = len(parts) > 1 and all(self._kind_in_words(part) is Kind.TERM for part in parts)
            wordings += parts if are_terms and len(lengths) == 1 else [wording]
        return wordings

    def _either_of(self, wording: str, kind: Kind) -> list[str]:
        """Where "or" parts two ways of writing it, as against two roots."""
        parts = wording.split(" or ")
        if kind is Kind.WORKING and any(_NAMES_A_VALUE.match(part) for part in parts[1:]):
            return [_NAMES_A_VALUE.sub("", part) for part in parts]
        if (
            kind is Kind.NUMBER
            and not all(split_unit(part) for part in parts)
            and kind_of(wording, self._asked) is kind
        ):
            return [wording]
        has_roots = kind is Kind.ALGEBRA and re.search("[=<>≤≥]", wording)
        if has_roots or any(kind_of(part, self._asked) is Kind.PROSE for part in parts):
            return [wording]
        return parts

    def listed(self, text: str, kind: Kind) -> list[str]:
        """Guidance lists its wordings with commas and "or" too: "ignore alcohol, drugs or tiredness"."""
        if kind in (Kind.LIST, Kind.ORDERED_LIST, Kind.VERBATIM):
            return self.wordings(text, kind)
        items = re.split(r", (?:or |and )?| or (?!equal|more|less|equiv)", text)
        if max(len(item.split()) for item in items) > 4:
            items = [text]
        wordings = []
        for item in items:
            if has_letter_or_digit(item):
                wordings += self.wordings(item, kind)
        return wordings

    def _in_parts(self, point: Point) -> list[Point]:
        marks = int(point.weight) if point.weight % 1 == 0 else 1
        if point.kind is Kind.PROSE and len(point.statement.split()) > LONG_POINT and marks == 1:
            wordings = point.alternatives
            for part in self._split(point.statement, 1):
                wordings += part.wordings
            return [replace(point, alternatives=wordings[:MOST_WORDINGS])]
        if marks == 1:
            return [point]
        if point.kind is Kind.NUMBER and _ASKS_FOR_UNIT.search(self._asked):
            return self._number_and_unit(point)
        if point.kind is Kind.NUMBER and _SEVERAL_VALUES.search(point.statement):
            self.left_something_out = True  # Some of the values may deserve some of the marks.
        if point.kind is Kind.LIST and not point.alternatives:
            return self._items(point, marks)
        if point.kind is Kind.PROSE and not point.alternatives:
            return self._statements(point, marks)
        return [point]

    def _statements(self, point: Point, marks: int) -> list[Point]:
        """A point for each, where the marks can be shared evenly among them."""
        parts = self._split(point.statement, marks)
        if len(parts) < 2 or marks % len(parts) != 0:
            return [point]
        weight = point.weight / len(parts)
        points = []
        for part in parts:
            statement, *others = part.wordings[:MOST_WORDINGS]
            points.append(replace(point, statement=statement, alternatives=tuple(others), weight=weight))
        return points

    def _split(self, text: str, marks: int) -> list[Statement]:
        if self._context.is_english:
            return split_into_statements(text, marks, self._context)
        return split_unparsed(text, marks, self._context.language)

    def _number_and_unit(self, point: Point) -> list[Point]:
        parts = split_unit(point.statement)
        if not parts:
            return [point]
        number = replace(point, statement=parts[0], weight=point.weight - 1)
        return [number, Point(statement=parts[1], kind=Kind.UNIT, span=point.span)]

    def _items(self, point: Point, marks: int) -> list[Point]:
        """ "Name three …" for three marks has a mark for each."""
        items = [item for item in _ITEMS.split(point.statement.rstrip(".")) if has_letter_or_digit(item)]
        if len(items) < marks:
            return [point]
        points = []
        for item in items:
            kind = kind_of(item, self._asked)
            statement, *others = self.wordings(item, Kind.TERM)
            start = self._context.reference.find(item, *(point.span or (0, 0)))
            points.append(
                replace(
                    point,
                    statement=statement,
                    alternatives=tuple(others),
                    kind=Kind.TERM if kind is Kind.PROSE else kind,
                    weight=Decimal(1),
                    span=(start, start + len(item)) if start >= 0 else point.span,
                )
            )
        return points

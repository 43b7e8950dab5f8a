"""The judge of a step of working: a calculation, a formula or a line of algebra."""

import re
from contextlib import suppress
from fractions import Fraction

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.algebra.parser import AlgebraStatement, Node
from grader.engine.recognise.judges.algebra.passages import passages
from grader.engine.recognise.judges.algebra.relations import are_same_equation, subject_of
from grader.engine.recognise.judges.algebra.values import agree, values
from grader.engine.recognise.judges.exact import UnreadableError, earned, missed, quote, unsure
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.quantities.amounts import amounts
from grader.engine.recognise.judges.quantities.comparing import rounds_to
from grader.engine.recognise.judges.quantities.conditions import without_conditions
from grader.engine.recognise.judges.quantities.detection import is_number
from grader.engine.recognise.judges.quantities.figures import Form
from grader.engine.rubric import Point
from grader.engine.text.spans import Span

_WORDED_SIGNS = {
    "divided by": "/",
    "multiplied by": "*",
    "times": "*",
    "over": "/",
    "plus": "+",
    "minus": "-",
    "equals": "=",
}
_LABEL_OF_ARITHMETIC = re.compile(
    r"^[^\W\d][\w ]{0,30}= ?(?=[^a-wyzA-Z]*$)(?!.*\dx)(?=.*[+×*÷/])"
)  # "I = 50 * 3"
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3}){1,5}\b")
_SHOWS_WORKING = re.compile(r"[\w)] ?(?:[+×*÷/^]| - | x ) ?[\w(]|\d ?[-x] ?\d|\d[a-z] ?=|[√²]|divid|multipl")


class WorkingCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.wording = point.wordings[0]
        # Each word of a formula such as "speed = distance / time" stands for a letter of its own.
        self.names: dict[str, str] = {}
        self.steps: list[AlgebraStatement] = []
        for wording in point.wordings:
            with suppress(UnreadableError):
                self.steps += self._read_steps(wording)
        # A wording such as "12.6" gives only the value that the step comes to.
        self.values = set()
        for wording in point.wordings:
            key_amounts = amounts(wording)
            if is_number(wording, "") and len(key_amounts) == 1:
                self.values.add(key_amounts[0].figure.value)
        if not self.steps:
            raise UnreadableError(Reason(Code.NOT_A_CALCULATION))
        self.givens = {amount.figure.value for amount in amounts(setting.question)}

    def __call__(self, answer: str) -> Finding:
        text = self._as_symbols(answer)
        for passage in passages(text, self._letters()):
            if passage.statement and any(_shows(passage.statement, step) for step in self.steps):
                if phrasing.is_denied(answer, passage.span):
                    continue
                span = self._with_whole_words(answer, passage.span)
                return earned(Reason(Code.SHOWS_STEP, given=quote(answer, span)), span)
        for amount in amounts(answer):
            figure = amount.figure
            is_listed = figure.value in self.values and figure.form is Form.DECIMAL
            is_result = is_listed or self._is_value_of_step(figure.value, figure.step, figure.digits)
            if is_result and figure.value not in self.givens:
                return earned(Reason(Code.VALUE_OF_STEP, given=amount.text), amount.span)
        if self._is_wrong_formula(text):
            return missed(Reason(Code.WRONG_FORMULA, expected=self.wording))
        if _SHOWS_WORKING.search(_blank_units(answer)) or len(amounts(answer)) > 2:
            return unsure(missed(Reason(Code.WORKING_DIFFERS, expected=self.wording)))
        return missed(Reason(Code.NO_WORKING))

    def _is_wrong_formula(self, text: str) -> bool:
        """Whether the answer is only the formula's own quantities, related in another way."""
        answer_passages = passages(text, self._letters())
        statement = answer_passages[0].statement if len(answer_passages) == 1 else None
        if not statement or not statement.relations or re.search(r"\d", text):
            return False
        return {letter.lower() for letter in statement.letters} == {
            letter.lower() for letter in self._letters()
        }

    def _read_steps(self, wording: str) -> list[AlgebraStatement]:
        text = _LABEL_OF_ARITHMETIC.sub("", without_conditions(wording))
        if "=" in text and not re.search(r"\d{2}|\d\.\d", text):
            for name in re.findall(r"[a-z]{3,}(?: (?:of |in )?[a-z]{3,}){0,3}", _with_signs(text).lower()):
                is_word = re.search("[aeiouy]", name)  # Unlike mgh.
                if is_word and name not in ("sqrt", "sin", "cos", "tan", "log", "squared"):
                    self.names.setdefault(name, self._free_letter(name))
        steps = []
        for passage in passages(self._as_symbols(text), set(re.findall("[A-Za-z]", text)) - set("aeiou")):
            statement = passage.statement
            if statement and (statement.relations or statement.sides[0].parts):
                steps.append(statement)
        return steps

    def _free_letter(self, name: str) -> str:
        """Its initial if possible, so that "s = d/t" is read as the same formula."""
        taken = {*self.names.values(), "e", "x"}
        initial = name.split()[-1][0]
        free = [letter for letter in initial + "αβγδζηθκλνξστυφχψ" if letter not in taken]
        if not free:
            raise UnreadableError(Reason(Code.TOO_WORDY_FOR_FORMULA))
        return free[0]

    def _letters(self) -> set[str]:
        letters: set[str] = set()
        for step in self.steps:
            letters |= step.letters
        return letters

    def _as_symbols(self, text: str) -> str:
        """The text keeps its length, so spans still hold."""
        text = _with_signs(text if self._letters() else _blank_units(text))
        for name in sorted(self.names, key=len, reverse=True):
            text = re.sub(rf"\b{name}\b", self.names[name].ljust(len(name)), text, flags=re.IGNORECASE)
        text = _GROUPED.sub(lambda big: re.sub("[, ]", "", big[0]).rjust(len(big[0])), text)
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
        text = re.sub(r"\b(?:so|then|and)\b", lambda word: ";".ljust(len(word[0])), text)
        return re.sub("[£$€₹]|%(?= *$)", " ", text)

    def _with_whole_words(self, answer: str, span: Span) -> Span:
        rest = re.compile(r"[^\W\d]*").match(answer, span[1])
        return (span[0], rest.end() if rest else span[1])

    def _is_value_of_step(self, value: Fraction, step_size: Fraction | None, digits: str) -> bool:
        for step in self.steps:
            for side in step.sides:
                results = values(side) if side.parts and not side.letters else []
                if not results or (step.letters and side is not step.sides[-1]):
                    continue
                exact = Fraction(f"{results[0].real:.12g}")
                if value == exact or (step_size and len(digits) > 2 and rounds_to(exact, value, step_size)):
                    return True
        return False


def _with_signs(text: str) -> str:
    for words, sign in _WORDED_SIGNS.items():
        text = re.sub(rf"\b{words}\b", sign.center(len(words)), text, flags=re.IGNORECASE)
    return re.sub(r"(?<=[a-z]{3} )x(?= [a-z]{3})", "*", text)


def _blank_units(text: str) -> str:
    for amount in amounts(text):
        start = amount.figure.span[1]
        end = amount.span[1]
        if amount.unit and amount.unit.text != "%":
            text = text[:start] + " " * (end - start) + text[end:]
    return text


def _shows(given: AlgebraStatement, step: AlgebraStatement) -> bool:
    is_formula = subject_of(step) and len(step.letters) > 2 and len(given.sides) == 2
    if is_formula and are_same_equation(given, step):
        return True  # Rearranged.
    calculations = [side for side in step.sides if side.parts]
    is_line_of_algebra = bool(step.letters and step.sides[0].parts)
    if step.relations and (is_line_of_algebra or not calculations):
        # A line of algebra needs both of its sides.
        return all(_has_side(given, wanted) for wanted in step.sides)
    for side in given.sides:
        for part in side.walk():
            if part.parts and any(_is_same(part, wanted) for wanted in calculations):
                return True
    return False


def _has_side(given: AlgebraStatement, wanted: Node) -> bool:
    return any(_is_same(side, wanted) for side in given.sides)


def _is_same(given: Node, wanted: Node) -> bool:
    """Equal in value, and not by chance: a calculation must use one of the step's own numbers."""
    if not agree(given, wanted):
        return False
    if wanted.letters:
        return len(given.letters) == len(wanted.letters)
    return not wanted.parts or bool(_numbers(given) & _numbers(wanted))


def _numbers(node: Node) -> set[Fraction]:
    return {part.value for part in node.walk() if part.operation == "number"}

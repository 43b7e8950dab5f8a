"""Whether one amount is the value that a key asks for."""

from dataclasses import replace
from fractions import Fraction

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.exact import earned, is_earned, missed, unsure
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.judges.quantities.amounts import Amount
from grader.engine.recognise.judges.quantities.conditions import Conditions, has_form, is_in_lowest_terms
from grader.engine.recognise.judges.quantities.conversion import converted
from grader.engine.recognise.judges.quantities.figures import Figure, Form
from grader.engine.recognise.judges.quantities.keys import Target

NOISE = Fraction(1, 10**10)  # What converting a unit may add, as a share of the value.
ROUGHLY = Fraction(1, 20)
_SHORT_SCALES = {"k": 10**3, "m": 10**6}  # As in a population of 8.9m.
_OTHER_FORM_ASKED = {
    "an ordinary number": Code.ASKS_FOR_ORDINARY_NUMBER,
    "a mixed number": Code.ASKS_FOR_MIXED_NUMBER,
    "an improper fraction": Code.ASKS_FOR_IMPROPER_FRACTION,
    "a fraction": Code.ASKS_FOR_FRACTION,
    "a decimal": Code.ASKS_FOR_DECIMAL,
    "a percentage": Code.ASKS_FOR_PERCENTAGE,
    "standard form": Code.ASKS_FOR_STANDARD_FORM,
    "figures": Code.ASKS_FOR_FIGURES,
    "words": Code.ASKS_FOR_WORDS,
}


def compare(amount: Amount, target: Target, asked: Conditions) -> Finding:
    """With the amount converted to the key's unit. A missing unit is taken to be the key's."""
    figure = _in_unit_of(target, amount, asked)
    if figure is None:
        unit = target.unit.text if target.unit else ""
        return missed(Reason(Code.AMOUNT_IN_WRONG_UNIT, given=amount.text, expected=unit), amount.span)
    finding = _compare_values(figure, amount, target, asked)
    is_stray_percentage = _is_percentage(amount) and not target.unit and figure == amount.figure
    if is_earned(finding) and is_stray_percentage and figure.value < 1:
        return unsure(
            missed(Reason(Code.STRAY_PERCENTAGE, given=amount.text, expected=target.text), amount.span)
        )
    if is_earned(finding):
        return _check_form(amount, target, asked) or finding
    if figure.other_value is not None:
        other = replace(figure, value=figure.other_value, step=None)
        if is_earned(_compare_values(other, amount, target, asked)):
            doubt = unsure(earned(Reason(Code.OTHER_DECIMAL_MARK, given=amount.text), amount.span))
            if "," in amount.text:
                return earned(Reason(Code.DECIMAL_COMMA, given=amount.text), amount.span)
            return doubt if amount.text.count("000") else unsure(finding)
    if _is_percentage(target) and not amount.unit and figure.value * 100 == target.figure.value:
        if asked.any_form:
            return earned(Reason(Code.EQUAL_VALUE, given=amount.text, expected=target.text), amount.span)
        finding = missed(
            Reason(Code.EQUAL_BUT_NO_PERCENTAGE, given=amount.text, expected=target.text), amount.span
        )
        return finding if asked.form == "a percentage" else unsure(finding)
    return finding


def compare_figure(amount: Amount, target: Target, asked: Conditions) -> Finding:
    """Whatever its unit."""
    return compare(replace(amount, unit=None), target, asked)


def _is_percentage(quantity: Amount | Target) -> bool:
    return bool(quantity.unit and quantity.unit.readings[0] == (("percent", 1),))


def _in_unit_of(target: Target, amount: Amount, asked: Conditions) -> Figure | None:
    figure = amount.figure
    if _is_percentage(amount) and not target.unit and figure.value != target.figure.value:
        if abs(target.figure.value) <= 1 or asked.any_form:
            return replace(figure, value=figure.value / 100, step=figure.step and figure.step / 100)
        return figure
    if amount.unit and not target.unit and amount.unit.text.lower() in _SHORT_SCALES:
        scaled = figure.value * _SHORT_SCALES[amount.unit.text.lower()]
        return replace(figure, value=scaled) if scaled == target.figure.value else figure
    if not amount.unit or not target.unit:
        return figure
    value = converted(figure.value, amount.unit, target.unit)
    if value is None:
        return None
    if value == figure.value:
        return figure
    next_value = converted(figure.value + (figure.step or 0), amount.unit, target.unit) or value
    other_value = figure.other_value and converted(figure.other_value, amount.unit, target.unit)
    return replace(figure, value=value, step=(next_value - value) or None, other_value=other_value)


def _compare_values(figure: Figure, amount: Amount, target: Target, asked: Conditions) -> Finding:
    wanted = target.figure.value
    noise = abs(wanted) * NOISE
    if target.bounds:
        if target.bounds[0] - noise <= figure.value <= target.bounds[1] + noise:
            return earned(Reason(Code.WITHIN_RANGE, given=amount.text, expected=target.text), amount.span)
        return missed(
            _power_of_ten(figure, amount, target)
            or Reason(Code.OUTSIDE_RANGE, given=amount.text, expected=target.text),
            amount.span,
        )
    if abs(figure.value - wanted) <= noise:
        if amount.text == target.text or not amount.unit:
            return earned(Reason(Code.RIGHT_VALUE, given=amount.text), amount.span)
        return earned(Reason(Code.EQUAL_VALUE, given=amount.text, expected=target.text), amount.span)
    near = _more_precise(figure, amount, target, asked) or _less_precise(figure, amount, target, asked)
    if near:
        return near
    if asked.is_rough and abs(figure.value - wanted) <= abs(wanted) * ROUGHLY:
        return unsure(
            earned(Reason(Code.ROUGHLY_RIGHT, given=amount.text, expected=target.text), amount.span)
        )
    if figure.value == -wanted:
        return missed(Reason(Code.WRONG_SIGN, given=amount.text), amount.span)
    return missed(
        _power_of_ten(figure, amount, target)
        or Reason(Code.NOT_EXPECTED, given=amount.text, expected=target.text),
        amount.span,
    )


def rounds_to(value: Fraction, rounded: Fraction, step: Fraction) -> bool:
    return value * rounded >= 0 and -step / 2 <= abs(value) - abs(rounded) < step / 2


def _more_precise(figure: Figure, amount: Amount, target: Target, asked: Conditions) -> Finding | None:
    wanted = target.figure
    if not wanted.step:
        return None
    digits = wanted.digits
    step = wanted.step
    if step == 1 and wanted.value:  # The zeros that end 4900 may only be holding places.
        digits = digits[: asked.figures] if asked.figures else digits.rstrip("0")
        step *= 10 ** (len(wanted.digits) - len(digits))
    if not rounds_to(figure.value, wanted.value, step):
        return None
    finding = earned(Reason(Code.ROUNDS_TO, given=amount.text, expected=target.text), amount.span)
    if asked.has_precision:
        return missed(_not_rounded(amount, asked), amount.span)
    if asked.rounds_to or asked.is_rough:
        return finding
    is_count = wanted.step == 1 and not target.unit
    is_money = bool(wanted.currency)
    if asked.is_exact or is_money or len(digits) < 2 or (is_count and len(digits) < 3):
        return None
    if not asked.is_estimate and not rounds_to(figure.value, wanted.value, wanted.step):
        # Nothing says that the key's zeros are rounded, and only the teacher knows.
        return unsure(missed(Reason(Code.NOT_EXPECTED, given=amount.text, expected=target.text), amount.span))
    if figure.form in (Form.FRACTION, Form.MIXED) or is_count or step > 1 == wanted.step:
        return unsure(finding)
    return finding if wanted.step != 1 or len(digits) > 2 else unsure(finding)


def _less_precise(figure: Figure, amount: Amount, target: Target, asked: Conditions) -> Finding | None:
    wanted = target.figure
    digits = amount.figure.digits
    if not figure.step or len(digits) < 2 or asked.is_exact or asked.has_precision or asked.rounds_to:
        return None
    step = figure.step
    if amount.figure.step == 1 and target.unit:
        step *= 10 ** min(len(digits) - len(digits.rstrip("0")), len(digits) - 2)
    never_ends = 10**30 % wanted.value.denominator != 0
    is_cut_short = never_ends and 0 < abs(wanted.value) - abs(figure.value) < step
    if not rounds_to(wanted.value, figure.value, step) and not is_cut_short:
        return None
    if never_ends:
        finding = earned(Reason(Code.AS_A_DECIMAL, given=amount.text, expected=target.text), amount.span)
        if asked.form or asked.is_simplest:
            return missed(Reason(Code.ONLY_CLOSE, given=amount.text, expected=target.text), amount.span)
        return finding if len(digits) > 2 else unsure(finding)
    if figure.value != amount.figure.value and len(digits) > 2:
        return earned(
            Reason(Code.CONVERTED_AND_ROUNDED, given=amount.text, expected=target.text), amount.span
        )
    return unsure(missed(Reason(Code.FEWER_FIGURES, given=amount.text, expected=target.text), amount.span))


def _power_of_ten(figure: Figure, amount: Amount, target: Target) -> Reason | None:
    for exponent in range(1, 10):
        factor = 10**exponent
        if figure.value and figure.value * factor == target.figure.value:
            return Reason(Code.TIMES_TOO_SMALL, given=amount.text, factor=factor)
        if figure.value and figure.value == target.figure.value * factor:
            return Reason(Code.TIMES_TOO_LARGE, given=amount.text, factor=factor)
    return None


def _not_rounded(amount: Amount, asked: Conditions) -> Reason:
    if asked.figures:
        return Reason(Code.NOT_ROUNDED_TO_FIGURES, given=amount.text, count=asked.figures)
    return Reason(Code.NOT_ROUNDED_TO_PLACES, given=amount.text, count=asked.places or 0)


def _not_written(amount: Amount, asked: Conditions) -> Reason:
    if asked.figures:
        return Reason(Code.NOT_WRITTEN_TO_FIGURES, given=amount.text, count=asked.figures)
    return Reason(Code.NOT_WRITTEN_TO_PLACES, given=amount.text, count=asked.places or 0)


def _check_form(amount: Amount, target: Target, asked: Conditions) -> Finding | None:
    """What is wrong with the way that a right value is written, if anything."""
    model = Amount(target.figure, target.figure.span, target.text, target.unit)
    if asked.form == "a percentage" and _is_percentage(target) and amount.figure.form is Form.FRACTION:
        return missed(Reason(Code.NOT_A_PERCENTAGE, given=amount.text), amount.span)
    if has_form(model, asked.form) and not has_form(amount, asked.form):
        finding = missed(Reason(_OTHER_FORM_ASKED[asked.form], given=amount.text), amount.span)
        return unsure(finding) if asked.any_form else finding
    is_fraction = target.figure.form in (Form.FRACTION, Form.MIXED)
    if asked.is_simplest and not is_in_lowest_terms(amount):
        return missed(Reason(Code.NOT_SIMPLEST, given=amount.text), amount.span)
    if asked.is_simplest and is_fraction and not has_form(amount, "a fraction"):
        return unsure(missed(Reason(Code.NOT_A_FRACTION, given=amount.text), amount.span))
    if asked.is_exact and is_fraction and not is_in_lowest_terms(amount):
        return unsure(
            missed(Reason(Code.RIGHT_VALUE_OTHER_FORM, given=amount.text, expected=target.text), amount.span)
        )
    if asked.has_precision and not target.bounds and amount.figure.step and amount.figure.step != 1:
        if amount.figure.digits != target.figure.digits and amount.figure.value == target.figure.value:
            return unsure(missed(_not_written(amount, asked), amount.span))
    elif asked.places and amount.figure.step == 1 and target.figure.step != 1 and not target.bounds:
        return unsure(missed(_not_written(amount, asked), amount.span))
    return None

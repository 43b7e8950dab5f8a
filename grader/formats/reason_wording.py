"""The engine's reasons in a teacher's words, for the pages, the API and the commands.

Each code has a whole sentence, so that it can be translated as one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from grader.engine.reasons import Code, Reason
from grader.formats.reason_values import english_value, translated_value
from grader.translation import gettext, gettext_noop, ngettext


class Plural(NamedTuple):
    """A sentence whose form depends on a number."""

    by: str  # The name of that value.
    one: str
    other: str


def sentence(reason: Reason) -> str:
    """In English, whoever reads it."""
    template = SENTENCES[reason.code]
    if isinstance(template, Plural):
        template = template.one if reason.values[template.by] == 1 else template.other
    return template.format_map({name: english_value(name, value) for name, value in reason.values.items()})


def sentences(reasons: Iterable[Reason]) -> tuple[str, ...]:
    return tuple(sentence(reason) for reason in reasons)


def translated_sentence(reason: Reason) -> str:
    """In the reader's language. A sentence that has no translation is English throughout."""
    english = SENTENCES[reason.code]
    if isinstance(english, Plural):
        template = ngettext(english.one, english.other, 1 if reason.values[english.by] == 1 else 2)
        is_translated = template not in (english.one, english.other)
    else:
        template = gettext(english)
        is_translated = template != english
    if not is_translated:
        return sentence(reason)
    return template.format_map({name: translated_value(name, value) for name, value in reason.values.items()})


SENTENCES: dict[Code, str | Plural] = {
    # Flags and doubts
    Code.OTHER_SCRIPT: gettext_noop(
        "The answer is not written in English letters, so the grader cannot read it."
    ),
    Code.OTHER_LANGUAGE: gettext_noop("The answer does not seem to be in {language}, so check its mark."),
    Code.FOREIGN_REFERENCE: gettext_noop(
        "The reference answer does not seem to be in English, so check the mark."
    ),
    Code.LANGUAGE_NOT_READ: gettext_noop(
        "The grader could not read these words in {language}, so its mark is a guess."
    ),
    Code.UNTRIED_LANGUAGE: gettext_noop(
        "The grader is untried in {language}, so you see its marks until they agree with yours."
    ),
    Code.FORM_NOT_CHECKED: gettext_noop(
        "The answer has the right value in another form. The question is in {language}, "
        "so the grader cannot tell whether it asks for one form."
    ),
    Code.KEYWORD_LIST: gettext_noop(
        "The answer looks like a list of the reference's words in another order, not a statement."
    ),
    Code.TOO_LONG: gettext_noop(
        "The answer is longer than {most} characters, and only that much was checked."
    ),
    Code.NEURAL_FAILED: gettext_noop(
        "The “{check}” check failed to run, so the other checks graded this answer."
    ),
    Code.BY_HAND: gettext_noop("This question is marked by hand."),
    Code.BY_LEVELS: gettext_noop(
        "The scheme has levels, so the mark is yours to judge. The grader has found the listed content."
    ),
    Code.NOT_LISTED: gettext_noop("The scheme allows answers that it does not list, and this may be one."),
    Code.REPEATS_QUESTION: gettext_noop("The answer does little more than repeat the question."),
    Code.SPEAKS_TO_MARKER: gettext_noop("The answer speaks to whoever is marking it."),
    Code.ALL_THERE_YET_WRONG: gettext_noop(
        "Each key idea seems to be there, but the answer as a whole may not say what yours does."
    ),
    Code.GAP_YET_RIGHT: gettext_noop(
        "As a whole the answer is close to yours, so you may find it good enough."
    ),
    Code.MAY_SAY_OPPOSITE: gettext_noop(
        "The answer seems to give key idea {number}, but it could be read as saying the opposite."
    ),
    Code.GIVEN_UNCLEARLY: gettext_noop("The answer seems to give key idea {number}, but not clearly."),
    Code.MAY_NOT_CONTRADICT: gettext_noop(
        "The answer seems to go against key idea {number}, but it could be read another way."
    ),
    Code.COMES_CLOSE: gettext_noop("The answer comes close to key idea {number} without quite saying it."),
    Code.OTHER_NUMBER: gettext_noop(
        "Key idea {number} has the number {expected}, and the answer has {given}."
    ),
    Code.CHECK_FAILED: gettext_noop("The “{check}” check failed to run on key idea {number}."),
    Code.SAME_WORDS_ONLY: gettext_noop(
        "The words of key idea {number} are there, but they may not be saying the same thing."
    ),
    Code.IN_OTHER_WORDS: gettext_noop("The answer seems to give key idea {number}, but in other words."),
    Code.RELATED_WORDS_ONLY: gettext_noop(
        "Words related to key idea {number} are there, but not put together as in the reference."
    ),
    Code.PARTLY_IMPLIED: gettext_noop("Part of key idea {number} is there, and the rest may be implied."),
    Code.RIGHT_WITH_MISCONCEPTION: gettext_noop(
        "The answer gives the key ideas, yet also seems to say “{statement}”"
    ),
    Code.MISCONCEPTION_UNCLEAR: gettext_noop("It is not clear whether the answer says “{statement}”"),
    Code.LINE_NOT_UNDERSTOOD: gettext_noop("The grader did not understand this line of the scheme: {line}"),
    Code.MAY_DESERVE_PART: gettext_noop(
        "Key idea {number} is worth several points, and the answer may deserve some of them."
    ),
    # Scoring steps
    Code.OFF_FOR_CONTRADICTION: gettext_noop("{cost} off for contradicting key idea {number}"),
    Code.OFF_FOR_MISCONCEPTION: gettext_noop("{cost} off for “{statement}”"),
    Code.EARNED_OF_ANY: Plural(
        "points",
        "{points} point for {given} of the key ideas, where full points need {needed}",
        "{points} points for {given} of the key ideas, where full points need {needed}",
    ),
    Code.EARNED_WITH_CHOICE: Plural(
        "points",
        "{points} point for {given} of the key ideas, not all of which are needed",
        "{points} points for {given} of the key ideas, not all of which are needed",
    ),
    Code.EARNED_OF_ONE_LIMITED: Plural(
        "points",
        "{points} point for {given} of 1 key idea, as the scheme limits what they earn together",
        "{points} points for {given} of 1 key idea, as the scheme limits what they earn together",
    ),
    Code.EARNED_LIMITED: Plural(
        "points",
        "{points} point for {given} of {listed} key ideas, as the scheme limits what they earn together",
        "{points} points for {given} of {listed} key ideas, as the scheme limits what they earn together",
    ),
    Code.EARNED_BY_WEIGHT: Plural(
        "points",
        "{points} point for {given} of {listed} key ideas, by their weights",
        "{points} points for {given} of {listed} key ideas, by their weights",
    ),
    Code.EARNED_OF_ONE: Plural(
        "points", "{points} point for {given} of 1 key idea", "{points} points for {given} of 1 key idea"
    ),
    Code.EARNED: Plural(
        "points",
        "{points} point for {given} of {listed} key ideas",
        "{points} points for {given} of {listed} key ideas",
    ),
    Code.REQUIRED_POINT_MISSING: gettext_noop("No points without key idea {number}, which is required"),
    Code.ALL_OR_NOTHING: gettext_noop("No points unless every key idea is there"),
    Code.EARNED_EXTRA: gettext_noop("{points} more for key idea {number}, up to full points"),
    Code.POINT_IMPLIED: gettext_noop("key idea {number} follows from key idea {other_number}"),
    Code.POINT_DEPENDS: gettext_noop("key idea {number} counts only with key idea {other_number}"),
    Code.ROUNDED_DOWN: gettext_noop("rounded down, since full points need a full answer"),
    Code.ROUNDED_TO_WHOLE: gettext_noop("rounded to a whole point"),
    Code.ROUNDED_TO_STEP: gettext_noop("rounded to the nearest {step}"),
    # Any judge
    Code.REJECTED: gettext_noop("The mark scheme rejects {given}."),
    Code.DENIED: gettext_noop("The answer says that it is not {given}."),
    Code.ONLY_REPEATS_QUESTION: gettext_noop("{given} only repeats the question."),
    Code.POINT_BY_HAND: gettext_noop("This point is left to you."),
    Code.NOT_EXPECTED: gettext_noop("{given} is not {expected}."),
    Code.OFFERED_TOGETHER: gettext_noop("{given} and {other} are offered together."),
    Code.NOT_GIVEN: gettext_noop("The answer does not give {expected}."),
    Code.WITHIN_RANGE: gettext_noop("{given} is within {expected}."),
    Code.UNREADABLE_POINT: gettext_noop("{point} could not be read as a point of the kind “{kind}”."),
    Code.BLANK: gettext_noop("The answer is blank."),
    Code.TOO_LONG_TO_JUDGE: gettext_noop("The answer is too long to be checked exactly."),
    Code.JUDGE_FAILED: gettext_noop("The answer could not be checked."),
    Code.NO_WORDS: gettext_noop("It has no words."),
    Code.NO_ANSWER: gettext_noop("No answer is offered."),
    # Prose
    Code.REVERSE_ARGUMENT: gettext_noop("This may be the reverse argument, which the scheme allows."),
    Code.ALSO_SAYS_REJECTED: gettext_noop(
        "The answer earns points, but also says “{wording}”, which the scheme rejects."
    ),
    Code.WORDING_NOT_ACCEPTED: gettext_noop("The scheme does not accept “{wording}”."),
    Code.WORDS_ACCEPTED: gettext_noop("The scheme accepts “{wording}”."),
    Code.ACCEPTED_WORDS_IN_DOUBT: gettext_noop(
        "The scheme accepts “{wording}”, but the answer may also say otherwise."
    ),
    Code.RIGHT_BESIDE_REJECTED_WORDS: gettext_noop(
        "The answer seems right, but also has “{wording}”, which is rejected."
    ),
    Code.NOT_ENOUGH_ALONE: gettext_noop("The scheme gives nothing for “{wording}” alone."),
    Code.HEDGED: gettext_noop("“{given} {joiner} {other}” offers a right and a wrong answer together."),
    Code.SECOND_GUESS: gettext_noop("The answer goes on to offer a second, different one."),
    Code.ANOTHER_TERM: gettext_noop("“{word}” is another term than “{expected}”."),
    # Terms and lists
    Code.MAY_STAND_FOR: gettext_noop("{given} may stand for “{expected}”."),
    Code.SOUNDS_LIKE: gettext_noop("{given} sounds like “{expected}”."),
    Code.IS_A_KIND_OF: gettext_noop("{given} is a kind of “{expected}”."),
    Code.MAY_BE_ANOTHER_NAME_FOR: gettext_noop("{given} may be another name for “{expected}”."),
    Code.IS_ONLY_PART_OF: gettext_noop("{given} is only part of “{expected}”."),
    Code.MAY_DESCRIBE: gettext_noop("{given} may describe “{expected}”."),
    Code.MAY_MEAN_TERM: gettext_noop("{given} does not have “{expected}”, but may mean the same."),
    Code.SEEMS_TO_MEAN_TERM: gettext_noop("{given} seems to mean “{expected}”."),
    Code.MAY_BE_DENIED: gettext_noop("The answer has “{expected}”, but may say that it is not so."),
    Code.TERM_DENIED: gettext_noop("The answer says that it is not “{expected}”."),
    Code.NOT_THE_SAME_TERM: gettext_noop("{given} is not the same as “{expected}”."),
    Code.TERM_NOT_GIVEN: gettext_noop("The answer does not give “{expected}”."),
    Code.WRONG_TERM: gettext_noop("{given} is not “{expected}”."),
    Code.NOT_A_LIST: gettext_noop("It is not a list."),
    Code.ITEM_REJECTED: gettext_noop("The mark scheme rejects “{expected}”."),
    Code.ITEM_GIVEN: gettext_noop("{given} is in the list."),
    Code.ITEM_MISSING: gettext_noop("“{expected}” is missing from the list."),
    Code.ONLY_FIRST_LETTERS: gettext_noop("Only the first letters are given."),
    Code.WRONG_ORDER: gettext_noop("“{item}” should come before “{other}”."),
    Code.ALL_ITEMS_IN_ORDER: gettext_noop("Every item is given, in the right order."),
    Code.ALL_ITEMS: gettext_noop("Every item is given."),
    Code.EXTRA_ITEM: gettext_noop("{given} does not belong in the list."),
    Code.TERM_REORDERED: gettext_noop("The answer gives “{expected}”, with its words in another order."),
    Code.TERM_GIVEN: gettext_noop("The answer gives “{expected}”."),
    Code.TERM_MISSPELLED: gettext_noop("“{given}” is read as a misspelling of “{expected}”."),
    Code.PROBABLY_MISSPELLED: gettext_noop("“{given}” is probably meant as “{expected}”."),
    Code.MAYBE_MISSPELLED: gettext_noop("“{given}” may be a misspelling of “{expected}”, or another word."),
    Code.OTHER_NAME: gettext_noop("“{given}” is another name for “{expected}”."),
    Code.OTHER_FORM: gettext_noop("“{given}” is another form of “{expected}”."),
    Code.MAYBE_INITIALS: gettext_noop("“{given}” may stand for “{expected}”."),
    Code.FORMULA_OF_TERM: gettext_noop("{given} is the formula of “{expected}”."),
    Code.MAYBE_FORMULA_OF_TERM: gettext_noop("{given} may be the formula of “{expected}”."),
    # Quantities
    Code.ASKS_FOR_ORDINARY_NUMBER: gettext_noop(
        "{given} has the right value, but the question asks for an ordinary number."
    ),
    Code.ASKS_FOR_MIXED_NUMBER: gettext_noop(
        "{given} has the right value, but the question asks for a mixed number."
    ),
    Code.ASKS_FOR_IMPROPER_FRACTION: gettext_noop(
        "{given} has the right value, but the question asks for an improper fraction."
    ),
    Code.ASKS_FOR_FRACTION: gettext_noop(
        "{given} has the right value, but the question asks for a fraction."
    ),
    Code.ASKS_FOR_DECIMAL: gettext_noop("{given} has the right value, but the question asks for a decimal."),
    Code.ASKS_FOR_PERCENTAGE: gettext_noop(
        "{given} has the right value, but the question asks for a percentage."
    ),
    Code.ASKS_FOR_STANDARD_FORM: gettext_noop(
        "{given} has the right value, but the question asks for standard form."
    ),
    Code.ASKS_FOR_FIGURES: gettext_noop("{given} has the right value, but the question asks for figures."),
    Code.ASKS_FOR_WORDS: gettext_noop("{given} has the right value, but the question asks for words."),
    Code.NOT_ROUNDED_TO_FIGURES: Plural(
        "count",
        "{given} is not rounded to {count} significant figure.",
        "{given} is not rounded to {count} significant figures.",
    ),
    Code.NOT_ROUNDED_TO_PLACES: Plural(
        "count",
        "{given} is not rounded to {count} decimal place.",
        "{given} is not rounded to {count} decimal places.",
    ),
    Code.NOT_WRITTEN_TO_FIGURES: Plural(
        "count",
        "{given} is not written to {count} significant figure.",
        "{given} is not written to {count} significant figures.",
    ),
    Code.NOT_WRITTEN_TO_PLACES: Plural(
        "count",
        "{given} is not written to {count} decimal place.",
        "{given} is not written to {count} decimal places.",
    ),
    Code.NO_TIME: gettext_noop("No time is given."),
    Code.TWO_TIMES: gettext_noop("Two times are offered together."),
    Code.RIGHT_TIME: gettext_noop("{given} is the right time."),
    Code.AMOUNT_IN_WRONG_UNIT: gettext_noop("{given} has the wrong unit: it should be {expected}."),
    Code.STRAY_PERCENTAGE: gettext_noop("{given} is a percentage, and {expected} is not."),
    Code.OTHER_DECIMAL_MARK: gettext_noop("{given} is right if read with the other decimal mark."),
    Code.DECIMAL_COMMA: gettext_noop("{given} is right, with a decimal comma."),
    Code.KEY_HAS_TWO_READINGS: gettext_noop(
        "The answer may be right if {expected} is read with the other decimal mark."
    ),
    Code.EQUAL_VALUE: gettext_noop("{given} is equal to {expected}."),
    Code.EQUAL_BUT_NO_PERCENTAGE: gettext_noop("{given} is equal to {expected}, but is not a percentage."),
    Code.OUTSIDE_RANGE: gettext_noop("{given} is outside {expected}."),
    Code.RIGHT_VALUE: gettext_noop("{given} is the right value."),
    Code.ROUGHLY_RIGHT: gettext_noop("{given} is close to {expected}."),
    Code.WRONG_SIGN: gettext_noop("{given} has the wrong sign."),
    Code.ROUNDS_TO: gettext_noop("{given} rounds to {expected}."),
    Code.AS_A_DECIMAL: gettext_noop("{given} is {expected} as a decimal."),
    Code.ONLY_CLOSE: gettext_noop("{given} is only close to {expected}."),
    Code.CONVERTED_AND_ROUNDED: gettext_noop("{given} is {expected}, converted and rounded."),
    Code.FEWER_FIGURES: gettext_noop("{given} is {expected} rounded to fewer figures."),
    Code.TIMES_TOO_SMALL: gettext_noop("{given} is {factor} times too small."),
    Code.TIMES_TOO_LARGE: gettext_noop("{given} is {factor} times too large."),
    Code.NOT_A_PERCENTAGE: gettext_noop("{given} is not written as a percentage."),
    Code.NOT_SIMPLEST: gettext_noop("{given} is not in its simplest form."),
    Code.NOT_A_FRACTION: gettext_noop("{given} has the right value, but is not a fraction."),
    Code.RIGHT_VALUE_OTHER_FORM: gettext_noop("{given} has the right value, but is not {expected}."),
    Code.NOT_A_NUMBER: gettext_noop("It holds no number."),
    Code.TOO_MANY_NUMBERS: gettext_noop("The answer holds too many numbers to tell which is the result."),
    Code.WORDING_ALLOWED: gettext_noop("The mark scheme allows “{expected}”."),
    Code.NO_RESULT: gettext_noop("No result is given."),
    Code.NO_NUMBER: gettext_noop("No number is given."),
    Code.NOT_WORKED_OUT: gettext_noop("{given} has not been worked out."),
    Code.GIVEN_FOR_OTHER: gettext_noop("{given} is given for {label}, not for {expected_label}."),
    Code.RIGHT_FIGURE: gettext_noop("The figure in {given} is right."),
    Code.IN_UNIT_OF_QUESTION: gettext_noop("{given} is {expected} in the question's unit."),
    Code.COUNTS_SOMETHING_ELSE: gettext_noop("{given} is not the number of what the answer counts."),
    Code.AMOUNT_WITHOUT_UNIT: gettext_noop("{given} has no unit, and the question asks for one."),
    Code.NOT_IN_UNIT_ASKED: gettext_noop("{given} is not given in {expected}, as asked."),
    Code.ONLY_A_STEP: gettext_noop("{given} is only a step: the final result is {last}."),
    Code.ENDS_WITH_OTHER: gettext_noop("{given} is right, but the answer ends with {last}."),
    Code.VALUE_MISSING: gettext_noop("The answer does not give {expected}: {part} is missing or misplaced."),
    Code.EXTRA_VALUE: gettext_noop("{given} is offered together with the right values."),
    Code.VALUES_GIVEN: gettext_noop("The answer gives {expected}."),
    Code.RIGHT_RATIO: gettext_noop("{given} is right."),
    Code.RATIO_NOT_SIMPLEST: gettext_noop("{given} is not in its simplest form, {expected}."),
    Code.EQUIVALENT_RATIO: gettext_noop("{given} is equivalent to {expected}."),
    Code.NOT_A_UNIT: gettext_noop("It is not a unit."),
    Code.UNIT_SUITS_FIGURE: gettext_noop("{given} has a unit that suits its figure."),
    Code.WRONG_UNIT: gettext_noop("The unit should be {expected}, not {given}."),
    Code.NO_UNIT: gettext_noop("No unit is given."),
    Code.UNIT_DENIED: gettext_noop("The answer says that the unit is not {given}."),
    Code.RIGHT_UNIT: gettext_noop("{given} is the right unit."),
    Code.UNIT_IN_WRONG_CASE: gettext_noop("{given} is the right unit, in the wrong letter case."),
    Code.NOT_A_CALCULATION: gettext_noop("It is not a calculation."),
    Code.SHOWS_STEP: gettext_noop("{given} shows the step."),
    Code.VALUE_OF_STEP: gettext_noop("{given} is the value of this step."),
    Code.WRONG_FORMULA: gettext_noop("The formula is not “{expected}”."),
    Code.WORKING_DIFFERS: gettext_noop("The working differs from “{expected}”, but may deserve the mark."),
    Code.NO_WORKING: gettext_noop("No working is shown."),
    Code.TOO_WORDY_FOR_FORMULA: gettext_noop("It has too many words to be a formula."),
    # Algebra
    Code.FACTORS_NOT_PRIME: gettext_noop("{given} is equivalent, but its factors are not all prime."),
    Code.NOT_FACTORISED: gettext_noop("{given} is equivalent, but it is not factorised."),
    Code.NOT_FULLY_FACTORISED: gettext_noop("{given} is equivalent, but it is not fully factorised."),
    Code.NOT_EXPANDED: gettext_noop("{given} is equivalent, but the brackets are not multiplied out."),
    Code.NOT_RATIONALISED: gettext_noop("{given} is equivalent, but the denominator is not rational."),
    Code.NOT_SINGLE_POWER: gettext_noop("{given} is equivalent, but it is not a single power."),
    Code.NOT_IN_FORM_ASKED: gettext_noop("{given} is equivalent, but it is not in the form asked for."),
    Code.NOT_SIMPLIFIED: gettext_noop("{given} is equivalent, but it is not simplified."),
    Code.NO_EXPRESSION: gettext_noop("No expression is given."),
    Code.INEQUALITIES_TOGETHER: gettext_noop("The two inequalities together are the expected one."),
    Code.RIGHT_AND_WRONG_ANSWER: gettext_noop("A right and a wrong answer are offered together."),
    Code.UNREADABLE_EXPRESSION: gettext_noop("{given} could not be read as algebra."),
    Code.NEEDS_BRACKETS: gettext_noop("{given} would be right with brackets added."),
    Code.IS_AN_INEQUALITY: gettext_noop("{given} is an inequality."),
    Code.NOT_EXACT: gettext_noop("{given} is only close to the exact value."),
    Code.NOT_EQUIVALENT: gettext_noop("{given} is not equivalent to the expected answer."),
    Code.EQUIVALENT_EXPRESSION: gettext_noop("{given} is equivalent to the expected answer."),
    Code.WRONG_SUBJECT: gettext_noop("{given} has the wrong letter as its subject."),
    Code.LACKS_SUBJECT: gettext_noop("{given} is not an equation: it lacks “{subject} =”."),
    Code.SUBJECT_NOT_ALONE: gettext_noop("{given} does not have {subject} alone on one side."),
    Code.REARRANGED_EQUATION: gettext_noop("{given} is the expected equation, rearranged."),
    Code.WRONG_EQUATION: gettext_noop("{given} is not the expected equation."),
    Code.EQUIVALENT_EQUATION: gettext_noop("{given} is equivalent to the expected equation."),
    Code.WRONG_INEQUALITY: gettext_noop("{given} is not the expected inequality."),
    Code.NOT_SOLVED: gettext_noop("{given} is equivalent, but it is not solved."),
    Code.EQUIVALENT_INEQUALITY: gettext_noop("{given} is equivalent to the expected inequality."),
    Code.NOT_ALGEBRA: gettext_noop("It is not algebra."),
    Code.EXPRESSION_TOO_LONG: gettext_noop("The expression is too long to be checked."),
    Code.UNREADABLE_ALGEBRA: gettext_noop("The answer could not be read as algebra."),
    Code.NESTED_TOO_DEEPLY: gettext_noop("The expression is nested too deeply to be checked."),
    Code.POWER_TOO_LARGE: gettext_noop("The expression has a power that is too large to be checked."),
    Code.BRACKET_NOT_CLOSED: gettext_noop("A bracket is not closed."),
    Code.TOO_MANY_LINES: gettext_noop("The answer has too many lines to be checked."),
    # Chemistry
    Code.ELEMENT_NOT_BALANCED: gettext_noop(
        "The equation is not balanced: {element} is {left} on the left and {right} on the right."
    ),
    Code.CHARGE_NOT_BALANCED: gettext_noop(
        "The equation is not balanced: the charge is {left} on the left and {right} on the right."
    ),
    Code.NOT_A_FORMULA: gettext_noop("It is not a formula."),
    Code.FORMULA_MISWRITTEN: gettext_noop(
        "“{given}” should be written {expected}: the letters and their case matter."
    ),
    Code.NOT_WRITTEN_AS: gettext_noop("The answer is not written as {expected}."),
    Code.WRONG_COEFFICIENT: gettext_noop("{given} has a different number in front of the formula."),
    Code.SAME_ATOMS: gettext_noop("{given} has the same atoms as {expected}, written differently."),
    Code.RIGHT_FORMULA: gettext_noop("{given} is the right formula."),
    Code.SUBSTANCE_NAMED: gettext_noop("The answer names {expected}."),
    Code.NOT_AN_EQUATION: gettext_noop("It is not an equation."),
    Code.EQUATION_REJECTED: gettext_noop("The mark scheme rejects this equation."),
    Code.RIGHT_AND_WRONG_EQUATION: gettext_noop("A right and a wrong equation are offered together."),
    Code.RIGHT_COEFFICIENTS: gettext_noop("These are the numbers that balance the equation."),
    Code.NO_EQUATION: gettext_noop("No equation is given."),
    Code.SYMBOLS_NEEDED: gettext_noop("This is a word equation, and one in symbols is needed."),
    Code.WRONG_STATE_SYMBOLS: gettext_noop("The state symbols are missing or wrong."),
    Code.RIGHT_FORMULAS: gettext_noop("The formulas are right."),
    Code.RIGHT_AND_BALANCED: gettext_noop("The formulas are right and the equation is balanced."),
    Code.NOT_ALL_IN_WORDS: gettext_noop("The equation is not all in words, but may be right."),
    Code.RIGHT_SUBSTANCES: gettext_noop("The reactants and the products are right."),
    Code.SUBSTANCE_MISSING: gettext_noop("“{expected}” is missing from its side of the equation."),
    Code.EXTRA_SUBSTANCE: gettext_noop("The equation has a substance that does not belong in it."),
    Code.MISSING_ON_LEFT: gettext_noop("{expected} is missing from the left of the equation."),
    Code.MISSING_ON_RIGHT: gettext_noop("{expected} is missing from the right of the equation."),
    Code.WRONG_CAPITALS: gettext_noop(
        "{given} should be written {expected}: capital letters matter in a formula."
    ),
    Code.EXTRA_ON_LEFT: gettext_noop("{given} does not belong on the left of the equation."),
    Code.EXTRA_ON_RIGHT: gettext_noop("{given} does not belong on the right of the equation."),
    Code.UNREADABLE_FORMULA: gettext_noop("“{given}” could not be read as a formula."),
    Code.NO_SUBSHELLS: gettext_noop("No subshells are given."),
    Code.RIGHT_SUBSHELLS: gettext_noop("The subshells are right."),
    Code.WRONG_SUBSHELLS: gettext_noop("The subshells should be {expected}."),
    # Dates
    Code.NOT_A_DATE: gettext_noop("It is not a date."),
    Code.NO_DATE: gettext_noop("No date is given."),
    Code.PART_OF_PERIOD: gettext_noop("{given} is not the whole period, {expected}."),
    Code.WITHIN_DATES: gettext_noop("{given} is within the dates allowed."),
    Code.OUTSIDE_DATES: gettext_noop("{given} is outside the dates allowed."),
    Code.PERIOD_FOR_DATE: gettext_noop("{given} is a period, and one date is asked for."),
    Code.RIGHT_IF_MONTH_FIRST: gettext_noop("{given} is right if the month is read first."),
    Code.RIGHT_DATE: gettext_noop("{given} is the right date."),
    Code.WRONG_MONTH: gettext_noop("{given} has the wrong month: it should be {month}."),
    Code.WRONG_DAY: gettext_noop("{given} has the wrong day: it should be {expected}."),
    Code.DATE_INCOMPLETE: gettext_noop("{given} is not the full date, {expected}."),
    Code.NO_YEAR: gettext_noop("{given} has no year."),
    Code.NO_ERA: gettext_noop("{given} does not say BC."),
    Code.WRONG_YEAR: gettext_noop("{given} is not {expected}: the year is wrong."),
    Code.TWO_DAYS: gettext_noop("Two days are offered together."),
    # Choices
    Code.NOT_AN_OPTION: gettext_noop("It is not the letter of an option."),
    Code.NOT_CHOSEN: gettext_noop("The answer does not choose {expected}."),
    Code.LETTER_AND_WORDS_DIFFER: gettext_noop("The letter is {given}, but the words are another option's."),
    Code.RIGHT_CHOICE: gettext_noop("The answer chooses {given}."),
    Code.SEVERAL_CHOSEN: gettext_noop("{given} are offered together, and the answer is {expected}."),
    Code.WRONG_CHOICE: gettext_noop("The answer chooses {given}, not {expected}."),
    Code.AMONG_CHOSEN: gettext_noop("The answer chooses {expected}."),
    Code.TOO_MANY_CHOSEN: gettext_noop("More options are chosen than the question asks for."),
    Code.NOT_SAID: gettext_noop("The answer does not say “{expected}”."),
    Code.PARTS_UNCLEAR: gettext_noop("It is not clear which part each answer belongs to."),
    Code.BOTH_OFFERED: gettext_noop("Both answers are offered together."),
    Code.RIGHT_OF_TWO: gettext_noop("The answer is “{expected}”, which is right."),
    Code.WRONG_OF_TWO: gettext_noop("The answer should be “{expected}”."),
    # Exact wording
    Code.NO_DIGITS: gettext_noop("No digits are given."),
    Code.RIGHT_DIGITS: gettext_noop("The digits are right."),
    Code.LEADING_ZEROS: gettext_noop("The digits are right, but for the zeros in front."),
    Code.WRONG_DIGITS: gettext_noop("The digits should be {expected}."),
    Code.WORDING_REJECTED: gettext_noop("The mark scheme rejects this wording."),
    Code.RIGHT_WORDS: gettext_noop("The words are as the mark scheme has them."),
    Code.WORDS_REORDERED: gettext_noop("The words are right, but in another order."),
    Code.WORDS_MISSING: gettext_noop("“{expected}” is missing."),
    Code.EXTRA_WORDS: gettext_noop("“{given}” does not belong."),
    Code.WRONG_ACCENTS: gettext_noop("“{given}” should be “{expected}”: the accents count."),
    Code.WRONG_ENDING: gettext_noop("“{given}” should be “{expected}”: the ending counts."),
    Code.CAPITAL_MISSING: gettext_noop("The words are right, but “{expected}” has a capital letter."),
    Code.WRONG_WORDS: gettext_noop("“{given}” should be “{expected}”."),
    Code.TWO_ANSWERS: gettext_noop("Two answers are offered together."),
    # Opinions
    Code.NO_VIEW: gettext_noop("No view is given."),
    Code.TAKES_A_SIDE: gettext_noop("The answer takes a side."),
    Code.SEEMS_TO_TAKE_A_SIDE: gettext_noop("The answer seems to take a side."),
    Code.NO_PLAIN_SIDE: gettext_noop("The answer does not plainly take a side."),
    Code.NO_EVIDENCE: gettext_noop("No evidence is given."),
    Code.NO_FURTHER_EVIDENCE: gettext_noop("No further evidence seems to be given."),
    Code.SEEMS_EVIDENCE: gettext_noop("This seems to be offered as evidence."),
    # Votes
    Code.MEANS_THE_SAME: gettext_noop("The answer means the same as “{statement}”"),
    Code.MEANS_THE_OPPOSITE: gettext_noop("The answer goes against “{statement}”"),
    Code.MEANING_NOT_FOUND: gettext_noop("The answer does not say “{statement}”"),
    Code.WORD_NOT_FOUND: gettext_noop("“{word}” is not in the answer."),
    Code.NO_RELATED_WORD: gettext_noop("Nothing is close in meaning to “{word}”."),
    Code.WORD_IN_QUESTION: gettext_noop("The question supplies “{word}”."),
    Code.ACCEPTED_FOR: gettext_noop("“{given}” is accepted for “{expected}”."),
    Code.WORD_FOUND: gettext_noop("“{given}” is in the answer."),
    Code.WORD_MISSPELLED: gettext_noop("“{given}” is read as a misspelling of “{expected}”."),
    Code.WORD_DERIVED: gettext_noop("“{given}” is a form of “{expected}”."),
    Code.WORD_SYNONYM: gettext_noop("“{given}” can mean “{expected}”."),
    Code.WORD_RELATED: gettext_noop("“{given}” is related in meaning to “{expected}”."),
    # Steps of a syntactic proof
    Code.STEP_SPELLING: gettext_noop("Read “{first}” as a misspelling of “{second}”."),
    Code.STEP_DERIVATION: gettext_noop("Read “{first}” as a form of “{second}”."),
    Code.STEP_SYNONYM: gettext_noop("Read “{first}” as meaning “{second}”."),
    Code.STEP_SIMILAR: gettext_noop("Put “{second}” in place of the related word “{first}”."),
    Code.STEP_OPEN_PRONOUN: gettext_noop("Take “{first}” to mean “{second}”."),
    Code.STEP_PASSIVE: gettext_noop("Turn the passive around “{first}” and “{second}” into the active."),
    Code.STEP_CONJUNCTION: gettext_noop("Carry “{first}” and “{second}” across an “and” or “or”."),
    Code.STEP_RELATIVE_CLAUSE: gettext_noop("Read the clause with “{first}” as describing “{second}”."),
    Code.STEP_APPOSITION: gettext_noop(
        "Link “{first}” to “{second}” through a second name for the same thing."
    ),
    Code.STEP_PRONOUN: gettext_noop("Follow the pronoun beside “{first}” back to “{second}”."),
    Code.STEP_COPULA: gettext_noop("Read “{second}” as describing “{first}”."),
    Code.STEP_SHARED_SUBJECT: gettext_noop("Take “{second}” as the one that does “{first}”."),
    Code.STEP_INTRANSITIVE: gettext_noop("Take “{second}” as the one that “{first}” happens to."),
    Code.STEP_NOMINALISATION: gettext_noop("Read “{first}” as an action involving “{second}”."),
    Code.STEP_GENITIVE: gettext_noop("Read “{first}” as belonging to “{second}”."),
    Code.STEP_RELABEL: gettext_noop("Change how “{first}” and “{second}” are linked."),
    Code.STEP_MOVE: gettext_noop("Link “{first}” and “{second}”, which the answer does not link directly."),
    Code.STEP_MOVE_SENTENCE: gettext_noop("Link “{first}” and “{second}”, which are in different sentences."),
    Code.STEP_INSERT_LINKING_WORD: gettext_noop("Add “{first}”, which the answer does not have there."),
    Code.STEP_INSERT: gettext_noop("Add “{first}”, which the answer does not say."),
    Code.STEP_INSERT_GIVEN_WORD: gettext_noop("Add “{first}”, which the question supplies."),
    Code.STEP_DISPLACE: gettext_noop("Drop “{first}”, which the answer has in the place of “{second}”."),
    Code.STEP_SWAP_ROLES: gettext_noop(
        "Swap who does what: the answer gives “{second}” the other role in “{first}”."
    ),
    Code.STEP_SWAP_SUBJECTS: gettext_noop(
        "Say “{first}” of “{second}”, where the answer says it of something else."
    ),
    Code.STEP_FLIP_POLARITY: gettext_noop("Add or remove a “not”: one text denies what the other says."),
    Code.SAME_LINKS: gettext_noop("The answer links these words as the reference does."),
}

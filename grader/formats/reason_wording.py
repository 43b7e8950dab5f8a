"""The engine's reasons in a teacher's words, for the pages, the API and the commands.

Each code has a whole sentence, so that it can be translated as one.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from grader.engine.fields import plain_number
from grader.engine.languages import LANGUAGE_NAMES
from grader.engine.reasons import Code, Reason, Value
from grader.engine.recognise.judges.chemistry.formulas import ELEMENT_NAMES
from grader.engine.recognise.judges.dates.parser import MONTHS
from grader.engine.rubric import Kind

# What teachers read in place of the modules' names.
CHECK_NAMES = {
    "exact": "Same words",
    "lexical": "Related words",
    "syntactic": "Sentence structure",
    "neural": "Meaning",
}

# The values of these placeholders are keys, which are shown by name.
_NAMES: dict[str, dict[Value, str]] = {
    "check": dict(CHECK_NAMES.items()),
    "element": dict(ELEMENT_NAMES.items()),
    "kind": {kind: kind.replace("_", " ") for kind in Kind},
    "language": dict(LANGUAGE_NAMES.items()),
    "month": dict(enumerate(MONTHS, 1)),
}


class Plural(NamedTuple):
    """A sentence whose form depends on a number."""

    by: str  # The name of that value.
    one: str
    other: str


def sentence(reason: Reason) -> str:
    template = SENTENCES[reason.code]
    if isinstance(template, Plural):
        template = template.one if reason.values[template.by] == 1 else template.other
    shown = {name: _shown(name, value) for name, value in reason.values.items()}
    return template.format_map(shown)


def sentences(reasons: Iterable[Reason]) -> tuple[str, ...]:
    return tuple(sentence(reason) for reason in reasons)


def _shown(name: str, value: Value) -> Value:
    if name in _NAMES:
        return _NAMES[name].get(value, value)
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, tuple):
        return " and ".join(value)
    return value


SENTENCES: dict[Code, str | Plural] = {
    # Flags and doubts
    Code.OTHER_SCRIPT: "The answer is not written in English letters, so the grader cannot read it.",
    Code.OTHER_LANGUAGE: "The answer does not seem to be in {language}, so check its mark.",
    Code.FOREIGN_REFERENCE: ("The reference answer does not seem to be in English, so check the mark."),
    Code.LANGUAGE_NOT_READ: "The grader could not read these words in {language}, so its mark is a guess.",
    Code.UNTRIED_LANGUAGE: (
        "The grader is untried in {language}, so you see its marks until they agree with yours."
    ),
    Code.FORM_NOT_CHECKED: (
        "The answer has the right value in another form. The question is in {language}, "
        "so the grader cannot tell whether it asks for one form."
    ),
    Code.KEYWORD_LIST: (
        "The answer looks like a list of the reference's words in another order, not a statement."
    ),
    Code.TOO_LONG: "The answer is longer than {most:,} characters, and only that much was checked.",
    Code.NEURAL_FAILED: "The “{check}” check failed to run, so the other checks graded this answer.",
    Code.BY_HAND: "This question is marked by hand.",
    Code.BY_LEVELS: (
        "The scheme has levels, so the mark is yours to judge. The grader has found the listed content."
    ),
    Code.NOT_LISTED: "The scheme allows answers that it does not list, and this may be one.",
    Code.REPEATS_QUESTION: "The answer does little more than repeat the question.",
    Code.SPEAKS_TO_MARKER: "The answer speaks to whoever is marking it.",
    Code.ALL_THERE_YET_WRONG: (
        "Each key idea seems to be there, but the answer as a whole may not say what yours does."
    ),
    Code.GAP_YET_RIGHT: "As a whole the answer is close to yours, so you may find it good enough.",
    Code.MAY_SAY_OPPOSITE: (
        "The answer seems to give key idea {number}, but it could be read as saying the opposite."
    ),
    Code.GIVEN_UNCLEARLY: "The answer seems to give key idea {number}, but not clearly.",
    Code.MAY_NOT_CONTRADICT: (
        "The answer seems to go against key idea {number}, but it could be read another way."
    ),
    Code.COMES_CLOSE: "The answer comes close to key idea {number} without quite saying it.",
    Code.OTHER_NUMBER: "Key idea {number} has the number {expected}, and the answer has {given}.",
    Code.CHECK_FAILED: "The “{check}” check failed to run on key idea {number}.",
    Code.SAME_WORDS_ONLY: (
        "The words of key idea {number} are there, but they may not be saying the same thing."
    ),
    Code.IN_OTHER_WORDS: "The answer seems to give key idea {number}, but in other words.",
    Code.RELATED_WORDS_ONLY: (
        "Words related to key idea {number} are there, but not put together as in the reference."
    ),
    Code.PARTLY_IMPLIED: "Part of key idea {number} is there, and the rest may be implied.",
    Code.RIGHT_WITH_MISCONCEPTION: "The answer gives the key ideas, yet also seems to say “{statement}”",
    Code.MISCONCEPTION_UNCLEAR: "It is not clear whether the answer says “{statement}”",
    Code.LINE_NOT_UNDERSTOOD: "The grader did not understand this line of the scheme: {line}",
    Code.MAY_DESERVE_PART: (
        "Key idea {number} is worth several points, and the answer may deserve some of them."
    ),
    # Scoring steps
    Code.OFF_FOR_CONTRADICTION: "{cost} off for contradicting key idea {number}",
    Code.OFF_FOR_MISCONCEPTION: "{cost} off for “{statement}”",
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
    Code.REQUIRED_POINT_MISSING: "No points without key idea {number}, which is required",
    Code.ALL_OR_NOTHING: "No points unless every key idea is there",
    Code.EARNED_EXTRA: "{points} more for key idea {number}, up to full points",
    Code.POINT_IMPLIED: "key idea {number} follows from key idea {other_number}",
    Code.POINT_DEPENDS: "key idea {number} counts only with key idea {other_number}",
    Code.ROUNDED_DOWN: "rounded down, since full points need a full answer",
    Code.ROUNDED_TO_WHOLE: "rounded to a whole point",
    Code.ROUNDED_TO_STEP: "rounded to the nearest {step}",
    # Any judge
    Code.REJECTED: "The mark scheme rejects {given}.",
    Code.DENIED: "The answer says that it is not {given}.",
    Code.ONLY_REPEATS_QUESTION: "{given} only repeats the question.",
    Code.POINT_BY_HAND: "This point is left to you.",
    Code.NOT_EXPECTED: "{given} is not {expected}.",
    Code.OFFERED_TOGETHER: "{given} and {other} are offered together.",
    Code.NOT_GIVEN: "The answer does not give {expected}.",
    Code.WITHIN_RANGE: "{given} is within {expected}.",
    Code.UNREADABLE_POINT: "{point} could not be read as a point of the kind “{kind}”.",
    Code.BLANK: "The answer is blank.",
    Code.TOO_LONG_TO_JUDGE: "The answer is too long to be checked exactly.",
    Code.JUDGE_FAILED: "The answer could not be checked.",
    Code.NO_WORDS: "It has no words.",
    Code.NO_ANSWER: "No answer is offered.",
    # Prose
    Code.REVERSE_ARGUMENT: "This may be the reverse argument, which the scheme allows.",
    Code.ALSO_SAYS_REJECTED: "The answer earns points, but also says “{wording}”, which the scheme rejects.",
    Code.WORDING_NOT_ACCEPTED: "The scheme does not accept “{wording}”.",
    Code.WORDS_ACCEPTED: "The scheme accepts “{wording}”.",
    Code.ACCEPTED_WORDS_IN_DOUBT: "The scheme accepts “{wording}”, but the answer may also say otherwise.",
    Code.RIGHT_BESIDE_REJECTED_WORDS: "The answer seems right, but also has “{wording}”, which is rejected.",
    Code.NOT_ENOUGH_ALONE: "The scheme gives nothing for “{wording}” alone.",
    Code.HEDGED: "“{given} {joiner} {other}” offers a right and a wrong answer together.",
    Code.SECOND_GUESS: "The answer goes on to offer a second, different one.",
    Code.ANOTHER_TERM: "“{word}” is another term than “{expected}”.",
    # Terms and lists
    Code.MAY_STAND_FOR: "{given} may stand for “{expected}”.",
    Code.SOUNDS_LIKE: "{given} sounds like “{expected}”.",
    Code.IS_A_KIND_OF: "{given} is a kind of “{expected}”.",
    Code.MAY_BE_ANOTHER_NAME_FOR: "{given} may be another name for “{expected}”.",
    Code.IS_ONLY_PART_OF: "{given} is only part of “{expected}”.",
    Code.MAY_DESCRIBE: "{given} may describe “{expected}”.",
    Code.MAY_MEAN_TERM: "{given} does not have “{expected}”, but may mean the same.",
    Code.SEEMS_TO_MEAN_TERM: "{given} seems to mean “{expected}”.",
    Code.MAY_BE_DENIED: "The answer has “{expected}”, but may say that it is not so.",
    Code.TERM_DENIED: "The answer says that it is not “{expected}”.",
    Code.NOT_THE_SAME_TERM: "{given} is not the same as “{expected}”.",
    Code.TERM_NOT_GIVEN: "The answer does not give “{expected}”.",
    Code.WRONG_TERM: "{given} is not “{expected}”.",
    Code.NOT_A_LIST: "It is not a list.",
    Code.ITEM_REJECTED: "The mark scheme rejects “{expected}”.",
    Code.ITEM_GIVEN: "{given} is in the list.",
    Code.ITEM_MISSING: "“{expected}” is missing from the list.",
    Code.ONLY_FIRST_LETTERS: "Only the first letters are given.",
    Code.WRONG_ORDER: "“{item}” should come before “{other}”.",
    Code.ALL_ITEMS_IN_ORDER: "Every item is given, in the right order.",
    Code.ALL_ITEMS: "Every item is given.",
    Code.EXTRA_ITEM: "{given} does not belong in the list.",
    Code.TERM_REORDERED: "The answer gives “{expected}”, with its words in another order.",
    Code.TERM_GIVEN: "The answer gives “{expected}”.",
    Code.TERM_MISSPELLED: "“{given}” is read as a misspelling of “{expected}”.",
    Code.PROBABLY_MISSPELLED: "“{given}” is probably meant as “{expected}”.",
    Code.MAYBE_MISSPELLED: "“{given}” may be a misspelling of “{expected}”, or another word.",
    Code.OTHER_NAME: "“{given}” is another name for “{expected}”.",
    Code.OTHER_FORM: "“{given}” is another form of “{expected}”.",
    Code.MAYBE_INITIALS: "“{given}” may stand for “{expected}”.",
    Code.FORMULA_OF_TERM: "{given} is the formula of “{expected}”.",
    Code.MAYBE_FORMULA_OF_TERM: "{given} may be the formula of “{expected}”.",
    # Quantities
    Code.ASKS_FOR_ORDINARY_NUMBER: (
        "{given} has the right value, but the question asks for an ordinary number."
    ),
    Code.ASKS_FOR_MIXED_NUMBER: "{given} has the right value, but the question asks for a mixed number.",
    Code.ASKS_FOR_IMPROPER_FRACTION: (
        "{given} has the right value, but the question asks for an improper fraction."
    ),
    Code.ASKS_FOR_FRACTION: "{given} has the right value, but the question asks for a fraction.",
    Code.ASKS_FOR_DECIMAL: "{given} has the right value, but the question asks for a decimal.",
    Code.ASKS_FOR_PERCENTAGE: "{given} has the right value, but the question asks for a percentage.",
    Code.ASKS_FOR_STANDARD_FORM: "{given} has the right value, but the question asks for standard form.",
    Code.ASKS_FOR_FIGURES: "{given} has the right value, but the question asks for figures.",
    Code.ASKS_FOR_WORDS: "{given} has the right value, but the question asks for words.",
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
    Code.NO_TIME: "No time is given.",
    Code.TWO_TIMES: "Two times are offered together.",
    Code.RIGHT_TIME: "{given} is the right time.",
    Code.AMOUNT_IN_WRONG_UNIT: "{given} has the wrong unit: it should be {expected}.",
    Code.STRAY_PERCENTAGE: "{given} is a percentage, and {expected} is not.",
    Code.OTHER_DECIMAL_MARK: "{given} is right if read with the other decimal mark.",
    Code.DECIMAL_COMMA: "{given} is right, with a decimal comma.",
    Code.KEY_HAS_TWO_READINGS: "The answer may be right if {expected} is read with the other decimal mark.",
    Code.EQUAL_VALUE: "{given} is equal to {expected}.",
    Code.EQUAL_BUT_NO_PERCENTAGE: "{given} is equal to {expected}, but is not a percentage.",
    Code.OUTSIDE_RANGE: "{given} is outside {expected}.",
    Code.RIGHT_VALUE: "{given} is the right value.",
    Code.ROUGHLY_RIGHT: "{given} is close to {expected}.",
    Code.WRONG_SIGN: "{given} has the wrong sign.",
    Code.ROUNDS_TO: "{given} rounds to {expected}.",
    Code.AS_A_DECIMAL: "{given} is {expected} as a decimal.",
    Code.ONLY_CLOSE: "{given} is only close to {expected}.",
    Code.CONVERTED_AND_ROUNDED: "{given} is {expected}, converted and rounded.",
    Code.FEWER_FIGURES: "{given} is {expected} rounded to fewer figures.",
    Code.TIMES_TOO_SMALL: "{given} is {factor:,} times too small.",
    Code.TIMES_TOO_LARGE: "{given} is {factor:,} times too large.",
    Code.NOT_A_PERCENTAGE: "{given} is not written as a percentage.",
    Code.NOT_SIMPLEST: "{given} is not in its simplest form.",
    Code.NOT_A_FRACTION: "{given} has the right value, but is not a fraction.",
    Code.RIGHT_VALUE_OTHER_FORM: "{given} has the right value, but is not {expected}.",
    Code.NOT_A_NUMBER: "It holds no number.",
    Code.TOO_MANY_NUMBERS: "The answer holds too many numbers to tell which is the result.",
    Code.WORDING_ALLOWED: "The mark scheme allows “{expected}”.",
    Code.NO_RESULT: "No result is given.",
    Code.NO_NUMBER: "No number is given.",
    Code.NOT_WORKED_OUT: "{given} has not been worked out.",
    Code.GIVEN_FOR_OTHER: "{given} is given for {label}, not for {expected_label}.",
    Code.RIGHT_FIGURE: "The figure in {given} is right.",
    Code.IN_UNIT_OF_QUESTION: "{given} is {expected} in the question's unit.",
    Code.COUNTS_SOMETHING_ELSE: "{given} is not the number of what the answer counts.",
    Code.AMOUNT_WITHOUT_UNIT: "{given} has no unit, and the question asks for one.",
    Code.NOT_IN_UNIT_ASKED: "{given} is not given in {expected}, as asked.",
    Code.ONLY_A_STEP: "{given} is only a step: the final result is {last}.",
    Code.ENDS_WITH_OTHER: "{given} is right, but the answer ends with {last}.",
    Code.VALUE_MISSING: "The answer does not give {expected}: {part} is missing or misplaced.",
    Code.EXTRA_VALUE: "{given} is offered together with the right values.",
    Code.VALUES_GIVEN: "The answer gives {expected}.",
    Code.RIGHT_RATIO: "{given} is right.",
    Code.RATIO_NOT_SIMPLEST: "{given} is not in its simplest form, {expected}.",
    Code.EQUIVALENT_RATIO: "{given} is equivalent to {expected}.",
    Code.NOT_A_UNIT: "It is not a unit.",
    Code.UNIT_SUITS_FIGURE: "{given} has a unit that suits its figure.",
    Code.WRONG_UNIT: "The unit should be {expected}, not {given}.",
    Code.NO_UNIT: "No unit is given.",
    Code.UNIT_DENIED: "The answer says that the unit is not {given}.",
    Code.RIGHT_UNIT: "{given} is the right unit.",
    Code.UNIT_IN_WRONG_CASE: "{given} is the right unit, in the wrong letter case.",
    Code.NOT_A_CALCULATION: "It is not a calculation.",
    Code.SHOWS_STEP: "{given} shows the step.",
    Code.VALUE_OF_STEP: "{given} is the value of this step.",
    Code.WRONG_FORMULA: "The formula is not “{expected}”.",
    Code.WORKING_DIFFERS: "The working differs from “{expected}”, but may deserve the mark.",
    Code.NO_WORKING: "No working is shown.",
    Code.TOO_WORDY_FOR_FORMULA: "It has too many words to be a formula.",
    # Algebra
    Code.FACTORS_NOT_PRIME: "{given} is equivalent, but its factors are not all prime.",
    Code.NOT_FACTORISED: "{given} is equivalent, but it is not factorised.",
    Code.NOT_FULLY_FACTORISED: "{given} is equivalent, but it is not fully factorised.",
    Code.NOT_EXPANDED: "{given} is equivalent, but the brackets are not multiplied out.",
    Code.NOT_RATIONALISED: "{given} is equivalent, but the denominator is not rational.",
    Code.NOT_SINGLE_POWER: "{given} is equivalent, but it is not a single power.",
    Code.NOT_IN_FORM_ASKED: "{given} is equivalent, but it is not in the form asked for.",
    Code.NOT_SIMPLIFIED: "{given} is equivalent, but it is not simplified.",
    Code.NO_EXPRESSION: "No expression is given.",
    Code.INEQUALITIES_TOGETHER: "The two inequalities together are the expected one.",
    Code.RIGHT_AND_WRONG_ANSWER: "A right and a wrong answer are offered together.",
    Code.UNREADABLE_EXPRESSION: "{given} could not be read as algebra.",
    Code.NEEDS_BRACKETS: "{given} would be right with brackets added.",
    Code.IS_AN_INEQUALITY: "{given} is an inequality.",
    Code.NOT_EXACT: "{given} is only close to the exact value.",
    Code.NOT_EQUIVALENT: "{given} is not equivalent to the expected answer.",
    Code.EQUIVALENT_EXPRESSION: "{given} is equivalent to the expected answer.",
    Code.WRONG_SUBJECT: "{given} has the wrong letter as its subject.",
    Code.LACKS_SUBJECT: "{given} is not an equation: it lacks “{subject} =”.",
    Code.SUBJECT_NOT_ALONE: "{given} does not have {subject} alone on one side.",
    Code.REARRANGED_EQUATION: "{given} is the expected equation, rearranged.",
    Code.WRONG_EQUATION: "{given} is not the expected equation.",
    Code.EQUIVALENT_EQUATION: "{given} is equivalent to the expected equation.",
    Code.WRONG_INEQUALITY: "{given} is not the expected inequality.",
    Code.NOT_SOLVED: "{given} is equivalent, but it is not solved.",
    Code.EQUIVALENT_INEQUALITY: "{given} is equivalent to the expected inequality.",
    Code.NOT_ALGEBRA: "It is not algebra.",
    Code.EXPRESSION_TOO_LONG: "The expression is too long to be checked.",
    Code.UNREADABLE_ALGEBRA: "The answer could not be read as algebra.",
    Code.NESTED_TOO_DEEPLY: "The expression is nested too deeply to be checked.",
    Code.POWER_TOO_LARGE: "The expression has a power that is too large to be checked.",
    Code.BRACKET_NOT_CLOSED: "A bracket is not closed.",
    Code.TOO_MANY_LINES: "The answer has too many lines to be checked.",
    # Chemistry
    Code.ELEMENT_NOT_BALANCED: (
        "The equation is not balanced: {element} is {left} on the left and {right} on the right."
    ),
    Code.CHARGE_NOT_BALANCED: (
        "The equation is not balanced: the charge is {left} on the left and {right} on the right."
    ),
    Code.NOT_A_FORMULA: "It is not a formula.",
    Code.FORMULA_MISWRITTEN: "“{given}” should be written {expected}: the letters and their case matter.",
    Code.NOT_WRITTEN_AS: "The answer is not written as {expected}.",
    Code.WRONG_COEFFICIENT: "{given} has a different number in front of the formula.",
    Code.SAME_ATOMS: "{given} has the same atoms as {expected}, written differently.",
    Code.RIGHT_FORMULA: "{given} is the right formula.",
    Code.SUBSTANCE_NAMED: "The answer names {expected}.",
    Code.NOT_AN_EQUATION: "It is not an equation.",
    Code.EQUATION_REJECTED: "The mark scheme rejects this equation.",
    Code.RIGHT_AND_WRONG_EQUATION: "A right and a wrong equation are offered together.",
    Code.RIGHT_COEFFICIENTS: "These are the numbers that balance the equation.",
    Code.NO_EQUATION: "No equation is given.",
    Code.SYMBOLS_NEEDED: "This is a word equation, and one in symbols is needed.",
    Code.WRONG_STATE_SYMBOLS: "The state symbols are missing or wrong.",
    Code.RIGHT_FORMULAS: "The formulas are right.",
    Code.RIGHT_AND_BALANCED: "The formulas are right and the equation is balanced.",
    Code.NOT_ALL_IN_WORDS: "The equation is not all in words, but may be right.",
    Code.RIGHT_SUBSTANCES: "The reactants and the products are right.",
    Code.SUBSTANCE_MISSING: "“{expected}” is missing from its side of the equation.",
    Code.EXTRA_SUBSTANCE: "The equation has a substance that does not belong in it.",
    Code.MISSING_ON_LEFT: "{expected} is missing from the left of the equation.",
    Code.MISSING_ON_RIGHT: "{expected} is missing from the right of the equation.",
    Code.WRONG_CAPITALS: "{given} should be written {expected}: capital letters matter in a formula.",
    Code.EXTRA_ON_LEFT: "{given} does not belong on the left of the equation.",
    Code.EXTRA_ON_RIGHT: "{given} does not belong on the right of the equation.",
    Code.UNREADABLE_FORMULA: "“{given}” could not be read as a formula.",
    Code.NO_SUBSHELLS: "No subshells are given.",
    Code.RIGHT_SUBSHELLS: "The subshells are right.",
    Code.WRONG_SUBSHELLS: "The subshells should be {expected}.",
    # Dates
    Code.NOT_A_DATE: "It is not a date.",
    Code.NO_DATE: "No date is given.",
    Code.PART_OF_PERIOD: "{given} is not the whole period, {expected}.",
    Code.WITHIN_DATES: "{given} is within the dates allowed.",
    Code.OUTSIDE_DATES: "{given} is outside the dates allowed.",
    Code.PERIOD_FOR_DATE: "{given} is a period, and one date is asked for.",
    Code.RIGHT_IF_MONTH_FIRST: "{given} is right if the month is read first.",
    Code.RIGHT_DATE: "{given} is the right date.",
    Code.WRONG_MONTH: "{given} has the wrong month: it should be {month}.",
    Code.WRONG_DAY: "{given} has the wrong day: it should be {expected}.",
    Code.DATE_INCOMPLETE: "{given} is not the full date, {expected}.",
    Code.NO_YEAR: "{given} has no year.",
    Code.NO_ERA: "{given} does not say BC.",
    Code.WRONG_YEAR: "{given} is not {expected}: the year is wrong.",
    Code.TWO_DAYS: "Two days are offered together.",
    # Choices
    Code.NOT_AN_OPTION: "It is not the letter of an option.",
    Code.NOT_CHOSEN: "The answer does not choose {expected}.",
    Code.LETTER_AND_WORDS_DIFFER: "The letter is {given}, but the words are another option's.",
    Code.RIGHT_CHOICE: "The answer chooses {given}.",
    Code.SEVERAL_CHOSEN: "{given} are offered together, and the answer is {expected}.",
    Code.WRONG_CHOICE: "The answer chooses {given}, not {expected}.",
    Code.AMONG_CHOSEN: "The answer chooses {expected}.",
    Code.TOO_MANY_CHOSEN: "More options are chosen than the question asks for.",
    Code.NOT_SAID: "The answer does not say “{expected}”.",
    Code.PARTS_UNCLEAR: "It is not clear which part each answer belongs to.",
    Code.BOTH_OFFERED: "Both answers are offered together.",
    Code.RIGHT_OF_TWO: "The answer is “{expected}”, which is right.",
    Code.WRONG_OF_TWO: "The answer should be “{expected}”.",
    # Exact wording
    Code.NO_DIGITS: "No digits are given.",
    Code.RIGHT_DIGITS: "The digits are right.",
    Code.LEADING_ZEROS: "The digits are right, but for the zeros in front.",
    Code.WRONG_DIGITS: "The digits should be {expected}.",
    Code.WORDING_REJECTED: "The mark scheme rejects this wording.",
    Code.RIGHT_WORDS: "The words are as the mark scheme has them.",
    Code.WORDS_REORDERED: "The words are right, but in another order.",
    Code.WORDS_MISSING: "“{expected}” is missing.",
    Code.EXTRA_WORDS: "“{given}” does not belong.",
    Code.WRONG_ACCENTS: "“{given}” should be “{expected}”: the accents count.",
    Code.WRONG_ENDING: "“{given}” should be “{expected}”: the ending counts.",
    Code.CAPITAL_MISSING: "The words are right, but “{expected}” has a capital letter.",
    Code.WRONG_WORDS: "“{given}” should be “{expected}”.",
    Code.TWO_ANSWERS: "Two answers are offered together.",
    # Opinions
    Code.NO_VIEW: "No view is given.",
    Code.TAKES_A_SIDE: "The answer takes a side.",
    Code.SEEMS_TO_TAKE_A_SIDE: "The answer seems to take a side.",
    Code.NO_PLAIN_SIDE: "The answer does not plainly take a side.",
    Code.NO_EVIDENCE: "No evidence is given.",
    Code.NO_FURTHER_EVIDENCE: "No further evidence seems to be given.",
    Code.SEEMS_EVIDENCE: "This seems to be offered as evidence.",
    # Votes
    Code.MEANS_THE_SAME: "The answer means the same as “{statement}”",
    Code.MEANS_THE_OPPOSITE: "The answer goes against “{statement}”",
    Code.MEANING_NOT_FOUND: "The answer does not say “{statement}”",
    Code.WORD_NOT_FOUND: "“{word}” is not in the answer.",
    Code.NO_RELATED_WORD: "Nothing is close in meaning to “{word}”.",
    Code.WORD_IN_QUESTION: "The question supplies “{word}”.",
    Code.ACCEPTED_FOR: "“{given}” is accepted for “{expected}”.",
    Code.WORD_FOUND: "“{given}” is in the answer.",
    Code.WORD_MISSPELLED: "“{given}” is read as a misspelling of “{expected}”.",
    Code.WORD_DERIVED: "“{given}” is a form of “{expected}”.",
    Code.WORD_SYNONYM: "“{given}” can mean “{expected}”.",
    Code.WORD_RELATED: "“{given}” is related in meaning to “{expected}”.",
    # Steps of a syntactic proof
    Code.STEP_SPELLING: "Read “{first}” as a misspelling of “{second}”.",
    Code.STEP_DERIVATION: "Read “{first}” as a form of “{second}”.",
    Code.STEP_SYNONYM: "Read “{first}” as meaning “{second}”.",
    Code.STEP_SIMILAR: "Put “{second}” in place of the related word “{first}”.",
    Code.STEP_OPEN_PRONOUN: "Take “{first}” to mean “{second}”.",
    Code.STEP_PASSIVE: "Turn the passive around “{first}” and “{second}” into the active.",
    Code.STEP_CONJUNCTION: "Carry “{first}” and “{second}” across an “and” or “or”.",
    Code.STEP_RELATIVE_CLAUSE: "Read the clause with “{first}” as describing “{second}”.",
    Code.STEP_APPOSITION: "Link “{first}” to “{second}” through a second name for the same thing.",
    Code.STEP_PRONOUN: "Follow the pronoun beside “{first}” back to “{second}”.",
    Code.STEP_COPULA: "Read “{second}” as describing “{first}”.",
    Code.STEP_SHARED_SUBJECT: "Take “{second}” as the one that does “{first}”.",
    Code.STEP_INTRANSITIVE: "Take “{second}” as the one that “{first}” happens to.",
    Code.STEP_NOMINALISATION: "Read “{first}” as an action involving “{second}”.",
    Code.STEP_GENITIVE: "Read “{first}” as belonging to “{second}”.",
    Code.STEP_RELABEL: "Change how “{first}” and “{second}” are linked.",
    Code.STEP_MOVE: "Link “{first}” and “{second}”, which the answer does not link directly.",
    Code.STEP_MOVE_SENTENCE: "Link “{first}” and “{second}”, which are in different sentences.",
    Code.STEP_INSERT_LINKING_WORD: "Add “{first}”, which the answer does not have there.",
    Code.STEP_INSERT: "Add “{first}”, which the answer does not say.",
    Code.STEP_INSERT_GIVEN_WORD: "Add “{first}”, which the question supplies.",
    Code.STEP_DISPLACE: "Drop “{first}”, which the answer has in the place of “{second}”.",
    Code.STEP_SWAP_ROLES: "Swap who does what: the answer gives “{second}” the other role in “{first}”.",
    Code.STEP_SWAP_SUBJECTS: "Say “{first}” of “{second}”, where the answer says it of something else.",
    Code.STEP_FLIP_POLARITY: "Add or remove a “not”: one text denies what the other says.",
    Code.SAME_LINKS: "The answer links these words as the reference does.",
}

"""Every reason code has a sentence, and the engine gives it the values that the sentence names."""

import ast
from decimal import Decimal
from pathlib import Path
from string import Formatter

import pytest

import grader.engine
from grader.engine.reasons import Code, Reason
from grader.formats.reason_wording import SENTENCES, Plural, sentence

# These files choose a code in one place, and it is given these values in another.
GIVEN_ELSEWHERE = {
    "forms.py": [{"given"}],
    "comparing.py": [{"given"}],
    "glossed.py": [set(), {"given"}, {"given", "expected"}],
    "language_flags.py": [{"language"}],
    "meanings.py": [{"given", "expected"}],
    "other_words.py": [set(), {"expected"}],
    "proof.py": [set(), {"first"}, {"first", "second"}],
}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def uses_in_the_engine():
    """Each mention of a code, with the sets of names that its values may have there."""
    for path in Path(grader.engine.__file__).parent.rglob("*.py"):
        names_by_argument = {}
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):  # A call before its arguments.
            match node:
                case ast.Call(func=ast.Name(id="Reason"), args=[code], keywords=keywords):
                    names_by_argument[code] = [{keyword.arg for keyword in keywords}]
                case ast.Attribute(value=ast.Name(id="Code"), attr=name):
                    yield Code[name], names_by_argument.get(node) or GIVEN_ELSEWHERE[path.name]


def test_every_code_is_used_and_has_a_sentence_for_its_values():
    uses = list(uses_in_the_engine())
    assert {code for code, _ in uses} == set(SENTENCES) == set(Code)
    for code, names in uses:
        template = SENTENCES[code]
        if isinstance(template, Plural):
            assert placeholders(template.one) == placeholders(template.other), code
            assert template.by in placeholders(template.one), code
            template = template.one
        assert placeholders(template) in names, code


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason(Code.EARNED_OF_ONE, points=Decimal("1.00"), given=1), "1 point for 1 of 1 key idea"),
        (Reason(Code.EARNED, points=Decimal("1.50"), given=1, listed=2), "1.5 points for 1 of 2 key ideas"),
        (Reason(Code.NOT_ROUNDED_TO_PLACES, given="2.5", count=0), "2.5 is not rounded to 0 decimal places."),
        (Reason(Code.WRONG_CHOICE, given=("A", "C"), expected=("B",)), "The answer chooses A and C, not B."),
        (Reason(Code.WRONG_MONTH, given="4 May", month=7), "4 May has the wrong month: it should be July."),
        (
            Reason(Code.CHECK_FAILED, check="exact", number=2),
            "The “Same words” check failed to run on key idea 2.",
        ),
        (Reason(Code.REJECTED, given="{x}"), "The mark scheme rejects {x}."),
    ],
)
def test_values_are_shown_as_a_teacher_would_write_them(reason, words):
    assert sentence(reason) == words

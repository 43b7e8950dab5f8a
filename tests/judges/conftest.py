import pytest

from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.recognise.judges.protocol import SURE, Setting
from grader.engine.recognise.judges.registry import exact_judges
from grader.engine.results import Label
from grader.engine.rubric import Point, Reference
from grader.engine.text.lexicon import shared_lexicon

OUTCOMES = {Label.EXPRESSED: "right", Label.UNADDRESSED: "wrong", Label.CONTRADICTED: "contradicted"}


@pytest.fixture(scope="session")
def judges():
    return exact_judges(shared_lexicon())


@pytest.fixture(scope="session")
def find(judges):
    """The finding for a key, which is a point or its wording. `others` are the scheme's other points."""

    def find(question, key, answer, others=(), groups=()):
        points = []
        for each in (key, *others):
            if isinstance(each, str):
                each = Point(statement=each, kind=kind_of(each, question))
            points.append(each)
        reference = Reference(text="scheme", facets=tuple(points), groups=groups, in_marks=True)
        point = reference.facets[0]
        return judges[point.kind].judge(point, Setting(question, reference), [answer])[0]

    return find


@pytest.fixture(scope="session")
def outcome(find):
    """The finding in a word, with a question mark where it goes to review."""

    def outcome(*arguments, **options):
        finding = find(*arguments, **options)
        return OUTCOMES[finding.label] + ("" if finding.chance == SURE else "?")

    return outcome

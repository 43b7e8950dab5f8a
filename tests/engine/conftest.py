import pytest

from grader.engine.rubric import Point, Question, Reference


@pytest.fixture
def vote(engine):
    """One module's vote on one facet."""

    def vote(module, reference, terms, answer, question="Explain."):
        asked = Question("q", question, (Reference(reference, (Point(*terms),)),))
        (result,) = engine.grade(asked, [answer], "majority")[0].facets
        return next(vote for vote in result.votes if vote.module == module)

    return vote
